"""`standings`: the result of an event, from its travellers."""

from __future__ import annotations

from html import escape
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.analysis.events.contestants import label_of, names_in, pairs_in, teams_in
from bridgelab.analysis.events.field import Field
from bridgelab.analysis.events.travellers import (
    boards_in,
    full_fields,
    matches_in,
    numbers_in,
    scores_in,
)
from bridgelab.analysis.par import par
from bridgelab.analysis.scoring import score
from bridgelab.arguments import whole_number
from bridgelab.cards.seats import SIDES
from bridgelab.errors import InputError, MisuseError, warn
from bridgelab.frames.boards import row_name
from bridgelab.frames.schema import HAND_COLUMNS
from bridgelab.solver.solve import solve

SCORINGS = {
    "matchpoints": "Matchpoints",
    "butler": "Butler IMPs",
    "cross-imps": "Cross-IMPs",
    "teams": "Teams",
}
IMPS_PER_PERCENT = 3 / 10
"""By Law 12, average plus is 60% at matchpoints, and 3 IMPs."""


def standings(
    results: pd.DataFrame,
    *,
    scoring: str = "matchpoints",
    winners: int | None = None,
    drop: int = 1,
) -> Standings:
    """Score each result against the others on its board, and rank the pairs or teams.

    Args:
        results: A row for each time that a board was played, such as `bl.read(path, results=True)`
            gives. It needs `board`, and `ns_score` or else `contract` and `result`.
        scoring: "matchpoints", "butler", "cross-imps" or "teams".
        winners: 1 for one ranking, or 2 for one in each direction. By default there are two unless
            some pair changed direction.
        drop: How many of the best and of the worst scores are left out of Butler's datum.

    >>> import pandas as pd
    >>> board = pd.DataFrame({"board": 1, "ns_score": [420, 420, 170, -50]})
    >>> bl.standings(board).results.ns_percent.round(1).tolist()
    [83.3, 83.3, 33.3, 0.0]
    """
    if not isinstance(results, pd.DataFrame):
        raise MisuseError('standings takes a table: bl.standings(bl.read("a.pbn", results=True))')
    if str(scoring).lower() not in SCORINGS:
        raise InputError(f"scoring is one of {', '.join(map(repr, SCORINGS))}, not {scoring!r}")
    winners = None if winners is None else whole_number("winners", winners, 1, 2)
    return Standings(
        results, scoring=scoring.lower(), winners=winners, drop=whole_number("drop", drop, 0)
    )


class Standings:
    """An event that has been scored. `results` is its table, plus `ns_percent` or `ns_imps`.

    >>> import pandas as pd
    >>> board = {"board": 1, "ns_pair": [1, 2], "ew_pair": [3, 4], "ns_score": [620, 170]}
    >>> event = bl.standings(pd.DataFrame(board), scoring="cross-imps")
    >>> event.ranking().imps.to_dict()
    {'1': 10.0, '2': -10.0, '4': 10.0, '3': -10.0}
    """

    def __init__(
        self, results: pd.DataFrame, *, scoring: str, winners: int | None, drop: int
    ) -> None:
        self._table = table = results.reset_index(drop=True)
        self._scoring, self._drop = scoring, drop
        self._unit = "percent" if scoring == "matchpoints" else "imps"
        self._scores, boards = scores_in(table), boards_in(table)
        if scoring == "teams":
            self._labels, self._winners = teams_in(table, boards)
            boards = matches_in(table, boards, self._labels)
        else:
            self._labels, self._winners = pairs_in(table, boards, winners)
        self._gains, self._field = self._scored(boards)
        self.results = results.assign(**{f"ns_{self._unit}": self._gains["NS"].array})

    def ranking(self) -> pd.DataFrame:
        """Rank the pairs or teams, best first. With two winners, North-South come first."""
        entries = self._entries().dropna(subset="gain")
        groups = entries.groupby("label", sort=False)
        columns: dict[str, Any] = (
            {"direction": groups["direction"].first()} if self._winners == 2 else {}
        )
        names = groups["names"].first()
        if self._scoring != "teams" and (names != names.index).any():
            columns["names"] = names
        # A team plays each board in both rooms, and gains its IMPs once.
        rooms = 2 if self._scoring == "teams" else 1
        columns["boards"], mean = groups.size() // rooms, groups["gain"].mean()
        if self._unit == "percent":
            columns["percent"] = mean
        else:
            columns |= {"imps": groups["gain"].sum() / rooms, "per_board": mean}
        ranked = pd.DataFrame(columns).rename_axis("team" if rooms == 2 else "pair")
        merit = (ranked["imps"] if rooms == 2 else mean).astype(float).round(9)
        east_west = ranked.get("direction", pd.Series("NS", ranked.index)) == "EW"
        ranks = merit.groupby(east_west).rank(method="min", ascending=False).astype("Int64")
        ranked.insert(0, "rank", ranks)
        return ranked.iloc[np.lexsort([ranks.to_numpy(int), east_west.to_numpy(bool)])]

    def pair(self, id: object) -> pd.DataFrame:
        """Show one pair's boards, or one team's, from its own side of the table.

        `field` is the mean of the board's scores, Butler's datum, or the other room's score.
        Where the hands are known, the points gained on `par` are split in two. `from_auction` is
        what the contract gains with best play, and `from_play` is the rest.

        `id` is a label in the ranking, or the name of one of the players.
        """
        entries = self._entries()
        own = entries[entries["label"] == label_of(id, entries)].sort_index()
        rows, signs = own.index, np.where(own["direction"] == "NS", 1, -1)
        games = self._table.loc[rows]
        card = games[["board"]].assign(direction=own["direction"], opponents=own["opponents"])
        card = card.assign(
            **{name: games[name] for name in ("contract", "result") if name in games},
            score=self._scores[rows] * signs,
            field=self._field[rows] * signs,
            **{self._unit: own["gain"]},
        )
        if {*HAND_COLUMNS, "contract"} <= set(games.columns):
            games = par(games)
            best = solve(games, games["contract"], resume=True)["dd_tricks"]
            earned = score(games["contract"], best, games["vul"], side="NS") * signs
            card["par"] = games["par_score"] * signs
            card["from_auction"] = (earned - card["par"]).mask(card["score"].isna())
            card["from_play"] = card["score"] - earned
        return card.set_axis(self.results.index[rows])

    def __repr__(self) -> str:
        return f"{self._heading()}\n\n{self._shown().to_string()}"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._heading())}</b></p>{self._shown().to_html(border=0)}"

    def _heading(self) -> str:
        winners = ", with a winner in each direction" if self._winners == 2 else ""
        if self._labels.isna().all(axis=None):
            winners = ". No pair is named, so there is no ranking; these are the first results"
        if self._scoring != "teams" and {"room", "HomeTeam"} <= set(self._table):
            winners += '. For the result of the match, give scoring="teams"'
        return f"{SCORINGS[self._scoring]} on {self._gains['NS'].count():,} results{winners}"

    def _shown(self) -> pd.DataFrame:
        if self._labels.isna().all(axis=None):
            names = ["board", "contract", "result", "ns_score", f"ns_{self._unit}"]
            return self.results.filter(names).head(10).round(2)
        ranking = self.ranking().round(2).fillna({"names": ""})
        return ranking.rename(columns={"imps": "IMPs", "per_board": "IMPs a board"})

    def _scored(self, boards: pd.Series[int]) -> tuple[pd.DataFrame, pd.Series[float]]:
        """Give each side's percentage or IMPs in each row, and the score it was set against."""
        tables = numbers_in(self._table, "multiplicity", 1, 10**6).fillna(1).to_numpy(np.int64)
        awarded = pd.DataFrame(
            {s: numbers_in(self._table, f"{s.lower()}_awarded", 0, 100) for s in SIDES}
        )
        is_awarded = awarded.notna().any(axis=1).to_numpy()
        played = self._scores.notna().to_numpy() & ~is_awarded
        full = full_fields(self._table, boards, tables * (played | is_awarded)).to_numpy()
        if not (full > 1).any():
            hint = ": read the file with results=True" if "ScoreTable" in self._table else ""
            raise InputError(f"no board has two results to set against each other{hint}")
        gains, against = np.full((2, len(boards)), np.nan)
        scores = self._scores.to_numpy(np.int64, na_value=0)
        for on_board in map(np.asarray, boards.groupby(boards).indices.values()):
            rows = on_board[played[on_board]]
            if tables[rows].sum() > (self._unit == "imps"):
                field = Field(scores[rows].astype(np.int64), tables[rows].astype(np.int64))
                gains[rows], against[rows] = self._on_one_board(field, max(*full[rows], 2))
        for row in np.flatnonzero(lost := np.isnan(gains) & ~is_awarded)[:1]:
            warn(
                f"the scoring leaves out {lost.sum():,} of the rows (the first is "
                f"{row_name(self._table, row)}), for lack of a score or of another to compare"
            )
        whole = 100 if self._unit == "percent" else 0
        awarded = awarded.fillna({"NS": 100 - awarded["EW"], "EW": 100 - awarded["NS"]})
        awarded = awarded if whole else ((awarded - 50) * IMPS_PER_PERCENT).round(9)
        earned = pd.DataFrame({"NS": gains, "EW": whole - gains}).astype("Float64")
        return earned.fillna(awarded), pd.Series(against).astype("Float64")

    def _on_one_board(self, field: Field, full_field: int) -> tuple[Any, Any]:
        mean = np.average(field.scores, weights=field.tables)
        match self._scoring:
            case "matchpoints":
                return field.percentages(full_field), mean
            case "butler":
                return field.butler_imps(self._drop), field.datum(self._drop)
            case "teams":
                return field.cross_imps(), field.scores[::-1]
        return field.cross_imps(), mean

    def _entries(self) -> pd.DataFrame:
        """Give two rows for each result, one for each side."""
        if self._labels.isna().all(axis=None):
            raise InputError(
                "these results name no pairs, so there is no ranking: .results has each row's "
                "score. For a ranking, add the columns ns_pair and ew_pair"
            )
        names = names_in(self._table)
        sides = [
            pd.DataFrame(
                {
                    "label": self._labels[side],
                    "direction": side,
                    "names": names[side],
                    "opponents": self._labels[other],
                    "gain": self._gains[side],
                }
            )
            for side, other in zip(SIDES, reversed(SIDES), strict=True)
        ]
        return pd.concat(sides).dropna(subset="label")
