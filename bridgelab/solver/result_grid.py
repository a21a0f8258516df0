"""Filling in a sheet of results: on threads or an executor, with progress and a checkpoint."""

import contextlib
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.holding_measures import LENGTH
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.solver.engine import Engine, answer_anywhere
from bridgelab.solver.questions import Questions
from bridgelab.work.checkpoints import Checkpoint, open_checkpoint
from bridgelab.work.chunks import StopFlag, finished_chunks, thread_count
from bridgelab.work.executors import Workers, completed_chunks, workers_of
from bridgelab.work.interrupts import keeping_partial
from bridgelab.work.progress import progress_bar

Result = TypeVar("Result")
Cells: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]
Folder: TypeAlias = str | os.PathLike[str]

LOCAL_DEALS, REMOTE_DEALS = 4, 64
"""In a chunk, which asks about one strain. Sending a chunk away has a cost to be spread."""
ENDING_DEALS, LONGEST_ENDING = 256, 8


class WorkOptions(NamedTuple):
    """The options of every function that solves a table."""

    jobs: int | None
    progress: bool
    executor: Any
    checkpoint: Folder | None


class ResultGrid:
    """Declarer's totals: a row for each deal, and a column for each thing that may be asked.

    `together` groups the columns whose searches share a table, each in the order to solve them.
    `subject` says what the columns mean, so that a checkpoint is not taken for another's.
    """

    def __init__(
        self,
        hands: NDArray[np.int64],
        asked: NDArray[np.bool_],
        together: Sequence[NDArray[np.intp]],
        pose: Callable[[Cells], Questions],
        subject: str,
        seed: object,
    ) -> None:
        self._hands, self._asked, self._together = hands, asked, together
        self._pose, self._subject, self._seed = pose, subject, seed
        self._checkpoint: Checkpoint | None = None
        self.found = np.full(asked.shape, UNSOLVED, dtype=np.int8)

    def solve(self, running: WorkOptions, finish: Callable[[], Result], advice: str) -> Result:
        """`finish` makes the result from `found`, also when only some of it is filled."""
        total = int(self._asked.sum())

        def salvage() -> tuple[Result, str]:
            left = self._unsolved().sum()
            hint = advice if running.checkpoint is None else "the same call carries on from there"
            return finish(), f"Stopped with {left:,} of {total:,} results to go; {hint}."

        with keeping_partial(salvage):
            self._fill(running)
            return finish()

    def _fill(self, running: WorkOptions) -> None:
        threads = thread_count(running.jobs)
        workers = None if running.executor is None else workers_of(running.executor)
        with contextlib.ExitStack() as stack:
            if running.checkpoint is not None:
                opened = open_checkpoint(running.checkpoint, self._hands, self._subject, self._seed)
                self._restore(stack.enter_context(opened))
            total = int(self._unsolved().sum())
            bar = stack.enter_context(
                progress_bar("Solving", total, "results", shown=running.progress)
            )
            if workers is None:
                counts = self._on_threads(threads, bar.advance)
            else:
                counts = self._remotely(workers, bar.advance)
            for count in stack.enter_context(contextlib.closing(counts)):
                bar.advance(count)

    def _restore(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        saved, (rows, columns) = checkpoint.saved(), self._asked.shape
        saved = saved[(saved["row"] < rows) & (saved["column"] < columns)]
        self.found[saved["row"], saved["column"]] = saved["tricks"]

    def _on_threads(self, threads: int, beat: Callable[[], object]) -> Generator[int, None, None]:
        stop = StopFlag()
        engine = Engine(stop)

        def work(cells: Cells) -> int:  # keeps its results even if an earlier chunk never ends
            posed = self._pose(cells)
            return self._keep(cells, posed.totals(engine.answers(posed.questions)))

        chunks = self._chunks(LOCAL_DEALS)
        return finished_chunks(work, chunks, threads=threads, stop=stop, heartbeat=beat)

    def _remotely(self, workers: Workers, beat: Callable[[], object]) -> Generator[int, None, None]:
        posing = ((cells, self._pose(cells)) for cells in self._chunks(REMOTE_DEALS))
        tasks = (((cells, posed), posed.questions) for cells, posed in posing)
        results = completed_chunks(workers, answer_anywhere, tasks, beat)
        with contextlib.closing(results):
            for (cells, posed), answers in results:
                yield self._keep(cells, posed.totals(answers))

    def _keep(self, cells: Cells, totals: NDArray[np.int64]) -> int:
        self.found[cells] = totals
        if self._checkpoint:
            solved = totals != UNSOLVED
            self._checkpoint.add(cells[0][solved], cells[1][solved], totals[solved])
        return len(totals)

    def _unsolved(self) -> NDArray[np.bool_]:
        return np.asarray(self._asked & (self.found == UNSOLVED))

    def _chunks(self, most_deals: int) -> Iterator[Cells]:
        unsolved = self._unsolved()
        rows = np.flatnonzero(unsolved.any(axis=1))
        while len(rows):
            count = chunk_size(len(rows), LENGTH.of(self._hands[rows[0], 0]), most_deals)
            taken, rows = rows[:count], rows[count:]
            for columns in self._together:
                row_numbers, column_numbers = np.nonzero(unsolved[np.ix_(taken, columns)])
                if len(row_numbers):
                    yield taken[row_numbers], columns[column_numbers]


def chunk_size(deals_left: int, cards: int, most_deals: int) -> int:
    """Chunks shrink toward the end, so that the workers finish together."""
    most = ENDING_DEALS if cards <= LONGEST_ENDING else most_deals
    return int(np.clip(deals_left // 128, 1, most))
