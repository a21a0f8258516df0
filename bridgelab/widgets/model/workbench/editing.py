"""The edits that take more than replacing a field. Each gives a new set-up."""

from collections.abc import Sequence
from typing import Any

from bridgelab.cards.card import Card
from bridgelab.cards.notation import read_hand
from bridgelab.errors import InputError
from bridgelab.text_files import decoded
from bridgelab.widgets.model.workbench.auctions import calls_in, declarer_of, readable_calls
from bridgelab.widgets.model.workbench.describing import holdings
from bridgelab.widgets.model.workbench.setup import LARGEST_FILE, Setup, setup_bytes


def edit(setup: Setup, path: Sequence[str | int], value: Any) -> Setup:
    """Replace a field. The hand on lead is "yours", so it moves when the leader changes."""
    after = setup.changed(path, value)
    was, now = declarer_of(setup).lho, declarer_of(after).lho
    if setup.question == after.question == "lead" and not after.seat(now).cards.strip():
        return after.changed([now, "cards"], after.seat(was).cards).changed([was, "cards"], "")
    return after


def toggle_card(setup: Setup, seat: str, card: str) -> Setup:
    hand = read_hand(setup.seat(seat).cards)
    hand = hand._replace(bits=hand.bits ^ Card(card).bits)
    return setup.changed([seat, "cards"], ".".join(holdings(hand)) if hand.size else "")


def use_system_file(setup: Setup, side: str, name: str, content: bytes) -> Setup:
    """Give a side an uploaded system. Its rules are read with the auction, as they take time."""
    if (text := decoded(content)) is None:
        raise InputError(f"the system {name!r} is not text: save it as UTF-8")
    lines = "".join(f"{line}\n" for line in text.splitlines())
    after = setup.changed(["systems", side], {"name": name, "text": lines})
    if len(setup_bytes(after)) > LARGEST_FILE:
        raise InputError(f"the system {name!r} would take the set-up over {LARGEST_FILE:,} bytes")
    return after


def make_call(setup: Setup, call: str) -> Setup:
    """Add a call, or "AP". One that a quick second click has made illegal is passed over."""
    calls = calls_in(setup.auction, setup)
    if call != "AP" and call not in calls.legal_calls:
        return setup
    return edit(setup, ["auction"], str(calls.closed() if call == "AP" else calls.after(call)))


def take_back_call(setup: Setup) -> Setup:
    calls = readable_calls(setup)
    return edit(setup, ["auction"], " ".join(calls.calls[:-1]) if calls else "")
