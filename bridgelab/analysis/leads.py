"""`leads`: which card?"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.compare import UNFINISHED
from bridgelab.analysis.comparison import Comparison
from bridgelab.analysis.scoring import as_vulnerability
from bridgelab.cards.bits import MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract, playable_contract, target_unless_passed
from bridgelab.cards.play import Line, Play, as_text
from bridgelab.errors import ImpossiblePlayError, InputError
from bridgelab.frames.boards import row_name
from bridgelab.frames.by_row import ByRow, by_row
from bridgelab.frames.table import Deals, as_table, checked_hands, require_whole_deals
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.solver.questions import Questions, pose
from bridgelab.solver.result_grid import Cells, Folder, ResultGrid, WorkOptions


def leads(
    deals: Deals,
    contract: Any,
    play: Line = "",
    *,
    vul: object = None,
    baseline: str | Card | None = None,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> Comparison:
    """Try each card of the hand on lead, which must be the same on every deal.

    Args:
        deals: A table, dealt with that hand fixed.
        contract: Such as "3NT by S"; or a column or expression with one for each deal.
        play: Cards already played, to rank the next card of whoever is then to play. Deals on
            which they cannot be played are dropped, and counted.
        vul: As for `compare`.
        baseline: The card that the others are set against; by default the best at IMPs.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(5, W="AKQ.AKQ.AKQ.AKQJ")
    >>> bl.leads(deals, "3NT by S").summary().loc["SA", ["tricks", "beats"]].tolist()
    [13.0, 1.0]
    """
    table = as_table(deals)
    require_whole_deals(table, "leads")
    contracts = by_row(contract, table, playable_contract)
    hands = checked_hands(table)
    positions, impossible = _positions(table, hands, contracts, as_text(play))
    first = _the_same_choice(table, positions)
    groups = _touching(list(positions.values()))
    if vul is not None:
        as_vulnerability(vul)
    baseline = None if baseline is None else str(baseline).partition("/")[0]  # as in "SK/SQ"
    if baseline is not None and baseline not in first.legal:
        raise InputError(f"the baseline {baseline} is not among the cards to play, {first.legal}")
    sheet = _sheet(hands, positions, [group[0] for group in groups], table.attrs.get("seed"))

    def finish() -> Comparison:
        rows = np.flatnonzero((sheet.found != UNSOLVED).all(axis=1))
        index, found = table.index[rows], sheet.found[rows]
        tricks = {str(card): found[:, at] for at, group in enumerate(groups) for card in group}
        return Comparison(
            table.iloc[rows],
            pd.DataFrame(dict.fromkeys(tricks, contracts.each(str, "")[rows]), index),
            pd.DataFrame(tricks, index, dtype="Int64"),
            side=first.to_play.side,
            vul=vul,
            baseline=None if baseline is None else str(Card(baseline)),
            dropped={
                "were dropped, since the play is impossible on them": impossible,
                UNFINISHED: len(table) - impossible - len(rows),
            },
            touching={"/".join(map(str, group)): [*map(str, group)] for group in groups},
        )

    running = WorkOptions(jobs, progress, executor, checkpoint)
    return sheet.solve(running, finish, "the comparison covers the finished deals")


def _sheet(
    hands: NDArray[np.int64], positions: dict[int, Play], cards: list[Card], seed: object
) -> ResultGrid:
    """A column for each of the cards."""
    asked = np.zeros((len(hands), len(cards)), dtype=bool)
    asked[list(positions)] = True

    def pose_cells(cells: Cells) -> Questions:
        return pose([positions[row].after_card(cards[at]) for row, at in zip(*cells, strict=True)])

    digest = hashlib.sha256()
    for row, play in positions.items():
        target, trick = play.target, sum(card.bits for card in play.trick)
        seats = target.declarer.number, play.leader.number
        numbers = row, target.strain.number, *seats, play.declarer_tricks, trick, *play.hands
        digest.update(np.array(numbers, dtype="<i8").tobytes())
    subject = f"cards {' '.join(map(str, cards))} after {digest.hexdigest()}"
    return ResultGrid(hands, asked, [np.arange(len(cards))], pose_cells, subject, seed)


def _positions(
    table: pd.DataFrame, deals: NDArray[np.int64], contracts: ByRow[Contract], line: str
) -> tuple[dict[int, Play], int]:
    """Each usable row after the play, and the number on which the play is impossible."""
    targets = [*map(target_unless_passed, contracts.distinct), None]  # a code of -1 is missing
    positions, reasons = {}, []
    for row, hands in enumerate(deals.tolist()):
        target = targets[contracts.codes[row]]
        if target and MISSING not in hands:
            try:
                positions[row] = Play.start(hands, target).after(line)
            except ImpossiblePlayError as error:
                reasons.append(f"{row_name(table, row)}: {error}")
    if reasons and not positions:
        raise InputError(f"the play is impossible on every deal, as on {reasons[0]}")
    if not positions:
        raise InputError("there is no deal with four hands and a contract to play against")
    return positions, len(reasons)


def _the_same_choice(table: pd.DataFrame, positions: dict[int, Play]) -> Play:
    first_row, first = next(iter(positions.items()))
    if not first.legal:
        raise InputError("all the cards have been played, so there is none to choose")
    for row, position in positions.items():
        if (position.to_play, position.legal) != (first.to_play, first.legal):
            raise InputError(
                f"the same cards must be on offer on every deal, but {first.to_play.full_name} "
                f"chooses from {first.legal} on {row_name(table, first_row)}, and "
                f"{position.to_play.full_name} from {position.legal} on {row_name(table, row)}: "
                f'fix that hand, as in bl.deal(1000, ..., {first.to_play}="{first.hand}")'
            )
    return first


def _touching(positions: Sequence[Play]) -> list[list[Card]]:
    """The legal cards from the top, in runs that no card still out on any deal comes between."""
    live = 0
    for position in positions:
        live |= sum(position.hands)
    groups: list[list[Card]] = []
    for card in reversed(positions[0].legal.cards):
        higher = groups[-1][-1] if groups else None
        if higher and higher.suit is card.suit and not live & (higher.bits - 2 * card.bits):
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups
