"""The controls for one kind of hand."""

from collections.abc import Callable

from bridgelab.cards.seats import SUITS
from bridgelab.constraints.presets import LABELS
from bridgelab.widgets.model.describing import preset_arguments
from bridgelab.widgets.model.setup import Description
from bridgelab.widgets.views.controls import SUIT_CHOICES, Form, column, reveal, row

SHAPES = {
    "": "",
    "balanced": "balanced",
    "semibalanced": "semibalanced",
    "unbalanced": "unbalanced",
    "five_five": "5-5 or longer",
    "short_suit": "singleton or void",
}
QUALITIES = {
    "": "",
    "stopper": "stopper",
    "one_of_top_three": "1 of top 3",
    "two_of_top_three": "2 of top 3",
    "all_of_top_three": "AKQ",
    "three_of_top_five": "3 of top 5",
    "none_of_top_three": "no A, K, Q",
}
_PRESET_SUITS = {"suit": "Suit", "other": "And", "over": "Over"}


class DescriptionView:
    def __init__(self, part: Description, on_change: Callable[[], object]) -> None:
        self._part, self._on_change = part, on_change
        form, bid = Form(part, self._changed), Form(part.bid, self._changed)
        self._arguments = {
            name: bid.choice(name, label, SUIT_CHOICES) for name, label in _PRESET_SUITS.items()
        }
        self._arguments["level"] = bid.choice("level", "Level", {3: "3", 4: "4"})
        self._details = column([])
        self.widget = column(
            [
                bid.choice("preset", "Bid", {"": "", **LABELS}),
                row(self._arguments.values()),
                form.text("points", "Points", "such as 15-17 or 12+"),
                form.choice("shape", "Shape", SHAPES),
                self._details,
            ]
        )
        self._reveal_arguments()

    @property
    def has_details(self) -> bool:
        suits = [getattr(self._part, suit.full_name) for suit in SUITS]
        return bool(self._part.patterns) or any(suit.length or suit.quality for suit in suits)

    def show_details(self, shown: bool) -> None:
        """They are built when first asked for, so that a Workbench opens quickly."""
        if shown and not self._details.children:
            rows = []
            for suit in reversed(SUITS):
                form = Form(getattr(self._part, suit.full_name), self._changed)
                length = form.text("length", suit.full_name.title(), "5+")
                quality = form.choice("quality", "Quality", QUALITIES)
                length.layout.flex, quality.style.description_width = "0 0 114px", "50px"
                rows.append(row([length, quality]))
            patterns = Form(self._part, self._changed).text(
                "patterns", "Patterns", "any 4441 + 54xx"
            )
            self._details.children = [*rows, patterns]
        reveal(self._details, shown)

    def _changed(self) -> None:
        self._reveal_arguments()
        self._on_change()

    def _reveal_arguments(self) -> None:
        taken = preset_arguments(self._part.bid.preset)
        for name, control in self._arguments.items():
            reveal(control, name in taken)
