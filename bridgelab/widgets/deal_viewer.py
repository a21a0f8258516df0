"""`DealViewer`: page through deals, and play them out."""

import functools
from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets
import pandas as pd

from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract, as_target
from bridgelab.cards.diagrams import compass_html
from bridgelab.errors import InputError
from bridgelab.frames.show import boards_of
from bridgelab.frames.table import Deals, as_table
from bridgelab.widgets.model.background import TYPING_SECONDS, Background, Show
from bridgelab.widgets.model.viewing import Position, Sight, Viewing
from bridgelab.widgets.views.controls import Note, button, column, reveal, root, row, sized


class DealViewer:
    """Shows each deal with its trick table and par, and lets you play it out double dummy.

    Each legal card is marked with declarer's total after it. `contract` is the one to start in;
    by default it is the deal's own, or else par.

    >>> bl.DealViewer(bl.deal(3), contract="4S by N")
    DealViewer of 3 deals: run this cell in a notebook to use it
    """

    def __init__(self, deals: Deals, *, contract: str | Contract | None = None) -> None:
        table = as_table(deals)
        if table.empty:
            raise InputError("there are no deals to view")
        if contract is not None:
            as_target(contract)
        self._viewing = Viewing(table, None if contract is None else str(contract))
        self._position, self._offered = Position(0), list[Card]()
        self._diagram, self._table, self._state = Note("bl-diagram"), Note(), Note("bl-state")
        self._background = Background(self._state.warn)
        self._number = ipywidgets.BoundedIntText(1, min=1, max=len(table), description="Deal")
        self._number.observe(lambda change: self._turn_to(change.new - 1), "value")
        self._contract = ipywidgets.Text(description="Contract")
        self._contract.observe(lambda change: self._play_in(change.new.strip()), "value")
        self._back = button("Previous", lambda: self._step(-1))
        self._on = button("Next", lambda: self._step(1))
        self._undo = button("Undo", lambda: self._take_back(-1))
        self._restart = button("Restart", lambda: self._take_back(0))
        self._cards = [button("", functools.partial(self._play, at)) for at in range(HAND_SIZE)]
        count = ipywidgets.Label(f"of {len(table):,}")
        self._number.style.description_width = "initial"
        paging = [self._back, self._on, sized(self._number, 130), count, sized(self._contract, 220)]
        playing = column([self._state.widget, row(self._cards, "bl-row", "bl-cards")])
        self._widget = root(
            [
                row([*paging, self._undo, self._restart], "bl-row"),
                row([sized(self._diagram.widget, 360), self._table.widget], "bl-row"),
                playing,
            ],
            "bl-viewer",
        )
        self._turn_to(0)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"DealViewer of {len(self._viewing):,} deals: run this cell in a notebook to use it"

    def _step(self, rows: int) -> None:
        self._number.value += rows

    def _turn_to(self, number: int) -> None:
        self._back.disabled, self._on.disabled = number == 0, number == len(self._viewing) - 1
        self._show_board(self._viewing.plain(number), ())
        self._move_to(self._position._replace(row=number, line=()))

    def _play_in(self, contract: str) -> None:
        self._show_board(self._viewing.plain(self._position.row), ())
        self._move_to(Position(self._position.row, contract), patience=TYPING_SECONDS)

    def _play(self, place: int) -> None:
        if place < len(self._offered):  # or else it was clicked again before it had gone
            self._move_to(
                self._position._replace(line=(*self._position.line, self._offered[place]))
            )

    def _take_back(self, end: int) -> None:
        self._move_to(self._position._replace(line=self._position.line[:end]))

    def _move_to(self, position: Position, patience: float = 0) -> None:
        def work(show: Show) -> None:
            show(self._show_waiting)
            sight = self._viewing.sight(position)
            show(lambda: self._show_sight(sight))

        self._position, self._offered = position, []
        self._undo.disabled = self._restart.disabled = not position.line
        self._background.start(work, patience=patience)

    def _show_waiting(self) -> None:
        self._offered = []
        for card in self._cards:
            card.disabled = True
            reveal(card, bool(card.description and card.layout.display is None))
        if not self._position.line:
            self._state.say("Solving…")

    def _show_board(self, board: pd.DataFrame, played: Iterable[Card]) -> None:
        hands, caption, tricks, notes = boards_of(board)[0]
        gone = sum(card.bits for card in played)
        self._diagram.html(
            compass_html([hand if hand < 0 else hand & ~gone for hand in hands], caption)
        )
        table = "\n".join(tricks)
        lines = "".join(f"<div>{escape(note)}</div>" for note in notes)
        self._table.html(f'<div style="font-family:monospace;white-space:pre">{table}</div>{lines}')

    def _show_sight(self, sight: Sight) -> None:
        self._show_board(sight.board, self._position.line)
        self._contract.placeholder = sight.contract
        self._state.html(_state_html(sight))
        self._offered = list(sight.results)
        for place, control in enumerate(self._cards):
            reveal(control, place < len(self._offered))
        for control, (card, total) in zip(self._cards, sight.results.items(), strict=False):
            control.description = f"{card.suit.symbol}{str(card)[1]}: {total}"
            control.button_style = "success" if total == sight.best else ""
            control.disabled = False


def _state_html(sight: Sight) -> str:
    play = sight.play
    played = sight.tricks_played
    lines = [
        f"<b>{escape(sight.contract)}</b>. Declarer has won {play.declarer_tricks}, and the "
        f"defenders {played - play.declarer_tricks}."
    ]
    if sight.last_trick:
        lines.append(f"Last trick: {' '.join(card._repr_html_() for card in sight.last_trick)}")
    if play.trick:
        cards = (
            f"{play.leader.after(n)} {card._repr_html_()}" for n, card in enumerate(play.trick)
        )
        lines.append(f"This trick: {', '.join(cards)}")
    if sight.results:
        lines.append(
            f"<b>{play.to_play.full_name} to play.</b> Each card shows declarer's total after it, "
            f"and the best give {sight.best}."
        )
    return "<br>".join(lines)
