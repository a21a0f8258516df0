"""Solving chunk after chunk on threads, under a progress bar."""

import contextlib
from collections.abc import Callable, Iterable
from typing import TypeVar

from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag, finished_chunks, thread_count
from bridgelab.work.progress import progress_bar

Chunk = TypeVar("Chunk")


def solve_chunks(
    work: Callable[[Chunk, Engine], int],
    chunks: Iterable[Chunk],
    *,
    total: int,
    unit: str,
    jobs: int | None,
    progress: bool,
) -> None:
    """`work` keeps its own results, so that an interrupt loses none, and says how many it did."""
    stop = StopFlag()
    engine = Engine(stop)
    with progress_bar("Solving", total, unit, shown=progress) as bar:
        counts = finished_chunks(
            lambda chunk: work(chunk, engine),
            chunks,
            threads=thread_count(jobs),
            stop=stop,
            heartbeat=bar.advance,
        )
        with contextlib.closing(counts):
            for count in counts:
                bar.advance(count)
