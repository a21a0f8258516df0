"""A folder in which results are saved as they are found.

`checkpoint.json` says what they are about. `results.bin` only grows, by a `RECORD` for each.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from bridgelab.errors import InputError

FORMAT, VERSION = "bridgelab checkpoint", 1
RECORD = np.dtype([("row", "<u4"), ("column", "u1"), ("tricks", "u1"), ("check", "<u2")])


class Checkpoint:
    def __init__(self, file: BinaryIO, saved: NDArray[Any]) -> None:
        self._file = file
        self.saved = saved
        """The sound records that the folder held when it was opened."""

    def add(self, rows: NDArray[Any], columns: NDArray[Any], tricks: NDArray[Any]) -> None:
        """One write, so threads need no lock, and a crash can tear only the last record."""
        records = np.zeros(len(rows), RECORD)
        records["row"], records["column"], records["tricks"] = rows, columns, tricks
        records["check"] = _checks(records)
        self._file.write(records.tobytes())
        self._file.flush()


@contextlib.contextmanager
def open_checkpoint(
    folder: str | os.PathLike[str], hands: NDArray[np.int64], subject: str
) -> Iterator[Checkpoint]:
    """Start one or carry it on. `subject` says what the columns mean."""
    if not isinstance(folder, str | os.PathLike) or not str(folder):
        raise InputError(f"checkpoint takes the name of a folder, not {folder!r}")
    path = Path(folder).expanduser()
    digest = hashlib.sha256(np.ascontiguousarray(hands, "<i8").tobytes()).hexdigest()
    heading = {"format": FORMAT, "version": VERSION, "deals": digest, "subject": subject}
    try:
        _claim(path, heading)
        file = (path / "results.bin").open("a+b")
    except OSError as error:
        raise InputError(f"cannot use {str(folder)!r} as a checkpoint: {error.strerror}") from None
    with file:
        whole = file.seek(0, os.SEEK_END) // RECORD.itemsize * RECORD.itemsize
        file.truncate(whole)
        file.seek(0)
        records = np.frombuffer(file.read(whole), RECORD)
        sound = (records["check"] == _checks(records)) & (records["row"] < len(hands))
        yield Checkpoint(file, records[sound])


def _claim(folder: Path, heading: dict[str, Any]) -> None:
    """Write the heading in a new folder, or refuse one that has another."""
    folder.mkdir(parents=True, exist_ok=True)
    path, name = folder / "checkpoint.json", repr(str(folder))
    if not path.exists():
        if (folder / "results.bin").exists():
            raise InputError(f"{name} has results but no checkpoint.json: name another folder")
        draft = path.with_suffix(".tmp")
        draft.write_text(json.dumps(heading, indent=2) + "\n", "utf-8")
        draft.replace(path)
    try:
        found = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        found = {}
    problems = {
        "format": "has a checkpoint.json that is damaged, or is not bridgelab's",
        "version": f"is a checkpoint of version {found.get('version')}, from a later bridgelab",
        "deals": "is a checkpoint of other deals. To carry on, give the same deals in the same "
        "order: deal them with the same seed, or read them from a file",
        "subject": "is a checkpoint of another question about these deals",
    }
    for key, problem in problems.items():
        if found.get(key) != heading[key]:
            raise InputError(f"{name} {problem}. To start afresh, name another folder")


def _checks(records: NDArray[Any]) -> NDArray[np.uint16]:
    """The first six bytes, read as one number, modulo a prime; plus 1, so that zeros fail."""
    return np.asarray(records.view("<u8") % 2**48 % 65521 + 1, dtype=np.uint16)
