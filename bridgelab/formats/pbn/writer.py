"""PBN 2.1, in its export format."""

import functools
import re
import textwrap
from collections.abc import Iterator
from typing import TextIO

import pandas as pd

from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS
from bridgelab.cards.notation import dotted
from bridgelab.cards.seats import SEATS, Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.formats.cells import points, trick_count
from bridgelab.formats.pbn import sections
from bridgelab.formats.pbn.results import TABLE_ORDER, par_contract_value
from bridgelab.formats.records import warn
from bridgelab.formats.rows import Row, written
from bridgelab.frames.table import PLAYER_COLUMNS

LONGEST_LINE = 255 - len("\r\n")
CREATOR = "%Creator: bridgelab"
HEADER = f"% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n{CREATOR}\r\n"
_REQUIRED_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_TAGS_OF_COLUMNS = {"vul": "Vulnerable", **{PLAYER_COLUMNS[seat]: seat.full_name for seat in SEATS}}
_TAKEN = {name.lower() for name in _REQUIRED_TAGS} | {
    *("note", "auction", "play", "score", "optimumscore", "parcontract"),
    *("doubledummytricks", "optimumresulttable"),
}
_AS_THEY_ARE = {"event", "site", "date", "board", "dealer", "scoring"}
_EXACT = "Column_"
"""Starts a tag whose column has the rest as its name, where the usual rule would not give it."""
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_TRICK_COLUMNS = {target.column for target in ALL_TARGETS}
_SECTION_LINE = re.compile(r'(?!%)(?:[^\[{;"]|"[^"]*")+')


def write_pbn(table: pd.DataFrame, file: TextIO) -> None:
    file.write(HEADER)
    file.writelines(games(table))


def games(table: pd.DataFrame) -> Iterator[str]:
    """The text of each row."""
    columns: dict[str, object] = {}
    for column in table:
        if (other := columns.setdefault(tag_of_column(str(column)).lower(), column)) != column:
            raise InputError(
                f"the columns {other!r} and {column!r} would be one PBN tag: rename one"
            )
    return written(table, _game)


def comment(text: str) -> str:
    """Lines that start with a semicolon. Unlike braces, nothing in the text can end these early."""
    width = LONGEST_LINE - len("; ")
    lines = (
        part
        for line in text.splitlines()
        for part in textwrap.wrap(_printable(line), width) or [""]
    )
    return "".join(f"; {line}\r\n" for line in lines)


@functools.lru_cache(maxsize=1024)
def tag_of_column(column: str) -> str:
    """A tag is letters, digits and underscores, and starts with a capital."""
    name = re.sub(r"\W", "_", column, flags=re.ASCII)[:60]
    usual = name[:1].upper() + name[1:]
    free = column in _AS_THEY_ARE or name.lower() not in _TAKEN
    reversible = free and name[:1].isalpha() and column_of_tag(usual) == name
    return _TAGS_OF_COLUMNS.get(column, usual if reversible else _EXACT + name)


@functools.lru_cache(maxsize=1024)
def column_of_tag(tag: str) -> str:
    """The reverse: Event is `event`, while HomeTeam and H_by_N stay as they are."""
    if tag.startswith(_EXACT) and tag != _EXACT:
        return tag.removeprefix(_EXACT)
    standard = tag.capitalize() in _REQUIRED_TAGS
    return tag.lower() if standard or tag[1:] == tag[1:].lower() else tag


def _game(row: Row) -> str:
    cells = dict(row.cells)
    remarks = cells.pop("remarks", "")
    tricks = {name: trick_count(cells.pop(name)) for name in _TRICK_COLUMNS.intersection(cells)}
    tags = _score_tags(cells, tricks)
    tables = {name: cells.pop(name) for name in list(cells) if _is_table(name, cells[name])}
    tags |= {tag_of_column(name): value for name, value in cells.items()} | _standard_tags(row)
    if len(tricks) < len(TABLE_ORDER):  # other programs expect the standard table to be complete
        tags |= {name: str(count) for name, count in tricks.items()}

    lines = [line for name in _REQUIRED_TAGS for line in _tag(name, tags.pop(name, "?"))]
    lines += [line for name in sorted(tags) for line in _tag(name, tags[name])]
    lines += _sections(row)
    if len(tricks) == len(TABLE_ORDER):
        lines.append(r'[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]')
        lines += [f"{t.declarer} {t.strain:>2} {tricks[t.column]:>2}" for t in TABLE_ORDER]
    for name, text in sorted(tables.items()):
        header, *section = text.split("\n")
        lines += [f'[{tag_of_column(name)} "{header}"]', *section]
    return "\r\n".join(lines) + "\r\n" + comment(remarks) + "\r\n"


def _standard_tags(row: Row) -> dict[str, str]:
    first = Seat(row.cells.get("dealer", "N"))
    clockwise = row.hands[first.number :] + row.hands[: first.number]
    deal = " ".join("-" if hand == MISSING else dotted(hand) for hand in clockwise)
    tags = {"Date": row.cells.get("date", "????.??.??"), "Deal": f"{first}:{deal}"}
    if "vul" in row.cells:
        tags["Vulnerable"] = Vulnerability(row.cells["vul"]).full_name
    if row.result is not None:
        tags["Result"] = str(row.result)
    if row.contract:
        tags["Contract"], _, declarer = str(row.contract).partition(" by ")
        if declarer:
            tags["Declarer"] = declarer
        elif not row.contract.level:
            tags["Declarer"] = tags["Result"] = ""
    return tags


def _score_tags(cells: dict[str, str], tricks: dict[str, int]) -> dict[str, str]:
    """Takes the scores and par out of `cells`."""
    tags = {
        tag: f"NS {points(cells.pop(column))}"
        for column, tag in (("ns_score", "Score"), ("par_score", "OptimumScore"))
        if column in cells
    }
    if "par_contract" in cells:
        tags["ParContract"] = par_contract_value(cells.pop("par_contract"), tricks)
    return tags


def _sections(row: Row) -> Iterator[str]:
    if row.calls:
        lines, notes = sections.auction_lines(row.calls, row.alerts)
        yield from (*_tag("Auction", row.cells.get("dealer", "?")), *lines)
        yield from (line for note in notes for line in _tag("Note", note))
    if row.play and row.contract and row.contract.strain:
        yield from _tag("Play", row.contract.declarer.lho if row.contract.declarer else "?")
        yield from sections.play_lines(row.play, row.contract.strain)
    elif row.play:
        warn("PBN cannot hold a play without its contract, so it is written as a comment")
        yield from comment("Play: " + " ".join(map(str, row.play))).splitlines()


def _is_table(name: str, text: str) -> bool:
    """Whether this is a table that `read` kept whole, and that cannot be mistaken for tags."""
    header, *lines = text.split("\n")
    return (
        name.endswith("Table")
        and '"' not in header
        and all(
            not _UNPRINTABLE.search(line) and len(line) <= LONGEST_LINE for line in (header, *lines)
        )
        and all(line.strip() and _SECTION_LINE.fullmatch(line) for line in lines)
    )


def _tag(name: str, value: str) -> list[str]:
    if _UNPRINTABLE.search(value):
        warn(f"A PBN tag is one line of printable text, so {name} has spaces for anything else")
    escaped = _printable(value).replace("\\", "\\\\").replace('"', '\\"')
    # Alone, # would mean "as in the last game", and ## "for all later games".
    line = f'[{name} "{" " if value == "#" or value.startswith("##") else ""}{escaped}"]'
    if len(line) <= LONGEST_LINE:
        return [line]
    warn(f"{name} is too long for a PBN tag, so it is written as a comment")
    return [f'[{name} "?"]', *comment(f"{name}: {value}").splitlines()]


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
