"""`System`: a bidding system, and the rules that it has in each position."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from bridgelab.arguments import quoted
from bridgelab.bidding.rule_book import RuleBook
from bridgelab.bidding.system_file import (
    CHANGES,
    Layer,
    SystemText,
    parse_system,
)
from bridgelab.cards.seats import SIDES, as_side
from bridgelab.errors import InputError, MisuseError, warn
from bridgelab.text_files import read_text

LARGEST_SYSTEM = 500_000
"""Characters in one file."""
MOST_BASES = 20
"""The longest chain of files that are based on each other."""

_SHIPPED = {file.stem: file for file in sorted(Path(__file__).with_name("systems").glob("*.txt"))}

Systems: TypeAlias = "System | str | os.PathLike[str] | Mapping[Any, Any] | None"


class _Text(NamedTuple):
    source: str
    text: str
    is_file: bool


class System:
    """A bidding system: `"standard"`, `"acol"`, or a system file's path or whole text.

    `str` gives the text of its file, which can be saved and edited.

    >>> weak = bl.System("standard").changed("opening:\\n  1NT 12-14, balanced")
    >>> bl.auction("1NT P 2NT", dealer="N", system=weak).calls.meaning[3][:28]
    'Invites game -- 11-12 points'
    """

    def __init__(self, source: str | os.PathLike[str]) -> None:
        if isinstance(source, str) and "\n" in source:
            texts, python = _texts_in(source), json.dumps(source, ensure_ascii=False)
        elif isinstance(source, str | os.PathLike):
            texts, python = _texts_of(source, Path()), repr(os.fspath(source))
        else:
            raise MisuseError(
                f"{quoted(source)} is not a system: give {', '.join(map(repr, _SHIPPED))}, or a "
                "system file's path or text"
            )
        self._load(f"bl.System({python})", texts)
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


@functools.lru_cache(maxsize=32)
def _parsed(each: _Text) -> SystemText:
    if len(each.text) > LARGEST_SYSTEM:
        raise InputError(f"{each.source} is over the limit of {LARGEST_SYSTEM:,} characters")
    return parse_system(each.text, each.source, is_file=each.is_file)


def _texts_of(source: str | os.PathLike[str], folder: Path, depth: int = 0) -> list[_Text]:
    """A system's file, after those that it is based on."""
    if depth > MOST_BASES:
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


def _texts_in(text: str) -> list[_Text]:
    """A file's text, after its base. With no folder to look in, that must be a shipped system."""
    own = _Text("the system", text, True)
    base = _parsed(own).based_on
    if base and base.lower() not in _SHIPPED:
        raise InputError(
            f"the system is based on the file {base!r}, which does not come with its text: base "
            f"it on {' or '.join(_SHIPPED)}, and copy that file's rules into it"
        )
    return [*(_texts_of(base, Path()) if base else ()), own]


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
