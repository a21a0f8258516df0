"""Seeded deals and lines of play to measure on."""

import random

import bridgelab as bl
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.play import Play

SEATS = (bl.N, bl.E, bl.S, bl.W)
VOIDS = sum(seat.suit(suit).length == 0 for seat in SEATS for suit in "SHDC")


def random_deals(count, seed):
    return bl.deal(count, seed=seed, progress=False)


def deals_with_voids(count, seed, fewest=2):
    return bl.deal(count, fewest <= VOIDS, seed=seed, progress=False)


def random_play(pbn):
    """A strain, a declarer and twelve tricks of legal cards, seeded by the deal itself."""
    chance = random.Random(pbn)
    play = Play.start(bl.Deal(pbn), chance.choice(ALL_TARGETS))
    cards = []
    for _ in range(48):
        cards.append(chance.choice(play.legal.cards))
        play = play.after_card(cards[-1])
    return *map(str, play.target), [str(card) for card in cards]
