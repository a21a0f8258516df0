"""The text of scripts."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bridgelab.errors import InputError
from bridgelab.text_files import read_text

LANGUAGES = ("lua", "dealer")


class Source(NamedTuple):
    """A script's text, and where it came from."""

    name: str
    """The name by which errors call it."""
    text: str
    folder: Path | None = None


def language_of(files: Sequence[str | os.PathLike[str]], named: str | None) -> str:
    """Choose the language that is named, or else the one that the files' suffixes show."""
    if named is not None and named not in LANGUAGES:
        raise InputError(f"{named!r} is not a script language: use {' or '.join(LANGUAGES)}")
    by_suffix = "dealer" if any(str(file).lower().endswith(".dlr") for file in files) else "lua"
    if (named or by_suffix) == "dealer" and len(files) != 1:
        raise InputError(f"a dealer script is one file, but {len(files)} were given")
    return named or by_suffix


def read_source(file: str | os.PathLike[str]) -> Source:
    if not isinstance(file, str | os.PathLike) or "\n" in str(file):
        raise InputError(f"{file!r} is not the name of a file: run_lua and run_dealer take text")
    return Source(str(file), read_text(file, "script"), Path(file).expanduser().resolve().parent)
