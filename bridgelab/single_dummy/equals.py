"""Cards that are as good as each other, and what that says about the player who chose one."""

from typing import Any

import numpy as np

from bridgelab.cards.bits import HOLDINGS, SUIT_WIDTH, holding_of, indexes, suit_bits
from bridgelab.cards.card import Card, card_at
from bridgelab.cards.play import Play
from bridgelab.cards.tables import HOLDING_LENGTHS

HIGHEST = np.array([1 << holding.bit_length() >> 1 for holding in range(HOLDINGS)])
"""The bit of each holding's highest card; 0 for a void."""


def runs(play: Play) -> list[list[Card]]:
    """Group the legal cards into runs that touch, each from its lowest card up."""
    live = sum(play.hands)
    hand = play.hands[play.to_play.number]
    following = hand & suit_bits(play.trick[0].suit.number) if play.trick else 0
    found: list[list[Card]] = []
    for card in map(card_at, indexes(following or hand)):
        lower = found[-1][-1] if found else None
        if lower and lower.suit is card.suit and not live & (card.bits - 2 * lower.bits):
            found[-1].append(card)
        else:
            found.append([card])
    return found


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
