"""Look up the rules that a system has in a position."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from bridgelab.bidding.hand_sets import EVERY_CELL, Cells, ranges_of, some_hand_fits
from bridgelab.bidding.rules import Limit, Rules, cells_making, with_changes, with_pass
from bridgelab.bidding.system_file import (
    ANY_START,
    Block,
    Layer,
    Position,
    Suits,
)
from bridgelab.cards.auction import BIDS, legal_after
from bridgelab.cards.meanings import Meaning, all_of, negated
from bridgelab.errors import InputError

LONGEST_CHAIN = 20
"""Of positions that are `as after` each other."""

_SUIT_LETTERS = frozenset("CDHS")
_Change: TypeAlias = list[tuple[Block, Suits]]
"""What one layer says of one position."""


class RuleBook:
    """The layers of a system, arranged to look up a position."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self._changes: dict[Position, list[_Change]] = defaultdict(list)
        self._as_after: dict[Position, Position] = {}
        for layer in layers:
            changes: dict[Position, _Change] = defaultdict(list)
            for block in layer:
                for position, suits in block.positions:
                    changes[position].append((block, suits))
                    if block.as_after is not None:
                        self._as_after[position] = tuple(c.given(suits) for c in block.as_after)
                        self._changes.pop(position, None)
            for position, change in changes.items():
                self._changes[position].append(change)
        self._longest = max(map(len, self._changes), default=0)
        self._listed = functools.lru_cache(maxsize=2**14)(self._rules_listed)

    def has_position(self, calls: Position) -> bool:
        """Whether the system has this very position, and not just one that ends like it."""
        return self._named(calls) is not None

    def rules(self, calls: Position, partner: Cells) -> Rules | None:
        """The next player's rules, opposite a partner in these cells; `None` if there are none."""
        listed = self._legal_rules(calls)
        if listed is None or _are_settled(listed):
            return listed
        ranges = ranges_of(partner)
        limits = tuple([ranges[suit][end] for suit, end in _limits_used(listed)])
        plain = _opposite(listed, limits)
        if _are_settled(plain):
            return plain
        return _against(plain, frozenset([c[1] for c in calls[::-2] if c[1:] in _SUIT_LETTERS]))

    def _legal_rules(self, calls: Position) -> Rules | None:
        listed = self._named(calls)
        for length in range(min(len(calls), self._longest), -1, -1):
            if listed is not None:
                break
            if (ending := (ANY_START, *calls[len(calls) - length :])) in self._changes:
                listed = self._listed(ending)
        return _only_legal(listed, legal_after(calls)) if listed else None

    def _named(self, calls: Position) -> Rules | None:
        """The rules for a position that is written out. Those for passed hands change the rest."""
        passes = next((place for place, call in enumerate(calls) if call != "Pass"), len(calls))
        if passes and calls in self._changes:
            return self._listed(calls, calls[passes:])
        return self._listed(calls[passes:])

    def _rules_listed(
        self, position: Position, like: Position | None = None, depth: int = 0
    ) -> Rules | None:
        if depth > LONGEST_CHAIN:
            raise InputError(f"`as after` goes round in a circle at {' '.join(position)!r}")
        for length in range(len(position), 0, -2):  # `as after` holds for one side only
            if like is None and position[:length] in self._as_after:
                like = self._as_after[position[:length]] + position[length:]
        rules = None if like is None else self._listed(like, None, depth + 1)
        for change in self._changes.get(position, ()):
            forgotten = {call.given(suits) for block, suits in change for call in block.forgotten}
            kept = [rule for rule in rules or () if rule.call not in forgotten]
            new = [r for block, suits in change for line in block.rules for r in line.rules(suits)]
            rules = with_changes([] if any(b.forgets_all for b, _ in change) else kept, new)
        return rules

    def unreachable(self, block: Block) -> list[str]:
        """The places of a block's rules by which no hand bids, in any of the block's positions."""
        places = dict.fromkeys(line.place for line in block.rules)
        for position, _ in block.positions:
            for place in self._reached(position, set(places)):
                places.pop(place, None)
        return list(places)

    def _reached(self, position: Position, places: set[str]) -> Iterator[str]:
        if position[:1] != (ANY_START,):
            rules, cells = self._legal_rules(position), self._own_cells(position)
        elif any(call in BIDS for call in position):
            rules = _only_legal(self._listed(position) or (), legal_after(position[1:]))
            cells = EVERY_CELL
        else:  # any of the rules may be the only one that is legal
            yield from places
            return
        above: list[Meaning] = []
        for rule in rules or ():
            own = [rule.meaning] * rule.is_settled
            if rule.place in places and some_hand_fits(all_of([*own, *above]), cells):
                yield rule.place
            above += map(negated, own)

    def _own_cells(self, calls: Position) -> Cells:
        """The cells that the next player's earlier calls leave, as far as the rules cover them."""
        cells = [EVERY_CELL] * 4
        for place in range(len(calls) % 2, len(calls), 2):
            if rules := self.rules(calls[:place], cells[(place + 2) % 4]):
                left = cells[place % 4] & cells_making(rules, calls[place])
                cells[place % 4] = left or cells[place % 4]
        return cells[len(calls) % 4]


@functools.lru_cache(maxsize=2**14)
def _only_legal(rules: Rules, legal: frozenset[str]) -> Rules:
    return with_pass(rule for rule in rules if rule.call in legal)


@functools.lru_cache(maxsize=2**14)
def _are_settled(rules: Rules) -> bool:
    return all(rule.is_settled for rule in rules)


@functools.lru_cache(maxsize=2**14)
def _limits_used(rules: Rules) -> tuple[Limit, ...]:
    return tuple(sorted({limit for rule in rules for limit in rule.limits_used}))


@functools.lru_cache(maxsize=2**14)
def _opposite(rules: Rules, limits: tuple[int, ...]) -> Rules:
    """The rules opposite a partner with these values for `_limits_used`."""
    partner = dict(zip(_limits_used(rules), limits, strict=True))
    return tuple([found for rule in rules if (found := rule.opposite(partner))])


@functools.lru_cache(maxsize=2**14)
def _against(rules: Rules, their_suits: frozenset[str]) -> Rules:
    return tuple([rule.against(their_suits) for rule in rules])
