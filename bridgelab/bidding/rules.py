"""The rules of one position: a hand makes the first call that it fits."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bridgelab.bidding.hand_sets import POINTS, Cells, hands_of, simplified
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
    suits_in,
    terms_of,
    with_suits,
    with_terms,
)
from bridgelab.cards.shorthand import THEIR_SUIT, named

Limit: TypeAlias = tuple[str, int]
"""One end of a range that partner has shown: a key of `Ranges`, and `LEAST` or `MOST`."""
LEAST, MOST = 0, 1


class PartnerHas(NamedTuple):
    """A condition on what partner has shown in points, or in one suit."""

    suit: str
    low: float
    high: float | None
    surely: bool
    """Whether all of partner's range must be within these limits, and not just some of it."""

    def given(self, suits: Mapping[str, str]) -> "PartnerHas":
        return self._replace(suit=suits.get(self.suit, self.suit))

    @property
    def limits_used(self) -> list[Limit]:
        """The limit that must reach `low`, and then any that must not pass `high`."""
        ends = (LEAST, MOST) if self.surely else (MOST, LEAST)
        return [(self.suit, end) for end in ends[: 1 if self.high is None else 2]]

    def holds(self, partner: Mapping[Limit, int]) -> bool:
        if partner[self.suit, LEAST if self.surely else MOST] < self.low:
            return False
        return self.high is None or partner[self.suit, MOST if self.surely else LEAST] <= self.high


@dataclass(eq=False)
class Rule:
    """A call and what it shows, with suits in place of any variables."""

    call: str
    meaning: Meaning
    name: str = ""
    place: str = ""
    """The file and the line that it comes from."""
    partner_has: tuple[PartnerHas, ...] = ()
    _versions: dict[object, "Rule"] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        terms = terms_of(self.meaning)
        self._added = [term.suit for term in terms if isinstance(term, Count) and term.together]
        self._names_their_suit = any(THEIR_SUIT in suits_in(term) for term in terms)

    @property
    def is_settled(self) -> bool:
        """Whether it means the same whatever the other players have shown."""
        return not (self._added or self.partner_has or self._names_their_suit)

    @property
    def limits_used(self) -> list[Limit]:
        """All that `opposite` asks about partner."""
        added = [(suit, LEAST) for suit in self._added]
        return added + [limit for need in self.partner_has for limit in need.limits_used]

    def opposite(self, partner: Mapping[Limit, int]) -> "Rule | None":
        """The rule with partner's share taken off its totals; `None` if it does not apply."""
        if not (self._added or self.partner_has):
            return self
        for condition in self.partner_has:
            if not condition.holds(partner):
                return None
        key = tuple([partner[suit, LEAST] for suit in self._added])
        if key not in self._versions:
            meaning = with_terms(self.meaning, lambda term: _own_share(term, partner))
            self._versions[key] = _plain_rule(self.call, meaning, self.name, self.place)
        return None if self._versions[key].meaning is NO_HAND else self._versions[key]

    def against(self, their_suits: frozenset[str]) -> "Rule":
        """The rule with the opponents' suits named."""

        def for_each(term: Term) -> Meaning:
            suits = sorted(their_suits) if THEIR_SUIT in suits_in(term) else [""]
            return all_of(with_suits(term, {THEIR_SUIT: suit}) for suit in suits)

        if self._names_their_suit and their_suits not in self._versions:
            meaning = with_terms(self.meaning, for_each)
            self._versions[their_suits] = _plain_rule(self.call, meaning, self.name, self.place)
        return self._versions.get(their_suits, self)


_plain_rule = functools.lru_cache(maxsize=2**14)(Rule)
"""Equal versions of a rule are one object, since rules are keys of caches by identity."""


def _own_share(term: Term, partner: Mapping[Limit, int]) -> Meaning:
    if not (isinstance(term, Count) and term.together):
        return term
    least = partner[term.suit, LEAST]
    low, high = max(0, term.low - least), None if term.high is None else term.high - least
    if (high is not None and high < 0) or (term.suit != POINTS and low > HAND_SIZE):
        return NO_HAND
    return Count(term.what, term.suit, low, high) if low or high is not None else ANY_HAND


Rules: TypeAlias = tuple[Rule, ...]
_PASS = Rule("Pass", ANY_HAND)


def with_pass(rules: Iterable[Rule]) -> Rules:
    """Add a pass for the hands that fit no rule, unless a pass is listed."""
    listed = tuple(rules)
    return listed if any(rule.call == "Pass" for rule in listed) else (*listed, _PASS)


def with_changes(old: Sequence[Rule], new: Sequence[Rule]) -> Rules:
    """Merge new rules into old ones.

    Rules for a new call go first. Those for an old call take the places of its old rules.
    """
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


@functools.lru_cache(maxsize=8192)
def cells_making(rules: Rules, call: str) -> Cells:
    """The cells in which a hand may make this call."""
    making = 0
    for rule in reversed(rules):
        if rule.call == call:
            making |= hands_of(rule.meaning).maybe
        elif making:
            making ^= making & hands_of(rule.meaning).sure
    return making


def explanation(rules: Rules, call: str) -> str:
    """What a player would say of a call: its name and what it shows. A pass is not explained."""
    return "" if call == "Pass" else _explanation(tuple([r for r in rules if r.call == call]))


@functools.lru_cache(maxsize=4096)
def _explanation(own: Rules) -> str:
    name, shows = name_of(own), simplified(any_of(rule.meaning for rule in own))
    return named(name, shows) if own and (name or shows != ANY_HAND) else ""


def name_of(rules: Iterable[Rule]) -> str:
    return " or ".join(dict.fromkeys(rule.name for rule in rules if rule.name))


class Ruling(NamedTuple):
    """What the rules say of a call."""

    name: str
    shows: Meaning
    denies: tuple[tuple[str, Meaning], ...]
    """The calls above it that would take some of its hands, and which hands those are."""


@functools.lru_cache(maxsize=2048)
def ruling(rules: Rules, call: str, cells: Cells) -> Ruling | None:
    """What the call says of a hand known to be in these cells; `None` if none would make it."""
    own, choices, left = [], [], cells
    for place, rule in enumerate(rules):
        maybe, sure = hands_of(rule.meaning)
        is_reached, left = left & maybe, left & ~sure
        if rule.call == call and is_reached:
            own.append(rule)
            # What stands above the first way of making the call stands above them all.
            between = rules[rules.index(own[0]) : place]
            denied = _denials(between, call, cells & maybe)
            choices.append(all_of([rule.meaning, *(negated(meaning) for _, meaning in denied)]))
    if not own:
        return None
    shows = simplified(any_of(choices))
    denies = _denials(rules[: rules.index(own[0])], call, cells & hands_of(shows).maybe)
    return Ruling(name_of(own), shows, denies)


def _denials(above: Rules, call: str, cells: Cells) -> tuple[tuple[str, Meaning], ...]:
    """The rules for other calls that some hand in these cells fits, in as few words as will do."""
    denials = []
    for rule in above:
        maybe, sure = hands_of(rule.meaning)
        if rule.call != call and cells & maybe:
            denials.append((rule.call, simplified(rule.meaning, cells)))
            cells ^= cells & sure
    return tuple(denials)
