"""One figure for all that a script counted."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bridgelab.errors import InputError
from bridgelab.plot.bars import (
    MOST_LABELLED_BARS,
    bars_of,
    label_bars,
    mark_mean,
    mark_values,
)
from bridgelab.plot.style import BLUE, ORANGE, axes_or_new, literal
from bridgelab.scripts.plots.panels import CounterPanel, arrange
from bridgelab.stats import Estimate, percent
from bridgelab.tallies import Tally

MOST_PANELS = 12
MOST_ROWS = 52


def draw_counters(tallies: Mapping[str, Tally], ax: Axes | None) -> Axes:
    panels = arrange({name: tally for name, tally in tallies.items() if len(tally.values)})
    if not panels:
        raise InputError("there is nothing to plot, since the script counted nothing")
    if ax is not None and len(panels) > 1:
        raise InputError(f"these counters need {len(panels)} panels: name fewer, or leave out ax=")
    shown = panels[:MOST_PANELS]
    axes = _grid(shown) if ax is None else [ax]
    for panel, place in zip(shown, axes, strict=True):
        (_draw_rows if panel.has_rows else _draw_distribution)(axes_or_new(place), panel)
    if len(shown) < len(panels):
        axes[0].figure.suptitle(
            f"The first {len(shown)} of {len(panels)} panels: name counters to see the others"
        )
    return axes[0]


def _grid(panels: Sequence[CounterPanel]) -> list[Axes]:
    from matplotlib import pyplot  # only now: a caller with Axes may be on another thread

    rows = [panels[first : first + 2] for first in range(0, len(panels), 2)]
    heights = [max(map(_inches_high, row)) for row in rows]
    width = 7 if len(panels) == 1 else 11
    figure = pyplot.figure(figsize=(width, sum(heights)), layout="constrained")
    grid = figure.add_gridspec(len(rows), 1, height_ratios=heights)
    # A grid for each row, so that long labels in one do not narrow the others.
    strips = [grid[number].subgridspec(1, len(row)) for number, row in enumerate(rows)]
    return [figure.add_subplot(strip[place]) for strip in strips for place in range(strip.ncols)]


def _inches_high(panel: CounterPanel) -> float:
    if not panel.has_rows:
        return 3.4
    return 1.2 + (0.26 if panel.ranked else 0.5) * min(len(panel.members), MOST_ROWS)


def _draw_distribution(ax: Axes, panel: CounterPanel) -> None:
    (tally,) = panel.members.values()
    found, bars = tally.estimate(), bars_of(tally.values)
    shares = np.bincount(bars.bar_of_value, tally.times, len(bars.centres)) / found.n
    ax.bar(bars.centres, shares, bars.width, color=BLUE)
    if len(bars.centres) <= MOST_LABELLED_BARS:
        label_bars(ax, bars.centres, shares)
    mark_values(ax, bars)
    ax.set_ylim(0, 1.4 * shares.max())
    mark_mean(ax, found, 1.22 * shares.max())
    ax.texts[-1].set_fontsize("small")  # a panel is narrower than a figure
    ax.set_title(_wrapped(panel.title, 55), loc="left")
    ax.set_ylabel(f"Share of {found.n:,}")
    ax.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def _draw_rows(ax: Axes, panel: CounterPanel) -> None:
    """A dot for each mean and a line for its interval. A family's highest is picked out."""
    rows = [(label, tally.estimate()) for label, tally in panel.members.items()]
    by_mean = panel.ranked and not all(label.isdecimal() for label in panel.members)
    if by_mean:
        rows.sort(key=lambda row: -row[1].mean)
    leaders = [label for label, found in rows if by_mean and found.mean == rows[0][1].mean]
    rows = rows[:MOST_ROWS]
    for place, (label, found) in enumerate(rows):
        highest = label in leaders and 2 * len(leaders) <= len(rows)
        colour = ORANGE if highest else BLUE
        ax.plot([found.low, found.high], [place, place], color=colour, alpha=0.45, linewidth=3)
        ax.plot(found.mean, place, "o", color=colour, clip_on=False)
        ax.annotate(
            _mean_text(found, panel),
            (1, place),
            xycoords=("axes fraction", "data"),
            xytext=(4, 0),
            textcoords="offset points",
            va="center",
            color=colour,
            fontweight="bold" if highest else "normal",
        )
    ax.set_yticks(range(len(rows)), [_wrapped(label, 24) for label, _ in rows])
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.grid(axis="y", alpha=0.25)
    ax.set_title(_wrapped(panel.title, 50), loc="left")
    left_out = len(panel.members) - len(rows)
    ax.set_xlabel(
        f"{'Rate' if panel.yes_no else 'Mean'}, with its 95% interval"
        + ("; highest first" if by_mean else "")
        + (f" ({left_out:,} more not shown)" if left_out else "")
    )
    if panel.yes_no:
        ax.xaxis.set_major_formatter(PercentFormatter(xmax=1))
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.set_xlim(0, None if panel.ranked else 1)


def _mean_text(found: Estimate, panel: CounterPanel) -> str:
    if not panel.yes_no:
        return f"{found.mean:.2f}"
    interval = "" if panel.ranked else f"\n{percent(found.low)} to {percent(found.high)}"
    return percent(found.mean) + interval


def _wrapped(text: str, width: int) -> str:
    return literal(textwrap.fill(text, width, max_lines=3, placeholder=" …"))
