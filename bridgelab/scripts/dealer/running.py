"""From a dealer script to its `Simulation`, printing as much as each front wants."""

import sys
import warnings
from typing import Literal

from bridgelab.errors import Interrupted
from bridgelab.scripts.dealer.findings import DealerFindings
from bridgelab.scripts.dealer.printing import DealPrinter
from bridgelab.scripts.dealer.program import Layout, Printes
from bridgelab.scripts.dealer.report import closing_text
from bridgelab.scripts.dealer.script import DealerScript
from bridgelab.scripts.simulation import Simulation, simulate

Front = Literal["python", "cell", "command"]
"""Python gets only `printes`. A cell gets what the script asks for, but for the averages, which
its summary has. The command prints all that dealer would."""


def simulate_dealer(script: DealerScript, front: Front, *, progress: bool = True) -> Simulation:
    program = script.program
    actions = program.actions or [Layout("printall")] * (front == "command")
    if front == "python":
        actions = [action for action in actions if isinstance(action, Printes)]
    printer = DealPrinter(program, actions, script.seed)
    findings = DealerFindings(program, script.seed)

    def report() -> None:
        if front != "python":
            sys.stdout.writelines(closing_text(program, findings, averages=front == "command"))

    try:
        simulation = simulate(
            script.batches(progress=progress),
            findings,
            lambda batch: sys.stdout.write(printer.text(batch.hands)),
        )
    except Interrupted:
        report()
        raise
    report()
    if script.produce and findings.accepted < script.produce:
        warnings.warn(
            f"generate {script.generate} ended the run at {findings.accepted:,} of "
            f"{script.produce:,} deals: leave it out to get them all",
            stacklevel=3,
        )
    return simulation
