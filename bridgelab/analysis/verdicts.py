"""Head-to-head results, and what can honestly be said about them."""

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.scoring import imps_of
from bridgelab.constraints.english import series_of
from bridgelab.stats import Estimate, estimate

FEWEST_DIFFERENCES = 10
_SURE_ENOUGH = 1.96 + 0.84
"""A gap of this many standard errors is found, at 95% confidence, four times in five."""
_TOO_MANY_DEALS = 10**6


class Scoring(NamedTuple):
    name: str
    of_difference: Callable[[NDArray[Any]], NDArray[Any]]
    tie: float
    limits: tuple[float, float]
    gain: str
    """How to format a mean."""


IMPS = Scoring("IMPs", imps_of, 0, (-24, 24), "gaining {:.2f} a board over")
MATCHPOINTS = Scoring(
    "matchpoints", lambda gap: (np.sign(gap) + 1) / 2, 0.5, (0, 1), "scoring {:.1%} against"
)


def head_to_head(
    scores: pd.DataFrame, one: Hashable, other: Hashable, scoring: Scoring
) -> Estimate:
    """The two are paired deal by deal, so the luck of the cards cancels out."""
    found = estimate(pd.Series(_results(scores, one, other, scoring)))
    low, high = np.clip([found.low, found.high], *scoring.limits)
    return found._replace(low=low, high=high)


def _results(
    scores: pd.DataFrame, one: Hashable, other: Hashable, scoring: Scoring
) -> NDArray[Any]:
    return scoring.of_difference((scores[one] - scores[other]).to_numpy(float))


def leader(scores: pd.DataFrame, scoring: Scoring) -> Hashable:
    """The choice that does best against its strongest rival."""

    def worst_match(one: Hashable) -> float:
        rivals = (other for other in scores if other != one)
        return min((head_to_head(scores, one, other, scoring).mean for other in rivals), default=0)

    return max(scores, key=worst_match)


def verdict(scores: pd.DataFrame, scoring: Scoring) -> str:
    """A choice is called best only if it clearly beats every other."""
    if scores.shape[1] < 2:
        return f"At {scoring.name} there is only one choice."
    best = leader(scores, scoring)
    matches = {one: head_to_head(scores, best, one, scoring) for one in scores if one != best}
    rivals = sorted(matches, key=lambda one: matches[one].mean)
    differences = {
        one: int((_results(scores, best, one, scoring) != scoring.tie).sum()) for one in rivals
    }
    alike = [one for one in rivals if differences[one] < FEWEST_DIFFERENCES]
    close = [one for one in rivals if one not in alike and not matches[one].low > scoring.tie]
    ahead = ", ahead of the rest" if len(alike) + len(close) < len(rivals) else ""
    count = max((differences[one] for one in alike), default=0)
    seldom = f"differ on {f'only {count}' if count else 'none'} of the {len(scores):,} deals"
    if close and matches[close[0]].high < scoring.tie:
        return f"At {scoring.name} no choice beats all the others: see the cross table."
    if close:
        needed = _deals_to_settle([matches[one] for one in close], scoring)
        twins = f" {_named([best, *alike])} {seldom}." if alike else ""
        between = _named([best, *close]) + ahead
        return f"At {scoring.name} it is too close to call between {between}; {needed}.{twins}"
    if alike:
        between = _named([best, *alike]) + ahead
        return f"At {scoring.name} there is no verdict between {between}: they {seldom}."
    gain = scoring.gain.format(matches[rivals[0]].mean)
    return f"At {scoring.name}, {best} is best, {gain} {rivals[0]}."


def _deals_to_settle(matches: list[Estimate], scoring: Scoring) -> str:
    gaps = [(match.mean - scoring.tie) / match.sd for match in matches]
    needed = (_SURE_ENOUGH / min(gaps)) ** 2 if min(gaps) > 0 else math.inf
    if needed >= _TOO_MANY_DEALS:
        return "the gap is so small that a million deals might not settle it"
    step = 10 ** max(0, math.floor(math.log10(needed)) - 1)
    return f"about {math.ceil(needed / step) * step:,} deals should settle it, if the gap is real"


def _named(choices: list[Hashable]) -> str:
    return series_of([*map(str, choices)], "and")
