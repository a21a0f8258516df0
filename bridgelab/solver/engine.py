"""The memory of each thread's searches, and the way in to the kernel."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        self._words = np.empty((memory_cap - STATE.itemsize) // 8, dtype=np.int64)
        arena = self._words[-(self._words.ctypes.data // 8) % _CACHE_LINE_WORDS :]
        self._state = np.zeros(1, dtype=STATE)[0]
        self._state["stop_flag"] = stop.address
        self._state["arena"] = arena.ctypes.data
        self._state["arena_size"] = len(arena)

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


def ask(questions: NDArray[Any]) -> Sequence[int]:
    """Answer questions that share one table."""
    stop = StopFlag()
    answers: list[int] = on_worker(lambda: Engine(stop).answers(questions), stop).tolist()
    return answers
