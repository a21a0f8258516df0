"""What a player can see and has been told, and the deals that they think likely."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.bits import MISSING, PACK, suit_bits
from bridgelab.cards.contract import Contract
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SEATS, Seat, Strain
from bridgelab.constraints.compiled import CompiledTrees
from bridgelab.constraints.holders import EW, NS
from bridgelab.constraints.nodes import Node, seats_of
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.single_dummy.equals import count_in_suit, equals_of
from bridgelab.work.chunks import StopFlag

_NEVER = StopFlag()
_FIRST_TRIES = 128
"""Random deals that a player weighs. While too few fit, four times as many are added."""
_BROKEN = 1e-6
"""What each clause that a deal breaks does to its weight. It is not 0, so some deal is left."""
_SURPRISING = 0.3
"""The same, for a deal on which the contract would be a strange one."""
_USUAL_POINTS = {False: (19, 20, 21, 23, 24, 28, 31), True: (20, 23, 25, 26, 27, 31, 35)}
"""The least that declarer's side usually has at each level, in a suit and in notrump."""


@dataclass(frozen=True)
class View:
    """All that the player to play can see. The cards that they cannot see are not in it."""

    play: Play
    """The hidden hands are `MISSING`."""
    known: tuple[int, ...]
    """For each seat, the cards that it is known to have been dealt."""
    hidden: tuple[Seat, ...]
    live: int
    """The cards that were still out when this trick began."""
    declaring: bool

    @classmethod
    def of(cls, play: Play, *, sees_all: bool = False) -> Self:
        declarer, seat = play.target.declarer, play.to_play
        started = bool(play.trick or play.finished)
        seen = {seat, declarer.partner} if started else {seat}
        if seat is declarer.partner:
            seen.add(declarer)
        hidden = () if sees_all else tuple(other for other in SEATS if other not in seen)
        known = [0 if other in hidden else play.hands[other.number] for other in SEATS]
        voids = [0, 0, 0, 0]
        for leader, cards in [*(trick[:2] for trick in play.finished), (play.leader, play.trick)]:
            led = suit_bits(cards[0].suit.number) if cards else 0
            for place, card in enumerate(cards, leader.number):
                known[place & 3] |= card.bits
                voids[place & 3] |= 0 if card.bits & led else led
        if len(hidden) == 2:  # what one of them is out of, the other holds
            unseen = PACK - sum(known)
            for one, other in (hidden, hidden[::-1]):
                known[other.number] |= unseen & voids[one.number]
        hands = [MISSING if other in hidden else play.hands[other.number] for other in SEATS]
        visible = replace(play, hands=tuple(hands))
        return cls(visible, tuple(known), hidden, sum(play.hands), seat.side == declarer.side)


class Beliefs:
    """What everyone takes to be so about the deal: some clauses, and what the contract implies.

    None of it is binding. A player takes the deals that break fewest of the clauses, except for a
    share, `chance_wrong`, on which the clauses count for little. So a wrong belief never stops the
    play, and need not be found out by a look at the true deal.
    """

    def __init__(
        self, contract: Contract, told: Sequence[Node], *, chance_wrong: float, most_tries: int
    ) -> None:
        tests = [*told, *_implied_by(contract)]
        self.contract = contract
        self._trees = CompiledTrees(tests)
        self._implied = list(range(len(told), len(tests)))
        self._seats = [seats_of(test) for test in told]
        self._told, self._chance_wrong, self._most_tries = told, chance_wrong, most_tries

    def layouts(self, view: View, count: int, chance: np.random.Generator) -> NDArray[np.int64]:
        """Draw likely layouts of the live cards: a row of four hands for each, in random order."""
        if sum(view.known) == PACK:
            return np.asarray(np.array([view.known]) & view.live)
        deals, broken, surprises = self._candidates(view, count, chance)
        loose = _SURPRISING**surprises * _restricted_choice(view, deals)
        strict = loose * _BROKEN ** (broken - broken.min())
        loose *= _SURPRISING ** (broken - broken.min())
        wrong = self._chance_wrong
        weights = (1 - wrong) * strict / strict.sum() + wrong * loose / loose.sum()
        # Evenly spaced draws repeat a deal only if its weight calls for it.
        marks = (chance.random() + chance.permutation(count)) / count
        chosen = np.searchsorted(np.cumsum(weights)[:-1], marks, side="right")
        return np.asarray(deals[chosen] & view.live)

    def _candidates(
        self, view: View, count: int, chance: np.random.Generator
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """Deal the unseen cards. Count the clauses that each deal breaks, and its surprises."""
        clauses = [at for at, seats in enumerate(self._seats) if not seats.isdisjoint(view.hidden)]
        implied = [] if view.declaring else self._implied
        trees = self._trees.only([*clauses, *implied])
        pack = Pack(view.known)
        if not self._chance_wrong:
            pack = pack.with_named_cards(self._told)[0]
        most = min(self._most_tries, 4 * pack.ways_to_fill(view.hidden))
        shuffler = Shuffler(None, pack.fixed)
        stream = chance.bit_generator.random_raw(4)
        parts, tries, fitting, size = [], 0, 0, _FIRST_TRIES
        while fitting < count / 4 and tries < most:
            deals = shuffler.sample(stream, size, _NEVER)[0]
            failed = trees.values(deals, {}) == 0
            broken = failed[: len(clauses)].sum(axis=0)
            parts.append((deals, broken, failed[len(clauses) :].sum(axis=0)))
            tries, fitting, size = tries + size, fitting + (broken == 0).sum(), 4 * size
        deals, broken, surprises = map(np.concatenate, zip(*parts, strict=True))
        return deals, broken, surprises


@functools.lru_cache(maxsize=256)
def _implied_by(contract: Contract) -> list[Node]:
    """The tests that declarer's side has the points and the trumps that the contract calls for."""
    assert contract.declarer
    assert contract.strain
    side = NS if contract.declarer.side == "NS" else EW
    notrump = contract.strain is Strain.NT
    points = _USUAL_POINTS[notrump][contract.level - 1]
    tests = [side.hcp >= points - short for short in (0, 2, 4)]
    if not notrump:
        tests += [side.suit(contract.strain).length >= trumps for trumps in (8, 7, 7, 6)]
    return [test.node for test in tests]


def _restricted_choice(view: View, deals: NDArray[np.int64]) -> NDArray[np.float64]:
    """On each deal, the chance that the defenders would choose the very cards that they did."""
    chances = np.ones(len(deals))
    if not view.declaring:
        return chances
    play, unseen = view.play, PACK - sum(view.known)
    against = sum(view.known[seat.number] for seat in (play.to_play, play.to_play.partner))
    gone = 0
    for leader, cards in [*(trick[:2] for trick in play.finished), (play.leader, play.trick)]:
        for place, card in enumerate(cards, leader.number):
            is_opening_lead = not gone and card is cards[0]
            if not (card.bits & against or is_opening_lead):
                equals = equals_of(card, against & ~gone) & ~gone
                if equals & unseen:
                    chances /= count_in_suit(deals[:, place & 3] & equals, card)
        gone |= sum(card.bits for card in cards)
    return chances
