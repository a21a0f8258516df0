"""What the search has learnt about this deal: a bonus for each kind of card, by seat and suit.

A card that fails where another works will fail in the next position too, since that differs only
by a discard or a small card. So its kind is marked down, and the kind that worked is marked up.
"""

from bridgelab.native.jit import Record, helper
from bridgelab.solver.compiled.features import EFFECT_COUNT
from bridgelab.solver.compiled.position import Goal

SLOTS = 4 * 4 * EFFECT_COUNT
_LIMIT = 4 << 8
"""The largest bonus. The network's scores are whole numbers too, with 256 standing for 1."""


@helper
def clear(state: Record) -> None:
    for slot in range(SLOTS):
        state.bonuses[slot] = 0


@helper
def slot_of(goal: Goal, suit: int, effect: int) -> int:
    return (4 * goal.seat + suit) * EFFECT_COUNT + effect


@helper
def mark_up(state: Record, slot: int, is_surprise: bool) -> None:
    state.bonuses[slot] += (_LIMIT - state.bonuses[slot]) >> (2 if is_surprise else 5)


@helper
def mark_down(state: Record, slot: int) -> None:
    state.bonuses[slot] -= (_LIMIT + state.bonuses[slot]) >> 2
