"""North-South's scores on one board, set against each other by each method of scoring."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridgelab.analysis.scoring import imps_of

Figures = NDArray[np.float64]


class Field(NamedTuple):
    """The scores made on one board, and the number of tables that each stands for."""

    scores: NDArray[np.int64]
    tables: NDArray[np.int64]

    def percentages(self, full_field: int) -> Figures:
        """Matchpoint the scores, and scale them to a full field by Neuberg's formula."""
        _, tables, places = self._distinct()
        matchpoints = 2 * (tables.cumsum() - tables) + tables - 1
        scaled = (matchpoints + 1) * full_field / tables.sum() - 1
        return np.asarray(100 * scaled / (2 * (full_field - 1)))[places]

    def datum(self, drop: int) -> int:
        """Average all but `drop` scores at each end, to the nearest 10, halves away from zero."""
        distinct, tables, _ = self._distinct()
        count = int(tables.sum())
        drop = min(drop, (count - 1) // 2)
        kept = np.diff(np.clip(tables.cumsum(), drop, count - drop), prepend=drop)
        total, count = int(distinct @ kept), count - 2 * drop
        return (1 if total > 0 else -1) * 10 * ((abs(total) + 5 * count) // (10 * count))

    def butler_imps(self, drop: int) -> Figures:
        """Give each score's IMPs against the datum."""
        return imps_of(self.scores - self.datum(drop)).astype(float)

    def cross_imps(self) -> Figures:
        """Give each score's mean IMPs against every other table."""
        distinct, tables, places = self._distinct()
        totals = imps_of(distinct[:, np.newaxis] - distinct) @ tables
        return np.asarray(totals / (tables.sum() - 1))[places]

    def _distinct(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.intp]]:
        """Give the distinct scores in order, the tables of each, and each score's place."""
        distinct, places = np.unique(self.scores, return_inverse=True)
        return distinct, np.bincount(places, self.tables).astype(np.int64), places
