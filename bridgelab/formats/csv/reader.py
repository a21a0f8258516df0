"""CSV: ours, Big Deal's, and people's own, also as spreadsheets save them again."""

import csv
import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.csv
from numpy.typing import NDArray

from bridgelab.cards.deal import hands_in
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.formats.cells import PARSERS, TEXT_COLUMNS, outcome_of
from bridgelab.formats.csv.writer import unguarded
from bridgelab.formats.manille import is_manille
from bridgelab.formats.records import Records
from bridgelab.formats.text import LARGEST_FILE, LARGEST_RECORD, check_record_size
from bridgelab.frames.table import HAND_COLUMNS, PLAYER_COLUMNS

_TITLE_ROWS = 30
_BIG_DEAL_COLUMNS = 18
_BIG_DEAL_ENDING = re.compile(r"[NESW]/\S+", re.IGNORECASE)
_ROW_OF_HANDS = r"\n.*(?:[,;\t|] ?[2-9TJQKA]*(?:\.[2-9TJQKA]*){3}){4}"
_SEAT_NAMES = [seat.full_name.lower() for seat in SEATS]
_KNOWN = {
    **{name.lower(): name for name in ("board", "declarer", *PARSERS, *TEXT_COLUMNS)},
    **dict.fromkeys(("vuln", "vulnerable", "vulnerability"), "vul"),
    **dict.fromkeys(("board no", "board no.", "board number", "board #", "bd", "brd"), "board"),
    "dlr": "dealer",
}


class _Layout(NamedTuple):
    separator: str
    first_line: int
    """Of the rows below any header, from 0."""
    header: list[str] | None
    """`None` for Big Deal's layout."""
    padded: bool = False
    """Whether a space follows each separator."""


def read_csv(text: str) -> Records:
    _refuse_long_lines(text)
    layout = _layout(text)
    width = len(layout.header or range(_BIG_DEAL_COLUMNS))
    body = text[sum(map(len, itertools.islice(_lines(text), layout.first_line))) :]
    cells, sizes = _cells(body, layout.separator, width)
    if layout.padded:
        cells = cells.apply(lambda column: column.str.strip().replace("", pd.NA))
    filled = cells.notna().any(axis=1)
    if layout.header:  # files that were joined end to end repeat it
        alike = cells[cells[0].isin(layout.header[:1])].fillna("")
        filled[alike.index[(alike == layout.header).all(axis=1)]] = False
    rows = np.flatnonzero(filled)

    def place_of(row: int) -> str:
        earlier = cells.iloc[: rows[row]]
        breaks = sum(int(earlier[column].str.count("\n").sum()) for column in earlier)
        return f"line {layout.first_line + rows[row] + breaks + 1}"

    records = Records(cells.take(rows).reset_index(drop=True), place_of)
    records.cells = (
        _named(records, layout.header, layout.separator)
        if layout.header
        else _big_deal(records.cells)
    )
    # Some programs leave out empty cells at a row's end, but a hand lost so must not pass.
    needed = 1 + max(place for place, name in enumerate(layout.header or "x" * width) if name)
    lacking = records.cells.reindex(columns=HAND_COLUMNS).isna().any(axis=1).to_numpy()
    for row in np.flatnonzero((sizes[rows] < needed) & (lacking | (not layout.header))).tolist():
        records.faults[row] = f"it has only {sizes[rows[row]]} of the {needed} cells"
    for row in np.flatnonzero(sizes[rows] > width).tolist():
        records.faults[row] = f"it has more than the {width} cells that the other rows have"
    for row in _doubtful_rows(records.cells, quoted='"' in body):
        records.faults.setdefault(row, "it is not one deal: look for a footer or an open quotation")
    # An open quotation takes in the rest of the file, down to its last line end.
    if any(str(cell).endswith("\n") for cell in cells.iloc[-1]):
        raise InputError(f"a quotation mark on {place_of(len(rows) - 1)} is never closed")
    return records


def _doubtful_rows(cells: pd.DataFrame, *, quoted: bool) -> list[int]:
    """Rows with words but no hands, such as a total; and cells that have swallowed later rows."""
    doubtful = cells.reindex(columns=HAND_COLUMNS).isna().all(axis=1) & (not is_manille(cells))
    if doubtful.any() and "board" in cells:
        doubtful &= cells["board"].astype("string").str.fullmatch(r"\D+").fillna(False)
    for name in cells.columns.drop(HAND_COLUMNS, errors="ignore") if quoted else ():
        text = cells[name].astype("string[pyarrow]")
        check_record_size(int(text.str.len().fillna(0).to_numpy().max(initial=0)))
        doubtful |= text.str.contains(_ROW_OF_HANDS).fillna(False)
    rows: list[int] = np.flatnonzero(doubtful).tolist()
    return rows


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text))


def _refuse_long_lines(text: str) -> None:
    """A line over the limit leaves some stretch of half that length without a line end."""
    step = LARGEST_RECORD // 2
    for start in range(0, len(text) - step, step):
        if not re.search("[\r\n]", text[start : start + step]):
            before = max(text.rfind(end, 0, start) for end in "\r\n")
            check_record_size(len(next(_lines(text[before + 1 : before + 3 * step + 2]))))


def _layout(text: str) -> _Layout:
    for number, line in enumerate(itertools.islice(_lines(text), _TITLE_ROWS)):
        for separator in ",;\t|":
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            cells = [cell.strip() for cell in cells]
            names = {cell.lower() for cell in cells}
            if (
                names >= set("nesw")
                or names >= set(_SEAT_NAMES)
                or is_manille(names)
                or ("deal" in names and _deals_follow(text, number))
            ):
                return _Layout(separator, number + 1, cells, f"{separator} " in line)
            if len(cells) >= _BIG_DEAL_COLUMNS and _BIG_DEAL_ENDING.fullmatch(cells[17]):
                return _Layout(separator, number, None)
    raise InputError(
        f"none of its first {_TITLE_ROWS} lines is a header with the columns N, E, S and W, or "
        "North to West, or Deal; nor is it in Big Deal's layout"
    )


def _deals_follow(text: str, header_line: int) -> bool:
    """A title may be the word Deal too."""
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


def _named(records: Records, header: list[str], separator: str) -> pd.DataFrame:
    names = [unguarded(name) for name in header]
    bridge = not is_manille(names)  # whose columns mean nothing in Manille
    names = _usual_names(names, records.cells.head(20)) if bridge else names
    columns: dict[str, Any] = {}
    for place, name in enumerate(names):
        column = records.cells[place]
        if name in columns:
            raise InputError(f"it has two columns called {name!r}")
        if name or column.notna().any():
            plain = bridge and name in (*HAND_COLUMNS, *PARSERS, "board", "deal")
            columns[name or f"column {place + 1}"] = (
                column if plain else _own_column(column, name, separator)
            )
    if bridge and "deal" in columns and "N" not in columns:
        columns |= _split_deals(columns.pop("deal"), records)
    if bridge and "contract" in columns:
        columns |= _outcomes(columns, records)
        columns.pop("declarer", None)
    return pd.DataFrame(columns)


def _usual_names(header: list[str], sample: pd.DataFrame) -> list[str]:
    """In any letter case, unless the exact name is there too."""
    lowered = [name.lower() for name in header]
    letters, words = (set(names) <= set(lowered) for names in ("nesw", _SEAT_NAMES))
    deals: Any = sample[lowered.index("deal")].dropna() if "deal" in lowered else []
    if letters:
        known = dict(zip("nesw", HAND_COLUMNS, strict=True))
    elif words and not any(":" in text for text in deals):
        known = dict(zip(_SEAT_NAMES, HAND_COLUMNS, strict=True))
        known |= {} if "board" in lowered else {"deal": "board"}
    else:
        known = {"deal": "deal", **dict(zip(_SEAT_NAMES, PLAYER_COLUMNS.values(), strict=True))}
    known |= _KNOWN
    usual = [known.get(name, given) for name, given in zip(lowered, header, strict=True)]
    return [given if name in header else name for name, given in zip(usual, header, strict=True)]


def _own_column(column: "pd.Series[Any]", name: str, separator: str) -> "pd.Series[Any]":
    """Numbers or booleans if every cell is one, written just as Python would; else text."""
    codes, distinct = pd.factorize(column)
    texts = pd.Series(distinct, dtype=object)
    values: Any = texts.map(unguarded)
    if name not in TEXT_COLUMNS and len(texts):
        # A spreadsheet separates with semicolons just where it writes a comma for the point.
        texts = texts.str.replace(",", ".") if separator == ";" else texts
        if texts.isin(["True", "False", "TRUE", "FALSE"]).all():
            values = texts.isin(["True", "TRUE"]).astype("boolean")
        elif texts.str.fullmatch(r"-?(0|[1-9][0-9]{0,17})").all():
            values = texts.map(int).astype("Int64")
        elif texts.str.fullmatch(r"-?((0|[1-9][0-9]{0,16})(\.[0-9]+)?(e[+-][0-9]+)?|inf)").all():
            values = texts.map(float).astype("Float64")
    return pd.Series(values.reindex(codes).array, dtype=values.dtype if len(texts) else object)


def _split_deals(deals: "pd.Series[Any]", records: Records) -> dict[str, Any]:
    hands: dict[str, Any] = {name: np.full(len(deals), None) for name in HAND_COLUMNS}
    for row, text in deals.dropna().items():
        try:
            for seat, hand in hands_in(text).items():
                hands[seat][row] = hand
        except InputError as error:
            records.faults.setdefault(int(str(row)), str(error))
    return hands


def _outcomes(columns: dict[str, Any], records: Records) -> dict[str, Any]:
    """A result such as +1 needs its contract, and that may need its declarer."""
    given = pd.DataFrame(columns).reindex(columns=["contract", "declarer", "result"])
    codes, distinct = pd.MultiIndex.from_frame(given.astype(object).fillna("")).factorize()
    outcomes = np.full((len(distinct), 2), None)
    for code, cells in enumerate(distinct):
        texts = (str(cell).strip() for cell in cells)
        try:
            outcomes[code] = outcome_of(
                *(None if text in ("", "?", "-") else text for text in texts)
            )
        except InputError as error:
            records.faults |= dict.fromkeys(np.flatnonzero(codes == code).tolist(), str(error))
    contracts, results = outcomes[codes].T
    has_results = "result" in columns or any(result is not None for result in outcomes[:, 1])
    return {"contract": contracts, **({"result": results} if has_results else {})}


def _big_deal(cells: pd.DataFrame) -> pd.DataFrame:
    """Sixteen holdings from North's spades to West's clubs, the board, and such as "E/NS"."""
    text = cells.fillna("").astype(object)
    hands = {
        name: text[4 * seat].str.cat(text.iloc[:, 4 * seat + 1 : 4 * seat + 4], sep=".")
        for seat, name in enumerate(HAND_COLUMNS)
    }
    ending = text[17].str.partition("/")
    return pd.DataFrame({"board": cells[16], "dealer": ending[0], "vul": ending[2], **hands})
