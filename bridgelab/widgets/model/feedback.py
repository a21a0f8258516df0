"""What can be said of a set-up before it is run."""

from collections.abc import Iterator
from typing import NamedTuple

from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS, SIDES, SUITS
from bridgelab.constraints.holders import Holder
from bridgelab.dealing.conflicts import conflict_in
from bridgelab.dealing.methods import sampler_for, sampler_from, survey_of
from bridgelab.dealing.odds import odds_from
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.stream import Sampler, deal_batches
from bridgelab.errors import NoDealsError
from bridgelab.widgets.model.describing import Described, Problem, alternatives
from bridgelab.widgets.model.setup import Setup
from bridgelab.work.chunks import StopFlag

_SAMPLE_TRIES = 500_000


class Feedback(NamedTuple):
    english: str
    odds: str
    sample: list[int] | None
    """The four hands of the run's first deal, unless it takes long to find."""
    doubts: dict[str, Problem]
    """By seat: what does not stop a run, but cannot be meant."""


def feedback_on(setup: Setup, described: Described) -> Feedback:
    test, fixed, pack = described.test, described.fixed, Pack(described.bits)
    sentences = [f"{seat.full_name} holds {_spoken(hand)}." for seat, hand in fixed.items()]
    if test is None:
        chance, sampler = "", sampler_for(None, pack.fixed)
    else:
        survey = survey_of(test.node, pack)  # the slow step, so the odds and the sample share it
        if survey.best is None:
            raise conflict_problem(described)
        sentences += [
            f"{str(part)[0].upper()}{str(part)[1:]}." for part in described.tests.values()
        ]
        found = odds_from(survey, test.node, pack, seed=0)
        chance = f"Odds{', given the cards entered' if fixed else ''}: {found!r}"
        sampler = sampler_from(survey, test.node, pack)
    return Feedback(
        " ".join(sentences) or "Any deal. Describe a hand to narrow it.",
        chance,
        _first_deal(sampler, setup.seed),
        dict(_impossible_alternatives(setup, pack)),
    )


def _first_deal(sampler: Sampler, seed: int) -> list[int] | None:
    batches = deal_batches(
        sampler, seed, range(1), max_tries=_SAMPLE_TRIES, threads=1, stop=StopFlag()
    )
    try:
        (hands,) = (hands for batch in batches for hands in batch.deals)
    except NoDealsError:
        return None
    return [*map(int, hands)]


def _impossible_alternatives(setup: Setup, pack: Pack) -> Iterator[tuple[str, Problem]]:
    for seat in SEATS:
        tests = [t for t in alternatives(Holder(seat), setup.seat(seat)) if t is not None]
        for test in tests if len(tests) > 1 else ():
            if survey_of(test.node, pack).best is None:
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
