"""The tests that the fields of a seat or a partnership stand for."""

import functools
import inspect
import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from bridgelab.cards.seats import SUITS
from bridgelab.constraints import presets
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.holders import Holder
from bridgelab.errors import InputError
from bridgelab.widgets.model.workbench.mistakes import Mistakes
from bridgelab.widgets.model.workbench.setup import Bid, Description, SideSetup

Span = tuple[int | None, int | None]
"""The least and the most; `None` for an end that is left open."""

_RANGE = re.compile(
    r"(?P<low>\d{1,2})(?:(?P<up>\+)|(?:[-\u2013]|to)(?P<high>\d{1,2}))?"
    r"|(?:>=|≥)(?P<least>\d{1,2})|(?:<=|≤)(?P<most>\d{1,2})"
)
_SHAPES: dict[str, Callable[[Holder], Expression]] = {
    "balanced": lambda seat: seat.balanced,
    "semibalanced": lambda seat: seat.semibalanced,
    "unbalanced": lambda seat: ~seat.balanced,
    "five_five": lambda seat: seat.nth_longest(2) >= 5,
    "short_suit": lambda seat: seat.shortest <= 1,
}
_TOP_CARDS = {
    "one_of_top_three": (1, 3),
    "two_of_top_three": (2, 3),
    "all_of_top_three": (3, 3),
    "three_of_top_five": (3, 5),
    "none_of_top_three": (0, 3),
}
_SUIT_ARGUMENTS = {"suit": "its suit", "other": "the second suit", "over": "the suit opened"}


def all_of(tests: Iterable[Expression | None]) -> Expression | None:
    """Join the tests that there are; `None` if there are none."""
    return _joined(operator.and_, tests)


def any_of(tests: Iterable[Expression | None]) -> Expression | None:
    return _joined(operator.or_, tests)


def preset_arguments(name: str) -> list[str]:
    """The fields of a `Bid` that this preset takes."""
    parameters = inspect.signature(getattr(presets, name)).parameters if name else ()
    return [field for field in Bid.model_fields if field in parameters]


def kind_of_hand(
    seat: Holder, part: Description, mistakes: Mistakes, place: str
) -> Expression | None:
    """The test of one group of fields, which stands at `place` in the set-up."""
    tests: list[Expression | None] = []
    if part.bid.preset in ("one_notrump", "two_notrump") and part.points.strip():
        with mistakes.at(f"{place}.points"):
            (low, high), *others = _spans(part.points, 37)
            if low is None or high is None or others:
                raise InputError("these replace the opening's range, so give both ends: 12-14")
            tests.append(getattr(presets, part.bid.preset)(seat, low, high))
    else:
        with mistakes.at(f"{place}.bid.preset"):
            tests.append(_bid(seat, part.bid) if part.bid.preset else None)
        with mistakes.at(f"{place}.points"):
            tests.append(in_range(seat.hcp, part.points, 37))
    if part.shape:
        tests.append(_SHAPES[part.shape](seat))
    with mistakes.at(f"{place}.patterns"):
        tests.append(seat.has_shape(part.patterns) if part.patterns.strip() else None)
    for suit in reversed(SUITS):
        wanted = getattr(part, suit.full_name)
        with mistakes.at(f"{place}.{suit.full_name}.length"):
            tests.append(in_range(_length(seat, suit), wanted.length, 13))
        tests.append(_quality(seat, suit, wanted.quality) if wanted.quality else None)
    return all_of(tests)


def fit_of(side: Holder, setup: SideSetup) -> Expression | None:
    """The test of a partnership's fit. A suit with no length means eight or more."""
    if setup.fit_suit == "any":
        return in_range(side.longest, setup.fit, 13)
    if setup.fit_suit != "major":
        return in_range(_length(side, setup.fit_suit), setup.fit or "8+", 13)
    majors = [_length(side, suit) for suit in "SH"]

    def longer_is_within(low: int | None, high: int | None) -> Expression | None:
        one_is_long = any_of(_within(length, low, None) for length in majors)
        return all_of([one_is_long, *(_within(length, None, high) for length in majors)])

    return any_of(longer_is_within(*span) for span in _spans(setup.fit or "8+", 13))


def in_range(value: Expression, text: str, most: int) -> Expression | None:
    """The test that a count is as some text says, such as "4-6" or "4 or 5"."""
    return any_of(_within(value, *span) for span in _spans(text, most))


def _bid(seat: Holder, bid: Bid) -> Expression:
    preset, arguments = getattr(presets, bid.preset), {}
    for name in preset_arguments(bid.preset):
        if getattr(bid, name):
            arguments[name] = getattr(bid, name)
        elif inspect.signature(preset).parameters[name].default is inspect.Parameter.empty:
            raise InputError(f"choose {_SUIT_ARGUMENTS[name]}")
    test: Expression = preset(seat, **arguments)
    return test


def _quality(seat: Holder, suit: str, quality: str) -> Expression:
    if quality == "stopper":
        return seat.stopper(suit)
    count, of = _TOP_CARDS[quality]
    honours = seat.suit(suit).top(of)
    return honours >= count if count else honours == 0


def _length(holder: Holder, suit: str) -> Expression:
    return holder.suit(suit).length


def _spans(text: str, most: int) -> list[Span]:
    """Read ranges with "or" between them, and make one of any two that meet."""
    spans: list[Span] = []
    tidy = "".join(text.lower().split()).replace("ormore", "+")
    for words in tidy.split("or") if tidy else ():
        if not (match := _RANGE.fullmatch(words)):
            raise InputError(f"cannot read {text!r}. Write 5, 5+, 4-6 or 0-2")
        low, high = _span(match, most)
        if spans and low is not None and spans[-1][1] == low - 1:
            low = spans.pop()[0]
        spans.append((low, high))
    return spans


def _span(match: re.Match[str], most: int) -> Span:
    ends = match["low"] or match["least"], match["most"] or match["high"] or match["low"]
    low, high = (None if end is None else int(end) for end in ends)
    if low is not None and low > most:
        raise InputError(f"{low} is too many, since there are at most {most}")
    if low is not None and high is not None and low > high:
        raise InputError(f"put the smaller number first, as in {high}-{low}")
    return low, None if match["up"] else high


def _within(value: Expression, low: int | None, high: int | None) -> Expression | None:
    if low is not None and low == high:
        return value == low
    if high is None:
        return None if low is None else value >= low
    return value.between(low, high) if low else value <= high


def _joined(join: Any, tests: Iterable[Expression | None]) -> Expression | None:
    given = [test for test in tests if test is not None]
    return functools.reduce(join, given) if given else None
