"""What a script produced on a stretch of deals."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

REFUSED = -1

COUNT = np.dtype(
    [
        ("deal", np.int64),  # a position in the batch's deals, or REFUSED
        ("counter", np.int64),  # a position in its counters
        ("value", np.float64),
        ("yes_no", np.bool_),  # whether the value was a boolean
    ]
)


class LuaBatch(NamedTuple):
    """The deals that a script accepted in one stretch, and what it recorded meanwhile."""

    deals: NDArray[np.int64]
    """The hands of each accepted deal."""
    tries: int
    counters: list[str]
    """The names, in order of first use. One may have no values."""
    counts: NDArray[Any]
    remarks: dict[int, list[str]]
    """The lines of remarks, by the position of the deal."""
    printed: dict[int, str]
    """The text printed, by the position of the next accepted deal, which may be past the last."""

    def by_counter(self) -> Iterator[tuple[str, NDArray[Any]]]:
        for number, name in enumerate(self.counters):
            yield name, self.counts[self.counts["counter"] == number]


Batch = LuaBatch
"""The name that the pickles of version 0.1.0 give it."""
