"""The solver's view of the cards.

A set of cards is one integer with a 16-bit lane for each suit, clubs lowest. Within a lane, bit 0
is the best card *still out*, bit 1 the next, and so on: the gaps are closed after every trick.
So within a suit the smaller number wins, touching cards are neighbouring bits, and positions
that differ only in cards already played are equal. The spare bits at the top of each lane let
one addition or subtraction work on all four suits at once.
"""

from typing import NamedTuple

from bridgelab.native.intrinsics import first_bit, last_bit, packed_popcounts, popcount
from bridgelab.native.jit import helper

LANE = 0x1FFF
ACES = 0x0001_0001_0001_0001
"""The best card still out in each suit. Also "1 in every lane"."""
SPARES = ACES << 13
ALL_CARDS = ACES * LANE

LEAD, SECOND, THIRD, FOURTH = range(4)
LEADERS, NEITHER, OPPONENTS = 1, 0, -1
"""The sides, as the leader sees them. The sign changes when a trick is lost."""


class Position(NamedTuple):
    """The hands at the start of a trick, in playing order."""

    leader: int
    second: int
    third: int
    fourth: int


class Goal(NamedTuple):
    """What a search asks: can the leader's side take `need` of the tricks `left`?"""

    need: int
    left: int
    seat: int
    """The leader's."""
    handicap: int
    """The side that plays under the rules of `handicap.py`, or `NEITHER`."""
    barred: int
    """Cards that may not be played to this trick."""


class Trick(NamedTuple):
    """A trick in progress."""

    cards: int
    suit: int
    """Every bit of the suit led."""
    best: int
    """The card that is winning."""
    winner: int
    """Its place in the trick."""


@helper
def top(cards: int) -> int:
    """The best of some cards of one suit; 0 if there are none."""
    return cards & -cards


@helper
def bottom(cards: int) -> int:
    """The worst of some cards of one suit; 0 if there are none."""
    return int(cards & 1 << (last_bit(cards) & 63))


@helper
def suit_of(card: int) -> int:
    return int(LANE << (first_bit(card) & 48))


@helper
def above(card: int) -> int:
    """The cards that outrank `card` in its suit."""
    return (card - 1) & suit_of(card)


@helper
def held(cards: int) -> int:
    """1 in the lane of each suit that has a card."""
    return ((cards + ALL_CARDS) >> 13) & ACES


@helper
def fewer(counts: int, others: int) -> int:
    """The lesser of two counts in each lane."""
    no_less = ((counts | SPARES) - others) >> 13 & ACES
    return counts ^ (counts ^ others) & no_less * LANE


@helper
def masters(hand: int) -> int:
    """The unbroken run from the top of each suit."""
    return hand & ~(hand + ACES)


@helper
def run_around(card: int, hand: int) -> int:
    """`card` and the cards of `hand` that touch it, directly or through each other."""
    gap_below = top(~hand & -card)
    gaps_above = ~hand & (card - 1)
    return int(gap_below - (1 << (last_bit(gaps_above) + 1)))


@helper
def run_from(card: int, hand: int) -> int:
    """`card` and the cards of `hand` that touch it from below."""
    return hand & ~(hand + card)


@helper
def run_tops(cards: int) -> int:
    return cards & ~(cards << 1)


@helper
def live_trumps(position: Position, trumps: int) -> int:
    """Once they are all gone, the play is at notrump."""
    leader, second, third, fourth = position
    return trumps if (leader | second | third | fourth) & trumps else 0


@helper
def shape_of(position: Position) -> int:
    """The sixteen suit lengths, four bits each. In each lane, partners share a byte."""
    leader, second, third, fourth = position
    return int(packed_popcounts(leader, third, second, fourth))


@helper
def beats(card: int, best: int, trumps: int) -> bool:
    if card & suit_of(best):
        return card < best
    return card & trumps != 0


@helper
def after_card(trick: Trick, card: int, place: int, trumps: int) -> Trick:
    if place == LEAD:
        return Trick(card, suit_of(card), card, place)
    wins = beats(card, trick.best, trumps)
    return Trick(
        trick.cards | card,
        trick.suit,
        card if wins else trick.best,
        place if wins else trick.winner,
    )


@helper
def after_trick(position: Position, trick: Trick) -> Position:
    """Take the trick's cards away, close the gaps, and put the winner on lead."""
    played = trick.cards
    a, b = position.leader & ~played, position.second & ~played
    c, d = position.third & ~played, position.fourth & ~played
    for _ in range(4):
        card = bottom(played)  # worst first, so that the others have not moved yet
        played ^= card
        below = suit_of(card) & -card
        a -= (a & below) >> 1
        b -= (b & below) >> 1
        c -= (c & below) >> 1
        d -= (d & below) >> 1
    return rotated(Position(a, b, c, d), trick.winner)


@helper
def rotated(position: Position, steps: int) -> Position:
    a, b, c, d = position
    if steps & 1:
        a, b, c, d = b, c, d, a
    if steps & 2:
        a, b, c, d = c, d, a, b
    return Position(a, b, c, d)


@helper
def before_trick(top_cards: int, trick: Trick) -> int:
    """Reopen the gaps that a trick closed. Top cards take in any played above them."""
    played = trick.cards
    for _ in range(4):
        card = top(played)
        played ^= card
        top_cards |= (top_cards & suit_of(card) & -card) << 1
    return top_cards


@helper
def relative(cards: int, live: int) -> int:
    """Translate from the layout of `Hand.bits`, given all the cards still out."""
    result = 0
    while cards:
        card = top(cards)
        cards ^= card
        suit = suit_of(card)
        result |= top(suit) << popcount(live & suit & -(card << 1))
    return result
