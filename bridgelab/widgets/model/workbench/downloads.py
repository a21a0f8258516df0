"""The files that the page can take away."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bridgelab import manual
from bridgelab.formats.write import write
from bridgelab.widgets.model.workbench.setup import Setup, setup_bytes

FORMATS: dict[str, tuple[str, dict[str, Any]]] = {
    "deals.pbn": ("PBN, for bridge programs", {}),
    "deals.lin": ("LIN, for Bridge Base Online", {}),
    "deals.csv": ("CSV, for spreadsheets", {}),
    "deals.html": ("A hand record to print", {}),
    "hand-out.html": ("A hand-out with no answers", {"answers": False}),
    "deals.parquet": ("Parquet, for data tools", {}),
}
"""By the name of each file of deals: what a menu calls it, and the options of `write`."""


class File(NamedTuple):
    name: str
    content: bytes


def deals_file(deals: pd.DataFrame, name: str) -> File:
    with tempfile.TemporaryDirectory(prefix="bridgelab-") as folder:
        write(deals, path := Path(folder, name), **FORMATS[name][1])
        return File(name, path.read_bytes())


def setup_file(setup: Setup) -> File:
    return File("workbench.json", setup_bytes(setup))


def manual_file() -> File:
    return File("manual.html", manual.as_html().encode())
