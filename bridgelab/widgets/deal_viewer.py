"""`DealViewer`: a card table, on which boards are replayed, reviewed and tried."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import anywidget
import pandas as pd
import traitlets

from bridgelab.cards.contract import Contract
from bridgelab.formats.read import read
from bridgelab.frames.table import Deals, as_table
from bridgelab.widgets.environment import obstacle
from bridgelab.widgets.model.viewer.controller import Controller
from bridgelab.widgets.views.web_files import script, style


class DealViewer(anywidget.AnyWidget):
    """A card table that shows each board's auction and play, and the cards that cost.

    Click a card to play it. Each is marked with the contract's result after it, double dummy.
    You can hide hands, and play one side against the engine. It is an ipywidget.

    Args:
        deals: A table of deals, or anything that `read` takes. Without it, you open a file.
        contract: The one to start in. By default it is each board's own, or else par.

    >>> bl.DealViewer(bl.deal(3), contract="4S by N")
    DealViewer of 3 deals: run this cell in a notebook to use it
    """

    _esm = script("card-table.js")
    _css = style("card-table.css")
    _scene = traitlets.Dict().tag(sync=True)
    _ipython_display_ = None  # ipywidgets 7 would show itself by this, and not say what is wrong

    def __init__(
        self,
        deals: "Deals | os.PathLike[str] | None" = None,
        *,
        contract: str | Contract | None = None,
    ) -> None:
        table = None if deals is None else _table_from(deals)
        self._obstacle = obstacle()
        self._count = 0 if table is None else len(table)
        self._controller = Controller(self._draw)
        super().__init__()
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        if table is None:
            self._controller.redraw()
        else:
            self._controller.open(table, contract)

    def close(self) -> None:
        """Stop any solving, and take the viewer off the page."""
        if controller := getattr(self, "_controller", None):  # a refused viewer is closed too
            controller.close()
        super().close()

    def _draw(self, scene: Mapping[str, Any]) -> None:
        self._scene = {**scene, "problem": self._obstacle or scene["problem"]}

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        if message["action"] == "open_files":
            self._controller.open_files([*zip(message["values"], map(bytes, buffers), strict=True)])
        else:
            self._controller.act(message["action"], *message["values"])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._obstacle:
            return {"text/plain": self._obstacle}
        bundle = super()._repr_mimebundle_(**options)
        return bundle and bundle[0]

    def __repr__(self) -> str:
        deals = f" of {self._count:,} deal{'s' * (self._count > 1)}" if self._count else ""
        return f"DealViewer{deals}: run this cell in a notebook to use it"


def _table_from(deals: Any) -> pd.DataFrame:
    several = isinstance(deals, list | tuple) and deals
    return read(deals) if all(map(_names_a_file, several or [deals])) else as_table(deals)


def _names_a_file(value: object) -> bool:
    """Tell a path or a link from a deal's text.

    A deal's text has a colon, and so has a link or a Windows path, but with a slash after it.
    """
    if isinstance(value, str):
        return ":" not in value or bool(
            re.search(r":[/\\]|lin=|\.(?i:pbn|lin|csv|parquet)$", value)
        )
    return isinstance(value, os.PathLike)
