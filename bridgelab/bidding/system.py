"""`System`: a bidding system, and the rules that it has in each position."""

from __future__ import annotations

import functools
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from bridgelab.arguments import quoted
from bridgelab.bidding.hand_sets import EVERY_CELL, Cells, ranges_of, some_hand_fits
from bridgelab.bidding.rules import Rules, cells_making, with_changes, with_pass
from bridgelab.bidding.system_file import (
    ANY_START,
    CHANGES,
    Block,
    Layer,
    Position,
    Suits,
    SystemText,
    parse_system,
)
from bridgelab.cards.auction import BIDS, legal_after
from bridgelab.cards.meanings import Meaning, all_of, negated
from bridgelab.cards.seats import SIDES, as_side
from bridgelab.errors import InputError, MisuseError, warn
from bridgelab.text_files import read_text

LARGEST_SYSTEM = 500_000
"""Characters in one file."""
LONGEST_CHAIN = 20
"""Of files that are based on each other, and of positions that are `as after` each other."""

_SHIPPED = {file.stem: file for file in sorted(Path(__file__).with_name("systems").glob("*.txt"))}

Systems: TypeAlias = "System | str | os.PathLike[str] | Mapping[Any, Any] | None"
_Change: TypeAlias = list[tuple[Block, Suits]]
"""What one layer says of one position."""


class _Text(NamedTuple):
    source: str
    text: str
    is_file: bool


class System:
    """A bidding system: `"standard"`, `"acol"`, or the path of a system file.

    `str` gives the text of its file, which can be saved and edited.

    >>> weak = bl.System("standard").changed("opening:\\n  1NT 12-14, balanced")
    >>> bl.auction("1NT P 2NT", dealer="N", system=weak).calls.meaning[3][:28]
    'Invites game -- 11-12 points'
    """

    def __init__(self, source: str | os.PathLike[str]) -> None:
        if not isinstance(source, str | os.PathLike) or "\n" in str(source):
            raise MisuseError(
                f"{quoted(source)} is not a system: give {', '.join(map(repr, _SHIPPED))} or the "
                "path of a system file. For rules in text, use .changed(text)"
            )
        texts = _texts_of(source, Path())
        self._load(f"bl.System({os.fspath(source)!r})", texts)
        _warn_of_unreachable(self._texts, sum(each.source in _SHIPPED for each in texts))

    def changed(self, text: str) -> System:
        """A copy with some rules added or replaced. They are written as in a system file.

        >>> strong_twos = bl.System("acol").changed('opening:\\n  2S 17-22, 6+S  "Strong"')
        >>> bl.auction("2S", dealer="N", system=strong_twos).calls.meaning[1]
        'Strong -- 17-22 points, 6+ spades'
        """
        if not isinstance(text, str):
            raise MisuseError(f'changed takes text, such as "opening:\\n 1NT 12-14", not {text!r}')
        count = sum(not each.is_file for each in self._texts)
        change = _Text(f"change {count + 1}" if count else "the change", text, False)
        system = object.__new__(System)
        system._load(f"{self!r}.changed({text!r})", (*self._texts, change))
        _warn_of_unreachable(system._texts, len(self._texts))
        return system

    def __str__(self) -> str:
        last_file = max(place for place, each in enumerate(self._texts) if each.is_file)
        texts = (each.text.strip("\n") + "\n" for each in self._texts[last_file:])
        return f"\n{CHANGES}\n\n".join(texts)

    def __repr__(self) -> str:
        return self._python

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, System):
            return NotImplemented
        return [each.text for each in self._texts] == [each.text for each in other._texts]

    def __hash__(self) -> int:
        return hash(self._texts[-1].text)

    def __getstate__(self) -> tuple[str, list[tuple[Any, ...]]]:
        """Keep the texts, so that another process needs none of the files."""
        return self._python, [tuple(each) for each in self._texts]

    def __setstate__(self, state: tuple[str, list[tuple[Any, ...]]]) -> None:
        self._load(state[0], [_Text(*each) for each in state[1]])

    def _load(self, python: str, texts: Sequence[_Text]) -> None:
        self._python, self._texts = python, tuple(texts)
        self._book = _book_of(self._texts)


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

    def names(self, calls: Position) -> bool:
        """Whether the system has this very position, and not just one that ends like it."""
        return self._named(calls) is not None

    def rules(self, calls: Position, partner: Cells) -> Rules | None:
        """The next player's rules, opposite a partner in these cells; `None` if there are none."""
        listed = self._legal_rules(calls)
        if listed is None or _are_settled(listed):
            return listed
        theirs = frozenset([call[1] for call in calls[::-2] if call[1:] in _SUIT_LETTERS])
        plain = _opposite(listed, tuple(ranges_of(partner).items()))
        return plain if _are_settled(plain) else _against(plain, theirs)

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
        for length in range(min(len(position), self._longest), 0, -1):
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


_SUIT_LETTERS = frozenset("CDHS")


def _layers_of(texts: Iterable[_Text]) -> list[Layer]:
    return [layer for each in texts for layer in _parsed(each).layers]


@functools.lru_cache(maxsize=16)
def _book_of(texts: tuple[_Text, ...]) -> RuleBook:
    return RuleBook(_layers_of(texts))


@functools.lru_cache(maxsize=16)
def _unreachable(texts: tuple[_Text, ...], trusted: int) -> list[str]:
    """Check the texts after the first few. A rule that a later layer replaces is not at fault."""
    layers, places = _layers_of(texts), []
    for count in range(len(_layers_of(texts[:trusted])) + 1, len(layers) + 1):
        book = _book_of(texts) if count == len(layers) else RuleBook(layers[:count])
        places += [place for block in layers[count - 1] for place in book.unreachable(block)]
    return places


def _warn_of_unreachable(texts: tuple[_Text, ...], trusted: int) -> None:
    for place in _unreachable(texts, trusted):
        warn(
            f"{place}: no hand can reach this rule. The call is not legal there, the rules above "
            "take all its hands, or the player's earlier calls deny it"
        )


@functools.lru_cache(maxsize=2**14)
def _only_legal(rules: Rules, legal: frozenset[str]) -> Rules:
    return with_pass(rule for rule in rules if rule.call in legal)


@functools.lru_cache(maxsize=2**14)
def _are_settled(rules: Rules) -> bool:
    return all(rule.is_settled for rule in rules)


@functools.lru_cache(maxsize=2**14)
def _opposite(rules: Rules, partner: tuple[Any, ...]) -> Rules:
    ranges = dict(partner)
    return tuple([found for rule in rules if (found := rule.opposite(ranges))])


@functools.lru_cache(maxsize=2**14)
def _against(rules: Rules, their_suits: frozenset[str]) -> Rules:
    return tuple([rule.against(their_suits) for rule in rules])


@functools.lru_cache(maxsize=32)
def _parsed(each: _Text) -> SystemText:
    if len(each.text) > LARGEST_SYSTEM:
        raise InputError(f"{each.source} is over the limit of {LARGEST_SYSTEM:,} characters")
    return parse_system(each.text, each.source, is_file=each.is_file)


def _texts_of(source: str | os.PathLike[str], folder: Path, depth: int = 0) -> list[_Text]:
    """A system's file, after those that it is based on."""
    if depth > LONGEST_CHAIN:
        raise InputError(f"the system {str(source)!r} is based on itself")
    if isinstance(source, str) and source.lower() in _SHIPPED:
        name, path = source.lower(), _SHIPPED[source.lower()]
    else:
        name, path = str(source), folder / Path(source).expanduser()
        if not os.path.lexists(path):
            raise InputError(
                f"there is no system {name!r}: give {', '.join(map(repr, _SHIPPED))} or the path "
                "of a system file"
            )
    own = _Text(name, read_text(path, "system"), True)
    base = _parsed(own).based_on
    return [*(_texts_of(base, path.parent, depth + 1) if base else ()), own]


def systems_of(system: Systems) -> dict[str, System | None]:
    """Each side's system, from one for both or a mapping from "NS" and "EW"."""
    if not isinstance(system, Mapping):
        return dict.fromkeys(SIDES, _loaded(system))
    by_side = {as_side(side): each for side, each in system.items()}
    if len(by_side) != len(SIDES) or len(system) != len(SIDES):
        raise InputError(
            f"system={quoted(system)} must name each side once: "
            '{"NS": "acol", "EW": "standard"}, with None for a side that passes'
        )
    return {side: _loaded(by_side[side]) for side in SIDES}


def _loaded(system: Any) -> System | None:
    return system if system is None or isinstance(system, System) else System(system)


def book_of(system: System | None) -> RuleBook | None:
    return None if system is None else system._book
