"""The table of solved positions, stored as patterns that each cover many positions.

Positions of one shape (all sixteen suit lengths, counted from the leader) share one of `lists`.
A group holds `GROUP` patterns as three rows, so that vector instructions compare them at once:

    sides    the cards of the leader's side;       bits 60-63: tricks that side surely takes
    pairs    the cards of the first two to play;   bits 60-63: the most it can take
    masks    the deciding cards, and `UNPROVED` (a spare bit) if the result is

`sides` and `pairs` together name the owner of every card. A position matches when it agrees with
both under the mask. Bit 60 is free because a suit's last card is never in a stored mask.
"""

from typing import Any

from bridgelab.native.intrinsics import first_bit, words_at
from bridgelab.native.jit import Record, helper
from bridgelab.native.pattern_match import BOUND_SHIFT, GROUP, matches
from bridgelab.solver.compiled import lists
from bridgelab.solver.compiled.handicap import UNPROVED
from bridgelab.solver.compiled.lists import COUNT, HEADER, NO_LIST, PATTERN_WORDS
from bridgelab.solver.compiled.position import LEADERS, NEITHER, Goal, Position

MADE = 1 << 62
"""Set in a search's result, beside the deciding cards, when the leader's side gets its tricks."""
UNKNOWN = -1

SIDES, PAIRS, MASKS = 0, GROUP, 2 * GROUP


@helper
def look_up(state: Record, position: Position, shape: int, goal: Goal) -> int:
    """The stored result for a goal, or `UNKNOWN`."""
    words = words_at(state.arena)
    start = lists.find(state, shape)
    if start == NO_LIST:
        return UNKNOWN
    sides, pairs = _owners(position, goal)
    first = (words[start + COUNT] - 1) & -GROUP
    while first >= 0:  # newest first
        found = matches(state.arena + 8 * _slot(start, first), sides, pairs, goal.need)
        if found:
            index = first + first_bit(found)
            slot = _slot(start, index)
            made = (words[slot + SIDES] >> BOUND_SHIFT) & 15 >= goal.need
            result: int = words[slot + MASKS] | (MADE if made else 0)
            # A pattern that fits once tends to fit again: move it halfway to the front.
            _swap(words, slot, _slot(start, (index + words[start + COUNT]) >> 1))
            return result
        first -= GROUP
    return UNKNOWN


@helper
def store(state: Record, position: Position, shape: int, goal: Goal, result: int) -> None:
    words = words_at(state.arena)
    start = lists.with_room(state, shape)
    index = words[start + COUNT]
    words[start + COUNT] = index + 1
    slot = _slot(start, index)
    if index & (GROUP - 1) == 0:
        for offset in range(GROUP):
            _write(words, slot + offset, 0, 0, 0, 0, 15)  # bounds that settle nothing
    least, most = (goal.need, 15) if result & MADE else (0, goal.need - 1)
    sides, pairs = _owners(position, goal)
    _write(words, slot, sides, pairs, result & ~MADE, least, most)


@helper
def _owners(position: Position, goal: Goal) -> tuple[int, int]:
    """The handicap is owned like a card, so an unproved result fits only under the same one."""
    sides = position.leader | position.third | UNPROVED * (goal.handicap == LEADERS)
    return sides, position.leader | position.second | UNPROVED * (goal.handicap != NEITHER)


@helper
def _write(words: Any, slot: int, sides: int, pairs: int, mask: int, least: int, most: int) -> None:
    words[slot + SIDES] = sides & mask | least << BOUND_SHIFT
    words[slot + PAIRS] = pairs & mask | most << BOUND_SHIFT
    words[slot + MASKS] = mask


@helper
def _swap(words: Any, slot: int, other: int) -> None:
    for row in range(0, 3 * GROUP, GROUP):
        words[slot + row], words[other + row] = words[other + row], words[slot + row]


@helper
def _slot(start: int, index: int) -> int:
    return start + HEADER + PATTERN_WORDS * (index & -GROUP) + (index & (GROUP - 1))
