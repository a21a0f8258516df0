"""`N`, `E`, `S`, `W`, `NS` and `EW`, from which expressions start."""

import functools
from dataclasses import replace
from numbers import Real
from typing import Any, NoReturn

import pandas as pd

from bridgelab.cards.hand import Hand, HandMeasures
from bridgelab.cards.holding_measures import LENGTH, suit_length
from bridgelab.cards.measures import Arithmetic
from bridgelab.cards.seats import SEATS, Seat, Strain
from bridgelab.cards.tables import Formula, Measure, ShapeMeasure
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import Lookup, Quantity
from bridgelab.errors import MisuseError
from bridgelab.frames.hand_array import HandDtype


@functools.lru_cache(maxsize=128)
def within(measure: Measure, suit: Strain) -> Measure:
    """A measure of one suit. It is kept, so that the dealer sees two tests of it as related."""
    return measure.within(suit)


class Holder(HandMeasures[Expression]):
    """A seat or a partnership. Each measure of `Hand` gives an expression here.

    >>> print((S.hcp >= 15) & (NS.spades >= 8))
    South has 15 or more points and North-South have 8 or more spades
    """

    __slots__ = ("_seats", "_suit")

    def __init__(self, *seats: Seat, suit: Strain | None = None) -> None:
        self._seats = seats
        self._suit = suit

    def suit(self, suit: str) -> "Holder":
        """Narrow to one suit: `S.suit("H").top(3) >= 2`."""
        return Holder(*self._seats, suit=self._narrowed_to(suit))

    def _measure(self, measure: Measure) -> Expression:
        if suit := self._suit:
            measure = suit_length(suit) if measure is LENGTH else within(measure, suit)
        if len(self._seats) == 1:
            return Expression(Lookup(self._seats, measure))
        first, second = (Expression(Lookup((seat,), measure)) for seat in self._seats)
        if isinstance(measure, ShapeMeasure) and measure.kind == "test":
            raise MisuseError(
                f"{''.join(self._seats)}.{measure.call} would test the shape of two hands at "
                f"once: write {first & second!r}, or {first | second!r}"
            )
        if isinstance(measure, ShapeMeasure) or measure.pooled:
            return Expression(Lookup(self._seats, measure))
        both: Expression = first | second if measure.kind == "test" else first + second
        return both

    def _calculate(self, formula: Formula, arithmetic: Arithmetic) -> Expression:
        first, *partner = (
            Expression(replace(arithmetic(Holder(seat)).node, formula=Quantity((seat,), formula)))
            for seat in self._seats
        )
        return sum(partner, first)

    __pandas_priority__ = 5000

    def __eq__(self, other: object) -> Any:
        """Compare a lone seat with its letter. Anything more is a slip, and must not be False."""
        if isinstance(other, Holder) and not self._suit:
            return repr(self) == repr(other)
        is_seats = isinstance(other, pd.Series) and not isinstance(other.dtype, HandDtype)
        if repr(self) in SEATS and (is_seats or (isinstance(other, str) and len(other) == 1)):
            return other == repr(self)
        if isinstance(other, Holder | Expression | Hand | Real | str | pd.Series):
            self.__lt__(other)
        return NotImplemented

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else equal ^ True

    def __hash__(self) -> int:
        return hash(repr(self))

    def __lt__(self, other: object) -> NoReturn:
        example = "length >= 5" if self._suit else f'hcp >= 15 or {self!r}.has("SA SK")'
        raise MisuseError(f"{self!r} is cards, so compare one of its measures: {self!r}.{example}")

    __le__ = __gt__ = __ge__ = __lt__

    def __repr__(self) -> str:
        """The Python for it. A lone seat reads as its letter, so it serves wherever a seat does."""
        return "".join(self._seats) + (f'.suit("{self._suit}")' if self._suit else "")


N, E, S, W = (Holder(seat) for seat in Seat)
NS = Holder(Seat.N, Seat.S)
EW = Holder(Seat.E, Seat.W)
