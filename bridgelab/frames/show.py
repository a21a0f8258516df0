"""Compass diagrams of a table's deals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pandas as pd

from bridgelab.arguments import whole_number
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.diagrams import compass_html, compass_text
from bridgelab.cards.seats import SEATS, STRAINS
from bridgelab.frames.table import Deals, as_table, checked_hands

_LABELS = {"board": "Board", "dealer": "Dealer", "vul": "Vul"}
_MOST_LISTED = 4


@dataclass(frozen=True, repr=False)
class Diagrams:
    """Drawn in a notebook, and printed as text elsewhere."""

    boards: list[tuple[list[int], list[str], list[str]]]
    """The hands, caption and trick counts of each."""
    footer: str

    def __repr__(self) -> str:
        texts = [
            "\n".join([compass_text(hands, [", ".join(caption)] if caption else []), *tricks])
            for hands, caption, tricks in self.boards
        ]
        return "\n\n".join(filter(None, [*texts, self.footer]))

    def _repr_html_(self) -> str:
        diagrams = "".join(compass_html(*board) for board in self.boards)
        return f"<div>{diagrams}<div>{self.footer}</div></div>"


def show(deals: Deals, *, limit: int | None = 24) -> Diagrams:
    """Compass diagrams of the first `limit` deals (all, with `None`), with their trick counts."""
    table = as_table(deals)
    shown = table if limit is None else table.head(whole_number("limit", limit, 1))
    boards = [
        (hands, _caption(row), _tricks(row))
        for hands, row in zip(checked_hands(shown).tolist(), shown.to_dict("records"), strict=True)
    ]
    footer = "" if boards else "No deals."
    if len(shown) < len(table):
        footer = f"The first {len(shown):,} of {len(table):,} deals. limit=None shows them all."
    return Diagrams(boards, footer)


def _caption(row: dict[Any, Any]) -> list[str]:
    return [f"{label} {row[name]}" for name, label in _LABELS.items() if pd.notna(row.get(name))]


def _tricks(row: dict[Any, Any]) -> list[str]:
    """A line for each result, or a grid when there are many."""
    known = {
        target: row[target.column] for target in ALL_TARGETS if pd.notna(row.get(target.column))
    }
    if len(known) <= _MOST_LISTED:
        return [f"{strain} by {seat}: {tricks}" for (strain, seat), tricks in known.items()]
    lines = [" " + "".join(f"{strain:>3}" for strain in STRAINS)]
    for seat in SEATS:
        cells = (row[t.column] if t in known else "-" for t in ALL_TARGETS if t.declarer is seat)
        lines.append(seat + "".join(f"{cell:>3}" for cell in cells))
    return lines
