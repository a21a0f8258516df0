"""What a dealer script has produced and counted so far."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.constraints.compiled import CompiledTrees
from bridgelab.constraints.nodes import Node
from bridgelab.errors import InputError
from bridgelab.frames.table import table_of, with_boards
from bridgelab.scripts.dealer.program import Program
from bridgelab.scripts.dealer.solving import Hands
from bridgelab.scripts.simulation import Counts
from bridgelab.tallies import Tally

MOST_COUNT_ROWS = 10**8


class DealerBatch(NamedTuple):
    """What a script produced on a stretch of deals."""

    hands: Hands
    values: NDArray[np.int64]
    """A row for each node of `Program.evaluated`."""
    generated: int
    """The number of plain shuffles that the run so far stands for."""


class DealerFindings:
    """Keeps the deals and tallies their values, which can be worked out again from the deals."""

    def __init__(self, program: Program, seed: int) -> None:
        self.seed, self.accepted, self.tried = seed, 0, 0
        self._dealer, self._vul = program.dealer, program.vul
        counters = program.counters()
        self._yes_no = {name: node.kind == "test" for name, node in counters.items()}
        self._trees = CompiledTrees(list(counters.values()))
        self._tallies = _Tallies(len(counters))
        self._kept: list[Hands] = []

    def add(self, batch: DealerBatch) -> None:
        if len(batch.hands.bits):
            self._tallies.add(batch.values[: len(self._yes_no)])
            self._kept.append(batch.hands)
        self.accepted, self.tried = self.accepted + len(batch.hands.bits), batch.generated

    def deals(self) -> pd.DataFrame:
        table = with_boards(table_of(self.bits()), dealer=self._dealer, vul=self._vul)
        for name in self._kept[0].tricks if self._kept else ():
            table[name] = pd.array(np.concatenate([h.tricks[name] for h in self._kept]), "Int64")
        return table

    def counts(self) -> Counts:
        names = np.array(list(self._yes_no), dtype=object)
        if len(names) * self.accepted > MOST_COUNT_ROWS:
            raise InputError(
                f".counts would have {len(names) * self.accepted:,} rows, and the limit is "
                f"{MOST_COUNT_ROWS:,}: use .summary(), or fewer deals"
            )
        values = [hands.values(self._trees, self.seed).T.ravel() for hands in self._kept]
        boards = np.arange(1, self.accepted + 1).repeat(len(names))
        return Counts(boards, np.tile(names, self.accepted), np.concatenate([[], *values]))

    def tallies(self) -> dict[str, Tally]:
        return {
            name: Tally(*found, self._yes_no[name])
            for name, found in zip(self._yes_no, self._tallies.found(), strict=True)
        }

    def values(self, nodes: Sequence[Node]) -> Iterator[NDArray[np.float64]]:
        """Evaluate the nodes again, on one stretch of the deals after another."""
        trees = CompiledTrees(nodes)
        return (hands.values(trees, self.seed) for hands in self._kept)

    def bits(self) -> NDArray[np.int64]:
        return np.concatenate([np.empty((0, 4), np.int64), *(hands.bits for hands in self._kept)])


class _Tallies:
    """How often each value has come, in each of several rows."""

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self._parts = [np.empty((3, 0), np.int64)]  # row, value, times

    def add(self, values: NDArray[np.int64]) -> None:
        """Count all the rows in one pass, each in a stretch of cells as wide as its range."""
        if not values.size:
            return
        lows = values.min(axis=1)
        widths = values.max(axis=1) - lows + 1
        if widths.sum(dtype=float) > 4 * values.size:
            rows = np.arange(self._rows).repeat(values.shape[1])
            self._parts.append(np.array([rows, values.ravel(), np.ones_like(rows)]))
            return
        starts = widths.cumsum() - widths
        times = np.bincount((values + (starts - lows)[:, np.newaxis]).ravel())
        cells = np.flatnonzero(times)
        rows = np.searchsorted(starts, cells, side="right") - 1
        self._parts.append(np.array([rows, cells - (starts - lows)[rows], times[cells]]))

    def found(self) -> Iterator[tuple[NDArray[np.float64], NDArray[np.float64]]]:
        """Give each row's distinct values, and how many times each came."""
        rows, values, times = np.concatenate(self._parts, axis=1)
        totals = pd.Series(times).groupby([rows, values]).sum()
        rows, values = (totals.index.get_level_values(level).to_numpy() for level in (0, 1))
        for row in range(self._rows):
            part = slice(*np.searchsorted(rows, [row, row + 1]))
            yield values[part].astype(float), totals.to_numpy()[part].astype(float)
