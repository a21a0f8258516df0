"""The twenty results as a heat map."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.seats import SEATS, STRAINS
from bridgelab.errors import InputError
from bridgelab.plot.style import axes_or_new

_ROWS = [0, 2, 1, 3]  # partners together
_DARK_FROM = 8
_TITLE = "Declarer's tricks"


def heatmap(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw the tricks of each declarer in each strain.

    Args:
        results: A `trick_table`; or a solved table of deals, whose means are drawn.
        ax: The Axes to draw on; by default those of a new figure.

    >>> axes = bl.plot.heatmap(bl.trick_table("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK.."))
    >>> len(axes.texts)
    20
    """
    tricks, title = _tricks(results)
    ax = axes_or_new(ax, height=3.6)
    cells = tricks.to_numpy(float, na_value=np.nan)[_ROWS]
    ax.imshow(cells, cmap="Blues", vmin=0, vmax=13, aspect="auto")
    style = "{:.0f}" if (np.nan_to_num(cells) % 1 == 0).all() else "{:.1f}"
    for (row, column), value in np.ndenumerate(cells):
        text = "-" if np.isnan(value) else style.format(value)
        colour = "white" if value >= _DARK_FROM else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize="large")
    ax.set_xticks(range(len(STRAINS)), [strain.symbol for strain in STRAINS], fontsize="x-large")
    ax.set_yticks(range(len(SEATS)), [SEATS[row].full_name for row in _ROWS])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set_title(title, loc="left")
    return ax


def _tricks(results: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    if isinstance(results, pd.DataFrame):
        if list(results.index) == list(SEATS) and list(results.columns) == list(STRAINS):
            return results, _TITLE
        solved = results.reindex(columns=[target.column for target in ALL_TARGETS])
        if solved.notna().any(axis=None):
            means = solved.astype("Float64").mean().to_numpy(float, na_value=np.nan)
            counts = sorted(set(solved.count()) - {0})
            deals = " to ".join(f"{count:,}" for count in dict.fromkeys([counts[0], counts[-1]]))
            title = _TITLE if counts == [1] else f"Declarer's mean tricks, on {deals} deals"
            return pd.DataFrame(means.reshape(len(STRAINS), len(SEATS)).T), title
    raise InputError("heatmap needs results: give it bl.solve(deals) or bl.trick_table(deal)")
