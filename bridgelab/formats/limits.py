"""The limits on the size of a file of deals."""

from bridgelab.errors import InputError

LARGEST_FILE = 10**9
"""Bytes. A million solved deals are about 130 MB as CSV, and 600 MB as PBN."""
LARGEST_RECORD = 10**6
"""Characters in one game or row. A board with a thousand results has about 100,000."""
MOST_COLUMNS = 2_100
MOST_CELLS = 2 * 10**8
"""Of a table whose file leaves out the empty cells, and so may be far smaller than the table."""


def check_record_size(size: int) -> None:
    if size > LARGEST_RECORD:
        raise InputError(f"one record is over the limit of {LARGEST_RECORD:,} characters")


def check_table_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"it is over the limit of {MOST_COLUMNS:,} different tags or columns")
    if rows * columns > MOST_CELLS:
        raise InputError(f"as a table it is over the limit of {MOST_CELLS:,} cells: split it")
