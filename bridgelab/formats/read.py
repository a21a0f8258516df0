"""`read`: files of deals as a table."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.errors import InputError, warn
from bridgelab.formats.csv.columns import is_traveller
from bridgelab.formats.csv.reader import read_csv
from bridgelab.formats.finishing import finished
from bridgelab.formats.limits import LARGEST_FILE, check_table_size
from bridgelab.formats.lin.links import is_link
from bridgelab.formats.lin.reader import read_lin
from bridgelab.formats.manille import is_manille
from bridgelab.formats.parquet import read_parquet
from bridgelab.formats.paths import READ_FORMATS, format_of, suffix_of
from bridgelab.formats.pbn.reader import read_pbn
from bridgelab.formats.records import GroupedWarnings, Records
from bridgelab.frames.provenance import remember
from bridgelab.frames.schema import HAND_COLUMNS
from bridgelab.frames.table import located
from bridgelab.text_files import decoded

Source = str | os.PathLike[str]

_MOST_NAMED = 5


class _Options(NamedTuple):
    format: str | None = None
    encoding: str | None = None
    results: bool = False
    skip_broken: bool = False


def read(
    path: Source | Iterable[Source],
    *,
    format: str | None = None,
    encoding: str | None = None,
    results: bool = False,
    skip_broken: bool = False,
) -> pd.DataFrame:
    """The table of the deals in PBN, LIN, CSV or Parquet files: a row for each game.

    Each game's auction, contract, play and result are checked against each other and the hands.

    Args:
        path: A file, or a Bridge Base Online hand-viewer link, which holds its deal in itself.
            A folder, a pattern such as "march/*.lin", or a list gives one table of them all,
            with the column `file`.
        format: "pbn", "lin", "csv" or "parquet"; by default from the suffix.
        encoding: For text that is not UTF-8, UTF-16 or Windows-1252.
        results: Give a row for each line of a PBN `ScoreTable`, in place of one for each board.
        skip_broken: Leave out broken games and files with a warning, and raise no error.

    >>> bl.write(bl.deal(16), "match.lin")
    >>> bl.read("match.lin").vul.head(4).tolist()
    ['none', 'NS', 'EW', 'both']
    >>> bl.write(bl.deal(8), "match-2.lin")
    >>> bl.read("match*.lin").file.value_counts().to_dict()
    {'match.lin': 16, 'match-2.lin': 8}
    """
    options, warnings = _Options(format, encoding, results, skip_broken), GroupedWarnings()
    is_list = isinstance(path, Iterable) and not isinstance(path, str | bytes | pd.DataFrame)
    given: list[Any] = list(path) if is_list and isinstance(path, Iterable) else [path]
    for source in given:
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"read takes the name of a file, not {type(source).__name__}")
    sources = [file for source in map(os.fspath, given) for file in _files_at(source, format)]
    if is_list or sources != [os.fspath(given[0])]:
        table = _read_all(list(dict.fromkeys(sources)), options, warnings)
    else:
        table = _read_one(sources[0], None, options, warnings)
    warnings.give()
    return remember(table)


def read_data(
    name: str, data: bytes, *, results: bool = False, skip_broken: bool = False
) -> pd.DataFrame:
    """Read the bytes of a file, such as an upload, just as `read` would a file of that name."""
    warnings = GroupedWarnings()
    table = _read_one(name, data, _Options(results=results, skip_broken=skip_broken), warnings)
    warnings.give()
    return remember(table)


def _files_at(source: str, format: str | None) -> list[str]:
    """The files in a folder or that fit a pattern, with 2 before 10; or else the source itself."""
    if is_link(source):
        return [source]
    place = os.path.expanduser(source)  # noqa: PTH111
    is_folder = os.path.isdir(place)  # noqa: PTH112  (unlike Path, it takes any name calmly)
    if not is_folder and (os.path.lexists(place) or not re.search(r"[*?[]", place)):
        return [source]
    pattern = str(Path(glob.escape(place), "*")) if is_folder else place
    wanted = [format_of(Path(place), format, READ_FORMATS)] if format else READ_FORMATS
    files = [
        file
        for file in glob.glob(pattern, recursive=True)  # noqa: PTH207
        if Path(file).is_file() and (suffix_of(Path(file)) in wanted or (format and not is_folder))
    ]
    if not files:
        suffixes = " ".join(f".{suffix}" for suffix in wanted)
        raise InputError(f"{source}: No such file was found, with a name that ends in {suffixes}")
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(20), file.lower()))


def _read_all(sources: list[str], options: _Options, warnings: GroupedWarnings) -> pd.DataFrame:
    if not sources:
        raise InputError("the list of files is empty")
    tables, failures = [], []
    for source in sources:
        try:
            table = _read_one(source, None, options, warnings)
            if not (set(HAND_COLUMNS) <= set(table) or is_manille(table) or is_traveller([*table])):
                raise InputError(f"{source}: it is a table with no deals")
        except InputError as error:
            failures.append(str(error))
        else:  # a table that was itself gathered from files still says where each game began
            tables.append(table if "file" in table else table.assign(file=source))
    report = f"{len(failures):,} of {len(sources):,} files: " + "; ".join(failures[:_MOST_NAMED])
    report += "; and others" * (len(failures) > _MOST_NAMED)
    if not tables:
        raise InputError(f"cannot read {report}")
    if failures and not options.skip_broken:
        raise InputError(f"cannot read {report}. Give skip_broken=True to read the rest")
    if failures:
        warn(f"Skipped {report}")
    return _joined(tables)


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    with located("these files together"):
        names = {name for table in tables for name in table}
        check_table_size(sum(map(len, tables)), len(names), 4 * sum(table.size for table in tables))
    joined = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
    if len({str(table["board"].dtype) for table in tables if "board" in table}) > 1:
        joined["board"] = joined["board"].map(str, na_action="ignore")  # such as 4 and "4-1"
    joined["file"] = joined.pop("file")
    return joined


def _read_one(
    source: str, data: bytes | None, options: _Options, warnings: GroupedWarnings
) -> pd.DataFrame:
    if data is None and is_link(source):
        name = "the link"
        with located(name):
            records = read_lin(source.strip())
    else:
        name, format = source, format_of(Path(source), options.format, READ_FORMATS)
        with located(name):
            records = _records(_bytes_of(source) if data is None else data, format, options)
    return finished(records, name, warnings, skip_broken=options.skip_broken)


def _bytes_of(source: str) -> bytes:
    try:
        with Path(source).expanduser().open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size  # a pipe has none
            _check_file_size(size)
            return stream.read(size or LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def _check_file_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise InputError(f"it is over the limit of {LARGEST_FILE:,} bytes: split it")


def _records(data: bytes, format: str, options: _Options) -> Records:
    _check_file_size(len(data))
    if format == "parquet":
        return read_parquet(data)
    text = decoded(data, options.encoding)
    if text is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252: give encoding=")
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if format == "csv":
        return read_csv(text, is_other_header=is_manille)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return read_lin(text) if format == "lin" else read_pbn(text, results=options.results)
