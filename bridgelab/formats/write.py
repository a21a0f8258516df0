"""`write`: save a table of deals."""

from __future__ import annotations

import functools
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

import pandas as pd

from bridgelab.errors import InputError
from bridgelab.formats.csv.writer import write_csv
from bridgelab.formats.hand_record import write_html
from bridgelab.formats.lin.writer import write_lin
from bridgelab.formats.parquet import write_parquet
from bridgelab.formats.paths import format_of, replacing
from bridgelab.formats.pbn.writer import write_pbn
from bridgelab.frames.boards import tidied
from bridgelab.frames.provenance import fit_to_publish
from bridgelab.frames.table import HAND_COLUMNS, Deals, as_table, checked_hands

_TEXT_WRITERS: dict[str, Callable[[pd.DataFrame, TextIO], None]] = {
    "pbn": write_pbn,
    "lin": write_lin,
    "csv": write_csv,
}


def write(
    deals: Deals,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    title: str | None = None,
    hide: object = None,
    answers: bool = True,
) -> None:
    """Save deals as PBN, LIN, CSV, Parquet or an HTML hand record, by the suffix or `format`.

    A file that is already there is replaced only once the new one is complete. These options
    are for HTML, and make a hand-out:

    Args:
        title: The heading of the page.
        hide: Hands to leave out: seats such as "EW", or "defenders" or "all but leader".
        answers: `False` leaves out tricks, par, the play, labels and remarks.

    >>> bl.write(bl.deal(24), "boards.pbn")
    >>> len(bl.read("boards.pbn"))
    24
    >>> bl.write(bl.deal(4), "pupils.html", title="Week 3", hide="EW", answers=False)
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError('give the deals first and then a path: write(deals, "deals.pbn")')
    target = Path(path).expanduser()
    name = format_of(target, format)
    if name != "html" and (title is not None or hide is not None or not answers):
        raise InputError(
            f"title=, hide= and answers= are for hand-outs, but {str(path)!r} would hold "
            "everything: end its name with .html"
        )
    hand_out = functools.partial(write_html, title=title, hide=hide, answers=answers)
    table = deals if isinstance(deals, pd.DataFrame) else as_table(deals)
    # A named index is data, as after set_index("board").
    named = [level for level in table.index.names if level is not None and level not in table]
    table = table.reset_index(named) if named else table
    names = [str(column) for column in table.columns]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(f"the table has two columns called {repeated[0]!r}: rename or drop one")
    if all(column in table for column in HAND_COLUMNS):
        table = tidied(as_table(table))
        checked_hands(table)
        table = fit_to_publish(table)
    try:
        with replacing(target) as file:
            if name == "parquet":
                write_parquet(table, file)
            else:
                with io.TextIOWrapper(file, encoding="utf-8", newline="") as text:
                    _TEXT_WRITERS.get(name, hand_out)(table, text)
    except UnicodeError as error:
        raise InputError(f"cannot write {str(path)!r}: some text is damaged ({error})") from None
    except PermissionError as error:
        raise InputError(f"cannot write {str(path)!r}: {error.strerror}") from None
