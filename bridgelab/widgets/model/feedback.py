"""What can be said of a set-up before it is run."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS, SIDES, SUITS
from bridgelab.constraints.holders import Holder
from bridgelab.dealing.conflicts import conflict_in
from bridgelab.dealing.deal import deal
from bridgelab.dealing.methods import survey_of
from bridgelab.dealing.odds import odds
from bridgelab.dealing.pack import Pack
from bridgelab.errors import NoDealsError
from bridgelab.widgets.model.describing import Described, Problem, alternatives
from bridgelab.widgets.model.setup import Setup

_SAMPLE_TRIES = 500_000


class Feedback(NamedTuple):
    english: str
    odds: str
    sample: pd.DataFrame | None
    """The first deal of the run, unless it takes long to find."""
    doubts: dict[str, Problem]
    """By seat: what does not stop a run, but cannot be meant."""


def feedback_on(setup: Setup, described: Described) -> Feedback:
    test, fixed = described.test, _as_arguments(described)
    sentences = [
        f"{seat.full_name} holds {_spoken(hand)}." for seat, hand in described.fixed.items()
    ]
    if test is None:
        chance = ""
    else:
        found = odds(test, **fixed)
        if found.exact and not found.probability:
            raise conflict_problem(described)
        sentences += [
            f"{str(part)[0].upper()}{str(part)[1:]}." for part in described.tests.values()
        ]
        chance = f"Odds{', given the cards entered' if fixed else ''}: {found!r}"
    try:
        options: dict[str, Any] = {"max_tries": _SAMPLE_TRIES, "jobs": 1, "progress": False}
        sample = deal(1, test, seed=setup.seed, **fixed, **options)
    except NoDealsError:
        sample = None
    return Feedback(
        " ".join(sentences) or "Any deal. Describe a hand to narrow it.",
        chance,
        sample,
        dict(_impossible_alternatives(setup, described)),
    )


def _impossible_alternatives(setup: Setup, described: Described) -> Iterator[tuple[str, Problem]]:
    for seat in SEATS:
        tests = [t for t in alternatives(Holder(seat), setup.seat(seat)) if t is not None]
        for test in tests if len(tests) > 1 else ():
            if survey_of(test.node, Pack(described.bits)).best is None:
                yield seat, Problem(f"This alternative can never happen: {test}", seat)


def conflict_problem(described: Described) -> Problem:
    """Placed at the seats and sides whose own tests or cards take part."""
    assert described.test is not None
    conflict = conflict_in(described.test.node, Pack(described.bits))
    places = [
        name
        for name in (*SEATS, *SIDES)
        if name in conflict.fixed_seats
        or (name in described.tests and conflict.involves(described.tests[name].node))
    ]
    return Problem(conflict.explanation, *places)


def _spoken(hand: Hand) -> str:
    holdings = ((suit, hand.suit(suit).ranks) for suit in reversed(SUITS))
    return " ".join(suit.symbol + ranks for suit, ranks in holdings if ranks)


def _as_arguments(described: Described) -> dict[str, Any]:
    return {str(seat): hand for seat, hand in described.fixed.items()}
