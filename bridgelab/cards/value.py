"""What the immutable types share."""

from collections.abc import Hashable


class Value:
    """A value that is built from text and shown as the same text.

    Each type keeps its state private and offers read-only properties, which leaves a subclass
    free to add attributes of its own.
    """

    __slots__ = ()

    def _identity(self) -> Hashable:
        """What equal values have in common, tagged by type."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"
