"""Find a deal that fits an auction's readings, far faster than dealing fairly would.

Cards are swapped between hands until each has a shape and points that its calls allow. The deals
met on that walk are only candidates: each is then tested against all that the calls mean.
"""

import functools
import operator

import numba
import numpy as np

from bridgelab.bidding.hand_array import HandArray
from bridgelab.bidding.hand_sets import LENGTHS, POINTS, as_grid, ranges_of
from bridgelab.cards.meanings import AllOf, AnyOf, Matcher, Not

SHAPE_NUMBERS = np.zeros((14,) * 4, dtype=np.int64)
SHAPE_NUMBERS[tuple(LENGTHS)] = np.arange(LENGTHS.shape[1])
SWAPS_APART = 40
"""Between one candidate and the next."""
MOST_SWAPS = 2000
"""For each candidate that is wanted."""


def hands_that_fit(bits):
    """A function from a meaning to an int, with a bit for each of the hands that fits it."""
    matcher = Matcher(HandArray(bits))

    @functools.lru_cache(maxsize=8192)
    def fitting(meaning):
        if isinstance(meaning, Not):
            return ~fitting(meaning.part)
        if isinstance(meaning, AllOf):
            return functools.reduce(operator.and_, map(fitting, meaning.parts), -1)
        if isinstance(meaning, AnyOf):
            return functools.reduce(operator.or_, map(fitting, meaning.parts), 0)
        return int.from_bytes(np.packbits(matcher(meaning), bitorder="little").tobytes(), "little")

    return fitting


@numba.njit(inline="always")
def _distance(seat, counts, limits, grids, shapes):
    """0 for a hand in its cells, and more the further it is from their limits."""
    shape = shapes[counts[seat, 0], counts[seat, 1], counts[seat, 2], counts[seat, 3]]
    total = 1 - np.int64(grids[seat, counts[seat, 4], shape])
    for k in range(5):
        total += max(0, limits[seat, k, 0] - counts[seat, k], counts[seat, k] - limits[seat, k, 1])
    return total


@numba.njit(inline="always")
def _move(card, giver, taker, counts):
    for column, amount in ((card // 13, 1), (4, max(0, card % 13 - 8))):
        counts[giver, column] -= amount
        counts[taker, column] += amount


@numba.njit
def _walk(limits, grids, shapes, chance, deals):
    """Fill `deals` with candidates. Rows that the walk does not reach stay empty."""
    holders = np.arange(52) % 4
    counts = np.zeros((5, 5), np.int64)  # each seat's lengths and points; the last row is the pack
    for card in range(52):
        _move(card, 4, holders[card], counts)
    distances = np.full(4, 99)
    found = wait = 0
    for _ in range(MOST_SWAPS * len(deals)):
        one, other = int(chance.random() * 52), int(chance.random() * 52)
        first, second = holders[one], holders[other]
        if first == second:
            continue
        _move(one, first, second, counts)
        _move(other, second, first, counts)
        of_first = _distance(first, counts, limits, grids, shapes)
        of_second = _distance(second, counts, limits, grids, shapes)
        worse = of_first + of_second - distances[first] - distances[second]
        if worse <= 0 or chance.random() < 0.05**worse:
            holders[one], holders[other] = second, first
            distances[first], distances[second] = of_first, of_second
        else:
            _move(one, second, first, counts)
            _move(other, first, second, counts)
        wait -= 1
        if wait <= 0 and distances.sum() == 0:
            for card in range(52):
                deals[found, holders[card]] |= 1 << (card // 13 * 16 + card % 13)
            found, wait = found + 1, SWAPS_APART
            if found == len(deals):
                return


def witnesses(auctions, tries, chance):
    """For each auction, the bits of four hands that fit it, or `None` if none were found.

    An auction is a pair: each seat's meaning, and each seat's cells.
    """
    deals = np.zeros((len(auctions), tries, 4), dtype=np.int64)
    for (_, cells), candidates in zip(auctions, deals, strict=True):
        limits = [[ranges_of(each)[key] for key in (*"CDHS", POINTS)] for each in cells]
        _walk(np.array(limits), np.array([*map(as_grid, cells)]), SHAPE_NUMBERS, chance, candidates)
    fitting = hands_that_fit(deals.transpose(0, 2, 1).ravel())
    for number, ((meanings, _), candidates) in enumerate(zip(auctions, deals, strict=True)):
        fit = (1 << int(np.count_nonzero(candidates[:, 0]))) - 1
        for seat, meaning in enumerate(meanings):
            fit &= fitting(meaning) >> (4 * number + seat) * tries
        yield candidates[fit.bit_length() - 1] if fit else None
