"""A measure as data: a value for each suit holding, or for each shape.

Hands, table columns and the dealing kernels all look measures up here, so they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.bits import HOLDINGS, holding_of
from bridgelab.cards.seats import Strain
from bridgelab.errors import InputError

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

    def check_within(self, suit: Strain) -> None:
        if self.needs is not None and self.table[suit.number].max() < self.needs:
            raise InputError(f"{self.name} asks about another suit than {suit.full_name}")

    def within(self, suit: Strain) -> Self:
        self.check_within(suit)
        table = np.zeros_like(self.table)
        table[suit.number] = self.table[suit.number]
        words = suit.full_name if self.words == "cards" else self.words
        if self.needs is None and words != suit.full_name:
            words += f" in {suit.full_name}"
        return replace(self, name=f'suit("{suit}").{self.name}', words=words, table=table)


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

    def within(self, suit: Strain) -> NoReturn:
        raise InputError(
            f"{self.name} is about all four suits, not {suit.full_name} alone: "
            "leave out .suit(), or ask for .length"
        )


Measure: TypeAlias = HoldingMeasure | ShapeMeasure
