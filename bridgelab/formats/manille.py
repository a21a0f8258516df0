"""Tables of Manille, which CSV and Parquet hold as they do any other."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bridgelab.cards.manille import PACK, PLAYERS, TEAMS, ManilleHand
from bridgelab.errors import InputError
from bridgelab.formats.records import Records


def is_manille(columns: Iterable[Any]) -> bool:
    names = {str(name).lower() for name in columns}
    return names >= {player.lower() for player in PLAYERS} and not names >= set("nesw")


def manille_hands(records: Records) -> dict[str, Any]:
    """Each row must share out the 32 cards equally."""
    columns = {player: np.full(len(records.cells), None) for player in PLAYERS}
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
    _doubt_team_points(records, columns)
    records.cells = records.cells.drop(columns=[names[player] for player in PLAYERS])
    return columns


def _doubt_team_points(records: Records, hands: dict[str, Any]) -> None:
    for team, (one, other) in TEAMS.items():
        for row, stated in enumerate(records.cells.get(team, ())):
            if row not in records.faults:
                held = (hands[one][row] | hands[other][row]).points
                if str(stated) not in (str(held), str(float(held))):
                    records.doubts[row] = f"{team} is {stated}, but its hands hold {held}"
