"""A compact memory of bit marks by key, which forgets the oldest when it is full."""

import threading

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Marks = NDArray[np.uint32]

MOST_BYTES = 128 * 2**20
"""For each ledger. What was added last is kept whatever its size."""


class Ledger:
    """Each key has `width` words of marks, which are only ever added to."""

    def __init__(self, width: int = 1) -> None:
        self._width = width
        self._blocks: list[tuple[Keys, Marks]] = []
        self._lock = threading.Lock()

    def add(self, keys: Keys, marks: NDArray[np.integer] | int) -> None:
        """Set some marks: one for all the keys, or `width` words for each."""
        if not len(keys):
            return
        words = np.full(len(keys), marks) if isinstance(marks, int) else marks
        block = _merged(keys, words.astype(np.uint32).reshape(-1, self._width))
        with self._lock:
            blocks = self._blocks.copy()
            while blocks and _size([*blocks, block]) > MOST_BYTES:
                del blocks[0]
            # Blocks of like size are merged, so that a look-up has few to search.
            while blocks and len(blocks[-1][0]) <= 2 * len(block[0]):
                older_keys, older_marks = blocks.pop()
                block = _merged(np.r_[older_keys, block[0]], np.r_[older_marks, block[1]])
            self._blocks = [*blocks, block]

    def marks(self, keys: Keys) -> Marks:
        """Give a row of words for each key; zeros if it was never added."""
        found = np.zeros((len(keys), self._width), dtype=np.uint32)
        for known, marks in self._blocks:
            places = np.searchsorted(known, keys) % len(known)
            hits = known[places] == keys
            found[hits] |= marks[places[hits]]
        return found


def _merged(keys: Keys, marks: Marks) -> tuple[Keys, Marks]:
    """Sort the keys, and join the marks of those that repeat."""
    order = np.argsort(keys)
    keys, marks = keys[order], marks[order]
    starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    return keys[starts], marks if len(starts) == len(keys) else np.bitwise_or.reduceat(
        marks, starts
    )


def _size(blocks: list[tuple[Keys, Marks]]) -> int:
    return sum(keys.nbytes + marks.nbytes for keys, marks in blocks)
