"""The meaning of one cell's text, as programs and people write it."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.arguments import whole_number
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.card import Card
from bridgelab.cards.contract import PASSED_OUT, Contract
from bridgelab.cards.seats import SIDES, Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.boards import text_column
from bridgelab.frames.schema import COLUMNS

RELATIVE_RESULT = re.compile(r"=|[+\u2212-]\d\d?")
_PACKED = re.compile(r"([1-7](?:NT|[NSHDC])(?:R|[X*]{0,2})) ?([NESW])? ?(=|[+-]\d\d?)?", re.I)
_WHOLE = re.compile(r"[+-]?\d{1,15}(?=(?:[.,]0*)?$)")
_BY_SIDE = re.compile(r"(NS|EW) *([+-]?\d{1,5})(?: +(?!\1)(?:NS|EW) *([+-]?\d{1,5}))?")
_AVERAGE = re.compile(r"A(?:VE|VG|V|VERAGE)? ?([+=-]?)|[A%]?(100|\d?\d) ?%?")
_AVERAGES = {"+": 60.0, "-": 40.0}


def integer(text: str) -> int | None:
    """The whole number in a text, to which a spreadsheet may have added a decimal point."""
    match = _WHOLE.match(text.strip())
    return int(match[0]) if match else None


def trick_count(text: str) -> int:
    number = None if text.strip().startswith("+") else integer(text)  # +1 is an overtrick
    return whole_number("a number of tricks", text if number is None else number, 0, HAND_SIZE)


def score_in(text: str) -> int | None:
    """The score in a text, also as a spreadsheet may show it: "2,000", "(50)" or "50-"."""
    tidy = re.sub(r"^\((.*)\)$|^(.+)-$", r"-\1\2", text.strip().replace("\u2212", "-"))
    return integer(re.sub(r"^([+-]?[1-7])[,.'\s](\d\d0)$", r"\1\2", tidy))


def points(text: str) -> int:
    if (number := score_in(text)) is None:
        raise InputError(f"a score must be a whole number of at most 15 digits, not {text[:40]!r}")
    return number


@functools.lru_cache(maxsize=4096)
def contract_of(text: str, declarer: str | None = None) -> Contract:
    """The contract, with its declarer if that is known, whom PBN may mark as irregular with ^."""
    tidy = re.sub(r"(?i)(?<=[TNSHDC])R\b", "XX", text.strip().replace("*", "X"))
    passed = tidy.lower() in ("p", "ap", "all pass", "passed", "passed out", "passout")
    contract = Contract("Pass" if passed else tidy)
    return contract.by(declarer.lstrip("^")) if declarer and not contract.declarer else contract


def result_of(text: str, contract: Contract | None, tricks: int = HAND_SIZE) -> int | None:
    """Declarer's share of the tricks, from "9", "NS 9", or "=", "+1" and "-2".

    `None` if the contract does not say enough, or if both sides' tricks leave some unplayed.
    """
    tidy = " ".join(text.upper().lstrip("^").replace("\u2212", "-").split())
    if sides := _BY_SIDE.fullmatch(tidy):
        taken = trick_count(sides[2])
        if not (contract and contract.declarer) or (sides[3] and taken + int(sides[3]) != tricks):
            return None
        return taken if contract.declarer.side == sides[1] else trick_count(str(tricks - taken))
    if RELATIVE_RESULT.fullmatch(over := tidy.replace(" ", "")):
        needed = contract and contract.tricks_needed
        return trick_count(str(needed + int(over.strip("=") or 0))) if needed else None
    return trick_count(over)


def relative_result(contract: Contract, tricks: int) -> str:
    """Declarer's tricks against the contract: "=", "+1" or "-2"."""
    return f"{tricks - contract.tricks_needed:+}".replace("+0", "=")


@functools.lru_cache(maxsize=16384)
def outcome_of(
    contract: str | None, declarer: str | None, result: str | None, tricks: int = HAND_SIZE
) -> tuple[str | None, int | None]:
    """The contract and declarer's tricks. The contract may hold all three, as in "3NTE+1"."""
    if contract and (packed := _PACKED.fullmatch(contract.strip())):
        contract, declarer, result = packed[1], declarer or packed[2], result or packed[3]
    known = contract_of(contract, declarer) if contract else None
    taken = result_of(result, known, tricks) if result and known != PASSED_OUT else None
    return str(known) if known else None, taken


def side_score(text: str) -> int | None:
    """North-South's score, from "NS 420", "EW -100" or "NS 110 EW -110"; or else `None`."""
    if not (match := _BY_SIDE.fullmatch(text.strip().upper())):
        # Some programs write par as "EW 3NT+1; -430", with North-South's score last.
        return integer(text.rpartition(";")[2]) if ";" in text or text.strip() == "0" else None
    if match[3] and int(match[2]) != -int(match[3]):  # a ruling gave each side its own
        return None
    return int(match[2]) * (1 if match[1] == "NS" else -1)


def awards_in(text: str, side: str = "NS") -> dict[str, float]:
    """The columns of an artificial score, such as "A+" or "60%" for `side`, or "A+/A-" for both."""
    parts = [_AVERAGE.fullmatch(part.strip()) for part in text.upper().split("/")]
    if None in parts or len(parts) > 2 or integer(text) is not None:
        return {}
    percents = [float(part[2] or _AVERAGES.get(part[1], 50)) for part in parts if part]
    sides = SIDES if parts[1:] else (side,)
    return {f"{name.lower()}_awarded": share for name, share in zip(sides, percents, strict=True)}


def traveller_score(ns: str, ew: str) -> dict[str, Any]:
    """The columns for a traveller's two score cells, of which one is usually empty or zero."""
    ours, theirs = score_in(ns), score_in(ew)
    score = ours if ours or theirs is None else -theirs
    return awards_in(ew, "EW") | awards_in(ns) or ({} if score is None else {"ns_score": score})


def typed_column(name: str, values: Any, codes: Any = None) -> Any:
    """A known column in its dtype, from its values or from its distinct values and their codes."""
    if codes is None:
        codes, values = pd.factorize(np.asarray(values, dtype=object))
    dtype: Any = COLUMNS[name].dtype
    return pd.array([*values, None], dtype=dtype)[codes] if dtype else text_column(values, codes)


def _lead(text: str) -> str:
    """The card that was led. Some scorers record only its suit."""
    try:
        return str(Card(text))
    except InputError:
        return text


def _real(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"{text[:40]!r} is not a number") from None


_PARSERS_OF_KINDS: dict[str, Callable[[str], Any]] = {
    "seat": lambda text: Seat(text).value,
    "vul": lambda text: Vulnerability(text).value,
    "contract": lambda text: str(contract_of(text)),
    "card": _lead,
    "tricks": trick_count,
    "score": points,
    "count": lambda text: whole_number("a count", _real(text), 0, 10**15),
    "real": _real,
}
PARSERS = {
    name: _PARSERS_OF_KINDS[column.kind]
    for name, column in COLUMNS.items()
    if column.kind in _PARSERS_OF_KINDS
}
"""How to read a cell of each known column that is more than text."""
TEXT_COLUMNS = {name for name, column in COLUMNS.items() if column.kind == "text"} - {"score"}
"""These stay text even where they look like numbers. `score` is often a user's own numbers."""
