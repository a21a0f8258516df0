"""What a board is being played in: a contract, or only a strain and a declarer."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Self

from bridgelab.cards.contract import BOOK, Contract, Target, as_target
from bridgelab.cards.seats import SEATS, Seat, Strain
from bridgelab.errors import InputError
from bridgelab.formats.cells import relative_result
from bridgelab.frames.games import counted_tricks, result_in_words

_TYPED = re.compile(r"([1-7]?)(NT|[NSHDC♠♥♦♣])(X{0,2})(?:(?:BY)?([NESW])(?:ORTH|AST|OUTH|EST)?)?")


class Goal(NamedTuple):
    """What a board is played in.

    Without a contract, as in an ending, tricks are counted and nothing is scored.
    """

    target: Target
    contract: Contract | None = None

    @classmethod
    def of(cls, value: str | Contract) -> Self:
        """Read a contract that has its declarer, or a target such as "NT by S"."""
        has_level = str(value).strip()[:1].isdigit()
        return cls(as_target(value), Contract(value) if has_level else None)

    @classmethod
    def typed(cls, text: str, usual_declarer: Seat, tricks: Mapping[Target, int]) -> Self:
        """Read "4H", "4HN" or "4hx by n". A missing declarer is the seat that takes most tricks."""
        if not (match := _TYPED.fullmatch("".join(text.upper().replace("\ufe0f", "").split()))):
            raise InputError(f'{text[:40]!r} is not a contract: type one like "4H" or "3NTX by S"')
        level, strain, doubled, seat = match.groups()
        best = max((usual_declarer, *SEATS), key=lambda s: tricks.get(Target(Strain(strain), s), 0))
        target = Target(Strain(strain), Seat(seat or best))
        if not level:
            return cls(target)
        return cls(target, Contract.from_fields(int(level), strain, len(doubled), target.declarer))

    @classmethod
    def highest(cls, target: Target, tricks: int) -> Self:
        """The highest contract that makes with these tricks, or else the lowest of all."""
        level = max(tricks - BOOK, 1)
        return cls(target, Contract.from_fields(level, target.strain, 0, target.declarer))

    @property
    def symbols(self) -> str:
        strain, declarer = self.target
        return self.contract.symbols if self.contract else f"{strain.symbol} by {declarer}"

    def mark(self, tricks: int) -> str:
        """Write declarer's total as on a scorecard: "=", "+1" or "-1"."""
        return relative_result(self.contract, tricks) if self.contract else str(tricks)

    def outcome(self, tricks: int) -> str:
        return result_in_words(self.contract, tricks) if self.contract else counted_tricks(tricks)
