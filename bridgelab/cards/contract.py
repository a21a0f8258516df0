"""Contracts, and the targets of the solver."""

import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from bridgelab.cards.diagrams import strain_html
from bridgelab.cards.seats import SEATS, STRAINS, Seat, Strain
from bridgelab.cards.value import Value
from bridgelab.errors import InputError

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
    """

    __slots__ = ("_declarer", "_doubled", "_level", "_strain")

    def __init__(self, text: "str | Contract") -> None:
        self._level, self._strain, self._doubled, self._declarer = _parse(str(text), "contract")
        if self._strain and not self._level:
            raise InputError(f'the contract {text!r} has no level: write one as in "4S by N"')

    @property
    def level(self) -> int:
        """From 1 to 7; 0 when passed out."""
        return self._level

    @property
    def strain(self) -> Strain | None:
        return self._strain

    @property
    def doubled(self) -> int:
        """0, 1 when doubled, 2 when redoubled."""
        return self._doubled

    @property
    def declarer(self) -> Seat | None:
        return self._declarer

    def _identity(self) -> Hashable:
        return "contract", str(self)

    def __str__(self) -> str:
        return self._written(self._strain) if self._strain else "Pass"

    def _repr_html_(self) -> str:
        return self._written(strain_html(self._strain)) if self._strain else "Pass"

    def _written(self, strain: str) -> str:
        declarer = f" by {self._declarer}" if self._declarer else ""
        return f"{self._level}{strain}{'X' * self._doubled}{declarer}"


def listed(contracts: Iterable[Contract]) -> str:
    """Several contracts in one cell, in bidding order: "4H by N, 4H by S, 4S by N"."""

    def order(contract: Contract) -> tuple[int, Strain, int]:
        declarer = contract.declarer or Seat.N
        return contract.level, contract.strain or Strain.C, declarer.number

    return ", ".join(map(str, sorted(contracts, key=order)))


class Target(NamedTuple):
    """All that a trick count depends on, apart from the cards."""

    strain: Strain
    declarer: Seat

    @property
    def column(self) -> str:
        return f"{self.strain}_by_{self.declarer}"


ALL_TARGETS = tuple(Target(strain, declarer) for strain in STRAINS for declarer in SEATS)


def as_target(value: object) -> Target:
    """From a `Contract`, or text such as "4H by N" or "NT by S"."""
    if not isinstance(value, str | Contract):
        raise InputError(
            f'a target is text such as "NT by S", not a {type(value).__name__}: '
            "give several as separate arguments"
        )
    _, strain, _, declarer = _parse(str(value), "target")
    if strain is None or declarer is None:
        raise InputError(
            f'cannot solve {str(value)!r}: name a strain and a declarer, as in "3NT by S"'
        )
    return Target(strain, declarer)


def target_unless_passed(value: object) -> Target | None:
    return None if str(value).strip().lower() == "pass" else as_target(value)


def _parse(text: str, role: str) -> tuple[int, Strain | None, int, Seat | None]:
    if text.strip().lower() == "pass":
        return 0, None, 0, None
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
