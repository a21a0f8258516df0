"""Which results this process has solved or read, so that stale ones are noticed.

A table is a plain DataFrame, in which a hand can be changed without a trace. So the process
remembers each derived cell with its deal, and later sorts a table's cells into three kinds:

    known     this value was solved or read for these four hands
    stale     the deal is an edit of one that had results, or par was for another board
    unknown   the rest, such as a column from `pandas.read_csv` or another process's pickle

Deals are remembered by 64-bit hashes. A collision could cost a warning, but makes up no result.
"""

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.util import hash_array

from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS, target_unless_passed
from bridgelab.cards.seats import SEATS, Seat, Vulnerability
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import board_columns, row_name
from bridgelab.frames.by_row import by_row
from bridgelab.frames.ledger import Keys, Ledger
from bridgelab.frames.schema import (
    BY_ROW_COLUMN,
    COLUMNS,
    HAND_COLUMNS,
    TRICK_COLUMNS,
    derived_from,
)
from bridgelab.frames.table import hand_bits
from bridgelab.frames.tricks import NO_TARGET, UNSOLVED, places_of, stored_tricks

Mask = NDArray[np.bool_]

ANY_CASE = 31
"""The case of a cell that depends on its hands alone, or whose target was not recorded."""
_FOR_ITS_CONTRACT, _FOR_ANOTHER = 29, 30
"""Further cases of a cell with a target: whether that was the one in the row's `contract`."""
_SEEN, _EDITED = 1, 2

_deals, _hands = Ledger(), Ledger()
_tricks = Ledger(len(TRICK_COLUMNS) // 2)
"""By deal: 16 marks for each target, one for each number of tricks that it has been given."""
_cells = Ledger()
"""By deal, column and value: a mark for each case (a target, or a dealer and vul) of it."""


class Unverified(NamedTuple):
    """The rows in which a column's value cannot be vouched for."""

    stale: Mask
    unknown: Mask


class Provenance:
    """What the process knows of one table's derived columns.

    `same_hands` is that of a table with these very hands, which are then not hashed again.
    """

    def __init__(self, table: pd.DataFrame, same_hands: "Provenance | None" = None) -> None:
        self._table = table
        self._bits: NDArray[np.int64] = same_hands._bits if same_hands else hand_bits(table)
        if same_hands:
            self._keys = same_hands._keys
        self._whole = (self._bits != MISSING).all(axis=1)
        self.columns = [name for name in derived_from(*HAND_COLUMNS) if name in table]

    def remember(self, names: Iterable[str], rows: Mask | bool = True, cases: Any = None) -> None:
        """Vouch for some columns in some rows. `cases` may give each row's target."""
        tricks = np.full((len(self._table), len(TRICK_COLUMNS)), UNSOLVED, dtype=np.int8)
        for name in names:
            if name in TRICK_COLUMNS:
                stored = stored_tricks(self._table, name)
                tricks[:, TRICK_COLUMNS.index(name)] = np.where(rows, stored, UNSOLVED)
            else:
                filled = self._filled(name) & rows
                marks = 1 << (self._cases(name) if cases is None else cases)[filled]
                if cases is not None:
                    is_own = (cases == self._contracts)[filled]
                    marks |= 1 << np.where(is_own, _FOR_ITS_CONTRACT, _FOR_ANOTHER)
                _cells.add(self._cell_keys(name)[filled], marks)
                self._remember_deals(filled)
        self.remember_tricks(tricks)

    def remember_tricks(self, tricks: NDArray[np.int8]) -> None:
        """Vouch for the solved cells of a grid with a column for each target."""
        solved = tricks != UNSOLVED
        rows = solved.any(axis=1) & self._whole
        marks = solved[rows].astype(np.uint16) << tricks[rows].clip(0).astype(np.uint16)
        _tricks.add(self._keys[rows], np.ascontiguousarray(marks).view(np.uint32))
        self._remember_deals(rows)

    def unverified(self, name: str) -> Unverified:
        """Find the stale values and the unknown values in one derived column."""
        if name in TRICK_COLUMNS:
            marks = self._trick_marks[:, TRICK_COLUMNS.index(name)]
            known = marks >> stored_tricks(self._table, name).clip(0) & 1 == 1
            of_another_board = np.zeros_like(known)
        elif "vul" in COLUMNS[name].derived_from:
            known = self.holds_for(name, self._cases(name))
            of_another_board = self.is_remembered(name)
        else:
            known = self.is_remembered(name)
            of_another_board = np.zeros_like(known)
        doubtful = self._filled(name) & ~known
        stale = doubtful & (of_another_board | self._edited) if doubtful.any() else doubtful
        return Unverified(stale, doubtful & ~stale)

    def is_remembered(self, name: str) -> Mask:
        """Find the rows whose value is remembered with their deal, in any case."""
        return np.asarray(_cells.marks(self._cell_keys(name))[:, 0] != 0)

    def holds_for(self, name: str, cases: Any) -> Mask:
        """Find the rows whose value is remembered with their deal in this very case."""
        return np.asarray(_cells.marks(self._cell_keys(name))[:, 0] >> cases & 1 == 1)

    def without_stale(self, consequence: str | None = None) -> pd.DataFrame:
        """Empty the stale cells, and warn of that if it has a `consequence` for the user."""
        stale = {name: self.unverified(name).stale for name in self.columns}
        if consequence:
            self.warn_of_stale(stale, consequence)
        return emptied(self._table, stale)

    def warn_of_stale(self, stale: dict[str, Mask], consequence: str) -> None:
        """Say which results no longer belong to their deals, and how to mend the table."""
        if stale := {name: rows for name, rows in stale.items() if rows.any()}:
            rows = np.logical_or.reduce([*stale.values()])
            what = "hands" if (rows & self._edited).any() else "dealer or vulnerability"
            warn(
                f"the {what} of {self._counted(rows)} changed after {_listed(stale)} had been "
                f"found, so {consequence}. To mend the table: {self._mending()}"
            )

    def warn_of_unknown(self, unknown: dict[str, Mask]) -> None:
        """Say which results are taken on trust, and how to make sure of them."""
        if unknown := {name: rows for name, rows in unknown.items() if rows.any()}:
            rows = np.logical_or.reduce([*unknown.values()])
            warn(
                f"bridgelab cannot vouch for {_listed(unknown)} on {self._counted(rows)}, as it "
                "has not solved or read those values for these hands. They are taken as they "
                f"stand. To solve them afresh: deals = {self._solving()}"
            )

    def without_old_contracts(self) -> pd.DataFrame:
        """Empty the results, with a warning, that were for a `contract` which has changed."""
        stale = {}
        for name in (name for name in derived_from("contract") if name in self._table):
            marks = _cells.marks(self._cell_keys(name))[:, 0]
            rows = (marks >> _FOR_ITS_CONTRACT & 1 == 1) & (marks >> _FOR_ANOTHER & 1 == 0)
            rows &= (self._contracts >= 0) & (marks >> self._contracts.clip(0) & 1 == 0)
            if rows.any():
                stale[name] = rows
        if stale:
            mending = "solve" if BY_ROW_COLUMN in stale else "play_out"
            warn(
                f"the contract of {self._counted(np.logical_or.reduce([*stale.values()]))} changed "
                f"after {_listed(stale)} had been found, so that is left out. To mend the table: "
                f"deals = bl.{mending}(deals, deals.contract)"
            )
        return emptied(self._table, stale)

    @functools.cached_property
    def _contracts(self) -> NDArray[np.intp]:
        """Number the target of each row's contract."""
        try:
            return places_of(by_row(self._table.get("contract"), self._table, target_unless_passed))
        except InputError:
            return np.full(len(self._table), NO_TARGET)

    def _counted(self, rows: Mask) -> str:
        first = row_name(self._table, rows.argmax())
        return first if rows.sum() == 1 else f"{rows.sum():,} deals (the first is {first})"

    def _solving(self) -> str:
        targets = [f'"{target}"' for target in ALL_TARGETS if target.column in self._table]
        targets *= len(targets) < len(ALL_TARGETS)
        if BY_ROW_COLUMN in self._table and not set(TRICK_COLUMNS) <= set(self.columns):
            targets.append("deals.contract" if "contract" in self._table else "contracts")
        return f"bl.solve({', '.join(['deals', *targets])})"

    def _mending(self) -> str:
        has_par = set(derived_from("vul")) & set(self.columns)
        return f"deals = {'bl.par(deals)' if has_par else self._solving()}"

    def _remember_deals(self, rows: Mask) -> None:
        _deals.add(self._keys[rows], _SEEN)
        _hands.add(self._bits[rows].astype(np.uint64).ravel(), _SEEN)

    def _filled(self, name: str) -> Mask:
        return np.asarray(self._table[name].notna().to_numpy() & self._whole)

    @functools.cached_property
    def _keys(self) -> Keys:
        keys = np.zeros(len(self._bits), dtype=np.uint64)
        for hands in self._bits.astype(np.uint64).T:
            keys = hash_array(keys ^ hands)
        return keys

    @functools.cached_property
    def _trick_marks(self) -> NDArray[np.uint16]:
        return _tricks.marks(self._keys).view(np.uint16)

    @functools.cached_property
    def _edited(self) -> Mask:
        """Find the deals that are edits of remembered ones.

        A new deal is an edit if it has a hand of a remembered one, unless that hand is fixed.
        """
        marks = _deals.marks(self._keys)[:, 0]
        edited = marks & _EDITED != 0
        distinct = ~pd.Index(self._keys).duplicated()
        for hands in self._bits.astype(np.uint64).T if (marks == 0).any() else ():
            among_deals = pd.Index(hands[distinct])
            fixed = np.isin(hands, among_deals[among_deals.duplicated()])
            edited |= (marks == 0) & self._whole & ~fixed & (_hands.marks(hands)[:, 0] != 0)
        # Once solved again the deal is no longer new, but the edited table may still be in use.
        _deals.add(self._keys[edited], _EDITED)
        return np.asarray(edited)

    def _cell_keys(self, name: str) -> Keys:
        column = self._table[name]
        if COLUMNS[name].dtype:  # a merge may have made whole numbers into floats
            values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
        else:
            values = column.astype(str).to_numpy(object, na_value="")
        place = np.uint64(list(COLUMNS).index(name))
        return np.asarray(hash_array(self._keys + place) ^ hash_array(values))

    def _cases(self, name: str) -> NDArray[np.int64]:
        """Number each row's dealer and vulnerability, as a file or `frame` would give them."""
        anywhere = np.full(len(self._table), ANY_CASE)
        if "vul" not in COLUMNS[name].derived_from:
            return anywhere
        try:
            board = board_columns(self._table, None, None)
        except InputError:
            return anywhere
        dealer = by_row(board["dealer"], self._table, Seat).each(SEATS.index, 4)
        vul = by_row(board["vul"], self._table, Vulnerability).each([*Vulnerability].index, 4)
        return np.asarray(5 * dealer + vul)


def remember(table: pd.DataFrame, names: Iterable[str] | None = None) -> pd.DataFrame:
    """Vouch for the derived columns, or the named ones, of a table just read or worked out."""
    if _has_results(table):
        provenance = Provenance(table)
        provenance.remember(provenance.columns if names is None else names)
    return table


def fit_to_publish(table: pd.DataFrame) -> pd.DataFrame:
    """Leave out stale results before a table is saved or shown, and warn of doubtful tricks."""
    if not _has_results(table):
        return table
    provenance = Provenance(table)
    tricks = [name for name in provenance.columns if name in TRICK_COLUMNS]
    provenance.warn_of_unknown({name: provenance.unverified(name).unknown for name in tricks})
    table = provenance.without_stale("those are left out")
    return Provenance(table, provenance).without_old_contracts()


def emptied(table: pd.DataFrame, cells: dict[str, Mask]) -> pd.DataFrame:
    """Empty some rows of some columns, and drop a column that this leaves with nothing."""
    left = {name: table[name].mask(rows) for name, rows in cells.items() if rows.any()}
    empty = [name for name in left if left[name].isna().all()]
    return table.assign(**left).drop(columns=empty) if empty else table.assign(**left)


def _has_results(table: pd.DataFrame) -> bool:
    names = set(table.columns)
    return names >= set(HAND_COLUMNS) and not names.isdisjoint(derived_from(*HAND_COLUMNS))


def _listed(names: Iterable[str]) -> str:
    tricks = [name for name in names if name in TRICK_COLUMNS]
    others = [name for name in names if name not in TRICK_COLUMNS]
    *first, last = (tricks if len(tricks) <= 2 else ["the trick counts"]) + others
    return f"{', '.join(first)} and {last}" if first else last
