"""Pause real searches, and measure what each card would cost from there.

The table is put back as it was before each card, so a cost counts only what is not yet known.
That favours cards which lead into known positions, and it pays far better than a cold table.
"""

import numpy as np
from numba import int64

from bridgelab.native.intrinsics import popcount, words_at
from bridgelab.native.jit import helper, kernel
from bridgelab.solver.compiled.patterns import MADE
from bridgelab.solver.compiled.position import Position, run_from, run_tops, suit_of, top
from bridgelab.solver.compiled.search import search
from bridgelab.solver.compiled.trick_counts import QUESTION, UNANSWERED
from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag

CHOICE = np.dtype(
    [
        ("hands", np.int64, 4),
        ("trumps", np.int64),
        ("need", np.int64),
        ("place", np.int64),
        ("played", np.int64, 4),
        ("count", np.int64),
        ("cards", np.int64, 13),  # the top of each run
        ("costs", np.int32, 13),  # in cards played
        ("works", np.int8, 13),
        ("deciding", np.int8, 13),
    ],
    align=True,
)
GAPS = np.array([10**9] * 3 + [200, 130, 90, 70, 55, 40, 30, 25, 22, 20, 20])
"""The mean number of positions between samples, by the tricks left."""
LARGEST_TABLE = 600_000
"""In words. Copying a larger one for each card would take most of the time."""


def collect(questions, weights, chance):
    """The choices met in answering each list of questions, where some card works."""
    stop = StopFlag()
    engine, prober = Engine(stop, weights=weights), Engine(StopFlag(), weights=weights)
    state, found = engine.state, []
    state["countdowns"] = GAPS
    for together in questions:
        for question in np.array(together, dtype=QUESTION).reshape(-1, 1):
            while engine.answers(question)[0] == UNANSWERED:
                stop.clear()
                left = int(state["paused_hands"][0]).bit_count()
                state["countdowns"][left] = chance.integers(2, 2 * GAPS[left])
                state["countdowns"][left + 1 :] += 1  # the way back here is not to be sampled
                if state["arena_used"] > LARGEST_TABLE:
                    break
                choices = np.zeros(4, CHOICE)
                _walk_the_trick(state, prober.state, chance.random((4, 13)), choices)
                found.append(
                    choices[(choices["count"] > 1) & choices["works"].any(axis=1)].tobytes()
                )
    return np.frombuffer(b"".join(found), CHOICE)


@kernel("the fitting")
def _walk_the_trick(paused, state, luck, choices):
    """Try every card of each player in turn, and go on with one that the search might play."""
    hands = paused.paused_hands
    position = Position(hands[0], hands[1], hands[2], hands[3])
    barred = suit = int64(0)
    for place in range(4):
        choice, hand = choices[place], position[place]
        choice.trumps, choice.need, choice.place = paused.trumps, paused.paused_need, place
        for earlier in range(4):
            choice.hands[earlier] = hands[earlier]
            choice.played[earlier] = choices[max(0, place - 1)].played[earlier]
        _try_each(paused, state, position, barred, run_tops(hand & suit or hand), choice)
        card = choice.played[place] = choice.cards[_likely(choice, luck[place])]
        barred |= hand & ~run_from(card, hand)
        suit = suit or suit_of(card)


@helper
def _try_each(paused, state, position, barred, cards, choice):
    hand, only_one = position[choice.place], cards == top(cards)
    while cards:
        card, index = top(cards), choice.count
        cards ^= card
        choice.cards[index], choice.count = card, index + 1
        if not only_one:
            _copy_table(paused, state)
            state.cards_played = -choice.place
            result = search(state, position, choice.need, barred | hand & ~run_from(card, hand))
            choice.costs[index] = state.cards_played
            choice.works[index] = (result & MADE != 0) == (choice.place & 1 == 0)
            choice.deciding[index] = popcount(result & ~MADE)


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
def _copy_table(source, target):
    words, copy = words_at(source.arena), words_at(target.arena)
    for index in range(source.arena_used):
        copy[index] = words[index]
    for bucket in range(len(source.buckets)):
        target.buckets[bucket] = source.buckets[bucket]
    target.arena_used, target.trumps = source.arena_used, source.trumps
