"""The names of the formats."""

from collections.abc import Sequence
from pathlib import Path

from bridgelab.errors import InputError

READ_FORMATS = ("pbn", "lin", "csv", "parquet")
WRITE_FORMATS = (*READ_FORMATS, "html")
_OTHER_SPELLINGS = {"htm": "html", "pq": "parquet"}


def format_of(path: Path, format: str | None = None, known: Sequence[str] = WRITE_FORMATS) -> str:
    name = str(format or path.suffix).lower().removeprefix(".")
    name = _OTHER_SPELLINGS.get(name, name)
    if name in ("xls", "xlsx", "ods"):
        raise InputError(f"cannot use the spreadsheet {str(path)!r}: save or open it as CSV")
    if name not in known:
        raise InputError(
            f"cannot use the format {name!r} for {str(path)!r}: end the name with one of "
            f"{' '.join('.' + suffix for suffix in known)}, or give one of those as the format"
        )
    return name
