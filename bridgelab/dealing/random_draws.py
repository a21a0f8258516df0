"""Exactly uniform draws, from the xoshiro256++ generator of Blackman and Vigna."""

from typing import Any

from numba import uint64

from bridgelab.native.intrinsics import multiply_high
from bridgelab.native.jit import helper

DRAWS_PER_WORD = 7
"""Seven draws from 52 cards have under 2^40 outcomes, so a 64-bit word is seldom refused."""


@helper
def next_word(stream: Any) -> Any:
    a, b, c, d = stream[0], stream[1], stream[2], stream[3]
    word = _rotated(a + d, 23) + a
    c ^= a
    d ^= b
    stream[0], stream[1], stream[2], stream[3] = a ^ d, b ^ c, c ^ b << uint64(17), _rotated(d, 45)
    return word


@helper
def uniform(stream: Any) -> float:
    """From 0 up to 1, which is left out."""
    return float(next_word(stream) >> uint64(11)) * 2.0**-53


@helper
def _rotated(word: Any, bits: int) -> Any:
    return word << uint64(bits) | word >> uint64(64 - bits)


@helper
def draw_cards(stream: Any, deck: Any, size: int, count: int) -> int:
    """Move `count` random cards of `deck[:size]` to its end, and give their bits.

    These are steps of the Fisher-Yates shuffle, which is uniform whatever order the deck was in.
    """
    cards = 0
    while count:
        batch = min(count, DRAWS_PER_WORD)
        drawn = _draw_batch(stream, deck, size, batch)
        if drawn:
            cards |= drawn
            size -= batch
            count -= batch
    return cards


@helper
def _draw_batch(stream: Any, deck: Any, size: int, count: int) -> int:
    """Several draws from one word, after Brackett-Rozinsky and Lemire; 0 if the word is refused.

    Each draw takes the high half of the word times the number of choices, and leaves the low half
    for the next. Refusing the few smallest remainders leaves each outcome as many words as any.
    """
    word = next_word(stream)
    outcomes = uint64(1)
    cards = 0
    for step in range(count):
        choices = uint64(size - step)
        chosen, last = multiply_high(word, choices), choices - uint64(1)
        word *= choices
        outcomes *= choices
        card = deck[chosen]
        deck[chosen], deck[last] = deck[last], card
        cards |= 1 << card
    if word < outcomes and word < (uint64(0) - outcomes) % outcomes:
        return 0
    return cards
