"""CSV: ours, Big Deal's, and people's own, also as spreadsheets save them again."""

import csv
import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.compute
import pyarrow.csv
from numpy.typing import NDArray

from bridgelab.errors import InputError
from bridgelab.formats.csv.columns import (
    SEAT_NAMES,
    big_deal_columns,
    deal_columns,
    is_traveller,
    plain_columns,
)
from bridgelab.formats.limits import (
    LARGEST_FILE,
    LARGEST_RECORD,
    check_record_size,
    check_table_size,
)
from bridgelab.formats.records import Records
from bridgelab.frames.schema import HAND_COLUMNS

_TITLE_ROWS = 30
_SEPARATORS = ",;\t|"
_BIG_DEAL_COLUMNS = 18
_BIG_DEAL_ENDING = re.compile(r"[NESW]/\S+", re.IGNORECASE)
_LIKE_A_HAND = re.compile(r"(?i)(?:\..*){3}|(?:[2-9TJQKA][^2-9TJQKA]{0,3}){6}|^S\w* H\w* D")
_ROW_OF_HANDS = r"\n.*(?:[,;\t|] ?[2-9TJQKA]*(?:\.[2-9TJQKA]*){3}){4}"


class _Layout(NamedTuple):
    separator: str
    first_line: int
    """Of the rows below any header, from 0."""
    header: list[str] | None
    """`None` for Big Deal's layout."""
    padded: bool = False
    """Whether a space follows each separator."""
    has_deals: bool = True


def read_csv(text: str, is_other_header: Callable[[set[str]], bool]) -> Records:
    """Read deals, a traveller or a plain table. `is_other_header` knows one below a title."""
    _refuse_long_lines(text)
    layout = _layout(text, is_other_header)
    width = len(layout.header or range(_BIG_DEAL_COLUMNS))
    check_table_size(text.count("\n"), width, len(text))
    body = text[sum(map(len, itertools.islice(_lines(text), layout.first_line))) :]
    cells, sizes = _cells(body, layout.separator, width)
    if layout.padded:
        cells = cells.apply(lambda column: column.str.strip().replace("", pd.NA))
    filled = cells.notna().any(axis=1)
    if layout.header:  # files that were joined end to end repeat it
        alike = cells[cells[0].isin(layout.header[:1])].fillna("")
        filled[alike.index[(alike == layout.header).all(axis=1)]] = False
    rows = np.flatnonzero(filled)

    @functools.cache
    def line_breaks() -> NDArray[np.int64]:
        """How many are inside the cells of each row."""
        counts = pyarrow.compute.count_substring(_end_to_end(cells), "\n").fill_null(0)
        return np.asarray(np.asarray(counts).reshape(width, -1).sum(axis=0))

    def place_of(row: int) -> str:
        return f"line {layout.first_line + rows[row] + line_breaks()[: rows[row]].sum() + 1}"

    records = Records(cells.take(rows).reset_index(drop=True), place_of)
    records.as_written = set(layout.header or ()) >= set(HAND_COLUMNS)
    if layout.has_deals and not records.as_written and _has_no_hands(records.cells):
        layout = layout._replace(has_deals=False)  # such as points under the headings North to West
    if layout.header and not layout.has_deals:
        records.is_traveller = all(layout.header[:1]) and is_traveller(layout.header)
        records.as_written = records.is_traveller and "board" in layout.header
        if _has_rows_of_hands(text):
            advice = "to read them as deals, head their columns N, E, S and W"
            records.cautions.append((0, f"the hands are read as plain text: {advice}"))
    if not layout.header:
        records.cells = big_deal_columns(records.cells)
    elif layout.has_deals or records.is_traveller:
        records.cells = deal_columns(records, layout.header, layout.separator)
    else:
        records.cells = plain_columns(records.cells, layout.header, layout.separator)
    # Some programs leave out empty cells at a row's end, but a hand lost so must not pass.
    needed = 1 + max(place for place, name in enumerate(layout.header or "x" * width) if name)
    lacking = records.cells.reindex(columns=HAND_COLUMNS).isna().any(axis=1).to_numpy()
    lacking = lacking & (not records.is_traveller)
    for row in np.flatnonzero((sizes[rows] < needed) & (lacking | (not layout.header))).tolist():
        records.faults[row] = f"it has only {sizes[rows[row]]} of the {needed} cells"
    for row in np.flatnonzero(sizes[rows] > width).tolist():
        records.faults[row] = f"it has more than the {width} cells that the other rows have"
    for row in _stray_rows(records.cells, quoted='"' in body) if layout.has_deals else ():
        records.faults.setdefault(row, "it is not one deal: look for a footer or an open quotation")
    # An open quotation takes in the rest of the file, down to its last line end.
    if any(str(cell).endswith("\n") for cell in cells.iloc[-1]):
        raise InputError(f"a quotation mark on {place_of(len(rows) - 1)} is never closed")
    return records


def _has_no_hands(cells: pd.DataFrame) -> bool:
    """Tell whether a table starts with rows that have no hand or deal."""
    sample = cells.head(_TITLE_ROWS).to_numpy(object).ravel()
    hands = (cell for cell in sample if isinstance(cell, str) and _LIKE_A_HAND.search(cell))
    return len(cells) > 0 and not any(hands)


def _has_rows_of_hands(text: str) -> bool:
    return bool(re.search(_ROW_OF_HANDS, text[:100_000]))


def _stray_rows(cells: pd.DataFrame, *, quoted: bool) -> list[int]:
    """Rows with words but no hands, such as a total; and cells that have swallowed later rows."""
    stray = cells.reindex(columns=HAND_COLUMNS).isna().all(axis=1)
    if stray.any() and "board" in cells:
        stray &= cells["board"].astype("string").str.fullmatch(r"\D+").fillna(False)
    others = cells.drop(columns=HAND_COLUMNS, errors="ignore")
    if quoted and others.size:
        texts = _end_to_end(others)
        check_record_size(pyarrow.compute.max(pyarrow.compute.utf8_length(texts)).as_py() or 0)
        found = pyarrow.compute.match_substring_regex(texts, _ROW_OF_HANDS).fill_null(False)
        stray |= pd.Series(np.asarray(found).reshape(-1, len(cells)).any(axis=0))
    rows: list[int] = np.flatnonzero(stray).tolist()
    return rows


def _end_to_end(cells: pd.DataFrame) -> Any:
    """The text of every column in one Arrow array, so that one call can search it all."""
    columns = [column.astype("string[pyarrow]") for _, column in cells.items()]
    return pyarrow.array(pd.concat(columns, ignore_index=True))


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text))


def _refuse_long_lines(text: str) -> None:
    """Refuse a line over the limit, which leaves a stretch of half that without a line end."""
    step = LARGEST_RECORD // 2
    for start in range(0, len(text) - step, step):
        if not re.search("[\r\n]", text[start : start + step]):
            before = max(text.rfind(end, 0, start) for end in "\r\n")
            check_record_size(len(next(_lines(text[before + 1 : before + 3 * step + 2]))))


def _layout(text: str, is_other_header: Callable[[set[str]], bool]) -> _Layout:
    traveller = None
    for number, line in enumerate(itertools.islice(_lines(text), _TITLE_ROWS)):
        for separator in _SEPARATORS:
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            cells = [cell.strip() for cell in cells]
            names = {cell.lower() for cell in cells}
            has_deals = (
                names >= set("nesw")
                or names >= set(SEAT_NAMES)
                or ("deal" in names and _deals_follow(text, number))
            )
            if has_deals or is_other_header(names):
                return _Layout(separator, number + 1, cells, f"{separator} " in line, has_deals)
            if len(cells) >= _BIG_DEAL_COLUMNS and _BIG_DEAL_ENDING.fullmatch(cells[17]):
                return _Layout(separator, number, None)
            if is_traveller(cells) and not (traveller or _has_rows_of_hands(text)):
                traveller = _Layout(separator, number + 1, cells, f"{separator} " in line, False)
    if layout := traveller or _plain_layout(text[: csv.field_size_limit() - 1]):
        return layout
    raise InputError(
        f"none of its first {_TITLE_ROWS} lines is a header with the columns N, E, S and W, or "
        "North to West, or Deal; nor is it in Big Deal's layout"
    )


def _plain_layout(start: str) -> _Layout | None:
    """Find the separator that gives the first rows as many cells as the header."""
    first = next(_lines(start), "")
    for separator in _SEPARATORS:
        rows = [*filter(None, itertools.islice(csv.reader(_lines(start), delimiter=separator), 3))]
        sizes = [*map(len, rows)]
        # One column, or two lines with a comma in each, could be any text.
        if len(set(sizes)) == 1 and sizes[0] > 1 and sum(sizes) > 4 and first.strip():
            return _Layout(separator, 1, rows[0], has_deals=False)
    if first.endswith("\r\n") and any(header := next(csv.reader([first]), [])):  # as `write` does
        return _Layout(",", 1, header, has_deals=False)
    return None


def _deals_follow(text: str, header_line: int) -> bool:
    """Tell the heading Deal from a title that has the same word."""
    below = filter(str.strip, itertools.islice(_lines(text), header_line + 1, header_line + 9))
    return ":" in next(below, ":")


def _cells(body: str, separator: str, width: int) -> tuple[pd.DataFrame, NDArray[np.int64]]:
    """Every row, empty ones too, and how many cells it had.

    All is read as text, or the holding 75 would become a number and the word None nothing.
    """
    names = [str(place) for place in range(width)]
    ragged: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        lines = _lines(row.text[: csv.field_size_limit() - 1] + "\n")
        ragged[row.number - 1] = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        return "skip"

    even = pyarrow.csv.read_csv(
        pyarrow.BufferReader((body + "\n").encode()),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=LARGEST_FILE),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pyarrow.large_string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    cells = even.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow")).set_axis(
        range(width), axis=1
    )
    sizes = np.full(len(cells) + len(ragged), width)
    if ragged:
        padded = [
            [cell if cell.strip() else None for cell in [*row, *[""] * width][:width]]
            for row in ragged.values()
        ]
        cells.index = pd.Index(np.delete(np.arange(len(sizes)), list(ragged)))
        cells = pd.concat(
            [cells, pd.DataFrame(padded, list(ragged), dtype=cells[0].dtype)]
        ).sort_index()
        sizes[list(ragged)] = [
            len(row) if any(row[width:]) else min(len(row), width) for row in ragged.values()
        ]
    return cells, sizes
