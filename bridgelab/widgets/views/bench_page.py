"""The Workbench's page: the widget that draws its scenes, and the viewer that opens under it."""

import collections
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from bridgelab.cards.contract import Contract
from bridgelab.notices import ipython_shell
from bridgelab.widgets.deal_viewer import DealViewer
from bridgelab.widgets.environment import obstacle
from bridgelab.widgets.model.workbench.controller import Controller
from bridgelab.widgets.model.workbench.downloads import File
from bridgelab.widgets.model.workbench.scene import menus
from bridgelab.widgets.model.workbench.setup import Setup
from bridgelab.widgets.views.web_files import script, style

_made_by_request: collections.Counter[str] = collections.Counter()


class BenchPage(anywidget.AnyWidget):
    """The view of a `Controller`. It fills `box` with itself, and with the viewer when it opens."""

    _esm = script("bench.js")
    _css = style("bench.css")
    _menus = traitlets.Dict().tag(sync=True)
    _memory = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, box: ipywidgets.Box, setup: Setup | None) -> None:
        self._box, self.obstacle = box, obstacle()
        self._viewer: DealViewer | None = None
        self.controller = Controller(setup or Setup(), self)
        # A file that was asked for by name is not replaced unless the user says so.
        super().__init__(_menus=menus(), _memory={"key": _memory_key(), "unasked": setup is None})
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        self.controller.start()
        box.children = [self]

    def draw(self, scene: Mapping[str, Any]) -> None:
        self._scene = {**scene, "problem": self.obstacle or scene["problem"]}

    def download(self, file: File, asker: str) -> None:
        self.send({"name": file.name, "asker": asker}, [file.content])

    def view(self, deals: pd.DataFrame | None, contract: Contract | None = None) -> None:
        old, self._viewer = (
            self._viewer,
            None if deals is None else DealViewer(deals, contract=contract),
        )
        self._box.children = [self, *filter(None, [self._viewer])]
        if old:
            old.close()

    def close(self) -> None:
        self.controller.close()
        if self._viewer:
            self._viewer.close()
        super().close()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        ticket, *values = message["values"]
        self.controller.act(message["action"], *values, *map(bytes, buffers), ticket=ticket)


def _memory_key() -> str:
    """Name this Workbench in the browser's storage, in a way that a new kernel will repeat."""
    kernel = getattr(ipython_shell(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    _made_by_request[request_id := request.get("msg_id", "")] += 1
    cell = request.get("metadata", {}).get("cellId", "")
    return f"bridgelab:{Path.cwd()}:{cell}:{_made_by_request[request_id]}"
