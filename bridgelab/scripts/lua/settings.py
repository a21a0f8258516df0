"""A run's settings: the caller's, then the script's `conf`, then the defaults."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from bridgelab.arguments import whole_number
from bridgelab.cards.deal import seated_cards
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.scripts.flags import as_format
from bridgelab.work.chunks import thread_count

KEYS = ("N", "E", "S", "W", "format", "num", "jobs")
DEFAULT_NUM = 10


class Settings(NamedTuple):
    fixed: list[int]
    format: str | None
    num: int
    threads: int


def settle(conf: Mapping[str, Any], given: Mapping[str, Any]) -> Settings:
    for key in sorted(conf.keys() - KEYS):
        warnings.warn(
            f"conf has the unknown key {key!r}, which is ignored: the keys are {', '.join(KEYS)}",
            stacklevel=4,
        )
    chosen = {**conf, **{key: value for key, value in given.items() if value is not None}}
    try:
        return Settings(
            fixed=seated_cards({seat: chosen.get(seat) for seat in SEATS}),
            format=as_format(chosen["format"]) if "format" in chosen else None,
            num=whole_number("num", chosen.get("num", DEFAULT_NUM), 0),
            threads=thread_count(chosen.get("jobs")),
        )
    except InputError as error:
        raise InputError(f"in conf or the options, {error}" if conf else str(error)) from None
