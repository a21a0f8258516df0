"""Lesson sets: several kinds of deal shuffled together, and turned round the table."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from bridgelab.arguments import whole_number
from bridgelab.cards.contract import ALL_TARGETS, Contract, Target, as_target, listed
from bridgelab.cards.seats import SEATS, Seat, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.boards import board_numbers
from bridgelab.frames.by_row import by_row
from bridgelab.frames.hand_array import HandArray
from bridgelab.frames.table import (
    PLAYER_COLUMNS,
    Deals,
    as_table,
    checked_hands,
    frame,
    with_boards,
)
from bridgelab.frames.tricks import UNSOLVED, stored_tricks, trick_column
from bridgelab.work.seeds import seed_or_fresh

_DECLARER = re.compile(r"(?<=\sby\s)\s*\w+", re.IGNORECASE)


def mix(sets: Mapping[Any, Deals], *, seed: int | None = None) -> pd.DataFrame:
    """Shuffle several tables into one, with each deal's `label`, and number the boards afresh.

    Each deal keeps its dealer, its vulnerability and its other columns.

    >>> lesson = bl.mix({"weak": bl.deal(2, S.hcp < 6), "strong": bl.deal(1, S.hcp > 19)})
    >>> lesson.board.tolist(), sorted(lesson.label)
    ([1, 2, 3], ['strong', 'weak', 'weak'])
    """
    if not isinstance(sets, Mapping) or not sets:
        raise InputError('mix takes a dict of tables: mix({"Stayman": a, "Transfer": b})')
    seed = seed_or_fresh(seed)
    tables = [frame(deals) for deals in sets.values()]
    for label, table in zip(sets, tables, strict=True):
        if "label" in table:
            raise InputError(f"{label!r} already has a column 'label': rename or drop it")
        table.insert(len(table.columns), "label", [label] * len(table))
    together = pd.concat(tables, ignore_index=True)
    mixed = together.take(np.random.default_rng(seed).permutation(len(together)))
    mixed = mixed.assign(board=board_numbers(len(mixed))).reset_index(drop=True)
    mixed.attrs = {"seed": seed}
    return mixed


def rotate(deals: Deals, steps: Any) -> pd.DataFrame:
    """Move the hands `steps` seats clockwise: one number, or one for each row.

    The dealer, the vulnerability, the trick counts, par and any column of contracts move with them.

    >>> bl.rotate("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", 1).E.item()
    Hand('AQ.4.2.')
    """
    table = as_table(deals)
    if "board" in table:  # the dealer and vulnerability that it implies must turn too
        table = with_boards(table)
    turns = _turns(steps, table)
    rows = np.arange(len(table))
    hands = checked_hands(table)
    turned = table.assign(
        **{seat.value: HandArray(hands[rows, (seat.number - turns) % 4]) for seat in SEATS}
    )
    players = list(PLAYER_COLUMNS.values())
    if all(name in table for name in players):
        names = table[players].to_numpy()
        for seat, name in enumerate(players):
            moved = names[rows, (seat - turns) % 4]
            turned[name] = pd.Series(moved, table.index, table[name].dtype)
    for name in table.columns:
        if turn_value := _turner(name, table[name]):
            values = [
                value if pd.isna(value) else turn_value(value, turn)
                for value, turn in zip(table[name], turns.tolist(), strict=True)
            ]
            kept_dtype = object if table[name].dtype == "category" else table[name].dtype
            turned[name] = pd.Series(values, dtype=kept_dtype).set_axis(table.index)
    return _with_turned_tricks(turned, table, turns)


def _turns(steps: Any, table: pd.DataFrame) -> NDArray[np.int64]:
    turns = by_row(steps, table, lambda step: whole_number("steps", step) % 4)
    if (turns.codes < 0).any():
        raise InputError("steps has a missing value: give a whole number for every deal")
    return turns.each(int, 0)


def _turner(name: object, column: pd.Series[Any]) -> Any:
    """How a value in this column changes when its deal turns; `None` if it does not."""
    if name in ("dealer", "declarer"):
        return lambda seat, turn: Seat(seat).after(turn).value
    if name == "vul":
        swapped = {"NS": "EW", "EW": "NS"}
        return lambda vul, turn: swapped.get(Vulnerability(vul), vul) if turn % 2 else vul
    if name in ("par_score", "ns_score"):
        return lambda score, turn: -score if turn % 2 else score
    if infer_dtype(column) not in ("string", "mixed", "categorical"):
        return None
    cells = [value for value in column.dropna() if isinstance(value, str | Contract)]
    texts = {part for cell in set(cells) for part in str(cell).split(",") if part.strip()}
    unreadable = sorted(text for text in texts if not _names_a_contract(text))
    if unreadable and name in ("contract", "par_contract"):
        raise InputError(f"cannot turn the column {name!r}: {unreadable[0]!r} is not a contract")
    return _turned_contracts if texts and not unreadable else None


def _names_a_contract(text: str) -> bool:
    for parse in (Contract, as_target):
        with contextlib.suppress(InputError):
            return bool(parse(text))
    return False


def _turned_contracts(value: Any, turn: int) -> Any:
    if not isinstance(value, str | Contract):
        return value
    text = _DECLARER.sub(lambda seat: Seat(seat[0]).after(turn), str(value))
    if isinstance(value, Contract):
        return Contract(text)
    return listed(map(Contract, text.split(","))) if "," in text else text


def _with_turned_tricks(
    turned: pd.DataFrame, table: pd.DataFrame, turns: NDArray[np.int64]
) -> pd.DataFrame:
    """South's result becomes West's, so a table without all four declarers changes its columns."""
    columns: dict[str, NDArray[np.int8]] = {}
    solved = [target for target in ALL_TARGETS if target.column in table]
    for target in solved:
        tricks = stored_tricks(table, target.column)
        for turn in np.unique(turns).tolist() or [0]:
            name = Target(target.strain, target.declarer.after(turn)).column
            column = columns.setdefault(name, np.full(len(table), UNSOLVED, dtype=np.int8))
            column[turns == turn] = tricks[turns == turn]
    vacated = [target.column for target in solved if target.column not in columns]
    return turned.drop(columns=vacated).assign(
        **{name: trick_column(tricks) for name, tricks in columns.items()}
    )
