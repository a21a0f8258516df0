"""Who sat each way at each table: pairs by number or by name, or teams by room."""

from __future__ import annotations

import difflib
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from bridgelab.cards.seats import SIDES
from bridgelab.errors import InputError, warn
from bridgelab.frames.boards import row_name
from bridgelab.frames.schema import PLAYER_COLUMNS


class Contestants(NamedTuple):
    """A label for North-South and for East-West in each row, missing where none is known."""

    labels: pd.DataFrame
    winners: int


def pairs_in(table: pd.DataFrame, boards: pd.Series[int], winners: int | None) -> Contestants:
    """Label the pairs, and tell from the movement whether there is one winner or two."""
    numbers, groups = _numbers_in(table)
    labels = numbers.fillna(names_in(table))
    seated = pd.concat(
        pd.DataFrame({"label": labels[side], "board": boards, "side": side}) for side in SIDES
    ).dropna()
    for row, label in seated["label"][seated.duplicated()].head(1).items():
        warn(
            f"pair {label} has two results on {row_name(table, row)}, and both are counted. If "
            "they are two pairs, add the column section"
        )
    # No pair plays a board twice, so a number that plays one both ways stands for two pairs.
    both_ways = seated.drop_duplicates().duplicated(["label", "board"])
    shared = groups.isin(groups[both_ways.index[both_ways]])
    labels = pd.DataFrame(
        {side: labels[side].mask(shared, labels[side] + f" {side}") for side in SIDES}
    )
    movers = sorted(set(labels["NS"].dropna()) & set(labels["EW"].dropna()))
    if winners == 2 and movers:
        raise InputError(
            f"winners=2 ranks each direction apart, but pair {movers[0]} sat both ways: "
            "leave winners out"
        )
    return Contestants(labels, winners or (1 if movers else 2))


def _numbers_in(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series[str]]:
    """Give the pairs' numbers, after their file or section wherever that tells two pairs apart.

    Those prefixes are given too. A number that always has the same players is one pair.
    """
    numbers = pd.DataFrame({side: _texts(table, f"{side.lower()}_pair") for side in SIDES})
    names, groups = names_in(table), pd.Series("", table.index, dtype="string")
    headings = {name.lower(): name for name in table if isinstance(name, str)}
    for heading in ("section", "file"):
        places = _texts(table, headings.get(heading, heading))
        if heading == "file":
            stems = places.map(lambda file: PurePath(file).stem, na_action="ignore")
            places = stems.astype("string") if stems.nunique() == places.nunique() else places
        seats = {side: {"number": numbers[side], "names": names[side]} for side in SIDES}
        seated = pd.concat(pd.DataFrame(seats[side]).assign(place=places) for side in SIDES)
        seen = seated.groupby("number").nunique()
        unnamed = seated["names"].isna().groupby(seated["number"].array).any()
        if ((seen["place"] > 1) & ((seen["names"] > 1) | unnamed)).any():
            prefixes = (places + " ").fillna("")
            numbers, groups = numbers.radd(prefixes, axis=0), prefixes + groups
    return numbers, groups


def names_in(table: pd.DataFrame) -> pd.DataFrame:
    """Join the names of each side's two players, in an order that changing seats does not alter."""
    names = {}
    for side in SIDES:
        first, second = (_texts(table, PLAYER_COLUMNS[seat]) for seat in side)
        names[side] = (first + " & " + second).mask(
            (second < first).fillna(False), second + " & " + first
        )
    return pd.DataFrame(names)


def teams_in(table: pd.DataFrame, boards: pd.Series[int]) -> Contestants:
    """Label the teams. The home team sits North-South in the open room."""
    numbers, _ = _numbers_in(table)
    seated = set(numbers.dropna().itertuples(index=False, name=None))
    if "HomeTeam" not in table and seated and seated == {(ew, ns) for ns, ew in seated}:
        return Contestants(numbers, 1)  # each number sits both ways, so it is a team's
    home = _texts(table, "HomeTeam").fillna("Home")
    visitors = _texts(table, "VisitTeam").fillna("Visitors")
    rooms = _texts(table, "room").str.lower()
    if "room" not in table:
        rooms = boards.groupby([boards, home, visitors]).cumcount().map({0: "open", 1: "closed"})
    for row in np.flatnonzero(~rooms.isin(["open", "closed"]))[:1]:
        raise InputError(
            f"{row_name(table, row)} is in neither room of a match: scoring teams needs the "
            'column room, with "Open" and "Closed", or just two results on each board'
        )
    is_open = (rooms == "open").astype(bool)
    labels = {"NS": home.where(is_open, visitors), "EW": visitors.where(is_open, home)}
    return Contestants(pd.DataFrame(labels), 1)


def label_of(wanted: object, entries: pd.DataFrame) -> str:
    """Find a pair by its label, or by its number or a player's name if only one pair has that."""
    plain = str(wanted).strip().casefold()
    known = entries[["label", "names"]].fillna("").drop_duplicates().itertuples(index=False)
    exact, partial = set(), set()
    for label, names in known:
        number = label.casefold().removesuffix(" ns").removesuffix(" ew")
        if label.casefold() == plain:
            exact.add(label)
        elif plain in (number, number.rpartition(" ")[2], *names.casefold().split(" & ")):
            partial.add(label)
    if len(found := sorted(exact or partial)) == 1:
        return str(found[0])
    choices = found or difflib.get_close_matches(str(wanted), set(entries["label"]), 6, cutoff=0)
    problem = "could be more than one pair" if found else "is not a pair in this event"
    raise InputError(f"{wanted!r} {problem}: try {' or '.join(map(repr, choices))}")


def _texts(table: pd.DataFrame, name: str) -> pd.Series[str]:
    """Give a column as text. A gap makes whole numbers into floats, which must not show."""
    column = table[name] if name in table else pd.Series(None, table.index, dtype="string")
    texts: pd.Series[str] = column.convert_dtypes().astype("string").str.strip()
    return texts.mask(texts.isin([""]))
