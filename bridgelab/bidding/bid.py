"""`bid`: bid every deal of a table by a system."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.bidding.hand_array import HandArray
from bridgelab.bidding.hand_sets import EVERY_CELL, Cells
from bridgelab.bidding.rule_book import RuleBook
from bridgelab.bidding.rules import Rules, cells_making, explanation
from bridgelab.bidding.system import Systems, book_of, systems_of
from bridgelab.cards.auction import Auction, alerts_text, legal_after
from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import Contract
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.cards.meanings import Matcher, Meaning
from bridgelab.cards.seats import SEATS, SIDES, Seat
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import board_columns, row_name, text_column
from bridgelab.frames.table import Deals, as_table, checked_hands

_COMMONEST = 3
_BLOCK = 30_000
"""Deals bid at once. Each rule's test is kept for all their hands, so this limits the memory."""


class _DealMatcher(Matcher):
    """Gives a byte for each deal, with a bit for each of its four hands, to save memory."""

    def _test(self, meaning: Meaning) -> Any:
        test = super()._test(meaning)
        return np.packbits(test, axis=1, bitorder="little").ravel() if test.ndim == 2 else test


class _Shown(NamedTuple):
    """What a player has shown. The last call is read only if partner gets another turn."""

    before: Cells = EVERY_CELL
    rules: Rules = ()
    call: str = ""

    def read(self) -> _Shown:
        return _Shown(self.before & cells_making(self.rules, self.call)) if self.rules else self


class _Branch(NamedTuple):
    """The deals that have been bid alike so far."""

    rows: list[int]
    calls: tuple[str, ...] = ()
    alerts: tuple[str, ...] = ()
    shown: tuple[_Shown, ...] = (_Shown(),) * 4
    """For each player, starting with the next to call."""


def bid(deals: Deals, system: Systems = "standard") -> pd.DataFrame:
    """The table with the columns `auction`, `alerts` and `contract`, as a system bids each deal.

    `system` is "standard", "acol", a path or a `System`; or one for each of "NS" and "EW", with
    `None` for a side that always passes. Where the system has no call, the auction stops and the
    contract is missing, and a warning gives the commonest such positions.

    >>> deals = bl.deal(1, N="K42.QT2.KQ98.J65", S="AQ5.KJ3.AJ42.Q93", dealer="S")
    >>> bl.bid(deals, {"NS": "standard", "EW": None}).auction[0]
    '1NT Pass 3NT Pass Pass Pass'
    """
    books = {side: book_of(each) for side, each in systems_of(system).items()}
    table = as_table(deals)
    hands = _whole_hands(table)
    if "dealer" not in table:
        table = table.assign(dealer=board_columns(table, None, "none")["dealer"])
    dealers = pd.Index(SEATS).get_indexer(pd.Index(board_columns(table, None, "none")["dealer"]))
    for position in np.flatnonzero(dealers < 0)[:1]:
        raise InputError(f"{row_name(table, position)} has no dealer: give it one of N, E, S or W")
    from_dealer = np.take_along_axis(hands, (dealers[:, np.newaxis] + np.arange(4)) % 4, axis=1)

    cells: dict[str, list[str | None]] = {
        name: [None] * len(table) for name in ("contract", "auction", "alerts")
    }
    stops: Counter[str] = Counter()
    dealer_of = dealers.tolist()
    for branch in _all_branches(from_dealer, dealers, books):
        auction = Auction(Seat.N, branch.calls)
        text, contracts, is_over = str(auction), _by_dealer(auction.contract), auction.is_over
        alerts = alerts_text({n: alert for n, alert in enumerate(branch.alerts, 1) if alert})
        for row in branch.rows:
            cells["auction"][row], cells["alerts"][row] = text or None, alerts
            if is_over:
                cells["contract"][row] = contracts[dealer_of[row]]
        if not is_over:
            stops[text] += len(branch.rows)
    if stops:
        warn(_stops_report(stops, len(table)))
    rows = np.arange(len(table))
    return table.assign(**{name: text_column(texts, rows) for name, texts in cells.items()})


@functools.cache
def _by_dealer(contract: Contract) -> list[str]:
    """Write the contract of an auction that North began, as it would be for each dealer."""
    declarer = contract.declarer
    return [str(contract.by(declarer and declarer.after(seat.number))) for seat in SEATS]


def _whole_hands(table: pd.DataFrame) -> NDArray[np.int64]:
    hands = checked_hands(table)
    for position in np.flatnonzero(((hands == MISSING) | (LENGTH.of(hands) != 13)).any(axis=1))[:1]:
        raise InputError(f"{row_name(table, position)} cannot be bid: each hand needs 13 cards")
    return hands


def _all_branches(
    hands: NDArray[np.int64], dealers: NDArray[Any], books: Mapping[str, RuleBook | None]
) -> Iterator[_Branch]:
    """The finished auctions. `hands` has each deal's hands from the dealer's round."""
    # Deals are bid together if the dealer's side has the same system.
    orders = [(books[one], books[other]) for one, other in (SIDES, SIDES[::-1])]
    groups = np.zeros_like(dealers) if orders[0] == orders[1] else dealers % 2
    for group, order in enumerate(orders):
        rows = np.flatnonzero(groups == group)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK].tolist()
            for branch in _branches(hands[block], order):
                yield _Branch([block[row] for row in branch.rows], branch.calls, branch.alerts)


def _branches(hands: NDArray[np.int64], books: tuple[RuleBook | None, ...]) -> Iterator[_Branch]:
    matcher = _DealMatcher(HandArray(hands))
    fits: dict[Any, Any] = {}

    def by_call(rules: Rules, rows: list[int], turn: int) -> dict[str | None, list[int]]:
        """The rows whose player makes each call; under `None`, those who have none."""
        parted: dict[str | None, list[int]] = {}
        for rule in rules:
            if rule not in fits:
                fits[rule] = memoryview(matcher(rule.meaning))
            fit, rest = fits[rule], []
            for row in rows:
                if fit[row] >> turn & 1:
                    parted.setdefault(rule.call, []).append(row)
                else:
                    rest.append(row)
            if not (rows := rest):
                return parted
        return {**parted, None: rows}

    waiting = [_Branch(list(range(len(hands))))]
    while waiting:
        rows, calls, alerts, (own, left, partner, right) = branch = waiting.pop()
        book = books[len(calls) % 2]
        if not legal_after(calls):
            yield branch
        elif book is None:
            shown = left, partner, right, own
            waiting.append(_Branch(rows, (*calls, "Pass"), (*alerts, ""), shown))
        else:
            partner = partner.read()
            rules = book.rules(calls, partner.before) or ()
            for call, making in by_call(rules, rows, len(calls) % 4).items():
                if call is None:
                    yield branch._replace(rows=making)
                else:
                    shown = left, partner, right, _Shown(own.before, rules, call)
                    said = (*alerts, explanation(rules, call))
                    waiting.append(_Branch(making, (*calls, call), said, shown))


def _stops_report(stops: Counter[str], total: int) -> str:
    positions: Counter[str] = Counter()
    for calls, count in stops.items():
        while calls.startswith("Pass"):  # as a system file names it
            calls = calls.removeprefix("Pass").strip()
        positions[calls.replace("Pass", "P") or "opening"] += count
    commonest = (f'"{calls}" ({count:,})' for calls, count in positions.most_common(_COMMONEST))
    return (
        f"{stops.total():,} of {total:,} auctions stopped where the system has no call, and have "
        f"no contract. The commonest positions with no rule are {', '.join(commonest)}"
    )
