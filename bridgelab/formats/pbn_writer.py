"""PBN 2.1, in its export format."""

import textwrap
from collections.abc import Iterator
from typing import Any, TextIO

import numpy as np
import pandas as pd

from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS, Target
from bridgelab.cards.notation import dotted
from bridgelab.cards.seats import STRAINS, Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.table import checked_hands, with_boards
from bridgelab.frames.tricks import UNSOLVED, stored_tricks

LONGEST_LINE = 255
HEADER = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n"
_REQUIRED_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_TABLE_ORDER = [Target(strain, Seat(seat)) for seat in "NSEW" for strain in reversed(STRAINS)]


def write_pbn(table: pd.DataFrame, file: TextIO) -> None:
    file.write(HEADER)
    file.writelines(games(table))


def games(table: pd.DataFrame) -> Iterator[str]:
    """The text of each row. Its `remarks`, if it has any, follow its tags as comments."""
    hands = checked_hands(table)
    tricks = np.column_stack([stored_tricks(table, target.column) for target in ALL_TARGETS])
    boards = with_boards(table)[["board", "dealer", "vul"]].itertuples(index=False)
    remarks = table["remarks"] if "remarks" in table else [None] * len(table)
    for (board, dealer, vul), deal, results, remark in zip(
        boards, hands, tricks, remarks, strict=True
    ):
        tags = _board_tags(board, dealer, vul, deal.tolist())
        lines = [_tag(name, tags.get(name, "?")) for name in _REQUIRED_TAGS]
        lines += _trick_lines(dict(zip(ALL_TARGETS, results.tolist(), strict=True)))
        yield "\r\n".join(lines) + "\r\n" + comment("" if pd.isna(remark) else str(remark)) + "\r\n"


def comment(text: str) -> str:
    """Lines that start with a semicolon. Unlike braces, nothing in the text can end these early."""
    lines = []
    for line in text.splitlines():
        printable = "".join(letter if letter.isprintable() else " " for letter in line)
        lines += textwrap.wrap(printable, LONGEST_LINE - len("; \r\n"))
    return "".join(f"; {line}\r\n" for line in lines)


def _board_tags(board: Any, dealer: Any, vul: Any, hands: list[int]) -> dict[str, str]:
    first = Seat.N if pd.isna(dealer) else Seat(dealer)
    clockwise = hands[first.number :] + hands[: first.number]
    deal = " ".join("-" if hand == MISSING else dotted(hand) for hand in clockwise)
    tags = {"Date": "????.??.??", "Deal": f"{first}:{deal}"}
    if pd.notna(board):
        tags["Board"] = f"{board:.15g}" if isinstance(board, float) else str(board)
    if pd.notna(dealer):
        tags["Dealer"] = dealer
    if pd.notna(vul):
        tags["Vulnerable"] = Vulnerability(vul).full_name
    return tags


def _trick_lines(tricks: dict[Target, int]) -> Iterator[str]:
    """The standard's table needs all twenty results. Fewer get a tag each, named as the column."""
    if UNSOLVED in tricks.values():
        known = sorted((target.column, count) for target, count in tricks.items() if count >= 0)
        yield from (_tag(name, str(count)) for name, count in known)
    else:
        yield r'[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]'
        for target in _TABLE_ORDER:
            yield f"{target.declarer} {target.strain:>2} {tricks[target]:>2}"


def _tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    line = f'[{name} "{escaped}"]'
    if len(line) + 2 > LONGEST_LINE or not line.isprintable():
        raise InputError(
            f"PBN cannot hold the {name} {value!r}: a tag is one line of printable text, "
            f"of at most {LONGEST_LINE} characters"
        )
    return line
