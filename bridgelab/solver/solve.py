"""`solve` and `trick_table`: trick counts for whole tables of deals."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.bits import MISSING
from bridgelab.cards.contract import ALL_TARGETS, Contract, Target, as_target
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.cards.seats import SEATS, STRAINS
from bridgelab.frames.table import Deals, OneDeal, as_deal, as_table, checked_hands
from bridgelab.frames.tricks import UNSOLVED, stored_tricks, trick_column
from bridgelab.solver.driver import QUESTION, UNANSWERED
from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag, finished_chunks, thread_count
from bridgelab.work.interrupts import keeping_partial
from bridgelab.work.progress import progress_bar

Cells = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Rows of the table, and for each a position among the targets."""


def solve(
    deals: Deals,
    *targets: str | Contract | Iterable[str | Contract],
    resume: bool = False,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The table plus declarer's double-dummy tricks, in a column such as `NT_by_S` for each target.

    Args:
        deals: A table, a `Deal`, or a list of deals. A row with a missing hand gets no result.
        targets: Such as "NT by S" or "4H by N". With none, all twenty are solved.
        resume: Keep the results that the table has, and fill in only the missing ones.
        jobs: Threads to use; all cores by default. 0 or less counts back from that.
        progress: Whether to show a bar when the work takes more than a second.
    """
    table = as_table(deals)
    wanted = _distinct_targets(targets)
    threads = thread_count(jobs)
    grid = _Grid(table, wanted, resume)
    stop = StopFlag()
    engine = Engine(stop)

    def salvage() -> tuple[pd.DataFrame, str]:
        return grid.table(), (
            f"Stopped with {grid.unsolved().sum():,} of {grid.tricks.size:,} results missing; "
            "solve with resume=True to fill them in."
        )

    total = int(grid.unsolved().sum())
    with keeping_partial(salvage), progress_bar("Solving", total, "results", shown=progress) as bar:
        chunks = finished_chunks(
            lambda cells: grid.fill(cells, engine),
            grid.chunks(),
            threads=threads,
            stop=stop,
            heartbeat=bar.advance,
        )
        with contextlib.closing(chunks):
            for count in chunks:
                bar.advance(count)
        return grid.table()


def trick_table(deal: OneDeal) -> pd.DataFrame:
    """The tricks of each declarer in each strain.

    >>> trick_table("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..")
       C  D  H  S  NT
    N  2  2  2  2   2
    E  0  0  2  1   0
    S  2  2  2  2   2
    W  1  1  2  2   1
    """
    row = solve(as_deal(deal)).iloc[0]
    cells = [[row[Target(strain, seat).column] for strain in STRAINS] for seat in SEATS]
    return pd.DataFrame(cells, [*map(str, SEATS)], [*map(str, STRAINS)], dtype="Int64")


def _distinct_targets(targets: Sequence[Any]) -> list[Target]:
    if not targets:
        return list(ALL_TARGETS)
    named = (
        one for given in targets for one in (given if type(given) in (list, tuple) else [given])
    )
    return list(dict.fromkeys(map(as_target, named)))


class _Grid:
    """The results of one call: a row for each deal, and a column for each target."""

    def __init__(self, table: pd.DataFrame, targets: list[Target], resume: bool) -> None:
        self._table = table
        self._targets = targets
        self._hands = checked_hands(table)
        self._sizes = LENGTH.of(self._hands[:, 0])
        self._strains = np.array([target.strain.number for target in targets], dtype=int)
        self._leaders = np.array([target.declarer.lho.number for target in targets], dtype=int)
        self.tricks = np.full((len(table), len(targets)), UNSOLVED, dtype=np.int8)
        for place, target in enumerate(targets if resume else []):
            self.tricks[:, place] = stored_tricks(table, target)

    def unsolved(self) -> NDArray[np.bool_]:
        known = (self._hands != MISSING).all(axis=1, keepdims=True)
        return np.asarray((self.tricks == UNSOLVED) & known)

    def chunks(self) -> Iterator[Cells]:
        """One deal's questions in a strain share a table, so they stay together."""
        unsolved = self.unsolved()
        # Partners next to each other: the one's result is the best guess at the other's.
        by_side = np.argsort(self._leaders % 2, kind="stable")
        by_strain = [by_side[self._strains[by_side] == strain] for strain in set(self._strains)]
        rows = np.flatnonzero(unsolved.any(axis=1))
        while len(rows):
            # Chunks shrink toward the end, so that the threads finish together.
            count = int(np.clip(len(rows) // 64, 1, 4 if self._sizes[rows[0]] > 8 else 256))
            taken, rows = rows[:count], rows[count:]
            for places in by_strain:
                row_numbers, place_numbers = np.nonzero(unsolved[np.ix_(taken, places)])
                yield taken[row_numbers], places[place_numbers]

    def fill(self, cells: Cells, engine: Engine) -> int:
        """Solve some cells. Writing them here keeps them even if an earlier chunk never ends."""
        rows, places = cells
        questions = np.zeros(len(rows), dtype=QUESTION)
        questions["hands"] = self._hands[rows]
        questions["strain"] = self._strains[places]
        questions["leader"] = self._leaders[places]
        questions["most"] = self._sizes[rows]
        defence = engine.answers(questions)
        self.tricks[cells] = np.where(defence == UNANSWERED, UNSOLVED, self._sizes[rows] - defence)
        return len(rows)

    def table(self) -> pd.DataFrame:
        columns = zip(self._targets, self.tricks.T.copy(), strict=True)
        return self._table.assign(**{target.column: trick_column(row) for target, row in columns})
