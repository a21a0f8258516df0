"""Holding each game's auction, contract, play and result against each other and the hands."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.scoring import score_table
from bridgelab.cards.auction import Auction, as_call
from bridgelab.cards.bits import HAND_SIZE, MISSING
from bridgelab.cards.contract import Contract, Target
from bridgelab.cards.play import Play, request_in, words_in
from bridgelab.cards.seats import Seat, Strain
from bridgelab.errors import InputError
from bridgelab.formats.cells import typed_column
from bridgelab.formats.records import Caution, Records, add_remark
from bridgelab.formats.replay import RecordedPlay, Replay, opening_leader, replay
from bridgelab.formats.screening import SoundPlay, sound_plays
from bridgelab.frames.table import hand_bits

GameCells = dict[str, Any]
"""One game's cells, with `None` for a missing one."""

_CHANGED = ("auction", "alerts", "contract", "result", "play", "remarks")
_CONSULTED = ("dealer", "ns_score", "trumps", "declarer")
_contract = functools.cache(Contract)


def checked_games(table: pd.DataFrame, records: Records, foreign: Sequence[str]) -> pd.DataFrame:
    """The table with what is wrong put right, or moved to the remarks, and a caution for each.

    The columns in `foreign` have a known name but hold something else, and are left alone.
    """
    names = [name for name in (*_CHANGED, *_CONSULTED) if name in table and name not in foreign]
    for name, is_word in (("auction", as_call), ("play", _is_card)):
        if name in names and records.games is None and not _spelt_with(is_word, table[name]):
            names.remove(name)
    recorded = table[[name for name in ("auction", "play") if name in names]].notna().any(axis=1)
    rows = [row for row in np.flatnonzero(recorded).tolist() if row not in records.faults]
    if not recorded.any():
        return table
    cells = table[names].to_numpy(object, copy=True)
    cells[pd.isna(cells)] = None
    games = [dict(zip(names, row, strict=True)) for row in cells.tolist()]
    hands = hand_bits(table)
    seated = hands.tolist()
    contracts = {
        row: _checked_contract(games[row], seated[row], records.caution_for(row)) for row in rows
    }
    sound = _screened(games, hands, contracts)
    for row, contract in contracts.items():
        _check_play(games[row], seated[row], contract, sound.get(row), records.caution_for(row))
    for row in records.faults:
        games[row].clear()
    # A file that is itself a table gains no columns, except to keep what was left out.
    kept = [name for name in _CHANGED if name in names or records.games is not None]
    kept += ["remarks"] if any(game.get("remarks") for game in games) else []
    columns = {name: typed_column(name, [game.get(name) for game in games]) for name in kept}
    return table.assign(**columns)


def _spelt_with(is_word: Callable[[str], object], column: "pd.Series[Any]") -> bool:
    """Tell a column of calls or cards from a user's own words under the same heading."""
    return any(all(map(is_word, words_in(str(cell)))) for cell in column.dropna())


def _is_card(word: str) -> bool:
    with contextlib.suppress(InputError):
        return bool(request_in(word, word))
    return False


def _checked_contract(game: GameCells, hands: list[int], caution: Caution) -> Contract | None:
    """Settle a game's contract, from the stated one and the auction."""
    auction = checked_auction(game, caution)
    stated = _contract(game["contract"]) if game.get("contract") else None
    bid = auction.final_contract if auction else None
    if bid and not game.get("dealer"):
        bid = bid.by(None)
    contract = stated or bid
    game["contract"] = game.get("contract") or (bid and str(bid))
    if stated and bid and game["contract"] != str(bid):
        contract = _agreed(stated, bid, game, hands, caution)
        game["contract"] = str(contract)
    return contract


def _screened(
    games: list[GameCells], hands: NDArray[np.int64], contracts: dict[int, Contract | None]
) -> dict[int, SoundPlay | None]:
    """By row, the plays that need no closer look."""
    texts, targets, by_seat = {}, [], False
    for row, contract in contracts.items():
        if (cell := games[row].get("play")) and contract and contract.strain and contract.declarer:
            recorded = _recorded(cell)
            if recorded.first in (None, contract.declarer.lho):
                texts[row], by_seat = recorded.text, recorded.by_seat
                targets.append(Target(contract.strain, contract.declarer))
    if not texts:
        return {}
    plays = sound_plays([*texts.values()], hands[[*texts]], targets, by_seat=by_seat)
    return dict(zip(texts, plays, strict=True))


def _recorded(cell: str | RecordedPlay) -> RecordedPlay:
    return cell if isinstance(cell, RecordedPlay) else RecordedPlay(cell)


def _check_play(
    game: GameCells,
    hands: list[int],
    contract: Contract | None,
    sound: SoundPlay | None,
    caution: Caution,
) -> None:
    """Check a game's play, unless it is known to be `sound`, and then its result."""
    if not game.get("play"):
        return
    ruled = _recorded(game["play"]).ruled
    if sound:
        game["play"] = sound.text or None
    play = sound or checked_play(game, hands, contract, caution)
    # The result of an ending may count the earlier tricks.
    is_whole = sound or max(hands) == MISSING or max(hands).bit_count() == HAND_SIZE
    if play and is_whole and contract and contract.declarer and not ruled:
        _check_result(game, play, contract, caution)


def checked_auction(game: GameCells, caution: Caution) -> Auction | None:
    """A game's auction if it is legal. One that is not moves to the remarks, with its alerts."""
    if not game.get("auction"):
        return None
    try:
        return Auction.parse(game["auction"], game.get("dealer") or Seat.N)
    except InputError as error:
        set_auction_aside(game, game.pop("auction"), error, caution)
        return None


def set_auction_aside(game: GameCells, text: str, reason: object, caution: Caution) -> None:
    caution(f"the auction is kept only as a remark: {reason}")
    add_remark(game, f"Auction: {' '.join(text.split())}")
    if alerts := game.pop("alerts", None):
        add_remark(game, alerts)


def _agreed(
    stated: Contract, bid: Contract, game: GameCells, hands: list[int], caution: Caution
) -> Contract:
    """Choose between two contracts: the stated one, unless the play fits only the auction's."""
    if stated.by(None) == bid.by(None) and not (stated.declarer and bid.declarer):
        return stated if stated.declarer else bid

    def fits(contract: Contract) -> bool:
        objections: list[str] = []
        checked_play(dict(game), hands, contract, objections.append)
        return not objections

    if fits(bid) and not fits(stated):
        caution(f"the contract is taken from the auction: the play fits {bid}, and not {stated}")
        return bid
    caution(f"the auction does not fit: the contract is {stated}, but the auction ends in {bid}")
    return stated


def checked_play(
    game: GameCells, hands: list[int], contract: Contract | None, caution: Caution
) -> Play | None:
    """The legal part of a game's play, which is left in its cell. The rest moves to the remarks.

    `None` if there is no such part, or if the trumps are unknown, so that it cannot be followed.
    """
    if not (cell := game.get("play")):
        return None
    recorded = _recorded(cell)
    strain, declarer = (contract.strain, contract.declarer) if contract else _ending_target(game)
    if not (strain or contract or recorded.by_seat):
        game["play"] = recorded.text
        return None
    target = Target(strain or Strain.NT, declarer or opening_leader(recorded, hands).rho)
    start = Play.start(hands, target)
    play, fault, reordered = _followed(recorded, start, contract, knows_trumps=bool(strain))
    has_cards = bool(play.finished or play.trick)
    if fault:
        caution(f"the play is {'cut short' if has_cards else 'left out'}: {fault}")
        seats = f", by seat from {(recorded.first or start.leader).full_name}" * recorded.by_seat
        add_remark(game, f"Play{seats}: {recorded.text}")
    if has_cards and recorded.first not in (None, start.leader):
        caution(
            f"the wrong leader is named: with {target.declarer.full_name} as declarer, the play "
            f"is read from {start.leader.full_name}'s lead"
        )
    elif reordered:
        caution(
            "the play is put in order: each card goes to the hand that holds it, from trick "
            f"{reordered}"
        )
    if fault or reordered or recorded is cell:
        game["play"] = str(play) or None
    return play if has_cards and strain else None


def _ending_target(game: GameCells) -> tuple[Strain | None, Seat | None]:
    """The trumps and declarer of a game that has no contract."""
    with contextlib.suppress(InputError):
        declarer = Seat(game["declarer"]) if game.get("declarer") else None
        return Strain(game["trumps"]) if game.get("trumps") else None, declarer
    return None, None


def _followed(
    recorded: RecordedPlay, start: Play, contract: Contract | None, *, knows_trumps: bool
) -> Replay:
    if contract and not contract.level:
        return Replay(start, "the board was passed out")
    if start.tricks_left < HAND_SIZE and recorded.first and recorded.first != start.leader:
        # Anyone may be on lead in an ending, but the column `play` starts on declarer's left.
        return Replay(start, f"the ending has {recorded.first.full_name} on lead")
    words = [] if knows_trumps else recorded.text.split()
    if words[4:]:
        first_trick = replay(recorded._replace(text=" ".join(words[:4])), start)
        return first_trick._replace(fault="without a contract the order of the cards is unknown")
    return replay(recorded, start)


def _check_result(
    game: GameCells, play: Play | SoundPlay, contract: Contract, caution: Caution
) -> None:
    result, least = game.get("result"), play.declarer_tricks
    most = least + play.tricks_left
    if result is not None and least <= result <= most:
        return
    game["result"] = least if least == most else None
    if result is None:
        return
    taken = least if least == most else f"{least} to {most}"
    reason = f"it is given as {result} tricks, but the play gives declarer {taken}"
    if _is_score_of(game.get("ns_score"), contract, result):
        game["result"] = result
        caution(f"the result is kept, as the score agrees with it: {reason}")
    else:
        caution(f"the result is {'put right' if least == most else 'left out'}: {reason}")
        add_remark(game, f"Result: {result}")


def _is_score_of(ns_score: int | None, contract: Contract, tricks: int) -> bool:
    strain = (contract.strain or Strain.NT).number
    scores = score_table()[contract.level, strain, contract.doubled, :, tricks]
    return ns_score is not None and abs(ns_score) in abs(scores)
