"""The text of scripts."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bridgelab.errors import InputError
from bridgelab.formats.text import decoded

LANGUAGES = ("lua", "dealer")


class Source(NamedTuple):
    name: str
    """What errors call it."""
    text: str
    folder: Path | None = None


def language_of(files: Sequence[str | os.PathLike[str]], named: str | None) -> str:
    """The language that is named, or else the one that the files' suffixes show."""
    if named is not None and named not in LANGUAGES:
        raise InputError(f"{named!r} is not a script language: use {' or '.join(LANGUAGES)}")
    by_suffix = "dealer" if any(str(file).lower().endswith(".dlr") for file in files) else "lua"
    if (named or by_suffix) == "dealer" and len(files) != 1:
        raise InputError(f"a dealer script is one file, but {len(files)} were given")
    return named or by_suffix


def read_source(file: str | os.PathLike[str]) -> Source:
    if not isinstance(file, str | os.PathLike) or "\n" in str(file):
        raise InputError(f"{file!r} is not the name of a file: run_lua and run_dealer take text")
    path = Path(file).expanduser()
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the script {str(file)!r}: {error.strerror}") from None
    text = decoded(data)
    if text is None:
        raise InputError(f"the script {str(file)!r} is not text: save it as UTF-8")
    return Source(str(file), re.sub("\r\n?", "\n", text), path.resolve().parent)
