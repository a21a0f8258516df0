"""The cell magics `%%bdeal` and `%%dealer`."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from IPython.core.error import UsageError
from IPython.display import display

from bridgelab.errors import InputError
from bridgelab.scripts import flags
from bridgelab.scripts.sources import Source

if TYPE_CHECKING:
    from bridgelab.scripts.simulation import Simulation

    _Runner = Callable[[argparse.Namespace, Source], tuple[Simulation, bool]]
    """Gives the simulation, and whether its deals have been printed."""


def load_ipython_extension(shell: Any) -> None:
    """Define the magics. IPython calls this when a cell first uses one."""

    def bdeal(line: str, cell: str) -> None:
        """Run the cell as a bdeal script, and show its summary and plot. See `%%bdeal --help`."""
        parser = flags.bdeal_parser(
            "%%bdeal", "Run any files, and then the cell, as bdeal scripts."
        )
        _run_cell(parser, _run_lua, line, cell, shell.user_ns)

    def dealer(line: str, cell: str) -> None:
        """Run the cell as a dealer script, and show its summary and plot. See `%%dealer --help`."""
        parser = flags.Parser(prog="%%dealer", description="Run the cell as a dealer script.")
        flags.add_dealing_flags(parser)
        _run_cell(parser, _run_dealer, line, cell, shell.user_ns)

    shell.register_magic_function(bdeal, "cell")
    shell.register_magic_function(dealer, "cell")


def _run_cell(
    parser: flags.Parser, run: _Runner, line: str, cell: str, names: dict[str, Any]
) -> None:
    parser.add_argument("--as", dest="name", help="the variable that gets the Simulation")
    try:
        words = _words(line)
        options = flags.parse_bdeal(parser, words) if run is _run_lua else parser.parse_args(words)
        if options.name is not None and not options.name.isidentifier():
            raise InputError(f"--as needs the name of a Python variable, not {options.name!r}")
        simulation, listed = run(options, Source("cell", "\n" + cell))  # the magic is line 1
    except InputError as error:  # a traceback of Python would only hide the script's mistake
        raise UsageError("\n".join([str(error), *getattr(error, "__notes__", ())])) from None
    except SystemExit:  # after --help or --version
        return
    if options.name:
        names[options.name] = simulation
    display(simulation)
    if simulation.summary()["n"].any():
        simulation.plot()
    elif not listed:
        display(simulation.deals)


def _run_lua(options: argparse.Namespace, cell: Source) -> tuple[Simulation, bool]:
    from bridgelab.scripts.lua.listing import Listing  # --help must not wait for SciPy

    script = flags.open_lua(options, cell)
    format = script.settings.format
    listing = Listing(
        format or "none",
        remarks=bool(format) and not options.noremarks,
        counts=bool(format) and not options.nostats,
    )
    return script.simulate(listing.text), bool(format)


def _run_dealer(options: argparse.Namespace, cell: Source) -> tuple[Simulation, bool]:
    script = flags.open_dealer(options, cell)
    return script.simulate("cell"), bool(script.program.actions)


def _words(line: str) -> list[str]:
    """Split as a shell does, but keep the backslashes of Windows paths."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.escape = True, ""
    try:
        return list(words)
    except ValueError as error:
        raise InputError(f"cannot read the flags {line!r}: {error}") from None
