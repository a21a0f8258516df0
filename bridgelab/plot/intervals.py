"""Estimates side by side, each with its interval."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from bridgelab.plot.style import GREY, axes_or_new, draw_estimates, legend_above, literal

_ROW_INCHES = 0.4


def interval_chart(
    groups: Mapping[str, pd.DataFrame],
    *,
    notes: Sequence[str],
    label: str,
    reference: float,
    as_percent: bool,
    ax: Axes | None,
) -> Axes:
    """A line for each row of frames with `mean`, `low` and `high`, in the first frame's order."""
    names = next(iter(groups.values())).index
    ax = axes_or_new(ax, height=1.4 + _ROW_INCHES * len(names))
    places = np.arange(len(names))
    ax.axvline(reference, color=GREY, zorder=0)
    for number, (name, table) in enumerate(groups.items()):
        shift = (number - (len(groups) - 1) / 2) * 0.5 / len(groups)
        draw_estimates(ax, places + shift, table.loc[names], number, name, across=True)
    ax.set_yticks(places, [literal(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(axis="y", color=GREY, alpha=0.4, linestyle=":")
    right = ax.secondary_yaxis("right")
    right.set_ticks(places, notes)
    right.spines["right"].set_visible(False)
    right.tick_params(length=0)
    ax.set_xlabel(literal(label))
    if as_percent:
        ax.xaxis.set_major_formatter(PercentFormatter(xmax=1))
    legend_above(ax)
    return ax
