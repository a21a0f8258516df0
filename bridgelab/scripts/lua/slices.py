"""The endless sequence of deals that a script tries, cut into slices for the threads."""

import sys
import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bridgelab.dealing.pack import Pack
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.dealing.stream import Sampler, deal_batches
from bridgelab.work.chunks import StopFlag
from bridgelab.work.seeds import chunk_stream

BLOCK = 1 << 15
"""The deals shuffled from one random stream. A slice lies within one block.

A quick script takes a whole block at once, so that no two threads shuffle the same one.
"""
SEED_BYTES = 8
"""The size of what starts `math.random` for one deal."""
SLICE_SECONDS = 0.05


def random_seeds(seed: int, stream: int, deals: int, skip: int = 0) -> bytes:
    """Make the bytes that start `math.random` on each of some deals.

    Stream 0 is for the scripts' top level, and the next ones are for the blocks.
    """
    sequence = np.random.SeedSequence(seed, spawn_key=(stream, 0))
    words = np.random.PCG64(sequence).advance(skip).random_raw(deals)
    return np.asarray(words, dtype="<u8").tobytes()


class ShuffledDeals:
    """Shuffles the deals of any slice. It keeps a block, as a slow script takes few at once."""

    def __init__(self, pack: Pack, seed: int, stop: StopFlag) -> None:
        self._shuffler = Shuffler(None, pack.fixed, stand_ins=pack.stand_ins)
        self._seed, self._stop = seed, stop
        self._block = -1

    def draw(self, tries: range) -> tuple[NDArray[np.int64], bytes]:
        block, start = divmod(tries.start, BLOCK)
        if block != self._block:
            stream = chunk_stream(self._seed, block)
            self._deals, _ = self._shuffler.sample(stream, BLOCK, self._stop)
            self._block, self._random_seeds = block, random_seeds(self._seed, block + 1, BLOCK)
        end = start + len(tries)
        return self._deals[start:end], self._random_seeds[SEED_BYTES * start : SEED_BYTES * end]


class FittingDeals:
    """Serves slices of the deals that fit a constraint: those that `deal` gives for the seed.

    Where a deal lies in their sequence is known only by dealing it, so all threads share one.
    """

    def __init__(self, sampler: Sampler, seed: int, threads: int, stop: StopFlag) -> None:
        self._batches = deal_batches(
            sampler, seed, range(sys.maxsize), max_tries=None, threads=threads, stop=stop
        )
        self._seed, self._lock = seed, threading.Lock()
        self._waiting = np.empty((0, 4), dtype=np.int64)
        self._first_waiting = 0
        self._served: dict[int, int] = {}

    def draw(self, tries: range) -> tuple[NDArray[np.int64], bytes]:
        with self._lock:
            start, end = tries.start - self._first_waiting, tries.stop - self._first_waiting
            while len(self._waiting) < end and (batch := next(self._batches, None)):
                self._waiting = np.concatenate([self._waiting, batch.deals])
            deals = self._waiting[start:end]
            self._served[tries.start] = len(tries)
            while count := self._served.pop(self._first_waiting, 0):
                self._waiting = self._waiting[count:]
                self._first_waiting += count
        block, place = divmod(tries.start, BLOCK)
        return deals, random_seeds(self._seed, block + 1, len(tries), skip=place)


class Pace:
    """Sizes slices by time, since a try may take a microsecond or a second.

    A try's deal and random numbers depend only on its number, so the sizes never change a result.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tries, self._seconds = 0, 0.0

    def record(self, tries: int, seconds: float) -> None:
        with self._lock:
            self._tries += tries
            self._seconds += seconds

    def slices(self) -> Iterator[range]:
        start = 0
        while True:
            # Never more than has been seen: the first tries may all have been cheap refusals.
            size = int(self._tries * SLICE_SECONDS / max(self._seconds, SLICE_SECONDS))
            end = start + min(max(size, 1), BLOCK - start % BLOCK)
            yield range(start, end)
            start = end
