"""From Lua scripts to their `Simulation`."""

import sys
from collections.abc import Callable

from bridgelab.scripts.lua.batch import Batch
from bridgelab.scripts.lua.findings import LuaFindings
from bridgelab.scripts.lua.script import LuaScript
from bridgelab.scripts.simulation import Simulation, simulate


def simulate_lua(
    script: LuaScript,
    text_of: Callable[[Batch], str] = lambda batch: "".join(batch.printed.values()),
    *,
    progress: bool = True,
) -> Simulation:
    return simulate(
        script.batches(progress=progress),
        LuaFindings(script.seed),
        lambda batch: sys.stdout.write(text_of(batch)),
    )
