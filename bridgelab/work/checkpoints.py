"""A folder in which results are saved as they are found.

`checkpoint.json` says what they are about. `results.bin` only grows, by a `RECORD` for each.
"""

import contextlib
import errno
import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from bridgelab.errors import InputError, UnfinishedError

FORMAT, VERSION = "bridgelab checkpoint", 1
RECORD = np.dtype([("row", "<u4"), ("column", "u1"), ("tricks", "u1"), ("check", "<u2")])


class Checkpoint:
    def __init__(self, file: BinaryIO, heading: dict[str, Any]) -> None:
        self._file = file
        # With this in each check, the results of another checkpoint cannot pass for these.
        identity = hashlib.sha256(f"{heading['deals']}{heading['subject']}".encode())
        self._salt = int.from_bytes(identity.digest()[:4], "little")

    def saved(self) -> NDArray[Any]:
        """The sound records. A torn one at the end is cut off, so that more can follow."""
        whole = self._file.seek(0, os.SEEK_END) // RECORD.itemsize * RECORD.itemsize
        if whole < self._file.tell():  # or it would cut off what another process has just added
            self._file.truncate(whole)
        records = np.fromfile(self._file.name, RECORD)
        return np.asarray(records[records["check"] == self._checks(records)])

    def add(self, rows: NDArray[Any], columns: NDArray[Any], tricks: NDArray[Any]) -> None:
        """Save some results.

        It is one write, so threads need no lock, and a crash can tear only the last record.
        """
        records = np.zeros(len(rows), RECORD)
        records["row"], records["column"], records["tricks"] = rows, columns, tricks
        records["check"] = self._checks(records)
        try:
            if self._file.write(records.tobytes()) < records.nbytes:
                raise OSError(errno.ENOSPC, "only part of a write went through")
        except OSError as error:
            raise UnfinishedError(f"cannot add to {self._file.name!r}: {error.strerror}") from None

    def _checks(self, records: NDArray[Any]) -> NDArray[np.uint16]:
        """Work out each record's check. It is never 0, so that a block of zeros fails."""
        return np.asarray((records.view("<u8") % 2**48 + self._salt) % 65521 + 1, dtype=np.uint16)


@contextlib.contextmanager
def open_checkpoint(
    folder: str | os.PathLike[str], hands: NDArray[np.int64], subject: str, seed: object
) -> Iterator[Checkpoint]:
    """Start one or carry it on. `subject` says what the columns mean.

    The seed of the deals is kept only to remind a user who did not choose one.
    """
    if not isinstance(folder, str | os.PathLike) or not str(folder):
        raise InputError(f"checkpoint takes the name of a folder, not {folder!r}")
    path = Path(folder).expanduser()
    digest = hashlib.sha256(np.ascontiguousarray(hands, "<i8").tobytes()).hexdigest()
    heading: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "deals": digest,
        "subject": subject,
        "seed": seed if isinstance(seed, int) else None,
    }
    if path.is_file():
        raise InputError(f"{str(folder)!r} is a file, but a checkpoint is a folder")
    try:
        _claim(path, heading)
        file = (path / "results.bin").open("ab", buffering=0)
    except OSError as error:
        raise InputError(f"cannot use {str(folder)!r} as a checkpoint: {error.strerror}") from None
    with file:
        yield Checkpoint(file, heading)


def _claim(folder: Path, heading: dict[str, Any]) -> None:
    """Write the heading in a new folder, or refuse one that has another."""
    folder.mkdir(parents=True, exist_ok=True)
    path, name = folder / "checkpoint.json", repr(str(folder))
    if not path.exists():
        # Another process may be starting the same checkpoint. It writes the heading first.
        if (folder / "results.bin").exists() and not path.exists():
            raise InputError(f"{name} has results but no checkpoint.json: name another folder")
        draft = folder / f"{uuid.uuid4().hex}.tmp"
        draft.write_text(json.dumps(heading, indent=2) + "\n", "utf-8")
        draft.replace(path)
    try:
        found = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        found = {}
    seed = found.get("seed")
    reminder = "" if seed is None else f" (they were dealt with seed={seed})"
    problems = {
        "format": "has a checkpoint.json that is damaged, or is not bridgelab's",
        "version": f"is a checkpoint of version {found.get('version')}, from a later bridgelab",
        "deals": "is a checkpoint of other deals. To carry on, give the same deals in the same "
        f"order{reminder}",
        "subject": "is a checkpoint of another question about these deals",
    }
    for key, problem in problems.items():
        if found.get(key) != heading[key]:
            raise InputError(f"{name} {problem}. To start afresh, name another folder")
