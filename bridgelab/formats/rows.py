"""A table as one game after another, for the writers of PBN and LIN."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.cards.auction import alerts_in, calls_in
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract
from bridgelab.errors import InputError
from bridgelab.formats.cells import trick_count
from bridgelab.frames.boards import row_name
from bridgelab.frames.table import HAND_COLUMNS, checked_hands, with_boards

_ROWS_AT_ONCE = 10_000


class Row(NamedTuple):
    hands: list[int]
    contract: Contract | None
    result: int | None
    calls: list[str]
    alerts: dict[int, str]
    play: list[Card]
    cells: dict[str, str]
    """The other columns that have a value here, as text."""


def written(table: pd.DataFrame, write_game: Callable[[Row], str]) -> Iterator[str]:
    hands = checked_hands(table)
    others = with_boards(table).drop(columns=HAND_COLUMNS)
    names = [str(name) for name in others]
    for start in range(0, len(table), _ROWS_AT_ONCE):
        part = others.iloc[start : start + _ROWS_AT_ONCE]
        values = zip(
            part.astype(object).to_numpy().tolist(), part.notna().to_numpy().tolist(), strict=True
        )
        for position, (row, present) in enumerate(values, start):
            cells = {n: _text(v) for n, v, known in zip(names, row, present, strict=True) if known}
            try:
                yield write_game(_row(hands[position].tolist(), cells))
            except InputError as error:
                raise InputError(f"{row_name(table, position)}: {error}") from None


def _text(value: Any) -> str:
    if isinstance(value, date) and str(value).endswith((f"-{value.day:02}", " 00:00:00")):
        return f"{value:%Y.%m.%d}"
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _row(hands: list[int], cells: dict[str, str]) -> Row:
    contract, result = cells.pop("contract", None), cells.pop("result", None)
    return Row(
        hands,
        Contract(contract) if contract else None,
        trick_count(result) if result else None,
        calls_in(cells.pop("auction", "")),
        alerts_in(cells.pop("alerts", "")),
        [Card(word) for word in cells.pop("play", "").split()],
        cells,
    )
