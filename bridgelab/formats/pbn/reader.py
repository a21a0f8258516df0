"""What the tags of a PBN game mean."""

import contextlib
import re
from typing import Any

from bridgelab.cards.auction import Auction, alerts_text
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.contract import Contract
from bridgelab.cards.deal import hands_in
from bridgelab.cards.seats import SEATS, Strain
from bridgelab.errors import InputError
from bridgelab.formats.cells import integer, outcome_of, side_score
from bridgelab.formats.checking import set_auction_aside
from bridgelab.formats.limits import check_columns, check_record_size
from bridgelab.formats.pbn import results as stored
from bridgelab.formats.pbn import sections
from bridgelab.formats.pbn.syntax import TaggedGame, tagged_games
from bridgelab.formats.pbn.writer import CREATOR, column_of_tag
from bridgelab.formats.records import Caution, RecordBuilder, Records, add_remark
from bridgelab.formats.replay import RecordedPlay
from bridgelab.frames.schema import HAND_COLUMNS, PLAYER_COLUMNS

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
_NO_CARDS = re.compile(r"(?:[NESW]:)?[ .]*")


def read_pbn(text: str, *, results: bool) -> Records:
    builder, history = RecordBuilder(text), _History()
    pages: list[str] = []
    for game in tagged_games(text):
        history.inherit(game.tags)
        if not game.fault and _is_page_of_text(game):
            pages += game.comments
        elif game.fault or not _OF_A_GAME.isdisjoint(game.tags):
            history.share_board(game.tags)
            game.comments, pages = pages + game.comments, []
            builder.add(game.offset(), _rows, game, results)
    if not builder.rows and not text.startswith("% PBN"):
        raise InputError('it has no PBN game, with tags such as [Deal "N:..."]')
    if builder.rows and any(pages):
        add_remark(builder.rows[-1], "\n".join(pages))
    records = builder.records()
    if CREATOR not in text[:200]:
        stored.blank_placeholders(records)
    return records


def _is_page_of_text(game: TaggedGame) -> bool:
    """Tell a title page of a lesson, whose Deal tag is empty, from a board."""
    return bool(_NO_CARDS.fullmatch(game.tags.get("deal", "-"))) and not any(
        game.tags.get(name, "").strip() not in _UNKNOWN or game.sections.get(name, "").strip(" *\n")
        for name in _OF_A_GAME - {"deal"}
    )


class _History:
    """Fills in what a game takes from earlier ones."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._standing: dict[str, str] = {}
        self._boards: dict[str | None, dict[str, str]] = {}

    def inherit(self, tags: dict[str, str]) -> None:
        """Apply "#", which copies the last value, and "##", which holds until the tag changes."""
        for name, value in tags.items() if "#" in "".join(tags.values()) else ():
            if value == "#":
                tags[name] = self._latest.get(name, "?")
            elif value.startswith("##"):
                tags[name] = self._standing[name] = value[2:]
        check_columns(len(self._standing))
        for name, value in self._standing.items():
            self._standing[name] = tags.setdefault(name, value)
        self._latest |= tags

    def share_board(self, tags: dict[str, str]) -> None:
        """Give a match's second table whatever it shares with the first and has left out."""
        first = self._boards.get(tags.get("board"), {})
        if tags.get("deal", first.get("deal")) == first.get("deal"):
            tags |= {name: value for name, value in first.items() if name not in tags}
        shared = {name: tags[name] for name in _OF_THE_BOARD if name in tags}
        self._boards[None] = self._boards[tags.get("board")] = shared
        self._latest |= shared


def _rows(game: TaggedGame, results: bool, caution: Caution) -> list[dict[str, Any]]:
    if game.fault:
        raise InputError(game.fault[1])
    check_record_size(game.end - game.start)
    for message in game.cautions:
        caution(message)
    tags = {
        name: value
        for name, value in game.tags.items()
        if value not in _UNKNOWN and value.strip() not in _UNKNOWN
    }
    row: dict[str, Any] = {}
    for name, column in _PLAIN_TAGS.items():
        if name in tags or (name in _OF_THE_BOARD and name in game.tags):
            row[column] = tags.pop(name, None)
    if deal := tags.pop("deal", None):  # BridgeComposer writes ... for a hand that is not shown
        row |= {seat: hand for seat, hand in hands_in(deal).items() if hand != "..."}
    if not _OF_THE_PLAY.isdisjoint([*tags, *game.sections]):
        _add_the_playing(row, tags, game, caution)
    if tags:
        _add_stored_results(row, tags, game, caution)
    lines = []
    if results and "scoretable" in tags:
        lines = list(stored.score_rows(tags.pop("scoretable"), game.sections.get("scoretable", "")))
    for name, value in tags.items():
        section = game.sections.get(name, "") if name.endswith("table") else ""
        kept = "\n".join([value, *filter(str.strip, section.split("\n"))])
        row.setdefault(column_of_tag(game.spellings.get(name, name)), kept)
    if any(game.comments):
        row["remarks"] = "\n".join([*game.comments, *filter(None, [row.get("remarks")])])
    if not lines:
        return [row]
    shared = {
        name: value for name, value in row.items() if name not in ("auction", "alerts", "play")
    }
    return [shared | {column_of_tag(name): cell for name, cell in line.items()} for line in lines]


def _add_the_playing(
    row: dict[str, Any], tags: dict[str, str], game: TaggedGame, caution: Caution
) -> None:
    """Add the auction, contract, result and play, which are later checked against each other."""
    contract, declarer, result = (
        _taken(tags, "contract"),
        _taken(tags, "declarer"),
        _taken(tags, "result"),
    )
    bid = _add_the_auction(row, tags.pop("auction", ""), game, caution)
    try:
        first = sections.first_seat(tags.pop("play", ""))
    except InputError:  # the cards still show who led
        first = None
    if contract and not contract[0].isdigit():
        with contextlib.suppress(InputError):  # an ending names only its trumps and its leader
            row["trumps"], contract = Strain(contract).value, None
            declarer = declarer or (first and first.rho.value)
    if result and not result.isdigit():  # "+1" and "NS 9" need the contract and its declarer
        bid = bid or _final_contract(row)
    if bid:
        contract, declarer = contract or str(bid), declarer or bid.declarer
    tricks = _size_of_hands(row) if result and not result.isdigit() else HAND_SIZE
    row["contract"], row["result"] = outcome_of(contract, declarer, result, tricks)
    if declarer and not row["contract"]:
        row["declarer"] = declarer
    notes = sections.note_texts(game.notes.get("play", []))
    cards, remarks = sections.read_play(game.sections.get("play", ""), notes)
    game.comments += remarks
    ruled = bool(result and result.startswith("^"))
    row["play"] = RecordedPlay(cards, True, first, ruled) if cards else None


def _taken(tags: dict[str, str], name: str) -> str | None:
    return None if (text := tags.pop(name, "-").strip()) == "-" else text


def _size_of_hands(row: dict[str, Any]) -> int:
    hands = (row.get(seat) or "" for seat in HAND_COLUMNS)
    return min(max(len(hand) - hand.count(".") for hand in hands) or HAND_SIZE, HAND_SIZE)


def _final_contract(row: dict[str, Any]) -> Contract | None:
    with contextlib.suppress(InputError):
        return Auction.parse(row.get("auction") or "", row.get("dealer") or "").final_contract
    return None


def _add_the_auction(
    row: dict[str, Any], seat: str, game: TaggedGame, caution: Caution
) -> Contract | None:
    """Add the calls. If they are irregular, and so only a remark, give the contract they reach."""
    if "auction" not in game.sections:
        return None
    section, notes = game.sections["auction"], sections.note_texts(game.notes.get("auction", []))
    bid = None
    try:
        found = sections.read_auction(section, notes)
        named, dealer = sections.first_seat(seat), sections.first_seat(row.get("dealer") or "")
        first = named.after(found.empty_seats) if named else dealer
        if found.calls and dealer and first != dealer:
            raise InputError(f"it starts with {first}, but the dealer is {dealer}")
        row["dealer"] = dealer or first
        if found.insufficient is not None:
            bid = found.irregular_contract(first) if first else None
            raise InputError(f"call {found.insufficient + 1} is marked as an insufficient bid")
        row |= {"auction": " ".join(found.calls) or None, "alerts": alerts_text(found.alerts)}
    except InputError as error:
        row["alerts"] = "\n".join(f"={number}= {text}" for number, text in notes.items())
        set_auction_aside(row, section, error, caution)
    return bid


def _add_stored_results(
    row: dict[str, Any], tags: dict[str, str], game: TaggedGame, caution: Caution
) -> None:
    packed, header = tags.pop("doubledummytricks", None), tags.pop("optimumresulttable", None)
    try:
        if header:
            row |= stored.listed_tricks(header, game.sections.get("optimumresulttable", ""))
        if packed:
            row |= stored.packed_tricks(packed) | row
    except InputError as error:
        caution(f"a stored table is left out: {error}")
    if integer(tags.get("score", "")) is not None:  # a bare number is declarer's
        contract = Contract(row["contract"]) if row.get("contract") else None
        contract = contract if contract and contract.declarer else _final_contract(row)
        if contract and contract.declarer:
            tags["score"] = f"{contract.declarer.side} {tags['score']}"
    for name, column, read in (
        ("score", "ns_score", side_score),
        ("optimumscore", "par_score", side_score),
        ("parcontract", "par_contract", stored.read_par_contract),
    ):
        if name in tags and (value := read(tags[name])) is not None:  # else it is kept as it stands
            row[column] = value
            del tags[name]
