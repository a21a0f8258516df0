"""The limits on the size of a file of deals."""

from bridgelab.errors import InputError

LARGEST_FILE = 10**9
"""Bytes. A million solved deals are about 130 MB as CSV, and 600 MB as PBN."""
LARGEST_RECORD = 10**6
"""Characters in one game or row. A board with a thousand results has about 100,000."""
MOST_COLUMNS = 2_100
FREE_CELLS = 5 * 10**6
"""A file may leave out empty cells. Past this many, it must have a character for every four."""


def check_record_size(size: int) -> None:
    if size > LARGEST_RECORD:
        raise InputError(f"one record is over the limit of {LARGEST_RECORD:,} characters")


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise InputError(f"it is over the limit of {MOST_COLUMNS:,} different tags or columns")


def check_table_size(rows: int, columns: int, characters: int) -> None:
    check_columns(columns)
    if rows * columns > max(FREE_CELLS, 4 * characters):
        raise InputError(
            f"its games share so few of their {columns:,} tags or columns that a table would be "
            f"over the limit of {FREE_CELLS:,} mostly empty cells: split it"
        )
