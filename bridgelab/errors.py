"""The exceptions that bridgelab raises."""

from typing import Any


class BridgelabError(Exception):
    """The base of bridgelab's errors."""


class InputError(BridgelabError, ValueError):
    """Bad input. The message quotes it, and says what would be right."""


class MisuseError(InputError, TypeError):
    """A value used in a way that its type does not allow."""


class ImpossiblePlayError(InputError):
    """A well-formed play that cannot be made with these cards."""


class NoDealsError(InputError):
    """Too many deals in a row were refused. `partial` holds those accepted before."""

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class Interrupted(KeyboardInterrupt):
    """Long work was interrupted. `partial` holds what was finished.

    It is not an `Exception`, so that `except Exception` in a loop does not swallow Ctrl-C.
    """

    def _render_traceback_(self) -> list[str]:
        """In a notebook, stopping on purpose should not look like a crash."""
        return [f"Interrupted: {self}"]

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial
