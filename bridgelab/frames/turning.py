"""What the text in a cell becomes when its deal moves one seat clockwise."""

import contextlib
import itertools
import re
from typing import Any

from bridgelab.cards.contract import Contract, as_target, contracts_in, listed
from bridgelab.cards.seats import Seat
from bridgelab.errors import InputError

_DECLARER = re.compile(r"(?<=\sby\s)\s*\w+", re.IGNORECASE)
_SEAT_OR_SIDE = re.compile(r"(?<![^\W_])(?:NS|EW|[NESW])(?![^\W_])", re.IGNORECASE)
_NEXT = {"N": "E", "E": "S", "S": "W", "W": "N", "NS": "EW", "EW": "NS"}
_TABLE_CELL = re.compile(r'"[^"]*"|\S+')
_PACKED_DECLARER = re.compile(r'(?i)^("?[1-7](?:NT|[NSHDC])X{0,2} ?)([NESW])\b')


def names_contracts(cell: object) -> bool:
    """Tell whether a cell is a contract, a list of them, or a target such as "NT by S"."""
    for parse in (contracts_in, as_target):
        with contextlib.suppress(InputError):
            return bool(parse(cell))
    return False


def turned_contracts(cell: Any) -> Any:
    """Move the declarer of a contract, or of each in a list, and keep the cell's spelling."""
    if isinstance(cell, Contract):
        return cell.by(cell.declarer and cell.declarer.lho)
    if not str(cell).strip():
        return cell
    if not names_contracts(cell):
        raise InputError(f"{cell!r} is not a contract")
    text = _DECLARER.sub(lambda seat: Seat(seat[0]).lho, cell)
    return listed(contracts_in(text)) if "," in text else text


def turned_seats(cell: Any) -> Any:
    """Move every seat and side that stands as a word, as in "NS 420" or "W 3NT"."""
    if not isinstance(cell, str):
        return cell
    return _SEAT_OR_SIDE.sub(lambda word: _NEXT[word[0].upper()], cell)


def turned_score_table(cell: Any) -> str:
    """Turn a PBN traveller: its headings change sides, and its declarers move."""
    header, newline, rows = str(cell).partition("\n")
    headings = [part.split("\\")[0].strip(" +-").lower() for part in header.split(";")]
    names = itertools.cycle([*filter(None, headings)] or [""])

    def turned(found: re.Match[str]) -> Any:
        name = next(names)
        if name == "contract":
            return _PACKED_DECLARER.sub(lambda parts: parts[1] + turned_seats(parts[2]), found[0])
        return turned_seats(found[0]) if name in ("declarer", "result", "score") else found[0]

    return str(turned_seats(header)) + newline + _TABLE_CELL.sub(turned, rows)
