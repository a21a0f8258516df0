"""A file's bytes as text."""

import os
import re
from pathlib import Path

from bs4 import UnicodeDammit

from bridgelab.errors import InputError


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


def read_text(file: str | os.PathLike[str], kind: str) -> str:
    """The text of a file, with plain line ends. `kind`, such as "script", is for messages."""
    try:
        data = Path(file).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the {kind} {str(file)!r}: {error.strerror}") from None
    text = decoded(data)
    if text is None:
        raise InputError(f"the {kind} {str(file)!r} is not text: save it as UTF-8")
    return re.sub("\r\n?", "\n", text)
