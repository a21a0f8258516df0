"""LIN, the format of Bridge Base Online: `key|value|` pairs."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bridgelab.cards.auction import alerts_text, as_call
from bridgelab.cards.play import CARDS, words_in
from bridgelab.errors import InputError
from bridgelab.formats.cells import integer, outcome_of, trick_count
from bridgelab.formats.checking import set_auction_aside
from bridgelab.formats.limits import check_record_size
from bridgelab.formats.lin.links import without_links
from bridgelab.formats.lin.writer import SEAT_ORDER, VULNERABILITIES
from bridgelab.formats.records import Caution, RecordBuilder, Records
from bridgelab.formats.replay import RecordedPlay
from bridgelab.frames.schema import PLAYER_COLUMNS

# Mail and web pages may break a line anywhere, even inside a key.
_PAIR = re.compile(r"(?:^|(?<=[|\s]))([a-zA-Z]\n*[a-zA-Z])\n*\|([^|]*)(?:\||$)")
_UNCLOSED_LINE = re.compile(r"(?<=[^|\n])\n(?=\n*(?:pn|qx|md|vg)\|)|(?<=pg\|)\n(?=\n*\w\w\|)")
_CALL = re.compile(r"pass|dbl|rdbl|[1-7](?:nt|[cdhsn])|xx|[pdrx!]", re.IGNORECASE)
_CARD_OR_SUIT = re.compile(r"[SHDC][2-9TJQKA]?")
_HEADINGS = ("vg", "rs", "pn", "qx", "st", "rh", "ah", "sv")
_PROSE = ("nt", "at", "an")
_RESULT = re.compile(r"([1-7](?:NT|[CDHSN]))([NESW])(X{0,2})(=|[+-]\d\d?)?|PASS", re.IGNORECASE)

_MatchFields = dict[str, list[str]]
"""The fields of the pairs `vg`, `rs` and `pn`, which a match gives once for all its games."""


class _Pair(NamedTuple):
    key: str
    value: str
    offset: int


def read_lin(text: str) -> Records:
    text = without_links(text)
    builder = RecordBuilder(text)
    match_fields: _MatchFields = {}
    first_tables: dict[str, list[_Pair]] = {}
    has_rooms = bool(re.search(r"qx\|c", text, re.IGNORECASE))
    for game in _games(_pairs(text)):
        values = {key: value.strip() for key, value, _ in reversed(game)}
        if "vg" in values:
            match_fields, first_tables = {}, {}
        if "vg" not in match_fields and len(match_fields.get("pn", [])) < 8:
            match_fields.pop("pn", None)
        match_fields |= {
            key: value.split(",") for key, value, _ in game if key in ("vg", "rs", "pn")
        }
        offset = next(
            (pair.offset for pair in game if pair.key == "md"), game[0].offset if game else 0
        )
        if board := values.get("qx", "")[1:]:
            if "md" in values:
                first_tables[board] = [pair for pair in game if pair.key in ("md", "sv")]
            else:
                values = {
                    key: value.strip() for key, value, _ in first_tables.get(board, [])
                } | values
        if values.keys() & {"md", "mb", "pc"}:
            builder.add(offset, _rows, game, values, match_fields, has_rooms)
    if text.strip() and not builder.rows:
        raise InputError("it has no LIN game, with a deal such as md|3SAJ543H52...|")
    return builder.records()


def _pairs(text: str) -> list[_Pair]:
    pairs = []
    for match in _PAIR.finditer(_UNCLOSED_LINE.sub("|", text)):
        key, value = match[1].lower().replace("\n", ""), match[2]
        pairs.append(_Pair(key, value if key in _PROSE else value.replace("\n", ""), match.start()))
    return pairs


def _games(pairs: list[_Pair]) -> Iterator[list[_Pair]]:
    """Split the pairs into games. Each starts at its `qx` or `md`, or at headings just before."""
    start, seen = 0, set[str]()
    for place, (key, _, _) in enumerate(pairs):
        if (key == "qx" and seen & {"qx", "md"}) or (key == "md" and key in seen):
            end = _first_heading(pairs, start, place)
            yield pairs[start:end]
            start, seen = end, {pair.key for pair in pairs[end:place]}
        seen.add(key)
    yield pairs[start:]


def _first_heading(pairs: list[_Pair], start: int, end: int) -> int:
    """Where the run of headings before `end` stops belonging to the game at `start`."""
    run = end
    while run > start and pairs[run - 1].key in (*_HEADINGS, "pg"):
        run -= 1
    had = {pair.key for pair in pairs[start:run]}
    is_over = bool(had & {"mb", "pc"})
    for place in range(run, end):
        key = pairs[place].key
        if key != "pg" and (is_over or key in had or key in ("vg", "pn")):
            return place
        had.add(key)
        is_over |= key == "pg"
    return end


def _rows(
    game: list[_Pair],
    values: dict[str, str],
    match_fields: _MatchFields,
    has_rooms: bool,
    caution: Caution,
) -> list[dict[str, Any]]:
    check_record_size(sum(len(pair.value) + 4 for pair in game))
    closed = values.get("qx", "").lower().startswith("c")
    row = _deal(values.get("md", "")) | _heading(values) | _people(match_fields, closed)
    in_a_match = any(match_fields["vg"]) if "vg" in match_fields else has_rooms
    row["room"] = "Closed" if closed else "Open" if in_a_match and "qx" in values else None
    row["remarks"] = "\n".join(
        value.strip() for key, value, _ in game if key in ("nt", "at")
    ).strip()
    row["contract"], row["result"] = _listed_result(match_fields, row.get("board"), closed)
    try:
        row["auction"], row["alerts"] = _auction(game)
    except InputError as error:
        set_auction_aside(row, " ".join(p.value for p in game if p.key == "mb"), error, caution)
    try:
        row["play"] = _play(game)
    except InputError as error:
        caution(f"the play is left out: {error}")
    if values.get("mc") and row["contract"] != "Pass":
        claimed, listed = trick_count(values["mc"]), row["result"]
        if listed not in (None, claimed):
            caution(f"the listed result is kept: it is {listed} tricks, but the claim is {claimed}")
        row["result"] = claimed if listed is None else listed
    row["dealer"] = row["dealer"] or "?"  # stated as unknown, so not to be taken from the board
    row["vul"] = row["vul"] or ("?" if row["dealer"] == "?" else None)
    return [{name: value for name, value in row.items() if value not in ("", None)}]


def _deal(value: str) -> dict[str, Any]:
    digit, cards = (value[0], value[1:]) if value[:1].isdigit() else ("0", value)
    hands = cards.rstrip(", ").split(",")
    if len(hands) > 4 or digit not in "01234":
        raise InputError(f"{value[:120]!r} is not a dealer from 1 to 4 and up to four hands")
    seated = zip(SEAT_ORDER, hands, strict=False)
    row = {seat: hand for seat, hand in seated if hand.upper().strip("SHDC ")}
    return {**row, "dealer": ["", *SEAT_ORDER][int(digit)]}


def _heading(values: dict[str, str]) -> dict[str, Any]:
    board = re.search(r"(?i)board(?:\s+|(?=\d))(\S+)", values.get("ah", ""))
    board = board or re.match(r"(?i)[oc](\d+)", values.get("qx", ""))
    letter = values.get("sv", "").lower().replace("0", "o").replace("-", "o")
    vul = {letter: name for name, letter in VULNERABILITIES.items()}.get(letter, letter)
    return {"board": board and board[1], "vul": vul}


def _people(match_fields: _MatchFields, closed: bool) -> dict[str, Any]:
    names = [name.strip() for name in match_fields.get("pn", [])]
    names = names[4:8] if closed and len(names) >= 8 else names[:4]
    players = {PLAYER_COLUMNS[seat]: name for seat, name in zip(SEAT_ORDER, names, strict=False)}
    match = [field.strip() for field in match_fields.get("vg", [])] + [""] * 8
    return {"event": match[0], **players, "HomeTeam": match[5], "VisitTeam": match[7]}


def _auction(game: list[_Pair]) -> tuple[str, str | None]:
    """The cells `auction` and `alerts`."""
    calls: list[str] = []
    alerts: dict[int, str] = {}
    for key, value, _ in game:
        if key == "an" and calls:
            alerts[len(calls)] = value
        elif key == "ub":
            for _ in range(_taken_back(key, value, calls)):
                alerts.pop(len(calls), None)
                calls.pop()
        elif key == "mb":
            if _CALL.sub("", value).strip(" -"):
                raise InputError(f"{value[:20]!r} is not a call")
            for word in _CALL.findall(value):
                if call := as_call(word):
                    calls.append(call)
                elif calls:
                    alerts.setdefault(len(calls), "")
    return " ".join(calls), alerts_text(alerts)


def _play(game: list[_Pair]) -> RecordedPlay | None:
    """The cards that were not taken back. A bare suit stays so, until the hands are known."""
    cards: list[str] = []
    for key, value, _ in game:
        if key == "up":
            del cards[len(cards) - _taken_back(key, value, cards) :]
        elif key == "pc":
            for word in [value] if value in CARDS else words_in(value):
                cards += [word] if _CARD_OR_SUIT.sub("", word) else _CARD_OR_SUIT.findall(word)
    return RecordedPlay(" ".join(cards)) if cards else None


def _taken_back(key: str, value: str, made: list[str]) -> int:
    count = integer(value.strip() or "1")
    if count is None or not 0 <= count <= len(made):
        raise InputError(f"{key}|{value[:20]}| cannot take back that many of {len(made)}")
    return count


def _listed_result(match_fields: _MatchFields, board: str | None, closed: bool) -> tuple[Any, Any]:
    """Look up a game in `rs`, which has two results a board, from the first that `vg` names."""
    number, first = integer(board or ""), integer([*match_fields.get("vg", []), "", "", "", ""][3])
    if number is None or first is None:
        return None, None
    place, results = 2 * (number - first) + closed, match_fields.get("rs", [])
    match = _RESULT.fullmatch(results[place].strip()) if 0 <= place < len(results) else None
    if not (match and match[1]):
        return ("Pass" if match else None), None
    return outcome_of(match[1] + match[3], match[2], match[4])
