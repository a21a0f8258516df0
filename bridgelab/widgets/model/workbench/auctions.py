"""A set-up's auction, and the contract that follows from it."""

import contextlib

from bridgelab.bidding.auction import Bidding, auction
from bridgelab.bidding.system import System
from bridgelab.bidding.typed_calls import typed_auction
from bridgelab.cards.auction import BIDS, Auction
from bridgelab.cards.contract import Contract, as_target
from bridgelab.cards.seats import SIDES, Seat
from bridgelab.cards.shorthand import parse_shorthand
from bridgelab.errors import InputError, collected_warnings
from bridgelab.widgets.model.workbench.mistakes import Mistakes
from bridgelab.widgets.model.workbench.setup import Setup, SystemFile

USUAL_CONTRACT = "3NT by S"


def calls_in(text: str, setup: Setup) -> Auction:
    """Read typed calls. An auction needs a dealer, so it is South if none was chosen."""
    return typed_auction(text, Seat(setup.dealer or "S"))


def readable_calls(setup: Setup) -> Auction | None:
    """The set-up's auction; `None` while what is typed cannot be read."""
    with contextlib.suppress(InputError):
        return calls_in(setup.auction, setup)
    return None


def meaning_keys(calls: Auction) -> list[str]:
    """Each call's key in `meanings`: the auction up to it, so that no other call can inherit it."""
    return [" ".join(calls.calls[: place + 1]) for place in range(len(calls.calls))]


def bidding_of(text: str, setup: Setup, meanings: dict[str, str], mistakes: Mistakes) -> Bidding:
    """The test of an auction, with those of the user's meanings that can be read."""
    calls = calls_in(text, setup)
    if _lacks_passes(calls):
        mistakes.warnings.append(
            "As entered, the two sides are bidding against each other. If one side made all these "
            "bids, put a pass after each, or join them with dashes, as in 1NT-3NT"
        )
    given: dict[str | int, str] = {}
    for number, key in enumerate(meaning_keys(calls), 1):
        if (shorthand := meanings.get(key, "")).strip():
            with mistakes.at(f"meanings.{key}"):
                parse_shorthand(shorthand)
                given[number] = shorthand
    systems = {side: _system_of(setup, side, mistakes) for side in SIDES}
    system = systems["NS"] if setup.systems.NS == setup.systems.EW else systems
    return auction(str(calls), dealer=calls.dealer, system=system, meanings=given)


def _lacks_passes(calls: Auction) -> bool:
    """Whether there are only bids, with no pass between, and both sides name the same strain."""
    bids = " ".join(calls.calls).replace("Pass", "-").strip("- ").split()
    if not all(call in BIDS for call in bids):
        return False
    strains = [BIDS[call][1] for call in bids]
    return not set(strains[::2]).isdisjoint(strains[1::2])


def system_title(system: str | SystemFile) -> str:
    """What the page calls a system."""
    return system.name if isinstance(system, SystemFile) else system.title()


def _system_of(setup: Setup, side: str, mistakes: Mistakes) -> str | System:
    """A side's system. The standard one stands in for a file that has a mistake."""
    chosen: str | SystemFile = getattr(setup.systems, side)
    if isinstance(chosen, str):
        return chosen
    with mistakes.at(f"systems.{side}"), collected_warnings() as warnings:
        system = System(f"{chosen.text.rstrip()}\n")  # with a line end, it is never a path
        mistakes.warnings += [f"{chosen.name}: {text}" for text in warnings]
        return system
    return "standard"


def contract_text(setup: Setup) -> str:
    """A finished auction settles the contract. Until then, one that was picked comes first."""
    calls = readable_calls(setup)
    if calls and (calls.is_over or (calls.contract.level and not setup.contract)):
        return str(calls.contract)
    return setup.contract or USUAL_CONTRACT


def contract_of(setup: Setup) -> Contract:
    """The contract to be played, which has a declarer."""
    contract = Contract(contract_text(setup))
    if not contract.level:
        raise InputError("the deal is passed out, so there is no contract to play")
    as_target(contract)
    return contract


def declarer_of(setup: Setup) -> Seat:
    """South stands in while there is no contract."""
    with contextlib.suppress(InputError):
        return as_target(contract_of(setup)).declarer
    return Seat.S
