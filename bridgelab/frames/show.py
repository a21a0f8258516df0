"""`show`: diagrams of a table's deals."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from bridgelab.arguments import whole_number
from bridgelab.cards.diagrams import without_formulas
from bridgelab.frames.game_diagram import GameDiagram
from bridgelab.frames.games import games_in, seats_to_hide
from bridgelab.frames.provenance import fit_to_publish
from bridgelab.frames.table import Deals, as_table

_BOX = (
    "box-sizing:border-box;width:24.5em;max-width:100%;padding:0.6em;"
    "border:1px solid rgba(128,128,128,0.4);border-radius:6px"
)


@dataclass(frozen=True, repr=False)
class Diagrams:
    """Drawn in a notebook, and printed as text elsewhere."""

    boards: list[GameDiagram]
    footer: str

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [*(board.text() for board in self.boards), self.footer]))

    def _repr_html_(self) -> str:
        boxes = "".join(f'<div style="{_BOX}">{board.html()}</div>' for board in self.boards)
        return without_formulas(
            f'<div style="display:flex;flex-wrap:wrap;gap:8px">{boxes}</div>{self.footer}'
        )


def show(deals: Deals, *, limit: int | None = 24, hide: object = None) -> Diagrams:
    """Draw the first `limit` deals (all, with `None`), with their auctions, play and results.

    `hide` leaves hands out: seats such as "EW", or "defenders" or "all but leader".

    >>> print(bl.show("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", hide="EW"))  # doctest: +ELLIPSIS
    Board 1, Dealer N, Vul none
                ♠ AQ
                ♥ 4
                ♦ 2
                ♣ -
    <BLANKLINE>
                ♠ 32
    ...
    """
    table = as_table(deals)
    shown = table if limit is None else table.head(whole_number("limit", limit, 1))
    boards = diagrams_of(fit_to_publish(shown), hide)
    footer = "" if boards else "No deals."
    if len(shown) < len(table):
        footer = f"The first {len(shown):,} of {len(table):,} deals. limit=None shows them all."
    return Diagrams(boards, footer)


def diagrams_of(table: pd.DataFrame, hide: object, answers: bool = True) -> list[GameDiagram]:
    hidden_in = seats_to_hide(hide)
    return [GameDiagram(game, hidden_in(game), answers) for game in games_in(table)]
