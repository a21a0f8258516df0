"""The Workbench's page of deals. A viewer solves one, so it is made only when it is looked at."""

import threading

from bridgelab.widgets.deal_viewer import DealViewer
from bridgelab.widgets.model.run import Run
from bridgelab.widgets.views.controls import Note, column


class DealsPage:
    def __init__(self) -> None:
        note = Note()
        note.say("Press Run, and the deals appear here.")
        self.widget = column([note.widget])
        self._viewer: DealViewer | None = None
        self._run: Run | None = None
        self._count = 0
        self._changing = threading.Lock()

    def show(self, run: Run | None) -> None:
        """A run that has only grown stays at the same deal and card."""
        with self._changing:
            deals = run.deals if run else None
            if run is None or deals is None or (run, len(deals)) == (self._run, self._count):
                return
            self._viewer = self._viewer or DealViewer()
            self._viewer._controller.open(deals, run.question.contract, grown=run is self._run)
            self._run, self._count = run, len(deals)
            self.widget.children = [self._viewer]
