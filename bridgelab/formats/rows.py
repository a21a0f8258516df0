"""A table as one game after another, for the writers of PBN and LIN."""

import functools
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.cards.auction import Auction, alerts_in
from bridgelab.cards.contract import Contract
from bridgelab.cards.play import Play
from bridgelab.errors import InputError
from bridgelab.formats.cells import trick_count
from bridgelab.formats.checking import checked_auction, checked_play
from bridgelab.formats.limits import check_record_size
from bridgelab.formats.records import Caution, GroupedWarnings
from bridgelab.frames.boards import row_name
from bridgelab.frames.schema import HAND_COLUMNS
from bridgelab.frames.table import checked_hands, with_boards

_ROWS_AT_ONCE = 10_000


class Row(NamedTuple):
    """One game to be written. An auction or play that is not legal has moved to the remarks."""

    hands: list[int]
    contract: Contract | None
    result: int | None
    auction: Auction | None
    alerts: dict[int, str]
    play: Play | None
    """`None` also if the trumps are unknown. The cards are then still in `cells`."""
    cells: dict[str, str]
    """The other columns that have a value here, as text."""
    caution: Caution


def written(table: pd.DataFrame, write_game: Callable[[Row], str]) -> Iterator[str]:
    """The text of each row. Warnings come at the end, one of each kind."""
    hands = checked_hands(table)
    others = with_boards(table).drop(columns=HAND_COLUMNS)
    names = [str(name) for name in others]
    warnings, place_of = GroupedWarnings(), functools.partial(row_name, table)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        part = others.iloc[start : start + _ROWS_AT_ONCE]
        values = zip(
            part.astype(object).to_numpy().tolist(), part.notna().to_numpy().tolist(), strict=True
        )
        for position, (row, present) in enumerate(values, start):
            cells = {n: _text(v) for n, v, known in zip(names, row, present, strict=True) if known}
            caution = functools.partial(warnings.add, place_of=place_of, row=position)
            try:
                text = write_game(_row(hands[position].tolist(), cells, caution))
                check_record_size(len(text))
            except InputError as error:
                raise InputError(f"{place_of(position)}: {error}") from None
            yield text
    warnings.give()


def _text(value: Any) -> str:
    if isinstance(value, date) and str(value).endswith((f"-{value.day:02}", " 00:00:00")):
        return f"{value:%Y.%m.%d}"
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _row(hands: list[int], cells: dict[str, str], caution: Caution) -> Row:
    stated, result = cells.pop("contract", None), cells.pop("result", None)
    auction = checked_auction(cells, caution)
    contract = Contract(stated) if stated else None
    if not contract and auction and "dealer" in cells:
        contract = auction.final_contract
    play = checked_play(cells, hands, contract, caution)
    alerts = alerts_in(cells.pop("alerts", ""))
    cells.pop("auction", None)
    if play or not cells.get("play"):
        cells.pop("play", None)
    tricks = trick_count(result) if result else None
    return Row(hands, contract, tricks, auction, alerts, play, cells, caution)
