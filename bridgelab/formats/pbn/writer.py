"""PBN 2.1, in its export format."""

import functools
import re
import textwrap
from collections.abc import Iterator
from typing import TextIO

import pandas as pd

from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.notation import dotted
from bridgelab.cards.seats import SEATS, Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.formats.cells import points, trick_count
from bridgelab.formats.pbn import sections
from bridgelab.formats.pbn.results import TABLE_ORDER, par_contract_value
from bridgelab.formats.records import add_remark
from bridgelab.formats.rows import Row, written
from bridgelab.frames.schema import BY_ROW_COLUMN, PLAYER_COLUMNS, TRICK_COLUMNS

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
_DATE = re.compile(r"((?:19|20)\d\d)([-/.]?)(0[1-9]|1[0-2])\2([0-3]\d)(?:[ T](\d\d:\d\d\S*))?")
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
    """Text as lines that start with a semicolon, which nothing in it can end early."""
    return "".join(f"; {line}\r\n" for line in _wrapped(text))


def _commentary(text: str) -> list[str]:
    """Text in braces, which other programs show with the board, unless it has braces itself."""
    if "{" in text or "}" in text:
        return comment(text).splitlines()
    lines = _wrapped(text)
    # Even inside braces, simpler readers take such lines for a tag or for the end of the game.
    if not lines or any(re.match(r"\s*(?:[%[]|$)", line) for line in lines):
        return [f"{{{line}}}" for line in lines]
    return ("{" + "\n".join(lines) + "}").split("\n")


def _wrapped(text: str) -> list[str]:
    width = LONGEST_LINE - len("; ")
    lines = (textwrap.wrap(_printable(line), width) or [""] for line in text.splitlines())
    return [part for parts in lines for part in parts]


@functools.lru_cache(maxsize=1024)
def tag_of_column(column: str) -> str:
    """The tag for a column: letters, digits and underscores, starting with a capital."""
    name = re.sub(r"\W", "_", column, flags=re.ASCII)[:60]
    usual = name[:1].upper() + name[1:]
    free = column in _AS_THEY_ARE or name.lower() not in _TAKEN
    reversible = free and name[:1].isalpha() and column_of_tag(usual) == name
    return _TAGS_OF_COLUMNS.get(column, usual if reversible else _EXACT + name)


@functools.lru_cache(maxsize=1024)
def column_of_tag(tag: str) -> str:
    """The column for a tag: Event is `event`, while HomeTeam and H_by_N stay as they are."""
    if tag.startswith(_EXACT) and tag != _EXACT:
        return tag.removeprefix(_EXACT)
    standard = tag.capitalize() in _REQUIRED_TAGS
    return tag.lower() if standard or tag[1:] == tag[1:].lower() else tag


def _game(row: Row) -> str:
    if cards := row.cells.pop("play", None):
        row.caution("the play is written as a remark: PBN cannot hold it without its contract")
        add_remark(row.cells, f"Play: {cards}")
    cells = {name: value for name, value in row.cells.items() if name != "remarks"}
    tricks = {name: trick_count(cells.pop(name)) for name in TRICK_COLUMNS if name in cells}
    if BY_ROW_COLUMN in cells:  # refuse what `read` would
        trick_count(cells[BY_ROW_COLUMN])
    tags = _score_tags(cells, tricks)
    tables = {name: cells.pop(name) for name in list(cells) if _is_table(name, cells[name])}
    tags |= {tag_of_column(name): value for name, value in cells.items()} | _standard_tags(row)
    if len(tricks) < len(TABLE_ORDER):  # other programs expect the standard table to be complete
        tags |= {name: str(count) for name, count in tricks.items()}

    required = [_tag(row, name, tags.pop(name, "?")) for name in _REQUIRED_TAGS]
    lines = [*(_tag(row, name, tags[name]) for name in sorted(tags)), *_sections(row)]
    if len(tricks) == len(TABLE_ORDER):
        lines.append(r'[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]')
        lines += [f"{t.declarer} {t.strain:>2} {tricks[t.column]:>2}" for t in TABLE_ORDER]
    for name, text in sorted(tables.items()):
        header, *section = text.split("\n")
        lines += [f'[{tag_of_column(name)} "{header}"]', *section]
    return "\r\n".join([*required, *_commentary(row.cells.get("remarks", "")), *lines, "", ""])


def _standard_tags(row: Row) -> dict[str, str]:
    first = Seat(row.cells.get("dealer", "N"))
    clockwise = row.hands[first.number :] + row.hands[: first.number]
    deal = " ".join("-" if hand == MISSING else dotted(hand) for hand in clockwise)
    tags = {"Date": row.cells.get("date", "????.??.??"), "Deal": f"{first}:{deal}"}
    if date := _DATE.fullmatch(tags["Date"]):
        tags["Date"] = f"{date[1]}.{date[3]}.{date[4]}"
        tags |= {"Time": date[5]} if date[5] and "time" not in map(str.lower, row.cells) else {}
    if "vul" in row.cells:
        tags["Vulnerable"] = Vulnerability(row.cells["vul"]).full_name
    if row.result is not None:
        tags["Result"] = "^" * _is_ruling(row, row.result) + str(row.result)
    if row.contract:
        tags["Contract"] = str(row.contract.by(None))
        if row.contract.declarer:
            tags["Declarer"] = row.contract.declarer
        elif not row.contract.level:
            tags["Declarer"] = tags["Result"] = ""
    elif row.play:  # an ending, which has only trumps
        tags["Contract"] = row.play.target.strain
    return tags


def _is_ruling(row: Row, result: int) -> bool:
    """Tell whether a result is one that the play of a whole deal does not allow."""
    play = row.play
    if not play or len(play.finished) + play.tricks_left < HAND_SIZE:
        return False
    return not 0 <= result - play.declarer_tricks <= play.tricks_left


def _score_tags(cells: dict[str, str], tricks: dict[str, int]) -> dict[str, str]:
    """Take the scores and par out of `cells`, as tags."""
    tags = {
        tag: f"NS {points(cells.pop(column))}"
        for column, tag in (("ns_score", "Score"), ("par_score", "OptimumScore"))
        if column in cells
    }
    if "par_contract" in cells:
        tags["ParContract"] = par_contract_value(cells.pop("par_contract"), tricks)
    return tags


def _sections(row: Row) -> Iterator[str]:
    if row.auction and row.auction.calls:
        lines, notes = sections.auction_lines(row.auction, row.alerts)
        yield from (_tag(row, "Auction", row.cells.get("dealer", "?")), *lines)
        yield from (_tag(row, "Note", note) for note in notes)
    if row.play:
        yield _tag(row, "Play", row.play.target.declarer.lho)
        yield from sections.play_lines(row.play)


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


def _tag(row: Row, name: str, value: str) -> str:
    if _UNPRINTABLE.search(value):
        row.caution(f"a PBN tag is one line of printable text, so {name} has spaces for the rest")
    escaped = _printable(value).replace("\\", "\\\\").replace('"', '\\"')
    # Alone, # would mean "as in the last game", and ## "for all later games".
    line = f'[{name} "{" " if value == "#" or value.startswith("##") else ""}{escaped}"]'
    if len(line) <= LONGEST_LINE:
        return line
    row.caution(f"{name} is too long for a PBN tag, so it is written as a remark")
    add_remark(row.cells, f"{name}: {value}")
    return f'[{name} "?"]'


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
