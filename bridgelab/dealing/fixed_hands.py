"""The cards that a user gives to `deal`, `odds` and `frequencies`, with x for a small card."""

from __future__ import annotations

import functools
import operator

from bridgelab.cards.bits import HAND_SIZE, PACK, indexes, suit_bits
from bridgelab.cards.deal import seated_cards
from bridgelab.cards.hand import Cards, Hand
from bridgelab.cards.holding_measures import cards_below
from bridgelab.cards.notation import HandText, read_hand
from bridgelab.cards.seats import SEATS, SUITS, Seat
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.nodes import Lookup, Node
from bridgelab.dealing.auctions import call_by_call
from bridgelab.dealing.pack import NINE_OR_LOWER, Pack
from bridgelab.errors import InputError, warn
from bridgelab.frames.table import located


def pack_and_test(
    argument: str, test: Expression | None, hands: tuple[Cards | None, ...]
) -> tuple[Pack, Node | None]:
    """The pack with North's, East's, South's and West's cards fixed, and what a deal must pass.

    In a whole hand each x gets a stand-in from the pack. A partial hand may be dealt more small
    cards, so there the x's are added to the user's `test`, which was given as `argument`.
    """
    tests = [] if test is None else [Expression(as_constraint(argument, test))]
    written = {seat: _read(seat, cards) for seat, cards in zip(SEATS, hands, strict=True)}
    fixed = seated_cards({seat: Hand.from_bits(hand.bits) for seat, hand in written.items()})
    unnamed, stand_ins = PACK - sum(fixed), 0
    for suit in SUITS:
        small = NINE_OR_LOWER & suit_bits(suit.number)
        spare = [1 << index for index in indexes(unnamed & small)]
        counts = {seat: hand.xs[suit.number] for seat, hand in written.items()}
        if sum(counts.values()) > len(spare):
            raise InputError(
                f"the hands have {sum(counts.values())} x's in {suit.full_name}, but x is a nine "
                f"or lower, and only {len(spare)} of those are left"
            )
        for seat, count in counts.items():
            if written[seat].size == HAND_SIZE:
                cards = sum(spare.pop(0) for _ in range(count))
                fixed[seat.number] |= cards
                stand_ins |= cards
            elif count:
                named = (fixed[seat.number] & small).bit_count()
                held = Expression(Lookup((seat,), cards_below(10, suit)))
                tests.append(held >= named + count)
    for seat, hand in written.items():
        _warn_of_slips(seat, hand, hands[seat.number])
    whole_test = call_by_call(functools.reduce(operator.and_, tests).node, fixed) if tests else None
    return Pack(tuple(fixed), stand_ins), whole_test


def _read(seat: Seat, cards: Cards | None) -> HandText:
    with located(seat.full_name):
        if not isinstance(cards, str):
            return HandText(0 if cards is None else Hand(cards).bits)
        hand = read_hand(cards)
    if any(hand.xs) and hand.size > HAND_SIZE:
        raise InputError(
            f"{seat.full_name} has {hand.size} cards ({cards}), "
            f"but a hand holds at most {HAND_SIZE}"
        )
    return hand


def _warn_of_slips(seat: Seat, hand: HandText, given: Cards | None) -> None:
    if hand.size == HAND_SIZE - 1:
        warn(
            f"{seat.full_name} is given 12 cards ({given}), so the 13th is dealt at random: "
            "is a card missing?"
        )
    elif hand.voids and hand.size < HAND_SIZE:
        void = " & ".join(f"({seat}.{SUITS[suit].full_name} == 0)" for suit in hand.voids)
        warn(
            f'{seat.full_name} is given only part of a hand ({given}), so "-" is no void: the rest '
            f"is dealt from every suit. For a void, add the test {void}. Otherwise leave the "
            'suit empty, as in "AK..Q2."'
        )
