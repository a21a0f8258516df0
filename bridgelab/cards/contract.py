"""Contracts, and the targets of the solver."""

import contextlib
import functools
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple, Self

from bridgelab.arguments import whole_number
from bridgelab.cards.diagrams import red_suits
from bridgelab.cards.seats import SEATS, STRAINS, Seat, Strain
from bridgelab.cards.value import Value
from bridgelab.errors import InputError

BOOK = 6
"""The tricks that declarer must take before any counts toward the contract."""

_CONTRACT = re.compile(
    r"\s*(?P<level>\d+)?\s*(?P<strain>[^\d_]+?)\s*(?P<doubled>x{0,2})"
    r"(?:[\s_]+by[\s_]+(?P<declarer>\S+))?\s*",
    re.IGNORECASE,
)


class Contract(Value):
    """A contract, with or without its declarer: `Contract("4SX by N")`, `"3NT"` or `"Pass"`.

    >>> contract = bl.Contract("4sx by north")
    >>> str(contract), contract.level, contract.doubled
    ('4SX by N', 4, 1)
    >>> contract.by("S"), contract.tricks_needed
    (Contract('4SX by S'), 10)
    """

    __slots__ = ("_declarer", "_doubled", "_level", "_strain")

    def __init__(self, text: "str | Contract") -> None:
        self._level, self._strain, self._doubled, self._declarer = _parse(str(text), "contract")
        if self._strain and not self._level:
            raise InputError(f'the contract {text!r} has no level: write one as in "4S by N"')

    @classmethod
    def from_fields(
        cls, level: int, strain: str, doubled: int = 0, declarer: str | None = None
    ) -> Self:
        """The contract with these parts. `doubled` is 0, 1, or 2 for redoubled."""
        contract = object.__new__(cls)
        contract._level = whole_number("the level", level, 1, 7)
        contract._strain = Strain(strain)
        contract._doubled = whole_number("doubled", doubled, 0, 2)
        contract._declarer = None if declarer is None else Seat(str(declarer))
        return contract

    def by(self, seat: object) -> Self:
        """The same contract with this declarer, or with none for `None`. A pass stays a pass."""
        if self._strain is None:
            return self
        declarer = None if seat is None else str(seat)
        return self.from_fields(self._level, self._strain, self._doubled, declarer)

    @property
    def tricks_needed(self) -> int:
        """The tricks that declarer must take; 0 when passed out."""
        return self._level and self._level + BOOK

    @property
    def symbols(self) -> str:
        """The contract as it is shown on screen: "4♠X by N"."""
        return self._written(self._strain.symbol) if self._strain else "Pass"

    @property
    def level(self) -> int:
        """From 1 to 7; 0 when passed out."""
        return self._level

    @property
    def strain(self) -> Strain | None:
        """The trump suit or notrump; `None` for a pass."""
        return self._strain

    @property
    def doubled(self) -> int:
        """0, 1 when doubled, 2 when redoubled."""
        return self._doubled

    @property
    def declarer(self) -> Seat | None:
        """Who plays the contract; `None` if that is not given, and for a pass."""
        return self._declarer

    def _identity(self) -> Hashable:
        return "contract", str(self)

    def __str__(self) -> str:
        return self._written(self._strain) if self._strain else "Pass"

    def _repr_html_(self) -> str:
        return red_suits(self.symbols)

    def _written(self, strain: str) -> str:
        declarer = f" by {self._declarer}" if self._declarer else ""
        return f"{self._level}{strain}{'X' * self._doubled}{declarer}"


def with_symbols(name: object) -> str | None:
    """Show a name that is a contract, such as "4S by N", with its suit symbol; else give `None`."""
    with contextlib.suppress(InputError):
        if str(contract := Contract(str(name))) == name:
            return contract.symbols
    return None


def listed(contracts: Iterable[Contract]) -> str:
    """Several contracts in one cell, in bidding order: "4H by N, 4H by S, 4S by N"."""

    def order(contract: Contract) -> tuple[int, Strain, int]:
        declarer = contract.declarer or Seat.N
        return contract.level, contract.strain or Strain.C, declarer.number

    return ", ".join(map(str, sorted(contracts, key=order)))


def contracts_in(cell: object) -> list[Contract]:
    """The contracts that `listed` put in a cell."""
    return [Contract(text) for text in str(cell).split(",")]


class Target(NamedTuple):
    """All that a trick count depends on, apart from the cards."""

    strain: Strain
    declarer: Seat

    @property
    def column(self) -> str:
        return f"{self.strain}_by_{self.declarer}"

    def __str__(self) -> str:
        return f"{self.strain} by {self.declarer}"


ALL_TARGETS = tuple(Target(strain, declarer) for strain in STRAINS for declarer in SEATS)


def as_target(value: object) -> Target:
    """The strain and declarer of a `Contract`, or of text such as "4H by N" or "NT by S"."""
    if not isinstance(value, str | Contract | Target):
        raise InputError(
            f'a target is text such as "NT by S", not a {type(value).__name__}: '
            "give several as separate arguments"
        )
    if isinstance(value, str):
        _, strain, _, declarer = _parse(value, "target")
    else:
        strain, declarer = value.strain, value.declarer
    if strain is None or declarer is None:
        raise InputError(
            f'cannot solve {str(value)!r}: name a strain and a declarer, as in "3NT by S"'
        )
    return Target(strain, declarer)


def target_unless_passed(value: object) -> Target | None:
    return None if str(value).strip().lower() == "pass" else as_target(value)


def playable_contract(value: "str | Contract") -> Contract:
    """A contract that has a declarer, or a pass."""
    contract = Contract(value)
    if contract.level:
        as_target(contract)
    return contract


@functools.lru_cache(maxsize=1024)  # a loop over deals names the same few contracts
def _parse(text: str, role: str) -> tuple[int, Strain | None, int, Seat | None]:
    if text.strip().lower() == "pass":
        return 0, None, 0, None
    if text in ("True", "False"):
        raise InputError(
            f'a test is not a {role}: write one as in "3NT by S", or give an auction\'s .contract'
        )
    match = _CONTRACT.fullmatch(" ".join(text.split()))
    try:
        if not match:
            raise InputError('write it as in "3NT by S" or "4SX by N"')
        if re.fullmatch(r"(?i)(NT|[SHDC])x*\W*[NESW]\W*", match["strain"]):
            raise InputError('put "by" before the declarer, as in "3NT by S"')
        if match["level"] and match["level"] not in list("1234567"):
            raise InputError("the level must be from 1 to 7")
        declarer = Seat(match["declarer"]) if match["declarer"] else None
        return int(match["level"] or 0), Strain(match["strain"]), len(match["doubled"]), declarer
    except InputError as error:
        raise InputError(f"cannot read the {role} {text!r}: {error}") from None


PASSED_OUT = Contract("Pass")
