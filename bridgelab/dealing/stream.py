"""The endless sequence of deals that a seed stands for."""

import contextlib
import itertools
from collections.abc import Callable, Generator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from bridgelab.errors import NoDealsError
from bridgelab.work.chunks import StopFlag, finished_chunks
from bridgelab.work.seeds import chunk_stream


class Sampler(Protocol):
    """A way of dealing. Its results must depend only on the random stream that it is given."""

    tries_per_chunk: int

    def sample(
        self, stream: NDArray[np.uint64], most: int, stop: StopFlag
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The first `most` deals that one chunk accepts, and which try each was."""


class Batch(NamedTuple):
    deals: NDArray[np.int64]
    tried: int
    """The tries made since the first deal of the seed."""


def deal_batches(
    sampler: Sampler,
    seed: int,
    wanted: range,
    *,
    max_tries: int | None,
    threads: int,
    stop: StopFlag,
    heartbeat: Callable[[], object] = lambda: None,
) -> Generator[Batch, None, None]:
    """Yield the deals numbered `wanted`, in order. A batch may be empty."""
    if not wanted:
        return
    chunks = finished_chunks(
        lambda chunk: sampler.sample(chunk_stream(seed, chunk), wanted.stop, stop),
        itertools.count(),
        threads=threads,
        stop=stop,
        heartbeat=heartbeat,
    )
    accepted, tried, last_accepted = 0, 0, -1
    with contextlib.closing(chunks):
        for deals, try_numbers in chunks:
            try_numbers = tried + try_numbers[: wanted.stop - accepted]
            finished = accepted + len(try_numbers) == wanted.stop
            tried = int(try_numbers[-1]) + 1 if finished else tried + sampler.tries_per_chunk
            # The refusals before each accepted deal, and those after the last.
            droughts = np.diff(try_numbers, prepend=last_accepted, append=tried) - 1
            too_long = np.flatnonzero(droughts >= (max_tries or np.inf))
            count = int(too_long[0]) if len(too_long) else len(try_numbers)
            yield Batch(deals[max(0, wanted.start - accepted) : count], tried)
            accepted += count
            if len(too_long):
                raise NoDealsError(
                    f"{max_tries:,} deals in a row were refused, after {accepted:,} had been "
                    "accepted. The constraint is impossible or very rare: check it against the "
                    "fixed cards, loosen it, or raise max_tries (None for no limit)"
                )
            if finished:
                return
            last_accepted = int(try_numbers[-1]) if count else last_accepted
