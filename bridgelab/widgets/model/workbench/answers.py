"""What the page shows of a run's result."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.cards.contract import Contract


class Selection(NamedTuple):
    """Deals for the viewer. They are picked out only when they are asked for."""

    words: str
    deals: Callable[[], pd.DataFrame]
    contract: Contract | None = None


class Bar(NamedTuple):
    """A row of the plot."""

    label: str
    share: float
    text: str
    """The share in figures."""
    selection: Selection | None = None
    strong: bool = True
    figure: str = ""
    """A second figure, with its interval in `aside`."""
    aside: str = ""
    mark: str = ""


class Answer(NamedTuple):
    headline: str
    notes: Sequence[str]
    headings: Sequence[str]
    """Of the labels, the bars and any second figures."""
    bars: Sequence[Bar]
    method: str = ""
    report: str = ""
    """The library's own full report, as HTML."""


class Progress(NamedTuple):
    """How far a run has got."""

    found: Any
    """A table, a `Comparison`, or whatever else the question makes its `Answer` from."""
    done: int = 0
    """The number of deals."""
    ending: str = ""
    """Why the run is over; empty if it is not."""
    goal: int = 0
    """The number of deals that it is heading for, if that was fixed beforehand."""
