"""The meaning of one cell's text, as programs and people write it."""

import re
from collections.abc import Callable
from typing import Any

from bridgelab.arguments import whole_number
from bridgelab.cards.card import Card
from bridgelab.cards.contract import ALL_TARGETS, Contract
from bridgelab.cards.seats import Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.table import PLAYER_COLUMNS

TEXT_COLUMNS = [
    *("event", "site", "date", *PLAYER_COLUMNS.values(), "scoring", "ns_pair", "ew_pair"),
    *("auction", "alerts", "play", "par_contract", "label", "remarks"),
]
"""These stay text even where they look like numbers."""

_PACKED = re.compile(r"([1-7](?:NT|[NSHDC])X{0,2}) ?([NESW])? ?(=|[+-]\d\d?)?", re.IGNORECASE)
_WHOLE = re.compile(r"[+-]?\d{1,15}(?=(?:[.,]0*)?$)")


def integer(text: str) -> int | None:
    """A spreadsheet may have added a decimal point."""
    match = _WHOLE.match(text.strip())
    return int(match[0]) if match else None


def trick_count(text: str) -> int:
    number = None if text.strip().startswith("+") else integer(text)  # +1 is an overtrick
    return whole_number("a number of tricks", text if number is None else number, 0, 13)


def points(text: str) -> int:
    number = integer(text)
    return whole_number("a score", text if number is None else number)


def contract_of(text: str, declarer: str | None = None) -> str:
    """With its declarer if that is known, which PBN may mark as irregular with ^."""
    tidy = text.strip().replace("*", "X")
    contract = Contract("Pass" if tidy.lower() in ("p", "ap", "passed", "passed out") else tidy)
    if declarer and contract.level and not contract.declarer:
        return f"{contract} by {Seat(declarer.lstrip('^'))}"
    return str(contract)


def result_of(text: str, contract: str | None) -> int | None:
    """Declarer's tricks, from "9", "NS 9", or against the contract as in "=", "+1" and "-2"."""
    known = Contract(contract or "Pass")
    words = text.upper().lstrip("^").split()
    if len(words) > 1 and words[0] in ("NS", "EW"):
        tricks = trick_count(words[1])
        if not known.declarer:
            return None
        return tricks if known.declarer.side == words[0] else 13 - tricks
    if re.fullmatch(r"=|[+-]\d\d?", over := "".join(words)):
        return (
            trick_count(str(known.level + 6 + int(over.strip("=") or 0))) if known.level else None
        )
    return trick_count(over)


def outcome_of(
    contract: str | None, declarer: str | None, result: str | None
) -> tuple[str | None, int | None]:
    """The contract and declarer's tricks. The contract may hold all three, as in "3NTE+1"."""
    if contract and (packed := _PACKED.fullmatch(contract.strip())):
        contract, declarer, result = packed[1], declarer or packed[2], result or packed[3]
    contract = contract_of(contract, declarer) if contract else None
    return contract, result_of(result, contract) if result and contract != "Pass" else None


def side_score(text: str) -> int | None:
    """North-South's score, from "NS 420" or "EW -100". `None` if it is anything else."""
    match = re.fullmatch(r"(NS|EW) *([+-]?\d{1,5})", text.strip(), re.IGNORECASE)
    if not match:
        # Some programs write par as "EW 3NT+1; -430", with North-South's score last.
        return integer(text.rpartition(";")[2]) if ";" in text or text.strip() == "0" else None
    return int(match[2]) * (1 if match[1].upper() == "NS" else -1)


def _lead(text: str) -> str:
    """Some scorers record only the suit of the lead."""
    try:
        return str(Card(text))
    except InputError:
        return text


PARSERS: dict[str, tuple[Callable[[str], Any], str | None]] = {
    "dealer": (lambda text: Seat(text).value, None),
    "vul": (lambda text: Vulnerability(text).value, None),
    "contract": (contract_of, None),
    "lead": (_lead, None),
    **dict.fromkeys(["result", "dd_tricks"], (trick_count, "Int64")),
    **dict.fromkeys([target.column for target in ALL_TARGETS], (trick_count, "Int64")),
    **dict.fromkeys(["ns_score", "par_score"], (points, "Int64")),
}
"""For each column that has a meaning: how to read a cell, and the dtype if it is not text."""
