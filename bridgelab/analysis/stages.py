"""Solving a comparison in stages, so that it can stop as soon as its verdict is sure."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis import overtricks
from bridgelab.analysis.results import Results, Terms
from bridgelab.analysis.verdicts import judge
from bridgelab.cards.contract import Contract
from bridgelab.frames.by_row import ByRow
from bridgelab.frames.tricks import UNSOLVED, trick_column
from bridgelab.solver.result_grid import Mask

UNFINISHED = "were left out, unsolved or with a hand or contract missing"
SMALLEST_STAGE, GROWTH = 16, 0.08
"""A stage adds at least that many deals, and at least that share of those already judged."""


class Stages:
    """Says which results to find next: a row for each deal, and a column for each choice.

    `usable` marks the rows that can be solved, and `found` reads all the results so far. With
    `samples_overtricks`, those results must be capped at the tricks needed in the `capped` rows.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        contracts: Mapping[Hashable, ByRow[Contract]],
        terms: Terms,
        usable: Mask,
        found: Callable[[], NDArray[Any]],
        *,
        samples_overtricks: bool = False,
    ) -> None:
        self._table, self._contracts, self._terms = table, contracts, terms
        self._usable, self._found = usable, found
        self._asked = np.zeros((len(table), len(contracts)), dtype=bool)
        self._tricks = np.full(self._asked.shape, UNSOLVED, dtype=np.int8)
        # A table may be sorted. The legacy generator gives the same order in every NumPy.
        self._order = np.random.RandomState(0).permutation(np.flatnonzero(usable))
        self._samples_overtricks = samples_overtricks
        weights = np.ones(len(table), dtype=np.int8)
        if samples_overtricks:
            weights[self._order] = overtricks.weights_in_order(len(self._order))
        self.capped: Mask = weights == 0
        tricks = dict(zip(contracts, self._tricks.T, strict=True))
        self._sheet = terms.sheet(table, contracts, tricks, weights if samples_overtricks else None)

    def __iter__(self) -> Iterator[Mask]:
        self._asked[:] = False
        if self._terms.until is None:
            self._asked[self._usable] = True
            yield np.ones_like(self._asked)
            return
        order, live, done = self._order, np.ones(len(self._contracts), dtype=bool), 0
        while done < len(order):
            end = done + max(SMALLEST_STAGE, int(GROWTH * done))
            rows = order[done : overtricks.between_blocks(end) if self._samples_overtricks else end]
            self._asked[rows] = live
            yield self._asked
            done += len(rows)
            self._read()
            sheet = self._sheet.on(order[:done])
            verdicts = [judge(sheet, sheet.main_scoring, vul) for vul in sheet.vuls]
            if all(verdict.settled for verdict in verdicts):
                return
            if self._terms.subject.gives_up:
                wanted = {sheet.chosen_baseline}.union(*(verdict.running for verdict in verdicts))
                live = np.array([choice in wanted for choice in self._contracts])

    def results(self, deals: pd.DataFrame, names: list[Any], dropped: Mapping[str, int]) -> Results:
        """Gather the finished rows of `deals`, with a column for each of `names`.

        `dropped` counts the unusable rows that have a reason of their own.
        """
        self._read()
        solved = np.column_stack([self._sheet.solved(choice) for choice in self._contracts])
        unfinished = (self._asked & ~solved).any(axis=1)
        rows = np.flatnonzero(self._asked.any(axis=1) & ~unfinished)
        left_out = int(unfinished.sum() + (~self._usable).sum()) - sum(dropped.values())
        sheet, index = self._sheet.on(rows), deals.index[rows]
        choices = {name: self._terms.subject.stand_in(name) for name in names}
        return Results(
            deals.iloc[rows],
            pd.DataFrame({n: sheet.contracts[c].each(str, "") for n, c in choices.items()}, index),
            pd.DataFrame({n: trick_column(sheet.tricks[c]) for n, c in choices.items()}, index),
            {**dropped, UNFINISHED: left_out},
            self._terms,
            overtrick_weights=sheet.overtrick_weights,
        )

    def _read(self) -> None:
        """Take only what was asked for: the result must not depend on what a checkpoint holds."""
        self._tricks[:] = np.where(self._asked, self._found(), UNSOLVED)
