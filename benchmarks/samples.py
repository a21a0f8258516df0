"""Seeded deals and lines of play to measure on."""

import random

import numpy as np

import bridgelab as bl
from bridgelab.cards.bits import indexes
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.notation import dotted
from bridgelab.cards.play import Play
from bridgelab.frames.table import checked_hands

SEATS = (bl.N, bl.E, bl.S, bl.W)
VOIDS = sum(seat.suit(suit).length == 0 for seat in SEATS for suit in "SHDC")


def random_deals(count, seed):
    return bl.deal(count, seed=seed, progress=False)


def deals_with_voids(count, seed, fewest=2):
    return bl.deal(count, fewest <= VOIDS, seed=seed, progress=False)


def random_endings(count, seed):
    """PBN texts with six to nine cards in each hand, where squeezes and endplays are common."""
    chance = np.random.default_rng(seed)
    for deal in checked_hands(random_deals(count, seed)).tolist():
        yield "N:" + " ".join(map(dotted, shortened(deal, chance.integers(6, 10), chance)))


def shortened(deal, size, chance):
    """The bits of four hands, with a random `size` cards left in each."""
    return [int((1 << chance.permutation([*indexes(hand)])[:size]).sum()) for hand in deal]


def random_play(pbn):
    """A strain, a declarer and twelve tricks of legal cards, seeded by the deal itself."""
    chance = random.Random(pbn)
    play = Play.start(bl.Deal(pbn), chance.choice(ALL_TARGETS))
    cards = []
    for _ in range(48):
        cards.append(chance.choice(play.legal.cards))
        play = play.after_card(cards[-1])
    return *map(str, play.target), [str(card) for card in cards]
