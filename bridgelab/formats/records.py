"""What a reader hands over: a row of text for each game, and what was wrong with some."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from bridgelab.errors import InputError


@dataclass
class Records:
    cells: pd.DataFrame
    """Named as in the table of deals. Unknown values are missing."""
    place_of: Callable[[int], str]
    """Where a row came from, such as "line 12"."""
    faults: dict[int, str] = field(default_factory=dict)
    """Why a row is broken."""
    doubts: dict[int, str] = field(default_factory=dict)
    """What was left out of a row that is otherwise sound."""
    games: Sequence[int] | None = None
    """Something that is equal in the rows of one game, if a game can have several."""


Doubt = Callable[[str], None]
"""Tells of something that was left out of a game."""


class RecordBuilder:
    """Collects games that are read one by one from a text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._rows: list[dict[str, Any]] = []
        self._first_rows: list[int] = []
        self._offsets: dict[int, int] = {}
        self._faults: dict[int, str] = {}
        self._doubts: dict[int, str] = {}

    def add(self, offset: int, read: Callable[..., Sequence[dict[str, Any]]], *game: Any) -> None:
        """`read(*game, doubt)` gives a game's rows, or raises an `InputError`."""
        first = len(self._rows)
        try:
            rows = read(*game, self._doubt)
        except InputError as error:
            rows, self._faults[first] = [{}], str(error)
        self._rows += rows
        self._first_rows += [first] * len(rows)
        self._offsets[first] = offset

    def _doubt(self, reason: str) -> None:
        self._doubts[len(self._rows)] = reason

    def records(self) -> Records:
        def place_of(row: int) -> str:
            offset = self._offsets[self._first_rows[row]]
            return f"line {self._text.count(chr(10), 0, offset) + 1}"

        cells = pd.DataFrame(self._rows, index=range(len(self._rows)), dtype=object)
        # An unknown dealer is not the same as none given, but any other empty column says nothing.
        empty = cells.columns[cells.isna().all()].difference(["board", "dealer", "vul"])
        kept = cells.drop(columns=empty)
        return Records(kept, place_of, self._faults, self._doubts, self._first_rows)


def warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)
