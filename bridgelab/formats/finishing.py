"""From a reader's text to the table of deals. Every format passes through here."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_numeric_dtype

from bridgelab.cards.bits import HAND_SIZE, MISSING, PACK
from bridgelab.cards.deal import check_deal, check_seating
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.cards.notation import dotted
from bridgelab.cards.seats import SEATS, Vulnerability
from bridgelab.errors import InputError, warn
from bridgelab.formats.cells import PARSERS, TEXT_COLUMNS, integer, typed_column
from bridgelab.formats.checking import checked_games
from bridgelab.formats.manille import is_manille, manille_columns
from bridgelab.formats.records import GroupedWarnings, Records
from bridgelab.frames.boards import board_columns, board_numbers, text_column
from bridgelab.frames.hand_array import HandArray, bits_of
from bridgelab.frames.hand_texts import dotted_bits
from bridgelab.frames.schema import COLUMNS, HAND_COLUMNS, TRICK_COLUMNS
from bridgelab.frames.table import unplayable

_FIRST_COLUMNS = ["board", "dealer", "vul", *HAND_COLUMNS]
_MOST_REPORTED = 5
_SMALL_CARDS_UNNAMED = re.compile(r"(?i)[\w.-]*x[\w.-]*")


def finished(
    records: Records, name: str, warnings: GroupedWarnings, *, skip_broken: bool
) -> pd.DataFrame:
    """Parse and check a file's records. A broken one is an error, or is left out."""
    cells = records.cells
    records.as_written &= not skip_broken
    if records.games is not None or set(HAND_COLUMNS) <= set(cells):
        table = _bridge_table(records)
    elif records.is_traveller:
        table = _bridge_table(records).drop(columns=HAND_COLUMNS)
    else:
        known: dict[Any, Any] = manille_columns(records) if is_manille(cells) else {}
        others = {name: _as_it_is(column, False) for name, column in records.cells.items()}
        table = pd.DataFrame({**known, **others}, index=cells.index)
    if records.faults and not skip_broken:
        raise InputError(_listed(name, records, 1))
    if records.faults:
        warn(f"Skipped {len(records.faults):,} broken: {_listed(name, records, _MOST_REPORTED)}")
        table = table[~np.isin(range(len(table)), list(records.faults))].reset_index(drop=True)
    for row, message in sorted(records.cautions, key=lambda caution: caution[0]):
        if row not in records.faults:
            warnings.add(message, lambda row: f"{name}, {records.place_of(row)}", row)
    table.attrs = cells.attrs
    return table


def _bridge_table(records: Records) -> pd.DataFrame:
    columns: dict[Any, Any] = {"board": _boards(records), **_hands(records)}
    foreign = []
    for name, cells in records.cells.items():
        if name in PARSERS and (parsed := _parsed(records, str(name))) is not None:
            columns[name] = parsed
        elif name == "play" and records.games is not None:  # it is text once it has been checked
            columns[name] = cells
        elif name not in columns:
            columns[name] = _as_it_is(cells, name in TEXT_COLUMNS)
            foreign += [str(name)] * (name in PARSERS)
    table = pd.DataFrame(columns, index=range(len(records.cells)))
    table = checked_games(_with_dealer_and_vul(table, records), records, foreign)
    others = [name for name in table if name not in _FIRST_COLUMNS]
    if records.games is not None:  # where it is not the file's own, an empty column says nothing
        filled = {name for name in others if table[name].count()}
        filled |= set() if filled.isdisjoint(TRICK_COLUMNS) else set(TRICK_COLUMNS)
        others = [name for name in others if name in filled]
    return table[[*_FIRST_COLUMNS, *others]]


def _listed(name: str, records: Records, most: int) -> str:
    rows = sorted(records.faults)
    text = "; ".join(f"{records.place_of(row)}: {records.faults[row]}" for row in rows[:most])
    return f"{name}, {text}" + (f" (and {len(rows) - most:,} more)" if rows[most:] else "")


def _boards(records: Records) -> Any:
    """Read the boards as whole numbers, unless one is named otherwise, such as "4-1"."""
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
    if None in numbers:
        return text_column(texts, codes)
    return pd.array([*numbers, None], dtype="Int64")[codes]


def _with_dealer_and_vul(table: pd.DataFrame, records: Records) -> pd.DataFrame:
    """Add whichever is lacking: by the Laws if the file numbers its boards, else as unknown."""
    if "vul" not in table and (vul := _vul_by_another_name(table, records)) is not None:
        table = table.assign(vul=vul)
    lacking = [name for name in ("dealer", "vul") if name not in table]
    boards = table["board"]
    if lacking and "board" in records.cells and boards.dtype == "Int64" and boards.notna().all():
        usual = board_columns(table[["board"]], None, None)
        return table.assign(**{name: usual[name] for name in lacking})
    return table.assign(**{name: text_column([], np.full(len(table), -1)) for name in lacking})


def _vul_by_another_name(table: pd.DataFrame, records: Records) -> Any:
    """The values of a column that looks like a vulnerability, or none if it is not surely one."""
    unsure = None
    for name in (name for name in table if name not in COLUMNS):
        codes, distinct = pd.factorize(_as_text(table[name]))
        found = [_vul_or_none(text) for text in distinct[:20]]
        is_named = bool(re.search(r"(?i)(?<![a-z])vul", str(name)))
        if None not in found and (Vulnerability.BOTH in found or (is_named and found)):
            records.cautions.append((0, f"the vulnerability is taken from the column {name!r}"))
            return text_column([*map(_vul_or_none, distinct)], codes)
        if (is_named and found) or {Vulnerability.NS, Vulnerability.EW} & set(found):
            unsure = unsure or name
    if unsure is None:
        return None
    advice = f"if the column {unsure!r} gives it, call that vul and write none, NS, EW or both"
    records.cautions.append((0, f"the vulnerability is left unknown: {advice}"))
    return text_column([], np.full(len(table), -1))


def _vul_or_none(cell: object) -> Vulnerability | None:
    try:
        return Vulnerability(str(cell))
    except InputError:
        return None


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
            if records.games is not None and (LENGTH.of(known[row]) >= HAND_SIZE).sum() < 3:
                _set_part_hands_aside(hands[row], row, records)
            else:
                check_deal(known[row].tolist())
        except InputError as error:
            records.faults.setdefault(row, str(error))
    return {name: HandArray(hands[:, seat].copy()) for seat, name in enumerate(HAND_COLUMNS)}


def _set_part_hands_aside(hands: NDArray[np.int64], row: int, records: Records) -> None:
    """Keep only the whole hands of a lesson's diagram, which may show a suit or two of others."""
    check_seating([max(hand, 0) for hand in hands.tolist()])
    for seat in SEATS:
        if (hand := int(hands[seat.number])) != MISSING and hand.bit_count() < HAND_SIZE:
            _set_hand_aside(seat.full_name, dotted(hand), row, records)
            hands[seat.number] = MISSING


def _set_hand_aside(seat: str, hand: str, row: int, records: Records) -> None:
    records.cautions.append((row, f"part of a hand is kept only as a remark: {seat} has {hand}"))
    if "remarks" not in records.cells:
        records.cells["remarks"] = None
    earlier = records.cells.at[row, "remarks"]
    lines = [earlier, f"{seat}: {hand}"]
    records.cells.at[row, "remarks"] = "\n".join(line for line in lines if isinstance(line, str))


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
            if records.games is not None and _SMALL_CARDS_UNNAMED.fullmatch(text):
                _set_hand_aside(seat, text, row, records)
            else:
                records.faults.setdefault(row, f"{seat}: {error}")
    return bits


def _parsed(records: Records, name: str) -> Any:
    """A known column in its dtype. `None` if it turns out to be a user's own, under that name."""
    cells = records.cells[name]
    if COLUMNS[name].kind == "real" and is_numeric_dtype(cells):
        return cells.array
    codes, distinct = pd.factorize(_as_text(cells))
    unknown = ("", "?") if name == "vul" else ("", "?", "-")  # in PBN, vul "-" is nobody
    values, errors = [], {}
    for code, text in enumerate(map(str, distinct)):
        try:
            values.append(None if text.strip() in unknown else PARSERS[name](text.strip()))
        except InputError as error:
            values.append(None)
            errors[code] = str(error)
    may_be_own = records.as_written or COLUMNS[name].kind in ("real", "count")
    is_vital = name in _FIRST_COLUMNS and not records.is_traveller
    for row in np.flatnonzero(np.isin(codes, list(errors))).tolist():
        if may_be_own and not is_vital and row not in records.faults:
            message = f"the column {name!r} is kept as it stands: {errors[codes[row]]}"
            records.cautions.append((row, message))
            return None
        records.faults.setdefault(row, f"{name}: {errors[codes[row]]}")
    return typed_column(name, values, codes)


def _as_text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """The cells as text, since Parquet may hold lists, which cannot be told apart by hashing."""
    return column.map(str, na_action="ignore") if infer_dtype(column) == "mixed" else column


def _as_it_is(column: "pd.Series[Any]", is_text: bool) -> Any:
    if not is_text and (column.dtype != object or infer_dtype(column) not in ("string", "empty")):
        return column.array
    codes, distinct = pd.factorize(_as_text(column))
    return text_column([*map(str, distinct)], codes)
