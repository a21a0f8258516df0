"""A rate or a mean against a measure."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from bridgelab.errors import InputError
from bridgelab.frames.by_row import aligned
from bridgelab.plot.style import GREY, axes_or_new, axis_name, draw_estimates, legend_above, literal
from bridgelab.stats import as_series, is_rate, named_series, summary

MOST_POINTS = 60


def against(values: Any, measure: Any, *, ax: Axes | None = None) -> Axes:
    """Draw the mean of `values`, or their rate, at each value of `measure`, with 95% intervals.

    Args:
        values: A column of numbers or booleans; or a dict or frame of several.
        measure: A column to group by, such as `NS.hcp(deals)`.
        ax: The Axes to draw on; by default those of a new figure.

    >>> deals = bl.deal(200)
    >>> bl.plot.against(S.hcp(deals), N.hcp(deals)).get_xlabel()
    'N.hcp'
    """
    keys = as_series(measure, getattr(measure, "name", None))
    columns = {name: as_series(column, name) for name, column in named_series(values)}
    levels = _with_room(keys.dropna().drop_duplicates().sort_values())
    lines = {}
    for name, column in columns.items():
        rows = keys if isinstance(measure, pd.Series) else keys.to_numpy()
        values_of_rows = aligned(rows, column.index)
        found = summary(column.groupby(values_of_rows.to_numpy())).reindex(levels.tolist())
        lines[name] = found.where(found["n"] > 1)  # with no interval, one value would look certain
    ax = draw_trends(levels, lines, ax)
    rates = all(map(is_rate, columns.values()))
    if rates:
        ax.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    ax.set_ylabel(f"{'Rate' if rates else 'Mean'}, with 95% interval")
    return ax


def draw_trends(
    levels: "pd.Series[Any]", lines: Mapping[Any, pd.DataFrame], ax: Axes | None
) -> Axes:
    """Draw frames with a `mean`, `low` and `high` for each level."""
    numeric = is_numeric_dtype(_with_room(levels)) and not is_bool_dtype(levels)
    places = levels.to_numpy(float) if numeric else np.arange(len(levels))
    step = np.diff(places).min() if len(places) > 1 else 1
    ax = axes_or_new(ax)
    for number, (name, found) in enumerate(lines.items()):
        shift = (number - (len(lines) - 1) / 2) * 0.3 * step / len(lines)
        draw_estimates(ax, places + shift, found, number, name, joined=numeric)
    if numeric:
        ax.xaxis.set_major_locator(MaxNLocator(15, integer=bool((places % 1 == 0).all())))
    else:
        ax.set_xticks(places, [literal(level) for level in levels], rotation=45, ha="right")
    ax.grid(axis="y", color=GREY, alpha=0.4)
    ax.set_xlabel(axis_name([levels.name], "Value"))
    legend_above(ax)
    return ax


def _with_room(levels: "pd.Series[Any]") -> "pd.Series[Any]":
    if not 0 < len(levels) <= MOST_POINTS:
        raise InputError(
            f"the measure has {len(levels):,} different values, and a plot has room for 1 to "
            f"{MOST_POINTS}: round it, or group it with pd.cut"
        )
    return levels
