"""One deal of a table, with the controls to page through them and to play it out."""

import functools
from collections.abc import Iterable
from html import escape

import ipywidgets
import pandas as pd

from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import as_target
from bridgelab.cards.play import Play
from bridgelab.frames.game_diagram import GameDiagram
from bridgelab.frames.games import Game, games_in
from bridgelab.widgets.model.background import TYPING_SECONDS, Background, Show
from bridgelab.widgets.model.viewing import Position, Sight, Viewing
from bridgelab.widgets.views.controls import Note, button, reveal, root, row, sized


class ViewerView:
    def __init__(self, viewing: Viewing, position: Position) -> None:
        self._viewing, self.position = viewing, position
        self._shown: Sight | None = None
        self._diagram, self._table, self._state = Note("bl-diagram"), Note(), Note("bl-state")
        self._background = Background(self._show_error)
        number = {"min": 1, "max": len(viewing), "style": {"description_width": "initial"}}
        self._number = ipywidgets.BoundedIntText(position.row + 1, description="Deal", **number)
        self._number.observe(lambda change: self._turn_to(change.new - 1), "value")
        self._contract = ipywidgets.Text(position.contract, description="Contract")
        self._contract.observe(lambda change: self._play_in(change.new.strip()), "value")
        self._back = button("Previous", lambda: self._step(-1))
        self._on = button("Next", lambda: self._step(1))
        self._undo = button("Undo", lambda: self._take_back(-1))
        self._restart = button("Restart", lambda: self._take_back(0))
        self._cards = [button("", functools.partial(self._play, at)) for at in range(HAND_SIZE)]
        count = ipywidgets.Label(f"of {len(viewing):,}")
        paging = [self._back, self._on, sized(self._number, 130), count, sized(self._contract, 220)]
        parts = [
            row([*paging, self._undo, self._restart], "bl-row"),
            row([sized(self._diagram.widget, 360), self._table.widget], "bl-row"),
            self._state.widget,
            row(self._cards, "bl-row", "bl-cards"),
        ]
        self.widget = root(parts, "bl-viewer")
        self._move_to(position)

    def close(self) -> None:
        self._background.stop()

    def _step(self, rows: int) -> None:
        self._number.value += rows

    def _turn_to(self, number: int) -> None:
        self._move_to(self.position._replace(row=number, line=()))

    def _play_in(self, contract: str) -> None:
        """The play stands until another contract has been read."""

        def work(show: Show) -> None:
            if contract:
                as_target(contract)
            same = contract == self.position.contract
            show(
                lambda: self._move_to(
                    self.position if same else Position(self.position.row, contract)
                )
            )

        self._background.start(work, patience=TYPING_SECONDS)

    def _play(self, place: int) -> None:
        sight = self._shown  # a card may be clicked again before it has gone
        if sight and sight.position == self.position and place < len(sight.results):
            line = (*self.position.line, list(sight.results)[place])
            self._move_to(self.position._replace(line=line))

    def _take_back(self, end: int) -> None:
        self._move_to(self.position._replace(line=self.position.line[:end]))

    def _move_to(self, position: Position) -> None:
        def work(show: Show) -> None:
            show(lambda: self._show_waiting(position))
            sight = self._viewing.sight(position)
            show(lambda: self._show_sight(sight))

        self.position = position
        self._back.disabled = position.row == 0
        self._on.disabled = position.row == len(self._viewing) - 1
        self._undo.disabled = self._restart.disabled = not position.line
        self._background.start(work)

    def _show_waiting(self, position: Position) -> None:
        for card in self._cards:
            card.disabled = True
        if not position.line or not self._shown:
            self._show_board(self._viewing.plain(position.row), position.line)
            self._contract.placeholder = ""
            self._offer(0)
            self._state.say("Solving…")

    def _show_error(self, error: Exception) -> None:
        self._offer(0)
        self._state.warn(error)

    def _offer(self, count: int) -> None:
        for place, control in enumerate(self._cards):
            reveal(control, place < count)

    def _show_board(self, board: pd.DataFrame, played: Iterable[Card]) -> None:
        game, gone = games_in(board)[0], sum(card.bits for card in played)
        held = tuple(hand if hand == MISSING else hand & ~gone for hand in game.hands)
        self._diagram.html(GameDiagram(Game(held, game.cells)).html())

    def _show_sight(self, sight: Sight) -> None:
        self._shown = sight
        self._show_board(sight.board, sight.position.line)
        self._contract.placeholder = sight.contract
        self._state.html(_state_html(sight))
        for control, (card, total) in zip(self._cards, sight.results.items(), strict=False):
            control.description = f"{card.suit.symbol}{str(card)[1]}: {total}"
            control.button_style = "success" if total == sight.best else ""
            control.disabled = False
        self._offer(len(sight.results))


def _state_html(sight: Sight) -> str:
    play, lost = sight.play, len(sight.position.line) // 4 - sight.play.declarer_tricks
    lines = [
        f"<b>{escape(sight.contract)}</b>. Declarer has won {play.declarer_tricks}, and the "
        f"defenders {lost}."
    ]
    if sight.last_trick:
        lines.append(f"Last trick: {_trick_html(sight.last_trick)}, won by {play.leader.full_name}")
    if play.trick:
        lines.append(f"This trick: {_trick_html(play)}")
    if sight.results:
        lines.append(
            f"<b>{play.to_play.full_name} to play.</b> Each card shows declarer's total after it, "
            f"and the best give {sight.best}."
        )
    return "<br>".join(lines)


def _trick_html(play: Play) -> str:
    cards = enumerate(play.trick)
    return ", ".join(f"{play.leader.after(place)} {card._repr_html_()}" for place, card in cards)
