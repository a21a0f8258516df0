"""`Workbench`: a simulation built by clicking."""

import os
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets
import pandas as pd

from bridgelab.constraints.expression import Expression
from bridgelab.errors import InputError
from bridgelab.formats.write import write
from bridgelab.scripts.dealer_export import as_dealer
from bridgelab.widgets.model.background import TYPING_SECONDS, Background, Show
from bridgelab.widgets.model.code import as_python
from bridgelab.widgets.model.describing import describe
from bridgelab.widgets.model.feedback import feedback_on
from bridgelab.widgets.model.questions import question_of
from bridgelab.widgets.model.setup import Setup, load_setup, save_setup
from bridgelab.widgets.views.controls import Note, column, root
from bridgelab.widgets.views.deals_page import DealsPage
from bridgelab.widgets.views.files import FileView
from bridgelab.widgets.views.running import RunView
from bridgelab.widgets.views.table import TableView

_FORMATS = {
    ".pbn": "PBN, for bridge programs",
    ".lin": "LIN, for Bridge Base Online",
    ".csv": "CSV, for spreadsheets",
    ".html": "HTML, a hand record to print",
    ".parquet": "Parquet, for data tools",
}


class Workbench:
    """Describe the hands, ask a question, and get a plot and a file, all by clicking.

    Show it in a notebook. `setup` names a file that `save`, or its Save button, has written.

    >>> bench = bl.Workbench()
    >>> bench.where, bench.deals
    (None, None)
    """

    def __init__(self, setup: str | os.PathLike[str] | None = None) -> None:
        self._setup = Setup() if setup is None else load_setup(setup)
        self._feedback = Background(lambda error: self._table.show_problem(error))
        self._running = RunView(lambda: self._setup, self._run_changed)
        self._python, self._dealer = Note("bl-python"), Note("bl-dealer")
        self._table_place, self._deals_page = column([]), DealsPage()
        files = FileView("workbench", {".json": "JSON"}, "Save", self._save)
        files.add_loading(self._load, lambda: self._setup != self._saved)
        pages = {
            "Result": self._running.result,
            "Deals": self._deals_page.widget,
            "Export": FileView("deals", _FORMATS, "Export", self._export).widget,
            "Python": self._python.widget,
            "Dealer script": self._dealer.widget,
            "Set-up": files.widget,
        }
        self._tabs = ipywidgets.Tab(list(pages.values()), titles=list(pages))
        self._tabs.observe(lambda _: self._show_deals(), "selected_index")
        self._widget = root([self._table_place, self._running.controls, self._tabs], "bl-workbench")
        self._open(self._setup)

    @property
    def where(self) -> Expression | None:
        """The constraint as it now stands, fixed cards included; `None` if any deal fits."""
        return describe(self._setup).whole

    @property
    def deals(self) -> pd.DataFrame | None:
        """The table of the latest run, as far as it has got; `None` before the first."""
        return self._running.run.deals if self._running.run else None

    @property
    def code(self) -> str:
        """The Python that gives the same deals and answer."""
        return self._code(self._setup)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the set-up as JSON, for `Workbench(path)`."""
        setup = self._setup.snapshot()
        save_setup(setup, path)
        self._saved = setup

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return "Workbench: run this cell in a notebook to use it"

    def _open(self, setup: Setup) -> None:
        self._setup, self._saved = setup, setup.snapshot()
        self._table = TableView(setup, self._changed)
        self._table_place.children = [self._table.widget]
        self._changed()

    def _changed(self) -> None:
        self._running.setup_changed()
        self._refresh()

    def _refresh(self) -> None:
        def work(show: Show) -> None:
            setup = self._setup.snapshot()  # any later change starts newer work
            show(lambda: self._show_scripts(setup))
            described = describe(setup)
            feedback = feedback_on(setup, described)
            show(lambda: self._table.show_feedback(feedback))
            question_of(setup, described)

        self._feedback.start(work, patience=TYPING_SECONDS)

    def _code(self, setup: Setup) -> str:
        """A run that was stopped or made longer has a number of deals of its own."""
        run = self._running.run
        return as_python(setup, run.done if run and run.is_of(setup) else setup.num)

    def _show_scripts(self, setup: Setup) -> None:
        def condition() -> str:
            described = describe(setup)
            test = None if described.test is None else described.test.node
            return as_dealer(test, described.bits, setup.dealer, setup.vul)

        _show_script(
            self._python, "Paste this into a cell to do the same.", lambda: self._code(setup)
        )
        _show_script(self._dealer, "Paste this into the dealer of Bridge Base Online.", condition)

    def _run_changed(self) -> None:
        self._show_deals()
        self._refresh()

    def _show_deals(self) -> None:
        if self._tabs.children[self._tabs.selected_index or 0] is self._deals_page.widget:
            self._deals_page.show(self._running.run)

    def _export(self, path: Path) -> str:
        unfinished = ", all that are finished so far" if self._running.busy else ""
        if (deals := self.deals) is None:
            raise InputError("there are no deals yet: press Run first")
        write(deals, path)
        return f"Saved {len(deals):,} deals{unfinished}: {path}"

    def _save(self, path: Path) -> str:
        self.save(path)
        return f"Saved {path}"

    def _load(self, path: Path) -> str:
        self._open(load_setup(path))
        return f"Loaded {path}"


def _show_script(note: Note, advice: str, script: Callable[[], str]) -> None:
    try:
        note.html(f"<p>{advice}</p><pre>{escape(script())}</pre>")
    except InputError as error:
        note.warn(error)
