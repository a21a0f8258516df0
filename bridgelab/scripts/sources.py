"""The text of scripts."""

import os
from pathlib import Path
from typing import NamedTuple

from bridgelab.errors import InputError
from bridgelab.formats.text import decoded


class Source(NamedTuple):
    name: str
    """What errors call it."""
    text: str
    folder: Path | None = None


def read_source(file: str | os.PathLike[str]) -> Source:
    if not isinstance(file, str | os.PathLike) or "\n" in str(file):
        raise InputError(f"{file!r} is not the name of a file: run_lua takes a script's text")
    path = Path(file).expanduser()
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the script {str(file)!r}: {error.strerror}") from None
    text = decoded(data)
    if text is None:
        raise InputError(f"the script {str(file)!r} is not text: save it as UTF-8")
    return Source(str(file), text, path.resolve().parent)
