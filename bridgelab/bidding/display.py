"""An auction and its reading, as text and as HTML."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridgelab.bidding.hand_sets import EVERY_CELL, POINTS, Cells, Ranges, ranges_of, simplified
from bridgelab.bidding.reading import Reading
from bridgelab.cards.auction import Auction, call_symbols
from bridgelab.cards.diagrams import SMALL, red_suits
from bridgelab.cards.meanings import ANY_HAND, Count, any_of
from bridgelab.cards.plain_words import plain_words
from bridgelab.cards.seats import Seat
from bridgelab.frames.game_diagram import auction_grid_html, auction_rows

_MARKS = {"guess": "guess", "none": "nothing read", "given": "your meaning", "alert": "alert"}
_AMBER = "#c77c02"
_SHORT_ENOUGH = 5
"""A suit's greatest length is worth saying only up to this."""
_MOST_SPELLED_OUT = 2
"""When a call denies more calls than this, they are listed without their meanings."""


class Explained(NamedTuple):
    """A call's reading, in plain words."""

    reading: Reading
    shows: str
    denies: list[tuple[str, str]]
    so_far: str
    """The limits of the hand after this call."""


def explained(readings: Sequence[Reading]) -> Iterator[Explained]:
    """Say what each call shows and denies."""
    cells: dict[Seat, Cells] = dict.fromkeys(Seat, EVERY_CELL)
    for reading in readings:
        before = cells[reading.seat]
        cells[reading.seat] &= reading.cells
        so_far = _limits(ranges_of(cells[reading.seat])) if cells[reading.seat] else "no hand fits"
        yield Explained(reading, _shows(reading, before), _denies(reading), so_far)


def call_in_words(reading: Reading) -> str:
    """What one call shows and denies, for a message."""
    return _said(reading, _shows(reading, EVERY_CELL), _denies(reading))


def _shows(reading: Reading, before: Cells) -> str:
    """A rule may cover many positions, so leave out what this hand's earlier calls settle."""
    if reading.test is not None:
        return str(reading)
    is_rule = reading.source == "rule" and before not in (0, EVERY_CELL)
    shows = simplified(reading.shows, before) if is_rule else reading.shows
    return "" if shows == ANY_HAND else plain_words(shows)


def _denies(reading: Reading) -> list[tuple[str, str]]:
    calls = dict.fromkeys(call for call, _ in reading.denies)
    return [(c, plain_words(any_of(m for call, m in reading.denies if call == c))) for c in calls]


def _said(reading: Reading, shows: str, denies: Sequence[tuple[str, str]]) -> str:
    said = ": ".join(filter(None, [reading.name, shows]))
    spelled = len(denies) <= _MOST_SPELLED_OUT
    denied = ", ".join(f"{call} ({meaning})" if spelled else call for call, meaning in denies)
    return "; ".join(filter(None, [said, denied and f"denies {denied}"]))


def _limits(ranges: Ranges) -> str:
    """Such as "10-15 points, 4 spades, 0-3 hearts", without limits that only freaks reach."""
    least, most = ranges[POINTS]
    counts = [Count("points", POINTS, least, most if most < 26 else None)]
    for suit in "SHDC":
        least, most = ranges[suit]
        counts.append(Count("length", suit, least, most if most <= _SHORT_ENOUGH else None))
    return ", ".join(str(count) for count in counts if count.low or count.high is not None)


def auction_text(auction: Auction, readings: Sequence[Reading]) -> str:
    """A line for each call, and one for what it denies."""
    lines = [f"{auction.dealer.full_name} deals: {auction}"]
    for number, (reading, shows, denies, _) in enumerate(explained(readings), 1):
        said = _said(reading, shows, denies) or ("" if reading.source == "none" else "nothing more")
        mark = f"({_MARKS[reading.source]})" if reading.source in _MARKS else ""
        words = " ".join(filter(None, [said, mark]))
        lines.append(f"{number:>2} {reading.seat.full_name:<5} {reading.call:<4} {words}")
    return "\n".join(lines)


def auction_html(auction: Auction, readings: Sequence[Reading]) -> str:
    """The bidding diagram, and a table of what each call shows and denies."""
    calls = [
        _call(each.call) + (f'<sup style="color:{_AMBER}">?</sup>' * (each.source == "guess"))
        for each in readings
    ]
    diagram = auction_grid_html(auction_rows(auction.dealer, calls))
    ending = "Contract" if auction.is_over else "If all pass"
    contract = f"{ending}: {red_suits(auction.contract.symbols)}"
    titles = ("", "", "Call", "Shows", "Denies", "The hand so far")
    rows = [_table_row([f"<strong>{title}</strong>" for title in titles])]
    rows += [_call_row(number, row) for number, row in enumerate(explained(readings), 1)]
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:0.8em 2em;align-items:flex-start">'
        f'<div>{diagram}<div style="{SMALL};margin-top:0.5em">{contract}</div></div>'
        f'<div style="display:table;border-collapse:collapse;max-width:62em">{"".join(rows)}</div>'
        "</div>"
    )


def _call_row(number: int, row: Explained) -> str:
    reading = row.reading
    name = f"<strong>{red_suits(reading.name)}</strong>" if reading.name else ""
    shows = ": ".join(filter(None, [name, _words(row.shows)]))
    if not shows and not row.denies and reading.source != "none":
        shows = '<span style="opacity:0.6">nothing more</span>'
    if reading.source in _MARKS:
        colour = _AMBER if reading.source in ("guess", "none") else "#888"
        shows += (
            f' <span style="{SMALL};border:1px solid {colour};border-radius:0.7em;padding:0 0.5em;'
            f'white-space:nowrap">{_MARKS[reading.source]}</span>'
        )
    denies = "".join(f"<div>{_call(call)} ({_words(words)})</div>" for call, words in row.denies)
    if len(row.denies) > _MOST_SPELLED_OUT:
        calls = ", ".join(_call(call) for call, _ in row.denies)
        denies = f'<details><summary style="cursor:pointer">{calls}</summary>{denies}</details>'
    return _table_row(
        [
            f'<span style="opacity:0.6">{number}</span>',
            reading.seat.full_name,
            f"<strong>{_call(reading.call)}</strong>",
            shows,
            f'<div style="{SMALL}">{denies}</div>',
            f'<div style="{SMALL}">{_words(row.so_far)}</div>',
        ]
    )


def _table_row(cells: Sequence[str]) -> str:
    cell = '<div style="display:table-cell;padding:0.2em 0.8em 0.2em 0">{}</div>'
    line = "border-bottom:1px solid rgba(136,136,136,0.35)"
    return f'<div style="display:table-row;{line}">{"".join(map(cell.format, cells))}</div>'


def _call(call: str) -> str:
    return red_suits(call_symbols(call))


def _words(text: str) -> str:
    """A meaning as HTML, in which a line never breaks inside "10-15 points"."""
    unbroken = r'<span style="white-space:nowrap">\g<0></span>'
    return re.sub(r"\b\d+-\d+(?: [a-z]+)?", unbroken, red_suits(text))
