"""One row of a table as a game: the board, who played it, and what happened."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd
from pandas.api.types import is_scalar

from bridgelab.cards.auction import Auction, alerts_in, as_call, call_symbols
from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import ALL_TARGETS, Contract, Target, as_target, contracts_in
from bridgelab.cards.play import Play
from bridgelab.cards.seats import Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.schema import PLAYER_COLUMNS
from bridgelab.frames.table import checked_hands

Value = TypeVar("Value")


@dataclass(frozen=True)
class Game:
    """A row, read for display. A cell that makes no sense gives `None`, and never an error."""

    hands: tuple[int, ...]
    cells: Mapping[Any, Any]
    """The cells that are not missing."""

    def changed(self, cells: Mapping[Any, Any]) -> Game:
        """The same game with these cells. `None` empties a cell."""
        return Game(self.hands, _known({**self.cells, **cells}))

    def text(self, column: str) -> str:
        value = self.cells.get(column, "")
        return str(int(value) if isinstance(value, float) and value.is_integer() else value)

    def number(self, column: str) -> int | None:
        return self._read(column, int)

    def rounded(self, column: str, places: int) -> str:
        value = self._read(column, float)
        return "" if value is None else f"{value:.{places}f}"

    @property
    def is_ending(self) -> bool:
        return any(hand != MISSING and hand.bit_count() < HAND_SIZE for hand in self.hands)

    @property
    def dealer(self) -> Seat | None:
        return self._read("dealer", Seat)

    @property
    def vul(self) -> Vulnerability | None:
        return self._read("vul", Vulnerability)

    @property
    def players(self) -> list[str]:
        return [self.text(column) for column in PLAYER_COLUMNS.values()]

    @functools.cached_property
    def contract(self) -> Contract | None:
        """The contract as it is stated, or else as a finished auction gives it."""
        if stated := self._read("contract", Contract):
            return stated.by(stated.declarer or self._read("declarer", Seat))
        auction = self._read("auction", lambda text: Auction.parse(text, self.text("dealer")))
        return auction.final_contract if auction else None

    @functools.cached_property
    def target(self) -> Target | None:
        """The trumps and the declarer, which a cell such as "NT by S" gives without a contract."""
        return self._read("contract", as_target) or _unless_refused(as_target, self.contract)

    @property
    def calls(self) -> list[str]:
        """The calls as they are shown, from the dealer's first."""
        return [call_symbols(as_call(word) or word) for word in self.text("auction").split()]

    @property
    def alerts(self) -> dict[int, str]:
        """The explanation of each alerted call, which may be empty, by the call's place from 0."""
        from bridgelab.cards.plain_words import footnote  # it loads lark, which is slow

        alerts, count = self._read("alerts", alerts_in) or {}, len(self.calls)
        return {
            number - 1: footnote(text)
            for number, text in alerts.items()
            if 1 <= number <= count and (footnote(text) or not text)
        }

    @functools.cached_property
    def play(self) -> Play | None:
        """The recorded play, if it is possible in the contract."""
        return self.target and self._read("play", Play.start(self.hands, self.target).after)

    @property
    def lead(self) -> Card | None:
        return self._read("lead", Card) or self._read("play", lambda text: Card(text.split()[0]))

    @property
    def tricks(self) -> dict[Target, int]:
        """The double-dummy results that the row has."""
        stored = {target: self.number(target.column) for target in ALL_TARGETS}
        return {target: count for target, count in stored.items() if count is not None}

    @property
    def par_contracts(self) -> list[str]:
        """The par contracts as they are shown, with partners together: "4♠ by NS"."""
        declarers: dict[tuple[str, str], str] = {}
        for contract in self._read("par_contract", contracts_in) or ():
            seat = contract.declarer
            key = contract.by(None).symbols, seat.side if seat else ""
            declarers[key] = declarers.get(key, "") + (seat or "")
        return [f"{bid} by {seats}" if seats else bid for (bid, _), seats in declarers.items()]

    def _read(self, column: str, parse: Callable[[str], Value]) -> Value | None:
        return _unless_refused(parse, self.text(column).strip())


def _unless_refused(parse: Callable[[Any], Value], given: object) -> Value | None:
    with contextlib.suppress(ValueError):
        return parse(given) if given else None
    return None


def games_in(table: pd.DataFrame) -> list[Game]:
    rows = zip(checked_hands(table).tolist(), table.to_dict("records"), strict=True)
    return [Game(tuple(hands), _known(row)) for hands, row in rows]


def _known(row: Mapping[Any, Any]) -> dict[Any, Any]:
    return {name: cell for name, cell in row.items() if not (is_scalar(cell) and pd.isna(cell))}


def counted_tricks(count: int) -> str:
    return f"{count} trick{'s' * (count != 1)}"


def result_in_words(contract: Contract, tricks: int) -> str:
    """Say how a contract fared: "9 tricks (made)", "(made with 2 overtricks)" or "(down 1)"."""
    over = tricks - contract.tricks_needed
    extra = f" with {over} overtrick{'s' * (over > 1)}" if over > 0 else ""
    return f"{counted_tricks(tricks)} ({f'down {-over}' if over < 0 else 'made'}{extra})"


def seats_to_hide(hide: object) -> Callable[[Game], set[Seat]]:
    """Read `hide=`: seats, "defenders" or "all but leader". It gives each game's hidden seats."""
    listed = hide if isinstance(hide, Iterable) and not isinstance(hide, str) else [hide]
    words = [] if hide is None else re.findall(r"[^\s,/-]+", " ".join(map(str, listed)).lower())
    if steps := _STEPS_FROM_DECLARER.get(" ".join(words)):
        return lambda game: _from_declarer(game, steps)
    try:
        seats = {Seat(w) for word in words for w in (word if set(word) <= set("nesw") else [word])}
    except InputError:
        raise InputError(
            f'cannot hide {hide!r}: name seats, as in "EW", or say "defenders" or "all but leader"'
        ) from None
    return lambda _: seats


_STEPS_FROM_DECLARER = {"defenders": (1, 3), "all but leader": (0, 2, 3)}


def _from_declarer(game: Game, steps: Iterable[int]) -> set[Seat]:
    if game.contract and not game.contract.level:  # passed out, so there is nothing to give away
        return set()
    if not game.target:
        which = f"board {game.text('board')}" if "board" in game.cells else "a deal"
        raise InputError(
            f"{which} has no contract with a declarer, so its defenders are not known: add one, "
            'as in deals.assign(contract="3NT by S"), or name the seats to hide, as in hide="EW"'
        )
    return {game.target.declarer.after(step) for step in steps}
