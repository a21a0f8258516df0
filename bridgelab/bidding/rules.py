"""The rules of one position: a hand makes the first call that it fits."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from bridgelab.bidding.hand_sets import EVERY_CELL, POINTS, Cells, Ranges, hands_of
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.meanings import (
    ANY_HAND,
    NO_HAND,
    Count,
    Meaning,
    Term,
    all_of,
    any_of,
    negated,
    terms_of,
    with_terms,
)
from bridgelab.cards.shorthand import named


@dataclass(frozen=True, eq=False)
class Rule:
    """A call and what it shows, with suits in place of any variables."""

    call: str
    meaning: Meaning
    name: str = ""
    place: str = ""
    """The file and the line that it comes from."""
    partner_has: tuple[Count, ...] = ()
    """What partner must have shown for the rule to apply."""
    _opposite: dict[object, "Rule | None"] = field(default_factory=dict, init=False, repr=False)

    @functools.cached_property
    def _added(self) -> list[str]:
        terms = terms_of(self.meaning)
        return [term.suit for term in terms if isinstance(term, Count) and term.together]

    @functools.cached_property
    def depends_on_partner(self) -> bool:
        return bool(self._added or self.partner_has)

    def opposite(self, partner: Ranges) -> "Rule | None":
        """The rule in terms of one hand, opposite what partner has shown; `None` if it lapses."""
        if not self.depends_on_partner:
            return self
        for count in self.partner_has:
            least, most = partner[count.suit]
            if least < count.low or (count.high is not None and most > count.high):
                return None
        key = tuple([partner[suit][0] for suit in self._added])
        if key not in self._opposite:
            meaning = with_terms(self.meaning, lambda term: _own_share(term, partner))
            plain = replace(self, meaning=meaning, partner_has=())
            self._opposite[key] = None if meaning == NO_HAND else plain
        return self._opposite[key]


def _own_share(term: Term, partner: Ranges) -> Meaning:
    if not (isinstance(term, Count) and term.together):
        return term
    least = partner[term.suit][0]
    low, high = max(0, term.low - least), None if term.high is None else term.high - least
    if (high is not None and high < 0) or (term.suit != POINTS and low > HAND_SIZE):
        return NO_HAND
    return Count(term.what, term.suit, low, high) if low or high is not None else ANY_HAND


Rules: TypeAlias = tuple[Rule, ...]
_PASS = Rule("Pass", ANY_HAND)


def with_pass(rules: Iterable[Rule]) -> Rules:
    """Where no pass is listed, a hand that fits no rule passes."""
    listed = tuple(rules)
    return listed if any(rule.call == "Pass" for rule in listed) else (*listed, _PASS)


def rules_opposite(rules: Rules, partner: Ranges) -> Rules:
    """The rules that apply, in terms of one hand."""
    return tuple([found for rule in rules if (found := rule.opposite(partner))])


def with_changes(old: Sequence[Rule], new: Sequence[Rule]) -> Rules:
    """Rules for a new call go first. Those for an old call take the places of its old rules."""
    known = {rule.call for rule in old}
    rules = [rule for rule in new if rule.call not in known]
    waiting = {call: [rule for rule in new if rule.call == call] for call in known}
    unchanged = {call for call in known if not waiting[call]}
    for place, rule in enumerate(old):
        if rule.call in unchanged:
            rules.append(rule)
        else:
            is_last = all(later.call != rule.call for later in old[place + 1 :])
            taken = len(new) if is_last else 1
            rules += waiting[rule.call][:taken]
            del waiting[rule.call][:taken]
    return tuple(rules)


@functools.lru_cache(maxsize=4096)
def cells_making(rules: Rules, call: str) -> Cells:
    """The cells in which a hand may make this call."""
    making, left = 0, EVERY_CELL
    for rule in rules:
        maybe, sure = hands_of(rule.meaning)
        if rule.call == call:
            making |= left & maybe
        else:
            left ^= left & sure
    return making


def explanation(rules: Rules, call: str) -> str:
    """What a player would say of a call: its name and what it shows. A pass is not explained."""
    return _explanation(tuple([rule for rule in rules if rule.call == call != "Pass"]))


@functools.lru_cache(maxsize=4096)
def _explanation(own: Rules) -> str:
    name, shows = name_of(own), any_of(rule.meaning for rule in own)
    return named(name, shows) if own and (name or shows != ANY_HAND) else ""


def name_of(rules: Iterable[Rule]) -> str:
    return " or ".join(dict.fromkeys(rule.name for rule in rules if rule.name))


class Ruling(NamedTuple):
    """What the rules say of a call."""

    name: str
    shows: Meaning
    denies: Rules
    """The rules above it that would otherwise take some of its hands."""


def ruling(rules: Rules, call: str, cells: Cells) -> Ruling | None:
    """What the call says of a hand known to be in these cells; `None` if none would make it."""
    ways = []
    for place, rule in enumerate(rules):
        if rule.call == call:
            above = [other for other in rules[:place] if other.call != call]
            left, denied = cells & hands_of(rule.meaning).maybe, []
            for other in above:
                maybe, sure = hands_of(other.meaning)
                if left & maybe:
                    denied.append(other)
                    left ^= left & sure
            if left:
                ways.append((rule, denied))
    if not ways:
        return None
    # What stands above the first way of making the call stands above them all.
    first = rules.index(ways[0][0])
    shared = tuple(rule for rule in rules[:first] if any(rule in denied for _, denied in ways))
    choices = (
        all_of([rule.meaning, *(negated(other.meaning) for other in denied if other not in shared)])
        for rule, denied in ways
    )
    return Ruling(name_of(rule for rule, _ in ways), any_of(choices), shared)
