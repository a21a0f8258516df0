"""What a call shows, as data: the tree that shorthand is parsed into.

`str` of a meaning is shorthand again, in full words. `Matcher` applies one to a hand, a column of
hands or a seat.
"""

import functools
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from bridgelab.cards.holding_measures import HCP, in_every_suit
from bridgelab.cards.seats import SUITS
from bridgelab.cards.tables import HOLDING_LENGTHS, Call, HoldingMeasure

SUIT_GROUPS = {"major": "HS", "minor": "CD", "suit": "SHDC"}
"""The words that stand for any one of several suits."""
SUIT_WORDS = {suit.value: suit.full_name for suit in SUITS}
_SHORT_WORDS: dict[object, str] = {(0, 0): "void", (1, 1): "singleton", (0, 1): "shortness"}


class Count(NamedTuple):
    """That something which can be counted is from `low` to `high`. `None` is no limit."""

    what: str
    """A key of `COUNTS`."""
    suit: str
    """A suit's letter, a key of `SUIT_GROUPS`, a variable of a system file, or empty."""
    low: float
    high: float | None
    together: bool = False
    """Whether the least that partner has shown is added to it."""

    @property
    def is_plain(self) -> bool:
        """Whether it counts the whole hand's points, or a suit's length."""
        return self.what == "length" or (self.what == "points" and not self.suit)

    def __str__(self) -> str:
        suit = SUIT_WORDS.get(self.suit, self.suit)
        if self.what == "length":
            if suit in SUIT_GROUPS and (short := _SHORT_WORDS.get((self.low, self.high))):
                return short if suit == "suit" else f"{short} {suit}"
            noun = f"card {suit}" if suit in SUIT_GROUPS else suit
        else:
            noun = f"{self.what} {COUNTS[self.what].preposition} {suit}" if suit else self.what
        if self.high is None:
            amount = f"{self.low:g}+"
        else:
            amount = f"{self.low:g}" if self.low == self.high else f"{self.low:g}-{self.high:g}"
        if amount == "1" and noun.endswith("s") and (self.what == "length" or not suit):
            noun = noun[:-1]
        return f"{amount} {noun}{' together' * self.together}"


class Feature(NamedTuple):
    """Any other single test of a hand, such as being balanced."""

    what: str
    """A key of `FEATURES`."""
    suits: tuple[str, ...] = ()
    detail: Any = None

    def __str__(self) -> str:
        suits = (SUIT_WORDS.get(suit, suit) for suit in self.suits)
        return FEATURES[self.what].words.format(*suits, detail=self.detail)


class _Compound:
    """A meaning that is made of others. Meanings are keys of caches, so it keeps its hash."""

    __slots__ = ("_hash", "parts")
    __match_args__ = ("parts",)

    def __init__(self, parts: tuple["Meaning", ...]) -> None:
        self.parts, self._hash = parts, hash((type(self).__name__, parts))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.parts == other.parts

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave the hash out of a pickle, since that of text differs between processes."""
        return type(self), (self.parts,)


class AllOf(_Compound):
    def __str__(self) -> str:
        return ", ".join(map(str, self.parts)) or "any"


class AnyOf(_Compound):
    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.parts)) or "not any"


class Not(NamedTuple):
    part: "Meaning"

    def __str__(self) -> str:
        return f"not {_bracketed(self.part)}"


Term: TypeAlias = Count | Feature
Meaning: TypeAlias = Count | Feature | AllOf | AnyOf | Not

ANY_HAND = AllOf(())
NO_HAND = AnyOf(())


def _bracketed(meaning: Meaning) -> str:
    return f"({meaning})" if isinstance(meaning, AllOf | AnyOf) else str(meaning)


def conjuncts(meaning: Meaning) -> tuple[Meaning, ...]:
    """The parts that must all hold."""
    return meaning.parts if isinstance(meaning, AllOf) else (meaning,)


def all_of(meanings: Iterable[Meaning]) -> Meaning:
    """The meaning that all of these hold, with no part that adds nothing."""
    parts = tuple(dict.fromkeys(part for meaning in meanings for part in conjuncts(meaning)))
    return NO_HAND if NO_HAND in parts else parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(meanings: Iterable[Meaning]) -> Meaning:
    """The meaning that at least one of these holds, with no part that adds nothing."""
    choices = (m.parts if isinstance(m, AnyOf) else (m,) for m in meanings)
    parts = tuple(dict.fromkeys(part for choice in choices for part in choice))
    if ANY_HAND in parts or not parts:
        return ANY_HAND if parts else NO_HAND
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def negated(meaning: Meaning) -> Meaning:
    """The meaning that this one does not hold."""
    match meaning:
        case Not(part):
            return part
        case AllOf(()):
            return NO_HAND
        case AnyOf(()):
            return ANY_HAND
        case Count("points" | "length" as what, suit, int(low), None, False):
            if low and suit not in SUIT_GROUPS:
                return Count(what, suit, 0, low - 1)
    return Not(meaning)


def with_terms(meaning: Meaning, change: Callable[[Term], Meaning]) -> Meaning:
    """The meaning with each of its terms changed."""
    match meaning:
        case AllOf(parts):
            return all_of([with_terms(part, change) for part in parts])
        case AnyOf(parts):
            return any_of([with_terms(part, change) for part in parts])
        case Not(part):
            return negated(with_terms(part, change))
    return change(meaning)


def suits_in(term: Term) -> tuple[str, ...]:
    """The suits, or words for suits, that a term is about."""
    return (term.suit,) if isinstance(term, Count) else term.suits


def with_suits(term: Term, suits: Mapping[str, str]) -> Term:
    """The term with suits in place of some words for suits."""
    if isinstance(term, Count):
        return Count(term.what, suits[term.suit], *term[2:]) if term.suit in suits else term
    return Feature(term.what, tuple(suits.get(name, name) for name in term.suits), term.detail)


def terms_of(meaning: Meaning) -> list[Term]:
    """The counts and features that a meaning is made of."""
    if isinstance(meaning, AllOf | AnyOf):
        return [term for part in meaning.parts for term in terms_of(part)]
    return terms_of(meaning.part) if isinstance(meaning, Not) else [meaning]


class CountSpec(NamedTuple):
    most: int
    """The most that a partnership can have, above which a number is a slip."""
    of: Callable[[Any, str], Any]
    """Its value, from a hand and a suit's letter, which may be empty."""
    preposition: str = "in"


def _summed(name: str) -> Callable[[Any, str], Any]:
    return lambda hand, suit: getattr(hand.suit(suit) if suit else hand, name)


def _top(cards: int) -> CountSpec:
    return CountSpec(cards, lambda hand, suit: hand.suit(suit).top(cards))


@functools.cache
def _total_points() -> HoldingMeasure:
    """Points, plus 3, 2 and 1 for a void, singleton and doubleton, less 1 if it has a point."""
    points, shortness = HCP.table[0], (3 - HOLDING_LENGTHS).clip(0)
    values = points + shortness - ((shortness > 0) & (points > 0))
    return in_every_suit(Call("evaluate", ("total_points",)), "total points", values)


COUNTS = {
    "points": CountSpec(40, _summed("hcp")),
    "length": CountSpec(13, lambda hand, suit: getattr(hand, SUIT_WORDS[suit])),
    "aces": CountSpec(4, _summed("aces")),
    "kings": CountSpec(4, _summed("kings")),
    "queens": CountSpec(4, _summed("queens")),
    "controls": CountSpec(12, _summed("controls")),
    "losers": CountSpec(24, _summed("losers")),
    "quick tricks": CountSpec(8, _summed("quick_tricks")),
    "total points": CountSpec(50, lambda hand, _: hand._measure(_total_points())),
    "support points": CountSpec(50, lambda hand, suit: hand.support_points(suit), "for"),
    "keycards": CountSpec(5, lambda hand, suit: hand.keycards(suit), "for"),
    **{f"of the top {cards}": _top(cards) for cards in range(1, 14)},
}


class FeatureSpec(NamedTuple):
    words: str
    of: Callable[..., Any]
    """The test, from a hand, the feature's suits, and its detail if it has one."""


def _length(hand: Any, suit: str) -> Any:
    return COUNTS["length"].of(hand, suit)


FEATURES = {
    "balanced": FeatureSpec("balanced", lambda hand: hand.balanced),
    "semibalanced": FeatureSpec("semibalanced", lambda hand: hand.semibalanced),
    "pattern": FeatureSpec("{detail}", lambda hand, digits: hand.has_shape(f"any {digits}")),
    "lengths": FeatureSpec("{detail}", lambda hand, lengths: hand.has_shape(lengths)),
    "two suits": FeatureSpec(
        "{detail[0]}-{detail[1]}",
        lambda hand, least: (hand.longest >= least[0]) & (hand.nth_longest(2) >= least[1]),
    ),
    "rule of": FeatureSpec(
        "rule of {detail}",
        lambda hand, total: hand.hcp + hand.longest + hand.nth_longest(2) >= total,
    ),
    "good": FeatureSpec(
        "good {}", lambda hand, suit: (hand.suit(suit).top(3) >= 2) | (hand.suit(suit).top(5) >= 3)
    ),
    "stopper": FeatureSpec("stopper in {}", lambda hand, suit: hand.stopper(suit)),
    "longest": FeatureSpec("longest {}", lambda hand, suit: _length(hand, suit) == hand.longest),
    ">": FeatureSpec("{} > {}", lambda hand, one, other: _length(hand, one) > _length(hand, other)),
    ">=": FeatureSpec(
        "{} >= {}", lambda hand, one, other: _length(hand, one) >= _length(hand, other)
    ),
    "=": FeatureSpec(
        "{} = {}", lambda hand, one, other: _length(hand, one) == _length(hand, other)
    ),
    "holds": FeatureSpec("has {detail}", lambda hand, cards: hand.has(cards)),
}


class Matcher:
    """Applies meanings to anything that has the measures, and works out no part twice."""

    def __init__(self, hand: Any) -> None:
        self._hand = hand
        self._tests: dict[Meaning, Any] = {}
        self._counts: dict[tuple[str, str], Any] = {}

    def __call__(self, meaning: Meaning) -> Any:
        if (test := self._tests.get(meaning)) is None:
            test = self._tests[meaning] = self._test(meaning)
        return test

    def _test(self, meaning: Meaning) -> Any:
        match meaning:
            case AllOf(()):
                return self(Count("points", "", 0, None))
            case AnyOf(()):
                return self(Not(ANY_HAND))
            case AllOf(parts):
                return functools.reduce(operator.and_, map(self, parts))
            case AnyOf(parts):
                return functools.reduce(operator.or_, map(self, parts))
            case Not(part):
                test = self(part)
                return not test if isinstance(test, bool) else ~test
            case Count(what, suit, low, high) if suit in SUIT_GROUPS:
                return self(any_of(Count(what, each, low, high) for each in SUIT_GROUPS[suit]))
            case Count():
                return self._within(meaning)
            case Feature(what, (suit,)) if suit in SUIT_GROUPS:
                return self(any_of(Feature(what, (each,)) for each in SUIT_GROUPS[suit]))
        details = () if meaning.detail is None else (meaning.detail,)
        return FEATURES[meaning.what].of(self._hand, *meaning.suits, *details)

    def _within(self, count: Count) -> Any:
        if (count.what, count.suit) not in self._counts:
            self._counts[count.what, count.suit] = COUNTS[count.what].of(self._hand, count.suit)
        value = self._counts[count.what, count.suit]
        if count.high is None:
            return value >= count.low
        if count.low == count.high:
            return value == count.low
        return (value >= count.low) & (value <= count.high) if count.low else value <= count.high
