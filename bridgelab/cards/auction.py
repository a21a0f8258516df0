"""Calls, and the contract that an auction reaches."""

from collections.abc import Sequence

from bridgelab.cards.contract import Contract
from bridgelab.cards.notation import plain
from bridgelab.cards.seats import STRAINS, Seat
from bridgelab.errors import InputError

_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in STRAINS]
_CALLS = {
    **{bid: bid for bid in _BIDS},
    **{bid[:2]: bid for bid in _BIDS},
    **dict.fromkeys(("PASS", "P"), "Pass"),
    **dict.fromkeys(("X", "D", "DBL"), "X"),
    **dict.fromkeys(("XX", "R", "RDBL"), "XX"),
}


def as_call(word: str) -> str | None:
    """Such as "1NT", "Pass", "X" or "XX"; `None` if the word is no call."""
    return _CALLS.get(plain(word))


def calls_in(text: str) -> list[str]:
    for word in text.split():
        if not as_call(word):
            raise InputError(f"{word!r} in the auction {text!r} is not a bid, Pass, X or XX")
    return [_CALLS[plain(word)] for word in text.split()]


def completed(calls: Sequence[str]) -> list[str]:
    """With the passes that end it."""
    whole = list(calls)
    while len(whole) < 4 or whole[-3:] != ["Pass"] * 3:
        whole.append("Pass")
    return whole


def final_contract(calls: Sequence[str], dealer: str) -> Contract | None:
    """`None` if the auction is not over."""
    if completed(calls) != list(calls):
        return None
    bid, doubled, bidder = None, "", 0
    for place, call in enumerate(calls):
        if place >= 4 and list(calls[place - 3 : place]) == ["Pass"] * 3 and call != "Pass":
            raise InputError(f"{call}, call {place + 1}, comes after the end")
        own_side = (place - bidder) % 2 == 0
        if call in _BIDS and (bid is None or _BIDS.index(call) > _BIDS.index(bid)):
            bid, doubled, bidder = call, "", place
        elif bid and call == doubled + "X" and own_side == (call == "XX"):
            doubled = call
        elif call != "Pass":
            raise InputError(f"{call}, call {place + 1}, is not allowed there")
    if bid is None:
        return Contract("Pass")
    first = next(
        p for p in range(bidder % 2, bidder + 1, 2) if calls[p] in _BIDS and calls[p][1:] == bid[1:]
    )
    return Contract(f"{bid}{doubled} by {Seat(dealer).after(first)}")
