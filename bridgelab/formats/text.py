"""A file's bytes as text, and the limits on its size."""

from bs4 import UnicodeDammit

from bridgelab.errors import InputError

LARGEST_FILE = 10**9
"""Bytes. A million solved deals are about 130 MB as CSV, and 600 MB as PBN."""
LARGEST_RECORD = 10**6
"""Characters in one game or row. A board with a thousand results has about 100,000."""


def decoded(data: bytes, encoding: str | None = None) -> str | None:
    """Turn bytes into text: by their mark, else as UTF-8, else Windows-1252; or else `None`."""
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"cannot read it with encoding={encoding!r}: {error}") from None
    if not data:  # Beautiful Soup would log a complaint
        return ""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    is_text = str(found.original_encoding).startswith(("utf-", "windows-1252"))
    return found.unicode_markup if is_text and not found.contains_replacement_characters else None


def check_record_size(size: int) -> None:
    if size > LARGEST_RECORD:
        raise InputError(f"one record is over the limit of {LARGEST_RECORD:,} characters")
