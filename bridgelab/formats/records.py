"""What a reader hands over: a row of text for each game, and what was wrong with some."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from bridgelab.errors import InputError, warn
from bridgelab.formats.limits import check_table_size

Caution = Callable[[str], None]
"""Warns about one game. What stands before the first colon is the kind of warning."""


@dataclass
class Records:
    """The games of one file, before their cells are parsed and checked."""

    cells: pd.DataFrame
    """Named as in the table of deals. Unknown values are missing."""
    place_of: Callable[[int], str]
    """Where a row came from, such as "line 12"."""
    faults: dict[int, str] = field(default_factory=dict)
    """Why a row is broken."""
    cautions: list[tuple[int, str]] = field(default_factory=list)
    """What was left out of, or put right in, a row that is otherwise sound."""
    games: Sequence[int] | None = None
    """Something that is equal in the rows of one game. `None` if the file is itself a table."""
    as_written: bool = False
    """Whether `write` may have saved this table, and so a user's own column under any name."""
    is_traveller: bool = False
    """Whether it is a table of results that has no columns for hands."""

    def caution_for(self, row: int) -> Caution:
        return lambda message: self.cautions.append((row, message))


class RecordBuilder:
    """Collects games that are read one by one from a text."""

    def __init__(self, text: str) -> None:
        self.rows: list[dict[str, Any]] = []
        self._text = text
        self._names: set[str] = set()
        self._first_rows: list[int] = []
        self._offsets: dict[int, int] = {}
        self._faults: dict[int, str] = {}
        self._cautions: list[tuple[int, str]] = []

    def add(self, offset: int, read: Callable[..., Sequence[dict[str, Any]]], *game: Any) -> None:
        """Add the rows that `read(*game, caution)` gives, or the `InputError` that it raises."""
        first = len(self.rows)
        try:
            rows = read(*game, self._caution)
        except InputError as error:
            rows, self._faults[first] = [{}], str(error)
        self.rows += rows
        self._first_rows += [first] * len(rows)
        self._offsets[first] = offset
        self._names.update(*rows)
        check_table_size(len(self.rows), len(self._names), len(self._text))

    def _caution(self, message: str) -> None:
        self._cautions.append((len(self.rows), message))

    def records(self) -> Records:
        def place_of(row: int) -> str:
            offset = self._offsets[self._first_rows[row]]
            return f"line {self._text.count(chr(10), 0, offset) + 1}"

        cells = pd.DataFrame(self.rows, index=range(len(self.rows)), dtype=object)
        return Records(cells, place_of, self._faults, self._cautions, self._first_rows)


class GroupedWarnings:
    """Turns any number of warnings of one kind into the first of them and a count."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, message: str, place_of: Callable[[int], str], row: int) -> None:
        kind = message.partition(":")[0]
        if kind not in self._first:
            self._first[kind] = f"{place_of(row)}: {message}"
        self._counts[kind] += 1

    def give(self) -> None:
        for kind, first in self._first.items():
            others = self._counts[kind] - 1
            warn(f"{first} (and {others:,} more like it)" if others else first)


def add_remark(row: dict[str, Any], text: str) -> None:
    """Keep text that has no other place in a row."""
    row["remarks"] = f"{row['remarks']}\n{text}" if row.get("remarks") else text
