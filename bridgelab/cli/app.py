"""`bridgelab app`: the Workbench and the viewer as a page of their own, served by Voilà."""

import argparse
import logging
import secrets
import sys
import tempfile
import threading
import webbrowser
from html import escape
from pathlib import Path
from typing import Any

import bridgelab as bl
from bridgelab.arguments import whole_number
from bridgelab.cli.precompile import compiling_in_background
from bridgelab.errors import InputError
from bridgelab.manual import shipped

LOOPBACK = "127.0.0.1"
_PAGE_STYLE = """%%html
<style>
  .jp-Notebook .jp-Cell { max-width: 1200px; margin-inline: auto; }
  .jp-Notebook .bl-workbench { --wb-height: max(430px, 100vh - 150px); }
</style>"""


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "app",
        help="open the Workbench and the viewer in a browser, with no notebook",
        description="Serve the Workbench and the deal viewer as a web page. Only this computer "
        "can reach it, and only with the token in the address that is printed. Ctrl-C stops it.",
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="deals for the viewer (default: an example)")
    add("--port", type=int, default=8866, help="the first port to try (default: %(default)s)")
    add("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    port = whole_number("--port", options.port, 1, 65000)
    file = options.file or str(shipped("data/club-evening.pbn"))
    if bl.read(file).empty:  # any fault shows here, where Voilà would hide its message
        raise InputError(f"{file!r} has no deals to view")
    # Voilà serves the pictures in the notebook's folder without a token, so that is not the user's.
    with tempfile.TemporaryDirectory(prefix="bridgelab-") as folder, compiling_in_background():
        notebook = Path(folder, "page", "bridgelab.ipynb")
        notebook.parent.mkdir()
        _write_page(notebook, file)
        _serve(notebook, port, None if options.no_browser else Path(folder, "open.html"))
    return 0


def _write_page(path: Path, file: str) -> None:
    """Write the notebook that Voilà runs for each visit. It works in the user's own folder."""
    from nbformat import write
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    cells = [
        new_code_cell(f"import os\nimport bridgelab as bl\nos.chdir({str(Path.cwd())!r})"),
        new_code_cell(_PAGE_STYLE),
        new_markdown_cell("## Workbench"),
        new_code_cell("bl.Workbench()"),
        new_markdown_cell("## Deal viewer"),
        new_code_cell(f"bl.DealViewer(bl.read({file!r}))"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _serve(notebook: Path, port: int, redirect: Path | None) -> None:
    """Run Voilà until Ctrl-C. With a path for a redirecting page, also open a browser."""
    from voila.app import Voila  # slow to import

    class Server(Voila):  # type: ignore[misc]
        def launch_browser(self) -> None:
            """Give the address once the port is known. Voilà's own method leaves out the token."""
            address = f"{self.connection_url}?token={self.token}"
            print(f"bridgelab is at {address}\nPress Ctrl-C to stop it.", file=sys.stderr)
            if redirect:  # other users could read the token in the browser's command line
                refresh = f'<meta http-equiv="refresh" content="0; url={escape(address)}">'
                redirect.write_text(refresh, encoding="utf-8")
                opening = threading.Thread(target=webbrowser.open, args=[redirect.as_uri()])
                opening.daemon = True
                opening.start()

    logging.getLogger("tornado").setLevel(logging.ERROR)  # it grumbles at Voilà's own settings
    Server.launch_instance(
        [str(notebook)],
        ip=LOOPBACK,
        port=port,
        token=secrets.token_hex(24),
        open_browser=True,
        log_level="ERROR",
        config_file_paths=[],  # no settings file may loosen these
        tornado_settings={"allow_remote_access": False},  # refuse another site's name for loopback
    )
