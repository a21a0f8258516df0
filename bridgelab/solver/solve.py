"""`solve`: trick counts for a table of deals."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.contract import ALL_TARGETS, as_target, target_unless_passed
from bridgelab.errors import InputError
from bridgelab.frames.by_row import by_row, varies
from bridgelab.frames.table import Deals, as_table
from bridgelab.frames.tricks import UNSOLVED, stored_tricks, trick_column
from bridgelab.solver.result_grid import Folder, WorkOptions
from bridgelab.solver.trick_grid import NO_TARGET, TrickGrid, places_of

BY_ROW_COLUMN = "dd_tricks"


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
    table = as_table(deals)
    named = [as_target(target) for target in targets if not _is_by_row(target)]
    fixed = named if targets else ALL_TARGETS
    varying = [target for target in targets if _is_by_row(target)]
    if len(varying) > 1:
        raise InputError(
            f"only one target may vary by row, since it gives the column {BY_ROW_COLUMN}: "
            "use bl.compare for several"
        )
    grid = TrickGrid(table)
    grid.want(fixed)
    places = places_of(by_row(varying[0] if varying else None, table, target_unless_passed))
    # The column's name does not say what it answers, so a digest of its targets goes with it.
    digest = hashlib.sha256(places.astype("i1").tobytes()).hexdigest()[:16]
    same_targets = table.attrs.get(BY_ROW_COLUMN, digest) == digest
    kept = stored_tricks(table, BY_ROW_COLUMN if resume and varying and same_targets else None)
    grid.want_by_row(np.where(kept == UNSOLVED, places, NO_TARGET))
    if resume:
        grid.trust_the_table()

    def finish() -> pd.DataFrame:
        columns = grid.columns(fixed)
        if varying:
            columns[BY_ROW_COLUMN] = trick_column(np.where(kept == UNSOLVED, grid.at(places), kept))
        solved = table.assign(**columns)
        solved.attrs = table.attrs | ({BY_ROW_COLUMN: digest} if varying else {})
        return solved

    running = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(running, finish, "solve with resume=True to carry on")


def _is_by_row(target: object) -> bool:
    """A list could be meant as several targets, or as one for each row, so it is neither."""
    return varies(target) and not isinstance(target, list | tuple | set)
