"""What can be said of a set-up before it is run."""

import contextlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bridgelab.bidding.display import Explained, explained
from bridgelab.cards.auction import CALLS, call_symbols
from bridgelab.cards.hand import Hand
from bridgelab.cards.notation import HandText
from bridgelab.dealing.conflicts import conflict_in
from bridgelab.dealing.methods import sampler_from, survey_of
from bridgelab.dealing.odds import odds_from
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.dealing.stream import deal_batches
from bridgelab.errors import InputError, NoDealsError
from bridgelab.frames.table import table_of
from bridgelab.widgets.model.background import Data, in_words
from bridgelab.widgets.model.workbench.auctions import meaning_keys
from bridgelab.widgets.model.workbench.describing import Described, holdings
from bridgelab.widgets.model.workbench.questions import Question
from bridgelab.work.chunks import StopFlag

SAMPLES = 20
_SAMPLE_TRIES = 500_000


def feedback_on(question: Question) -> Iterator[Data]:
    """Yield more each time: the words and mistakes, the odds and samples, and last the scripts."""
    mistakes, descriptions = question.mistakes, question.descriptions
    for described in descriptions.values() if not mistakes.wrong else ():
        with mistakes.at(*(f"{seat}.cards" for seat in described.hands)):
            described.seating  # noqa: B018 (it refuses more x's than there are small cards)
    yield {"english": question.english(), "readings": _readings(question), **_marks(question)}
    odds, samples = [], []
    doubts: dict[str, str] = {}
    for name, described in descriptions.items() if not mistakes.wrong else ():
        chance, hands = _odds_and_samples(described, question)
        odds += [f"{name or 'Odds'}{chance}"] * bool(chance)
        samples.append([{"title": name, "hands": [*map(_sample_hand, deal)]} for deal in hands])
        doubts |= _impossible_alternatives(described)
        if len(hands) and not mistakes:
            question.check(table_of(hands))
    seatings = [] if mistakes.wrong else [one.seating for one in descriptions.values()]
    warnings = [*mistakes.warnings, *(text for one in seatings for text in one.warnings)]
    yield {
        "odds": odds,
        "samples": [deals[at] for at in range(SAMPLES) for deals in samples if at < len(deals)],
        "warnings": [*dict.fromkeys(f"{text}." for text in warnings)],
        "doubts": doubts,
        **_marks(question),
    }
    scripts = {} if mistakes.wrong else descriptions
    yield {"scripts": [{"title": name, **_script(one)} for name, one in scripts.items()]}


def _marks(question: Question) -> Data:
    return {"wrong": dict(question.mistakes.wrong), "missing": dict(question.mistakes.missing)}


def _readings(question: Question) -> dict[str, Data]:
    """What each call of the bidding box was taken to mean, by its key in `meanings`."""
    conditions = [one for each in question.descriptions.values() for one in each.conditions]
    bidding = question.described.bidding if any(c.field == "auction" for c in conditions) else None
    if bidding is None:
        return {}
    rows = map(_reading, explained(bidding._readings))
    return dict(zip(meaning_keys(bidding._auction), rows, strict=True))


def _reading(row: Explained) -> Data:
    return {
        "name": row.reading.name,
        "source": row.reading.source,
        "shows": row.shows,
        "denies": " ".join(call_symbols(call) for call in CALLS if call in dict(row.denies)),
        "soFar": row.so_far,
    }


def _odds_and_samples(described: Described, question: Question) -> tuple[str, NDArray[np.int64]]:
    """A conflict is noted as a mistake, at the fields that take part in it."""
    (pack, test, _), seed = described.seating, question.setup.seed
    if test is None:
        return "", _first_deals(Shuffler(None, pack.fixed, stand_ins=pack.stand_ins), seed)
    survey = survey_of(test, pack)  # the slow step, so the odds and the samples share it
    if survey.best is None:
        _mark_conflict(described, question)
        return "", np.empty((0, 4), dtype=np.int64)
    given = ", given the cards entered" if described.hands else ""
    chance = f"{given}: {odds_from(survey, test, pack, seed=0)!r}"
    return chance, _first_deals(sampler_from(survey, test, pack), seed)


def _mark_conflict(described: Described, question: Question) -> None:
    pack, test, _ = described.seating
    assert test is not None
    conflict = conflict_in(test, pack)
    fields = [f"{seat}.cards" for seat in conflict.fixed_seats]
    for condition in described.conditions:
        node = condition.test.node
        if any(map(conflict.involves, getattr(node, "each", [node]))):  # an auction, call by call
            fields.append(condition.field)
    with question.mistakes.at(*reversed(fields or [f"{seat}.cards" for seat in described.hands])):
        raise InputError(conflict.explanation)


def _first_deals(sampler: Shuffler, seed: int) -> NDArray[np.int64]:
    """The first deals of a run: fewer, or none, if they take long to find."""
    found = [np.empty((0, 4), dtype=np.int64)]
    batches = deal_batches(
        sampler, seed, range(SAMPLES), max_tries=_SAMPLE_TRIES, threads=1, stop=StopFlag()
    )
    with contextlib.closing(batches), contextlib.suppress(NoDealsError):
        for batch in batches:
            found.append(batch.deals)
            if batch.tried > _SAMPLE_TRIES:
                break
    return np.concatenate(found)


def _sample_hand(bits: np.int64) -> Data:
    return {"suits": holdings(HandText(int(bits))), "points": Hand.from_bits(int(bits)).hcp}


def _impossible_alternatives(described: Described) -> dict[str, str]:
    return {
        field: "This kind of hand can never happen."
        for field, test in described.alternatives.items()
        if survey_of(test.node, described.seating.pack).best is None
    }


def _script(described: Described) -> Data:
    try:
        return {"text": described.dealer_script(), "problem": ""}
    except InputError as error:
        return {"text": "", "problem": f"{in_words(error)}, so there is no script for these deals."}
