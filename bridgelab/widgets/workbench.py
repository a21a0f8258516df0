"""`Workbench`: bridge questions, asked by clicking."""

import os
from typing import Any

import ipywidgets
import pandas as pd

from bridgelab.constraints.expression import Expression
from bridgelab.widgets.model.workbench.catalogue import question_of
from bridgelab.widgets.model.workbench.describing import describe
from bridgelab.widgets.model.workbench.mistakes import Mistakes
from bridgelab.widgets.model.workbench.setup import load_setup, save_setup
from bridgelab.widgets.views.bench_page import BenchPage


class Workbench(ipywidgets.VBox):  # type: ignore[misc]
    """Choose a question, enter your hand, click the auction, and read the answer.

    Show it in a notebook, alone or inside an ipywidgets box. `setup` names a file that `save` has
    written, or that was downloaded from a Workbench.

    >>> bench = bl.Workbench()
    >>> bench.where, bench.deals
    (None, None)
    """

    def __init__(self, setup: str | os.PathLike[str] | None = None) -> None:
        loaded = None if setup is None else load_setup(setup)
        super().__init__(layout={"width": "100%"})
        self._page = BenchPage(self, loaded)
        self._controller = self._page.controller

    @property
    def where(self) -> Expression | None:
        """The constraint as it now stands, fixed cards included; `None` if any deal fits."""
        mistakes = Mistakes()
        described = describe(self._controller.setup, mistakes)
        mistakes.refuse()
        return described.whole

    @property
    def deals(self) -> pd.DataFrame | None:
        """The table of the latest run that has one, as far as it has got; `None` before that."""
        tables = (run.deals for run in reversed(self._controller.runs))
        return next((table.copy() for table in tables if table is not None), None)

    @property
    def code(self) -> str:
        """The Python that gives the same deals and answer."""
        question = question_of(self._controller.setup)
        question.mistakes.refuse()
        return self._controller.code(question)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the set-up as JSON, for `Workbench(path)`."""
        save_setup(self._controller.setup, path)

    def close(self) -> None:
        """Stop any run, and take the Workbench off the page."""
        if page := getattr(self, "_page", None):  # one whose set-up was refused is closed too
            page.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._page.obstacle:
            return {"text/plain": self._page.obstacle}
        return super()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return "Workbench: run this cell in a notebook to use it"
