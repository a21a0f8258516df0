"""Files of deals that the user sends from the page."""

from collections.abc import Iterable

import pandas as pd

from bridgelab.formats.read import read_data
from bridgelab.frames.table import as_table

LARGEST_UPLOAD = 8_000_000
"""Bytes. Jupyter's server drops the connection at a message of 10 MiB."""


def uploaded_deals(files: Iterable[tuple[str, bytes]]) -> pd.DataFrame:
    """One table from each file's name and content. A broken board is left out, with a warning."""
    tables = [read_data(name, content, skip_broken=True) for name, content in files]
    return as_table(pd.concat(tables, ignore_index=True))
