"""`N`, `E`, `S`, `W`, `NS` and `EW`, from which expressions start."""

import functools

from bridgelab.cards.holding_measures import LENGTH, suit_length
from bridgelab.cards.measures import Measures
from bridgelab.cards.seats import Seat, Strain, as_suit
from bridgelab.cards.tables import Measure, ShapeMeasure
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import Lookup
from bridgelab.errors import MisuseError


@functools.lru_cache(maxsize=128)
def _within(measure: Measure, suit: Strain) -> Measure:
    """Shared, so that the dealer can see that two tests are about the same thing."""
    return measure.within(suit)


class Holder(Measures[Expression]):
    """A seat or a partnership. Each measure of `Hand` gives an expression here."""

    __slots__ = ("_seats", "_suits")

    def __init__(self, *seats: Seat, suits: tuple[Strain, ...] = ()) -> None:
        self._seats = seats
        self._suits = suits

    def suit(self, suit: str) -> "Holder":
        """Narrow to one suit: `S.suit("H").top(3) >= 2`."""
        return Holder(*self._seats, suits=(*self._suits, as_suit(suit)))

    def _measure(self, measure: Measure) -> Expression:
        for suit in self._suits:
            measure = suit_length(suit) if measure is LENGTH else _within(measure, suit)
        if len(self._seats) == 1:
            return Expression(Lookup(self._seats, measure))
        first, second = (Expression(Lookup((seat,), measure)) for seat in self._seats)
        if isinstance(measure, ShapeMeasure) and measure.kind == "test":
            raise MisuseError(
                f"{''.join(self._seats)}.{measure.name} would test the shape of two hands at "
                f"once: write {first & second!r}, or {first | second!r}"
            )
        if isinstance(measure, ShapeMeasure) or measure.pooled:
            return Expression(Lookup(self._seats, measure))
        both: Expression = first | second if measure.kind == "test" else first + second
        return both

    def __repr__(self) -> str:
        """A lone seat reads as its letter, which is why it is accepted wherever a seat is."""
        return "".join(self._seats) + "".join(f'.suit("{suit}")' for suit in self._suits)


N, E, S, W = (Holder(seat) for seat in Seat)
NS = Holder(Seat.N, Seat.S)
EW = Holder(Seat.E, Seat.W)
