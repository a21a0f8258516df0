"""From what was entered for the seats and sides to fixed cards and a constraint."""

import contextlib
import functools
import inspect
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from bridgelab.cards.deal import check_seating
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS, SIDES, SUITS, Seat
from bridgelab.constraints import holders, presets
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.holders import Holder
from bridgelab.errors import InputError
from bridgelab.widgets.model.setup import Bid, Description, SeatSetup, Setup, SideSetup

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


class Problem(InputError):
    """A mistake, and the parts of the set-up that it is in: seats, sides or "question"."""

    def __init__(self, message: str, *places: str) -> None:
        super().__init__(message)
        self.places = places


@contextlib.contextmanager
def problem_at(*places: str, field: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Problem(f"{field}: {error}" if field else str(error), *places) from None


class Described(NamedTuple):
    fixed: dict[Seat, Hand]
    """Of the seats that have any."""
    tests: dict[str, Expression]
    """Of the seats and sides that have any."""

    @property
    def test(self) -> Expression | None:
        return _all(self.tests.values())

    @property
    def whole(self) -> Expression | None:
        """With the fixed cards as tests too."""
        return _all([*(Holder(seat).has(hand) for seat, hand in self.fixed.items()), self.test])

    @property
    def bits(self) -> tuple[int, ...]:
        return tuple(self.fixed.get(seat, Hand()).bits for seat in SEATS)


def describe(setup: Setup) -> Described:
    fixed: dict[Seat, Hand] = {}
    for seat in SEATS:
        with problem_at(seat, field="Cards"):
            hand = Hand(setup.seat(seat).cards)
        sharing = [other for other, cards in fixed.items() if cards & hand]
        if hand:
            fixed[seat] = hand
        with problem_at(*sharing, seat):
            check_seating(Described(fixed, {}).bits)
    tests: dict[str, Expression | None] = {}
    for name in (*SEATS, *SIDES):
        with problem_at(name):
            build = _seat_test if name in SEATS else _side_test
            tests[name] = build(getattr(holders, name), getattr(setup, name))
    return Described(fixed, {name: test for name, test in tests.items() if test is not None})


def cards_of(seat: SeatSetup) -> Hand | None:
    """`None` while what is typed cannot be read."""
    try:
        return Hand(seat.cards)
    except InputError:
        return None


def preset_arguments(name: str) -> list[str]:
    """The fields of a `Bid` that this preset takes."""
    parameters = inspect.signature(getattr(presets, name)).parameters if name else ()
    return [field for field in Bid.model_fields if field in parameters]


def alternatives(seat: Holder, setup: SeatSetup) -> list[Expression | None]:
    """`None` for one with nothing filled in."""
    return [_kind_of_hand(seat, part) for part in setup.any_of]


def _seat_test(seat: Holder, setup: SeatSetup) -> Expression | None:
    """A description with nothing filled in is passed over."""
    allowed = _joined(operator.or_, alternatives(seat, setup))
    excluded = (_kind_of_hand(seat, part) for part in setup.none_of)
    return _all([allowed, *(~test for test in excluded if test is not None)])


def _side_test(side: Holder, setup: SideSetup) -> Expression | None:
    if setup.fit_suit == "any":
        lengths = [side.longest]
    else:
        lengths = [
            _length(side, suit) for suit in ("SH" if setup.fit_suit == "major" else setup.fit_suit)
        ]
    low, high = _range("Fit", setup.fit or ("" if setup.fit_suit == "any" else "8+"), 13)
    if len(lengths) == 1:
        fit = [_within(lengths[0], low, high)]
    else:  # the longer of the two is in the range
        fit = [_joined(operator.or_, (_within(length, low, None) for length in lengths))]
        fit += [_within(length, None, high) for length in lengths]
    return _all([_within(side.hcp, *_range("Points", setup.points, 40)), *fit])


def _kind_of_hand(seat: Holder, part: Description) -> Expression | None:
    low, high = _range("Points", part.points, 37)
    tests: list[Expression | None] = []
    if part.bid.preset in ("one_notrump", "two_notrump") and part.points.strip():
        if low is None or high is None:
            raise InputError("Points: these replace the opening's range, so give both ends: 12-14")
        tests.append(getattr(presets, part.bid.preset)(seat, low, high))
    else:
        tests += [_bid(seat, part.bid) if part.bid.preset else None, _within(seat.hcp, low, high)]
    if part.shape:
        tests.append(_SHAPES[part.shape](seat))
    if part.patterns.strip():
        with problem_at(field="Patterns"):
            tests.append(seat.has_shape(part.patterns))
    for suit in reversed(SUITS):
        wanted = getattr(part, suit.full_name)
        tests.append(
            _within(_length(seat, suit), *_range(suit.full_name.title(), wanted.length, 13))
        )
        tests.append(_quality(seat, suit, wanted.quality) if wanted.quality else None)
    return _all(tests)


def _bid(seat: Holder, bid: Bid) -> Expression:
    preset, arguments = getattr(presets, bid.preset), {}
    for name in preset_arguments(bid.preset):
        if getattr(bid, name):
            arguments[name] = getattr(bid, name)
        elif inspect.signature(preset).parameters[name].default is inspect.Parameter.empty:
            raise InputError(f"Bid: choose {_SUIT_ARGUMENTS[name]}")
    with problem_at(field="Bid"):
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


def _range(field: str, text: str, most: int) -> tuple[int | None, int | None]:
    """`None` for an end that is left open."""
    if not text.strip():
        return None, None
    match = _RANGE.fullmatch("".join(text.lower().split()))
    if not match:
        raise InputError(f"{field}: cannot read {text!r}. Write 5, 5+, 4-6 or 0-2")
    ends = match["low"] or match["least"], match["most"] or match["high"] or match["low"]
    low, high = (None if end is None else int(end) for end in ends)
    if low is not None and low > most:
        raise InputError(f"{field}: {low} is too many, since there are at most {most}")
    if low is not None and high is not None and low > high:
        raise InputError(f"{field}: put the smaller number first, as in {high}-{low}")
    return low, None if match["up"] else high


def _within(value: Expression, low: int | None, high: int | None) -> Expression | None:
    if low is not None and low == high:
        return value == low
    if high is None:
        return None if low is None else value >= low
    return value.between(low, high) if low else value <= high


def _all(tests: Iterable[Expression | None]) -> Expression | None:
    return _joined(operator.and_, tests)


def _joined(join: Any, tests: Iterable[Expression | None]) -> Expression | None:
    given = [test for test in tests if test is not None]
    return functools.reduce(join, given) if given else None
