"""Building the table of deals from whatever a user has, and checking it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.cards.bits import MISSING
from bridgelab.cards.deal import Deal, check_deal
from bridgelab.cards.holding_measures import LENGTH
from bridgelab.cards.seats import SEATS, Seat
from bridgelab.errors import InputError, MisuseError
from bridgelab.frames.boards import board_columns
from bridgelab.frames.hand_array import HandArray, bits_of

OneDeal: TypeAlias = "Deal | str | pd.Series[Any] | Mapping[str, Any] | pd.DataFrame"
Deals: TypeAlias = "OneDeal | Iterable[OneDeal]"

HAND_COLUMNS = [seat.value for seat in SEATS]


def frame(deals: Deals, *, dealer: object = None, vul: str | None = None) -> pd.DataFrame:
    """The table of deals, from a `Deal`, PBN text, a list of either, or a frame with text hands.

    The columns `board`, `dealer` and `vul` are added where they are lacking, in the standard
    rotation. `dealer=` and `vul=` set one value for every row.

    >>> frame("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..")
       board dealer   vul        N        E        S        W
    0      1      N  none  AQ.4.2.  87.9..3  32.5..5  KJ.AK..
    """
    table = as_table(deals)
    checked_hands(table)
    return with_boards(table, dealer=dealer, vul=vul)


def with_boards(
    table: pd.DataFrame, *, dealer: object = None, vul: str | None = None
) -> pd.DataFrame:
    table = table.copy(deep=False)
    for place, (name, values) in enumerate(board_columns(table, dealer, vul).items()):
        if name in table:
            table[name] = values
        else:
            table.insert(place, name, values)
    return table


def table_of(hands: NDArray[np.int64]) -> pd.DataFrame:
    """A table from the bits of each deal's four hands."""
    columns = {name: HandArray(hands[:, seat].copy()) for seat, name in enumerate(HAND_COLUMNS)}
    return pd.DataFrame(columns, copy=False)


def as_table(deals: Deals) -> pd.DataFrame:
    """A new frame whose four hand columns have the hand dtype. A frame gains no columns."""
    if isinstance(deals, pd.DataFrame):
        hands = {seat.value: hand_column(deals, seat) for seat in SEATS}
        return deals.assign(**hands)
    if _is_row(deals):
        row = pd.DataFrame([dict(deals)], index=[getattr(deals, "name", None) or 0])  # type: ignore[arg-type]
        return as_table(row)
    if isinstance(deals, Deal | str):
        return with_boards(table_of(np.array([as_deal(deals).bits])))
    if not isinstance(deals, Iterable):
        raise MisuseError(f"{deals!r} is not deals: give a table, a Deal, PBN text, or a list")
    listed = []
    for number, deal in enumerate(deals, 1):
        with located(f"deal {number}"):
            listed.append(as_deal(deal).bits)
    table = with_boards(table_of(np.array(listed, dtype=np.int64).reshape(-1, 4)))
    return table.set_axis(deals.index) if isinstance(deals, pd.Series) else table


def as_deal(deal: Any) -> Deal:
    """One deal, from a `Deal`, PBN text, a row, or a table of one row."""
    if isinstance(deal, Deal | str):
        return deal if isinstance(deal, Deal) else Deal(deal)
    if isinstance(deal, pd.DataFrame):
        if len(deal) != 1:
            raise InputError(
                f"this takes one deal, not a table of {len(deal)}: pick a row with deals.iloc[0], "
                "or use bl.solve for the whole table"
            )
        deal = deal.iloc[0]
    elif hasattr(deal, "_asdict"):  # a row from itertuples()
        deal = deal._asdict()
    if not _is_row(deal):
        raise MisuseError(
            f"{deal!r} is not a deal: give a Deal, PBN text, or a row with N, E, S and W"
        )
    hands = {name: deal[name] for name in HAND_COLUMNS}
    return Deal(**{name: None if pd.isna(hand) else hand for name, hand in hands.items()})


def hand_column(table: pd.DataFrame, seat: Seat) -> HandArray:
    if list(table.columns).count(seat.value) != 1:
        raise InputError(
            f"the table needs one column {seat.value!r} of {seat.full_name}'s hands, but its "
            f"columns are {list(table.columns)}: make a table with bl.deal or bl.frame"
        )
    column = table[seat.value]
    if isinstance(column.array, HandArray):
        return column.array
    bits: list[int] = []
    try:
        bits.extend(map(bits_of, column.tolist()))
    except InputError as error:
        raise InputError(f"{row_name(table, len(bits))}, {seat.full_name}: {error}") from None
    return HandArray(np.array(bits, dtype=np.int64))


def checked_hands(table: pd.DataFrame) -> NDArray[np.int64]:
    """The bits of each row's four hands. Every row without a missing hand can be played out."""
    hands = np.column_stack([hand_column(table, seat).bits for seat in SEATS])
    known = np.where(hands == MISSING, 0, hands)
    sizes = LENGTH.of(known)
    overlap = LENGTH.of(np.bitwise_or.reduce(known, axis=1)) != sizes.sum(axis=1)
    size = sizes.max(axis=1, keepdims=True)
    wrong_size = ((sizes != size) | (size == 0) | (size > 13)) & (hands != MISSING)
    for position in np.flatnonzero(overlap | wrong_size.any(axis=1))[:1]:
        with located(row_name(table, position)):
            check_deal(known[position].tolist())
    return hands


def row_name(table: pd.DataFrame, position: Any) -> str:
    if "board" in table and pd.notna(board := table["board"].iloc[position]):
        return f"board {board}"
    return f"row {table.index[position]}"


@contextlib.contextmanager
def located(place: str) -> Iterator[None]:
    """Say where bad input was met."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def is_one_deal(value: object) -> bool:
    """Whether this is a `Deal`, a row, or what is meant as PBN text."""
    return isinstance(value, Deal) or _is_row(value) or (isinstance(value, str) and ":" in value)


def _is_row(value: object) -> bool:
    return isinstance(value, pd.Series | Mapping) and all(name in value for name in HAND_COLUMNS)
