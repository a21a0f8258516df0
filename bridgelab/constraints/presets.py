"""The common openings, responses and overcalls of a five-card-major system, as constraints.

Each takes the seat first. Its docstring is its definition: where yours differs, combine it with
more tests or write your own.

>>> print(bl.presets.weak_two(E, "H") & bl.presets.takeout_double(S, over="H"))
East would open a weak two in hearts and South would double for takeout over hearts
"""

import functools
import inspect
import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ParamSpec

from bridgelab.arguments import whole_number
from bridgelab.cards.seats import SUITS, Seat, Strain, as_suit
from bridgelab.constraints.expression import Expression, when
from bridgelab.constraints.holders import Holder
from bridgelab.constraints.nodes import Operation, Preset
from bridgelab.errors import InputError, MisuseError

__all__: list[str] = []
LABELS: dict[str, str] = {}
"""What a menu calls each preset, by its name. `_preset` fills this and `__all__`."""

Arguments = ParamSpec("Arguments")
_MAJORS = (Strain.H, Strain.S)


def __dir__() -> list[str]:
    return __all__


def _preset(
    label: str, words: str
) -> Callable[[Callable[Arguments, Expression]], Callable[Arguments, Expression]]:
    """Register a definition, check the seat and suits that it is given, and name its result."""

    def decorate(define: Callable[Arguments, Expression]) -> Callable[Arguments, Expression]:
        __all__.append(define.__name__)
        LABELS[define.__name__] = label

        @functools.wraps(define)
        def build(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Expression:
            call = _bound(define, args, kwargs)
            values = call.arguments
            seat = Seat(str(values["seat"]))
            values["seat"] = Holder(seat)
            suits = {
                name: as_suit(values[name]) for name in _SUIT_NAMES if values.get(name) is not None
            }
            if len(set(suits.values())) < len(suits):
                raise InputError(f"{define.__name__} needs two different suits, not one twice")
            values.update(suits)
            written = [_written(value) for value in call.args]
            written += [f"{name}={_written(value)}" for name, value in call.kwargs.items()]
            call.apply_defaults()
            spoken = {**call.arguments, **{name: suit.full_name for name, suit in suits.items()}}
            node = define(*call.args, **call.kwargs).node
            assert isinstance(node, Operation)
            python = f"bl.presets.{define.__name__}({', '.join(written)})"
            sentence = words.format(**spoken).removesuffix(" over None")
            return Expression(replace(node, preset=Preset(seat, sentence, python)))

        return build

    return decorate


def _bound(define: Callable[..., Any], args: Any, kwargs: Any) -> inspect.BoundArguments:
    signature = inspect.signature(define)
    try:
        call = signature.bind(*args, **kwargs)
    except TypeError as error:
        names = (p.name + "=" * (p.kind is p.KEYWORD_ONLY) for p in signature.parameters.values())
        raise MisuseError(f"{error}: write {define.__name__}({', '.join(names)})") from None
    if ("low" in call.arguments) != ("high" in call.arguments):
        raise InputError(f"give {define.__name__} both ends of the range, as in 12, 14")
    if str(call.arguments.get("over")).upper() == "NT":
        raise InputError("over= is a suit: after a notrump opening, leave it out")
    return call


_SUIT_NAMES = ("suit", "other", "over")


def _written(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value)


# Openings


@_preset("Opens 1NT", "would open 1NT ({low} to {high})")
def one_notrump(seat: Any, low: int = 15, high: int = 17) -> Expression:
    """Balanced, five-card majors included, with 15 to 17 points or the range given.

    >>> bl.odds(one_notrump(S), S="AQ4.KJ2.K983.QJ5")
    100%, always
    """
    return _all(seat.balanced, seat.hcp.between(low, high))


@_preset("Opens 2NT", "would open 2NT ({low} to {high})")
def two_notrump(seat: Any, low: int = 20, high: int = 21) -> Expression:
    """Balanced, with 20 or 21 points or the range given.

    >>> bl.odds(two_notrump(S), S="AQ4.AK2.KQ83.QJ5")
    100%, always
    """
    return one_notrump(seat, low, high)


@_preset("Opens a strong 2♣", "would open a strong two clubs")
def strong_two_clubs(seat: Any) -> Expression:
    """22 or more points.

    >>> bl.odds(strong_two_clubs(S), S="AKQ42.AK2.AQ8.J5")
    100%, always
    """
    return _all(seat.hcp >= 22)


@_preset("Opens one of a suit", "would open {suit} at the one level")
def one_of(seat: Any, suit: Any, *, notrump: tuple[int, int] = (15, 17)) -> Expression:
    """Opening strength, under 22 points, and not 1NT (in the range `notrump`) or 2NT.

    The longest suit, and the higher of equals; but a major needs five cards. Otherwise the longer
    minor: diamonds with four of each, and clubs with three of each.

    >>> bl.odds(one_of(S, "H"), S="A4.KQJ82.K983.75")
    100%, always
    """
    spades = _all(seat.spades >= 5, seat.spades == seat.longest)
    hearts = _all(seat.hearts >= 5, seat.hearts == seat.longest, seat.hearts > seat.spades)
    diamonds = _any(seat.diamonds > seat.clubs, (seat.diamonds == seat.clubs) & (seat.clubs >= 4))
    minor = ~spades & ~hearts
    chosen = {"S": spades, "H": hearts, "D": minor & diamonds, "C": minor & ~diamonds}[suit]
    flat = one_notrump(seat, *notrump) | two_notrump(seat)
    return _all(_opening_strength(seat), seat.hcp < 22, ~flat, chosen)


@_preset("Opens a weak two", "would open a weak two in {suit}")
def weak_two(seat: Any, suit: Any) -> Expression:
    """5 to 10 points and not opening strength, with a good suit of exactly six cards.

    No other suit of five cards, and no other major of four. There is no weak two in clubs.

    >>> bl.odds(weak_two(S, "H"), S="43.KQJ872.983.75")
    100%, always
    """
    if suit is Strain.C:
        raise InputError("there is no weak two in clubs, since two clubs is strong: use D, H or S")
    return _all(
        _weak(seat),
        seat.suit(suit).length == 6,
        _good_suit(seat, suit),
        seat.nth_longest(2) <= 4,
        *(seat.suit(major).length <= 3 for major in _MAJORS if major is not suit),
    )


@_preset("Pre-empts", "would pre-empt in {suit} at the {level} level")
def preempt(seat: Any, suit: Any, level: int = 3) -> Expression:
    """5 to 10 points and not opening strength, with two of the suit's top five cards.

    Exactly seven cards at the three level, and eight or more at the four level.

    >>> bl.odds(preempt(S, "C"), S="4.872.98.KQJ8754")
    100%, always
    """
    length = seat.suit(suit).length
    long_enough = length == 7 if whole_number("level", level, 3, 4) == 3 else length >= 8
    return _all(_weak(seat), long_enough, seat.suit(suit).top(5) >= 2)


@_preset("Does not open", "would not open")
def passes(seat: Any) -> Expression:
    """None of the openings above, with their usual ranges.

    >>> bl.odds(passes(S), S="Q43.K872.Q98.J75")
    100%, always
    """
    weak_twos = (weak_two(seat, suit) for suit in SUITS[1:])
    preempts = (preempt(seat, suit, level) for suit in SUITS for level in (3, 4))
    return ~_any(_opening_strength(seat), *weak_twos, *preempts)


# Responses


@_preset("Single raise", "has a single raise in {suit}")
def single_raise(seat: Any, suit: Any) -> Expression:
    """6 to 9 points, with three or more cards in a major, or five in a minor and no major.

    >>> bl.odds(single_raise(S, "S"), S="Q43.K872.Q98.J75")
    100%, always
    """
    return _all(seat.hcp.between(6, 9), _support(seat, suit, 3))


@_preset("Limit raise", "has a limit raise in {suit}")
def limit_raise(seat: Any, suit: Any) -> Expression:
    """10 to 12 points, with the same support as a single raise.

    >>> bl.odds(limit_raise(S, "S"), S="KQ43.K872.Q9.J75")
    100%, always
    """
    return _all(seat.hcp.between(10, 12), _support(seat, suit, 3))


@_preset("Game raise", "has a game raise in {suit}")
def game_raise(seat: Any, suit: Any) -> Expression:
    """13 or more points, with four or more cards in a major, or five in a minor and no major.

    >>> bl.odds(game_raise(S, "S"), S="KQ43.AK87.Q9.J75")
    100%, always
    """
    return _all(seat.hcp >= 13, _support(seat, suit, 4))


@_preset("Responds in a new suit", "would respond in {suit} over {over}")
def new_suit(seat: Any, suit: Any, *, over: Any) -> Expression:
    """6 or more points, no raise, and the best suit of four or more cards that can be bid.

    The two level needs 10 points, and two hearts five cards. The best is the longest; the higher
    of two five-card suits; the cheaper of two four-card suits.

    >>> bl.odds(new_suit(S, "S", over="D"), S="KQ43.872.Q98.J75")
    100%, always
    """
    length = seat.suit(suit).length
    cheapest_first = sorted((s for s in SUITS if s is not over), key=lambda s: (s < over, s))
    tests = [_can_bid(seat, suit, over), ~_raises(seat, over)]
    for other in cheapest_first:
        if other is not suit:
            cheaper = cheapest_first.index(other) < cheapest_first.index(suit)
            wins_tie = when(length >= 5, int(other > suit), int(cheaper))
            tests.append(
                ~(_can_bid(seat, other, over) & (seat.suit(other).length + wins_tie > length))
            )
    return _all(*tests)


@_preset("Responds in notrump", "would respond in notrump over {over}")
def notrump_response(seat: Any, *, over: Any) -> Expression:
    """6 or more points, with no raise and no suit to bid. Add a range of points for 1NT.

    >>> bl.odds(notrump_response(S, over="S"), S="43.K872.KQ98.J75")
    100%, always
    """
    suits = (_can_bid(seat, suit, over) for suit in SUITS if suit is not over)
    return _all(seat.hcp >= 6, ~_any(_raises(seat, over), *suits))


@_preset("Stayman", "would bid Stayman")
def stayman(seat: Any) -> Expression:
    """8 or more points, exactly four cards in one major and at most five in the other; not 4333.

    >>> bl.odds(stayman(S), S="KQ43.K872.Q9.J75")
    100%, always
    """
    four_card_major = (seat.spades == 4) | (seat.hearts == 4)
    return _all(
        seat.hcp >= 8, four_card_major, seat.spades + seat.hearts <= 9, ~seat.has_shape("any 4333")
    )


@_preset("Transfer", "would transfer to {suit}")
def transfer(seat: Any, suit: Any) -> Expression:
    """Five or more cards in the longer major (spades with equals), and not a Stayman hand.

    >>> bl.odds(transfer(S, "H"), S="43.J8752.983.754")
    100%, always
    """
    if not suit.is_major:
        raise InputError(f"a transfer shows a major, not {suit.full_name}: use H or S")
    longer = seat.spades >= seat.hearts if suit is Strain.S else seat.hearts > seat.spades
    return _all(seat.suit(suit).length >= 5, longer, ~stayman(seat))


# Overcalls of one of a suit


@_preset("Overcall", "would overcall in {suit} over {over}")
def overcall(seat: Any, suit: Any, *, over: Any = None) -> Expression:
    """The longest suit, with five or more cards, and two of its top five or 13 points.

    8 to 16 points; 11 to 16 if the suit ranks below `over` and so needs the two level.

    >>> bl.odds(overcall(S, "S", over="H"), S="AQJ43.87.K98.754")
    100%, always
    """
    length = seat.suit(suit).length
    points = seat.hcp.between(11 if over and suit < over else 8, 16)
    return _all(
        points,
        length >= 5,
        length == seat.longest,
        (seat.suit(suit).top(5) >= 2) | (seat.hcp >= 13),
    )


@_preset("Weak jump overcall", "would make a weak jump overcall in {suit} over {over}")
def weak_jump_overcall(seat: Any, suit: Any, *, over: Any = None) -> Expression:
    """5 to 10 points, with a good suit of six or more cards.

    >>> bl.odds(weak_jump_overcall(S, "S"), S="KQJ943.87.98.754")
    100%, always
    """
    return _all(seat.hcp.between(5, 10), seat.suit(suit).length >= 6, _good_suit(seat, suit))


@_preset("1NT overcall", "would overcall 1NT over {over}")
def notrump_overcall(seat: Any, *, over: Any) -> Expression:
    """Balanced, with 15 to 18 points and a stopper.

    >>> bl.odds(notrump_overcall(S, over="H"), S="AQ4.KJ2.K983.QJ5")
    100%, always
    """
    return _all(seat.balanced, seat.hcp.between(15, 18), seat.stopper(over))


@_preset("Takeout double", "would double for takeout over {over}")
def takeout_double(seat: Any, *, over: Any) -> Expression:
    """12 or more points, at most two of their suit and three or more of each other.

    Or 17 or more points, with at most four of their suit.

    >>> bl.odds(takeout_double(S, over="H"), S="AQ43.2.KJ83.QJ54")
    100%, always
    """
    others = (seat.suit(suit).length >= 3 for suit in SUITS if suit is not over)
    return _any(
        _all(seat.hcp >= 12, seat.suit(over).length <= 2, *others),
        (seat.hcp >= 17) & (seat.suit(over).length <= 4),
    )


@_preset("Shows a two-suiter", "has a two-suiter in {suit} and {other}")
def two_suiter(seat: Any, suit: Any, other: Any) -> Expression:
    """8 or more points, with five or more cards in each suit.

    >>> bl.odds(two_suiter(S, "S", "D"), S="AQ432.2.KJ832.54")
    100%, always
    """
    return _all(seat.hcp >= 8, seat.suit(suit).length >= 5, seat.suit(other).length >= 5)


@_preset("Michaels cue-bid", "would make a Michaels cue-bid over {over}")
def michaels(seat: Any, *, over: Any) -> Expression:
    """A two-suiter: both majors over a minor; the other major and a minor over a major.

    >>> bl.odds(michaels(S, over="C"), S="AQ432.KJ832.2.54")
    100%, always
    """
    if over.is_minor:
        return two_suiter(seat, *_MAJORS)
    major = Strain.S if over is Strain.H else Strain.H
    return _any(*(two_suiter(seat, major, minor) for minor in SUITS[:2]))


@_preset("Unusual 2NT", "would bid an unusual 2NT over {over}")
def unusual_notrump(seat: Any, *, over: Any) -> Expression:
    """A two-suiter in the two lowest unbid suits.

    >>> bl.odds(unusual_notrump(S, over="S"), S="2.54.AQ432.KJ832")
    100%, always
    """
    return two_suiter(seat, *[suit for suit in SUITS if suit is not over][:2])


@_preset("Does not overcall", "would stay silent over {over}")
def silent(seat: Any, *, over: Any = None) -> Expression:
    """None of the overcalls and doubles above, no pre-empt in another suit, and under 19 points.

    Without `over`, as after a notrump opening: under 15 points, no pre-empt, and with 8 or more
    points, no six-card suit and no two five-card suits. A pre-empt here is 5 to 10 points and seven
    or more cards with two of the top five.

    >>> bl.odds(silent(S, over="H"), S="Q43.K872.Q98.J75")
    100%, always
    """
    suits = [suit for suit in SUITS if suit is not over]
    long_suits = ((seat.suit(suit).length >= 7) & (seat.suit(suit).top(5) >= 2) for suit in suits)
    preempts = seat.hcp.between(5, 10) & _any(*long_suits)
    if over is None:
        shapely = (seat.longest >= 6) | (seat.nth_longest(2) >= 5)
        return ~_any((seat.hcp >= 8) & shapely, seat.hcp >= 15, preempts)
    bids = [overcall(seat, suit, over=over) | weak_jump_overcall(seat, suit) for suit in suits]
    others = (notrump_overcall, takeout_double, michaels, unusual_notrump)
    return ~_any(*bids, *(action(seat, over=over) for action in others), preempts, seat.hcp >= 19)


@functools.cache  # so that the tests built on it share one copy, which is evaluated once
def _opening_strength(seat: Any) -> Expression:
    """12 points, or the rule of twenty with 11, or with 10 and no suit to pre-empt in."""
    rule_of_twenty = seat.hcp + seat.longest + seat.nth_longest(2) >= 20
    return _any(seat.hcp >= 12, (seat.hcp >= 10 + (seat.longest >= 7)) & rule_of_twenty)


@functools.cache
def _weak(seat: Any) -> Expression:
    return _all(seat.hcp.between(5, 10), ~_opening_strength(seat))


def _good_suit(seat: Any, suit: Strain) -> Expression:
    return _any(seat.suit(suit).top(3) >= 2, seat.suit(suit).top(5) >= 3)


def _raises(seat: Any, suit: Strain) -> Expression:
    return _any(*(show(seat, suit) for show in (single_raise, limit_raise, game_raise)))


def _can_bid(seat: Any, suit: Strain, over: Strain) -> Expression:
    cards = 5 if suit is Strain.H and over is Strain.S else 4
    return _all(seat.hcp >= (6 if suit > over else 10), seat.suit(suit).length >= cards)


def _support(seat: Any, suit: Strain, in_a_major: int) -> Expression:
    if suit.is_major:
        return _all(seat.suit(suit).length >= in_a_major)
    return _all(seat.suit(suit).length >= 5, seat.spades < 4, seat.hearts < 4)


def _all(*tests: Expression) -> Expression:
    return _joined(operator.and_, tests)


def _any(*tests: Expression) -> Expression:
    return _joined(operator.or_, tests)


def _joined(join: Callable[[Any, Any], Expression], tests: Iterable[Expression]) -> Expression:
    return functools.reduce(join, tests)
