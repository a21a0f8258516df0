"""The files that a script may load with `dofile`, `loadfile` and `require`."""

from collections.abc import Sequence
from pathlib import Path

from bridgelab.errors import InputError
from bridgelab.scripts.sources import Source, read_source


def find_library(name: str, script_folders: Sequence[Path], *, trusted: bool) -> Source:
    """Look in the working folder, and then in the scripts' own."""
    folders = list(dict.fromkeys([Path.cwd().resolve(), *script_folders]))
    paths = [(folder / name).resolve() for folder in folders]
    allowed = [
        path
        for path in paths
        if trusted or (path.suffix.lower() == ".lua" and any(map(path.is_relative_to, folders)))
    ]
    for path in allowed:
        if path.is_file():
            return read_source(path)._replace(name=name)
    if len(allowed) < len(paths):
        raise InputError(
            f"loading {name!r} is refused: a script may load only .lua files under the working "
            "folder or its own, unless you run it with trusted=True or --trusted"
        )
    raise InputError(f"there is no file {name!r} in {' or '.join(map(str, folders))}")


def chunk_of(source: Source) -> tuple[bytes, bytes]:
    """The name and text for Lua's `load`. A first line such as #!/usr/bin/bdeal is skipped."""
    text = "--" + source.text if source.text.startswith("#") else source.text
    return source.name.encode(errors="replace"), text.encode(errors="replace")
