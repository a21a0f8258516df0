"""The node that an auction leaves in a tree, by which the dealer knows it."""

from dataclasses import dataclass

from bridgelab.cards.auction import Auction
from bridgelab.constraints.nodes import Operation


@dataclass(frozen=True, eq=False, repr=False)
class Calls(Operation):
    """The test that several calls were made: a whole auction, or one seat's part of it."""

    each: tuple[Operation, ...] = ()
    """The tests that it joins. Each has a preset, which names one call and its maker."""
    auction: Auction | None = None
    """`None` for one seat's part."""
    alerts: str | None = None
    """The cell for the column `alerts`."""
