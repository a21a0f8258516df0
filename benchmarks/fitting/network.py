"""The move order's network in floating point, with its gradient."""

from typing import NamedTuple

import numpy as np
from numba import int64, njit

from benchmarks.fitting.choices import MOST_CHOICES
from bridgelab.native.vectors import WIDTH
from bridgelab.solver.compiled import features
from bridgelab.solver.compiled.position import Goal, Position, Trick, live_trumps, shape_of
from bridgelab.solver.compiled.trick_counts import trumps_of

compiled = njit(fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", inline="always")


class Rows(NamedTuple):
    """The rows of the weights that each choice picks."""

    suits: np.ndarray  # by choice, suit and fact
    shared: np.ndarray  # by choice: the two of the goal, and the scene
    cards: np.ndarray  # by choice and card: the effect, the rank, and the card's suit
    counts: np.ndarray


@compiled
def rows_of(choices):
    size = len(choices)
    suits, cards = np.zeros((size, 4, 4), np.uint16), np.zeros((size, MOST_CHOICES, 3), np.uint16)
    shared, counts = np.zeros((size, 3), np.uint16), np.zeros(size, np.int64)
    for at, choice in enumerate(choices):
        (a, b, c, d), (played, led, best, winner) = choice.hands, choice.trick
        position, trick, place = (
            Position(a, b, c, d),
            Trick(played, led, best, winner),
            int64(choice.place),
        )
        need, left, seat, handicap = choice.goal.astype(np.int64)
        trumps = live_trumps(position, trumps_of(int64(choice.strain)))
        scene = features.scene_of(position, trumps, trick, place)
        shared[at, :2] = features.goal_rows(
            position, trumps, Goal(need, left, seat, handicap, int64(0))
        )
        shared[at, 2], counts[at] = scene.row, choice.count
        for suit in range(4):
            suits[at, suit] = features.suit_rows(position, shape_of(position), trumps, suit)
        for index, bit in enumerate(choice.bits[: choice.count]):
            card = 1 << int64(bit)
            effect, rank = features.card_facts(position[place], trumps, trick, place, scene, card)
            cards[at, index] = features.EFFECTS + 2 * effect, rank, int64(bit) >> 4
    return Rows(suits, shared, cards, counts)


@compiled
def gradient(weights, rows, regrets, importance, batch, temperature):
    """Of the mean regret when cards are drawn by the softmax of their scores, less its entropy."""
    slopes = np.zeros_like(weights)
    views, opinions = np.zeros((2, 4, WIDTH), np.float32)
    hidden, scores = np.zeros((13, WIDTH), np.float32), np.zeros(13, np.float32)
    for at in batch:
        count = rows.counts[at]
        _forward(weights, rows, at, views, opinions, hidden, scores)
        shares = np.exp(scores[:count] - scores[:count].max())
        shares /= shares.sum()
        losses = regrets[at, :count] + np.float32(temperature) * scores[:count]
        errors = importance[at] * shares * (losses - (shares * losses).sum())
        _backward(weights, rows, at, views, opinions, hidden, errors, slopes)
    return slopes


@inlined
def _forward(weights, rows, at, views, opinions, hidden, scores):
    """As `move_order` does. `opinions` are what each suit adds to the whole."""
    views[:], opinions[:] = 0, 0
    for suit in range(4):
        for row in rows.suits[at, suit]:
            _add(views[suit], weights[row])
            _add(opinions[suit], weights[row + 1])
    for unit in range(WIDTH):
        whole = np.float32(0)
        for fact in range(3):
            whole += weights[rows.shared[at, fact], unit]
        for suit in range(4):
            whole += max(opinions[suit, unit], np.float32(0))
        for suit in range(4):
            views[suit, unit] += whole
    for index in range(rows.counts[at]):
        effect, rank, suit = rows.cards[at, index]
        scores[index] = 0
        for unit in range(WIDTH):
            total = views[suit, unit] + weights[effect, unit] + weights[rank, unit]
            hidden[index, unit] = max(total, np.float32(0))
            scores[index] += hidden[index, unit] * weights[effect + 1, unit]


@inlined
def _backward(weights, rows, at, views, opinions, hidden, errors, slopes):
    """Leaves the slopes of `views` and `opinions` in their place."""
    views[:] = 0
    for index in range(rows.counts[at]):
        effect, rank, suit = rows.cards[at, index]
        for unit in range(WIDTH):
            slope = errors[index] * weights[effect + 1, unit] * (hidden[index, unit] > 0)
            slopes[effect + 1, unit] += errors[index] * hidden[index, unit]
            slopes[effect, unit] += slope
            slopes[rank, unit] += slope
            views[suit, unit] += slope
    for unit in range(WIDTH):
        whole = views[0, unit] + views[1, unit] + views[2, unit] + views[3, unit]
        for fact in range(3):
            slopes[rows.shared[at, fact], unit] += whole
        for suit in range(4):
            opinions[suit, unit] = whole * (opinions[suit, unit] > 0)
    for suit in range(4):
        for row in rows.suits[at, suit]:
            _add(slopes[row], views[suit])
            _add(slopes[row + 1], opinions[suit])


@inlined
def _add(total, vector):
    for unit in range(WIDTH):
        total[unit] += vector[unit]
