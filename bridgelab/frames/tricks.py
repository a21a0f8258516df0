"""The table's columns of double-dummy tricks."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from bridgelab.errors import InputError
from bridgelab.frames.boards import row_name
from bridgelab.frames.columns import nullable

UNSOLVED = -1


def trick_column(tricks: NDArray[Any]) -> ExtensionArray:
    return nullable(tricks, tricks == UNSOLVED, "whole")


def stored_tricks(table: pd.DataFrame, name: str | None) -> NDArray[np.int8]:
    """The results that a table already has, and `UNSOLVED` where it has none."""
    if name is None or name not in table:
        return np.full(len(table), UNSOLVED, dtype=np.int8)
    column = table[name]
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    missing = column.isna().to_numpy()
    for position in np.flatnonzero(~missing & ~np.isin(numbers, range(14)))[:1]:
        raise InputError(
            f"{row_name(table, position)}: {name} holds {column.tolist()[position]!r}, "
            "but a trick count is a whole number from 0 to 13"
        )
    return np.where(missing, UNSOLVED, numbers).astype(np.int8)
