"""Which rows each bar, point or cell of a plot stands for, so that it can be clicked."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

Span = tuple[float, float]


class Region(NamedTuple):
    """A part of a plot, and the labels of the rows that it stands for."""

    words: str
    rows: pd.Index
    x: Span
    y: Span
    """From `regions`, these are shares of the picture's width and height, from its top left."""


_NOTED: WeakKeyDictionary[Axes, list[tuple[str, pd.Index, Span, Span | None]]] = WeakKeyDictionary()


def note_region(ax: Axes, words: str, rows: pd.Index, x: Span, y: Span | None = None) -> None:
    """Remember the rows behind a box in data coordinates. With no `y`, it has the full height."""
    if len(rows):
        _NOTED.setdefault(ax, []).append((words, rows, x, y))


def regions(ax: Axes) -> list[Region]:
    """List the regions of a plot. Call this after saving the figure, which settles its layout."""
    to_picture = ax.transData + ax.figure.transFigure.inverted()
    found = []
    for words, rows, x, y in _NOTED.get(ax, []):
        corners = to_picture.transform(np.transpose([x, y or ax.get_ylim()]))
        (left, bottom), (right, top) = np.sort(corners, axis=0).tolist()
        found.append(Region(words, rows, (left, right), (1 - top, 1 - bottom)))
    return found
