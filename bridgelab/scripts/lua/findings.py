"""What Lua scripts have accepted and counted so far."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.frames.table import table_of, with_boards
from bridgelab.scripts.lua.batch import REFUSED, LuaBatch
from bridgelab.scripts.simulation import Counts
from bridgelab.tallies import Tally


class LuaFindings:
    """Collects the batches of Lua scripts."""

    def __init__(self, seed: int) -> None:
        self.seed, self.accepted, self.tried = seed, 0, 0
        self._kept: list[LuaBatch] = []
        self._yes_no: dict[str, bool] = {}
        self._times: defaultdict[str, Counter[float]] = defaultdict(Counter)

    def add(self, batch: LuaBatch) -> None:
        """Keep the accepted deals. Refused ones may be countless, so they are only tallied."""
        for name, counts in batch.by_counter():
            self._yes_no[name] = self._yes_no.get(name, True) and bool(counts["yes_no"].all())
            values, times = np.unique(counts["value"], return_counts=True)
            self._times[name].update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        self.tried += batch.tries
        if len(batch.deals):
            counts = batch.counts[batch.counts["deal"] != REFUSED]
            self._kept.append(batch._replace(counts=counts, printed={}))
            self.accepted += len(batch.deals)

    def deals(self) -> pd.DataFrame:
        hands = [np.empty((0, 4), np.int64), *(batch.deals for batch in self._kept)]
        remarks = [
            "\n".join(batch.remarks.get(deal, ()))
            for batch in self._kept
            for deal in range(len(batch.deals))
        ]
        table = with_boards(table_of(np.concatenate(hands)))
        return table.assign(remarks=pd.Series(remarks, dtype=str))

    def counts(self) -> Counts:
        parts: list[tuple[NDArray[Any], ...]] = [
            (np.empty(0, int), np.empty(0, object), np.empty(0))
        ]
        first_board = 1
        for batch in self._kept:
            names = np.array(batch.counters, dtype=object)[batch.counts["counter"]]
            parts.append((first_board + batch.counts["deal"], names, batch.counts["value"]))
            first_board += len(batch.deals)
        return Counts(*map(np.concatenate, zip(*parts, strict=True)))

    def tallies(self) -> dict[str, Tally]:
        return {name: self._tally(name) for name in self._yes_no}

    def _tally(self, name: str) -> Tally:
        values, times = np.array(sorted(self._times[name].items()), dtype=float).reshape(-1, 2).T
        return Tally(values, times, self._yes_no[name])
