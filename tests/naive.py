"""Slow, obvious versions of the fast code. Nothing here imports bridgelab.

A card is text such as "SA", and a hand is a frozenset of cards.
"""

import functools
import itertools
from collections import Counter
from fractions import Fraction
from math import comb

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SEATS = "NESW"
PACK = [suit + rank for suit in SUITS for rank in RANKS]
POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}


def cards_of(dotted):
    suits = zip(SUITS, str(dotted).split("."), strict=True)
    return frozenset(suit + rank for suit, ranks in suits for rank in ranks)


def holding(hand, suit):
    return "".join(rank for rank in reversed(RANKS) if suit + rank in hand)


def dotted(hand):
    return ".".join(holding(hand, suit) for suit in SUITS)


def pbn(hands):
    return "N:" + " ".join(map(dotted, hands))


def hcp(hand):
    return sum(POINTS.get(card[1], 0) for card in hand)


def lengths(hand):
    return tuple(len(holding(hand, suit)) for suit in SUITS)


def measures(hand):
    """What each measure should give, by how it is written in Python."""
    suits = [holding(hand, suit) for suit in SUITS]
    spades, hearts, diamonds, clubs = shape = lengths(hand)
    ranked = sorted(shape, reverse=True)

    def count(ranks):
        return sum(card[1] in ranks for card in hand)

    def losers(ranks):
        return sum(honour not in ranks for honour in "AKQ"[: len(ranks)])

    def quick_tricks(ranks):
        for start, value in (("AK", 2), ("AQ", 1.5), ("A", 1), ("KQ", 1)):
            if ranks.startswith(start):
                return value
        return 0.5 if ranks.startswith("K") and len(ranks) > 1 else 0

    ruffing = {0: 5, 1: 3, 2: 1} if hearts >= 4 else {0: 3, 1: 2, 2: 1} if hearts == 3 else {}
    controls = 2 * count("A") + count("K")

    return {
        "hcp": hcp(hand),
        "aces": count("A"),
        "kings": count("K"),
        "queens": count("Q"),
        "suit('D').kings": int("DK" in hand),
        "zar": hcp(hand) + controls + (ranked[0] + ranked[1]) + (ranked[0] - ranked[3]),
        "support_points('H')": hcp(hand)
        + sum(ruffing.get(n, 0) for n in (spades, diamonds, clubs)),
        "best_fit": SUITS[shape.index(ranked[0])],
        "controls": controls,
        "points(4.5, 3, 1.5, 0.75, -0.25)": sum(
            weight * count(rank)
            for rank, weight in zip("AKQJT", (4.5, 3, 1.5, 0.75, -0.25), strict=True)
        ),
        "quick_tricks": sum(map(quick_tricks, suits)),
        "keycards('H')": count("A") + ("HK" in hand),
        "losers": sum(map(losers, suits)),
        "spades": spades,
        "hearts": hearts,
        "diamonds": diamonds,
        "clubs": clubs,
        "length": len(hand),
        "longest": ranked[0],
        "shortest": ranked[3],
        "nth_longest(2)": ranked[1],
        "top(3)": count("AKQ"),
        "has('SA H2')": {"SA", "H2"} <= hand,
        "stopper('D')": any(h in suits[2] and diamonds > i for i, h in enumerate("AKQJ")),
        "evaluate(lambda suit: max(0, 3 - len(suit)))": sum(max(0, 3 - n) for n in shape),
        "suit('H').evaluate(lambda suit: max(0, 3 - len(suit)))": max(0, 3 - hearts),
        "suit('H').top(3)": sum(rank in "AKQ" for rank in suits[1]),
        "suit('C').length": clubs,
        "suit('C').has('A 10')": {"CA", "CT"} <= hand,
        "balanced": ranked in ([4, 3, 3, 3], [4, 4, 3, 2], [5, 3, 3, 2]),
        "semibalanced": min(shape) >= 2 and max(shape[:2]) <= 5 and max(shape[2:]) <= 6,
        "has_shape('any 4333 + (54)xx - any 0xxx')": (
            (ranked == [4, 3, 3, 3] or {spades, hearts} == {5, 4}) and 0 not in shape
        ),
        "lengths": "=".join(map(str, shape)),
        "pattern": "-".join(map(str, ranked)),
    }


def legal(hand, trick):
    following = [card for card in hand if trick and card[0] == trick[0][0]]
    return sorted(following or hand)


def after(state, card, trumps):
    """The next state (hands, leader, trick), and 1 if North-South have just won a trick."""
    hands, leader, trick = state
    hands, trick = tuple(hand - {card} for hand in hands), (*trick, card)
    if len(trick) < 4:
        return (hands, leader, trick), 0
    suit = trumps if any(card[0] == trumps for card in trick) else trick[0][0]
    best = max((card for card in trick if card[0] == suit), key=lambda card: RANKS.index(card[1]))
    winner = (leader + trick.index(best)) % 4
    return (hands, winner, ()), 1 - winner % 2


@functools.lru_cache(maxsize=500_000)
def north_south_tricks(state, trumps):
    """Minimax over every legal card."""
    hands, leader, trick = state
    seat = (leader + len(trick)) % 4
    results = []
    for card in legal(hands[seat], trick):
        following, won = after(state, card, trumps)
        results.append(won + north_south_tricks(following, trumps))
    return (min if seat % 2 else max)(results, default=0)


def shape_chances(fixed, free):
    """The exact chance of each shape, for a hand with `fixed` that draws the rest from `free`."""
    draws, have, pool = 13 - len(fixed), lengths(fixed), lengths(free)
    chances = {}
    for more in itertools.product(*(range(size + 1) for size in pool)):
        if sum(more) == draws:
            ways = functools.reduce(int.__mul__, map(comb, pool, more))
            chances[tuple(map(int.__add__, have, more))] = Fraction(ways, comb(len(free), draws))
    return chances


def point_chances(fixed, free):
    """The same for high-card points."""
    draws = 13 - len(fixed)
    ways = Counter({(0, hcp(fixed)): 1})
    for card in free:
        for (size, points), count in list(ways.items()):
            ways[size + 1, points + hcp({card})] += count
    total = comb(len(free), draws)
    return {points: Fraction(n, total) for (size, points), n in ways.items() if size == draws}


def completions(fixed):
    """Every deal in which each seat holds at least its fixed cards."""
    free = frozenset(PACK).difference(*fixed)

    def deals_from(seat, left):
        if seat == 4:
            yield ()
            return
        for drawn in itertools.combinations(sorted(left), 13 - len(fixed[seat])):
            for rest in deals_from(seat + 1, left.difference(drawn)):
                yield (fixed[seat].union(drawn), *rest)

    return list(deals_from(0, free))


def score(level, strain, doubled, vulnerable, tricks):
    """Law 77, a trick at a time."""
    factor = (1, 2, 4)[doubled]
    if tricks < level + 6:
        total = 0
        for undertrick in range(1, level + 7 - tricks):
            if not doubled:
                total += 100 if vulnerable else 50
            elif undertrick == 1:
                total += factor * (100 if vulnerable else 50)
            else:
                total += factor * (150 if vulnerable or undertrick > 3 else 100)
        return -total
    values = {"C": [20] * 7, "D": [20] * 7, "NT": [40] + [30] * 6}.get(strain, [30] * 7)
    total = factor * sum(values[:level])
    total += 50 if total < 100 else 500 if vulnerable else 300
    for value in values[level : tricks - 6]:
        total += factor * (100 if vulnerable else 50) if doubled else value
    slams = {(6, False): 500, (6, True): 750, (7, False): 1000, (7, True): 1500}
    return total + slams.get((level, vulnerable), 0) + (0, 50, 100)[doubled]
