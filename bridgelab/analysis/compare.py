"""`compare`: which contract?"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.comparison import RESUME_ADVICE, Comparison, comparison_of, resumable
from bridgelab.analysis.results import Terms
from bridgelab.analysis.stages import Stages
from bridgelab.analysis.subjects import Contracts
from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS, Contract, playable_contract, target_unless_passed
from bridgelab.cards.seats import as_side
from bridgelab.errors import InputError
from bridgelab.frames.by_row import ByRow, by_row
from bridgelab.frames.table import Deals, as_table, checked_hands, located, require_whole_deals
from bridgelab.frames.tricks import NO_TARGET, UNSOLVED, places_of
from bridgelab.solver.result_grid import Folder, WorkOptions
from bridgelab.solver.trick_grid import TrickGrid


def compare(
    deals: Deals,
    contracts: Mapping[Any, Any] | Iterable[str | Contract],
    *,
    vul: object = None,
    side: object = None,
    baseline: Hashable = None,
    until: str | None = None,
    in_practice: bool = False,
    field: Mapping[Any, float] | None = None,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> Comparison:
    """Play each contract on the same deals, and say which does best.

    Args:
        deals: A table. Trick columns that it already has are used.
        contracts: A contract for each name: text, a column, or an expression such as
            `bl.when(S.hcp >= 16, "3NT by S", "2NT by S")`. A list names each after itself.
        vul: True, False, or "none", "NS", "EW" or "both". By default, every deal is scored at each
            vulnerability that the table has.
        side: "NS" or "EW": whose scores to give. Needed if both sides declare, or if a choice is
            whether to double.
        baseline: The name that the others are set against; by default the first.
        until: "imps" or "matchpoints": solve only as many of the deals as that verdict needs.
        in_practice: Score each deal over the tricks that strong players might take on it.
        field: How the other tables divide, as in `{"pass": 60, "game": 40}`. Matchpoints are then
            scored against that mix.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(5, N="AKQ.AKQ.AKQ.AKQJ")
    >>> bl.compare(deals, ["3NT by N", "6NT by N"], vul=True).summary().imps.tolist()
    [0.0, 13.0]
    """
    table = as_table(deals)
    require_whole_deals(table, "compare")
    chosen = _chosen(contracts, table)
    if baseline is not None and baseline not in chosen:
        raise InputError(f"the baseline {baseline!r} is not one of the names {list(chosen)}")
    terms = Terms(
        Contracts(),
        _scoring_side(side, chosen.values()),
        vul,
        next(iter(chosen)) if baseline is None else baseline,
        None if field is None else _shares(field, chosen),
        bool(in_practice),
        until,
    ).checked()
    grid = TrickGrid(table)
    places = [grid_places(rows) for rows in chosen.values()]
    for column in places:
        grid.want_by_row(column)
    grid.trust_the_table()
    targets = [ALL_TARGETS[place] for place in np.unique(places) if place != NO_TARGET]

    def found() -> NDArray[np.int8]:
        return np.column_stack([grid.at(column) for column in places])

    known = ((found() != UNSOLVED) | (np.transpose(places) == NO_TARGET)).all(axis=1)
    usable = known | (checked_hands(table) != MISSING).all(axis=1)
    usable &= np.all([rows.codes >= 0 for rows in chosen.values()], axis=0)
    stages = Stages(table, chosen, terms, usable, found)

    def finish() -> Comparison:
        return comparison_of(stages.results(table.assign(**grid.columns(targets)), [*chosen], {}))

    # Every choice is tried on the same deals, so any column of a stage gives its rows.
    options = WorkOptions(jobs, progress, executor, checkpoint)
    return resumable(
        lambda: grid.solve(options, finish, RESUME_ADVICE, (cells[:, 0] for cells in stages))
    )


def grid_places(contracts: ByRow[Contract]) -> NDArray[np.intp]:
    """Find the column of a `TrickGrid` that holds each row's contract."""
    return places_of(ByRow([*map(target_unless_passed, contracts.distinct)], contracts.codes))


def _shares(field: Any, names: Collection[Hashable]) -> dict[Hashable, float]:
    """Check the field, and scale its shares to add up to 1."""
    if not isinstance(field, Mapping | pd.Series):
        example = dict.fromkeys(names, 1)
        raise InputError(f"field= takes a share for each name, as in {example}, not {field!r}")
    for name, share in field.items():
        if name not in names:
            raise InputError(f"{name!r} in the field is not one of the names {list(names)}")
        if not (isinstance(share, Real) and 0 <= float(share) < np.inf):
            raise InputError(f"the field's share of {name!r} must be 0 or more, not {share!r}")
    total = sum(share for _, share in field.items())
    if not total:
        raise InputError(f"the field {dict(field)} is empty: give some name a share above 0")
    return {name: float(share / total) for name, share in field.items() if share}


def _chosen(contracts: Any, table: pd.DataFrame) -> dict[Hashable, ByRow[Contract]]:
    if isinstance(contracts, list | tuple) and all(
        isinstance(c, str | Contract) for c in contracts
    ):
        contracts = {str(contract): contract for contract in contracts}
    if not isinstance(contracts, Mapping) or not contracts or table.empty:
        raise InputError(
            "compare needs some deals and a dict of contracts, as in "
            '{"notrump": "3NT by S", "spades": "4S by S"}'
        )
    chosen = {}
    for name, contract in contracts.items():
        with located(repr(name)):
            chosen[name] = by_row(contract, table, playable_contract)
    return chosen


def _scoring_side(side: object, chosen: Iterable[ByRow[Contract]]) -> str:
    if side is not None:
        return as_side(side)
    contracts = {contract for rows in chosen for contract in rows.distinct if contract.level}
    declaring = {contract.declarer.side for contract in contracts if contract.declarer}
    about_doubling = len({(c.level, c.strain, c.declarer) for c in contracts}) < len(contracts)
    if len(declaring) > 1 or about_doubling:
        raise InputError(
            'this could be either side\'s choice, so say whose: side="NS" or side="EW"'
        )
    return declaring.pop() if declaring else "NS"
