"""What dealer prints when a run has ended: pages of hands, averages and frequency tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.scripts.dealer.findings import DealerFindings
from bridgelab.scripts.dealer.printing import pages
from bridgelab.scripts.dealer.program import Average, Axis, Frequency, Pages, Program
from bridgelab.tallies import Tally


def closing_text(program: Program, findings: DealerFindings, *, averages: bool) -> Iterator[str]:
    tallies = dict(zip(program.counters().values(), findings.tallies().values(), strict=True))
    for action in program.actions:
        if isinstance(action, Pages):
            yield from pages(findings.bits(), action.seats)
        elif isinstance(action, Average) and averages:
            tally = tallies[action.counted.node]
            mean = tally.values @ tally.times / findings.accepted if findings.accepted else np.nan
            yield f"{action.label}: {mean:g}\n" if action.label else f"{mean:g}\n"
        elif isinstance(action, Frequency):
            yield f"Frequency {action.label}:\n"
            if len(action.axes) == 1:
                yield from _one_way(action.axes[0], tallies[action.axes[0].counted.node])
            else:
                yield from _two_way(*action.axes, findings=findings)


def _one_way(axis: Axis, tally: Tally) -> Iterator[str]:
    low, *counts, high = np.bincount(_cells(axis, tally.values), tally.times, _size(axis))
    if low:
        yield f"Low\t{low:8.0f}\n"
    for value, count in enumerate(counts, axis.low):
        yield f"{value:5}\t{count:8.0f}\n"
    if high:
        yield f"High\t{high:8.0f}\n"


def _two_way(down: Axis, across: Axis, *, findings: DealerFindings) -> Iterator[str]:
    table = np.zeros((_size(down), _size(across)), dtype=int)
    for rows, columns in findings.values([down.counted.node, across.counted.node]):
        np.add.at(table, (_cells(down, rows), _cells(across, columns)), 1)
    headings = ["Low", *range(across.low, across.high + 1), "High", "Sum"]
    labels = ["Low ", *(f"{value:4}" for value in range(down.low, down.high + 1)), "High", "Sum "]
    yield "    " + "".join(f" {heading:>6}" for heading in headings) + "\n"
    for label, row in zip(labels, [*table, table.sum(axis=0)], strict=True):
        yield label + "".join(f" {count:6}" for count in (*row, row.sum())) + "\n"
    yield "\n"


def _size(axis: Axis) -> int:
    """Count the cells: one for each value, one below the range, and one above it."""
    return axis.high - axis.low + 3


def _cells(axis: Axis, values: NDArray[Any]) -> NDArray[np.int64]:
    return np.asarray(np.clip(values - axis.low + 1, 0, _size(axis) - 1), dtype=np.int64)
