"""Solving chosen cells of a table: a row for each deal, and a column for each of the 20 targets."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS, Target
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.frames.provenance import Provenance
from bridgelab.frames.table import checked_hands
from bridgelab.frames.tricks import NO_TARGET, UNSOLVED, stored_tricks, trick_column
from bridgelab.solver.compiled.trick_counts import QUESTION
from bridgelab.solver.questions import Questions
from bridgelab.solver.result_grid import Cells, Mask, ResultGrid, WorkOptions, cell_mask

Result = TypeVar("Result")

_STRAINS = np.array([target.strain.number for target in ALL_TARGETS])
_LEADERS = np.array([target.declarer.lho.number for target in ALL_TARGETS])
_SOLVING_ORDER = np.arange(len(ALL_TARGETS)).reshape(-1, 4)[:, [0, 2, 1, 3]]
"""A row for each strain, with partners together: the one's result is a guess at the other's."""


def _first_alike(hands: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each row, the first that has the same four hands."""
    deals = np.ascontiguousarray(hands).view(f"V{4 * hands.itemsize}").ravel()
    _, first, alike = np.unique(deals, return_index=True, return_inverse=True)
    return np.asarray(first[alike])


class TrickGrid:
    """The trick counts of a table: those that are wanted, those it has, and those now solved."""

    def __init__(self, table: pd.DataFrame, same_hands: Provenance | None = None) -> None:
        self._table = table
        self._hands = checked_hands(table)
        self.provenance = Provenance(table, same_hands)
        self._sizes = LENGTH.of(self._hands[:, 0])
        self._wanted = np.zeros((len(table), len(ALL_TARGETS)), dtype=bool)
        self._first_alike = _first_alike(self._hands)
        self.tricks = np.full(self._wanted.shape, UNSOLVED, dtype=np.int8)

    def want(self, targets: Iterable[Target]) -> None:
        self._wanted[:, [ALL_TARGETS.index(target) for target in targets]] = True

    def want_by_row(self, places: NDArray[np.intp]) -> None:
        rows = np.flatnonzero(places != NO_TARGET)
        self._wanted[rows, places[rows]] = True

    def trust_the_table(self) -> None:
        """Take the wanted results that the table already has, unless their hands have changed."""
        stale, unknown = {}, {}
        for place in np.flatnonzero(self._wanted.any(axis=0)):
            if (name := ALL_TARGETS[place].column) in self._table:
                unverified, wanted = self.provenance.unverified(name), self._wanted[:, place]
                stored = stored_tricks(self._table, name)
                self.tricks[:, place] = np.where(unverified.stale, UNSOLVED, stored)
                stale[name], unknown[name] = unverified.stale & wanted, unverified.unknown & wanted
        self.provenance.warn_of_stale(stale, "they are solved again")
        self.provenance.warn_of_unknown(unknown)

    def at(self, places: NDArray[np.intp]) -> NDArray[np.int8]:
        found = self.tricks[np.arange(len(places)), places]
        return np.where(places == NO_TARGET, np.int8(UNSOLVED), found)

    def columns(self, targets: Iterable[Target]) -> dict[str, Any]:
        return {t.column: trick_column(self.tricks[:, ALL_TARGETS.index(t)]) for t in targets}

    def solve(
        self,
        options: WorkOptions,
        finish: Callable[[], Result],
        advice: str,
        stages: Iterable[Mask] | None = None,
    ) -> Result:
        """Fill the wanted cells of `tricks`, as `ResultGrid.solve` does."""
        lacking = self._unsolved()
        asked = self._in_first_rows(lacking)
        strains = [places for places in _SOLVING_ORDER if asked[:, places].any()]
        grid = ResultGrid(
            self._hands, asked, strains, self.pose, "tricks", self._table.attrs.get("seed")
        )

        def copy_results() -> None:
            self.tricks[lacking] = grid.found[self._first_alike][lacking]

        def in_stages() -> Iterator[Mask]:
            for stage in [lacking] if stages is None else stages:
                yield self._in_first_rows(lacking & cell_mask(stage))
                copy_results()

        def result() -> Result:
            copy_results()
            self.provenance.remember_tricks(np.where(lacking, self.tricks, np.int8(UNSOLVED)))
            return finish()

        return grid.solve(options, result, advice, in_stages())

    def _in_first_rows(self, cells: Mask) -> Mask:
        """Move cells to the first row with their deal: one that comes again is solved once."""
        moved = np.zeros_like(cells)
        rows, places = np.nonzero(cells)
        moved[self._first_alike[rows], places] = True
        return moved

    def _unsolved(self) -> NDArray[np.bool_]:
        known = (self._hands != MISSING).all(axis=1, keepdims=True)
        return np.asarray(self._wanted & (self.tricks == UNSOLVED) & known)

    def pose(self, cells: Cells) -> Questions:
        """Ask for the exact tricks in these cells."""
        rows, places = cells
        questions = np.zeros(len(rows), dtype=QUESTION)
        questions["hands"] = self._hands[rows]
        questions["strain"] = _STRAINS[places]
        questions["leader"] = _LEADERS[places]
        questions["most"] = self._sizes[rows]
        return Questions(questions, self._sizes[rows], -1)
