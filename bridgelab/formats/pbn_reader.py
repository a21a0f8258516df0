"""What the tags of a PBN game mean."""

from typing import Any

from bridgelab.cards.auction import final_contract
from bridgelab.cards.contract import Contract
from bridgelab.cards.deal import hands_in
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.formats import pbn_play, pbn_results
from bridgelab.formats.alerts import alerts_text
from bridgelab.formats.cells import contract_of, result_of, side_score
from bridgelab.formats.pbn_syntax import Game, games_in
from bridgelab.formats.pbn_writer import CREATOR, column_of_tag
from bridgelab.formats.records import Doubt, RecordBuilder, Records
from bridgelab.formats.text import check_record_size

_UNKNOWN = {"", "?", "????.??.??"}
_OF_THE_BOARD = ("board", "dealer", "vulnerable", "deal")
_OF_THE_PLAY = {"contract", "auction", "play", "result"}
_OF_A_GAME = {"deal", "board", "room", "scoretable", *_OF_THE_PLAY}
_PLAIN_TAGS = {
    "board": "board",
    "dealer": "dealer",
    "vulnerable": "vul",
    **{seat.full_name.lower(): f"player_{seat}" for seat in SEATS},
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
        _add_stored_results(row, tags, game)
    lines = []
    if results and "scoretable" in tags:
        lines = list(
            pbn_results.score_rows(tags.pop("scoretable"), game.sections.get("scoretable", ""))
        )
    for name, value in tags.items():
        section = game.sections.get(name, "") if name.endswith("table") else ""
        kept = "\n".join([value, *filter(str.strip, section.split("\n"))])
        row.setdefault(column_of_tag(game.spelling(name)), kept)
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
    contract = (
        contract_of(tags.pop("contract"), tags.pop("declarer", None))
        if "contract" in tags
        else None
    )
    try:
        first = pbn_play.first_seat(tags.pop("auction", "")) or row.get("dealer")
        if "auction" in game.sections:
            calls, alerts = pbn_play.read_auction(
                game.sections["auction"], game.notes.get("auction", [])
            )
            row |= {"auction": " ".join(calls) or None, "alerts": alerts_text(alerts)}
            row["dealer"] = row.get("dealer") or first
            if first and (contract is None or " by " not in contract):
                contract = _agreed(contract, final_contract(calls, first))
    except InputError as error:
        doubt(f"the auction gives no contract: {error}")
    if contract:
        row["contract"] = contract
        tags.pop("declarer", None)
    if (result := tags.pop("result", "-")).strip() != "-" and contract != "Pass":
        row["result"] = result_of(result, contract)
    tags.pop("play", None)
    if "play" in game.sections:
        try:
            cards = pbn_play.read_play(game.sections["play"], Contract(contract or "Pass").strain)
            row["play"] = " ".join(map(str, cards)) or None
        except InputError as error:
            doubt(f"the play is left out: {error}")


def _agreed(stated: str | None, bid: Contract | None) -> str | None:
    """The auction may supply the contract, or the declarer of one that it agrees with."""
    if bid is None or (stated and str(bid).partition(" by ")[0] != stated):
        return stated
    return str(bid)


def _add_stored_results(row: dict[str, Any], tags: dict[str, str], game: Game) -> None:
    if "doubledummytricks" in tags:
        row |= pbn_results.packed_tricks(tags.pop("doubledummytricks"))
    if "optimumresulttable" in tags:
        section = game.sections.get("optimumresulttable", "")
        row |= pbn_results.listed_tricks(tags.pop("optimumresulttable"), section)
    for name, column, read in (
        ("score", "ns_score", side_score),
        ("optimumscore", "par_score", side_score),
        ("parcontract", "par_contract", pbn_results.read_par_contract),
    ):
        if name in tags and (value := read(tags[name])) is not None:  # else it is kept as it stands
            row[column] = value
            del tags[name]
