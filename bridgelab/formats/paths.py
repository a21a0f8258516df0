"""What format a path names, and how a file there is replaced safely."""

import contextlib
import shutil
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from bridgelab.errors import InputError

READ_FORMATS = ("pbn", "lin", "csv", "parquet")
WRITE_FORMATS = (*READ_FORMATS, "html")
_OTHER_SPELLINGS = {"htm": "html", "pq": "parquet"}


def suffix_of(path: Path, format: str | None = None) -> str:
    """The usual spelling of `format`, or else of the path's suffix."""
    name = str(format or path.suffix).lower().removeprefix(".")
    return _OTHER_SPELLINGS.get(name, name)


def format_of(path: Path, format: str | None = None, known: Sequence[str] = WRITE_FORMATS) -> str:
    """The format to use for a path, which must be one of those known."""
    name = suffix_of(path, format)
    if name in ("xls", "xlsx", "ods"):
        raise InputError(f"cannot use the spreadsheet {str(path)!r}: save or open it as CSV")
    if name not in known:
        raise InputError(
            f"cannot use the format {name!r} for {str(path)!r}: end the name with one of "
            f"{' '.join('.' + suffix for suffix in known)}, or give one of those as the format"
        )
    return name


def check_place(path: Path) -> None:
    """Refuse a path at which there can be no file."""
    if not path.parent.is_dir():
        raise InputError(f"cannot write {str(path)!r}: there is no folder {str(path.parent)!r}")
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {str(path)!r}: it is a folder or a device, not a file")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` only if the block ends without an error."""
    check_place(path)
    path = path.resolve()  # write through a link, and keep the link
    draft = path.with_name(f".bridgelab-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
