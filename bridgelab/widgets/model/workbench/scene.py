"""The parts of the Workbench's page, as plain data. bench.d.ts describes them."""

import functools
from typing import get_args

from bridgelab.cards.auction import call_symbols
from bridgelab.cards.hand import Hand
from bridgelab.cards.notation import read_hand
from bridgelab.cards.seats import SEATS, SIDE_NAMES
from bridgelab.constraints.presets import LABELS
from bridgelab.errors import InputError
from bridgelab.widgets.model.background import Data
from bridgelab.widgets.model.uploads import LARGEST_UPLOAD
from bridgelab.widgets.model.workbench.answers import Bar
from bridgelab.widgets.model.workbench.auctions import (
    contract_text,
    declarer_of,
    meaning_keys,
    readable_calls,
    system_title,
)
from bridgelab.widgets.model.workbench.catalogue import QUESTIONS
from bridgelab.widgets.model.workbench.chances import MEASURES
from bridgelab.widgets.model.workbench.downloads import FORMATS
from bridgelab.widgets.model.workbench.fields import preset_arguments
from bridgelab.widgets.model.workbench.questions import Simulation
from bridgelab.widgets.model.workbench.run import Run
from bridgelab.widgets.model.workbench.setup import (
    MOST_CHOICES,
    MOST_DESCRIPTIONS,
    Description,
    Setup,
    SystemName,
    Topic,
    stored,
)

_SHAPES = {
    "": "Any shape",
    "balanced": "Balanced",
    "semibalanced": "Semibalanced",
    "unbalanced": "Unbalanced",
    "five_five": "5-5 or longer",
    "short_suit": "Singleton or void",
}
_QUALITIES = {
    "": "Any quality",
    "stopper": "Stopper",
    "one_of_top_three": "1 of top 3",
    "two_of_top_three": "2 of top 3",
    "all_of_top_three": "AKQ",
    "three_of_top_five": "3 of top 5",
    "none_of_top_three": "No A, K, Q",
}


_VULNERABLE = {
    "none": "Nobody is vulnerable.",
    "both": "Both sides are vulnerable.",
    **{side: f"{name} are vulnerable." for side, name in SIDE_NAMES.items()},
}


@functools.cache
def menus() -> Data:
    """All that never changes."""
    return {
        "questions": {
            name: {"title": kind.title, "button": kind.button, "advice": kind.advice}
            for name, kind in QUESTIONS.items()
        },
        "presets": {"": "None", **LABELS},
        "presetArguments": {name: preset_arguments(name) for name in ("", *LABELS)},
        "systems": {name: system_title(name) for name in get_args(SystemName)},
        "shapes": _SHAPES,
        "qualities": _QUALITIES,
        "measures": MEASURES,
        "formats": {name: label for name, (label, _) in FORMATS.items()},
        "blankKind": Description().model_dump(),
        "blankTopic": Topic().model_dump(),
        "mostKinds": MOST_DESCRIPTIONS,
        "mostChoices": MOST_CHOICES,
        "largestUpload": LARGEST_UPLOAD,
    }


def entries(setup: Setup) -> Data:
    """The set-up, and what can be read from it at once."""
    calls, declarer = readable_calls(setup), declarer_of(setup)
    return {
        "setup": stored(setup),
        "hands": {seat: _hand(setup.seat(seat).cards) for seat in SEATS},
        "auction": calls
        and {
            "dealer": calls.dealer,
            "calls": [
                {"seat": calls.dealer.after(place), "text": call_symbols(call), "key": key}
                for place, (call, key) in enumerate(
                    zip(calls.calls, meaning_keys(calls), strict=True)
                )
            ],
            "legal": calls.legal_calls,
            "contract": calls.contract.symbols if calls.is_over else "",
            "hasBid": bool(calls.contract.level),
        },
        "contract": {
            "text": contract_text(setup),
            "declarer": declarer,
            "dummy": declarer.partner,
            "leader": declarer.lho,
        },
    }


def run_summary(run: Run) -> Data:
    """A run's line in the list of them."""
    result = run.result
    return {
        "number": run.number,
        "asked": result.question.asked() if result else QUESTIONS[run.setup.question].title,
        "headline": result.answer.headline if result else "",
        "going": run.is_going,
    }


def run_in_full(run: Run, setup: Setup) -> Data:
    """A run's answer, under its own description. `setup` is what is entered now."""
    data = {**run_summary(run), "current": run.setup == setup, "answer": None}
    if not (result := run.result):
        return data
    question, (_, count, ending, goal), answer, english = result
    simulates = isinstance(question, Simulation)
    deals = f"{count:,}{f' of {goal:,}' * (count < goal)} deal{'s' * (max(count, goal) != 1)}"
    status = f"{deals} so far" if run.is_going else f"{ending or 'Stopped at'} {deals}"
    if simulates and run.setup.vul:
        english = [*english, _VULNERABLE[run.setup.vul]]

    return data | {
        "answer": {
            **answer._asdict(),
            "bars": [*map(_bar, answer.bars)],
            "english": english,
            "status": status * simulates,
            "more": ("More deals" if ending else "Carry on") * (simulates and not run.is_going),
            "hasDeals": bool(count),
        }
    }


def _bar(bar: Bar) -> Data:
    words = bar.selection and bar.selection.words
    return {**bar._asdict(), "strong": bool(bar.strong), "selection": words}  # not NumPy's bool


def _hand(text: str) -> Data | None:
    try:
        hand = read_hand(text)
    except InputError:
        return None
    named = Hand.from_bits(hand.bits)
    return {"cards": [*map(str, named.cards)], "count": hand.size, "points": named.hcp}
