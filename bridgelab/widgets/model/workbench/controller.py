"""Answers each edit at once, and lets the feedback and the runs catch up on threads."""

import threading
from collections.abc import Sequence
from typing import Any, Protocol

import pandas as pd

from bridgelab.cards.contract import Contract
from bridgelab.errors import InputError, collected_warnings
from bridgelab.widgets.model.background import Background, Data, Show, in_words
from bridgelab.widgets.model.uploads import uploaded_deals
from bridgelab.widgets.model.workbench import editing
from bridgelab.widgets.model.workbench.answers import Selection
from bridgelab.widgets.model.workbench.catalogue import example_of, question_of
from bridgelab.widgets.model.workbench.downloads import File, deals_file, manual_file, setup_file
from bridgelab.widgets.model.workbench.feedback import feedback_on
from bridgelab.widgets.model.workbench.questions import Question
from bridgelab.widgets.model.workbench.run import Run
from bridgelab.widgets.model.workbench.scene import entries, run_in_full, run_summary
from bridgelab.widgets.model.workbench.setup import Setup, parse_setup

MOST_RUNS = 20
"""Beyond this many, the oldest is forgotten."""
_NO_FEEDBACK: Data = {
    **{name: [] for name in ("english", "odds", "samples", "warnings", "scripts")},
    **{name: {} for name in ("readings", "wrong", "missing", "doubts")},
}


class Page(Protocol):
    """What the controller asks of its view."""

    def draw(self, scene: Data) -> None: ...

    def download(self, file: File, asker: str) -> None:
        """Give a file to the one view that asked for it."""

    def view(self, deals: pd.DataFrame | None, contract: Contract | None = None) -> None:
        """Open the viewer on some deals, or put it away."""


class Controller:
    """Owns the set-up and the runs. Each `do_` method is an action that the page can send."""

    def __init__(self, setup: Setup, page: Page) -> None:
        self.setup, self._page = setup, page
        self.runs: list[Run] = []
        self._shown: Run | None = None
        self._feedback: Data = {**_NO_FEEDBACK, "pending": True}
        self._question: Question | None = None
        """The one that the feedback is about."""
        self._replaced: tuple[str, Setup] | None = None
        """What took the place of all the entries, and what they were."""
        self._refused: dict[str, str] = {}
        self._ticket = self._problem = self._viewing = ""
        self._is_touched = self._insists = False
        # A Background holds its own lock while it shows its work, so start none under this one.
        self._drawing = threading.Lock()
        self._feedback_work, self._run_work = Background(self._fail), Background(self._fail)
        self._file_work = Background(self._fail)

    def start(self) -> None:
        self._redraw()
        self._feedback_work.start(self._give_feedback)

    def close(self) -> None:
        for work in (self._feedback_work, self._run_work, self._file_work):
            work.stop()

    def act(self, action: str, *values: Any, ticket: str = "") -> None:
        """Do an action. An error is drawn, since one that is raised would show nowhere.

        The scene carries the latest ticket, so that the page can tell when it is up to date.
        """
        before = self.setup
        self._problem, self._refused = "", {}
        try:
            getattr(self, f"do_{action}")(*values)
        except Exception as error:
            self._problem = in_words(error)
        self._ticket = ticket
        if self.setup == before:
            self._redraw()
        else:
            self._is_touched, self._insists = True, False
            self._feedback = {**self._feedback, "pending": True}
            self.start()

    def code(self, question: Question) -> str:
        """The Python for a question, with the number of deals of its latest run."""
        results = [run.result for run in self.runs if run.result and run.setup == question.setup]
        return question.code(results[-1].progress.done if results else 0)

    def do_edit(self, path: Sequence[str | int], value: Any) -> None:
        try:
            self._change(editing.edit(self.setup, path, value))
        except InputError as error:
            self._refused = {".".join(map(str, path)): in_words(error)}

    def do_toggle_card(self, seat: str, card: str) -> None:
        self._change(editing.toggle_card(self.setup, seat, card))

    def do_call(self, call: str) -> None:
        self._change(editing.make_call(self.setup, call))

    def do_take_back_call(self) -> None:
        self._change(editing.take_back_call(self.setup))

    def do_upload_system(self, side: str, name: str, content: bytes) -> None:
        self._change(editing.use_system_file(self.setup, side, name, content))

    def do_load_example(self) -> None:
        self._replace(example_of(self.setup.question), "The example is loaded.")

    def do_clear(self) -> None:
        self._replace(Setup(question=self.setup.question), "The entries are cleared.")

    def do_restore(self, text: str) -> None:
        """Take the entries that the browser kept from before the kernel was restarted."""
        self._replace(parse_setup(text.encode(), "last entries"), "Your last entries are back.")

    def do_upload_setup(self, name: str, content: bytes) -> None:
        self._replace(parse_setup(content, name), f"{name} is loaded.")

    def do_bring_back(self, number: int) -> None:
        self._shown = self._run(number)
        self._replace(self._shown.setup, f"The entries of run {number} are back.")

    def do_undo(self) -> None:
        if self._replaced:
            self._change(self._replaced[1])

    def do_run(self) -> None:
        feedback = self._feedback
        if not feedback["pending"] and (feedback["wrong"] or feedback["missing"]):
            self._insists = True
        elif not any(run.is_going and run.setup == self.setup for run in self.runs):
            run = Run(self.setup, self.runs[-1].number + 1 if self.runs else 1)
            self.runs = [*self.runs, run]
            self._advance(run)

    def do_more(self, number: int) -> None:
        if not (run := self._run(number)).is_going:
            self._advance(run)

    def do_stop(self) -> None:
        self._run_work.stop()

    def do_show_run(self, number: int) -> None:
        self._shown = self._run(number)

    def do_view(self, number: int, label: str | None = None) -> None:
        """Open the deals of one bar of a run's plot, or else all of them."""
        run = self._run(number)
        assert run.result
        if label is None:
            table = self._deals_of(run)
            selection = Selection(f"Run {number}", lambda: table, run.result.question.contract)
        else:
            bars = run.result.answer.bars
            (selection,) = (bar.selection for bar in bars if bar.selection and bar.label == label)
        self._view(selection)

    def do_upload_deals(self, name: str, content: bytes) -> None:
        self._view(Selection(name, lambda: uploaded_deals([(name, content)])))

    def do_close_viewer(self) -> None:
        self._file_work.start(lambda _: None)  # so that deals on their way are not shown
        self._viewing = ""
        self._page.view(None)

    def do_download_deals(self, number: int, name: str, asker: str) -> None:
        deals = self._deals_of(self._run(number))
        self._file_work.start(lambda _: self._page.download(deals_file(deals, name), asker))

    def do_download_setup(self, asker: str) -> None:
        self._page.download(setup_file(self.setup), asker)

    def do_open_manual(self, asker: str) -> None:
        self._file_work.start(lambda _: self._page.download(manual_file(), asker))

    def _change(self, setup: Setup) -> None:
        self.setup, self._replaced = setup, None

    def _replace(self, setup: Setup, notice: str) -> None:
        self.setup, self._replaced = setup, (notice, self.setup)

    def _run(self, number: int) -> Run:
        return next(run for run in self.runs if run.number == number)

    def _deals_of(self, run: Run) -> pd.DataFrame:
        if (deals := run.deals) is None:
            raise InputError(f"run {run.number} has no deals")
        return deals

    def _advance(self, run: Run) -> None:
        def work(_: Show) -> None:
            try:
                run.advance(self._redraw)
            finally:
                with self._drawing:
                    run.is_going = False
                    self.runs = [one for one in self.runs if one.result or one.is_going]
                    self.runs = self.runs[-MOST_RUNS:]
                self._redraw()

        self._shown, self._replaced, run.is_going = run, None, True
        self._run_work.start(work)

    def _give_feedback(self, show: Show) -> None:
        question = question_of(self.setup)  # any later edit starts newer work

        def update(news: Data) -> None:
            if question.setup == self.setup:
                self._question = question
                self._feedback = {**self._feedback, **news}
                self._redraw()

        for news in feedback_on(question):
            show(lambda: update(news))  # noqa: B023 (it is called at once)
        show(lambda: update({"pending": False}))

    def _view(self, selection: Selection) -> None:
        def work(show: Show) -> None:
            with collected_warnings() as warnings:
                deals = selection.deals()

            def open_viewer() -> None:
                self._problem = "\n".join(warnings)
                self._page.view(deals, selection.contract)
                self._viewing = f"{selection.words}: {len(deals):,} deal{'s' * (len(deals) != 1)}"
                self._redraw()

            show(open_viewer)

        self._file_work.start(work)

    def _fail(self, error: Exception) -> None:
        self._problem = in_words(error)
        self._redraw()

    def _redraw(self) -> None:
        with self._drawing:
            ticket = self._ticket  # read first, so that it is never newer than the set-up
            setup, runs, question = self.setup, self.runs, self._question
            shown = self._shown if self._shown in runs else runs[-1] if runs else None
            earlier = [run for run in runs if shown and run.can_be_set_beside(shown)]
            self._page.draw(
                {
                    **entries(setup),
                    "feedback": self._feedback,
                    "refused": self._refused,
                    "insists": self._insists,
                    "code": self.code(question) if question and not question.mistakes else "",
                    "runs": [*map(run_summary, runs)],
                    "shown": shown and run_in_full(shown, setup),
                    "before": run_in_full(earlier[-1], setup) if earlier else None,
                    "viewing": self._viewing,
                    "notice": self._replaced[0] if self._replaced else "",
                    "problem": self._problem,
                    "touched": self._is_touched,
                    "ticket": ticket,
                }
            )
