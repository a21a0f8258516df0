"""`bridgelab run`: run scripts, print their summary, and save what they found."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bridgelab.errors import InputError, Interrupted
from bridgelab.formats.paths import check_place, format_of
from bridgelab.formats.write import write
from bridgelab.scripts.flags import add_script_flags, open_dealer, open_lua
from bridgelab.scripts.sources import LANGUAGES, language_of, read_source

if TYPE_CHECKING:
    from bridgelab.scripts.simulation import Simulation

_PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "run",
        help="run scripts, and save their deals, counts and plot",
        description="Run bdeal scripts, or a dealer script, and print the summary of the counters. "
        "After Ctrl-C, what was finished is printed and saved.",
    )
    add_script_flags(parser)
    parser.add_argument("--language", choices=LANGUAGES, help="default: dealer for .dlr, else lua")
    for flag, content in {
        "--deals": "the deals and their remarks, in any format that convert writes",
        "--counts": "every value counted on them, as .csv",
        "--summary": "the summary, as .csv",
        "--plot": f"the plot, as {', '.join(_PICTURE_SUFFIXES)}",
    }.items():
        parser.add_argument(flag, type=_path, metavar="FILE", help=f"save {content}")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    _check_outputs(options)
    try:
        simulation = _simulate(options)
    except Interrupted as interrupt:
        # With no deals, an earlier run's files would be replaced by nothing.
        if interrupt.partial and len(interrupt.partial.deals):
            _report(interrupt.partial, options)
        raise
    _report(simulation, options)
    return 0


def _simulate(options: argparse.Namespace) -> Simulation:
    from bridgelab.scripts.dealer.running import simulate_dealer  # --help must not wait for these
    from bridgelab.scripts.lua.running import simulate_lua

    if language_of(options.files, options.language) == "dealer":
        return simulate_dealer(open_dealer(options, read_source(options.files[0])), "command")
    return simulate_lua(open_lua(options))


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _check_outputs(options: argparse.Namespace) -> None:
    """A slip in a name must not cost a long run."""
    if options.deals:
        format_of(options.deals)
    for path, suffixes in (
        (options.counts, (".csv",)),
        (options.summary, (".csv",)),
        (options.plot, _PICTURE_SUFFIXES),
    ):
        if path and path.suffix.lower() not in suffixes:
            raise InputError(f"cannot write {str(path)!r}: end it with {' or '.join(suffixes)}")
    paths = [
        path for path in (options.deals, options.counts, options.summary, options.plot) if path
    ]
    for path in paths:
        check_place(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("two of the outputs have the same name: give each a file of its own")


def _report(simulation: Simulation, options: argparse.Namespace) -> None:
    if options.deals:
        write(simulation.deals, options.deals)
    if options.summary:
        write(simulation.summary(), options.summary)
    if options.counts:
        write(simulation.counts, options.counts)
    if options.plot:
        _save_plot(simulation, options.plot)
    # With nothing counted, standard output holds only what the script printed, such as PBN.
    print(simulation, file=sys.stdout if len(simulation.summary()) else sys.stderr, flush=True)


def _save_plot(simulation: Simulation, path: Path) -> None:
    from matplotlib import pyplot

    if not simulation.summary()["n"].any():
        print(f"bridgelab: nothing was counted, so {str(path)!r} is not drawn", file=sys.stderr)
        return
    pyplot.switch_backend("agg")  # a command opens no window
    simulation.plot()
    pyplot.savefig(path, dpi=150)
    pyplot.close()
