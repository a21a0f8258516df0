"""The controls for one kind of hand."""

from collections.abc import Callable
from typing import get_args

from bridgelab.cards.seats import SUITS
from bridgelab.widgets.model.describing import preset_suits
from bridgelab.widgets.model.setup import Description, Quality
from bridgelab.widgets.views.controls import SUIT_CHOICES, Form, column, reveal, row

SHAPES = {
    "": "",
    "balanced": "balanced",
    "semibalanced": "semibalanced",
    "unbalanced": "unbalanced",
    "two-suited": "5-5 or longer",
    "short suit": "singleton or void",
}
PRESETS = {
    "": "",
    "one_notrump": "Opens 1NT",
    "two_notrump": "Opens 2NT",
    "one_of": "Opens one of a suit",
    "strong_two_clubs": "Opens a strong 2♣",
    "weak_two": "Opens a weak two",
    "preempt": "Pre-empts at the three level",
    "preempt_four": "Pre-empts at the four level",
    "passes": "Does not open",
    "single_raise": "Single raise",
    "limit_raise": "Limit raise",
    "game_raise": "Game raise",
    "new_suit": "Responds in a new suit",
    "notrump_response": "Responds in notrump",
    "stayman": "Stayman",
    "transfer": "Transfer",
    "overcall": "Overcall",
    "weak_jump_overcall": "Weak jump overcall",
    "notrump_overcall": "1NT overcall",
    "takeout_double": "Takeout double",
    "two_suiter": "Shows a two-suiter",
    "michaels": "Michaels cue-bid",
    "unusual_notrump": "Unusual 2NT",
    "silent": "Does not overcall",
}
_QUALITIES = {name: name for name in get_args(Quality)}
_PRESET_SUITS = {"suit": "Suit", "other": "And", "over": "Over"}


class DescriptionView:
    def __init__(self, part: Description, on_change: Callable[[], object]) -> None:
        self._part, self._on_change = part, on_change
        form = Form(part, self._changed)
        self._suits = {
            name: form.choice(name, label, SUIT_CHOICES) for name, label in _PRESET_SUITS.items()
        }
        self._details = column([])
        self.widget = column(
            [
                form.choice("preset", "Bid", PRESETS),
                row(self._suits.values()),
                form.text("points", "Points", "such as 15-17 or 12+"),
                form.choice("shape", "Shape", SHAPES),
                self._details,
            ]
        )
        self._reveal_suits()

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
                quality = form.choice("quality", "Quality", _QUALITIES)
                length.layout.flex, quality.style.description_width = "0 0 114px", "50px"
                rows.append(row([length, quality]))
            patterns = Form(self._part, self._changed).text(
                "patterns", "Patterns", "any 4441 + 54xx"
            )
            self._details.children = [*rows, patterns]
        reveal(self._details, shown)

    def _changed(self) -> None:
        self._reveal_suits()
        self._on_change()

    def _reveal_suits(self) -> None:
        for name, control in self._suits.items():
            reveal(control, name in preset_suits(self._part.preset))
