"""`read`: a file of deals as a table."""

import os
import re
from pathlib import Path

import pandas as pd

from bridgelab.errors import InputError
from bridgelab.formats.csv.reader import read_csv
from bridgelab.formats.finishing import finished
from bridgelab.formats.lin.reader import read_lin
from bridgelab.formats.parquet import read_parquet
from bridgelab.formats.paths import READ_FORMATS, format_of
from bridgelab.formats.pbn.reader import read_pbn
from bridgelab.formats.records import Records
from bridgelab.formats.text import LARGEST_FILE
from bridgelab.frames.provenance import remember
from bridgelab.frames.table import located
from bridgelab.text_files import decoded


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    results: bool = False,
    skip_broken: bool = False,
) -> pd.DataFrame:
    """The table of the deals in a PBN, LIN, CSV or Parquet file: a row for each game.

    Args:
        path: A file; or a Bridge Base Online handviewer link, which holds its deal in itself.
        format: "pbn", "lin", "csv" or "parquet"; by default from the suffix.
        encoding: For text that is not UTF-8, UTF-16 or Windows-1252.
        results: Give a row for each line of a PBN `ScoreTable`, in place of one for each board.
        skip_broken: Leave out broken games with a warning, in place of raising an error.

    >>> bl.write(bl.deal(16), "match.lin")
    >>> bl.read("match.lin").vul.head(4).tolist()
    ['none', 'NS', 'EW', 'both']
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read takes the name of a file, not {type(path).__name__}")
    if isinstance(path, str) and re.match(r"\s*https?://|\S*[?&]lin=", path, re.IGNORECASE):
        with located("the link"):
            records = read_lin(path)
        return finished(records, "the link", skip_broken=skip_broken)
    file = Path(path).expanduser()
    name = format_of(file, format, READ_FORMATS)
    with located(str(path)):
        records = _records(file, name, encoding, results)
    return remember(finished(records, str(path), skip_broken=skip_broken))


def _records(file: Path, format: str, encoding: str | None, results: bool) -> Records:
    try:
        with file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size  # a pipe has none
            data = b"" if size > LARGEST_FILE else stream.read(size or LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    if max(size, len(data)) > LARGEST_FILE:
        raise InputError(f"it is over the limit of {LARGEST_FILE:,} bytes: split it")
    if format == "parquet":
        return read_parquet(data)
    text = decoded(data, encoding)
    if text is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252: give encoding=")
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if format == "csv":
        return read_csv(text)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return read_lin(text) if format == "lin" else read_pbn(text, results=results)
