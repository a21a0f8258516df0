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


class Batch(NamedTuple):
    deals: NDArray[np.int64]
    """The hands of each accepted deal."""
    tries: int
    counters: list[str]
    """In order of first use. One may have no values."""
    counts: NDArray[Any]
    remarks: dict[int, list[str]]
    """By the position of the deal."""
    printed: dict[int, str]
    """By the position of the next accepted deal, which may be one past the last."""

    def by_counter(self) -> Iterator[tuple[str, NDArray[Any]]]:
        for number, name in enumerate(self.counters):
            yield name, self.counts[self.counts["counter"] == number]
