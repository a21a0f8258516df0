"""One deal of a table, part-way through the play."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from bridgelab.analysis.par import par
from bridgelab.cards.bits import MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract, as_target
from bridgelab.cards.play import Play
from bridgelab.errors import InputError
from bridgelab.frames.table import PAR_COLUMNS, as_deal, checked_hands, endings
from bridgelab.solver.one_deal import card_tricks
from bridgelab.solver.solve import solve


class Position(NamedTuple):
    row: int
    contract: str = ""
    """As it was typed. If empty, the deal's own."""
    line: tuple[Card, ...] = ()


class Sight(NamedTuple):
    """What there is to see in a position."""

    position: Position
    board: pd.DataFrame
    """The row, with its trick table and par."""
    contract: str
    play: Play
    last_trick: Play | None
    """With all four of its cards."""
    results: dict[Card, int]
    """Declarer's total after each legal card."""

    @property
    def best(self) -> int:
        """The total that the player whose turn it is can get."""
        declaring = self.play.to_play.side == self.play.target.declarer.side
        return (max if declaring else min)(self.results.values(), default=self.play.declarer_tricks)


class Viewing:
    def __init__(self, table: pd.DataFrame, contract: str | Contract | None = None) -> None:
        self._table, self._hands, self._contract = table, checked_hands(table), contract
        self._solved: dict[int, pd.DataFrame] = {}

    def __len__(self) -> int:
        return len(self._table)

    def plain(self, row: int) -> pd.DataFrame:
        return self._table.iloc[[row]]

    def solved(self, row: int) -> pd.DataFrame:
        """Afresh, so that the table and the marks on the cards cannot disagree."""
        if MISSING in self._hands[row]:
            raise InputError("a hand of this deal is unknown, so it cannot be solved")
        if row not in self._solved:
            without_par = self.plain(row).drop(columns=PAR_COLUMNS, errors="ignore")
            board = solve(without_par, progress=False)
            known = board.filter(["dealer", "vul"]).notna().all(axis=None)
            has_par = known and not endings(board).any()
            self._solved[row] = par(board, progress=False) if has_par else board
        return self._solved[row]

    def sight(self, position: Position) -> Sight:
        board = self.solved(position.row)
        contract, deal, line = position.contract or self._own(board), as_deal(board), position.line
        start = Play.start(deal, as_target(contract))
        play, finished = start.after(line), len(line) // 4 * 4
        last = line[finished - 4 : finished]
        last_trick = replace(start.after(line[: finished - 4]), trick=last) if finished else None
        found = card_tricks(deal, contract, line).to_dict() if play.legal else {}
        results = {Card(str(card)): int(total) for card, total in found.items()}
        return Sight(position, board, contract, play, last_trick, results)

    def _own(self, board: pd.DataFrame) -> str:
        """The one that was asked for, or else played, or else par."""
        for text in (self._contract, *board.filter(["contract", "par_contract"]).iloc[0]):
            if " by " in str(text):
                return str(text).split(", ")[0]
        return "NT by S"
