"""`bridgelab convert` and `bridgelab solve`."""

import argparse
from pathlib import Path
from typing import Any

import pandas as pd

import bridgelab as bl
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.formats.paths import READ_FORMATS, WRITE_FORMATS, check_place, format_of
from bridgelab.frames.table import PAR_COLUMNS, endings

_STORED = [
    *PAR_COLUMNS,
    "dd_tricks",
    "OptimumScore",
    "ParContract",
    *(target.column for target in ALL_TARGETS),
]


def add_commands(commands: Any) -> None:
    convert = commands.add_parser("convert", help="write a file of deals in another format")
    _add_files(convert, "the file to write")
    convert.set_defaults(run=_convert)
    solve = commands.add_parser(
        "solve",
        help="find the trick table and par of each deal in a file",
        description="Solve every deal afresh: a stored table is never trusted. "
        "After Ctrl-C, nothing is written but the checkpoint.",
    )
    _add_files(solve, "the file to write, which may be IN; without it, print diagrams", nargs="?")
    solve.add_argument("-j", "--jobs", type=int, help="threads; 0 or less counts back from all")
    solve.add_argument(
        "--checkpoint",
        metavar="FOLDER",
        help="save results there as they come, and carry on from it",
    )
    solve.set_defaults(run=_solve)


def _add_files(parser: argparse.ArgumentParser, output_help: str, **output: Any) -> None:
    add = parser.add_argument
    add("input", metavar="IN", help="a file of deals, or a handviewer link")
    add(
        "output",
        metavar="OUT",
        type=lambda text: Path(text).expanduser(),
        help=output_help,
        **output,
    )
    add("--from", dest="source", choices=READ_FORMATS, help="IN's format, if not its suffix")
    add("--to", choices=WRITE_FORMATS, help="OUT's format, if not its suffix")
    add("--encoding", help="IN's encoding, if not UTF-8, UTF-16 or Windows-1252")
    add("--results", action="store_true", help="a row for each line of a PBN ScoreTable")
    add("--skip-broken", action="store_true", help="leave out broken games, with a warning")


def _read(options: argparse.Namespace) -> pd.DataFrame:
    if options.output:  # a slip in its name must not cost a long run
        format_of(options.output, options.to)
        check_place(options.output)
    return bl.read(
        options.input,
        format=options.source,
        encoding=options.encoding,
        results=options.results,
        skip_broken=options.skip_broken,
    )


def _convert(options: argparse.Namespace) -> int:
    bl.write(_read(options), options.output, format=options.to)
    return 0


def _solve(options: argparse.Namespace) -> int:
    deals = _read(options).drop(columns=_STORED, errors="ignore")
    deals = bl.solve(deals, jobs=options.jobs, checkpoint=options.checkpoint)
    whole = ~endings(deals)
    if whole.any():
        deals = deals.join(bl.par(deals[whole])[PAR_COLUMNS])
    if options.output:
        bl.write(deals, options.output, format=options.to)
    else:
        print(bl.show(deals, limit=None))
    return 0
