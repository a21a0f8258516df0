"""The limits on the size of a file of deals."""

from bridgelab.errors import InputError

LARGEST_FILE = 10**9
"""Bytes. A million solved deals are about 130 MB as CSV, and 600 MB as PBN."""
LARGEST_RECORD = 10**6
"""Characters in one game or row. A board with a thousand results has about 100,000."""


def check_record_size(size: int) -> None:
    if size > LARGEST_RECORD:
        raise InputError(f"one record is over the limit of {LARGEST_RECORD:,} characters")
