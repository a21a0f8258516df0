"""`makes`: does the contract make?"""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.analysis.compare import grid_places
from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.contract import playable_contract
from bridgelab.frames.by_row import by_row, varies
from bridgelab.frames.table import Deals, as_table, checked_hands, require_whole_deals
from bridgelab.frames.tricks import NO_TARGET, UNSOLVED
from bridgelab.solver.questions import Questions
from bridgelab.solver.result_grid import Cells, Folder, ResultGrid, WorkOptions
from bridgelab.solver.trick_grid import TrickGrid


def makes(
    deals: Deals,
    contract: Any,
    *,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> pd.Series[bool]:
    """Whether the contract makes double dummy on each deal, which is quicker than counting tricks.

    Args:
        deals: A table. A trick column that it already has is used.
        contract: Such as "3NT by S"; or a column or expression with one for each deal. The result
            is missing for a pass, and where a hand or the contract is missing.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> makes(bl.deal(3, N="AKQ.AKQ.AKQ.AKQJ"), "7NT by N").tolist()
    [True, True, True]
    """
    table = as_table(deals)
    require_whole_deals(table, "makes")
    contracts = by_row(contract, table, playable_contract)
    places, needed = grid_places(contracts), contracts.each(lambda one: one.tricks_needed, 0)
    counts = TrickGrid(table)
    counts.want_by_row(places)
    counts.trust_the_table()
    stored, hands = counts.at(places), checked_hands(table)
    asked = (places != NO_TARGET) & (stored == UNSOLVED) & (hands != MISSING).all(axis=1)

    def pose(cells: Cells) -> Questions:
        """Ask only whether the defenders can beat it. The total is then right to within that."""
        rows = cells[0]
        posed = counts.pose((rows, places[rows]))
        posed.questions["least"] = HAND_SIZE - needed[rows]
        posed.questions["most"] = HAND_SIZE - needed[rows] + 1
        return posed

    digest = hashlib.sha256(np.array([places, needed], dtype="i1").tobytes()).hexdigest()
    grid = ResultGrid(
        hands,
        asked[:, np.newaxis],
        [np.arange(1)],
        pose,
        f"makes {digest}",
        table.attrs.get("seed"),
    )

    def finish() -> pd.Series[bool]:
        tricks = np.where(asked, grid.found[:, 0], stored)
        made = pd.arrays.BooleanArray(tricks >= needed, tricks == UNSOLVED)
        return pd.Series(made, table.index, name="makes")

    written = "contract" if varies(contract) else f'"{contract}"'
    advice = (
        "to carry on with the table deals, run made = bl.partial().copy(); "
        f"made[made.isna()] = bl.makes(deals[made.isna()], {written}).array"
    )
    return grid.solve(WorkOptions(jobs, progress, executor, checkpoint), finish, advice)
