"""The look that the plots share."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers differ as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
BLUE, ORANGE = COLOURS[:2]
MARKERS = "osD^vP"
GREY = "#b4bcc8"


def axes_or_new(ax: Axes | None, height: float = 4) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # only now: a caller with Axes may be on another thread

        _, ax = pyplot.subplots(figsize=(7, height), layout="constrained")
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


def legend_above(ax: Axes, columns: int = 3) -> None:
    ax.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False, borderaxespad=0
    )


def literal(text: object) -> str:
    """A user's text, in which dollar signs must not start a formula."""
    return str(text).replace("$", r"\$")


def percent(share: float, digits: int = 1) -> str:
    """Rounded, but never to a 0% or 100% that is not so."""
    step = 10.0**-digits
    if 0 < 100 * share < step:
        return f"<{step:.{digits}f}%"
    if 0 < 100 * (1 - share) < step:
        return f">{100 - step:.{digits}f}%"
    return f"{100 * share:.{digits}f}%"
