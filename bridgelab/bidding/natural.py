"""Guess what a call shows where no rule covers it, as a player would at a strange table.

A guess is loose on purpose: length in a suit that is named, support in a raise, and strength to
suit the level and what partner has shown. Its limits were chosen by looking at records of
championships, and `benchmarks.auctions` measures them against such records.
"""

from collections.abc import Sequence

from bridgelab.bidding.hand_sets import POINTS, Cells, hands_of, ranges_of, usual_points
from bridgelab.cards.auction import BIDS
from bridgelab.cards.meanings import ANY_HAND, Count, Meaning, all_of
from bridgelab.cards.seats import Strain

_AVERAGE_HAND = 10
_SIDES_POINTS = {1: 18, 2: 19, 3: 20, 4: 20, 5: 22, 6: 24, 7: 25}
"""By level, the least that a bidder's points and partner's usual points add up to, in peace."""
_IN_COMPETITION = 7
"""How many fewer will do for a suit when both sides are bidding."""
_SILENT_AT_MOST = {1: 13, 2: 15, 3: 12, 4: 11, 5: 9, 6: 8, 7: 7}
"""By the opponents' level, the most points of a player whose side has only passed."""


class _View:
    """The auction as the next player sees it. Lists of calls have the latest first, and no pass."""

    def __init__(self, calls: Sequence[str], cells: Sequence[Cells]) -> None:
        back = calls[::-1]
        self.own, self.partners, self.theirs = (
            [call for call in made if call != "Pass"]
            for made in (back[3::4], back[1::4], back[::2])
        )
        ago = next((ago for ago, call in enumerate(back) if call in BIDS), None)
        self.last_bid = "" if ago is None else back[ago]
        self.is_our_bid = ago is not None and ago % 2 == 1
        self.shown, left, self.partner, right = map(ranges_of, cells)
        self._opponents = left, right
        self.partners_points = round(usual_points(cells[2]))

    def is_partners(self, suit: str) -> bool:
        return self.partner[suit][0] >= (3 if _named(self.partners, suit) else 4)

    def is_theirs(self, suit: str) -> bool:
        longest = max(shown[suit][0] for shown in self._opponents)
        return longest >= (3 if _named(self.theirs, suit) else 5)

    def has_fit(self, suit: str) -> bool:
        return self.shown[suit][0] + self.partner[suit][0] >= 7 and self.partner[suit][0] > 2

    def support_at_most(self, most: int) -> Meaning:
        """No more than this many cards in a major in which partner has shown five."""
        return all_of(_length(suit, 0, most) for suit in "HS" if self.partner[suit][0] >= 5)

    def limits(self, low: int, high: int | None) -> Meaning:
        """Points for a hand opposite an average partner, moved halfway to suit this one."""
        shift = round((self.partners_points - _AVERAGE_HAND) / 2)
        return _points(low and low - shift, high and high - shift)


def guesses(calls: Sequence[str], call: str, cells: Sequence[Cells]) -> list[Meaning]:
    """What the call may show, from the fullest guess down.

    `cells` has what each player has shown so far, starting with the one who makes the call.
    """
    view = _View(calls, cells)
    if call in BIDS:
        level, strain = BIDS[call]
        is_notrump = strain is Strain.NT
        shape = ANY_HAND if is_notrump else _suit(view, level, strain.value)
        points = _notrump_points(view, level) if is_notrump else _suit_points(view, level, strain)
    elif call == "Pass":
        points, shape = _pass(view)
    else:
        points, shape = _double(view) if call == "X" else (view.limits(5, None), ANY_HAND)
    # A part that the hand has already shown is not worth saying.
    points, shape = (m if cells[0] & ~hands_of(m).sure else ANY_HAND for m in (points, shape))
    fullest_first = dict.fromkeys([all_of([points, shape]), shape, points])
    return [meaning for meaning in fullest_first if meaning != ANY_HAND]


def _named(calls: Sequence[str], suit: str) -> bool:
    return any(call[1:] == suit for call in calls)


def _length(suit: str, low: int, high: int | None = None) -> Meaning:
    return Count("length", suit, low, high)


def _points(low: int, high: int | None = None) -> Meaning:
    return Count("points", POINTS, max(0, low), high)


def _suit(view: _View, level: int, suit: str) -> Meaning:
    """The length that a bid of a suit shows."""
    is_jump = level > 1 and (not view.last_bid or BIDS[f"{level - 1}{suit}"] > BIDS[view.last_bid])
    is_own = _named(view.own, suit)
    if view.is_partners(suit):
        shown = view.partner[suit][0]
        if not view.own:
            return _length(suit, 3 if shown <= 5 else 2)
        if is_own or (level >= 4 and suit in "CD" and not view.theirs):  # it may show a control
            return ANY_HAND
        return _length(suit, 2 if shown <= 5 else 1)
    if view.is_theirs(suit):  # a cue-bid, which may ask for a stopper or show one
        return ANY_HAND
    if is_own:
        shown = view.shown[suit][0]
        if not view.partners:
            return _length(suit, 6 if shown >= 5 or level >= 4 else 5)
        is_plain = level <= (4 if view.theirs else 3) and not _named(view.partners, suit)
        return _length(suit, 5) if is_plain and shown >= 4 else ANY_HAND
    if not view.own and not view.partners:
        is_very_high = level >= (5 if view.theirs else 4)
        return _length(suit, 7 if is_very_high else 6 if level >= 3 or is_jump else 5)
    if any(map(view.has_fit, "HS")):  # it shows a control or asks for help, as often as length
        return ANY_HAND
    if view.theirs:
        if view.own and view.partners:
            return _length(suit, 4) if level <= 4 else ANY_HAND
        return _length(suit, 5 if is_jump or level >= (3 if view.own else 4) else 4)
    if not view.own:  # a jump to three or more may well be a raise or a splinter
        has_suit = any(map(view.is_partners, "CDHS"))
        is_plain = level <= 2 or not is_jump or (level == 4 and suit in "HS" and not has_suit)
        is_long = is_jump or any(view.partner[other][0] >= 6 for other in "HS")
        return _length(suit, 5 if is_long else 4) if is_plain else ANY_HAND
    if view.own == ["1NT"] and view.shown[POINTS][1] <= 12 and level == 2:  # it is to play
        return _length(suit, 5)
    named = [*view.own, *view.partners]
    is_fourth_suit = all(_named(named, other) for other in "CDHS" if other != suit)
    return ANY_HAND if is_fourth_suit or is_jump or level >= 4 or view.own[1:] else _length(suit, 3)


def _suit_points(view: _View, level: int, strain: Strain) -> Meaning:
    if not view.own and not view.partners:
        return _points(3, 16)
    if not view.theirs:
        if not view.own and level == 2:  # it may be a weak hand that is looking for a home
            return ANY_HAND
        return _points(_SIDES_POINTS[level] - view.partners_points)
    if view.own:
        return _points(_SIDES_POINTS[level] - _IN_COMPETITION - view.partners_points)
    if view.is_theirs(strain.value):
        return _points(6) if level >= 3 else ANY_HAND
    if view.is_partners(strain.value):  # a stronger hand would bid their suit, or bid game
        return view.limits(0, {1: 10, 2: 10, 3: 12}.get(level, 15))
    return view.limits(0, 13 if level <= 2 else 15)


def _notrump_points(view: _View, level: int) -> Meaning:
    if not view.own and not view.partners:
        return _points(*{1: (10, 18), 2: (7, 19), 3: (10, 22)}.get(level, (0, None)))
    if level == 2 and view.theirs:  # it is a convention as often as not
        return view.limits(5, None if view.own else 16)
    if level >= 4 and view.theirs:  # it may offer a choice of suits
        return ANY_HAND
    together = {1: 18, 2: 21, 3: 19, 4: 23}.get(level, 27)
    return _points(together - view.partners_points)


def _double(view: _View) -> tuple[Meaning, Meaning]:
    level, strain = BIDS[view.last_bid]
    if view.own:
        return _points(17 - view.partners_points), ANY_HAND
    if view.partners:  # a negative or responsive double
        unbid = (suit for suit in "HS" if not (view.is_theirs(suit) or view.is_partners(suit)))
        is_takeout = level <= 3 and strain is not Strain.NT and view.is_theirs(strain.value)
        majors = [_length(suit, 3) for suit in unbid if is_takeout]
        return _points(5), all_of([*majors, view.support_at_most(3)])
    if strain is Strain.NT:
        return _points(7), ANY_HAND
    if not view.is_theirs(strain.value):  # the bid was artificial, so this asks for the lead
        return _points(4), _length(strain.value, 4)
    return _points(7), _length(strain.value, 0, 3) if level <= 3 else ANY_HAND


def _pass(view: _View) -> tuple[Meaning, Meaning]:
    if not view.last_bid:
        return _points(0, 12), ANY_HAND
    level, strain = BIDS[view.last_bid]
    if view.own:
        return ANY_HAND if view.is_our_bid and level >= 3 else view.limits(0, 17), ANY_HAND
    if view.is_our_bid:
        is_part_score = level <= 3 and strain is not Strain.NT
        return view.limits(0, 11 if level <= 3 else 14), (
            _length(strain.value, 0, 3) if is_part_score else ANY_HAND
        )
    if view.partners:
        points = view.limits(0, 11 if level <= 4 else 8)
        return points, view.support_at_most(3 if level <= 3 else 4)
    unbid = [suit for suit in "HS" if level <= 2 and not view.is_theirs(suit)]
    most = _SILENT_AT_MOST[level] + (len(view.theirs) == 1)
    return _points(0, most), all_of(_length(suit, 0, 5) for suit in unbid)
