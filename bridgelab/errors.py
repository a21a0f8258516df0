"""The exceptions that bridgelab raises, and its warnings."""

import contextlib
import sys
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any


class BridgelabError(Exception):
    """The base of bridgelab's errors.

    >>> try:
    ...     bl.Card("S1")
    ... except bl.BridgelabError as error:
    ...     print(error)
    'S1' is not a card: write a suit and a rank, such as "SA" or "H10"
    """


class InputError(BridgelabError, ValueError):
    """Bad input. The message quotes it, and says what would be right."""

    partial: Any = None
    """What had been finished, if the fault came to light in the middle of a run."""


class MisuseError(InputError, TypeError):
    """A value used in a way that its type does not allow."""


class ImpossiblePlayError(InputError):
    """A well-formed play that cannot be made with these cards."""


class NoDealsError(InputError):
    """Too many deals in a row were refused. `partial` holds those accepted before.

    >>> try:
    ...     bl.deal(1, (N.hcp >= 25) & (S.hcp >= 20))
    ... except bl.NoDealsError as error:
    ...     print(error)
    No deal fits: North has 25 or more points and South has 20 or more, but the pack holds 40
    """

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class UnfinishedError(BridgelabError):
    """A cluster or a disk failed in mid-run. `partial` holds what was finished."""

    partial: Any = None


class Interrupted(KeyboardInterrupt):
    """Long work was interrupted. `partial` holds what was finished.

    It is not an `Exception`, so that `except Exception` in a loop does not swallow Ctrl-C.

    >>> try:
    ...     deals = bl.solve(bl.deal(3), "NT by S")
    ... except bl.Interrupted as stop:
    ...     deals = stop.partial.dropna()
    >>> len(deals)
    3
    """

    def _render_traceback_(self) -> list[str]:
        """Show one line in a notebook, where stopping on purpose should not look like a crash."""
        return [f"Interrupted: {self}"]

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


@contextlib.contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """List this thread's warnings in place of giving them. `catch_warnings` takes all threads'."""
    messages: list[str] = []
    before = _collected.set(messages)
    try:
        yield messages
    finally:
        _collected.reset(before)


def warn(message: str) -> None:
    """Give a warning that points at the user's own line, however deep the cause lies."""
    if (messages := _collected.get()) is not None:
        messages.append(message)
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("bridgelab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
