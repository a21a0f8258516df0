"""PBN's stored results: double-dummy tables, par, and a pairs event's ScoreTable."""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.contract import BOOK, Contract, Target, contracts_in, listed
from bridgelab.cards.seats import STRAINS, Seat, Strain
from bridgelab.errors import InputError
from bridgelab.formats.cells import (
    awards_in,
    integer,
    outcome_of,
    relative_result,
    side_score,
    traveller_score,
)
from bridgelab.formats.pbn.syntax import table_rows
from bridgelab.formats.records import Records
from bridgelab.frames.schema import PAR_COLUMNS, TRICK_COLUMNS

TABLE_ORDER = [Target(strain, Seat(seat)) for seat in "NSEW" for strain in reversed(STRAINS)]
_COLUMN_ORDER = [target.column for target in TABLE_ORDER]
_PLACEHOLDERS = (0, 1, 6)
_MENDING = "so those are read as missing; bl.solve(deals, resume=True) fills them in"
_PAR = re.compile(r"(NS|EW|[NESW]) +([1-7])(NT|[NSHDC])(X{0,2})", re.IGNORECASE)
_OTHER_HEADINGS = {"suit": "denomination", "strain": "denomination", "tricks": "result"}
_RESULT_COLUMNS = {
    "pairid_ns": "ns_pair",
    "pairid_ew": "ew_pair",
    "lead": "lead",
    "multiplicity": "multiplicity",
}


def packed_tricks(value: str) -> dict[str, str]:
    """The results in DoubleDummyTricks, where stars, or all zeros, mean "not solved"."""
    if not re.fullmatch("[0-9a-fA-F*?-]{20}", value := value.strip()):
        raise InputError(f"DoubleDummyTricks is {value[:40]!r}, not 20 hexadecimal digits")
    tricks = ["0123456789abcd".find(digit) for digit in value.lower()]
    pairs = zip(_COLUMN_ORDER, tricks, strict=True)
    return {column: str(count) for column, count in pairs if count >= 0} if any(tricks) else {}


def listed_tricks(header: str, section: str) -> dict[str, str]:
    """The results in an OptimumResultTable."""
    with contextlib.suppress(InputError):  # lines repeat from game to game, so each is read once
        return dict(itertools.chain.from_iterable(map(_line_reader(header), section.split("\n"))))
    return dict(_result_rows(header, section))  # some row runs over several lines


@functools.lru_cache(maxsize=16)
def _line_reader(header: str) -> Callable[[str], list[tuple[str, str]]]:
    return functools.lru_cache(maxsize=4096)(functools.partial(_result_rows, header))


def _result_rows(header: str, lines: str) -> list[tuple[str, str]]:
    cells = []
    for given in table_rows(header.lower(), lines):
        row = {_OTHER_HEADINGS.get(name, name): cell for name, cell in given.items()}
        if not {"declarer", "denomination", "result"} <= set(row):
            raise InputError("OptimumResultTable needs Declarer, Denomination and Result columns")
        target = Target(Strain(row["denomination"]), Seat(row["declarer"]))
        cells += [(target.column, row["result"])] if row["result"].strip("-?*") else []
    return cells


def blank_placeholders(records: Records) -> None:
    """Blank the numbers that other programs store where they have not worked a result out."""
    cells = records.cells
    if not (columns := [name for name in TRICK_COLUMNS if name in cells]):
        return
    codes, spellings = pd.factorize(cells[columns].to_numpy().ravel())
    numbers = np.array([*(integer(text) for text in spellings), None], dtype=float)
    tricks = numbers[codes].reshape(len(cells), -1)
    unsolved = (tricks == 0).sum(axis=1) == len(TRICK_COLUMNS)
    for row in np.flatnonzero(unsolved).tolist():
        records.cautions.append((row, f"a stored table is all zeros, {_MENDING}"))
    cells.loc[unsolved, [*columns, *(name for name in PAR_COLUMNS if name in cells)]] = None
    is_low = (tricks <= BOOK) & ~unsolved[:, np.newaxis]
    low = np.unique(tricks[is_low])
    if len(low) == 1 and low[0] in _PLACEHOLDERS:
        cells[columns] = cells[columns].mask(is_low)
        message = f"the stored tables give {low[0]:.0f} for every result under seven tricks"
        records.cautions.append((int(is_low.any(axis=1).argmax()), f"{message}, {_MENDING}"))


@functools.lru_cache(maxsize=4096)
def read_par_contract(value: str) -> str | None:
    """The cell `par_contract`, from "NS 4S+1" or "EW 5C=; EW 5D="; or else `None`."""
    if value.strip().lower() == "pass":
        return "Pass"
    contracts = [
        Contract.from_fields(int(level), strain, len(doubled), seat)
        for seats, level, strain, doubled in _PAR.findall(value.replace("*", "X"))
        for seat in seats
    ]
    return listed(contracts) or None


def par_contract_value(text: str, tricks: dict[str, int]) -> str:
    """The value of ParContract, with the overtricks or undertricks where the table knows them."""
    seats: dict[tuple[str, str], str] = {}
    for contract in contracts_in(text):
        if not (contract.strain and contract.declarer):
            return str(contract)
        taken = tricks.get(Target(contract.strain, contract.declarer).column)
        outcome = "" if taken is None else relative_result(contract, taken)
        bid = f"{contract.level}{contract.strain[0]}{'X' * contract.doubled}{outcome}"
        key = bid, contract.declarer.side
        seats[key] = seats.get(key, "") + contract.declarer
    return "; ".join(f"{who} {bid}" for (bid, _), who in seats.items())


def score_rows(header: str, section: str) -> Iterator[dict[str, Any]]:
    """A row for each time that the board was played. What is not understood keeps its column."""
    for cells in table_rows(header, section):
        given = {name: cell for name, cell in cells.items() if cell.strip() not in ("", "-", "?")}
        lowered = {name.lower(): cell for name, cell in given.items()}
        row, used = _score_row(lowered)
        others = {name: cell for name, cell in given.items() if name.lower() not in used}
        yield row | {f"Given_{n}" if n.lower() in row else n: cell for n, cell in others.items()}


def _score_row(cells: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The known columns of one line, and the names of the cells that they say all of."""
    row: dict[str, Any] = {column: cells.get(name) for name, column in _RESULT_COLUMNS.items()}
    row |= {"contract": None, "result": None, "ns_score": side_score(cells.get("score", ""))}
    used = [*_RESULT_COLUMNS, *["score"] * (row["ns_score"] is not None)]
    outcome = ("contract", "declarer", "result")
    with contextlib.suppress(InputError):  # such as NP, for a board that was not played
        row["contract"], row["result"] = outcome_of(*map(cells.get, outcome))
        used += outcome
    scores = traveller_score(cells.get("score_ns", ""), cells.get("score_ew", ""))
    awards = awards_in(cells.get("contract", "")) or awards_in(cells.get("score", ""))
    row |= awards | scores
    if row.keys() & {"ns_awarded", "ew_awarded"}:  # some scorers put a zero beside an average
        row["ns_score"] = row["ns_score"] or None
    elif row["contract"] == "Pass":
        row["ns_score"] = row["ns_score"] or 0
    for name, sign in (("score_ns", 1), ("score_ew", -1)):
        points = integer(cells.get(name, ""))
        used += [name] * (points is not None and sign * points in (0, row["ns_score"]))
    return row, used
