"""LIN, a game on each line."""

import re
from typing import TextIO

import pandas as pd

from bridgelab.cards.bits import MISSING
from bridgelab.cards.notation import by_suit
from bridgelab.cards.seats import Seat
from bridgelab.formats.records import warn
from bridgelab.formats.rows import Row, written
from bridgelab.frames.table import PLAYER_COLUMNS

SEAT_ORDER = "SWNE"
VULNERABILITIES = {"none": "o", "NS": "n", "EW": "e", "both": "b"}
_CALLS = {"Pass": "p", "X": "d", "XX": "r"}


def write_lin(table: pd.DataFrame, file: TextIO) -> None:
    file.writelines(written(table, _game))


def _game(row: Row) -> str:
    cells = row.cells
    board, dealer = cells.get("board", ""), cells.get("dealer")
    hands = [row.hands[Seat(seat).number] for seat in SEAT_ORDER]
    deal = ",".join("" if hand == MISSING else by_suit(hand, "") for hand in hands)
    room = "c" if cells.get("room", "").lower() == "closed" else "o"
    names = [_text(cells.get(PLAYER_COLUMNS[seat], ""), ",") for seat in SEAT_ORDER]
    pairs = [
        ("qx", room + board if board.isdigit() else ""),
        ("pn", ",".join(names)),  # even with no names, since some programs start a game at it
        ("md", f"{SEAT_ORDER.index(dealer) + 1 if dealer else 0}{deal}"),
        ("ah", board and f"Board {_text(board)}"),
        ("sv", VULNERABILITIES.get(cells.get("vul", ""), "")),
    ]
    for place, call in enumerate(row.calls, 1):
        pairs.append(("mb", _CALLS.get(call, call[:2]) + "!" * (place in row.alerts)))
        pairs.append(("an", _text(row.alerts.get(place, ""))))
    pairs += [("pc", str(card)) for card in row.play]
    if row.contract and not row.calls:
        warn("LIN has no place for a contract without its auction, so those are left out")
    if row.result is not None and len(row.play) < 52:
        pairs.append(("mc", str(row.result)))
    pairs += [("nt", _text(line) or " ") for line in cells.get("remarks", "").splitlines()]
    return "".join(f"{key}|{value}|" for key, value in pairs if value) + "pg||\r\n"


def _text(value: str, separators: str = "") -> str:
    """LIN has no way to escape the characters that it uses itself."""
    safe = re.sub(rf"[|{separators}\x00-\x1f]", " ", value)
    if safe != value:
        warn("LIN cannot hold a bar or a line break, nor a comma in a name, so those are spaces")
    return safe
