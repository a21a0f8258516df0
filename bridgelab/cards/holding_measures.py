"""The measures that add up suit by suit."""

import functools
import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.bits import HOLDINGS, SUIT_SYMBOLS, holding_of
from bridgelab.cards.notation import card_names, holding_texts
from bridgelab.cards.seats import Strain
from bridgelab.cards.tables import HOLDING_LENGTHS, HoldingMeasure
from bridgelab.errors import InputError

HOLDS = (np.arange(HOLDINGS) >> np.arange(12, -1, -1)[:, np.newaxis]) & 1
"""For each rank from the ace down, 1 for the holdings that have it."""
_ACE, _KING, _QUEEN, _JACK = HOLDS[:4]
_LENGTH = HOLDING_LENGTHS


def in_every_suit(name: str, words: str, values: NDArray[Any]) -> HoldingMeasure:
    return HoldingMeasure(name, words, np.broadcast_to(values, (4, HOLDINGS)))


def _in_one_suit(suit: Strain, values: NDArray[Any]) -> NDArray[Any]:
    return np.outer(np.arange(4) == suit.number, values).astype(np.int64)


HCP = in_every_suit("hcp", "points", 4 * _ACE + 3 * _KING + 2 * _QUEEN + _JACK)
CONTROLS = in_every_suit("controls", "controls", 2 * _ACE + _KING)
LENGTH = in_every_suit("length", "cards", _LENGTH)
LOSERS = in_every_suit(
    "losers",
    "losers",
    np.minimum(_LENGTH, 3) - _ACE - _KING * (_LENGTH >= 2) - _QUEEN * (_LENGTH >= 3),
)
QUICK_TRICKS = in_every_suit(
    "quick_tricks",
    "quick tricks",
    np.select(
        [test > 0 for test in (_ACE & _KING, _ACE & _QUEEN, _ACE, _KING & _QUEEN)],
        [2.0, 1.5, 1.0, 1.0],
        default=0.5 * _KING * (_LENGTH >= 2),
    ),
)


@functools.cache
def suit_length(suit: Strain) -> HoldingMeasure:
    return HoldingMeasure(suit.full_name, suit.full_name, _in_one_suit(suit, _LENGTH))


@functools.cache
def top(count: int) -> HoldingMeasure:
    words = "aces" if count == 1 else f"of the top {count} cards"
    return in_every_suit(f"top({count})", words, HOLDS[:count].sum(axis=0))


@functools.cache
def keycards(trumps: Strain) -> HoldingMeasure:
    return HoldingMeasure(
        f'keycards("{trumps}")',
        f"keycards for {trumps.full_name}",
        _ACE + _in_one_suit(trumps, _KING),
    )


@functools.cache
def stopper(suit: Strain) -> HoldingMeasure:
    guarded = _ACE | _KING & (_LENGTH >= 2) | _QUEEN & (_LENGTH >= 3) | _JACK & (_LENGTH >= 4)
    return HoldingMeasure(
        f'stopper("{suit}")',
        f"has a stopper in {suit.full_name}",
        _in_one_suit(suit, guarded),
        needs=1,
    )


@functools.lru_cache(maxsize=64)
def has(bits: int) -> HoldingMeasure:
    named = [_LENGTH[np.arange(HOLDINGS) & holding_of(bits, suit)] for suit in range(4)]
    return HoldingMeasure(
        f'has("{card_names(bits)}")',
        f"has {'the' if bits.bit_count() == 1 else 'all of'} {card_names(bits, SUIT_SYMBOLS)}",
        np.array(named),
        needs=bits.bit_count(),
        pooled=True,
    )


def points(*weights: float) -> HoldingMeasure:
    if not 1 <= len(weights) <= 13 or not all(map(_is_number, weights)):
        raise InputError(
            f"points takes 1 to 13 numbers, from the ace down, as in points(4, 3, 2, 1), "
            f"not {weights!r}"
        )
    values = _as_array(weights)
    listed = ", ".join(map(str, values.tolist()))
    return in_every_suit(
        f"points({listed})",
        f"points (counted {listed})",
        (values[:, np.newaxis] * HOLDS[: len(values)]).sum(axis=0),
    )


def tabulated(name: str, values: Mapping[int, object]) -> HoldingMeasure:
    """A measure from the values that a user's function gave for some or all holdings."""
    for holding, value in values.items():
        if not _is_number(value):
            raise InputError(
                f"{name} gave {value!r} for the holding {holding_texts()[holding] or 'void'}: "
                "it must give a number"
            )
    given = _as_array(list(values.values()))
    table = np.zeros(HOLDINGS, dtype=given.dtype)
    table[list(values)] = given
    return in_every_suit(f"evaluate({name})", f"points by {name}", table)


def _is_number(value: object) -> bool:
    return isinstance(value, Real | np.bool_) and math.isfinite(value)


def _as_array(numbers: Sequence[Any]) -> NDArray[Any]:
    whole = all(isinstance(number, Integral | np.bool_) for number in numbers)
    return np.array(numbers, dtype=np.int64 if whole else np.float64)
