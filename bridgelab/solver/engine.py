"""The memory of each thread's searches, and the way in to the kernel."""

import functools
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.native.jit import Record
from bridgelab.native.vectors import VECTOR_BYTES
from bridgelab.solver.compiled.move_order import WEIGHTS_FILE
from bridgelab.solver.compiled.state import STATE
from bridgelab.solver.compiled.trick_counts import UNANSWERED, answer
from bridgelab.work.chunks import StopFlag, on_worker

MEMORY_CAP = 250 * 10**6
"""Bytes for each thread, which then stays within 256 MB. Pages are touched only when needed."""
_CACHE_LINE = 64
_VIEW_BYTES = 14 * 4 * VECTOR_BYTES


class Engine(threading.local):
    """Each thread that uses an engine gets memory of its own, until the engine is dropped."""

    def __init__(
        self, stop: StopFlag, memory_cap: int = MEMORY_CAP, weights: NDArray[np.int16] | None = None
    ) -> None:
        self._stop = stop
        self._memory_cap = memory_cap
        self._weights = _fitted_weights() if weights is None else weights

    @functools.cached_property
    def state(self) -> Record:
        """One block holds the weights, the views and the arena, each at the start of a line."""
        self._memory = np.empty(self._memory_cap - STATE.itemsize, dtype=np.uint8)
        free = self._memory[-self._memory.ctypes.data % _CACHE_LINE :]
        weights, views, arena = np.split(free, np.cumsum([self._weights.nbytes, _VIEW_BYTES]))
        weights.view(np.int16)[:] = self._weights.ravel()
        state = np.zeros(1, dtype=STATE)[0]
        state["stop_flag"] = self._stop.address
        state["weights"], state["views"] = weights.ctypes.data, views.ctypes.data
        state["arena"], state["arena_size"] = arena.ctypes.data, arena.nbytes // 8
        return state

    @property
    def cards_played(self) -> int:
        """By this thread's searches so far: a measure of work that no machine changes."""
        return int(self.state["cards_played"])

    def answers(self, questions: NDArray[Any]) -> NDArray[np.int64]:
        """The tricks of each leader's side, or `UNANSWERED` after a stop.

        Nothing is checked from here on: the hands must be of one size and share no card.
        """
        answers = np.full(len(questions), UNANSWERED, dtype=np.int64)
        answer(self.state, questions, answers)
        return answers


@functools.cache
def _fitted_weights() -> NDArray[np.int16]:
    return np.asarray(np.load(WEIGHTS_FILE), dtype=np.int16)


def ask(questions: NDArray[Any]) -> NDArray[np.int64]:
    """Answer questions with an engine of their own."""
    stop = StopFlag()
    return on_worker(lambda: Engine(stop).answers(questions), stop)


_NEVER_STOPPED = Engine(StopFlag())


def answer_anywhere(questions: NDArray[Any]) -> NDArray[np.int64]:
    """What an executor's workers call. Each of their threads keeps its memory for the next call."""
    return _NEVER_STOPPED.answers(questions)
