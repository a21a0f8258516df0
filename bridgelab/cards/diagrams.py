"""Hands and compass diagrams, as text and as HTML.

The HTML inherits its colour and uses inline styles only, so that it is legible in light and dark
themes, and in a notebook that is not yet trusted.
"""

import re
from collections.abc import Sequence
from html import escape

from bridgelab.cards.bits import MISSING, SPADES_FIRST, holding_of
from bridgelab.cards.notation import holding_texts
from bridgelab.cards.seats import SUITS, Strain

RED = "#d9453d"
_TEXT_COLUMN = 16  # a symbol, a space, thirteen cards and a gap


def red_suits(text: str) -> str:
    """Plain text as HTML, with its heart and diamond symbols in red."""
    return re.sub("[♥♦]", f'<span style="color:{RED}">\\g<0></span>', escape(text))


def strain_html(strain: Strain) -> str:
    return red_suits(strain.symbol)


def hand_html(bits: int) -> str:
    return " &nbsp;".join(strain_html(suit) + ranks for suit, ranks in _holdings(bits))


def compass_text(hands: Sequence[int], caption: Sequence[str] = ()) -> str:
    """North, East, South and West round the table, with a caption above."""
    north, east, south, west = (
        [f"{suit.symbol} {ranks}" for suit, ranks in _holdings(bits)] for bits in hands
    )
    indent = " " * (_TEXT_COLUMN * 3 // 4)
    middle = [left.ljust(2 * len(indent)) + right for left, right in zip(west, east, strict=True)]
    return "\n".join(
        [*caption, *(indent + line for line in north), *middle, *(indent + line for line in south)]
    )


def compass_html(
    hands: Sequence[int], caption: Sequence[str] = (), notes: Sequence[str] = ()
) -> str:
    """The same, with the caption in the top left corner and notes in the bottom right."""
    north, east, south, west = (
        "<br>".join(f"{strain_html(suit)} {ranks}" for suit, ranks in _holdings(bits))
        for bits in hands
    )
    table = (
        '<div style="width:5em;margin:0.5em 0;padding:0.2em 0;border:1px solid #888;'
        'border-radius:4px;text-align:center;opacity:0.7">N<br>W &nbsp; &nbsp; E<br>S</div>'
    )
    rows = [(_small(caption), north, ""), (west, table, east), ("", south, _small(["", *notes]))]
    cell = '<div style="display:table-cell;min-width:6.5em;padding-right:0.7em">{}</div>'
    body = "".join(
        f'<div style="display:table-row">{"".join(map(cell.format, row))}</div>' for row in rows
    )
    return (
        '<div style="display:inline-table;vertical-align:top;margin:0.5em 1.5em 0.5em 0;'
        f'font-family:monospace;line-height:1.3;white-space:pre">{body}</div>'
    )


def _small(lines: Sequence[str]) -> str:
    return f'<span style="font-size:85%;opacity:0.8">{"<br>".join(map(escape, lines))}</span>'


def _holdings(bits: int) -> list[tuple[Strain, str]]:
    return [
        (SUITS[suit], "?" if bits == MISSING else holding_texts()[holding_of(bits, suit)] or "-")
        for suit in SPADES_FIRST
    ]
