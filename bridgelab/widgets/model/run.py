"""One run of a set-up, which can be stopped and made longer."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.comparison import Comparison
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.stream import MOST_REFUSALS, deal_batches, deal_slices
from bridgelab.errors import NoDealsError
from bridgelab.frames.boards import board_numbers
from bridgelab.frames.table import table_of, with_boards
from bridgelab.widgets.model.describing import describe
from bridgelab.widgets.model.feedback import conflict_problem
from bridgelab.widgets.model.questions import question_of
from bridgelab.widgets.model.setup import Setup
from bridgelab.work.chunks import StopFlag, thread_count


class Run:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup.snapshot()
        self._described = describe(self.setup)
        self.question = question_of(self.setup, self._described)
        self._parts: list[Any] = []
        self.done = 0
        self._goal = 0

    @property
    def found(self) -> Any:
        """The answer on the deals that are done: a table or a `Comparison`; at first `None`."""
        parts = self._parts.copy()
        # Short of the number that was asked for, someone may stop on liking what they see.
        growing = self.done != self._goal
        return self.question.join(parts, growing=growing) if parts else None

    @property
    def deals(self) -> pd.DataFrame | None:
        found = self.found
        return found.deals if isinstance(found, Comparison) else found

    def is_of(self, setup: Setup) -> bool:
        """Whatever its number of deals."""
        return self.setup == setup.model_copy(update={"num": self.setup.num})

    def extend(self, count: int, on_progress: Callable[[], object]) -> None:
        """Add this many deals, in order. What is done stays done, however this ends."""
        self._goal = self.done + count
        test = self._described.test
        try:
            sampler = sampler_for(None if test is None else test.node, self._described.bits)
        except NoDealsError:
            raise conflict_problem(self._described) from None
        batches = deal_batches(
            sampler,
            self.setup.seed,
            range(self.done, self.done + count),
            max_tries=MOST_REFUSALS,
            threads=thread_count(None),
            stop=StopFlag(),
        )
        with contextlib.closing(deal_slices(batches, thread_count(None))) as slices:
            for part in slices:
                if len(part.deals):
                    self._answer(part.deals)
                    on_progress()

    def _answer(self, hands: NDArray[np.int64]) -> None:
        rows = pd.RangeIndex(self.done, self.done + len(hands))
        table = table_of(hands).set_axis(rows)
        table.insert(0, "board", board_numbers(len(hands)) + self.done)
        table = with_boards(table, dealer=self.setup.dealer or None, vul=self.setup.vul or None)
        table.attrs["seed"] = self.setup.seed
        self._parts.append(self.question.answer(table))
        self.done += len(hands)
