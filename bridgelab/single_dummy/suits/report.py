"""What `suit_play` found, as figures, as text and as HTML."""

import math
from dataclasses import dataclass
from html import escape

import pandas as pd

from bridgelab.single_dummy.suits.english import INDENT

MEAN = "mean"
_UNSAID = (
    "If second hand beats the card that you meant to play, win as cheaply as you can, unless you "
    "are ducking. When the line ends, or the suit is sure to run, play from the top."
)
_MODEL = "Exact against the best defence, with all the entries you want."
_ROWS_IN_A_COLUMN = 12
_MOST_COLUMNS = 3


@dataclass(frozen=True, eq=False, repr=False)
class SuitPlay:
    """The best play of a suit, from `suit_play`.

    `line` is the play in English, and `layouts` has the chance of each layout and the tricks that
    the line takes from it. `bounds` has a `low` and a `high` for each of `chances`, and for
    "mean". They differ only if the search was stopped, when the figure itself is NaN.

    >>> play = bl.suit_play("AQT", "xxx")
    >>> play.chances.round(2).to_dict(), round(play.mean_tricks, 2)
    ({1: 1.0, 2: 0.76, 3: 0.24}, 2.0)
    >>> round(float(play.layouts.query("tricks == 3").chance.sum()), 2)
    0.24
    """

    bounds: pd.DataFrame
    line: str
    layouts: pd.DataFrame
    _holdings: tuple[str, str]
    _need: int | None
    _vacant: tuple[int, int]
    _small_cards: str
    _stopped: str  # why, if the work is not finished

    @property
    def chances(self) -> "pd.Series[float]":
        """The best chance of at least each number of tricks. Each may need a line of its own."""
        chances = self._proved().drop(MEAN).rename("chance")
        return chances.set_axis(chances.index.astype(int).rename("tricks"))

    @property
    def mean_tricks(self) -> float:
        """The average of the line that takes most tricks."""
        return float(self._proved()[MEAN])

    def __repr__(self) -> str:
        parts = [self._title(), self._warning(), self._figures().to_string(index=False)]
        parts += [f"{self._aim()}:\n{self.line}"] * bool(self.line)
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{self._title()}</b></p>"]
        if self._stopped:
            parts.append(f"<p><b>{escape(self._warning())}</b></p>")
        if self.line:
            first, *rest = self.line.splitlines()
            parts.append(f'<p style="max-width:48em"><b>{self._aim()}:</b> {first}</p>')
            parts += [
                f'<div style="margin-left:{1.5 * (1 + row.count(INDENT))}em">{row}</div>'
                for row in rest
            ]
        parts.append(_html_table(self._figures()))
        parts.append(f"<div>{''.join(map(_html_table, self._layout_columns()))}</div>")
        notes = [_UNSAID] * self._has_plan()
        if self._small_cards:
            notes.append(f"In the layouts, x stands for any of {' '.join(self._small_cards)}.")
        notes += [_MODEL] * (not self._stopped)
        parts.append(f'<p style="max-width:56em;font-size:85%;opacity:0.8">{" ".join(notes)}</p>')
        return "".join(parts)

    def _proved(self) -> "pd.Series[float]":
        return self.bounds.low.where(self.bounds.low == self.bounds.high)

    def _has_plan(self) -> bool:
        return bool(self.layouts.tricks.notna().all())

    def _title(self) -> str:
        title = "North {} opposite South {}".format(*self._holdings)
        if self._vacant != (13, 13):
            title += ", with vacant places West {} and East {}".format(*self._vacant)
        return title

    def _warning(self) -> str:
        if not self._stopped:
            return ""
        notes = [f"Not finished. {self._stopped}."]
        if self._proved().isna().any():
            notes.append("A range gives only the bounds on a figure.")
        if not self.line:
            notes.append("There is no line yet.")
            notes += ["One comes sooner if you say how many tricks you need (need=)."] * (
                self._need is None
            )
        return " ".join(notes)

    def _aim(self) -> str:
        return f"For {self._need or 'most'} trick{'s' * (self._need != 1)}"

    def _figures(self) -> pd.DataFrame:
        """The best figure for each goal, beside what the line gives for it."""
        chance, tricks = self.layouts.chance, self.layouts.tricks.fillna(0)
        # Nobody asks about tricks that cannot be made, nor about fewer than are certain.
        certain = max([1, *self.chances.index[self.chances == 1]])
        rows = []
        for goal in reversed(self.chances.index):
            low, high = self.bounds.low[goal], self.bounds.high[goal]
            if goal == self._need or (goal >= certain and high > 0):
                best = chance_text(low, high)
                rows.append((f"{goal} or more", best, _percent(chance[tricks >= goal].sum())))
        low, high = self.bounds.low[MEAN], self.bounds.high[MEAN]
        best = f"{low:.3f}" if low == high else _range(low, high, 3)
        rows.append(("Average", best, f"{(chance * tricks).sum():.3f}"))
        figures = pd.DataFrame(rows, columns=["Tricks", "Best possible", "This line"])
        return figures if self._has_plan() else figures.drop(columns="This line")

    def _layout_columns(self) -> list[pd.DataFrame]:
        """The layouts, cut into tables that stand side by side."""
        shown = self.layouts.assign(chance=self.layouts.chance.map(_percent))
        shown = shown.dropna(axis="columns").rename(columns=str.capitalize)
        columns = min(math.ceil(len(shown) / _ROWS_IN_A_COLUMN), _MOST_COLUMNS)
        rows = math.ceil(len(shown) / columns)
        return [shown[start : start + rows] for start in range(0, len(shown), rows)]


def chance_text(low: float, high: float) -> str:
    """Write a chance, or its bounds if it is not yet proved."""
    return _percent(low) if low == high else _range(100 * low, 100 * high, 2, "%")


def _percent(chance: float) -> str:
    """Write a chance to two places, but never rounded to impossible or to certain."""
    if chance == 0 or math.isclose(chance, 1, rel_tol=1e-12):
        return f"{chance:.0%}"
    text = f"{chance:.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def _range(low: float, high: float, places: int, unit: str = "") -> str:
    """Write two bounds, rounded outward so that they still hold."""
    scale = 10**places
    low, high = math.floor(low * scale) / scale, math.ceil(high * scale) / scale
    return f"between {low:.{places}f}{unit} and {high:.{places}f}{unit}"


def _html_table(table: pd.DataFrame) -> str:
    style = "display:inline-block;vertical-align:top;margin:0.5em 2em 0 0"
    return f'<div style="{style}">{table.to_html(index=False, border=0)}</div>'
