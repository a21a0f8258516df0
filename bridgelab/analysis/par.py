"""Par: the result of an auction in which both sides see all the cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.scoring import score_table
from bridgelab.cards.contract import ALL_TARGETS, BOOK, Contract, listed
from bridgelab.cards.seats import SEATS, SIDES, STRAINS, Seat, Vulnerability
from bridgelab.errors import warn
from bridgelab.frames.boards import board_columns
from bridgelab.frames.by_row import by_row
from bridgelab.frames.columns import nullable
from bridgelab.frames.provenance import Provenance
from bridgelab.frames.schema import PAR_COLUMNS
from bridgelab.frames.table import Deals, as_table, require_whole_deals
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.solver.result_grid import Folder, WorkOptions
from bridgelab.solver.trick_grid import TrickGrid

BIDS = 7 * len(STRAINS)
_LEVELS, _STRAINS = np.divmod(np.arange(BIDS) + len(STRAINS), len(STRAINS))
_NO_BID = -(10**6)


def par(
    deals: Deals,
    *,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> pd.DataFrame:
    """The table plus its twenty results, `par_score` (for North-South) and `par_contract`.

    Trick columns that are already there are used, and the rest are solved. Where contracts tie,
    `par_contract` lists them all, separated by commas. The options are those of `solve`.
    If the table lacks `dealer` or `vul`, the result has those of the standard rotation.

    >>> bl.par(bl.deal(1, N="AKQ.AKQ.AKQ.AKQJ")).par_score.tolist()
    [1520]
    """
    table = as_table(deals)
    require_whole_deals(table, "par")
    boards = board_columns(table, None, None)
    assumed = {name: boards[name] for name in ("dealer", "vul") if name not in table}
    if assumed:
        source = "each board's number" if "board" in table else "each row's place in the table"
        warn(
            f"par depends on {' and '.join(assumed)}, which the table lacks, so the result has "
            f"what {source} gives in the standard rotation. To choose others: "
            'bl.par(bl.frame(deals, dealer="N", vul="none"))'
        )
    dealer_side = by_row(boards["dealer"], table, Seat).each(lambda seat: seat.number % 2, -1)
    vul = by_row(boards["vul"], table, Vulnerability)
    vulnerable = vul.each(lambda value: [value.includes(side) for side in SIDES], [0, 0])
    if unknown := int(((dealer_side < 0) | (vul.codes < 0)).sum()):
        warn(
            f"no par for {unknown:,} of the deals, whose dealer or vulnerability is unknown: "
            'give them with bl.frame(deals, dealer="N", vul="none")'
        )
    grid = TrickGrid(table)
    grid.want(ALL_TARGETS)
    grid.trust_the_table()

    def finish() -> pd.DataFrame:
        tricks = grid.tricks.reshape(-1, len(STRAINS), len(SEATS))
        missing = (tricks == UNSOLVED).any(axis=(1, 2)) | (dealer_side < 0) | (vul.codes < 0)
        scores, contracts = np.zeros(len(table)), np.full(len(table), "", dtype=object)
        for row in np.flatnonzero(~missing):
            scores[row], contracts[row] = par_of(tricks[row], vulnerable[row], dealer_side[row])
        found = table.assign(
            **assumed,
            **grid.columns(ALL_TARGETS),
            par_score=nullable(scores, missing, "whole"),
            par_contract=nullable(contracts, missing, "text"),
        )
        provenance = Provenance(found, grid.provenance)
        provenance.remember(PAR_COLUMNS)
        return provenance.without_stale()

    running = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(running, finish, "to carry on, run bl.par(bl.partial())")


def par_of(tricks: NDArray[np.int8], vulnerable: NDArray[np.int64], first: int) -> tuple[int, str]:
    """Find North-South's par score and its contracts, from the tricks by strain and seat.

    Sides are 0 for North-South and 1 for East-West.
    """
    # What each side scores in each bid, from its better seat, and doubled if it fails.
    best = np.maximum(tricks[:, :2], tricks[:, 2:]).T[:, _STRAINS]
    fails = best < _LEVELS + BOOK
    played = score_table()[_LEVELS, _STRAINS, fails * 1, vulnerable[:, np.newaxis], best].tolist()

    # From 7NT down: a bid is worth its score, or less if the other side does better to bid on.
    best_bid = [_NO_BID, _NO_BID]
    for bid in reversed(range(BIDS)):
        worth = [min(played[side][bid], -best_bid[1 - side]) for side in (0, 1)]
        best_bid = list(map(max, best_bid, worth))

    # The dealer's side may bid, or pass and leave that choice to the other.
    value = max(best_bid[first], -max(best_bid[1 - first], 0))
    if value == 0:
        return 0, "Pass"
    gainer, gain = (first if value > 0 else 1 - first), abs(value)

    def final_bids(side: int, points: int) -> list[int]:
        """The lowest bid in each strain that scores this, and leaves the others nothing better."""
        tempting = [bid for bid in range(BIDS) if played[1 - side][bid] > -points]
        bids = [bid for bid in range(max(tempting, default=0), BIDS) if played[side][bid] == points]
        return list({_STRAINS[bid]: bid for bid in reversed(bids)}.values())

    side = gainer if final_bids(gainer, gain) else 1 - gainer
    bids = final_bids(side, gain if side == gainer else -gain)
    contracts = [contract for bid in bids for contract in _contracts(tricks, side, bid)]
    return (-gain if gainer else gain), listed(contracts)


def _contracts(tricks: NDArray[np.int8], side: int, bid: int) -> Iterator[Contract]:
    """The bid, by whichever of the side's seats take most tricks."""
    level, strain = _LEVELS[bid], _STRAINS[bid]
    most = tricks[strain, side::2].max()
    for seat in SEATS[side::2]:
        if tricks[strain, seat.number] == most:
            yield Contract.from_fields(level, STRAINS[strain], int(most < level + BOOK), seat)
