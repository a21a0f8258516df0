"""Compass diagrams of a table's deals."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import wrap
from typing import Any, NamedTuple

import pandas as pd
from pandas.api.types import is_scalar

from bridgelab.arguments import whole_number
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.diagrams import compass_html, compass_text
from bridgelab.cards.seats import SEATS, STRAINS
from bridgelab.frames.table import Deals, as_table, checked_hands

_LABELS = {"board": "Board", "dealer": "Dealer", "vul": "Vul"}
_MOST_LISTED = 4
_NOTE_WIDTH = 20


class Board(NamedTuple):
    hands: list[int]
    caption: list[str]
    tricks: list[str]
    notes: list[str]


@dataclass(frozen=True, repr=False)
class Diagrams:
    """Drawn in a notebook, and printed as text elsewhere."""

    boards: list[Board]
    footer: str

    def __repr__(self) -> str:
        texts = [
            "\n".join(
                [compass_text(hands, [", ".join(caption)] if caption else []), *tricks, *notes]
            )
            for hands, caption, tricks, notes in self.boards
        ]
        return "\n\n".join(filter(None, [*texts, self.footer]))

    def _repr_html_(self) -> str:
        diagrams = "".join(
            compass_html(
                hands,
                caption,
                [*tricks, *(part for note in notes for part in wrap(note, _NOTE_WIDTH))],
            )
            for hands, caption, tricks, notes in self.boards
        )
        return f"<div>{diagrams}<div>{self.footer}</div></div>"


def show(deals: Deals, *, limit: int | None = 24) -> Diagrams:
    """Compass diagrams of the first `limit` deals (all, with `None`), with their trick counts.

    >>> print(bl.show(bl.frame("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..")))  # doctest: +ELLIPSIS
    Board 1, Dealer N, Vul none
                ♠ AQ
                ♥ 4
    ...
    """
    table = as_table(deals)
    shown = table if limit is None else table.head(whole_number("limit", limit, 1))
    boards = boards_of(shown)
    footer = "" if boards else "No deals."
    if len(shown) < len(table):
        footer = f"The first {len(shown):,} of {len(table):,} deals. limit=None shows them all."
    return Diagrams(boards, footer)


def boards_of(table: pd.DataFrame) -> list[Board]:
    return [
        Board(hands, _caption(row), _tricks(row), _notes(row))
        for hands, row in zip(checked_hands(table).tolist(), table.to_dict("records"), strict=True)
    ]


def _caption(row: dict[Any, Any]) -> list[str]:
    return [f"{label} {row[name]}" for name, label in _LABELS.items() if pd.notna(row.get(name))]


def _notes(row: dict[Any, Any]) -> list[str]:
    known = {name: value for name, value in row.items() if is_scalar(value) and pd.notna(value)}
    notes = [str(known["label"])] if "label" in known else []
    if "contract" in known:
        notes.append(
            str(known["contract"]) + (f", {known['result']} tricks" if "result" in known else "")
        )
    if "ns_score" in known:
        notes.append(f"Score NS {known['ns_score']}")
    if "par_score" in known:
        contracts = f": {known['par_contract']}" if "par_contract" in known else ""
        notes.append(f"Par NS {known['par_score']}{contracts}")
    return [*notes, *str(known.get("remarks", "")).splitlines()]


def _tricks(row: dict[Any, Any]) -> list[str]:
    """A line for each result, or a grid when there are many."""
    known = {
        target: row[target.column] for target in ALL_TARGETS if pd.notna(row.get(target.column))
    }
    if len(known) <= _MOST_LISTED:
        return [f"{strain} by {seat}: {tricks}" for (strain, seat), tricks in known.items()]
    lines = [" " + "".join(f"{strain:>3}" for strain in STRAINS)]
    for seat in (*SEATS[::2], *SEATS[1::2]):
        cells = (row[t.column] if t in known else "-" for t in ALL_TARGETS if t.declarer is seat)
        lines.append(seat + "".join(f"{cell:>3}" for cell in cells))
    return lines
