"""The "points" that the counter follows: any small count of aces, kings, queens and jacks."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from bridgelab.cards.bits import HOLDINGS
from bridgelab.cards.holding_measures import HCP
from bridgelab.cards.tables import HoldingMeasure, Measure
from bridgelab.constraints.nodes import Lookup, Node, walk

SMALL_RANKS = 9
HONOURS = 4
MOST_IN_A_SUIT = 10
MOST_POINTS = 4 * MOST_IN_A_SUIT

Weights: TypeAlias = tuple[tuple[int, ...], ...]
"""For each suit, the value of its jack, queen, king and ace."""

_HAS_HONOUR = np.arange(HOLDINGS) >> SMALL_RANKS + np.arange(HONOURS)[:, np.newaxis] & 1


def weights_of(measure: Measure) -> Weights | None:
    """The measure as a count that can be followed, if it is one."""
    if not isinstance(measure, HoldingMeasure) or measure.table.dtype.kind != "i":
        return None
    weights = measure.table[:, 1 << SMALL_RANKS + np.arange(HONOURS)]
    small_enough = weights.min() >= 0 and 0 < weights.sum(axis=1).max() <= MOST_IN_A_SUIT
    if small_enough and np.array_equal(weights @ _HAS_HONOUR, measure.table):
        return tuple(map(tuple, weights.tolist()))
    return None


def followed_points(clauses: Iterable[Node]) -> dict[Measure, Weights]:
    """The measures that are high-card points, or else the count that the clauses use most."""
    nodes = (node for clause in clauses for node in walk(clause))
    uses = Counter(node.measure for node in nodes if isinstance(node, Lookup))
    counts = {measure: weights for measure in uses if (weights := weights_of(measure))}
    totals = Counter(weights for measure, weights in counts.items() for _ in range(uses[measure]))
    chosen = counts.get(HCP) or max(totals, key=totals.__getitem__, default=None)
    return {measure: weights for measure, weights in counts.items() if weights == chosen}
