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


class RecordBuilder:
    """Collects games that are read one by one from a text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._rows: list[dict[str, Any]] = []
        self._offsets: list[int] = []
        self._faults: dict[int, str] = {}
        self._doubts: dict[int, str] = {}

    def add(
        self, offset: int, read: Callable[[Callable[[str], None]], Sequence[dict[str, Any]]]
    ) -> None:
        """`read` gives a game's rows, tells its argument of doubts, and raises on a fault."""
        first = len(self._rows)
        try:
            rows = read(lambda doubt: self._doubts.__setitem__(first, doubt))
        except InputError as error:
            rows, self._faults[first] = [{}], str(error)
        self._rows += rows
        self._offsets += [offset] * len(rows)

    def records(self) -> Records:
        def place_of(row: int) -> str:
            return f"line {self._text.count(chr(10), 0, self._offsets[row]) + 1}"

        cells = pd.DataFrame(self._rows, index=range(len(self._rows)), dtype=object)
        # An unknown dealer is not the same as none given, but any other empty column says nothing.
        empty = cells.columns[cells.isna().all()].difference(["board", "dealer", "vul"])
        return Records(cells.drop(columns=empty), place_of, self._faults, self._doubts)


def warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)
