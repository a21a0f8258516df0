"""One run of a set-up, which can be stopped and made longer."""

import time
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from bridgelab.widgets.model.workbench.answers import Answer, Progress
from bridgelab.widgets.model.workbench.catalogue import question_of
from bridgelab.widgets.model.workbench.questions import Question
from bridgelab.widgets.model.workbench.setup import Setup

REDRAW_SECONDS = 0.4


class Result(NamedTuple):
    """These change together, so the count on the page is always that of the figures."""

    question: Question
    progress: Progress
    answer: Answer
    english: list[str]


class Run:
    def __init__(self, setup: Setup, number: int) -> None:
        self.setup, self.number = setup, number
        self.result: Result | None = None
        self.is_going = True

    @property
    def deals(self) -> pd.DataFrame | None:
        result = self.result
        return result.question.deals(result.progress.found) if result else None

    def can_be_set_beside(self, later: "Run") -> bool:
        """Whether this is an earlier answer to the same kind of question."""
        is_alike = self.setup.question == later.setup.question
        return is_alike and self.number < later.number and self.result is not None

    def advance(self, on_change: Callable[[], object]) -> None:
        """Start, carry on or add more deals. What is done stays done, however this ends."""
        question = self.result.question if self.result else question_of(self.setup)
        question.mistakes.refuse()
        english, due = question.english(), 0.0
        progress = self.result.progress if self.result else None

        def publish(latest: Progress) -> None:
            self.result = Result(question, latest, question.answer(latest), english)

        try:
            for progress in question.steps(progress):  # noqa: B020
                if (now := time.monotonic()) > due and not progress.ending:
                    publish(progress)
                    on_change()
                    # Most of the time is for solving, however long an answer takes to write.
                    due = now + max(REDRAW_SECONDS, 8 * (time.monotonic() - now))
        finally:
            if progress:
                publish(progress)
