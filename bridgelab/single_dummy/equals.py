"""Cards that are as good as each other, and what that says about the player who chose one."""

from typing import Any

import numpy as np

from bridgelab.cards.bits import HOLDINGS, SUIT_WIDTH, holding_of
from bridgelab.cards.card import Card
from bridgelab.cards.tables import HOLDING_LENGTHS

HIGHEST = np.array([1 << holding.bit_length() >> 1 for holding in range(HOLDINGS)])
"""The bit of each holding's highest card; 0 for a void."""


def equals_of(card: Card, opponents: Any) -> Any:
    """The cards that no card of the opponents parts from `card`, itself included.

    `opponents` is bits, or an array of them. Partner's cards part nothing: a player who follows
    with the two from 42 has told no more than one who does so from 32.
    """
    suit, bit = card.suit.number, 1 << card.rank - 2
    against = holding_of(opponents, suit)
    higher, lower = against & -2 * bit | HOLDINGS, against & bit - 1
    return (higher & -higher) - (2 * HIGHEST[lower] + (lower == 0)) << SUIT_WIDTH * suit


def count_in_suit(cards: Any, like: Card) -> Any:
    """How many of these cards are of the suit of `like`. They are bits, or an array of them."""
    return HOLDING_LENGTHS[holding_of(cards, like.suit.number)]
