"""A grid of the 52 cards."""

import functools
from collections.abc import Callable

import ipywidgets

from bridgelab.cards.bits import HAND_SIZE, RANK_LETTERS
from bridgelab.cards.card import Card
from bridgelab.cards.diagrams import strain_html
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SUITS
from bridgelab.widgets.views.controls import styled, toggle


class Picker:
    def __init__(self, on_pick: Callable[[Hand], object]) -> None:
        self._on_pick, self._held = on_pick, Hand()
        self._buttons, cells = {}, []
        for suit in reversed(SUITS):
            cells.append(ipywidgets.HTML(strain_html(suit)))
            for rank in reversed(RANK_LETTERS):
                card = Card(suit, rank)
                picked = functools.partial(self._picked, card)
                self._buttons[card] = toggle(rank, picked, tooltip=f"{suit.symbol}{rank}")
                cells.append(self._buttons[card])
        self.widget = styled(ipywidgets.GridBox(cells), "bl-picker")

    def show(self, held: Hand | None, taken: Hand) -> None:
        """`taken` are the other seats' cards. Unreadable text must not be picked over."""
        self._held = held or Hand()
        closed = held is None or len(held) >= HAND_SIZE
        for card, button in self._buttons.items():
            button.value = card in self._held
            button.disabled = card not in self._held and (closed or card in taken)

    def _picked(self, card: Card, wanted: bool) -> None:
        if wanted != (card in self._held):  # or else it was `show` that moved the button
            self._on_pick(self._held | card if wanted else self._held - card)
