"""`bridgelab lab`: JupyterLab, on the user's own copy of the tutorial."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bridgelab.cli.precompile import compiling_in_background
from bridgelab.errors import InputError

DEFAULT_FOLDER = Path("~/bridgelab-notebooks")
_PACKAGE = Path(__file__).parent.parent


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "lab",
        help="open the tutorial in JupyterLab",
        description="Copy the tutorial notebooks and example scripts to a folder, and open "
        "JupyterLab there. A file that is already in the folder is left as it is.",
    )
    parser.add_argument(
        "--folder", type=Path, default=DEFAULT_FOLDER, help="where to work (default: %(default)s)"
    )
    parser.add_argument(
        "jupyter", nargs="*", metavar="-- OPTION", help="options for JupyterLab: -- --port 9000"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser().resolve()
    first = copy_tutorial(folder)[0]
    print(f"Your notebooks are in {folder}", file=sys.stderr)
    arguments = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
        *options.jupyter,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container, where there is no choice
        arguments.append("--allow-root")

    with compiling_in_background():
        from jupyterlab.labapp import LabApp  # slow to import

        LabApp.launch_instance(arguments)
    return 0


def copy_tutorial(folder: Path) -> list[Path]:
    """Add the notebooks and examples that the folder lacks, and give every notebook's path."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{str(folder)!r} is a file: give --folder a folder")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise InputError(f"notebooks cannot be saved in {str(folder)!r}: choose another --folder")
    _copy_missing([shipped("data/club-evening.pbn")], folder)
    _copy_missing(shipped("data/scripts").glob("*.*"), folder / "scripts")
    return _copy_missing(shipped("notebooks").glob("*.ipynb"), folder)


def _copy_missing(files: Iterable[Path], folder: Path) -> list[Path]:
    folder.mkdir(exist_ok=True)
    copies = []
    for file in sorted(files):
        copies.append(folder / file.name)
        if not os.path.lexists(copies[-1]):
            shutil.copyfile(file, copies[-1])
    return copies


def shipped(name: str) -> Path:
    """Find a file or folder that is inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / name
    return packaged if packaged.exists() else _PACKAGE.parent / name
