"""`bridgelab lab`: JupyterLab, on the user's own copy of the tutorial."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from bridgelab.cli.precompile import compiling_in_background
from bridgelab.cli.tutorial import copy_tutorial

DEFAULT_FOLDER = Path("~/bridgelab-notebooks")
WELCOME = "00-welcome.ipynb"
# Makes a link to the manual open the page, where JupyterLab would show its Markdown source.
_JUPYTER_SETTINGS = Path(__file__).with_name("jupyter")


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "lab",
        help="open the tutorial in JupyterLab",
        description="Copy the tutorial notebooks, the manual and some examples to a folder, and "
        "open JupyterLab there. A file that you have edited is never replaced: a new version of it "
        "is put beside it.",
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
    print(*copy_tutorial(folder), f"Your notebooks are in {folder}", sep="\n", file=sys.stderr)
    arguments = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{WELCOME}",
        *options.jupyter,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container, where there is no choice
        arguments.append("--allow-root")
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_JUPYTER_SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))

    with compiling_in_background():
        from jupyterlab.labapp import LabApp  # slow to import

        LabApp.launch_instance(arguments)
    return 0
