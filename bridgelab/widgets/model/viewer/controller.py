"""Answers each click at once, and lets the solver catch up on threads."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from bridgelab.cards.contract import Contract
from bridgelab.errors import InputError, collected_warnings
from bridgelab.widgets.model.background import Background, Data, Show, in_words
from bridgelab.widgets.model.uploads import LARGEST_UPLOAD, uploaded_deals
from bridgelab.widgets.model.viewer.boards import Boards
from bridgelab.widgets.model.viewer.goals import Goal
from bridgelab.widgets.model.viewer.scene import scene_of
from bridgelab.widgets.model.viewer.solutions import Solutions
from bridgelab.widgets.model.viewer.viewing import Viewing

ENGINE_PAUSE_SECONDS = 0.5
"""Before each of the engine's cards, so that the play can be followed; twice that before a lead."""

ACTIONS: dict[str, Callable[..., None]] = {
    action.__name__: action
    for action in (
        *(Viewing.turn_to, Viewing.step_boards, Viewing.choose_table),
        *(Viewing.type_contract, Viewing.choose_target),
        *(Viewing.choose_role, Viewing.show_answers, Viewing.toggle_hand),
        *(Viewing.play_card, Viewing.play_best, Viewing.return_to_record),
        *(Viewing.go_to, Viewing.step_cards, Viewing.step_tricks, Viewing.go_to_next_mistake),
    )
}


class Controller:
    """Owns a `Viewing`, and gives `draw` a new scene whenever there is something new to see."""

    def __init__(self, draw: Callable[[Data], object]) -> None:
        self._draw = draw
        self.viewing: Viewing | None = None
        self._problem, self._answered = "", 0
        # A Background holds its own lock while it reports an error, so start none under this one.
        self._lock = threading.RLock()
        self._table_work, self._play_work = Background(self._fail), Background(self._fail)
        self._file_work = Background(self._fail)
        self._tabled: Solutions | None = None

    def open(self, table: pd.DataFrame, contract: str | Contract | None = None) -> None:
        """Show these deals."""
        if table.empty:
            raise InputError("there are no deals to view")
        asked = None if contract is None else Goal.of(contract)
        boards = Boards(table, contract)
        with self._lock:
            self.viewing = Viewing(boards, asked)
        self._catch_up()

    def open_files(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Show the deals of uploaded files. If they cannot be read, the present ones stay."""

        def work(show: Show) -> None:
            with collected_warnings() as warnings:
                table = uploaded_deals(files)
            self._problem = "\n".join(warnings)
            show(self.redraw if table.empty and self._problem else lambda: self.open(table))

        self._acknowledge()
        self.redraw()
        self._file_work.start(work)

    def act(self, action: str, *values: Any) -> None:
        """Do one of `ACTIONS`. An error is drawn, since one that is raised would show nowhere."""
        with self._lock:
            self._acknowledge()
            try:
                if self.viewing:
                    ACTIONS[action](self.viewing, *values)
            except Exception as error:
                self._problem = in_words(error)
        self._catch_up()

    def close(self) -> None:
        for work in (self._file_work, self._table_work, self._play_work):
            work.stop()
        with self._lock:
            self.viewing = None

    def _acknowledge(self) -> None:
        """Count the click, so that the page sees an answer even if nothing else has changed."""
        self._problem, self._answered = "", self._answered + 1

    def _fail(self, error: Exception) -> None:
        self._problem = in_words(error)
        self.redraw()

    def redraw(self) -> None:
        with self._lock:
            self._draw(
                {
                    "board": self.viewing and scene_of(self.viewing),
                    "problem": self._problem,
                    "answered": self._answered,
                    "largestUpload": LARGEST_UPLOAD,
                }
            )

    def _catch_up(self) -> None:
        """Draw, and start to solve. The work reads the state for itself, and so is up to date."""
        self.redraw()
        with self._lock:
            if not (viewing := self.viewing):
                return
            solutions = viewing.solutions if viewing.can_be_played else None
            is_new, self._tabled = solutions is not self._tabled, solutions
        self._play_work.start(self._solve_the_play)
        if is_new:  # the trick table has a thread of its own, which a click must not restart
            self._table_work.start(self._solve_the_table)

    def _solve_the_table(self, _: Show) -> None:
        if (solutions := self._tabled) and not solutions.table:
            solutions.find_table()
            self._catch_up()

    def _solve_the_play(self, show: Show) -> None:
        """Mark the cards; then look for the cards that cost, and play for the engine."""
        with self._lock:
            if not (viewing := self.viewing):
                return
            play, line, solutions = viewing.play, viewing.whole_line, viewing.solutions
            engines_turn, reviewing = viewing.is_engines_turn, viewing.shows_answers
        if not (play and line):
            return
        due = time.monotonic() + ENGINE_PAUSE_SECONDS * (1 if play.trick else 2)
        if not solutions.totals(play):
            solutions.find_totals(play)
            show(self.redraw)
        if reviewing and solutions.final_total(line) is None:
            solutions.find_mistakes(line)
            show(self.redraw)

        def move() -> None:
            with self._lock:
                if viewing.play != play or not viewing.is_engines_turn:
                    return
                viewing.play_for_the_engine()
            self._catch_up()

        if engines_turn:
            time.sleep(max(due - time.monotonic(), 0))
            show(move)
