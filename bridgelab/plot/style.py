"""The look that the plots share."""

from collections.abc import Hashable, Iterable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from bridgelab.cards.diagrams import RED

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers differ as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
BLUE, ORANGE = COLOURS[:2]
MARKERS = "osD^vP"
GREY = "#b4bcc8"


def axes_or_new(ax: Axes | None, height: float = 4, width: float = 7) -> Axes:
    """The caller's Axes, or those of a new figure of this size in inches."""
    if ax is None:
        from matplotlib import pyplot  # only now: a caller with Axes may be on another thread

        _, ax = pyplot.subplots(figsize=(width, height), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def draw_estimates(
    ax: Axes,
    places: Any,
    found: pd.DataFrame,
    number: int,
    name: object,
    *,
    across: bool = False,
    joined: bool = False,
) -> None:
    """The `mean`, `low` and `high` of each row, in the look of the series with this number."""
    mean = found["mean"].to_numpy(float)
    margins = abs(found[["low", "high"]].to_numpy(float).T - mean)
    look: dict[str, Any] = {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[number % len(MARKERS)],
        "markersize": 5,
        "linestyle": "-" if joined else "",
        "label": " " + literal(name),  # a label that starts with _ would be hidden
        "xerr" if across else "yerr": margins,
    }
    ax.errorbar(*((mean, places) if across else (places, mean)), capsize=3, **look)


def legend_above(ax: Axes, columns: int = 3, **options: Any) -> None:
    """Put the legend over the plot, where it hides nothing."""
    options |= {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0}
    ax.legend(ncols=columns, frameon=False, **options)


def title_above(ax: Axes, title: str) -> None:
    """Give a title to a plot that has its legend above it."""
    legend = ax.get_legend()
    assert legend is not None
    legend.set_title(literal(title))
    legend.get_title().set_fontsize("large")
    legend.set_alignment("left")


def axis_name(names: Iterable[Hashable], default: str) -> str:
    """Label an axis by the names of what is on it."""
    return literal(", ".join(str(name) for name in names if name is not None) or default)


def mark_red_suits(ax: Axes) -> None:
    """Colour the tick labels that are hearts or diamonds."""
    for label in (*ax.get_xticklabels(), *ax.get_yticklabels()):
        if label.get_text().startswith(("♥", "♦")):
            label.set_color(RED)


def literal(text: object) -> str:
    """A user's text, in which dollar signs must not start a formula."""
    return str(text).replace("$", r"\$")
