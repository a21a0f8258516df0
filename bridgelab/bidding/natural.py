"""Guess what a call shows where no rule covers it, as a player would at a strange table.

A guess is loose on purpose: length in a suit that is named, support in a raise, and enough
strength for the level beside what partner has shown.
"""

from collections.abc import Sequence

from bridgelab.bidding.hand_sets import POINTS, Cells, ranges_of, usual_points
from bridgelab.cards.auction import BIDS
from bridgelab.cards.meanings import ANY_HAND, Count, Feature, Meaning, Not, all_of
from bridgelab.cards.seats import Strain

_USUAL_TOTALS = {1: 17, 2: 18, 3: 20, 4: 22, 5: 22, 6: 27, 7: 30}
"""By level, the points that a side seldom has fewer than, if the other side is silent."""
_FOR_NOTRUMP = {1: 18, 2: 21, 3: 23, 4: 26, 5: 29, 6: 30, 7: 33}
_IN_COMPETITION = 4
"""How many fewer will do for a suit when both sides are bidding."""
_SURPRISE = 3
"""Partner may well have this many points more than usual."""


class _View:
    """The auction as the next player sees it."""

    def __init__(self, calls: Sequence[str], cells: Sequence[Cells]) -> None:
        """`cells` has what each player has shown, starting with the next to call."""
        back = list(reversed(calls))
        self.own, self.partners = (
            [call for call in back[ago::4] if call != "Pass"] for ago in (3, 1)
        )
        self.theirs = [call for call in back[::2] if call != "Pass"]
        self.last_bid = next((call for call in back if call in BIDS), "")
        self.we_bid_last = next((ago % 2 for ago, c in enumerate(back) if c in BIDS), 0) == 1
        self.shown, left, self.partner, right = map(ranges_of, cells)
        self._opponents = left, right
        self.partners_points = round(usual_points(cells[2]))

    def is_partners(self, suit: str) -> bool:
        return self.partner[suit][0] >= (3 if _named(self.partners, suit) else 4)

    def is_theirs(self, suit: str) -> bool:
        longest = max(shown[suit][0] for shown in self._opponents)
        return longest >= (3 if _named(self.theirs, suit) else 5)

    def has_fit(self, suit: str) -> bool:
        return self.shown[suit][0] + self.partner[suit][0] >= 8


def _named(calls: Sequence[str], suit: str) -> bool:
    return any(call[1:] == suit for call in calls)


def guesses(calls: Sequence[str], call: str, cells: Sequence[Cells]) -> list[Meaning]:
    """What the call may show, from the fullest guess down. `cells` starts with its maker's."""
    view = _View(calls, cells)
    if call in BIDS:
        level, strain = BIDS[call]
        shape = _notrump(view, level) if strain is Strain.NT else _suit(view, level, strain.value)
        points = _strength(view, level, strain)
    elif call == "Pass":
        shape, points = ANY_HAND, _pass(view)
    else:
        shape, points = _double(view) if call == "X" else (ANY_HAND, ANY_HAND)
    fullest_first = dict.fromkeys([all_of([points, shape]), shape, points])
    return [meaning for meaning in fullest_first if meaning != ANY_HAND]


def _at_least(cards: int, suit: str) -> Count:
    return Count("length", suit, cards, None)


def _points(low: int, high: int | None = None) -> Meaning:
    return Count("points", POINTS, max(0, low), high) if low > 0 or high is not None else ANY_HAND


def _suit(view: _View, level: int, suit: str) -> Meaning:
    is_game = level >= (4 if suit in "HS" else 5)
    agreed = [other for other in "CDHS" if other != suit and view.has_fit(other)]
    is_jump = f"{level - 1}{suit}" in BIDS and _is_higher(f"{level - 1}{suit}", view.last_bid)
    if view.is_partners(suit):
        partners = view.partner[suit][0]
        needed = (8 if not view.own or partners <= 4 else 7) - partners
        return _at_least(min(needed, 3 + (not view.own)), suit) if needed > 0 else ANY_HAND
    if view.is_theirs(suit):  # a cue-bid
        return Count("length", suit, 0, 3)
    if _named(view.own, suit) and view.shown[suit][0] >= 3:
        return _at_least(max(5, min(6, view.shown[suit][0] + is_jump + bool(view.theirs))), suit)
    if not view.own and not view.partners:
        return _at_least(6 if level >= 3 or is_jump else 5 if view.theirs else 4, suit)
    if agreed or (level >= 4 and not is_game) or (level >= 5 and not view.theirs):
        return ANY_HAND  # it shows a control or asks for help, as often as length
    if not view.own:
        if is_jump and not view.theirs and not is_game:
            return ANY_HAND
        return _at_least(4 if view.partners[0] == "X" or level == 1 else 5, suit)
    is_fourth_suit = all(_named([*view.own, *view.partners], s) for s in "CDHS" if s != suit)
    if is_fourth_suit or (suit in "CD" and not view.theirs):
        return ANY_HAND
    return _at_least(4 if view.theirs or is_game else 3, suit)


def _is_higher(bid: str, other: str) -> bool:
    return not other or BIDS[bid] > BIDS[other]


def _notrump(view: _View, level: int) -> Meaning:
    if level > 3:
        return ANY_HAND
    if not view.own and not view.partners and level == 2 and view.theirs:
        return Feature("two suits", (), (5, 4))
    return Not(Count("length", "suit", 0, 0))


def _strength(view: _View, level: int, strain: Strain) -> Meaning:
    if not view.own and not view.partners:
        return _points(5, 17)
    if strain is Strain.NT:
        total = _FOR_NOTRUMP[level]
    else:
        total = _USUAL_TOTALS[level] - _IN_COMPETITION * bool(view.theirs)
    low = total - view.partners_points - _SURPRISE + 1
    return _points(low) if low > view.shown[POINTS][0] else ANY_HAND


def _double(view: _View) -> tuple[Meaning, Meaning]:
    level, strain = BIDS[view.last_bid]
    if strain is Strain.NT or level > 3 or not view.is_theirs(strain.value):
        return ANY_HAND, _points(6)
    return Count("length", strain.value, 0, 3), _points(7 if view.partners else 10)


def _pass(view: _View) -> Meaning:
    if view.own or view.shown[POINTS][1] <= 16:
        return ANY_HAND
    return _points(0, 11 if view.partners else 16)
