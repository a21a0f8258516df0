"""`Simulation`: the deals that a script accepted, and what it counted."""

from __future__ import annotations

import contextlib
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.errors import InputError
from bridgelab.frames.table import table_of, with_boards
from bridgelab.scripts.batch import REFUSED, Batch
from bridgelab.tallies import Tally, summary_frame
from bridgelab.work.interrupts import keeping_partial, remember

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Simulation:
    """What running a script gives.

    Attributes:
        deals: The table of accepted deals, with a column of `remarks`.
        counts: A row for each value counted on them: `deal` (its board), `counter` and `value`.
    """

    def __init__(
        self, deals: pd.DataFrame, counts: pd.DataFrame, tallies: dict[str, Tally], tried: int
    ) -> None:
        self.deals = deals
        self.counts = counts
        self._tallies = tallies
        self._tried = tried

    def summary(self) -> pd.DataFrame:
        """A row for each counter, with the columns of `bl.summary`."""
        return summary_frame(self._tallies)

    def plot(self, *counters: str, ax: Axes | None = None) -> Axes:
        """Draw the counters in one figure, and give the Axes of its first panel.

        Args:
            counters: Names, or parts of names, of those to draw. By default all are drawn.
            ax: The Axes to draw on, when the counters need only one panel.
        """
        from bridgelab.plot.counters import draw_counters  # matplotlib is slow to import

        names = [name for wanted in counters for name in self._matching(wanted)]
        return draw_counters({name: self._tallies[name] for name in names or self._tallies}, ax)

    def _matching(self, wanted: str) -> list[str]:
        if not isinstance(wanted, str):
            raise InputError(f'give each counter as text, as in plot("a", "b"), not {wanted!r}')
        if wanted in self._tallies:
            return [wanted]
        if names := [name for name in self._tallies if wanted in name]:
            return names
        raise InputError(f"no counter has {wanted!r} in its name: they are {list(self._tallies)}")

    def _heading(self) -> str:
        return heading(len(self.deals), self._tried, self.deals.attrs.get("seed"))

    def __repr__(self) -> str:
        return self._heading() + (f"\n{summary_text(self.summary())}" if self._tallies else "")

    def _repr_html_(self) -> str:
        table = self.summary().to_html(float_format="{:.3f}".format) if self._tallies else ""
        # The classes stop MathJax from reading a counter's dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self._heading())}</p>'
            f"{table}</div>"
        )


def heading(accepted: int, tried: int, seed: object) -> str:
    return f"Accepted {accepted:,} of {tried:,} deals (seed {seed})"


def summary_text(summary: pd.DataFrame) -> str:
    exact: Any = dict.fromkeys(("min", "max"), "{:.10g}".format)
    return summary.to_string(
        float_format="{:.4f}".format, formatters=exact, na_rep="-", index_names=False
    )


def simulate(
    batches: Generator[Batch, None, None], seed: int, show: Callable[[Batch], object]
) -> Simulation:
    """Collect a script's batches, showing each as it comes."""
    collector = _Collector(seed)

    def salvage() -> tuple[Simulation, str]:
        finished = collector.simulation()
        return finished, f"Stopped with {len(finished.deals):,} deals accepted."

    with keeping_partial(salvage), contextlib.closing(batches):
        try:
            for batch in batches:
                collector.add(batch)
                show(batch)
        except InputError:  # one rare deal must not cost a long run
            remember(collector.simulation())
            raise
        return collector.simulation()


class _Collector:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._tried = 0
        self._kept: list[Batch] = []
        self._yes_no: dict[str, bool] = {}
        self._refused: defaultdict[str, Counter[float]] = defaultdict(Counter)

    def add(self, batch: Batch) -> None:
        """Refused deals may be countless, so their values are only tallied."""
        for name, counts in batch.by_counter():
            self._yes_no[name] = self._yes_no.get(name, True) and bool(counts["yes_no"].all())
            values, times = np.unique(
                counts["value"][counts["deal"] == REFUSED], return_counts=True
            )
            self._refused[name].update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        self._tried += batch.tries
        if len(batch.deals):
            counts = batch.counts[batch.counts["deal"] != REFUSED]
            self._kept.append(batch._replace(counts=counts, printed={}))

    def simulation(self) -> Simulation:
        deals, counts = _deal_table(self._kept), _count_table(self._kept)
        deals.attrs["seed"] = self._seed
        accepted = dict(iter(counts.groupby("counter")["value"]))
        tallies = {name: self._tally(name, accepted.get(name, [])) for name in self._yes_no}
        return Simulation(deals, counts, tallies, self._tried)

    def _tally(self, name: str, accepted: Any) -> Tally:
        tallied = sorted((self._refused[name] + Counter(accepted)).items())
        values, times = np.array(tallied, dtype=float).reshape(-1, 2).T
        return Tally(values, times, self._yes_no[name])


def _deal_table(batches: Sequence[Batch]) -> pd.DataFrame:
    hands = np.concatenate([np.empty((0, 4), np.int64), *(batch.deals for batch in batches)])
    remarks = [
        "\n".join(batch.remarks.get(deal, ()))
        for batch in batches
        for deal in range(len(batch.deals))
    ]
    return with_boards(table_of(hands)).assign(remarks=pd.Series(remarks, dtype=str))


def _count_table(batches: Sequence[Batch]) -> pd.DataFrame:
    parts: list[tuple[NDArray[Any], ...]] = [(np.empty(0, int), np.empty(0, object), np.empty(0))]
    first_board = 1
    for batch in batches:
        names = np.array(batch.counters, dtype=object)[batch.counts["counter"]]
        parts.append((first_board + batch.counts["deal"], names, batch.counts["value"]))
        first_board += len(batch.deals)
    boards, names, values = map(np.concatenate, zip(*parts, strict=True))
    table = pd.DataFrame({"deal": boards, "counter": names, "value": values})
    return table.astype({"deal": "Int64", "counter": str})
