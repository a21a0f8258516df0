"""The panels round the table: one for each seat, and one for each partnership."""

from collections.abc import Callable
from typing import Any

from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SIDE_NAMES, Seat
from bridgelab.widgets.model.describing import cards_of
from bridgelab.widgets.model.setup import MOST_DESCRIPTIONS, Description, SeatSetup, SideSetup
from bridgelab.widgets.views.controls import (
    Form,
    Note,
    button,
    column,
    mark,
    reveal,
    row,
    title,
    toggle,
)
from bridgelab.widgets.views.description import DescriptionView
from bridgelab.widgets.views.picker import Picker

_FIT_SUITS = {
    "any": "any suit",
    "major": "a major",
    "S": "spades",
    "H": "hearts",
    "D": "diamonds",
    "C": "clubs",
}


class Panel:
    """A box that can show a mistake of its own."""

    def __init__(self, name: str, children: list[Any], *classes: str) -> None:
        self._problem = Note()
        self.widget = column([*children, self._problem.widget], f"bl-{name}", *classes)
        self.widget.layout.grid_area = str(name)

    def show_problem(self, problem: Exception | None) -> None:
        mark(self.widget, "bl-wrong", problem is not None)
        if problem:
            self._problem.warn(problem)
        else:
            self._problem.say("")


class SidePanel(Panel):
    def __init__(self, side: str, part: SideSetup, on_change: Callable[[], object]) -> None:
        form = Form(part, on_change)
        controls = [
            title(f"{SIDE_NAMES[side]} together"),
            form.text("points", "Points", "such as 25+"),
            form.choice("fit_suit", "Fit in", _FIT_SUITS),
            form.text("fit", "Fit length", "such as 8+ or 0-7"),
        ]
        super().__init__(side, controls, "bl-panel", "bl-side")


class SeatPanel(Panel):
    def __init__(self, seat: Seat, part: SeatSetup, on_change: Callable[[], object]) -> None:
        self._part, self._on_change = part, on_change
        self._picker: Picker | None = None
        self._taken = Hand()
        self._views = [DescriptionView(part.any_of[0], on_change)]
        self._cards = Form(part, on_change).text("cards", "Cards", "such as AK4.QT2.K8.J9653")
        self._picker_place, self._extras = column([]), column([])
        self._or = button("Or…", lambda: self._add(part.any_of), tooltip="Add another kind of hand")
        self._not = button(
            "But not…", lambda: self._add(part.none_of), tooltip="Rule out a kind of hand"
        )
        self._adders = row([self._or, self._not])
        self._more = toggle(
            "More", self._show_details, tooltip="Suits, alternatives and exclusions"
        )
        heading = row([title(seat.full_name), toggle("Pick cards", self._show_picker), self._more])
        parts = [heading, self._cards, self._picker_place, self._views[0].widget, self._extras]
        super().__init__(seat, [*parts, self._adders], "bl-panel")
        for group, first in ((part.any_of, 1), (part.none_of, 0)):
            for description in group[first:]:
                self._show_extra(group, description)
        self._more.value = len(self._views) > 1 or self._views[0].has_details
        self._show_details(self._more.value)

    def show_taken(self, taken: Hand) -> None:
        self._taken = taken
        if self._picker:
            self._picker.show(cards_of(self._part), taken)

    def _show_picker(self, shown: bool) -> None:
        if not self._picker:
            self._picker = Picker(
                lambda hand: setattr(self._cards, "value", str(hand) if hand else "")
            )
            self._picker_place.children = [self._picker.widget]
            self.show_taken(self._taken)
        reveal(self._picker_place, shown)

    def _show_details(self, shown: bool) -> None:
        """Whatever is filled in stays in sight, since it still counts."""
        for view in self._views:
            view.show_details(shown or view.has_details)
        reveal(self._adders, shown)
        self._or.disabled = len(self._part.any_of) >= MOST_DESCRIPTIONS
        self._not.disabled = len(self._part.none_of) >= MOST_DESCRIPTIONS

    def _add(self, group: list[Description]) -> None:
        if len(group) < MOST_DESCRIPTIONS:
            group.append(Description())
            self._show_extra(group, group[-1])
            self._show_details(self._more.value)

    def _show_extra(self, group: list[Description], description: Description) -> None:
        view = DescriptionView(description, self._on_change)

        def remove() -> None:
            group[:] = [other for other in group if other is not description]
            self._views = [other for other in self._views if other is not view]
            self._extras.children = [other for other in self._extras.children if other is not box]
            self._show_details(self._more.value)
            self._on_change()

        excluded = group is self._part.none_of
        heading = row([title("But not" if excluded else "Or"), button("Remove", remove)])
        box = column([heading, view.widget], "bl-extra")
        boxes = list(self._extras.children)
        boxes.insert(len(boxes) if excluded else len(self._part.any_of) - 2, box)
        self._extras.children = boxes
        self._views.append(view)
