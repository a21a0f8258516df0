"""What every question does: read its entries, find its answer, and write itself as Python."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

import pandas as pd

from bridgelab.cards.contract import Contract
from bridgelab.dealing.stream import SLICE_SECONDS
from bridgelab.errors import InputError
from bridgelab.widgets.model.workbench.answers import Answer, Progress
from bridgelab.widgets.model.workbench.describing import Described, describe
from bridgelab.widgets.model.workbench.mistakes import Mistakes
from bridgelab.widgets.model.workbench.python_code import with_imports
from bridgelab.widgets.model.workbench.setup import MOST_DEALS, Setup

MOST_UNTIL_SURE = 10_000
"""A run that is still not sure ends at this many deals."""
USUAL_DEALS = 1000
"""For code that is asked for before a run has settled the number."""


class Question(ABC):
    """A set-up, read for one kind of question. It can be answered if it has no `mistakes`."""

    title: ClassVar[str]
    button: ClassVar[str]
    advice: ClassVar[str]
    contract: Contract | None = None
    """The one to view the deals in."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.mistakes = setup, Mistakes()
        self.descriptions = self._describe()
        """The kinds of deal that it is about, by name. Most questions have one, with no name."""
        self._read()

    @property
    def described(self) -> Described:
        return next(iter(self.descriptions.values()))

    def english(self) -> list[str]:
        """Say what deals it is about."""
        return self.described.english() or ["Any deal."]

    def check(self, samples: pd.DataFrame) -> None:  # noqa: B027
        """Note any mistakes that only some deals can show."""

    def code(self, count: int = 0) -> str:
        """The Python that gives the same answer, from so many deals if a run has settled that."""
        return with_imports(self._code(count or self.setup.num or USUAL_DEALS))

    def deals(self, found: Any) -> pd.DataFrame | None:
        """The table behind what was found, if there is one."""
        return found if isinstance(found, pd.DataFrame) else None

    @abstractmethod
    def asked(self) -> str:
        """The question itself, in a few words."""

    @abstractmethod
    def steps(self, before: Progress | None) -> Iterator[Progress]:
        """Work toward the answer, from the start or from where an earlier call got to."""

    @abstractmethod
    def answer(self, progress: Progress) -> Answer: ...

    def _describe(self) -> dict[str, Described]:
        return {"": describe(self.setup, self.mistakes)}

    def _read(self) -> None:  # noqa: B027
        """Read the question's own entries."""

    @abstractmethod
    def _code(self, count: int) -> list[str]: ...


class Simulation(Question):
    """A question that is answered a slice of deals at a time, until the answer is sure."""

    smallest_slice: ClassVar[int] = 2

    def steps(self, before: Progress | None) -> Iterator[Progress]:
        found, done = (before.found, before.done) if before else (None, 0)
        goal, size, table = self._goal(before), self.smallest_slice, pd.DataFrame()
        while True:
            end = min(done + size, goal or _next_look(done))
            if end > len(table):
                wanted = min(max(4 * end, 32), goal or MOST_UNTIL_SURE)
                table = self.described.deal(wanted, self.setup.seed)
            started = time.monotonic()
            part = self._solve(table.iloc[done:end])
            pace = (end - done) / max(time.monotonic() - started, 1e-6)
            size = max(self.smallest_slice, min(int(pace * SLICE_SECONDS), 4 * size))
            found = part if found is None else self._join(found, part)
            is_sure = not goal and end == _next_look(done) and self._is_sure(found)
            done = end
            ending = "Sure after" if is_sure else "Finished" * (done == (goal or MOST_UNTIL_SURE))
            yield Progress(found, done, ending, goal)
            if ending:
                return

    def _goal(self, before: Progress | None) -> int:
        """The deals to reach, or 0 for as many as it takes. A finished run gets as many again."""
        if before is None:
            return self.setup.num or 0
        goal = before.done + (self.setup.num or before.done) if before.ending else before.goal
        if goal > MOST_DEALS:
            raise InputError(f"a run holds at most {MOST_DEALS:,} deals, and has {before.done:,}")
        return goal

    def _code(self, count: int) -> list[str]:
        dealing = f"deals = {self.described.dealing_code(count, self.setup.seed)}"
        return [*self.described.definitions(), dealing, *self._solving_code()]

    def _join(self, found: Any, part: Any) -> Any:
        return pd.concat([found, part])

    @abstractmethod
    def _solve(self, deals: pd.DataFrame) -> Any: ...

    @abstractmethod
    def _is_sure(self, found: Any) -> bool: ...

    @abstractmethod
    def _solving_code(self) -> list[str]: ...


def _next_look(done: int) -> int:
    """When next to ask if the answer is sure. The clock has no part in it, so a seed fixes it."""
    step = 50 * (1 + done // 1000)
    return min((done // step + 1) * step, MOST_UNTIL_SURE)
