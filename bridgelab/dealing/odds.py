"""`odds`: the chance that a random deal fits."""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.hand import Cards
from bridgelab.constraints.building import all_of
from bridgelab.constraints.evaluation import evaluate
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.nodes import Node
from bridgelab.dealing.auctions import call_by_call
from bridgelab.dealing.fixed_hands import pack_and_test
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
NONE_GIVEN = "no deal that fits given= turned up, so it is impossible or very rare: loosen it"


def _on_probability(operate: Callable[[float, float], Any]) -> Callable[[Odds, Any], Any]:
    """An operator of `Odds`, whose other side is a number or another `Odds`."""

    def method(self: Odds, other: Any) -> Any:
        return operate(self.probability, other.probability if isinstance(other, Odds) else other)

    return method


@dataclass(frozen=True, repr=False, eq=False)
class Odds:
    """A chance. If it is not `exact`, `low` and `high` are its 95% interval.

    >>> found = bl.odds(N.has("SA"))
    >>> found, found.probability, found.exact
    (25%, 1 in 4, 0.25, True)

    In arithmetic, comparisons and formats it stands for its probability.

    >>> found / bl.odds(NS.has("SA")), found < 0.3, f"{found:.1%}"
    (0.5, True, '25.0%')
    """

    probability: float
    exact: bool
    low: float
    high: float

    def __float__(self) -> float:
        return self.probability

    __add__ = __radd__ = _on_probability(operator.add)
    __mul__ = __rmul__ = _on_probability(operator.mul)
    __sub__, __rsub__ = _on_probability(operator.sub), _on_probability(lambda a, b: b - a)
    __truediv__ = _on_probability(operator.truediv)
    __rtruediv__ = _on_probability(lambda a, b: b / a)
    __pow__ = _on_probability(operator.pow)
    __lt__, __le__ = _on_probability(operator.lt), _on_probability(operator.le)
    __gt__, __ge__ = _on_probability(operator.gt), _on_probability(operator.ge)

    def __eq__(self, other: object) -> bool:
        """Equal a number by the probability, and another `Odds` by the interval as well."""
        if isinstance(other, Odds):
            return astuple(self) == astuple(other)
        return self.probability == other

    def __hash__(self) -> int:
        return hash(self.probability)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.probability, digits)

    def __format__(self, style: str) -> str:
        return format(self.probability, style) if style else repr(self)

    def __repr__(self) -> str:
        if self.exact and self.probability in (0, 1):
            return "100%, always" if self.probability else "0%, never"
        if self.exact:
            return _spoken(self.probability)
        if self.probability == 0:
            return f"under {_spoken(self.high)} (none was found, so it may be impossible)"
        low, high = _percent(self.low), _percent(self.high)
        interval = f" (95% interval {low} to {high})" * (low != high)
        return f"about {_spoken(self.probability)}{interval}"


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
    test = as_constraint("where", where)
    pack, condition = pack_and_test("given", given, (N, E, S, W))
    return odds_given(call_by_call(test, pack.fixed), condition, pack, seed)


def odds_given(test: Node, condition: Node | None, pack: Pack, seed: int) -> Odds:
    """The chance of a test, among the deals that pass a condition."""
    if condition is None:
        return odds_from(survey_of(test, pack, for_odds=True), test, pack, seed)
    known = possible_survey(condition, pack, for_odds=True)
    both = all_of(condition, test)
    found = survey_of(both, pack, for_odds=True)
    if not known.exact and found.chance > _RARE * known.chance:
        return _share_of_sample(sampler_from(known, condition, pack), test, seed)
    # What is rare would seldom turn up in such a sample, so each is drawn from its own envelope.
    part = odds_from(found, both, pack, seed)
    whole = odds_from(known, condition, pack, seed + 1)
    if not whole.probability:
        raise NoDealsError(NONE_GIVEN)
    exact = part.exact and (whole.exact or not part.probability)
    ratios = part.probability / whole.probability, part.low / whole.high, part.high / whole.low
    return _scaled(Odds(ratios[0], exact, *ratios[1:]), 1)


def odds_from(found: Survey, test: Node, pack: Pack, seed: int) -> Odds:
    """The chance of a test that has been counted, with a sample for what the count left open."""
    if found.exact:
        return _scaled(Odds(1, True, 1, 1), found.chance)
    sampler = sampler_from(found, test, pack)
    hits = tries = 0
    for deals in samples(sampler, seed):
        hits, tries = hits + len(deals), tries + sampler.tries_per_chunk
        if hits >= ENOUGH_HITS:
            break
    return _scaled(_estimate(hits, tries), sampler.share)


def _share_of_sample(sampler: Shuffler, test: Node, seed: int) -> Odds:
    hits = size = 0
    for deals in samples(sampler, seed):
        hits, size = hits + int(evaluate(test, table_of(deals)).sum()), size + len(deals)
        if hits >= ENOUGH_HITS:
            break
    if not size:
        raise NoDealsError(NONE_GIVEN)
    return _estimate(hits, size)


def samples(sampler: Shuffler, seed: int, most: int = MOST_CHUNKS) -> Iterator[NDArray[np.int64]]:
    """Yield the deals that each chunk of tries accepts, for at most `most` chunks."""
    stop = StopFlag()
    chunks = finished_chunks(
        lambda chunk: sampler.sample(chunk_stream(seed, chunk), sampler.tries_per_chunk, stop)[0],
        range(most),
        threads=thread_count(None),
        stop=stop,
    )
    with contextlib.closing(chunks):
        yield from chunks


def _estimate(hits: int, tries: int) -> Odds:
    return Odds(hits / tries, False, *proportion_interval(hits, tries))


def _scaled(found: Odds, factor: float) -> Odds:
    """Multiply a chance, and drop the digits that counting blurs, so that a half is 0.5."""
    chances = (float(f"{factor * p:.14g}") for p in (found.probability, found.low, found.high))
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
