"""What the columns of a CSV file mean, by their headings and their cells."""

import contextlib
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.contract import BOOK, Contract
from bridgelab.cards.deal import hands_in
from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.formats.cells import (
    PARSERS,
    RELATIVE_RESULT,
    TEXT_COLUMNS,
    awards_in,
    outcome_of,
    traveller_score,
)
from bridgelab.formats.csv.writer import unguarded
from bridgelab.formats.records import Records
from bridgelab.frames.schema import COLUMNS, HAND_COLUMNS, PLAYER_COLUMNS

SEAT_NAMES = [seat.full_name.lower() for seat in SEATS]
_OUR_HEADER = {"board", "dealer", "vul", *HAND_COLUMNS}
_REAL_COLUMNS = {name for name, column in COLUMNS.items() if column.kind == "real"}
_AWARDS = ("ns_awarded", "ew_awarded")
_IN_ANY_CASE = {name.lower(): name for name in ("board", "declarer", *PARSERS, *TEXT_COLUMNS)}
_SHORT_HEADINGS = {
    heading: name
    for name, headings in {
        "board": "board boardno boardnr boardnumber bd bdno brd",
        "dealer": "dealer dlr",
        "vul": "vul vuln vulnerable vulnerability",
        "contract": "contract contr cont",
        "declarer": "declarer decl dec by",
        "result": "result res",
        "ns_pair": "nspair pairns pairidns",
        "ew_pair": "ewpair pairew pairidew",
        "HomeTeam": "hometeam",
        "VisitTeam": "visitteam",
        "ns_score": "nsscore scorens",
        "ew_score": "ewscore scoreew",
    }.items()
    for heading in headings.split()
}
"""By their letters alone, so that "Vul." and "N/S pair" are here."""


def is_traveller(header: list[str]) -> bool:
    """Tell whether these are the headings of results to be scored, which need no hands."""
    names = set(map(_long_heading, header))
    return "board" in names and len(names & {"ns_score", "ns_pair", "contract"}) > 1


def _long_heading(name: str) -> str:
    return _SHORT_HEADINGS.get(re.sub(r"[\W_]", "", name.lower()), name)


def plain_columns(cells: pd.DataFrame, header: list[str], separator: str) -> pd.DataFrame:
    """A table that has no bridge hands. First columns with no heading are its row labels."""
    names = [unguarded(name) for name in header]
    levels = next((place for place, name in enumerate(names) if name), 0)
    columns = _by_name(cells.iloc[:, levels:], names[levels:])
    table = pd.DataFrame({name: _own_column(cells, separator) for name, cells in columns.items()})
    labels = [pd.Index(_own_column(cells[level], separator)) for level in range(levels)]
    return table.set_index(labels) if labels else table


def deal_columns(records: Records, header: list[str], separator: str) -> pd.DataFrame:
    """The cells under their usual names. Those with a meaning stay text, to be parsed later."""
    is_ours = set(header) >= _OUR_HEADER
    names = _usual_names([unguarded(name) for name in header], records.cells.head(20), is_ours)
    columns = _by_name(records.cells, names)
    has_two_scores = not is_ours and columns.keys() >= {"ns_score", "ew_score"}
    for name, cells in columns.items():
        if name in (*TEXT_COLUMNS, "lead", "result", "ns_score", *["ew_score"] * has_two_scores):
            columns[name] = _own_column(cells, separator, is_text=True)
        elif name not in (*_OUR_HEADER, *PARSERS, "deal") or name in _REAL_COLUMNS:
            columns[name] = _own_column(cells, separator)
    if "deal" in columns and "N" not in columns:
        columns |= _split_deals(columns.pop("deal"), records)
    table = pd.DataFrame(columns)
    if "ns_score" in table:
        table = _with_scores(table, has_two_scores)
    return _with_outcomes(table, records, is_ours) if "contract" in table else table


def _by_name(cells: pd.DataFrame, names: list[str]) -> dict[str, Any]:
    columns = {}
    for (place, column), name in zip(cells.items(), names, strict=True):
        if name in columns:
            raise InputError(f"it has two columns called {name!r}")
        if name or column.notna().any():
            columns[name or f"column {int(str(place)) + 1}"] = column
    return columns


def _usual_names(header: list[str], sample: pd.DataFrame, is_ours: bool) -> list[str]:
    """Give each heading its usual name, unless a column has exactly that name already."""
    lowered = [name.lower() for name in header]
    letters, words = (set(names) <= set(lowered) for names in ("nesw", SEAT_NAMES))
    deals: Any = sample[lowered.index("deal")].dropna() if "deal" in lowered else []
    if letters:
        known = dict(zip("nesw", HAND_COLUMNS, strict=True))
    elif words and not any(":" in text for text in deals):
        known = dict(zip(SEAT_NAMES, HAND_COLUMNS, strict=True))
        known |= {} if "board" in lowered else {"deal": "board"}
    else:
        known = {"deal": "deal", **dict(zip(SEAT_NAMES, PLAYER_COLUMNS.values(), strict=True))}
    known |= _IN_ANY_CASE
    names = [known.get(name, given) for name, given in zip(lowered, header, strict=True)]
    names = [given if name in header else name for name, given in zip(names, header, strict=True)]
    for place, name in enumerate([] if is_ours else names):  # beside ours, they are a user's own
        usual = _long_heading(name)
        names[place] = name if usual in names else usual
    return names


def _own_column(column: "pd.Series[Any]", separator: str, *, is_text: bool = False) -> Any:
    """Numbers or booleans if every cell is one, written just as Python would; else text."""
    codes, distinct = pd.factorize(column)
    texts = pd.Series(distinct, dtype=object)
    values: Any = texts.map(unguarded)
    if not is_text and len(texts):
        # A spreadsheet separates with semicolons just where it writes a comma for the point.
        texts = texts.str.replace(",", ".") if separator == ";" else texts
        if texts.isin(["True", "False", "TRUE", "FALSE"]).all():
            values = texts.isin(["True", "TRUE"]).astype("boolean")
        elif texts.str.fullmatch(r"-?(0|[1-9][0-9]{0,17})").all():
            values = texts.map(int).astype("Int64")
        elif texts.str.fullmatch(r"-?((0|[1-9][0-9]{0,16})(\.[0-9]+)?(e[+-][0-9]+)?|inf)").all():
            values = texts.map(float).astype("Float64")
    return pd.Series(values.reindex(codes).array, dtype=values.dtype if len(texts) else object)


def _split_deals(deals: "pd.Series[Any]", records: Records) -> dict[str, Any]:
    hands: dict[str, Any] = {name: np.full(len(deals), None) for name in HAND_COLUMNS}
    for row, text in deals.dropna().items():
        try:
            for seat, hand in hands_in(text).items():
                hands[seat][row] = hand
        except InputError as error:
            records.faults.setdefault(int(str(row)), str(error))
    return hands


def _row_by_row(
    table: pd.DataFrame, names: list[str], read: Callable[..., dict[str, Any]]
) -> pd.DataFrame:
    """Apply `read` to the text of these cells, once for each distinct row of them."""
    given = table.reindex(columns=names).astype(object).fillna("")
    if given.empty:
        return pd.DataFrame()
    codes, distinct = pd.MultiIndex.from_frame(given).factorize()
    texts = ([str(cell).strip() for cell in cells] for cells in distinct)
    found = [read(*("" if text in ("?", "-") else text for text in row)) for row in texts]
    return pd.DataFrame(found, range(len(found)), dtype=object).take(codes).reset_index(drop=True)


def _with_scores(table: pd.DataFrame, has_two_scores: bool) -> pd.DataFrame:
    """Read a traveller's scores, which may have a column for each side, and averages."""

    def scores(ns: str, ew: str = "") -> dict[str, Any]:
        found = traveller_score(ns, ew) or {"ns_score": ns or ew}
        return found | {"ns_score": str(found.get("ns_score", "")) or None}

    names = ["ns_score", *["ew_score"] * has_two_scores]
    found = _row_by_row(table, names, scores)
    return table.drop(columns=names[1:]).assign(**{str(name): found[name] for name in found})


def _with_outcomes(table: pd.DataFrame, records: Records, is_ours: bool) -> pd.DataFrame:
    """Join each contract to its declarer, and count each result in tricks."""
    results = table["result"].dropna().unique() if "result" in table else []
    is_relative = any(RELATIVE_RESULT.fullmatch(text.strip()) for text in results)
    found = _row_by_row(table, ["contract", "declarer", "result"], _outcome)
    found = found.reindex(columns=["contract", "result", "declarer", "as_overtricks", *_AWARDS])
    bare = found["as_overtricks"].dropna()
    could_be_overtricks = len(bare) > 0 and bool((bare <= HAND_SIZE).all())
    if is_relative and could_be_overtricks:  # a spreadsheet saves +1 as 1
        found.loc[bare.index, "result"] = bare
    elif is_relative:
        for row in bare.index[found.loc[bare.index, "result"] <= BOOK]:
            records.faults[row] = (
                f"the result {found.result[row]} may be tricks or overtricks, as its column has "
                "both kinds: write them all in one way"
            )
    elif could_be_overtricks and not is_ours:
        advice = "if they are overtricks, write one of them as = or +1"
        records.cautions.append((0, f"every result is under seven tricks: {advice}"))
    table = table.drop(columns="declarer", errors="ignore")
    for name in found.columns.drop("as_overtricks"):
        if name in table and name in _AWARDS:
            table[name] = table[name].combine_first(found[name])
        elif name in table or found[name].count():
            table[name] = found[name]
    return table


def _outcome(contract: str, declarer: str, result: str) -> dict[str, Any]:
    """One row's contract and result. What cannot be read stays as it is, to be reported later."""
    if awards := awards_in(contract):
        return awards
    row: dict[str, Any] = {"contract": contract or None, "result": result or None}
    try:
        row["contract"] = outcome_of(contract, declarer, None)[0]
    except InputError:
        return row | {"contract": f"{contract} by {declarer}" if declarer else contract}
    with contextlib.suppress(InputError):
        row["result"] = outcome_of(contract, declarer, result)[1]
        if contract and row["result"] is not None and result[:1].isdigit():
            row["as_overtricks"] = Contract(row["contract"]).tricks_needed + row["result"]
    return row if contract else row | {"declarer": declarer or None}


def big_deal_columns(cells: pd.DataFrame) -> pd.DataFrame:
    """Read Big Deal's row: 16 holdings from North's spades on, the board, and such as "E/NS"."""
    text = cells.fillna("").astype(object)
    hands = {
        name: text[4 * seat].str.cat(text.iloc[:, 4 * seat + 1 : 4 * seat + 4], sep=".")
        for seat, name in enumerate(HAND_COLUMNS)
    }
    ending = text[17].str.partition("/")
    return pd.DataFrame({"board": cells[16], "dealer": ending[0], "vul": ending[2], **hands})
