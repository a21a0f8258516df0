"""`play_out`: deals played to the end by players who see only what they would at the table."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.arguments import quoted
from bridgelab.bidding.auction import auction
from bridgelab.bidding.typed_calls import typed_auction
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.card import card_at
from bridgelab.cards.contract import Contract, playable_contract, target_unless_passed
from bridgelab.cards.play import Play
from bridgelab.cards.seats import Seat
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.nodes import Node, clauses
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import row_name, text_column
from bridgelab.frames.by_row import by_row
from bridgelab.frames.provenance import Provenance
from bridgelab.frames.schema import BLIND_CONTRACT
from bridgelab.frames.table import Deals, as_table, checked_hands, located, require_whole_deals
from bridgelab.frames.tricks import UNSOLVED, places_of, trick_column
from bridgelab.single_dummy.beliefs import Beliefs, View
from bridgelab.single_dummy.blind_player import best_card, cards_to_weigh
from bridgelab.solver.engine import Engine
from bridgelab.solver.positions import positions_after
from bridgelab.solver.result_grid import Cells, Folder, ResultGrid, WorkOptions
from bridgelab.work.seeds import seed_or_fresh

_CARDS = 4 * HAND_SIZE
_CHANCE_AUCTION_MISLEADS = 0.1
"""Real players often have not quite what the system says."""
_TRIES_FOR_AUCTION, _TRIES_FOR_WHERE = 600, 20_000
"""The random deals among which a player looks for some that fit, at each turn."""


class _AuctionCells(NamedTuple):
    """The cells of a row that say what its auction was."""

    auction: str
    dealer: str
    alerts: str


class _RowToPlay(NamedTuple):
    """One row, and what its players know."""

    start: Play
    contract: Contract
    told: tuple[Node, ...] | _AuctionCells


def play_out(
    deals: Deals,
    contract: Any,
    play: Any = "",
    *,
    defenders: str = "blind",
    where: Expression | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> pd.DataFrame:
    """The table plus `blind_result` and `blind_play`, from a declarer who sees only two hands.

    Each player in turn imagines where the unseen cards may be, and plays the card that is best on
    average. That is an estimate of real play, and no proof of what the best line achieves.

    Args:
        deals: A table, a `Deal`, or a list of deals.
        contract: Such as "4S by S"; or a column or expression with one for each deal.
        play: The first cards, such as the opening lead; or a column of them. A row on which they
            cannot be played gets no result.
        defenders: "blind", or "perfect" for defenders who see all the cards.
        where: A test that every player knows the deal to pass. Without it they know what the row's
            `auction` shows, if it has one.
        seed: Gives the same play for any `jobs`.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(3, N="AKQ.AKQ.AKQ.AKQJ")
    >>> bl.play_out(deals, "7NT by N").blind_result.tolist()
    [13, 13, 13]
    """
    if not isinstance(defenders, str) or defenders not in ("blind", "perfect"):
        raise InputError(f'defenders must be "blind" or "perfect", not {quoted(defenders)}')
    table = Provenance(as_table(deals)).without_stale()
    require_whole_deals(table, "play_out")
    known = () if where is None else tuple(clauses(as_constraint("where", where)))
    # A checkpoint must be carried on with the seed that began it.
    run_seed = seed_or_fresh(0 if seed is None and checkpoint is not None else seed)
    hands, contracts = checked_hands(table), by_row(contract, table, playable_contract)
    positions, impossible = positions_after(table, hands, contracts, play)
    if impossible:
        warn(
            f"the play is impossible on {len(impossible):,} of the deals, which get no result. "
            f"The first is {impossible[0]}"
        )
    auctions = _auctions(table, positions) if where is None else {}
    games = {
        row: _RowToPlay(start, contracts.distinct[contracts.codes[row]], auctions.get(row, known))
        for row, start in positions.items()
    }
    asked = np.zeros((len(table), _CARDS), dtype=bool)
    asked[list(games)] = True

    def pose(cells: Cells) -> _Playing:
        chunk = {row: games[row] for row in dict.fromkeys(cells[0].tolist())}
        return _Playing(chunk, cells, defenders == "perfect", run_seed)

    rows = [(row, str(game.contract), str(game.start)) for row, game in games.items()]
    digest = hashlib.sha256(repr((rows, where, auctions)).encode()).hexdigest()
    subject = f"blind play with {defenders} defenders and seed {run_seed}, {digest}"
    grid = ResultGrid(hands, asked, [np.arange(_CARDS)], pose, subject, table.attrs.get("seed"))

    def finish() -> pd.DataFrame:
        tricks = np.full(len(table), UNSOLVED, dtype=np.int8)
        plays: list[str | None] = [None] * len(table)
        for row in np.flatnonzero((grid.found != UNSOLVED).all(axis=1)).tolist():
            cards = map(card_at, grid.found[row].tolist())
            whole = Play.start(hands[row].tolist(), games[row].start.target).after_cards(cards)
            tricks[row], plays[row] = whole.declarer_tricks, str(whole)
        columns = {
            "blind_result": trick_column(tricks),
            "blind_play": text_column(plays, range(len(table))),
        }
        out = table.assign(**columns)
        out.attrs.pop(BLIND_CONTRACT, None)
        if len(contracts.distinct) == 1:
            out.attrs[BLIND_CONTRACT] = str(contracts.distinct[0])
        places = places_of(by_row(contract, table, target_unless_passed))
        Provenance(out).remember(columns, cases=places)
        return out

    options = WorkOptions(jobs, progress, executor, checkpoint)
    return grid.solve(options, finish, "bl.partial() has the deals that were finished")


def _auctions(table: pd.DataFrame, rows: Iterable[int]) -> dict[int, _AuctionCells]:
    """Check the auction of each of these rows that has one. The workers read its meaning."""
    columns = [by_row(table.get(name), table, str).each(str, "") for name in _AuctionCells._fields]
    found = {}
    for row in rows:
        bidding = _AuctionCells(*(str(column[row]) for column in columns))
        if bidding.auction:
            with located(row_name(table, row)):
                if not bidding.dealer:
                    raise InputError("there is an auction but no dealer: add the column dealer")
                typed_auction(bidding.auction, Seat(bidding.dealer))
            found[row] = bidding
    return found


@functools.lru_cache(maxsize=8)
def _beliefs(contract: Contract, told: tuple[Node, ...] | _AuctionCells) -> Beliefs:
    if isinstance(told, _AuctionCells):
        tests = clauses(auction(told._asdict()).node)
        return Beliefs(
            contract, tests, chance_wrong=_CHANCE_AUCTION_MISLEADS, most_tries=_TRIES_FOR_AUCTION
        )
    return Beliefs(contract, told, chance_wrong=0, most_tries=_TRIES_FOR_WHERE)


@dataclass(frozen=True)
class _Playing:
    """The task of playing some rows. A cell is the bit of the card that was played in its turn."""

    games: dict[int, _RowToPlay]
    cells: Cells
    perfect_defence: bool
    seed: int

    def __call__(self, engine: Engine) -> NDArray[np.int8]:
        rows, turns = self.cells
        found = np.full(len(rows), UNSOLVED, dtype=np.int8)
        for row, game in self.games.items():
            with engine.one_table(game.start.target.strain):
                play = self._played(game, row, engine)
            if engine.stop.is_set():
                break
            cards = np.array([card.bits.bit_length() - 1 for card in play.cards])
            found[rows == row] = cards[turns[rows == row]]
        return found

    def _played(self, game: _RowToPlay, row: int, engine: Engine) -> Play:
        play, beliefs = game.start, _beliefs(game.contract, game.told)
        defenders = play.target.declarer.lho.side
        for turn in range(len(play.cards), _CARDS):
            if engine.stop.is_set():
                break
            sees_all = self.perfect_defence and play.to_play.side == defenders
            card, *others = cards = cards_to_weigh(play, every=sees_all)
            if others:
                view = View.of(play, sees_all=sees_all)
                # Each turn has its own random numbers, which no other player's cards can affect.
                chance = np.random.default_rng([self.seed, row, turn])
                card = best_card(cards, view, beliefs, chance, engine)
            play = play.after_card(card)
        return play
