"""`solve`: trick counts for a table of deals."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.contract import ALL_TARGETS, as_target, target_unless_passed
from bridgelab.constraints.expression import Expression
from bridgelab.errors import InputError
from bridgelab.frames.by_row import by_row, varies
from bridgelab.frames.provenance import ANY_CASE, Provenance, emptied
from bridgelab.frames.schema import BY_ROW_COLUMN, HAND_COLUMNS, TRICK_COLUMNS, derived_from
from bridgelab.frames.table import Deals, as_table
from bridgelab.frames.tricks import NO_TARGET, UNSOLVED, places_of, stored_tricks, trick_column
from bridgelab.solver.result_grid import Folder, WorkOptions
from bridgelab.solver.trick_grid import TrickGrid
from bridgelab.work.interrupts import latest_partial


def solve(
    deals: Deals,
    *targets: Any,
    resume: bool = False,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> pd.DataFrame:
    """The table plus declarer's double-dummy tricks, in a column such as `NT_by_S` for each target.

    Results that the table had for other hands are emptied, and so is par where a result changes.

    Args:
        deals: A table, a `Deal`, or a list of deals. A row with a missing hand gets no result.
        targets: Such as "NT by S" or "4H by N". With none, all twenty are solved. One may be a
            column or an expression that names a contract for each row; it gives `dd_tricks`.
        resume: Keep the results that the table has, and fill in only the missing ones.
        jobs: Threads to use; all cores by default. 0 or less counts back from that.
        progress: Whether to show a bar when the work takes more than a second.
        executor: A Dask `Client` or a `concurrent.futures.Executor`, to do the work elsewhere.
        checkpoint: A folder in which to save results as they come. The same call carries on.

    >>> bl.solve("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", "NT by S", "4H by E")
       board dealer   vul        N        E        S        W  NT_by_S  H_by_E
    0      1      N  none  AQ.4.2.  87.9..3  32.5..5  KJ.AK..        2       2
    """
    # First of all: once these deals are solved, it could not be told that they were edits.
    given = as_table(deals)
    provenance = Provenance(given)
    table = provenance.without_stale("they are solved again or left out" if resume else None)
    named = [as_target(target) for target in targets if not _is_by_row(target)]
    fixed = named if targets else ALL_TARGETS
    varying = [target for target in targets if _is_by_row(target)]
    if len(varying) > 1:
        raise InputError(
            f"only one target may vary by row, since it gives the column {BY_ROW_COLUMN}: "
            "use bl.compare for several"
        )
    places = places_of(by_row(varying[0] if varying else None, given, target_unless_passed))
    if resume:
        table = _with_interrupted_results(
            table, [*(target.column for target in fixed), *[BY_ROW_COLUMN] * len(varying)]
        )
    grid = TrickGrid(table, provenance)
    kept = stored_tricks(table, None)
    if resume and varying and BY_ROW_COLUMN in table:
        kept = _resumable(table, grid.provenance, places)
    grid.want(fixed)
    grid.want_by_row(np.where(kept == UNSOLVED, places, NO_TARGET))
    if resume:
        grid.trust_the_table()

    def finish() -> pd.DataFrame:
        columns = grid.columns(fixed)
        if varying:
            columns[BY_ROW_COLUMN] = trick_column(np.where(kept == UNSOLVED, grid.at(places), kept))
        solved = _without_outdated_par(table, grid).assign(**columns)
        solved.attrs = given.attrs | ({BY_ROW_COLUMN: _digest(places)} if varying else {})
        if varying:
            Provenance(solved, provenance).remember([BY_ROW_COLUMN], kept == UNSOLVED, places)
        return solved

    options = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(options, finish, f"to carry on, run {_resuming(given, targets)}")


def _digest(places: NDArray[np.intp]) -> str:
    """Sum up each row's target. It goes with `dd_tricks`, whose name does not say them."""
    return hashlib.sha256(places.astype("i1").tobytes()).hexdigest()[:16]


def _resumable(
    table: pd.DataFrame, provenance: Provenance, places: NDArray[np.intp]
) -> NDArray[np.int8]:
    """Pick the values of `dd_tricks` that answer these targets, and not others."""
    stored, digest = stored_tricks(table, BY_ROW_COLUMN), table.attrs.get(BY_ROW_COLUMN)
    usable = provenance.holds_for(BY_ROW_COLUMN, places.clip(0))
    if digest == _digest(places):
        usable |= provenance.holds_for(BY_ROW_COLUMN, ANY_CASE)
    if digest in (None, _digest(places)):
        unknown = provenance.unverified(BY_ROW_COLUMN).unknown
        provenance.warn_of_unknown({BY_ROW_COLUMN: unknown})
        usable |= unknown
    return np.where(usable & (places != NO_TARGET), stored, np.int8(UNSOLVED))


def _with_interrupted_results(table: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Fill the table's gaps from `bl.partial()`, if that is these very deals."""
    earlier = latest_partial()
    if not isinstance(earlier, pd.DataFrame) or not all(
        name in earlier and earlier[name].array.equals(table[name].array) for name in HAND_COLUMNS
    ):
        return table
    columns = {}
    for name in filter(earlier.__contains__, names):
        own = stored_tricks(table, name)
        columns[name] = trick_column(np.where(own == UNSOLVED, stored_tricks(earlier, name), own))
    return table.assign(**columns)


def _without_outdated_par(table: pd.DataFrame, grid: TrickGrid) -> pd.DataFrame:
    """Empty par wherever a trick count has turned out to be other than the table had it."""
    par = [name for name in derived_from("vul") if name in table]
    if not par:
        return table
    before = np.column_stack([stored_tricks(table, name) for name in TRICK_COLUMNS])
    changed = (before != grid.tricks) & (before != UNSOLVED) & (grid.tricks != UNSOLVED)
    return emptied(table, dict.fromkeys(par, changed.any(axis=1)))


def _resuming(table: pd.DataFrame, targets: Iterable[Any]) -> str:
    """Write the call that carries on after an interrupt."""

    def written(target: Any) -> str:
        if not _is_by_row(target):
            return f'"{as_target(target)}"'
        if isinstance(target, Expression):
            return repr(target)
        name = getattr(target, "name", None)
        is_column = isinstance(name, str) and name in table and table[name].equals(target)
        return f"bl.partial()[{json.dumps(name)}]" if is_column else "your_contracts"

    return f"bl.solve({', '.join(['bl.partial()', *map(written, targets)])}, resume=True)"


def _is_by_row(target: object) -> bool:
    """Tell whether a target differs from row to row.

    A list could be meant as several targets, or as one for each row, so it is neither.
    """
    return varies(target) and not isinstance(target, list | tuple | set)
