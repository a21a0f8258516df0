"""The user's own copy of the notebooks, the manual and the examples, kept up to date."""

import hashlib
import json
import os
from pathlib import Path

from bridgelab.errors import InputError
from bridgelab.manual import manual_files, shipped

# The fingerprint of each file as it was copied, which is how an edit is told from an old version.
_RECORD = ".bridgelab-tutorial.json"
# The first release wrote no record, so this stands in for it.
_FIRST_RECORD = Path(__file__).with_name("tutorial-1.json")


def copy_tutorial(folder: Path) -> list[str]:
    """Bring the folder up to date, and give a sentence for each thing that its owner should know.

    An edited file is never touched: if it has a new version, that is put beside it. An unedited
    one that is out of date is moved to `old`, since a notebook may still hold results.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{str(folder)!r} is a file: give --folder a folder")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise InputError(f"notebooks cannot be saved in {str(folder)!r}: choose another --folder")

    files, copied = _tutorial(), _read_record(folder)
    current = {name: _fingerprint(content) for name, content in files.items()}
    outdated = [
        name
        for name, fingerprint in copied.items()
        if fingerprint != current.get(name) and _holds(folder / name, fingerprint)
    ]
    for name in outdated:
        old = _unused(folder / "old" / name, "older")
        old.parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(old)
    news = [f"What the new tutorial replaces is now in {folder / 'old'}"] if outdated else []

    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path):
            if copied.get(name) == current[name] or _holds(path, current[name]):
                continue
            path = _unused(path, "new")
            news.append(f"Your own {name} is kept, and the new version is {path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (folder / _RECORD).write_text(json.dumps(current, indent=0), "utf-8")
    return news


def _tutorial() -> dict[str, bytes]:
    """What the folder should hold. Its notebooks are at the top, so links lose a level."""
    # The first release's notebook, which the user may have edited, reads this from its own folder.
    files = {"club-evening.pbn": shipped("data/club-evening.pbn").read_bytes()}
    for path in shipped("data/scripts").glob("*.*"):
        files[f"scripts/{path.name}"] = path.read_bytes()
    for path in shipped("notebooks").glob("*.ipynb"):
        files[path.name] = path.read_bytes().replace(b"](../docs/", b"](docs/")
    for path in manual_files():
        name = path.relative_to(shipped("docs").parent).as_posix()
        files[name] = path.read_bytes().replace(b"../notebooks/", b"../")
    return files


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return dict(json.loads(_FIRST_RECORD.read_bytes()))


def _fingerprint(content: bytes) -> str:
    """Of a notebook, only the text of its cells counts: to run it is not to edit it."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
        content = json.dumps([cell for cell in cells if cell]).encode()
    except (ValueError, TypeError, KeyError):
        pass
    return hashlib.sha256(content).hexdigest()[:16]


def _holds(path: Path, fingerprint: str) -> bool:
    return path.is_file() and _fingerprint(path.read_bytes()) == fingerprint


def _unused(path: Path, word: str) -> Path:
    while os.path.lexists(path):
        path = path.with_stem(f"{path.stem}-{word}")
    return path
