"""Results that can be read off the hands without searching.

Each test is a proof, and returns the cards that it relied on. Suit lengths are free to use,
because a pattern only ever stands for positions of the same shape.
"""

from bridgelab.native.intrinsics import first_bit, lane_popcounts, popcount
from bridgelab.native.jit import helper
from bridgelab.solver.compiled.handicap import owed_discards
from bridgelab.solver.compiled.patterns import MADE, UNKNOWN
from bridgelab.solver.compiled.position import (
    ACES,
    LANE,
    Goal,
    Position,
    fewer,
    held,
    live_trumps,
    masters,
    top,
)


@helper
def sure_result(position: Position, trumps: int, goal: Goal) -> int:
    """Whether the leader's side reaches its goal, or `UNKNOWN`."""
    leader, second, third, fourth = position
    need, to_beat = goal.need, goal.left - goal.need + 1
    if live_trumps(position, trumps):
        ours, theirs = (leader | third) & trumps, (second | fourth) & trumps
        for hand in (second, fourth):
            deciding = _trump_tricks(hand & trumps, ours, trumps, to_beat)
            if deciding != UNKNOWN:
                return deciding
        for hand in (leader, third):
            deciding = _trump_tricks(hand & trumps, theirs, trumps, need)
            if deciding != UNKNOWN:
                return deciding | MADE
    if to_beat == 1:
        deciding = _one_trick_for_defence(position, trumps)
        if deciding != UNKNOWN:
            return deciding
    deciding = _cashed(position, trumps, goal)
    return UNKNOWN if deciding == UNKNOWN else deciding | MADE


@helper
def _trump_tricks(mine: int, theirs: int, trumps: int, need: int) -> int:
    """Each trump in one hand wins a trick for its side, unless a higher one is spent on it."""
    if popcount(mine) < need:
        return UNKNOWN
    if popcount(mine) - popcount(theirs) >= need:
        return 0
    surplus = 0
    while mine:
        card = top(mine)
        mine ^= card
        surplus += 1
        if surplus - popcount(theirs & (card - 1)) >= need:
            return (2 * card - 1) & trumps
    return UNKNOWN


@helper
def _one_trick_for_defence(position: Position, trumps: int) -> int:
    """They hold the top card of every suit that can be led, or a guarded trump."""
    leader, second, third, fourth = position
    suits = held(leader)
    if suits & ~(second | fourth) == 0 and third & trumps == 0:
        return suits
    deciding = _guarded_trump(second & trumps, third, trumps)
    if deciding == UNKNOWN:
        deciding = _guarded_trump(fourth & trumps, leader, trumps)
    return deciding


@helper
def _guarded_trump(mine: int, left_hand: int, trumps: int) -> int:
    """A trump with a guard for each higher one, none of which plays after it, wins a trick."""
    higher = (top(mine) - 1) & trumps
    if higher & left_hand == 0 and popcount(mine) > popcount(higher):
        return higher | top(mine)
    return UNKNOWN


@helper
def _cashed(position: Position, trumps: int, goal: Goal) -> int:
    """Cash the leader's winners, trumps first; then cross to partner and cash those."""
    leader, second, third, fourth = position
    drawn = popcount(masters(leader) & trumps)
    # An opponent who still has a trump must follow suit to every side winner.
    rounds = ACES * 13
    if popcount(second & trumps) > drawn:
        rounds = _sure_lengths(second, goal)
    if popcount(fourth & trumps) > drawn:
        rounds = fewer(rounds, _sure_lengths(fourth, goal))
    # Neither hand may be forced to ruff a winner, so each needs a side card for every one.
    side_cards = max(0, goal.left - max(popcount(leader & trumps), popcount(third & trumps)))

    own_suits = leader & ACES
    entries = third & held(leader) & (held(rounds) | trumps)
    suits = own_suits | (third & ACES if entries else 0)
    deciding, need = 0, goal.need
    while suits:
        ace = top(suits & own_suits & trumps or suits & own_suits or suits & entries or suits)
        suits ^= ace
        suit = ace * LANE
        hand, partner = (leader, third) if ace & leader else (third, leader)
        longest = max(popcount(partner & suit), popcount(second & suit), popcount(fourth & suit))
        tricks = popcount(masters(hand) & suit)
        if tricks >= longest:  # the small cards are good too
            tricks = popcount(hand & suit)
        if suit != trumps:
            tricks = min(tricks, side_cards, rounds >> first_bit(ace) & 15)
            side_cards -= tricks
            if side_cards == 0 and tricks < need:
                break
        deciding |= (ace << min(tricks, need, longest)) - ace
        need -= tricks
        if need <= 0:
            return deciding
    return UNKNOWN


@helper
def _sure_lengths(hand: int, goal: Goal) -> int:
    """The cards that a hand has in each suit, if all that it owes have gone from that one."""
    lengths: int = lane_popcounts(hand)
    return lengths - fewer(lengths, owed_discards(hand, goal) * ACES)
