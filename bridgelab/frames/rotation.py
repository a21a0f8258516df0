"""`rotate`: moving deals round the table, with everything that belongs to them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from bridgelab.arguments import whole_number
from bridgelab.cards.contract import Contract
from bridgelab.errors import InputError, warn
from bridgelab.frames.by_row import by_row
from bridgelab.frames.provenance import Provenance
from bridgelab.frames.schema import BLIND_CONTRACT, BY_ROW_COLUMN, ColumnSpec, column_of
from bridgelab.frames.table import Deals, as_table, checked_hands, located, with_boards
from bridgelab.frames.tricks import with_whole_tricks
from bridgelab.frames.turning import names_contracts, turned_contracts

Turns = NDArray[np.int64]


def rotate(deals: Deals, steps: Any) -> pd.DataFrame:
    """Move the hands `steps` seats clockwise: one number, or one for each row.

    Everything moves with them: the dealer and vulnerability, players and pairs, scores, trick
    counts, par, and any column of contracts.

    >>> bl.rotate("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", 1).E.item()
    Hand('AQ.4.2.')
    """
    table = as_table(deals)
    checked_hands(table)
    table = Provenance(table).without_stale("those are left out")
    if "board" in table:  # the dealer and vulnerability that it implies must turn too
        table = with_boards(table)
    table = with_whole_tricks(table)
    turns = _turns(steps, table)
    turned = table.copy(deep=False)
    for name, column in table.items():
        if turn := (column_of(name) or _users_column(name, column)).turn:
            with located(f"cannot turn the column {name!r}"):
                turned[name] = _turned_values(column, turn, turns)
    turned = _with_columns_moved(turned, turns)
    turned.attrs = _turned_attrs(table, turns)
    _vouch_for(turned, table)
    return turned


def _turns(steps: Any, table: pd.DataFrame) -> Turns:
    turns = by_row(steps, table, lambda step: whole_number("steps", step) % 4)
    if (turns.codes < 0).any():
        raise InputError("steps has a missing value: give a whole number for every deal")
    return turns.each(int, 0)


def _users_column(name: object, column: pd.Series[Any]) -> ColumnSpec:
    """Describe a column of the user's own, in which only contracts turn."""
    if infer_dtype(column) not in ("string", "mixed", "mixed-integer", "categorical"):
        return ColumnSpec("text")
    texts = {str(cell) for cell in column.dropna() if isinstance(cell, str | Contract)}
    contracts = set(filter(names_contracts, texts))
    if not any("by" in contract.lower() for contract in contracts):
        return ColumnSpec("text")
    for odd in sorted(filter(str.strip, texts - contracts))[:1]:
        warn(f"the contracts in the column {name!r} are turned, but {odd!r} is left as it is")
    return ColumnSpec(
        "text", lambda cell: turned_contracts(cell) if names_contracts(cell) else cell
    )


def _turned_values(column: pd.Series[Any], turn: Callable[[Any], Any], turns: Turns) -> Any:
    codes, distinct = pd.factorize(column)
    by_turns = [distinct.tolist()]
    for _ in range(3):
        by_turns.append([*map(turn, by_turns[-1])])
    values = [
        value if code < 0 else by_turns[steps][code]
        for value, code, steps in zip(column, codes.tolist(), turns.tolist(), strict=True)
    ]
    dtype = object if column.dtype == "category" else column.dtype
    return pd.Series(values, dtype=dtype).set_axis(column.index)


def _with_columns_moved(table: pd.DataFrame, turns: Turns) -> pd.DataFrame:
    """Move South's cells to West's column, and so on. A table without all four gains and loses."""
    arriving: dict[str, list[pd.Series[Any]]] = {}
    leaving = [name for name in table if _next_column(name)]
    by_position = table[leaving].reset_index(drop=True)
    for name in leaving:
        landing = str(name)
        for steps in range(4):
            if (turns == steps).any() or steps == len(turns) == 0:
                arriving.setdefault(landing, []).append(by_position[name][turns == steps])
            landing = _next_column(landing)
    moved = {
        name: pd.concat(parts).reindex(by_position.index).set_axis(table.index)
        for name, parts in arriving.items()
    }
    return table.drop(columns=[name for name in leaving if name not in moved]).assign(**moved)


def _next_column(name: object) -> str:
    column = column_of(name)
    return (column and column.moves_to) or ""


def _turned_attrs(table: pd.DataFrame, turns: Turns) -> dict[Any, Any]:
    """Drop the notes that name the old declarers, or turn one if all the rows turn alike."""
    attrs = {k: v for k, v in table.attrs.items() if k not in (BY_ROW_COLUMN, BLIND_CONTRACT)}
    if BLIND_CONTRACT in table.attrs and len(set(turns)) == 1:
        contract = Contract(table.attrs[BLIND_CONTRACT])
        seat = contract.declarer and contract.declarer.after(turns[0])
        attrs[BLIND_CONTRACT] = str(contract.by(seat))
    return attrs


def _vouch_for(turned: pd.DataFrame, table: pd.DataFrame) -> None:
    """Remember the turned results that were known before they turned."""
    before, after = Provenance(table), Provenance(turned)
    if before.columns:
        unknown = np.logical_or.reduce([before.unverified(name).unknown for name in before.columns])
        after.remember(after.columns, ~unknown)
