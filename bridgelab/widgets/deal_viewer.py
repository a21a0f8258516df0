"""`DealViewer`: page through deals, and play them out."""

from typing import Any

from bridgelab.cards.contract import Contract, as_target
from bridgelab.errors import InputError
from bridgelab.frames.table import Deals, as_table
from bridgelab.widgets.model.viewing import Position, Viewing
from bridgelab.widgets.views.viewer import ViewerView


class DealViewer:
    """Shows each deal with its trick table and par, and lets you play it out double dummy.

    Each legal card is marked with declarer's total after it. `contract` is the one to start in;
    by default it is the deal's own, or else par.

    >>> bl.DealViewer(bl.deal(3), contract="4S by N")
    DealViewer of 3 deals: run this cell in a notebook to use it
    """

    def __init__(self, deals: Deals, *, contract: str | Contract | None = None) -> None:
        table = as_table(deals)
        if table.empty:
            raise InputError("there are no deals to view")
        if contract is not None:
            as_target(contract)
        self._count = len(table)
        self._view = ViewerView(Viewing(table, contract), Position(0))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._view.widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"DealViewer of {self._count:,} deals: run this cell in a notebook to use it"
