"""`played`: what the cards played so far have shown about the deal."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bridgelab.arguments import quoted
from bridgelab.cards.bits import HAND_SIZE, suit_bits
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract, Target, as_target
from bridgelab.cards.holding_measures import cards_below
from bridgelab.cards.play import Line, as_text, request_in, words_in
from bridgelab.cards.seats import SEATS, SUITS, Seat, Strain
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.holders import Holder
from bridgelab.constraints.nodes import Lookup
from bridgelab.errors import ImpossiblePlayError, InputError
from bridgelab.frames.table import Deals, as_table, checked_hands
from bridgelab.single_dummy.equals import count_in_suit, equals_of

_TEN = 10


class _Turn(NamedTuple):
    """One card of the play. A small card that is not named has no `card`."""

    seat: Seat
    led: Strain
    suit: Strain
    card: Card | None
    rank: int
    """Its rank or, if it is not named, one that it is lower than."""


class Played(Expression):
    """The test that `played` gives."""

    __slots__ = ("_call", "_turns")

    def __init__(self, turns: Sequence[_Turn], call: str) -> None:
        tests = [test for seat in SEATS for test in _shown_by(seat, turns)]
        super().__init__(functools.reduce(operator.and_, tests).node)
        self._turns, self._call = turns, call

    def restricted_choice(self, deals: Deals) -> pd.Series[float]:
        """Give each deal the chance that the players would pick these cards from their equals.

        Pass it to `deal` as `keep=`. It leaves out the opening lead, the cards written as x, and
        the hands that are fixed.

        >>> shown = bl.played("7S by S", "HJ HA H2 H3 SA SQ S4 S2")
        >>> deals = bl.deal(20, shown & E.has("SJ"), N="AKT98.AK.AK2.432", S="7654.Q3.Q43.AKQJ")
        >>> bool((shown.restricted_choice(deals) <= 0.5).all())
        True
        """
        table = as_table(deals)
        hands = checked_hands(table)
        alike = [s for s in SEATS if len(hands) > 1 and len(set(hands[:, s.number].tolist())) == 1]
        fixed = table.attrs.get("fixed", alike)
        chances = np.ones(len(hands))
        for number, turn in enumerate(self._turns):
            seat = turn.seat.number
            if number % 4 == 0:  # a card still parts two others until its trick is over
                before = hands.copy()
            if turn.card and number and turn.seat not in fixed:
                equals = equals_of(turn.card, before[:, seat ^ 1] | before[:, seat ^ 3])
                chances /= count_in_suit(before[:, seat] & equals | turn.card.bits, turn.card)
            holding = hands[:, seat] & suit_bits(turn.suit.number)
            hands[:, seat] &= ~(turn.card.bits if turn.card else holding & -holding)
        return pd.Series(chances, index=table.index, name="restricted_choice")

    def __repr__(self) -> str:
        return self._call


def played(contract: str | Contract, play: Line) -> Played:
    """The test that a deal fits the play so far: who held each named card, and who showed out.

    Args:
        contract: Such as "4S by S". It says who led, and what trumps are.
        play: The cards from the opening lead on. A rank alone follows suit. An x is the player's
            lowest card of the suit, a nine or lower that did not win the trick.

    >>> shown = bl.played("4S by S", "HK HA x x SA D2")
    >>> deals = bl.deal(100, shown, keep=shown.restricted_choice)
    >>> deals.E.hand.spades.max().item(), deals.W.hand.has("HK").all().item()
    (0, True)
    """
    target, text = as_target(contract), as_text(play)
    words = words_in(text)
    if not 1 <= len(words) <= 4 * HAND_SIZE:
        raise InputError(
            f'played takes 1 to 52 cards, as in "HK HA x x", but {quoted(text)} has {len(words)}'
        )
    call = f'bl.played("{contract}", "{" ".join(words).replace("X", "x")}")'
    return Played(_turns(target, words, text), call)


def _turns(target: Target, words: list[str], text: str) -> list[_Turn]:
    """Follow the play without knowing the hands."""
    turns: list[_Turn] = []
    seat = target.declarer.lho
    for number, word in enumerate(words):
        suit, rank = request_in(word, text)
        try:
            turns.append(_turn(seat, suit, rank, turns))
            seat = seat.lho
            if number % 4 == 3:
                turns[-4:], seat = _settled(turns[-4:], target.strain)
        except ImpossiblePlayError as error:
            raise ImpossiblePlayError(
                f"cannot play {word}, card {number + 1} of {text!r}: {error}"
            ) from None
    return turns


def _turn(seat: Seat, letter: str | None, rank: str | None, earlier: list[_Turn]) -> _Turn:
    led = earlier[-1].led if len(earlier) % 4 else None
    suit = Strain(letter) if letter else led
    if suit is None:
        raise ImpossiblePlayError(f"{seat.full_name} is on lead, so name the suit, as in SA or Sx")
    card = Card(suit, rank) if rank else None
    for turn in earlier:
        if card and turn.card == card:
            raise ImpossiblePlayError(f"{turn.seat.full_name} has already played {card}")
        if turn.seat is seat and turn.led is suit and turn.suit is not suit:
            raise ImpossiblePlayError(f"{seat.full_name} has shown out of {suit.full_name}")
    return _Turn(seat, led or suit, suit, card, card.rank if card else _TEN)


def _settled(trick: list[_Turn], trumps: Strain) -> tuple[list[_Turn], Seat]:
    """Find a trick's winner, and note that the small cards of its suit were lower."""
    suit = trumps if any(turn.suit is trumps for turn in trick) else trick[0].led
    rivals = [turn for turn in trick if turn.suit is suit]
    if len(rivals) == 1:
        return trick, rivals[0].seat
    rank, winner = max((turn.card.rank if turn.card else 0, turn.seat) for turn in rivals)
    if rank <= len(rivals):  # there are not enough cards below it
        raise ImpossiblePlayError("name the card that won this trick, in place of its x")
    lower = {turn: turn._replace(rank=min(rank, turn.rank)) for turn in rivals}
    return [lower.get(turn, turn) for turn in trick], winner


def _shown_by(seat: Seat, turns: Sequence[_Turn]) -> Iterator[Any]:
    """The tests that one hand must pass."""
    own = [turn for turn in turns if turn.seat is seat]
    if named := [turn.card for turn in own if turn.card]:
        yield Holder(seat).has(named)
    for suit in SUITS:
        cards = [turn for turn in own if turn.suit is suit]
        if any(turn.led is suit and turn.suit is not suit for turn in own):
            yield Holder(seat).suit(suit).length == len(cards)
        # Each x is the lowest card that is left, so it is also lower than any that come after it.
        needed: dict[int, int] = {}
        for place, turn in enumerate(cards):
            if not turn.card:
                below = min(later.rank for later in cards[place:])
                needed[below] = sum(not t.card or t.rank < below for t in cards[: place + 1])
        for below, count in needed.items():
            yield Expression(Lookup((seat,), cards_below(below, suit))) >= count
