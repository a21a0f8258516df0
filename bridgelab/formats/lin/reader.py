"""LIN, the format of Bridge Base Online: `key|value|` pairs."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from bridgelab.cards.auction import alerts_text, as_call, final_contract
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract
from bridgelab.cards.play import winning_place
from bridgelab.errors import InputError
from bridgelab.formats.cells import contract_of, result_of, trick_count
from bridgelab.formats.lin.writer import SEAT_ORDER, VULNERABILITIES
from bridgelab.formats.records import Doubt, RecordBuilder, Records
from bridgelab.formats.text import check_record_size
from bridgelab.frames.table import PLAYER_COLUMNS

_PAIR = re.compile(r"(?:^|(?<=\|)|(?<=\s))([a-zA-Z]{2})\|([^|]*)(?:\||$)")
_CALL = re.compile(r"pass|dbl|rdbl|[1-7](?:nt|[cdhsn])|xx|[pdrx!]", re.IGNORECASE)
_LINK = re.compile(r"^[^|\s?]*\?(?:[^|\s&]*&)*lin=(.*)$", re.IGNORECASE | re.MULTILINE)
_HEADINGS = ("vg", "rs", "pn", "qx", "st", "rh", "ah", "sv")
_RESULT = re.compile(r"([1-7][CDHSN])([NESW])(X*)(=|[+-]\d+)|PASS", re.IGNORECASE)


class _Pair(NamedTuple):
    key: str
    value: str
    offset: int


def read_lin(text: str) -> Records:
    text = _LINK.sub(_unwrapped, text)
    if re.match(r"\s*https?://", text):
        raise InputError("only a handviewer link with lin= holds its deal: download the file")
    pairs = [_Pair(match[1].lower(), match[2], match.start()) for match in _PAIR.finditer(text)]
    builder = RecordBuilder(text)
    standing: dict[str, list[str]] = {}  # a match names its event, results and players once
    first_tables: dict[str, list[_Pair]] = {}
    for game in _games(pairs):
        if "vg" not in standing and len(standing.get("pn", [])) < 8:
            standing.pop("pn", None)
        standing |= {key: value.split(",") for key, value, _ in game if key in ("vg", "rs", "pn")}
        offset = next(
            (pair.offset for pair in game if pair.key == "md"), game[0].offset if game else 0
        )
        if board := next((pair.value[1:] for pair in game if pair.key == "qx"), None):
            shared = [pair for pair in game if pair.key in ("md", "sv")]
            if any(pair.key == "md" for pair in shared):
                first_tables[board] = shared
            else:
                game = game + first_tables.get(board, [])
        if any(pair.key in ("md", "mb", "pc") for pair in game):
            builder.add(offset, _rows, game, standing)
    records = builder.records()
    if text.strip() and not len(records.cells):
        raise InputError("it has no LIN game, with a deal such as md|3SAJ543H52...|")
    return records


def _unwrapped(link: re.Match[str]) -> str:
    """The text in a handviewer link. Nothing is fetched."""
    # In a link that was never encoded, a plus sign is a plus sign.
    text = unquote(link[1]) if "|" in link[1] else unquote_plus(link[1].partition("&")[0])
    return " ".join(text.splitlines()).strip().removesuffix("|") + "|"


def _games(pairs: list[_Pair]) -> Iterator[list[_Pair]]:
    """A game starts at its `qx` or `md`, or at the headings just before that are not the last's."""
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


def _rows(game: list[_Pair], standing: dict[str, list[str]], doubt: Doubt) -> list[dict[str, Any]]:
    check_record_size(sum(len(pair.value) + 4 for pair in game))
    values = {key: value.strip() for key, value, _ in reversed(game)}
    closed = values.get("qx", "").lower().startswith("c")
    row = _deal(values.get("md", "")) | _heading(values) | _people(standing, closed)
    row["room"] = "Closed" if closed else "Open" if "vg" in standing and "qx" in values else None
    row["remarks"] = "\n".join(
        value.strip() for key, value, _ in game if key in ("nt", "at")
    ).strip()
    row["contract"], row["result"] = _listed_result(standing, row.get("board"), closed)
    try:
        calls, alerts = _auction(game)
        contract = final_contract(calls, row["dealer"]) if row.get("dealer") else None
        row["contract"] = str(contract) if contract else row["contract"]
        row |= {"auction": " ".join(calls), "alerts": alerts_text(alerts)}
    except InputError as error:
        doubt(f"the auction is left out: {error}")
    try:
        cards = [Card(value) for key, value, _ in game if key == "pc" and value.strip()]
        row["play"] = " ".join(map(str, cards))
        if len(cards) == 52 and row["contract"]:
            row["result"] = _declarers_tricks(cards, Contract(row["contract"]))
    except InputError as error:
        doubt(f"the play is left out: {error}")
    if values.get("mc") and row["contract"] != "Pass":
        row["result"] = trick_count(values["mc"])
    row["dealer"] = row["dealer"] or "?"  # stated as unknown, so not to be taken from the board
    row["vul"] = row["vul"] or ("?" if row["dealer"] == "?" else None)
    return [{name: value for name, value in row.items() if value not in ("", None)}]


def _deal(value: str) -> dict[str, Any]:
    digit, cards = (value[0], value[1:]) if value[:1].isdigit() else ("0", value)
    hands = cards.rstrip(", ").split(",")
    if len(hands) > 4 or digit not in "01234":
        raise InputError(f"{value[:120]!r} is not a dealer from 1 to 4 and up to four hands")
    row = {seat: hand for seat, hand in zip(SEAT_ORDER, hands, strict=False) if hand.strip("SHDC ")}
    return {**row, "dealer": ["", *SEAT_ORDER][int(digit)]}


def _heading(values: dict[str, str]) -> dict[str, Any]:
    board = re.search(r"(?i)board\s+(\S+)", values.get("ah", ""))
    board = board or re.match(r"(?i)[oc](\d+)", values.get("qx", ""))
    letter = values.get("sv", "").lower().replace("0", "o").replace("-", "o")
    vul = {letter: name for name, letter in VULNERABILITIES.items()}.get(letter, letter)
    return {"board": board and board[1], "vul": vul}


def _people(standing: dict[str, list[str]], closed: bool) -> dict[str, Any]:
    names = [name.strip() for name in standing.get("pn", [])]
    names = names[4:8] if closed and len(names) >= 8 else names[:4]
    players = {PLAYER_COLUMNS[seat]: name for seat, name in zip(SEAT_ORDER, names, strict=False)}
    return {"event": standing.get("vg", [""])[0].strip(), **players}


def _auction(game: list[_Pair]) -> tuple[list[str], dict[int, str]]:
    calls: list[str] = []
    alerts: dict[int, str] = {}
    for key, value, _ in game:
        if key == "an" and calls:
            alerts[len(calls)] = value
        if key == "mb" and _CALL.sub("", value).strip(" -"):
            raise InputError(f"{value[:20]!r} is not a call")
        for word in _CALL.findall(value) if key == "mb" else ():
            if call := as_call(word):
                calls.append(call)
            elif calls:
                alerts.setdefault(len(calls), "")
    return calls, alerts


def _listed_result(
    standing: dict[str, list[str]], board: str | None, closed: bool
) -> tuple[Any, Any]:
    """A match's header lists two results a board, from the first board that `vg` names."""
    first = [*standing.get("vg", []), "", "", "", ""][3].strip()
    if not (board and re.fullmatch(r"[0-9]{1,4}", board) and re.fullmatch(r"[0-9]{1,4}", first)):
        return None, None
    place, results = 2 * (int(board) - int(first)) + closed, standing.get("rs", [])
    match = _RESULT.fullmatch(results[place].strip()) if 0 <= place < len(results) else None
    if not (match and match[1]):
        return ("Pass" if match else None), None
    contract = contract_of(match[1] + match[3], match[2])
    return contract, result_of(match[4], contract)


def _declarers_tricks(cards: list[Card], contract: Contract) -> int | None:
    if contract.strain is None:
        return None
    leader, won = 1, 0  # counted from declarer
    for start in range(0, len(cards), 4):
        leader += winning_place(cards[start : start + 4], contract.strain)
        won += leader % 2 == 0
    return won
