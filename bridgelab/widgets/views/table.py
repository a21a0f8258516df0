"""The whole set-up: four seats round a sample deal, and the question under them."""

from collections.abc import Callable
from html import escape

import ipywidgets

from bridgelab.cards.diagrams import compass_html
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS, SIDE_NAMES, SIDES
from bridgelab.widgets.model.describing import cards_of
from bridgelab.widgets.model.feedback import Feedback
from bridgelab.widgets.model.setup import LARGEST_SEED, MOST_DEALS, Setup
from bridgelab.widgets.views.controls import Form, Note, column, mark, reveal, row, sized, styled
from bridgelab.widgets.views.seats import Panel, SeatPanel, SidePanel

_QUESTIONS = {
    "tricks": "Tricks in a contract",
    "compare": "Which contract?",
    "lead": "Which lead?",
    "par": "Par",
    "deal": "Just deal",
}
_DEALERS = {"": "in turn", **{str(seat): seat.full_name for seat in SEATS}}
_VULS = {"": "in turn", "none": "nobody", **SIDE_NAMES, "both": "both"}


class QuestionPanel(Panel):
    def __init__(self, setup: Setup, on_change: Callable[[], object]) -> None:
        self._setup, self._on_change = setup, on_change
        form = Form(setup, self._changed, "80px")
        self._contract = sized(form.text("contract", "Contract", "4S by S"), 200)
        self._contracts = sized(form.text("contracts", "Contracts", "3NT by S, 4S by N"), 330)
        self._side = sized(form.choice("side", "Score for", SIDE_NAMES), 210)
        asked = sized(form.choice("question", "Question", _QUESTIONS), 260)
        numbers = [
            sized(form.number("num", "Deals", 1, MOST_DEALS), 170),
            sized(form.choice("dealer", "Dealer", _DEALERS), 180),
            sized(form.choice("vul", "Vulnerable", _VULS), 210),
            sized(form.number("seed", "Seed", 0, LARGEST_SEED), 170),
        ]
        rows = [[asked, self._contract, self._contracts, self._side], numbers]
        super().__init__("question", [row(controls, "bl-row") for controls in rows])
        self._reveal()

    def _changed(self) -> None:
        self._reveal()
        self._on_change()

    def _reveal(self) -> None:
        reveal(self._contract, self._setup.question in ("tricks", "lead"))
        for control in (self._contracts, self._side):
            reveal(control, self._setup.question == "compare")


class TableView:
    def __init__(self, setup: Setup, on_change: Callable[[], object]) -> None:
        self._setup, self._on_change = setup, on_change
        self._seats = {seat: SeatPanel(seat, setup.seat(seat), self._changed) for seat in SEATS}
        sides = {side: SidePanel(side, getattr(setup, side), self._changed) for side in SIDES}
        question = QuestionPanel(setup, self._changed)
        self._panels: dict[str, Panel] = {str(s): panel for s, panel in self._seats.items()}
        self._panels |= {**sides, "question": question}
        self._notes = {name: Note(f"bl-{name}") for name in ("sample", "english", "odds")}
        for name, note in self._notes.items():
            note.widget.layout.grid_area = name
        self._notes["english"].say("Getting ready. The very first time, this takes some seconds.")
        cells = [part.widget for part in (*self._seats.values(), *sides.values())]
        cells += [note.widget for note in self._notes.values()]
        self.widget = column([styled(ipywidgets.GridBox(cells), "bl-table"), question.widget])
        self._show_taken()

    def show_feedback(self, feedback: Feedback) -> None:
        self._notes["english"].say(feedback.english)
        self._notes["odds"].html(f"<b>{escape(feedback.odds)}</b>" if feedback.odds else "")
        if feedback.sample is None:
            self._notes["sample"].say("No sample turned up at once, so a run may be slow.")
        else:
            self._notes["sample"].html(compass_html(feedback.sample, ["A sample"]))
        for name, panel in self._panels.items():
            panel.show_problem(feedback.doubts.get(name))
        self._dim(False)

    def show_problem(self, problem: Exception) -> None:
        """In the panels that it concerns; or, if it names none, under the question."""
        places = getattr(problem, "places", ()) or ("question",)
        for name, panel in self._panels.items():
            panel.show_problem(problem if name in places else None)
        self._dim(bool(set(places) - {"question"}))

    def _dim(self, dimmed: bool) -> None:
        for note in self._notes.values():
            mark(note.widget, "bl-stale", dimmed)

    def _changed(self) -> None:
        self._show_taken()
        self._on_change()

    def _show_taken(self) -> None:
        hands = {seat: cards_of(self._setup.seat(seat)) or Hand() for seat in SEATS}
        for seat, panel in self._seats.items():
            taken = [card for other in SEATS if other is not seat for card in hands[other].cards]
            panel.show_taken(Hand(set(taken)))
