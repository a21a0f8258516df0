"""What `deal` and `odds` do about an auction in their constraint."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.notation import dotted
from bridgelab.cards.seats import Seat
from bridgelab.constraints.building import all_of
from bridgelab.constraints.evaluation import evaluate
from bridgelab.constraints.holders import N
from bridgelab.constraints.nodes import Calls, Node, Operation, clauses, seats_of
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import text_column
from bridgelab.frames.table import table_of


def call_by_call(where: Node, fixed: Sequence[int]) -> Node:
    """The constraint call by call, less an auction's calls by seats whose 13 cards are fixed.

    The user may have bid such a hand differently, so a call that it does not fit is only a warning.
    """
    parts = clauses(where, whole_presets=True)
    if not any(isinstance(part, Calls) for part in parts):
        return where
    tests: list[Node] = []
    for part in parts:
        if not isinstance(part, Calls):
            tests.append(part)
        else:
            tests += [call for call in part.each if not (part.auction and _is_excused(call, fixed))]
    return all_of(*tests) if tests else (N.hcp >= 0).node


def _is_excused(call: Operation, fixed: Sequence[int]) -> bool:
    assert call.preset
    seat = call.preset.seat
    if fixed[seat.number].bit_count() < HAND_SIZE or seats_of(call) != {seat}:
        return False
    if not evaluate(call, table_of(np.array([fixed], dtype=np.int64))).item():
        warn(
            f"{seat.full_name} {call.preset.words}, but holds {dotted(fixed[seat.number])}, which "
            "does not fit that. The hand is used as it is"
        )
    return True


def auction_in(where: Node | None) -> Calls | None:
    """The auction that every deal must fit, if there is exactly one."""
    parts = clauses(where, whole_presets=True) if where else []
    found = {part.auction: part for part in parts if isinstance(part, Calls) and part.auction}
    return found.popitem()[1] if len(found) == 1 else None


def dealer_of(calls: Calls | None, given: object) -> object:
    """The dealer for the table: the auction's, which the one that is given must not contradict."""
    if not (calls and calls.auction):
        return given
    dealer = calls.auction.dealer
    if given is not None and Seat(str(given)) is not dealer:
        raise InputError(
            f"dealer={given!r}, but {dealer.full_name} deals in the auction: leave dealer= out"
        )
    return dealer


def with_auction(deals: pd.DataFrame, calls: Calls | None) -> pd.DataFrame:
    """The table with the auction recorded on every row, as a file of played boards has it."""
    if not (calls and calls.auction and calls.auction.calls):
        return deals
    auction = calls.auction
    cells: dict[str, Any] = {
        "contract": str(auction.contract) if auction.is_over else None,
        "auction": str(auction),
        "alerts": calls.alerts,
    }
    rows = np.zeros(len(deals), dtype=int)
    return deals.assign(**{name: text_column([text], rows) for name, text in cells.items() if text})
