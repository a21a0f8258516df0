"""Statistics of more values than can be kept in a column."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.stats import Estimate, with_interval


@dataclass
class Moments:
    """The running sums that give a mean and its spread.

    Sums are taken from the first value, so they are exact for whole numbers, in any batches.
    """

    n: int = 0
    origin: float = 0
    total: float = 0
    squares: float = 0
    least: float = np.inf
    most: float = -np.inf

    def add(self, values: NDArray[Any], times: NDArray[Any]) -> None:
        if not len(values):
            return
        if not self.n:
            self.origin = float(values[0])
        offsets = values - self.origin
        self.n += int(times.sum())
        self.total += float((times * offsets).sum())
        self.squares += float((times * offsets**2).sum())
        self.least = min(self.least, float(values.min()))
        self.most = max(self.most, float(values.max()))

    def estimate(self) -> Estimate:
        """What `stats.estimate` gives for all the values."""
        n = self.n
        if not n:
            return Estimate(0)
        total = self.total + n * self.origin
        mean = total / n
        spread = max(0, self.squares - self.total * self.total / n)
        sd = (spread / (n - 1)) ** 0.5 if n > 1 else np.nan
        # Between 0 and 1, only 0 and 1 themselves equal their squares.
        rate = self.least >= 0 and self.most <= 1 and spread + total * mean > total - 1e-9 * n
        return with_interval(Estimate(n, mean, sd, min=self.least, max=self.most), rate=rate)


class Tally(NamedTuple):
    """Each distinct value, and how many times it came."""

    values: NDArray[Any]
    times: NDArray[Any]
    yes_no: bool

    def estimate(self) -> Estimate:
        moments = Moments()
        moments.add(self.values, self.times)
        return moments.estimate()


def summary_frame(counters: Mapping[str, Moments | Tally]) -> pd.DataFrame:
    rows = [counter.estimate() for counter in counters.values()]
    index = pd.Index(list(counters), name="counter")
    return pd.DataFrame(rows, index=index, columns=list(Estimate._fields))
