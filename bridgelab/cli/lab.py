"""`bridgelab lab`: JupyterLab, on the user's own copy of the tutorial."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from bridgelab.errors import InputError

DEFAULT_FOLDER = Path("~/bridgelab-notebooks")
_PACKAGE = Path(__file__).parent.parent


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "lab",
        help="open the tutorial in JupyterLab",
        description="Copy the tutorial notebooks to a folder and open JupyterLab there. "
        "A notebook that is already in the folder is left as it is.",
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

    from jupyterlab.labapp import LabApp  # slow to import

    LabApp.launch_instance(arguments)
    return 0


def copy_tutorial(folder: Path) -> list[Path]:
    """Add the notebooks that the folder lacks, and give the paths of them all, in order."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{str(folder)!r} is a file: give --folder a folder")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise InputError(f"notebooks cannot be saved in {str(folder)!r}: choose another --folder")
    copies = []
    for notebook in sorted(_tutorial_folder().glob("*.ipynb")):
        copies.append(folder / notebook.name)
        if not os.path.lexists(copies[-1]):
            shutil.copyfile(notebook, copies[-1])
    return copies


def _tutorial_folder() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    packaged = _PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "notebooks"
