"""The cell magics that `%load_ext bridgelab` gives."""

import shlex
import sys
from typing import Any

from IPython.core.error import UsageError
from IPython.display import display

from bridgelab.errors import InputError
from bridgelab.scripts.flags import bdeal_parser, open_script, parse_bdeal
from bridgelab.scripts.sources import Source


def register(shell: Any) -> None:
    def bdeal(line: str, cell: str) -> None:
        """Run the cell as a bdeal script, and show its summary and plot. See `%%bdeal --help`."""
        try:
            _run_cell(line, cell, shell.user_ns)
        except InputError as error:  # a traceback of Python would only hide the script's mistake
            raise UsageError(str(error)) from None
        except SystemExit:  # after --help or --version
            pass

    shell.register_magic_function(bdeal, "cell")


def _run_cell(line: str, cell: str, names: dict[str, Any]) -> None:
    from bridgelab.scripts.listing import Listing  # these are slow to import
    from bridgelab.scripts.simulation import simulate

    parser = bdeal_parser("%%bdeal", "Run any files, and then the cell, as bdeal scripts.")
    parser.add_argument("--as", dest="name", help="the variable that gets the Simulation")
    options = parse_bdeal(parser, _words(line))
    if options.name is not None and not options.name.isidentifier():
        raise InputError(f"--as needs the name of a Python variable, not {options.name!r}")
    script = open_script(options, Source("cell", "\n" + cell))  # the magic itself is line 1
    format = script.settings.format
    listing = Listing(
        format or "none",
        remarks=bool(format) and not options.noremarks,
        counts=bool(format) and not options.nostats,
    )
    simulation = simulate(
        script.batches(progress=True),
        script.seed,
        lambda batch: sys.stdout.write(listing.text(batch)),
    )
    if options.name:
        names[options.name] = simulation
    display(simulation)
    if simulation.summary()["n"].any():
        simulation.plot()
    elif not format:
        display(simulation.deals)


def _words(line: str) -> list[str]:
    """Split as a shell does, but keep the backslashes of Windows paths."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.escape = True, ""
    try:
        return list(words)
    except ValueError as error:
        raise InputError(f"cannot read the flags {line!r}: {error}") from None
