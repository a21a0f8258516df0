"""Which card to try next after the lead. Nothing here can change a result, only the time.

Within a suit the smaller number is the better card, so `cards & (card - 1)` are those that beat it.
"""

from bridgelab.native.intrinsics import popcount
from bridgelab.native.jit import helper
from bridgelab.solver.position import (
    FOURTH,
    LANE,
    LEAD,
    SECOND,
    THIRD,
    Position,
    Trick,
    above,
    bottom,
    masters,
    top,
)

SPARE_CARD_VALUE = 2
UNGUARDING_COST = 3


@helper
def choose_reply(position: Position, trumps: int, trick: Trick, place: int, untried: int) -> int:
    if untried & trick.suit:
        return _follow(position, trumps, trick, place, untried)
    ruff = _ruff(position, trumps, trick, place, untried & trumps) if untried & trumps else 0
    if ruff:
        return ruff
    return _discard(position, place, untried & ~trumps) if untried & ~trumps else bottom(untried)


@helper
def _follow(position: Position, trumps: int, trick: Trick, place: int, untried: int) -> int:
    """Low if the trick is lost or is partner's; else the cheapest card that does some good."""
    low = bottom(untried)
    winners = untried & (trick.best - 1) if trick.best & trick.suit else 0
    if winners == 0 or _partner_wins(position, trumps, trick, place):
        return low
    if place == FOURTH:
        return bottom(winners)
    opponent = position.third if place == SECOND else position.fourth
    if _can_ruff(opponent, trick, trumps):
        return bottom(winners) if place == THIRD and trick.winner != LEAD else low
    sure_winners = winners & (_best_of(opponent, trick) - 1)
    if sure_winners:
        return bottom(sure_winners)
    if place == SECOND:  # cover only what partner cannot beat
        return bottom(winners) if trick.best < _best_of(position.fourth, trick) else low
    # Third hand high, though no higher than it takes to force the same card.
    beaten = opponent & -top(winners)
    if trick.winner == LEAD and beaten & above(trick.best) == 0:
        return low
    return bottom(winners & (_best_of(beaten, trick) - 1))


@helper
def _ruff(position: Position, trumps: int, trick: Trick, place: int, ruffs: int) -> int:
    """The cheapest ruff that wins, or 0 where none is worth trying first."""
    winners = ruffs & (trick.best - 1) if trick.best & trumps else ruffs
    if winners == 0:
        return 0
    opponent = position.third if place == SECOND else position.fourth
    if place != FOURTH and _can_ruff(opponent, trick, trumps):
        return bottom(winners & (top(opponent & trumps) - 1) or winners)
    return 0 if _partner_wins(position, trumps, trick, place) else bottom(winners)


@helper
def _discard(position: Position, place: int, untried: int) -> int:
    """The lowest card of the suit with most to spare."""
    hand = position[place]
    left_hand, right_hand = position[(place + 1) & 3], position[(place + 3) & 3]
    choice, best = 0, -LANE
    for shift in range(0, 64, 16):
        suit = LANE << shift
        length, higher = popcount(hand & suit), popcount((top(hand & suit) - 1) & suit)
        threat = max(popcount(left_hand & suit), popcount(right_hand & suit))
        value = SPARE_CARD_VALUE * popcount(hand & ~masters(hand) & suit)
        if higher <= 3 and length == higher + 1 and threat >= length:
            value -= UNGUARDING_COST
        if untried & suit and value > best:
            choice, best = untried & suit, value
    return bottom(choice)


@helper
def _partner_wins(position: Position, trumps: int, trick: Trick, place: int) -> bool:
    """Whether partner has the trick, or will get it, without help."""
    if place == FOURTH:
        return trick.winner == SECOND
    if place == THIRD:
        return trick.winner == LEAD and trick.best < _best_of(position.fourth, trick)
    to_beat = min(trick.best, _best_of(position.third, trick))
    return _can_ruff(position.fourth, trick, trumps) or _best_of(position.fourth, trick) < to_beat


@helper
def _can_ruff(hand: int, trick: Trick, trumps: int) -> bool:
    return (hand & trick.suit == 0) & (hand & trumps != 0)


@helper
def _best_of(hand: int, trick: Trick) -> int:
    """A hand's best card of the suit led; if it has none, a card worse than any."""
    return top(hand & trick.suit | trick.suit + top(trick.suit))
