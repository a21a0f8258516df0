"""What the top level of Lua scripts sets up, and the slips in it that Lua would not notice."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bridgelab.arguments import whole_number
from bridgelab.cards.seats import SEATS
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import Node
from bridgelab.dealing.fixed_hands import pack_and_test
from bridgelab.dealing.pack import Pack
from bridgelab.errors import InputError, warn
from bridgelab.scripts.sources import Source
from bridgelab.work.chunks import thread_count

KEYS = ("N", "E", "S", "W", "format", "num", "jobs")
FORMATS = ("none", "NESW", "short", "full", "PBN", "PBNf")
DEFAULT_NUM = 10
LARGEST_NUM = 10**15
"""Lua counts in floating point, which is exact to a little beyond this."""


class Settings(NamedTuple):
    """How a run deals and prints."""

    pack: Pack
    test: Node | None
    """What a deal must pass before `filter` sees it."""
    format: str | None
    num: int
    threads: int


def settle(conf: Mapping[str, Any], given: Mapping[str, Any], where: Expression | None) -> Settings:
    """Take each setting from the caller, or else from the script's `conf`, or else by default."""
    for key in sorted(conf.keys() - KEYS):
        warn(f"conf has the unknown key {key!r}, which is ignored: the keys are {', '.join(KEYS)}")
    chosen = {**conf, **{key: value for key, value in given.items() if value is not None}}
    try:
        pack, test = pack_and_test("where", where, tuple(map(chosen.get, SEATS)))
        return Settings(
            pack=pack,
            test=test,
            format=_as_format(chosen["format"]) if "format" in chosen else None,
            num=whole_number("num", chosen.get("num", DEFAULT_NUM), 0, LARGEST_NUM),
            threads=thread_count(chosen.get("jobs")),
        )
    except InputError as error:
        raise InputError(f"in conf or the options, {error}" if conf else str(error)) from None


def _as_format(value: object) -> str:
    for name in FORMATS:
        if name.lower() == str(value).lower():
            return name
    raise InputError(f"{value!r} is not a format: use one of {', '.join(FORMATS)}")


def warn_of_unused_names(types: Mapping[str, str], sources: Sequence[Source]) -> None:
    """Warn where `conf`, `filter` or `stats` is missing, and something seems meant to be it.

    `types` gives the Lua type of each global.
    """
    for meant, usual_type in (("conf", "table"), ("filter", "function"), ("stats", "function")):
        if meant in types or (meant == "stats" and "stat" in types):
            continue
        for name, kind in sorted(types.items()):
            if name.lower() == meant or (kind == usual_type and _one_typo(name.lower(), meant)):
                warn(f"{name} is never used by bridgelab: the name that counts is {meant}")
        local = re.compile(rf"^local\s+(function\s+{meant}\s*\(|{meant}\s*=)", re.MULTILINE)
        if any(local.search(source.text) for source in sources):
            warn(f"{meant} is local, so bridgelab cannot see it: leave out the word local")


def _one_typo(typed: str, meant: str) -> bool:
    """Say whether a letter is added, dropped or changed, or two neighbours are swapped."""
    for place in range(len(meant) + 1):
        before, rest = meant[:place], meant[place:]
        typos = (f".{rest}", f".?{rest[1:]}", rest[1::-1] + rest[2:])
        if re.fullmatch(f"{before}({'|'.join(typos)})", typed):
            return True
    return False
