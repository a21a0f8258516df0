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
_drawing = threading.Lock()  # matplotlib is not safe on two threads at once


class RunView:
    """`on_end` is called whenever a run has stopped growing."""

    def __init__(self, setup_now: Callable[[], Setup], on_end: Callable[[], object]) -> None:
        self.run: Run | None = None
        self._setup_now, self._on_end = setup_now, on_end
        self._status, self._outdated, self._report = Note("bl-status"), Note(), Note("bl-report")
        self.background = Background(self._status.warn)
        self._start = button("Run", self._run_afresh, button_style="primary")
        self._stop = button("Stop", self.background.stop)
        self._more = button("More deals", self._run_on, tooltip="Add to the same run")
        self._bar = sized(ipywidgets.IntProgress(description="Progress"), 260)
        self._picture = Note()
        self.controls = row(
            [self._start, self._stop, self._more, self._bar, self._status.widget], "bl-row"
        )
        self.result = column([self._outdated.widget, self._picture.widget, self._report.widget])
        self._report.say("Press Run, and the answer appears here.")
        self._show_busy(False)

    def show_whether_outdated(self) -> None:
        changed = self.run and not self.run.is_of(self._setup_now())
        notice = "The set-up has changed since this run. Press Run to use the new one."
        self._outdated.html(f"<i>{notice}</i>" if changed else "")

    def _run_afresh(self) -> None:
        self._begin(lambda: Run(self._setup_now()))

    def _run_on(self) -> None:
        if run := self.run:
            self._begin(lambda: run)

    def _begin(self, make_run: Callable[[], Run]) -> None:
        if self._start.disabled:  # a second click that was already on its way
            return
        self._show_busy(True)
        self._status.say("Starting…")
        count = self._setup_now().count

        def work(show: Show) -> None:
            try:
                self._extend(make_run(), count)
            finally:
                self._show_busy(False)

        self.background.start(work)

    def _extend(self, run: Run, count: int) -> None:
        goal, drawn_at, pause = run.done + count, 0.0, REDRAW_SECONDS
        if goal > MOST_DEALS:
            raise InputError(f"a run holds at most {MOST_DEALS:,} deals, and has {run.done:,}")
        self._bar.max, self._bar.value = goal, run.done

        def progressed() -> None:
            nonlocal drawn_at, pause
            self.run = run  # only now, so that a run which fails at once costs no earlier one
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
                self._on_end()
            ending = "Finished" if run.done == goal else "Stopped at"
            self._status.say(f"{ending} {run.done:,} deals")

    def _draw(self, run: Run) -> None:
        found, png = run.found, io.BytesIO()
        with _drawing:
            figure = Figure(figsize=(7, 3.8), layout="constrained")
            run.question.draw(found, figure.subplots())
            figure.savefig(png, dpi=150)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        self._picture.html(f'<img src="{source}" alt="A plot of the result below" width="700">')
        self._report.html(run.question.report(found))
        self.show_whether_outdated()

    def _show_busy(self, busy: bool) -> None:
        self._start.disabled, self._stop.disabled = busy, not busy
        self._more.disabled = busy or self.run is None
        reveal(self._bar, busy)
