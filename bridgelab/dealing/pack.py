"""The cards that are fixed, and those that are still to be dealt."""

from collections.abc import Iterable
from math import comb
from typing import NamedTuple, Self

from bridgelab.cards.bits import HAND_SIZE, PACK, holding_of
from bridgelab.cards.notation import parse_cards
from bridgelab.cards.seats import SEATS, Seat
from bridgelab.constraints.nodes import Lookup, Node


class Pack(NamedTuple):
    """The 52 cards, of which some are fixed in a hand and the rest are *free*."""

    fixed: tuple[int, ...]
    """The bits of the cards given to North, East, South and West."""

    @property
    def free(self) -> int:
        return PACK - sum(self.fixed)

    @property
    def free_lengths(self) -> list[int]:
        return [holding_of(self.free, suit).bit_count() for suit in range(4)]

    @property
    def open_seats(self) -> frozenset[Seat]:
        return frozenset(seat for seat in SEATS if self.needs(seat))

    def held_by(self, seats: Iterable[Seat]) -> int:
        return sum(self.fixed[seat.number] for seat in seats)

    def needs(self, seat: Seat) -> int:
        return HAND_SIZE - self.fixed[seat.number].bit_count()

    def ways_to_fill(self, seats: Iterable[Seat]) -> int:
        ways, left = 1, self.free.bit_count()
        for seat in seats:
            ways *= comb(left, self.needs(seat))
            left -= self.needs(seat)
        return ways

    def giving(self, seat: Seat, cards: int) -> Self:
        """A copy with exactly these cards fixed in one seat."""
        fixed = [cards if other is seat else self.fixed[other.number] for other in SEATS]
        return type(self)(tuple(fixed))

    def with_named_cards(self, clauses: Iterable[Node]) -> tuple[Self, float]:
        """Fix the cards that `has` clauses require, and give the chance that they lie so."""
        pack, chance = self, 1.0
        for clause in clauses:
            if isinstance(clause, Lookup) and len(clause.seats) == 1:
                seat, cards = clause.seats[0], _named_cards(clause) & pack.free
                count = cards.bit_count()
                if count > pack.needs(seat):
                    return pack, 0.0
                chance *= comb(pack.needs(seat), count) / comb(pack.free.bit_count(), count)
                pack = pack.giving(seat, pack.fixed[seat.number] | cards)
        return pack, chance


def _named_cards(test: Lookup) -> int:
    call = test.measure.call
    return parse_cards(*call.arguments) if call.method == "has" else 0
