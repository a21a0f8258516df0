"""What a table of results says: the scores, and which rows are the same board."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.analysis.scoring import score
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import board_columns, row_name
from bridgelab.frames.schema import HAND_COLUMNS
from bridgelab.frames.table import as_table


def scores_in(table: pd.DataFrame) -> pd.Series[int]:
    """Take North-South's score as given, or else work it out from the contract and the result."""
    can_work_out = {"contract", "result"} <= set(table.columns)
    if "board" not in table or not ("ns_score" in table or can_work_out):
        hint = "with results=True" if "ScoreTable" in table else "of played boards"
        raise InputError(
            f"standings needs board, and ns_score or else contract and result: read a file {hint}"
        )
    scores = numbers_in(table, "ns_score", -(10**5), 10**5).round().astype("Int64")
    if can_work_out and (lacking := scores.isna() & table["contract"].notna()).any():
        scores[lacking] = _worked_out(table[lacking])
    if can_work_out:
        _warn_of_other_scores(table, scores)
    return scores


def _worked_out(games: pd.DataFrame) -> pd.Series[int]:
    vul = board_columns(games, None, None)["vul"]
    scores: pd.Series[int] = score(games["contract"], games["result"], vul, side="NS")
    return scores


def _warn_of_other_scores(table: pd.DataFrame, scores: pd.Series[int]) -> None:
    """A score stands, as it may be a ruling. But it may be a slip, or older than a correction."""
    with contextlib.suppress(InputError):  # the scores do not need a contract that can be read
        games = table.dropna(subset=["contract", *{"vul"} & set(table)])
        due = _worked_out(games)
        rows = games.index[(due != scores[games.index]).fillna(False)]
        for row in rows[:1]:
            others = f" (and {len(rows) - 1:,} more like it)" * (len(rows) > 1)
            warn(
                f"{row_name(table, row)}: ns_score is {scores[row]}, but its contract, result and "
                f"vulnerability give {due[row]}{others}. ns_score is used: empty that cell, or "
                "drop the column, to have the score worked out"
            )


def numbers_in(table: pd.DataFrame, name: str, least: int, most: int) -> pd.Series[float]:
    """Check a column of numbers. If the table lacks it, every value is missing."""
    column = table.get(name, pd.Series(np.nan, table.index))
    numbers = pd.to_numeric(column, errors="coerce").astype("Float64")
    for row in np.flatnonzero(column.notna() & ~numbers.between(least, most).fillna(False))[:1]:
        raise InputError(
            f"{row_name(table, row)}: {name} holds {column.tolist()[row]!r}, but it must be a "
            f"number from {least:,} to {most:,}"
        )
    return numbers


def boards_in(table: pd.DataFrame) -> pd.Series[int]:
    """Number the boards. One number on two different deals, as in two sessions, is two boards.

    Where there are no cards to go by, each file has boards of its own.
    """
    keys = table.filter(["board", "file"])
    if set(HAND_COLUMNS) <= set(table.columns):
        hands = as_table(table)[HAND_COLUMNS]
        keys = keys.join(hands)
        if "file" in keys:
            keys["file"] = keys["file"].where(hands.isna().all(axis=1))
    return keys.groupby(list(keys), sort=False, dropna=False).ngroup()


def full_fields(table: pd.DataFrame, boards: pd.Series[int], tables: Any) -> pd.Series[int]:
    """Count the results on the fullest board of each row's session: a file of numbered pairs."""
    sizes = pd.Series(tables).groupby(boards).transform("sum")
    sessions = table["file"] if {"file", "ns_pair"} <= set(table) else np.zeros(len(table))
    return sizes.groupby(sessions, dropna=False).transform("max")


def matches_in(table: pd.DataFrame, boards: pd.Series[int], teams: pd.DataFrame) -> pd.Series[int]:
    """Number the boards of each match apart."""
    seated = teams.fillna("").to_numpy(str)
    keys = pd.DataFrame(np.sort(seated, axis=1)).assign(board=boards)
    for row in np.flatnonzero(keys.assign(north_south=seated[:, 0]).duplicated())[:1]:
        raise InputError(
            f"{row_name(table, row)} was played twice in one room of a match: to tell matches "
            "apart, give the columns HomeTeam and VisitTeam"
        )
    return keys.groupby(list(keys), sort=False).ngroup()
