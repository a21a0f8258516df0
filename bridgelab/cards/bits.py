"""A set of cards as 64 bits. Pickles hold these bits, so the layout must never change.

Bit `16 * suit + rank - 2` is a card, with clubs 0, diamonds 1, hearts 2, spades 3, and ranks from
2 to 14 for the ace. One suit's 13 bits are a *holding*. A missing hand is -1.
"""

from collections.abc import Iterator
from typing import Any

SUIT_WIDTH = 16
HOLDINGS = 1 << 13
WHOLE_SUIT = HOLDINGS - 1
PACK = sum(WHOLE_SUIT << SUIT_WIDTH * suit for suit in range(4))
MISSING = -1
HAND_SIZE = 13

RANK_LETTERS = "23456789TJQKA"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SPADES_FIRST = (3, 2, 1, 0)


def card_index(suit: int, rank: int) -> int:
    return SUIT_WIDTH * suit + rank - 2


def suit_bits(suit: int) -> int:
    return WHOLE_SUIT << SUIT_WIDTH * suit


def holding_of(bits: Any, suit: int) -> Any:
    """One suit's holding, of an int or of an array of them."""
    return (bits >> SUIT_WIDTH * suit) & WHOLE_SUIT


def without(bits: Any, others: Any) -> Any:
    return bits & ~others


def indexes(bits: int) -> Iterator[int]:
    """The index of each card, from the two of clubs up."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
