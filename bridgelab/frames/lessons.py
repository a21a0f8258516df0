"""Lesson sets: several kinds of deal shuffled together."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.errors import InputError
from bridgelab.frames.boards import board_numbers
from bridgelab.frames.table import Deals, frame
from bridgelab.work.seeds import seed_or_fresh


def mix(sets: Mapping[Any, Deals], *, seed: int | None = None) -> pd.DataFrame:
    """Shuffle several tables into one, with each deal's `label`, and number the boards afresh.

    Each deal keeps its dealer, its vulnerability and its other columns.

    >>> lesson = bl.mix({"weak": bl.deal(2, S.hcp < 6), "strong": bl.deal(1, S.hcp > 19)})
    >>> lesson.board.tolist(), sorted(lesson.label)
    ([1, 2, 3], ['strong', 'weak', 'weak'])
    """
    if not isinstance(sets, Mapping) or not sets:
        raise InputError('mix takes a dict of tables: mix({"Stayman": a, "Transfer": b})')
    seed = seed_or_fresh(seed)
    tables = [frame(deals) for deals in sets.values()]
    for label, table in zip(sets, tables, strict=True):
        if "label" in table:
            raise InputError(f"{label!r} already has a column 'label': rename or drop it")
        table.insert(len(table.columns), "label", [label] * len(table))
    together = pd.concat(tables, ignore_index=True)
    mixed = together.take(np.random.default_rng(seed).permutation(len(together)))
    mixed = mixed.assign(board=board_numbers(len(mixed))).reset_index(drop=True)
    mixed.attrs = {"seed": seed}
    return mixed
