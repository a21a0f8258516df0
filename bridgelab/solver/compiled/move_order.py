"""Which card to try next. Nothing here can change a result, only the time that it takes.

A small network scores each card by how cheaply it is likely to prove the result. Its weights are
rows of `WIDTH` numbers, picked by `features` and fitted by `python -m benchmarks.fitting`.
"""

from pathlib import Path

from bridgelab.native.intrinsics import first_bit, popcount
from bridgelab.native.jit import Record, helper
from bridgelab.native.vectors import (
    VECTOR_BYTES,
    Vector,
    dot,
    put_vector,
    rectified,
    vector_at,
)
from bridgelab.solver.compiled.features import card_rows, goal_row, scene_of, suit_rows
from bridgelab.solver.compiled.position import Position, Trick, live_trumps, top

WEIGHTS_FILE = Path(__file__).with_name("move_order.npy")
_WORST = -(1 << 62)


@helper
def summarise_suits(state: Record, position: Position, need: int) -> None:
    """Once a trick, sum up each suit by itself and in the light of all four."""
    trumps = live_trumps(position, state.trumps)
    whole = _row(state, goal_row(position, trumps, need))
    for suit in range(4):
        rows = suit_rows(position, trumps, suit)
        put_vector(_view(state, position, suit), _sum_of(state, rows, 0))
        whole = whole + rectified(_sum_of(state, rows, 1))
    for suit in range(4):
        view = _view(state, position, suit)
        put_vector(view, vector_at(view) + whole)


@helper
def first_choice(state: Record, position: Position, trick: Trick, place: int, cards: int) -> int:
    """Score the cards, each the top of a run, and give the best."""
    if cards == top(cards):
        return cards
    trumps = live_trumps(position, state.trumps)
    scene = scene_of(position, trumps, trick, place)
    scores, best = state.scores[popcount(position.leader), place], _WORST
    while cards:
        card = top(cards)
        cards ^= card
        index = first_bit(card)
        effect, rank = card_rows(position[place], trumps, trick, place, scene, card)
        hidden = vector_at(_view(state, position, index >> 4)) + _row(state, scene.row)
        hidden = rectified(hidden + _row(state, effect) + _row(state, rank))
        score = dot(hidden, _row(state, effect + 1))
        scores[index] = score
        best = max(best, score << 6 | index)
    return 1 << (best & 63)


@helper
def next_choice(state: Record, position: Position, place: int, cards: int) -> int:
    """The best of some of the cards that `first_choice` was given."""
    scores, best = state.scores[popcount(position.leader), place], _WORST
    while cards:
        index = first_bit(cards)
        cards &= cards - 1
        best = max(best, scores[index] << 6 | index)
    return 1 << (best & 63)


@helper
def _row(state: Record, row: int) -> Vector:
    return vector_at(state.weights + VECTOR_BYTES * row)


@helper
def _sum_of(state: Record, rows: tuple[int, int, int, int], which: int) -> Vector:
    a, b, c, d = rows
    first_two = _row(state, a + which) + _row(state, b + which)
    return first_two + _row(state, c + which) + _row(state, d + which)


@helper
def _view(state: Record, position: Position, suit: int) -> int:
    """The address of a suit's summary. Each trick of the line being searched has its own."""
    address: int = state.views + VECTOR_BYTES * (4 * popcount(position.leader) + suit)
    return address
