"""What the tags of a PBN game mean."""

from typing import Any

from bridgelab.cards.auction import alerts_text, final_contract
from bridgelab.cards.contract import Contract
from bridgelab.cards.deal import hands_in
from bridgelab.cards.seats import SEATS, Seat
from bridgelab.errors import InputError
from bridgelab.formats.cells import integer, outcome_of, side_score
from bridgelab.formats.pbn import results as pbn_results
from bridgelab.formats.pbn import sections
from bridgelab.formats.pbn.syntax import Game, games_in
from bridgelab.formats.pbn.writer import CREATOR, column_of_tag
from bridgelab.formats.records import Doubt, RecordBuilder, Records
from bridgelab.formats.text import check_record_size
from bridgelab.frames.table import PLAYER_COLUMNS

_UNKNOWN = {"", "?", "????.??.??"}
_OF_THE_BOARD = ("board", "dealer", "vulnerable", "deal")
_OF_THE_PLAY = {"contract", "auction", "play", "result"}
_OF_A_GAME = {"deal", "board", "room", "scoretable", *_OF_THE_PLAY}
_PLAIN_TAGS = {
    "board": "board",
    "dealer": "dealer",
    "vulnerable": "vul",
    **{seat.full_name.lower(): PLAYER_COLUMNS[seat] for seat in SEATS},
}


def read_pbn(text: str, *, results: bool) -> Records:
    builder, history = RecordBuilder(text), _History()
    for game in games_in(text):
        history.complete(game.tags)
        if game.fault or not _OF_A_GAME.isdisjoint(game.tags):
            builder.add(game.offset(), _rows, game, results)
    records = builder.records()
    if not len(records.cells) and not text.startswith("% PBN"):
        raise InputError('it has no PBN game, with tags such as [Deal "N:..."]')
    if CREATOR not in text[:200] and (number := pbn_results.without_placeholders(records.cells)):
        records.doubts[0] = (
            f"the stored tables give {number} for every result under seven tricks, so those are "
            "read as missing; bl.solve(deals, resume=True) fills them in"
        )
    return records


class _History:
    """Fills in what a game takes from earlier ones."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._standing: dict[str, str] = {}
        self._boards: dict[str | None, dict[str, str]] = {}

    def complete(self, tags: dict[str, str]) -> None:
        for name, value in tags.items() if "#" in "".join(tags.values()) else ():
            if value == "#":
                tags[name] = self._latest.get(name, "?")
            elif value.startswith("##"):
                tags[name] = self._standing[name] = value[2:]
        for name, value in self._standing.items():
            tags.setdefault(name, value)
        # A match's second table may leave out whatever it shares with the first.
        first = self._boards.get(tags.get("board"), {})
        same_deal = tags.get("deal", first.get("deal")) == first.get("deal")
        if first and same_deal and not _OF_A_GAME.isdisjoint(tags):
            tags |= {name: value for name, value in first.items() if name not in tags}
        shared = {name: tags[name] for name in _OF_THE_BOARD if name in tags}
        self._boards[None] = self._boards[tags.get("board")] = shared
        self._latest |= tags


def _rows(game: Game, results: bool, doubt: Doubt) -> list[dict[str, Any]]:
    if game.fault:
        raise InputError(game.fault[1])
    check_record_size(game.end - game.start)
    if game.second_deal:
        doubt("of its two Deal tags the first counts: an empty line ends a game")
    tags = {
        name: value
        for name, value in game.tags.items()
        if value != "?" and value.strip() not in _UNKNOWN
    }
    row: dict[str, Any] = {}
    for name, column in _PLAIN_TAGS.items():
        if name in tags or (name in _OF_THE_BOARD and name in game.tags):
            row[column] = tags.pop(name, None)
    if "deal" in tags:
        row |= hands_in(tags.pop("deal"))
    if not _OF_THE_PLAY.isdisjoint([*tags, *game.sections]):
        _add_the_playing(row, tags, game, doubt)
    if tags:
        _add_stored_results(row, tags, game, doubt)
    lines = []
    if results and "scoretable" in tags:
        lines = list(
            pbn_results.score_rows(tags.pop("scoretable"), game.sections.get("scoretable", ""))
        )
    for name, value in tags.items():
        section = game.sections.get(name, "") if name.endswith("table") else ""
        kept = "\n".join([value, *filter(str.strip, section.split("\n"))])
        row.setdefault(column_of_tag(game.spellings.get(name, name)), kept)
    if any(game.comments):
        row["remarks"] = "\n".join(game.comments)
    if not lines:
        return [row]
    shared = {
        name: value for name, value in row.items() if name not in ("auction", "alerts", "play")
    }
    return [shared | {column_of_tag(name): cell for name, cell in line.items()} for line in lines]


def _add_the_playing(row: dict[str, Any], tags: dict[str, str], game: Game, doubt: Doubt) -> None:
    """The auction, contract, result and play. A bad auction or play does not cost the deal."""
    given = {name: tags.pop(name, "-").strip() for name in ("contract", "declarer", "result")}
    contract, result = outcome_of(*(None if text == "-" else text for text in given.values()))
    try:
        bid = _add_the_auction(row, tags.pop("auction", ""), game)
        if bid and contract and str(bid).partition(" by ")[0] != contract.partition(" by ")[0]:
            doubt(f"the contract is {contract}, but the auction ends in {bid}")
        contract = _agreed(contract, bid) if " by " not in (contract or "") else contract
    except InputError as error:
        doubt(f"the auction is kept only as a remark: {error}")
        game.comments.append("Auction: " + " ".join(game.sections.get("auction", "").split()))
    if result is None and given["result"] != "-":  # it may have needed the auction's contract
        result = outcome_of(contract, None, given["result"])[1]
    row |= {"contract": contract, "result": result}
    if not contract and given["declarer"] != "-":
        row["declarer"] = given["declarer"]
    try:
        first, known = sections.first_seat(tags.pop("play", "")), Contract(contract or "Pass")
        leader = (known.declarer.lho.number - first.number) % 4 if known.declarer and first else 0
        cards = sections.read_play(game.sections.get("play", ""), known.strain, leader)
        row["play"] = " ".join(map(str, cards)) or None
    except InputError as error:
        doubt(f"the play is left out: {error}")


def _add_the_auction(row: dict[str, Any], seat: str, game: Game) -> Contract | None:
    if "auction" not in game.sections:
        return None
    section, notes = game.sections["auction"], game.notes.get("auction", [])
    skipped, calls, alerts = sections.read_auction(section, notes)
    named, dealer = sections.first_seat(seat), sections.first_seat(row.get("dealer") or "")
    first = named.after(skipped) if named else dealer
    if calls and dealer and first != dealer:
        raise InputError(f"it starts with {first}, but the dealer is {dealer}")
    bid = final_contract(calls, first) if first else None
    row |= {"auction": " ".join(calls) or None, "alerts": alerts_text(alerts)}
    row["dealer"] = dealer or first
    return bid


def _agreed(stated: str | None, bid: Contract | None) -> str | None:
    """The auction may supply the contract, or the declarer of one that it agrees with."""
    if bid is None or (stated and str(bid).partition(" by ")[0] != stated):
        return stated
    return str(bid)


def _add_stored_results(
    row: dict[str, Any], tags: dict[str, str], game: Game, doubt: Doubt
) -> None:
    packed, header = tags.pop("doubledummytricks", None), tags.pop("optimumresulttable", None)
    try:
        if header:
            row |= pbn_results.listed_tricks(header, game.sections.get("optimumresulttable", ""))
        if packed:
            row |= pbn_results.packed_tricks(packed) | row
    except InputError as error:
        doubt(f"a stored table is left out: {error}")
    if integer(tags.get("score", "")) is not None and " by " in (row.get("contract") or ""):
        tags["score"] = f"{Seat(row['contract'][-1]).side} {tags['score']}"  # it is declarer's
    for name, column, read in (
        ("score", "ns_score", side_score),
        ("optimumscore", "par_score", side_score),
        ("parcontract", "par_contract", pbn_results.read_par_contract),
    ):
        if name in tags and (value := read(tags[name])) is not None:  # else it is kept as it stands
            row[column] = value
            del tags[name]
