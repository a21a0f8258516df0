"""A file's bytes as text, and the limits on its size."""

import charset_normalizer

from bridgelab.errors import InputError

LARGEST_FILE = 10**9
"""Bytes. A million solved deals are about 130 MB as CSV, and 600 MB as PBN."""
LARGEST_RECORD = 10**6
"""Characters in one game or row. A board with a thousand results has about 100,000."""


def decoded(data: bytes, encoding: str | None = None) -> str | None:
    """`None` if it is not text. A file's own claim about its encoding is often wrong."""
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"cannot read it with encoding={encoding!r}: {error}") from None
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0, preemptive_behaviour=False
    ).best()
    return None if match is None else str(match)


def check_record_size(size: int) -> None:
    if size > LARGEST_RECORD:
        raise InputError(f"one record is over the limit of {LARGEST_RECORD:,} characters")
