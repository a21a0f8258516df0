"""PBN's stored results: double-dummy tables, par, and a pairs event's ScoreTable."""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.contract import ALL_TARGETS, Contract, Target, listed
from bridgelab.cards.seats import STRAINS, Seat, Strain
from bridgelab.errors import InputError
from bridgelab.formats.cells import integer, outcome_of, side_score
from bridgelab.formats.pbn.syntax import table_rows

TABLE_ORDER = [Target(strain, Seat(seat)) for seat in "NSEW" for strain in reversed(STRAINS)]
_COLUMN_ORDER = [target.column for target in TABLE_ORDER]
_PLACEHOLDERS = (1, 6)
_PAR = re.compile(r"(NS|EW|[NESW]) +([1-7])(NT|[NSHDC])(X{0,2})", re.IGNORECASE)
_RESULT_COLUMNS = {"pairid_ns": "ns_pair", "pairid_ew": "ew_pair", "lead": "lead"}


def packed_tricks(value: str) -> dict[str, str]:
    """From DoubleDummyTricks. All zeros is how some programs say that nothing was solved."""
    if not re.fullmatch("[0-9a-fA-F]{20}", value := value.strip()):
        raise InputError(f"DoubleDummyTricks is {value[:40]!r}, not 20 hexadecimal digits")
    tricks = [int(digit, 16) for digit in value]
    pairs = zip(_COLUMN_ORDER, tricks, strict=True)
    return {column: str(count) for column, count in pairs if count <= 13 and any(tricks)}


def listed_tricks(header: str, section: str) -> dict[str, str]:
    """From OptimumResultTable. Its lines repeat from game to game, so each is read only once."""
    lines = map(_line_reader(header), section.split("\n"))
    return dict(itertools.chain.from_iterable(lines))


@functools.lru_cache(maxsize=16)
def _line_reader(header: str) -> Callable[[str], list[tuple[str, str]]]:
    return functools.lru_cache(maxsize=4096)(functools.partial(_result_line, header))


def _result_line(header: str, line: str) -> list[tuple[str, str]]:
    cells = []
    for row in table_rows(header.lower(), line):
        if not {"declarer", "denomination", "result"} <= set(row):
            raise InputError("OptimumResultTable needs Declarer, Denomination and Result columns")
        target = Target(Strain(row["denomination"]), Seat(row["declarer"]))
        cells += [] if row["result"] in "-?" else [(target.column, row["result"])]
    return cells


def without_placeholders(cells: pd.DataFrame) -> int | None:
    """Some programs store one number for every result under seven. Blank it, and say which."""
    columns = [target.column for target in ALL_TARGETS if target.column in cells]
    spellings = pd.unique(cells[columns].to_numpy().ravel())
    low = {
        text: n for text in spellings if isinstance(text, str) and (n := integer(text)) in range(7)
    }
    if (
        len(set(low.values())) != 1
        or (placeholder := next(iter(low.values()))) not in _PLACEHOLDERS
    ):
        return None
    cells[columns] = cells[columns].mask(
        np.isin(cells[columns].to_numpy(), np.array([*low], object))
    )
    return placeholder


@functools.lru_cache(maxsize=4096)
def read_par_contract(value: str) -> str | None:
    """From "NS 4S+1" or "EW 5C=; EW 5D=". `None` if it is anything else."""
    if value.strip().lower() == "pass":
        return "Pass"
    contracts = [
        Contract(f"{level}{strain}{doubled} by {seat}")
        for seats, level, strain, doubled in _PAR.findall(value.replace("*", "X"))
        for seat in seats
    ]
    return listed(contracts) or None


def par_contract_value(text: str, tricks: dict[str, int]) -> str:
    """The reverse. The overtricks or undertricks are given where the table knows them."""
    seats: dict[tuple[str, str], str] = {}
    for contract in map(Contract, text.split(",")):
        if not (contract.strain and contract.declarer):
            return str(contract)
        taken = tricks.get(Target(contract.strain, contract.declarer).column)
        outcome = "" if taken is None else f"{taken - contract.level - 6:+}".replace("+0", "=")
        bid = f"{contract.level}{contract.strain[0]}{'X' * contract.doubled}{outcome}"
        key = bid, contract.declarer.side
        seats[key] = seats.get(key, "") + contract.declarer
    return "; ".join(f"{who} {bid}" for (bid, _), who in seats.items())


def score_rows(header: str, section: str) -> Iterator[dict[str, Any]]:
    """A row for each time that the board was played."""
    for cells in table_rows(header, section):
        given = {name: cell for name, cell in cells.items() if cell.strip() not in ("", "-", "?")}
        names = {name.lower(): name for name in given}

        def take(name: str, given: dict[str, str] = given, names: dict[str, str] = names) -> Any:
            return given.pop(names[name]) if name in names else None

        row = {column: take(name) for name, column in _RESULT_COLUMNS.items()}
        row |= dict.fromkeys(("contract", "result", "ns_score"))
        for name, prefix in (("score_ew", "EW "), ("score_ns", "NS "), ("score", "")):
            # An adjusted score, such as "A+" or "60%", stays in its own column.
            if (points := side_score(prefix + given.get(names.get(name, ""), "?"))) is not None:
                row["ns_score"] = points if points or row["ns_score"] is None else row["ns_score"]
                take(name)
        outcome = [given.get(names.get(name, "")) for name in ("contract", "declarer", "result")]
        with contextlib.suppress(InputError):  # such as NP or 50%, which is kept as it stands
            row["contract"], row["result"] = outcome_of(*outcome)
            for name in ("contract", "declarer", "result"):
                take(name)
        given = {f"Given_{n}" if n.lower() in row else n: cell for n, cell in given.items()}
        yield row | given
