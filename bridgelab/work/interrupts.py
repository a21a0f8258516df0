"""Keep what was finished when the user interrupts."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from bridgelab.errors import InputError, Interrupted, UnfinishedError

_latest: list[Any] = []


def partial() -> Any:
    """What the latest interrupted call had finished, such as a table with some cells missing.

    >>> def press_stop(candidates):
    ...     raise KeyboardInterrupt
    >>> try:
    ...     bl.deal(10, keep=press_stop)
    ... except bl.Interrupted:
    ...     print(len(bl.partial()))
    0
    """
    if not _latest:
        raise InputError("nothing has been interrupted, so there is no partial result")
    return _latest[0]


def latest_partial() -> Any:
    """Give `partial()`, or `None` if nothing has been interrupted."""
    return _latest[0] if _latest else None


def remember(finished: Any) -> None:
    """Make this what `partial` gives."""
    _latest[:] = [finished]


@contextlib.contextmanager
def keeping_partial(salvage: Callable[[], tuple[Any, str]]) -> Iterator[None]:
    """Turn Ctrl-C into `Interrupted`. `salvage` gives what was finished, and says how much."""
    try:
        yield
    except (KeyboardInterrupt, UnfinishedError) as stop:
        finished, summary = salvage()
        remember(finished)
        summary += " What was finished is in bl.partial(), and in this exception's .partial."
        if isinstance(stop, KeyboardInterrupt):
            raise Interrupted(summary, finished) from None
        stop.partial, stop.args = finished, (f"{stop}. {summary}",)
        raise
