"""Run, Stop and More, and the plot and report as they fill in."""

import base64
import io
import threading
import time
from collections.abc import Callable

import ipywidgets
from matplotlib.figure import Figure

from bridgelab.errors import InputError
from bridgelab.widgets.model.background import Background, Show
from bridgelab.widgets.model.run import Run
from bridgelab.widgets.model.setup import MOST_DEALS, Setup
from bridgelab.widgets.views.controls import Note, button, column, reveal, row, sized

REDRAW_SECONDS = 1.0
_switching = threading.Lock()  # the page and the run both set the buttons
_drawing = threading.Lock()  # matplotlib is not safe on two threads at once


class RunView:
    """`on_change` is called when a new run has its first deals, and when a run stops growing."""

    def __init__(self, setup_now: Callable[[], Setup], on_change: Callable[[], object]) -> None:
        self.run: Run | None = None
        self.busy = False
        self._setup_now, self._on_change = setup_now, on_change
        self._status, self._problem = Note("bl-status"), Note("bl-problem")
        self._outdated, self._picture, self._report = Note("bl-outdated"), Note(), Note("bl-report")
        self._background = Background(self._problem.warn)
        self._start = button("Run", lambda: self._begin(None), button_style="primary")
        self._stop = button("Stop", self._background.stop)
        self._more = button("More deals", lambda: self._begin(self.run), tooltip="Add to this run")
        self._bar = sized(ipywidgets.IntProgress(description="Progress"), 260)
        buttons = [self._start, self._stop, self._more, self._bar, self._status.widget]
        self.controls = column(
            [row(buttons, "bl-row"), self._problem.widget, self._outdated.widget]
        )
        self.result = column([self._picture.widget, self._report.widget])
        self._report.say("Press Run, and the answer appears here.")
        self._show_controls()

    def setup_changed(self) -> None:
        self._problem.say("")
        self._show_controls()

    def _show_controls(self) -> None:
        with _switching:
            outdated = self.run is not None and not self.run.is_of(self._setup_now())
            notice = "The set-up has changed. The result, deals and export are of the last run."
            self._outdated.html(f"<i>{notice}</i>" if outdated else "")
            self._start.disabled, self._stop.disabled = self.busy, not self.busy
            self._more.disabled = self.busy or outdated or self.run is None
            reveal(self._bar, self.busy)

    def _begin(self, run: Run | None) -> None:
        if self.busy:  # a second click that was already on its way
            return
        self.busy, setup = True, self._setup_now().snapshot()
        self.setup_changed()
        self._status.say("Starting…")

        def work(show: Show) -> None:
            try:
                self._extend(run or Run(setup), setup.num)
            except Exception:
                self._status.say("")
                raise
            finally:
                self.busy = False
                self._show_controls()

        self._background.start(work)

    def _extend(self, run: Run, count: int) -> None:
        goal, drawn_at, pause = run.done + count, 0.0, REDRAW_SECONDS
        if goal > MOST_DEALS:
            raise InputError(f"a run holds at most {MOST_DEALS:,} deals, and has {run.done:,}")
        self._bar.max, self._bar.value = goal, run.done

        def progressed() -> None:
            nonlocal drawn_at, pause
            if self.run is not run:  # only now, so that one which fails at once costs no other
                self.run = run
                self._show_controls()
                self._on_change()
            self._bar.value = run.done
            self._status.say(f"{run.done:,} of {goal:,} deals")
            if run.done < goal and (now := time.monotonic()) > drawn_at + pause:
                self._draw(run)
                drawn_at = time.monotonic()
                pause = max(REDRAW_SECONDS, 8 * (drawn_at - now))  # most of the time is for solving

        try:
            run.extend(count, progressed)
        finally:
            if self.run is run:
                self._draw(run)
                self._on_change()
            ending = "Finished" if run.done == goal else "Stopped at"
            self._status.say(f"{ending} {run.done:,} deal{'s' * (run.done != 1)}")

    def _draw(self, run: Run) -> None:
        found, png = run.found, io.BytesIO()
        with _drawing:
            figure = Figure(figsize=(7, 3.8), layout="constrained")
            run.question.draw(found, figure.subplots())
            figure.savefig(png, dpi=150)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        self._picture.html(f'<img src="{source}" alt="A plot of the result below" width="700">')
        self._report.html(run.question.report(found))
