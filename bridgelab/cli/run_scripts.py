"""`bridgelab run`: run scripts, print their summary, and save what they found."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bridgelab.cli.outcome import START_AGAIN, Stopped, command_line
from bridgelab.errors import BridgelabError, InputError, Interrupted, warn
from bridgelab.formats.paths import check_place, format_of, replacing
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
        "After Ctrl-C or an error in the script, what was finished is printed and saved.",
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
    except Interrupted as stop:
        if stop.partial is None:
            raise
        seed = [] if options.seed is not None else [f"--seed={stop.partial.deals.attrs['seed']}"]
        again = command_line("bridgelab", [options.words[0], *seed, *options.words[1:]])
        raise Stopped(f"stopped. {_keep(stop.partial, options)} {START_AGAIN} {again}") from None
    except InputError as error:
        if error.partial is not None and len(error.partial.deals):
            print(f"bridgelab: {_keep(error.partial, options)}", file=sys.stderr)
        raise
    _report(simulation, options)
    return 0


def _simulate(options: argparse.Namespace) -> Simulation:
    if language_of(options.files, options.language) == "dealer":
        return open_dealer(options, read_source(options.files[0])).simulate("command")
    return open_lua(options).simulate()


def _keep(unfinished: Simulation, options: argparse.Namespace) -> str:
    """Print and save what a run had found when it ended early, and say what was kept."""
    if not len(unfinished.deals):  # an earlier run's files must not be replaced by nothing
        return "No deal had been accepted, so no file is changed."
    saved = ", ".join(repr(str(path)) for path in _report(unfinished, options))
    count = f"The run ended early, at deal {len(unfinished.deals):,}."
    return f"{count} What it found is in {saved}." if saved else count


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _check_outputs(options: argparse.Namespace) -> None:
    """Refuse a bad output now, so that a slip in its name does not cost a long run."""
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


def _report(simulation: Simulation, options: argparse.Namespace) -> list[Path]:
    """Save the files and print the summary, and list the files. One failure stops no other."""
    writers: list[tuple[Path | None, Callable[[Path], object]]] = [
        (options.deals, lambda path: write(simulation.deals, path)),
        (options.summary, lambda path: write(simulation.summary(), path)),
        (options.counts, lambda path: write(simulation.counts, path)),
    ]
    if options.plot and simulation.summary()["n"].any():
        writers.append((options.plot, lambda path: _save_plot(simulation, path)))
    elif options.plot:
        warn(f"nothing was counted, so {str(options.plot)!r} is not drawn")
    failures = []
    for path, save in writers:
        try:
            if path:
                save(path)
        except (BridgelabError, OSError) as error:
            failures.append(f"{str(path)!r} is not saved: {error}")
    # With nothing counted, standard output holds only what the script printed, such as PBN.
    print(simulation, file=sys.stdout if len(simulation.summary()) else sys.stderr, flush=True)
    if failures:
        raise InputError("; ".join(failures))
    return [path for path, _ in writers if path]


def _save_plot(simulation: Simulation, path: Path) -> None:
    from matplotlib import pyplot

    pyplot.switch_backend("agg")  # a command opens no window
    simulation.plot()
    try:
        with replacing(path) as file:
            pyplot.savefig(file, format=path.suffix[1:].lower(), dpi=150)
    finally:
        pyplot.close()
