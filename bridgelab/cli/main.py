"""The `bridgelab` command."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from bridgelab import __version__
from bridgelab.cli import lab
from bridgelab.errors import BridgelabError, InputError

BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="bridgelab", description="Deal, solve and analyse bridge hands.")
    parser.add_argument("--version", action="version", version=f"bridgelab {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    lab.add_command(commands)
    try:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
    except (BridgelabError, OSError) as error:
        print(f"bridgelab: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
