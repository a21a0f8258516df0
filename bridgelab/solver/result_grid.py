"""The one stream of long work: a grid of results that fills on threads or on an executor.

It shows progress, saves to a checkpoint, stops early if asked to, and survives an interrupt.
"""

import contextlib
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.holding_measures import LENGTH
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.solver.engine import Engine, with_engine
from bridgelab.work.checkpoints import Checkpoint, open_checkpoint
from bridgelab.work.chunks import StopFlag, finished_chunks, thread_count
from bridgelab.work.executors import Workers, completed_chunks, workers_of
from bridgelab.work.interrupts import keeping_partial
from bridgelab.work.progress import progress_bar

Result = TypeVar("Result")
Cells: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Some cells of a grid, as their rows and their columns."""
Mask: TypeAlias = NDArray[np.bool_]
Task: TypeAlias = Callable[[Engine], NDArray[Any]]
"""Gives each of some cells a number from 0 to 127, or `UNSOLVED` after a stop. It must pickle."""
Folder: TypeAlias = str | os.PathLike[str]

LOCAL_DEALS, ENDING_DEALS, LONGEST_ENDING = 4, 256, 8
"""The most deals in a thread's chunk: of whole deals, and of endings up to that many tricks."""
REMOTE_CELLS = 4096
"""The most results in a chunk that is sent away: some seconds of work, to dwarf the sending."""
FEWEST_SHARES, SHARES_PER_WORKER = 128, 4
"""A chunk is at most one such share of what is left, so that the workers finish together."""


class WorkOptions(NamedTuple):
    """The options of every function that solves a table."""

    jobs: int | None
    progress: bool
    executor: Any
    checkpoint: Folder | None


class ResultGrid:
    """Small whole numbers: a row for each deal, and a column for each thing that may be asked.

    `together` groups the columns whose searches share a table, each in the order to solve them.
    `pose` makes the task that answers some cells. `subject` says what the columns mean, so that a
    checkpoint is not taken for another's.
    """

    def __init__(
        self,
        hands: NDArray[np.int64],
        asked: Mask,
        together: Sequence[NDArray[np.intp]],
        pose: Callable[[Cells], Task],
        subject: str,
        seed: object,
    ) -> None:
        self._hands, self._asked, self._together = hands, asked, together
        self._pose, self._subject, self._seed = pose, subject, seed
        self._checkpoint: Checkpoint | None = None
        self.found = np.full(asked.shape, UNSOLVED, dtype=np.int8)

    def solve(
        self,
        options: WorkOptions,
        finish: Callable[[], Result],
        advice: str,
        stages: Iterable[Mask] | None = None,
    ) -> Result:
        """Fill `found`, and return what `finish` makes of it, also when only some is filled.

        `advice` tells an interrupted user how to carry on. `stages` yields masks, of rows or of
        cells, that say what to solve next. Each is in `found` before the next is asked for, so a
        generator can choose by the results so far, or end the work early.
        """
        total = int(self._asked.sum())

        def salvage() -> tuple[Result, str]:
            left = self._unsolved().sum()
            hint = advice if options.checkpoint is None else "the same call carries on from there"
            return finish(), f"Stopped with {left:,} of {total:,} results to go; {hint}."

        with keeping_partial(salvage):
            self._fill(options, [self._asked] if stages is None else stages)
            return finish()

    def _fill(self, options: WorkOptions, stages: Iterable[Mask]) -> None:
        threads = thread_count(options.jobs)
        workers = None if options.executor is None else workers_of(options.executor)
        with contextlib.ExitStack() as stack:
            if options.checkpoint is not None:
                opened = open_checkpoint(options.checkpoint, self._hands, self._subject, self._seed)
                self._restore(stack.enter_context(opened))
            total = int(self._unsolved().sum())
            bar = stack.enter_context(
                progress_bar("Solving", total, "results", shown=options.progress)
            )
            for stage in stages:
                wanted = self._unsolved() & cell_mask(stage)
                if workers is None:
                    counts = self._on_threads(wanted, threads, bar.advance)
                else:
                    counts = self._remotely(wanted, workers, bar.advance)
                with contextlib.closing(counts):
                    for count in counts:
                        bar.advance(count)

    def _restore(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        saved, (rows, columns) = checkpoint.saved(), self._asked.shape
        saved = saved[(saved["row"] < rows) & (saved["column"] < columns)]
        self.found[saved["row"], saved["column"]] = saved["tricks"]

    def _on_threads(
        self, wanted: Mask, threads: int, beat: Callable[[], object]
    ) -> Generator[int, None, None]:
        stop = StopFlag()

        def work(cells: Cells) -> int:  # keeps its results even if an earlier chunk never ends
            return self._keep(cells, with_engine(self._pose(cells), stop))

        def size(deals_left: int, row: int) -> int:
            most = ENDING_DEALS if LENGTH.of(self._hands[row, 0]) <= LONGEST_ENDING else LOCAL_DEALS
            # A lone thread has none to finish together with, and each chunk costs it some time.
            return most if threads == 1 else chunk_size(deals_left, threads, most)

        shares = _shares(wanted, size)
        chunks = (cells for rows in shares for cells in self._grouped(wanted, rows))
        return finished_chunks(work, chunks, threads=threads, stop=stop, heartbeat=beat)

    def _remotely(
        self, wanted: Mask, workers: Workers, beat: Callable[[], object]
    ) -> Generator[int, None, None]:
        def size(deals_left: int, row: int) -> int:
            return chunk_size(deals_left, workers.threads, REMOTE_CELLS // wanted[row].sum())

        chunks = (_joined(self._grouped(wanted, rows)) for rows in _shares(wanted, size))
        tasks = ((cells, self._pose(cells)) for cells in chunks)
        results = completed_chunks(workers, with_engine, tasks, beat)
        with contextlib.closing(results):
            for cells, values in results:
                yield self._keep(cells, values)

    def _grouped(self, wanted: Mask, rows: NDArray[np.intp]) -> Iterator[Cells]:
        """Split the wanted cells of some rows into those whose searches share a table."""
        for columns in self._together:
            row_numbers, column_numbers = np.nonzero(wanted[np.ix_(rows, columns)])
            if len(row_numbers):
                yield rows[row_numbers], columns[column_numbers]

    def _keep(self, cells: Cells, values: NDArray[Any]) -> int:
        self.found[cells] = values
        if self._checkpoint:
            solved = values != UNSOLVED
            self._checkpoint.add(cells[0][solved], cells[1][solved], values[solved])
        return len(values)

    def _unsolved(self) -> Mask:
        return np.asarray(self._asked & (self.found == UNSOLVED))


def cell_mask(stage: Mask) -> Mask:
    """Shape a mask of rows so that it broadcasts over their cells."""
    return stage[:, np.newaxis] if stage.ndim == 1 else stage


def _joined(groups: Iterable[Cells]) -> Cells:
    rows, columns = map(np.concatenate, zip(*groups, strict=True))
    return rows, columns


def _shares(wanted: Mask, size: Callable[[int, int], int]) -> Iterator[NDArray[np.intp]]:
    """Split the rows that have work into runs. `size` takes the rows left, and the first one."""
    rows = np.flatnonzero(wanted.any(axis=1))
    while len(rows):
        count = size(len(rows), rows[0])
        yield rows[:count]
        rows = rows[count:]


def chunk_size(deals_left: int, workers: int, most_deals: int) -> int:
    """Choose how many deals the next chunk takes."""
    return max(1, min(deals_left // max(FEWEST_SHARES, SHARES_PER_WORKER * workers), most_deals))
