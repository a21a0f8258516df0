"""A table of deals as boards, each with the games that were played on it."""

import contextlib
import functools
from collections.abc import Iterable
from pathlib import PurePath

import numpy as np
import pandas as pd

from bridgelab.errors import InputError
from bridgelab.formats.pbn.results import score_rows
from bridgelab.frames.games import Game, games_in
from bridgelab.frames.schema import BLIND_CONTRACT, PLAYER_COLUMNS
from bridgelab.frames.table import checked_hands

_OF_THE_AUCTION = dict.fromkeys(["auction", "alerts"])
_OF_ONE_TABLE = dict.fromkeys(
    [
        *PLAYER_COLUMNS.values(),
        *("room", "ns_pair", "ew_pair", "multiplicity"),
        *("ns_percent", "ns_imps", "ns_awarded", "ew_awarded"),
        *("lead", "play", "result", "ns_score"),
    ]
)


class Boards:
    """The boards of a table.

    Rows with the same number and the same cards are one board, wherever they stand.
    """

    def __init__(self, table: pd.DataFrame, contract: object = None) -> None:
        self._table, self._contract = table, contract
        keys = pd.DataFrame(checked_hands(table))
        if "board" in table:
            keys["board"] = pd.factorize(table["board"])[0]
        self._board_of_row = keys.groupby(list(keys), sort=False).ngroup().to_numpy()
        self._first_rows = np.unique(self._board_of_row, return_index=True)[1]
        self._games: dict[int, list[Game]] = {}

    def __len__(self) -> int:
        return len(self._first_rows)

    @functools.cached_property
    def titles(self) -> list[str]:
        """The title of each board.

        Where numbers recur, as in a folder of files, each has its date or its file's name.
        """
        games = games_in(self._table.iloc[self._first_rows])
        titles = [title_of(game, place) for place, game in enumerate(games)]
        if len(set(titles)) == len(titles):
            return titles
        sources = (game.text("date") or PurePath(game.text("file")).stem for game in games)
        return [", ".join(filter(None, pair)) for pair in zip(titles, sources, strict=True)]

    def games(self, board: int) -> list[Game]:
        """List a board's rows, the lines of their travellers, and their blind plays."""
        if board not in self._games:
            rows = games_in(self._table.iloc[np.flatnonzero(self._board_of_row == board)])
            self._games[board] = [game for row in rows for game in self._games_of(row)]
        return self._games[board]

    def _games_of(self, row: Game) -> list[Game]:
        """List the games of one row.

        The row itself is left out where the games made from it say all that it does.
        """
        contracts = [self._table.attrs.get(BLIND_CONTRACT), row.contract, self._contract]
        others = [*_traveller_of(row), *_blind_play_of(row, contracts)]
        if not others or {"play", "result"} & set(row.cells) or row.calls != others[-1].calls:
            return [row, *others]
        return others


def title_of(game: Game, place: int) -> str:
    return f"Board {game.text('board')}" if "board" in game.cells else f"Deal {place + 1}"


def _traveller_of(row: Game) -> list[Game]:
    header, _, lines = row.text("ScoreTable").partition("\n")
    board = row.changed(_OF_ONE_TABLE | _OF_THE_AUCTION)
    with contextlib.suppress(InputError):  # a traveller that cannot be read costs no board
        return [board.changed(line) for line in score_rows(header, lines)] if lines else []
    return []


def _blind_play_of(row: Game, contracts: Iterable[object]) -> list[Game]:
    """Make a game of the row's `blind_play`, in the first of the contracts that bears it out."""
    if "blind_play" not in row.cells:
        return []
    cells = {"play": row.text("blind_play"), "result": row.number("blind_result")}
    blind = row.changed(_OF_ONE_TABLE | cells | {"room": "Blind play"})
    for contract in filter(None, contracts):
        if _is_borne_out(game := blind.changed({"contract": str(contract)})):
            return [game if game.contract == row.contract else game.changed(_OF_THE_AUCTION)]
    return [blind]


def _is_borne_out(game: Game) -> bool:
    """Whether the play is possible in the contract, and could give the result."""
    if not (play := game.play):
        return False
    result = game.number("result")
    return result is None or 0 <= result - play.declarer_tricks <= play.tricks_left
