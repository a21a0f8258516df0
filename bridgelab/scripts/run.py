"""`run` and `run_lua`: bdeal's scripts, from Python."""

from __future__ import annotations

import os
import re
import sys

from bridgelab.cards.hand import Cards
from bridgelab.constraints.expression import Expression
from bridgelab.errors import InputError
from bridgelab.scripts.batch import Batch
from bridgelab.scripts.lua.script import LuaScript
from bridgelab.scripts.simulation import Simulation, simulate
from bridgelab.scripts.sources import Source, read_source


def run(
    *files: str | os.PathLike[str],
    num: int | None = None,
    where: Expression | None = None,
    N: Cards | None = None,
    E: Cards | None = None,
    S: Cards | None = None,
    W: Cards | None = None,
    seed: int | None = None,
    trusted: bool = False,
    jobs: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Run bdeal scripts, from left to right. An argument beats the same key in their `conf`.

    Args:
        files: Lua files, which share their globals.
        num: The number of deals to accept; 10 unless `conf` says otherwise.
        where: A test, as for `deal`. The scripts then see only deals that pass it.
        N, E, S, W: Some or all of that seat's cards.
        seed: Gives the same result for any `jobs`. It is kept in `.deals.attrs["seed"]`.
        trusted: Let the scripts use files and run programs.
        jobs: Threads to use; all cores by default. 0 or less counts back from that.
        progress: Whether to show a bar when the work takes more than a second.
    """
    given = {"num": num, "N": N, "E": E, "S": S, "W": W, "jobs": jobs}
    script = LuaScript(
        [read_source(file) for file in files], given, seed=seed, trusted=trusted, where=where
    )
    return simulate(script.batches(progress=progress), script.seed, show_printed)


def run_lua(
    text: str,
    *,
    num: int | None = None,
    where: Expression | None = None,
    N: Cards | None = None,
    E: Cards | None = None,
    S: Cards | None = None,
    W: Cards | None = None,
    seed: int | None = None,
    trusted: bool = False,
    jobs: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Run a bdeal script from its text. The options are those of `run`.

    >>> run_lua("function stats() count('points', hcp(N + E + S + W)) end").summary()["mean"].item()
    40.0
    """
    if not isinstance(text, str) or re.fullmatch(r"[^\s=(]+\.lua", text):
        raise InputError(f"run_lua takes a script's text, not {text!r}: run takes files")
    given = {"num": num, "N": N, "E": E, "S": S, "W": W, "jobs": jobs}
    script = LuaScript([Source("script", text)], given, seed=seed, trusted=trusted, where=where)
    return simulate(script.batches(progress=progress), script.seed, show_printed)


def show_printed(batch: Batch) -> None:
    sys.stdout.writelines(batch.printed.values())
