"""`compare`: which contract?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.analysis.comparison import Comparison
from bridgelab.analysis.scoring import as_vulnerability
from bridgelab.cards.contract import ALL_TARGETS, Contract, playable_contract, target_unless_passed
from bridgelab.cards.seats import as_side
from bridgelab.errors import InputError
from bridgelab.frames.by_row import ByRow, by_row
from bridgelab.frames.table import Deals, as_table, located, require_whole_deals
from bridgelab.frames.tricks import UNSOLVED, trick_column
from bridgelab.solver.result_grid import Folder, WorkOptions
from bridgelab.solver.trick_grid import NO_TARGET, TrickGrid, places_of

UNFINISHED = "were left out, unsolved or with a hand or contract missing"


def compare(
    deals: Deals,
    contracts: Mapping[Any, Any] | Iterable[str | Contract],
    *,
    vul: object = None,
    side: object = None,
    baseline: Hashable = None,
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
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(5, N="AKQ.AKQ.AKQ.AKQJ")
    >>> bl.compare(deals, ["3NT by N", "6NT by N"], vul=True).summary().imps.tolist()
    [0.0, 13.0]
    """
    table = as_table(deals)
    require_whole_deals(table, "compare")
    chosen = _chosen(contracts, table)
    scorer = _scoring_side(side, chosen.values())
    if vul is not None:
        as_vulnerability(vul)
    if baseline is not None and baseline not in chosen:
        raise InputError(f"the baseline {baseline!r} is not one of the names {list(chosen)}")
    grid, places = TrickGrid(table), {}
    for name, rows in chosen.items():
        targets = [*map(target_unless_passed, rows.distinct)]
        places[name] = places_of(ByRow(targets, rows.codes))
        grid.want_by_row(places[name])
    grid.trust_the_table()
    used = sorted(set(np.concatenate([*places.values()]).tolist()) - {NO_TARGET})

    def finish() -> Comparison:
        tricks = {name: grid.at(places[name]) for name in chosen}
        usable = np.ones(len(table), dtype=bool)
        for name, rows in chosen.items():
            usable &= (rows.codes >= 0) & ((tricks[name] != UNSOLVED) | (places[name] == NO_TARGET))
        return Comparison(
            table.assign(**grid.columns(ALL_TARGETS[place] for place in used))[usable],
            pd.DataFrame({n: rows.each(str, "") for n, rows in chosen.items()}, table.index)[
                usable
            ],
            pd.DataFrame({n: trick_column(row) for n, row in tricks.items()}, table.index)[usable],
            side=scorer,
            vul=vul,
            baseline=next(iter(chosen)) if baseline is None else baseline,
            dropped={UNFINISHED: int((~usable).sum())},
        )

    running = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(running, finish, "the comparison covers the finished deals")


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
