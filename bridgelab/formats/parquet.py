"""Parquet. Hands are stored as text, so that any program can read the file."""

import io
from typing import BinaryIO

import pandas as pd
import pyarrow
import pyarrow.parquet

from bridgelab.errors import InputError
from bridgelab.formats.manille import is_manille
from bridgelab.formats.records import Records
from bridgelab.formats.text import LARGEST_FILE
from bridgelab.frames.table import HAND_COLUMNS


def write_parquet(table: pd.DataFrame, file: BinaryIO) -> None:
    plain = table.rename(columns=str)
    objects = [str(name) for name in plain if plain[name].dtype == object]
    plain = plain.assign(**{name: plain[name].convert_dtypes() for name in objects})
    as_text = [name for name in plain if plain[name].dtype in (object, "hand", "category")]
    plain = plain.astype(dict.fromkeys(as_text, "string"))
    plain.attrs = {"seed": int(table.attrs["seed"])} if "seed" in table.attrs else {}
    plain.to_parquet(file, index=False)


def read_parquet(data: bytes) -> Records:
    try:
        details = pyarrow.parquet.read_metadata(io.BytesIO(data))
        groups = map(details.row_group, range(details.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
        if max(size, details.num_rows * details.num_columns) > LARGEST_FILE:
            raise InputError(f"unpacked, it is over the limit of {LARGEST_FILE:,} bytes: split it")
        cells = pd.read_parquet(io.BytesIO(data))
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"it is not a readable Parquet file: {error}") from None
    if not (set(HAND_COLUMNS) <= set(cells) or is_manille(cells)):
        raise InputError(f"it needs the columns N, E, S and W, but has {list(cells)}")
    named = [level for level in cells.index.names if level is not None and level not in cells]
    cells = (cells.reset_index(named) if named else cells).reset_index(drop=True)
    return Records(cells, lambda row: f"row {row + 1}")
