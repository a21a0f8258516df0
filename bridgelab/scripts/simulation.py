"""`Simulation`: the deals that a script accepted, and what it counted."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable, Generator
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.diagrams import without_formulas
from bridgelab.cards.notation import dotted
from bridgelab.dealing.deal import MOST_DEALS
from bridgelab.errors import InputError
from bridgelab.tallies import Tally, summary_frame
from bridgelab.work.interrupts import keeping_partial, remember

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AnyBatch = TypeVar("AnyBatch")
Added = TypeVar("Added", contravariant=True)


class Counts(NamedTuple):
    """The columns of `Simulation.counts`."""

    deal: NDArray[Any]
    counter: NDArray[Any]
    value: NDArray[Any]


class Findings(Protocol[Added]):
    """Collects the batches of a script in one language."""

    seed: int
    accepted: int
    tried: int

    def add(self, batch: Added) -> None: ...
    def deals(self) -> pd.DataFrame: ...
    def counts(self) -> Counts: ...
    def tallies(self) -> dict[str, Tally]: ...


class Simulation:
    """What running a script gives: its deals, and what it counted on them.

    >>> found = bl.run_dealer('produce 5 action average "all" hcp(north) + hcp(east)', seed=1)
    >>> len(found.deals), list(found.counts.columns), list(found.summary().index)
    (5, ['deal', 'counter', 'value'], ['all'])
    """

    _title = ""  # for the pickles of version 0.1.0, which have none

    def __init__(self, findings: Findings[Any], *, title: str = "") -> None:
        self._findings, self._title = findings, title
        self._tallies = findings.tallies()

    @functools.cached_property
    def deals(self) -> pd.DataFrame:
        """The accepted deals, with Lua's `remarks`, or the tricks that a dealer script used."""
        deals = self._findings.deals()
        deals.attrs["seed"] = self._findings.seed
        return deals

    @functools.cached_property
    def counts(self) -> pd.DataFrame:
        """A row for each value counted on them: `deal` (its board), `counter` and `value`."""
        table = pd.DataFrame(self._findings.counts()._asdict())
        return table.astype({"deal": "Int64", "counter": str})

    def summary(self) -> pd.DataFrame:
        """Summarise each counter in a row, with the columns of `bl.summary`."""
        return summary_frame(self._tallies)

    def plot(self, *counters: str, ax: Axes | None = None) -> Axes:
        """Draw the counters in one figure, and give the Axes of its first panel.

        Args:
            counters: Names, or parts of names, of those to draw. By default all are drawn.
            ax: The Axes to draw on, when the counters need only one panel.
        """
        from bridgelab.scripts.plots.counters import draw_counters  # matplotlib is slow to import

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
        counts = heading(self._findings.accepted, self._findings.tried, self._findings.seed)
        return f"{self._title}. {counts}" if self._title else counts

    def __repr__(self) -> str:
        return self._heading() + (f"\n{summary_text(self.summary())}" if self._tallies else "")

    def _repr_html_(self) -> str:
        table = self.summary().to_html(float_format="{:.3f}".format) if self._tallies else ""
        return without_formulas(f"<p>{escape(self._heading())}</p>{table}")


def heading(accepted: int, tried: int, seed: object) -> str:
    return f"Accepted {accepted:,} of {tried:,} deals (seed {seed})"


def summary_text(summary: pd.DataFrame) -> str:
    exact: Any = dict.fromkeys(("min", "max"), "{:.10g}".format)
    return summary.to_string(
        float_format="{:.4f}".format, formatters=exact, na_rep="-", index_names=False
    )


def check_deal_count(count: int) -> None:
    """Refuse a run that would keep more deals than a table may hold."""
    if count > MOST_DEALS:
        raise InputError(
            f"a run keeps every deal that it accepts, and {count:,} are over the limit of "
            f"{MOST_DEALS:,}: ask for fewer"
        )


def on_the_deal(hands: NDArray[Any]) -> str:
    """Name a deal in an error message, in a form that `Deal` reads."""
    return f"(on the deal N:{' '.join(map(dotted, hands.tolist()))})"


def collect(
    batches: Generator[AnyBatch, None, None],
    findings: Findings[AnyBatch],
    text_of: Callable[[AnyBatch], str],
    title: str = "",
) -> Simulation:
    """Collect a script's batches, and print the text of each as it comes.

    An interrupt or an error carries the simulation so far, as its `partial`.
    """

    def salvage() -> tuple[Simulation, str]:
        stopped = f"Stopped with {findings.accepted:,} deals accepted (seed {findings.seed})."
        return Simulation(findings, title=title), stopped

    with keeping_partial(salvage), contextlib.closing(batches):
        try:
            for batch in batches:
                findings.add(batch)
                sys.stdout.write(text_of(batch))
                check_deal_count(findings.accepted)
        except InputError as error:  # one rare deal must not cost a long run
            error.partial, stopped = salvage()
            remember(error.partial)
            if findings.accepted:
                error.add_note(f"{stopped} They are in bl.partial().")
            raise
        return Simulation(findings, title=title)
