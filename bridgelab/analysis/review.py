"""`review`: the cards that cost, in games that were played."""

from __future__ import annotations

import difflib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import target_unless_passed
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import board_numbers, row_name, text_column
from bridgelab.frames.by_row import by_row
from bridgelab.frames.schema import PLAYER_COLUMNS
from bridgelab.frames.table import Deals, as_table, checked_hands, located
from bridgelab.frames.tricks import UNSOLVED, stored_tricks
from bridgelab.solver.engine import Engine
from bridgelab.solver.result_grid import Cells, Folder, ResultGrid, WorkOptions
from bridgelab.solver.traces import trace

LEAD, DECLARER_PLAY, DEFENCE = "lead", "declarer play", "defence"

_PER_POSITION, _BITS_PER_CELL = 3, 7
"""A position's cells in the grid: declarer's total, and two that mark the better cards."""


class _CardsPlayed(NamedTuple):
    start: Play
    cards: tuple[Card, ...]


class _Mistake(NamedTuple):
    row: int
    trick: int
    seat: str | None
    player: str | None
    card: str | None
    cost: int
    better: str | None
    phase: str | None


def review(
    games: Deals,
    *,
    player: str | None = None,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> pd.DataFrame:
    """List every card that cost a trick double dummy, under the label of its game.

    `seat` held the card, and `player` chose it, so dummy's cards are declarer's. `better` has the
    cards that cost nothing, and `phase` is "lead", "declarer play" or "defence". Where the result
    differs from best play after the last recorded card, a row with no card gives the tricks that
    declarer lost there; if declarer gained, its `cost` is negative.

    Args:
        games: A table with `contract` and `play`, such as `bl.read` gives. Where there is no play,
            a traveller's `lead` is reviewed.
        player: Keep only the cards that this player chose.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> game = bl.frame("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..").assign(contract="1NT by S", play="SK")
    >>> bl.review(game)
       board  trick seat player card  cost better phase
    0      1      1    W   West   SK     1  HA HK  lead
    """
    table = as_table(games)
    played = _games(table, None if player is None else _rows_of(table, player))
    asked = np.zeros((len(table), _PER_POSITION * (4 * HAND_SIZE + 1)), dtype=bool)
    digest = hashlib.sha256()
    for row, game in played.items():
        asked[row, : _PER_POSITION * (len(game.cards) + 1)] = True
        digest.update(f"{row} {game.start.target} {' '.join(map(str, game.cards))};".encode())
    grid = ResultGrid(
        checked_hands(table),
        asked,
        [np.arange(asked.shape[1])],
        lambda cells: _Reviewing({row: played[row] for row in set(cells[0].tolist())}, cells),
        f"review of {digest.hexdigest()}",
        table.attrs.get("seed"),
    )
    results = stored_tricks(table, "result").tolist()
    names = _names(table)

    def finish() -> pd.DataFrame:
        mistakes = [
            mistake
            for row, game in played.items()
            if UNSOLVED not in (cells := grid.found[row, asked[row]])
            for mistake in _mistakes(row, game, cells, results[row], names[row])
            if player is None or _plain(mistake.player) == _plain(player)
        ]
        return _frame(mistakes, table)

    options = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(options, finish, "the review covers the finished games")


def _games(table: pd.DataFrame, rows: list[int] | None) -> dict[int, _CardsPlayed]:
    """Check the play of each row that has a contract and four hands."""
    if "contract" not in table or not {"play", "result"} & set(table.columns):
        raise InputError(
            "review needs the column contract, and play or result: read a PBN or LIN file of "
            'played boards, as in bl.review(bl.read("last-night.lin"))'
        )
    contracts = by_row(table["contract"], table, target_unless_passed)
    targets = [*contracts.distinct, None]  # a code of -1 is missing
    plays, leads = (
        by_row(table.get(name), table, str).each(str, "").tolist() for name in ("play", "lead")
    )
    hands, games, hidden = checked_hands(table).tolist(), {}, []
    for row in range(len(table)) if rows is None else rows:
        if (target := targets[contracts.codes[row]]) and MISSING in hands[row]:
            hidden.append(row)
        elif target:
            start = Play.start(hands[row], target)
            # A traveller's lead may be just a suit, or a card that was keyed in wrongly.
            lead = leads[row] if leads[row] in map(str, start.legal.cards) else ""
            with located(row_name(table, row)):
                games[row] = _CardsPlayed(start, start.after(plays[row] or lead).cards)
    if hidden:
        warn(
            f"a hand is missing in {len(hidden):,} of the games (the first is "
            f"{row_name(table, hidden[0])}), so they are not reviewed"
        )
    return games


def _names(table: pd.DataFrame) -> list[list[str]]:
    """Name the four players of each row; by the seat, if the table does not."""
    columns = [
        by_row(table.get(name), table, str).each(str, "") for name in PLAYER_COLUMNS.values()
    ]
    return [
        [name.strip() or seat.full_name for name, seat in zip(names, SEATS, strict=True)]
        for names in np.column_stack(columns).tolist()
    ]


def _rows_of(table: pd.DataFrame, player: str) -> list[int]:
    names = _names(table)
    rows = [row for row, four in enumerate(names) if _plain(player) in map(_plain, four)]
    if not rows:
        known = sorted({name for four in names for name in four})
        nearest = difflib.get_close_matches(str(player), known, 4, cutoff=0)
        raise InputError(f"no player is called {player!r}: the nearest names are {nearest}")
    return rows


def _plain(name: object) -> str:
    return str(name).strip().casefold()


@dataclass(frozen=True)
class _Reviewing:
    """The task of reviewing some games, for a `ResultGrid`."""

    games: dict[int, _CardsPlayed]
    cells: Cells

    def __call__(self, engine: Engine) -> NDArray[np.int64]:
        rows, columns = self.cells
        values = np.full(len(rows), UNSOLVED)
        for row, game in self.games.items():
            totals, slips = trace(*game, engine.answers)
            if engine.stop.is_set():
                break
            found = np.zeros((len(totals), _PER_POSITION), dtype=np.int64)
            found[:, 0] = totals
            for slip in slips:
                legal = game.start.after_cards(game.cards[: slip.number]).legal.cards
                marks = sum(1 << legal.index(card) for card in slip.better)
                found[slip.number, 1:] = divmod(marks, 1 << _BITS_PER_CELL)
            values[rows == row] = found.ravel()[columns[rows == row]]
        return values


def _mistakes(
    row: int, game: _CardsPlayed, cells: NDArray[np.int8], result: int, names: list[str]
) -> Iterator[_Mistake]:
    """Read one game's cells back."""
    totals, high, low = cells.reshape(-1, _PER_POSITION).T.tolist()
    declarer = game.start.target.declarer
    for number in np.flatnonzero(np.diff(totals)).tolist():
        position = game.start.after_cards(game.cards[:number])
        marks, seat = high[number] << _BITS_PER_CELL | low[number], position.to_play
        better = [card for at, card in enumerate(position.legal.cards) if marks >> at & 1]
        declaring = seat.side == declarer.side
        yield _Mistake(
            row,
            number // 4 + 1,
            seat.value,
            names[(declarer if declaring else seat).number],
            str(game.cards[number]),
            abs(totals[number + 1] - totals[number]),
            " ".join(map(str, reversed(better))),
            DECLARER_PLAY if declaring else DEFENCE if number else LEAD,
        )
    if result not in (UNSOLVED, totals[-1]) and game.start.tricks_left == HAND_SIZE:
        trick = min(len(game.cards) // 4 + 1, HAND_SIZE)
        yield _Mistake(row, trick, None, None, None, totals[-1] - result, None, None)


def _frame(mistakes: list[_Mistake], table: pd.DataFrame) -> pd.DataFrame:
    rows = [mistake.row for mistake in mistakes]
    boards = table["board"].array if "board" in table else board_numbers(len(table))
    columns: dict[str, Any] = {"board": boards.take(rows)}
    for name in _Mistake._fields[1:]:
        values = [getattr(mistake, name) for mistake in mistakes]
        is_number = name in ("trick", "cost")
        columns[name] = (
            pd.array(values, "Int64") if is_number else text_column(values, range(len(rows)))
        )
    return pd.DataFrame(columns, index=table.index.take(rows))
