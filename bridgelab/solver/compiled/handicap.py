"""A smaller game, in which one side plays under a handicap. If it wins there, it wins for real.

The handicapped side tries only its likely cards. Its opponents do not say what they discard: they
*show out*, keep their cards, and may later act as if any of those outside trumps had gone. One
line of play then stands for all their discards. Only a squeeze, or an unlikely card, is missed.
"""

from bridgelab.native.intrinsics import popcount
from bridgelab.native.jit import helper
from bridgelab.solver.compiled.position import (
    FOURTH,
    LEAD,
    Goal,
    Trick,
    beats,
    bottom,
    run_tops,
    top,
)

UNPROVED = 1 << 29
"""Set in a result, among the deciding cards, when the handicapped side lost by its handicap."""


@helper
def is_handicapped(goal: Goal, place: int) -> bool:
    return goal.handicap == (-1 if place & 1 else 1)


@helper
def owed_discards(hand: int, goal: Goal) -> int:
    """How many of a hand's cards have really gone."""
    return int(popcount(hand) - goal.left)


@helper
def choices_of(hand: int, trumps: int, goal: Goal, trick: Trick, place: int) -> tuple[int, int]:
    """The cards that may be played, and the choices among them.

    Of cards that touch, the top one stands for all. A spare bit stands for showing out.
    """
    following = hand & trick.suit
    playable, show_out = following or hand, 0
    may_be_void = popcount(following) <= owed_discards(hand, goal) and not following & trumps
    if place != LEAD and is_handicapped(goal, place + 1) and may_be_void:
        playable = following | hand & trumps
        # To follow with a card that loses is as good as to have discarded it.
        may_differ = not following or beats(bottom(following), trick.best, trumps)
        if may_differ and hand & ~trick.suit & ~trumps:
            show_out = top(trick.suit) << 13 + (place == FOURTH)
    playable &= ~goal.barred
    return playable, run_tops(playable) | show_out & ~goal.barred


@helper
def after_showing_out(trick: Trick, hand: int) -> Trick:
    """A card of the suit led, if the hand seemed to have any, is one that had gone."""
    return Trick(trick.cards | bottom(hand & trick.suit), trick.suit, trick.best, trick.winner)
