"""The Workbench's page of deals. A viewer solves one, so it is made only when it is looked at."""

import threading

from bridgelab.widgets.model.run import Run
from bridgelab.widgets.model.viewing import Position, Viewing
from bridgelab.widgets.views.controls import Note, column
from bridgelab.widgets.views.viewer import ViewerView


class DealsPage:
    def __init__(self) -> None:
        note = Note()
        note.say("Press Run, and the deals appear here.")
        self.widget = column([note.widget])
        self._viewer: ViewerView | None = None
        self._run: Run | None = None
        self._count = 0
        self._changing = threading.Lock()

    def show(self, run: Run | None) -> None:
        """A run that has only grown stays at the same deal and card."""
        with self._changing:
            deals = run.deals if run else None
            if run is None or deals is None or (run, len(deals)) == (self._run, self._count):
                return
            position = self._viewer.position if self._viewer and run is self._run else Position(0)
            if self._viewer:
                self._viewer.close()
            self._viewer = ViewerView(Viewing(deals, run.question.contract), position)
            self._run, self._count = run, len(deals)
            self.widget.children = [self._viewer.widget]
