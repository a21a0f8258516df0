"""The `bridgelab` command."""

from collections.abc import Sequence

from bridgelab import __version__
from bridgelab.cli import files, lab, run
from bridgelab.cli.outcome import exit_status
from bridgelab.scripts.flags import Parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="bridgelab", description="Deal, solve and analyse bridge hands.")
    parser.add_argument("--version", action="version", version=f"bridgelab {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    lab.add_command(commands)
    run.add_command(commands)
    files.add_commands(commands)

    def command() -> int:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
        return status

    return exit_status("bridgelab", command)
