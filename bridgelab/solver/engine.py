"""The memory of each thread's searches, and the way in to the kernel."""

import functools
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.native.jit import Record
from bridgelab.solver.driver import UNANSWERED, answer
from bridgelab.solver.state import STATE
from bridgelab.work.chunks import StopFlag, on_worker

MEMORY_CAP = 256 * 10**6
"""Bytes for each thread. Pages are touched only as they are needed."""
_CACHE_LINE_WORDS = 8


class Engine(threading.local):
    """Each thread that uses an engine gets memory of its own, until the engine is dropped."""

    def __init__(self, stop: StopFlag, memory_cap: int = MEMORY_CAP) -> None:
        self._stop = stop
        self._memory_cap = memory_cap

    @functools.cached_property
    def _state(self) -> Record:
        self._words = np.empty((self._memory_cap - STATE.itemsize) // 8, dtype=np.int64)
        arena = self._words[-(self._words.ctypes.data // 8) % _CACHE_LINE_WORDS :]
        state = np.zeros(1, dtype=STATE)[0]
        state["stop_flag"] = self._stop.address
        state["arena"] = arena.ctypes.data
        state["arena_size"] = len(arena)
        return state

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def cards_played(self) -> int:
        """By this thread's searches so far: a measure of work that no machine changes."""
        return int(self._state["cards_played"])

    def answers(self, questions: NDArray[Any]) -> NDArray[np.int64]:
        """The tricks of each leader's side, or `UNANSWERED` after a stop.

        Nothing is checked from here on: the hands must be of one size and share no card.
        """
        answers = np.full(len(questions), UNANSWERED, dtype=np.int64)
        answer(self._state, questions, answers)
        return answers


def ask(questions: NDArray[Any]) -> NDArray[np.int64]:
    """Answer questions with an engine of their own."""
    stop = StopFlag()
    return on_worker(lambda: Engine(stop).answers(questions), stop)
