"""CSV: a header, and then the table's columns, with hands as dotted text."""

from typing import Any, TextIO

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bridgelab.frames.hand_array import HandArray

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(table: pd.DataFrame, file: TextIO) -> None:
    cells = {place: _cells(table.iloc[:, place]) for place in range(table.shape[1])}
    header = [_as_text(str(name)) for name in table.columns]
    pd.DataFrame(cells).to_csv(file, header=header, index=False, lineterminator="\r\n")


def _cells(column: "pd.Series[Any]") -> Any:
    if isinstance(column.array, HandArray):
        return column.array.texts()
    if is_numeric_dtype(column):
        return column.array
    return column.astype(object).map(_as_text, na_action="ignore").array


def _as_text(value: Any) -> Any:
    """A spreadsheet would run this text as a formula, so it gets an apostrophe in front.

    So does such text that already has apostrophes in front, which makes the step reversible.
    """
    if isinstance(value, str) and value.lstrip("'").startswith(_FORMULA_STARTS):
        return "'" + value
    return value
