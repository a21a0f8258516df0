"""The `bridgelab` command."""

import argparse
import sys
from collections.abc import Sequence

from bridgelab import __version__
from bridgelab.cli import app, files, lab, run_scripts
from bridgelab.cli.outcome import exit_status
from bridgelab.scripts.flags import Parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line. Each command finds the words of that line in `options.words`."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Jupyter would load this optional checker of IRIs, and wait seconds for it to build grammars.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    parser = Parser(prog="bridgelab", description="Deal, solve and analyse bridge hands.")
    parser.add_argument("--version", action="version", version=f"bridgelab {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    lab.add_command(commands)
    app.add_command(commands)
    run_scripts.add_command(commands)
    files.add_commands(commands)

    def command() -> int:
        options = parser.parse_args(words, argparse.Namespace(words=words))
        status: int = options.run(options)
        return status

    return exit_status("bridgelab", command)
