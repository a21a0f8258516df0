"""Pause real searches, and measure what each card would cost from there.

The table is put back as it was before each card, so a cost counts only what is not yet known.
That favours cards which lead into known positions, and it pays far better than a cold table.
"""

import numpy as np
from numba import int64

from bridgelab.native.intrinsics import popcount, scramble, words_at
from bridgelab.native.jit import helper, kernel
from bridgelab.solver.compiled import lists
from bridgelab.solver.compiled.features import is_plain
from bridgelab.solver.compiled.handicap import UNPROVED, choices_of
from bridgelab.solver.compiled.patterns import MADE
from bridgelab.solver.compiled.position import (
    Goal,
    Position,
    Trick,
    bottom,
    rotated,
    run_from,
    shape_of,
    top,
)
from bridgelab.solver.compiled.search import play_run, search
from bridgelab.solver.compiled.state import BUCKET_BITS
from bridgelab.solver.compiled.trick_counts import QUESTION, UNANSWERED
from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag

MOST_CHOICES = 13
CHOICE = np.dtype(
    [
        ("hands", np.int64, 4),
        ("trick", np.int64, 4),
        ("goal", np.int8, 4),
        ("strain", np.int8),
        ("place", np.int8),
        ("count", np.int8),
        ("bits", np.int8, MOST_CHOICES),  # of the top of each run
        ("works", np.int8, MOST_CHOICES),
        ("deciding", np.int8, MOST_CHOICES),
        ("costs", np.int32, MOST_CHOICES),  # in cards played
    ],
    align=True,
)
GAP = 20
"""The mean number of positions between samples, among those with as many tricks left."""
FEWEST_TRICKS = 3
LARGEST_TABLE = 300_000
"""In words. The few deals that fill more would take most of the time."""


def collect(questions, weights, chance):
    """The choices met in answering each list of questions, where some card works."""
    stop = StopFlag()
    engine, found = Engine(stop, weights=weights), []
    state, nearby, trial = engine.state, *(Engine(StopFlag(), weights=weights) for _ in range(2))
    state["countdowns"][FEWEST_TRICKS:] = GAP
    for together in questions:
        for question in np.array(together, dtype=QUESTION).reshape(-1, 1):
            while engine.answers(question)[0] == UNANSWERED:
                stop.clear()
                left = state["paused_goal"][1]
                state["countdowns"][left] = chance.integers(2, 2 * GAP)
                state["countdowns"][left + 1 :] += 1  # the way back here is not to be sampled
                if state["arena_used"] > LARGEST_TABLE:
                    break
                choices, luck = np.zeros(4, CHOICE), chance.random((4, MOST_CHOICES))
                choices["strain"] = question["strain"]
                _walk_the_trick(state, nearby.state, trial.state, luck, choices)
                found.append(choices[choices["works"].any(axis=1)].tobytes())
    return np.frombuffer(b"".join(found), CHOICE)


@kernel("the fitting")
def _walk_the_trick(paused, nearby, trial, luck, choices):
    """Try every card of each player in turn, and go on with one that the search might play."""
    hands, (need, left, seat, handicap) = paused.paused_hands, paused.paused_goal
    position, none = Position(hands[0], hands[1], hands[2], hands[3]), int64(0)
    goal, trick = Goal(need, left, seat, handicap, none), Trick(none, none, none, none)
    _copy_table(paused, nearby, position)
    for place in range(4):
        choice = choices[place]
        playable, cards = choices_of(position[place], paused.trumps, goal, trick, place)
        chosen = bottom(cards)
        if cards != chosen and not is_plain(cards, trick, place):
            choice.place = place
            for index in range(4):
                choice.hands[index], choice.trick[index] = position[index], trick[index]
                choice.goal[index] = goal[index]
            _try_each(nearby, trial, position, goal, playable, cards, choice)
            chosen = 1 << choice.bits[_likely(choice, luck[place])]
        goal = _forced(goal, playable, cards, chosen)
        _, trick = play_run(position, paused.trumps, trick, place, run_from(chosen, playable))


@helper
def _try_each(nearby, trial, position, goal, playable, cards, choice):
    untried = cards
    while untried and choice.count < MOST_CHOICES:
        card, index = top(untried), choice.count
        untried ^= card
        _copy_table(nearby, trial, position)
        trial.cards_played = -choice.place
        result = search(trial, position, _forced(goal, playable, cards, card))
        choice.bits[index], choice.count = popcount(card - 1), index + 1
        choice.costs[index] = trial.cards_played
        choice.works[index] = (result & MADE != 0) == (choice.place & 1 == 0)
        choice.deciding[index] = popcount(result & ~MADE & ~UNPROVED)


@helper
def _forced(goal, playable, cards, chosen):
    """The goal, with all of one player's other choices barred."""
    others = (playable | cards) & ~run_from(chosen, playable) & ~chosen
    return Goal(goal.need, goal.left, goal.seat, goal.handicap, goal.barred | others)


@helper
def _likely(choice, luck):
    """One of the cheapest that work; or, if all fail, one drawn in proportion to its cost."""
    best, least = 0, np.inf
    for index in range(choice.count):
        cost = choice.costs[index] + 1
        rank = (
            -1 / (cost * (1 + luck[index])) if choice.works[index] else -np.log(luck[index]) / cost
        )
        if rank < least:
            best, least = index, rank
    return best


@helper
def _copy_table(source, target, position):
    """Give the target what the source has learnt, less the lists that the position cannot reach."""
    words, copy = words_at(source.arena), words_at(target.arena)
    start = lists.HEADER
    while start < target.arena_used:  # far quicker than clearing every bucket
        target.buckets[scramble(copy[start + lists.SHAPE], BUCKET_BITS)] = lists.NO_LIST
        start += lists.size_of(copy[start + lists.ROOM])
    start = target.arena_used = lists.HEADER
    while start < source.arena_used:
        size = lists.size_of(words[start + lists.ROOM])
        if words[start + lists.COUNT] and _can_reach(position, words[start + lists.SHAPE]):
            for offset in range(size):
                copy[target.arena_used + offset] = words[start + offset]
            lists.append(target, target.arena_used)
        start += size
    target.trumps = source.trumps
    for slot in range(len(source.bonuses)):
        target.bonuses[slot] = source.bonuses[slot]


@helper
def _can_reach(position, shape):
    """Whether no length in the shape is greater than the position's, with some hand on lead."""
    lows, guards, fits = 0x0F0F_0F0F_0F0F_0F0F, 0x1010_1010_1010_1010, False
    for steps in range(4):
        now = shape_of(rotated(position, steps))
        even = (now & lows | guards) - (shape & lows)
        odd = (now >> 4 & lows | guards) - (shape >> 4 & lows)
        fits |= even & odd & guards == guards
    return fits
