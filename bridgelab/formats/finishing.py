"""From a reader's text to the table of deals. Every format passes through here."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from bridgelab.cards.bits import HAND_SIZE, MISSING, PACK
from bridgelab.cards.deal import check_deal
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.formats.cells import PARSERS, TEXT_COLUMNS, integer
from bridgelab.formats.manille import is_manille, manille_columns
from bridgelab.formats.records import Records, warn
from bridgelab.frames.boards import board_columns, board_numbers, text_column
from bridgelab.frames.hand_array import HandArray, bits_of
from bridgelab.frames.hand_texts import dotted_bits
from bridgelab.frames.table import HAND_COLUMNS, unplayable

_FIRST_COLUMNS = ["board", "dealer", "vul", *HAND_COLUMNS]
_MOST_REPORTED = 5


def finished(records: Records, name: str, *, skip_broken: bool) -> pd.DataFrame:
    table = _manille_table(records) if is_manille(records.cells) else _bridge_table(records)
    if records.faults and not skip_broken:
        raise InputError(_listed(name, records, records.faults, 1))
    if records.faults:
        warn(f"Skipped {len(records.faults):,} broken: {_listed(name, records, records.faults)}")
        table = table.drop(index=list(records.faults)).reset_index(drop=True)
    if doubts := {row: why for row, why in records.doubts.items() if row not in records.faults}:
        warn(_listed(name, records, doubts))
    table.attrs = records.cells.attrs
    return table


def _manille_table(records: Records) -> pd.DataFrame:
    known = manille_columns(records)
    others = {str(name): _as_it_is(column, False) for name, column in records.cells.items()}
    return pd.DataFrame({**known, **others}, index=range(len(records.cells)))


def _bridge_table(records: Records) -> pd.DataFrame:
    cells = records.cells
    columns: dict[Any, Any] = {"board": _boards(records), **_hands(records)}
    for column in cells:
        if column in PARSERS:
            columns[column] = _parsed(records, str(column))
        elif column not in columns:
            columns[column] = _as_it_is(cells[column], column in TEXT_COLUMNS)
    table = pd.DataFrame(columns, index=range(len(cells)))
    table = _with_dealer_and_vul(table, numbered="board" in cells)
    return table[[*_FIRST_COLUMNS, *(column for column in table if column not in _FIRST_COLUMNS)]]


def _listed(
    name: str, records: Records, reasons: dict[int, str], most: int = _MOST_REPORTED
) -> str:
    rows = sorted(reasons)
    text = "; ".join(f"{records.place_of(row)}: {reasons[row]}" for row in rows[:most])
    return f"{name}, {text}" + (f" (and {len(rows) - most:,} more)" if rows[most:] else "")


def _boards(records: Records) -> Any:
    """Whole numbers, unless some board is named otherwise, such as "4-1"."""
    cells = records.cells
    if "board" not in cells:
        games = pd.factorize(np.array(records.games or range(len(cells))))[0]
        return board_numbers(len(cells))[games]
    column = cells["board"]
    try:
        return column.astype("string[pyarrow]").astype("int64[pyarrow]").astype("Int64").array
    except ValueError:
        codes, distinct = pd.factorize(column)
    texts = [str(board).strip() for board in distinct]
    numbers = [*map(integer, texts)]
    return text_column(texts, codes) if None in numbers else _column(numbers, codes, "Int64")


def _with_dealer_and_vul(table: pd.DataFrame, *, numbered: bool) -> pd.DataFrame:
    """Where a file gives only board numbers, the Laws give these. Else they are unknown."""
    lacking = [name for name in ("dealer", "vul") if name not in table]
    boards = table["board"]
    if lacking and numbered and boards.dtype == "Int64" and boards.notna().all():
        usual = board_columns(table[["board"]], None, None)
        return table.assign(**{name: usual[name] for name in lacking})
    return table.assign(**{name: text_column([], np.full(len(table), -1)) for name in lacking})


def _hands(records: Records) -> dict[str, HandArray]:
    hands = np.column_stack([_hand_bits(records, seat.value, seat.full_name) for seat in SEATS])
    unknown = hands == MISSING
    known = np.where(unknown, 0, hands)
    rest = PACK & ~np.bitwise_or.reduce(known, axis=1)
    three_whole = ((LENGTH.of(known) == HAND_SIZE).sum(axis=1) == 3) & (
        LENGTH.of(rest) == HAND_SIZE
    )
    hands = np.where(unknown & three_whole[:, np.newaxis], rest[:, np.newaxis], hands)
    for row in np.flatnonzero(unplayable(hands)).tolist():
        try:
            check_deal(known[row].tolist())
        except InputError as error:
            records.faults.setdefault(row, str(error))
    return {name: HandArray(hands[:, seat].copy()) for seat, name in enumerate(HAND_COLUMNS)}


def _hand_bits(records: Records, column: str, seat: str) -> NDArray[np.int64]:
    if column not in records.cells:
        return np.full(len(records.cells), MISSING)
    texts = records.cells[column]
    if isinstance(texts.array, HandArray):
        return texts.array.bits
    bits = dotted_bits(texts)
    unusual = np.flatnonzero((bits == MISSING) & texts.notna().to_numpy())
    for row, text in zip(unusual.tolist(), texts.take(unusual).tolist(), strict=True):
        try:
            bits[row] = MISSING if str(text).strip() in ("-", "?") else bits_of(text)
        except InputError as error:
            records.faults.setdefault(row, f"{seat}: {error}")
    return bits


def _parsed(records: Records, column: str) -> Any:
    parse, dtype = PARSERS[column]
    codes, distinct = pd.factorize(records.cells[column])
    unknown = ("", "?") if column == "vul" else ("", "?", "-")  # in PBN, vul "-" is nobody
    values, errors = [], {}
    for code, text in enumerate(map(str, distinct)):
        try:
            values.append(None if text.strip() in unknown else parse(text.strip()))
        except InputError as error:
            values.append(None)
            errors[code] = f"{column}: {error}"
    for row in np.flatnonzero(np.isin(codes, list(errors))).tolist():
        records.faults.setdefault(row, errors[codes[row]])
    return _column(values, codes, dtype) if dtype else text_column(values, codes)


def _column(values: list[Any], codes: NDArray[np.intp], dtype: Any) -> Any:
    return pd.array([*values, None], dtype=dtype)[codes]


def _as_it_is(column: "pd.Series[Any]", is_text: bool) -> Any:
    if not is_text and (column.dtype != object or infer_dtype(column) not in ("string", "empty")):
        return column.array
    codes, distinct = pd.factorize(column)
    return text_column([*map(str, distinct)], codes)
