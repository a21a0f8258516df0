"""Tables of Manille, which CSV and Parquet hold as they do any other."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.errors import InputError
from bridgelab.formats.records import Records
from bridgelab.manille.cards import PACK, PLAYERS, TEAMS, ManilleHand


def is_manille(columns: Iterable[Any]) -> bool:
    names = {str(name).lower() for name in columns}
    return names >= {player.lower() for player in PLAYERS} and not names >= set("nesw")


def manille_columns(records: Records) -> dict[str, Any]:
    """The hands, and the teams' points if it has them. Each row must share out the 32 cards."""
    columns: dict[str, Any] = {player: np.full(len(records.cells), None) for player in PLAYERS}
    names = {str(name).title(): name for name in records.cells}
    for row, texts in enumerate(records.cells[[names[player] for player in PLAYERS]].to_numpy()):
        try:
            hands = [ManilleHand(text if isinstance(text, str) else "") for text in texts]
            if sum(hand.bits for hand in hands) != PACK or {len(hand) for hand in hands} != {8}:
                raise InputError("each player must have eight of the 32 cards, and none the same")
        except InputError as error:
            records.faults.setdefault(row, str(error))
        else:
            for player, hand in zip(PLAYERS, hands, strict=True):
                columns[player][row] = hand
    for team in TEAMS:
        if team.title() in names:
            columns[team] = _team_points(records, team, records.cells[names[team.title()]], columns)
    records.cells = records.cells.drop(columns=[names[name.title()] for name in columns])
    return columns


def _team_points(records: Records, team: str, stated: Any, hands: dict[str, Any]) -> Any:
    """Count a team's points afresh, since a hand may have been edited."""
    pairs = zip(*(hands[player] for player in TEAMS[team]), strict=True)
    held = pd.array([one and (one | other).points for one, other in pairs], dtype="Int64")
    numbers = pd.to_numeric(stated, errors="coerce").to_numpy(float, na_value=np.nan)
    for row in np.flatnonzero(numbers != held.to_numpy(float, na_value=np.nan)).tolist():
        records.cautions.append(
            (
                row,
                f"{team} was {stated[row]}, but its hands hold {held[row]}: "
                "the points are counted afresh",
            )
        )
    return held
