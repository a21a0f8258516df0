"""Estimates side by side, each with its interval."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bridgelab.plot.style import (
    GREY,
    axes_or_new,
    draw_estimates,
    legend_above,
    literal,
    mark_red_suits,
)

_ROW_INCHES = 0.4


def interval_chart(
    groups: Mapping[str, pd.DataFrame],
    *,
    notes: Sequence[str],
    reference: float,
    ax: Axes | None,
) -> Axes:
    """Draw a line for each row of some frames with the same rows, and `mean`, `low` and `high`."""
    names = next(iter(groups.values())).index
    ax = axes_or_new(ax, height=1.4 + _ROW_INCHES * len(names))
    places = np.arange(len(names))
    ax.axvline(reference, color=GREY, zorder=0)
    for number, (name, table) in enumerate(groups.items()):
        shift = (number - (len(groups) - 1) / 2) * 0.5 / len(groups)
        draw_estimates(ax, places + shift, table, number, name, across=True)
    ax.set_yticks(places, [literal(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(axis="y", color=GREY, alpha=0.4, linestyle=":")
    right = ax.secondary_yaxis("right")
    right.set_ticks(places, notes)
    right.spines["right"].set_visible(False)
    right.tick_params(length=0)
    mark_red_suits(ax)
    legend_above(ax)
    return ax
