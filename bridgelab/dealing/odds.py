"""`odds`: the chance that a random deal fits."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.deal import seated_cards
from bridgelab.cards.hand import Cards
from bridgelab.cards.seats import SEATS
from bridgelab.constraints.building import operation
from bridgelab.constraints.evaluation import evaluate
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.nodes import Node, Op
from bridgelab.dealing.methods import possible_survey, sampler_from, survey_of
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.dealing.survey import Survey
from bridgelab.errors import NoDealsError
from bridgelab.frames.table import table_of
from bridgelab.stats import proportion_interval
from bridgelab.work.chunks import StopFlag, finished_chunks, thread_count
from bridgelab.work.seeds import chunk_stream

ENOUGH_HITS = 10_000
"""These put an estimate within 2% of itself."""
MOST_CHUNKS = 8
_RARE = 0.01
_NONE_GIVEN = "no deal that fits given= turned up, so it is impossible or very rare: loosen it"


@dataclass(frozen=True, repr=False)
class Odds:
    """A chance. If it is not `exact`, `low` and `high` are its 95% interval.

    >>> found = bl.odds(N.has("SA"))
    >>> found, found.probability, found.exact
    (25%, 1 in 4, 0.25, True)
    """

    probability: float
    exact: bool
    low: float
    high: float

    def __float__(self) -> float:
        return self.probability

    def __repr__(self) -> str:
        if self.exact and self.probability in (0, 1):
            return "100%, always" if self.probability else "0%, never"
        if self.exact:
            return _spoken(self.probability)
        if self.probability == 0:
            return f"under {_spoken(self.high)} (none was found, so it may be impossible)"
        interval = f"{_percent(self.low)} to {_percent(self.high)}"
        return f"about {_spoken(self.probability)} (95% interval {interval})"


def odds(
    where: Expression,
    *,
    given: Expression | None = None,
    N: Cards | None = None,
    E: Cards | None = None,
    S: Cards | None = None,
    W: Cards | None = None,
    seed: int = 0,
) -> Odds:
    """The chance that a deal passes `where`, among those with the fixed cards that pass `given`.

    It is exact where counting can settle it, and otherwise estimated from a sample.

    >>> from bridgelab import S
    >>> odds(S.balanced & S.hcp.between(15, 17))
    4.87%, 1 in 20.6
    """
    seed = whole_number("seed", seed, 0)
    pack = Pack(tuple(seated_cards(dict(zip(SEATS, (N, E, S, W), strict=True)))))
    test = as_constraint("where", where)
    if given is None:
        return odds_from(survey_of(test, pack), test, pack, seed)
    condition = as_constraint("given", given)
    known = possible_survey(condition, pack)
    both = operation(Op.AND, condition, test)
    found = survey_of(both, pack)
    if not known.exact and found.chance > _RARE * known.chance:
        return _share_of_sample(sampler_from(known, condition, pack), test, seed)
    # What is rare would seldom turn up in such a sample, so each is drawn from its own envelope.
    part = odds_from(found, both, pack, seed)
    whole = odds_from(known, condition, pack, seed + 1)
    if not whole.probability:
        raise NoDealsError(_NONE_GIVEN)
    exact = part.exact and (whole.exact or not part.probability)
    ratios = part.probability / whole.probability, part.low / whole.high, part.high / whole.low
    return _scaled(Odds(ratios[0], exact, *ratios[1:]), 1)


def odds_from(found: Survey, test: Node, pack: Pack, seed: int) -> Odds:
    if found.exact:
        return _scaled(Odds(1, True, 1, 1), found.chance)
    sampler = sampler_from(found, test, pack)
    hits = tries = 0
    for deals in _samples(sampler, seed):
        hits, tries = hits + len(deals), tries + sampler.tries_per_chunk
        if hits >= ENOUGH_HITS:
            break
    return _scaled(_estimate(hits, tries), sampler.share)


def _share_of_sample(sampler: Shuffler, test: Node, seed: int) -> Odds:
    hits = size = 0
    for deals in _samples(sampler, seed):
        hits, size = hits + int(evaluate(test, table_of(deals)).sum()), size + len(deals)
        if hits >= ENOUGH_HITS:
            break
    if not size:
        raise NoDealsError(_NONE_GIVEN)
    return _estimate(hits, size)


def _samples(sampler: Shuffler, seed: int) -> Iterator[NDArray[np.int64]]:
    stop = StopFlag()
    chunks = finished_chunks(
        lambda chunk: sampler.sample(chunk_stream(seed, chunk), sampler.tries_per_chunk, stop)[0],
        range(MOST_CHUNKS),
        threads=thread_count(None),
        stop=stop,
    )
    with contextlib.closing(chunks):
        yield from chunks


def _estimate(hits: int, tries: int) -> Odds:
    return Odds(hits / tries, False, *proportion_interval(hits, tries))


def _scaled(found: Odds, factor: float) -> Odds:
    """A certainty that rounding has left a hair above or below 1 comes out as 1."""
    chances = (factor * chance for chance in (found.probability, found.low, found.high))
    probability, low, high = (1.0 if chance > 1 - 1e-14 else chance for chance in chances)
    return Odds(probability, found.exact, low, high)


def _spoken(chance: float) -> str:
    if chance == 1:
        return "100%"
    if chance > 0.9:
        return f"{_percent(chance)}, all but 1 in {_figures(1 / (1 - chance), 3)}"
    return f"{_percent(chance)}, 1 in {_figures(1 / chance, 3)}"


def _percent(chance: float) -> str:
    """Three figures, or as many as it takes not to look certain."""
    nines = -math.floor(math.log10(1 - chance)) if chance < 1 else 0
    return f"{_figures(100 * chance, max(3, nines + 1))}%"


def _figures(number: float, count: int) -> str:
    if number == 0:
        return "0"
    decimals = count - 1 - math.floor(math.log10(number))
    text = f"{round(number, decimals):,.{max(0, decimals)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
