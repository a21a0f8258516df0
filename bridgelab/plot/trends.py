"""A rate or a mean against a measure."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from bridgelab.errors import InputError
from bridgelab.frames.by_row import aligned
from bridgelab.plot.style import GREY, axes_or_new, draw_estimates, legend_above, literal
from bridgelab.stats import as_series, named_series, summary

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
    keys = as_series(measure)
    columns = {name: as_series(column, name) for name, column in named_series(values)}
    levels = keys.dropna().drop_duplicates().sort_values()
    if not 0 < len(levels) <= MOST_POINTS:
        raise InputError(
            f"the measure has {len(levels):,} different values, and a plot has room for 1 to "
            f"{MOST_POINTS}: round it, or group it with pd.cut"
        )
    numeric = is_numeric_dtype(keys) and not is_bool_dtype(keys)
    places = levels.to_numpy(float) if numeric else np.arange(len(levels))
    step = np.diff(places).min() if len(places) > 1 else 1
    ax = axes_or_new(ax)
    for number, (name, column) in enumerate(columns.items()):
        rows = keys if isinstance(measure, pd.Series) else keys.to_numpy()
        groups = column.groupby(aligned(rows, column.index).to_numpy())
        found = summary(groups).reindex(levels.tolist())
        found = found.where(found["n"] > 1)  # with no interval, one value would look certain
        shift = (number - (len(columns) - 1) / 2) * 0.3 * step / len(columns)
        draw_estimates(ax, places + shift, found, number, name, joined=numeric)
    if numeric:
        ax.xaxis.set_major_locator(MaxNLocator(15, integer=bool((places % 1 == 0).all())))
    else:
        ax.set_xticks(places, [literal(level) for level in levels], rotation=45, ha="right")
    rates = all(map(is_bool_dtype, columns.values()))
    if rates:
        ax.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    ax.grid(axis="y", color=GREY, alpha=0.4)
    ax.set_xlabel("" if keys.name is None else literal(keys.name))
    ax.set_ylabel(f"{'Rate' if rates else 'Mean'}, with 95% interval")
    legend_above(ax)
    return ax
