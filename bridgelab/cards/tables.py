"""A measure as data: a value for each suit holding, or for each shape.

Hands, table columns and the dealing kernels all look measures up here, so they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.bits import HOLDINGS, holding_of
from bridgelab.cards.seats import Strain

Kind: TypeAlias = Literal["test", "whole", "real", "text"]

HOLDING_LENGTHS = np.array([holding.bit_count() for holding in range(HOLDINGS)])
SHAPES = (14, 14, 14, 14)
"""Shape tables are indexed by the lengths of clubs, diamonds, hearts and spades."""


def kind_of(values: NDArray[Any]) -> Kind:
    kinds: dict[str, Kind] = {"b": "test", "i": "whole", "u": "whole", "f": "real"}
    return kinds.get(values.dtype.kind, "text")


@dataclass(frozen=True, eq=False)
class HoldingMeasure:
    """The sum over the suits of `table[suit, holding]`."""

    name: str
    """As it is written in Python, after a hand and a dot."""
    words: str
    """In English: a plural noun for a number ("points"), or a predicate for a test."""
    table: NDArray[Any]
    needs: int | None = None
    """If given, the measure is the test that the sum reaches this."""
    pooled: bool = False
    """Whether a partnership is measured as one set of 26 cards, and not hand by hand."""

    @property
    def kind(self) -> Kind:
        return kind_of(self.table) if self.needs is None else "test"

    def of(self, bits: Any, suits: Iterable[int] = range(4)) -> Any:
        """The measure of one hand's bits, or of an array of them."""
        total = sum(self.table[suit][holding_of(bits, suit)] for suit in suits)
        return total if self.needs is None else total >= self.needs

    def within(self, suit: Strain) -> Self:
        table = np.zeros_like(self.table)
        table[suit.number] = self.table[suit.number]
        return replace(self, table=table, **_named_within(self, suit))


@dataclass(frozen=True, eq=False)
class ShapeMeasure:
    """A value for each combination of four suit lengths."""

    name: str
    words: str
    table: NDArray[Any]

    @property
    def kind(self) -> Kind:
        return kind_of(self.table)

    def of(self, bits: Any) -> Any:
        """The measure of one hand's bits, or of an array of them."""
        return self.table[tuple(HOLDING_LENGTHS[holding_of(bits, suit)] for suit in range(4))]

    def within(self, suit: Strain) -> Self:
        others_void = tuple(slice(None if other == suit.number else 1) for other in range(4))
        table = np.broadcast_to(self.table[others_void], SHAPES)
        return replace(self, table=table, **_named_within(self, suit))


Measure: TypeAlias = HoldingMeasure | ShapeMeasure


def _named_within(measure: Measure, suit: Strain) -> dict[str, Any]:
    words = suit.full_name if measure.words == "cards" else f"{measure.words} in {suit.full_name}"
    return {"name": f'suit("{suit}").{measure.name}', "words": words}
