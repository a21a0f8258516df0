"""The columns that bridgelab knows: what each holds, how it turns, and what it is derived from."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from bridgelab.cards.contract import ALL_TARGETS, Target
from bridgelab.cards.seats import SEATS, Seat, Vulnerability
from bridgelab.frames.turning import turned_contracts, turned_score_table, turned_seats

Kind = Literal[
    "board", "seat", "vul", "hand", "text", "contract", "card", "tricks", "score", "count", "real"
]
_DTYPES = {"hand": "hand", "tricks": "Int64", "score": "Int64", "count": "Int64", "real": "Float64"}


class ColumnSpec(NamedTuple):
    """What one column means. `turn` and `moves_to` describe one step clockwise."""

    kind: Kind
    """How a cell is read. Text stays text even where it looks like a number."""
    turn: Callable[[Any], Any] | None = None
    """What a value becomes, if it changes."""
    moves_to: str | None = None
    """The column in which a value lands, if that is another."""
    derived_from: tuple[str, ...] = ()
    """The columns that make it stale when they change."""

    @property
    def dtype(self) -> str | None:
        """The pandas dtype, or `None` for pandas' own dtype of text."""
        return _DTYPES.get(self.kind)


def _next_seat(seat: Any) -> str:
    return Seat(seat).lho.value


def _other_side_vulnerable(vul: Any) -> Any:
    return {"NS": "EW", "EW": "NS"}.get(Vulnerability(vul), vul)


def _other_room(room: Any) -> Any:
    """Name the other room, since the home team sits North-South in the open one."""
    return {"open": "Closed", "closed": "Open"}.get(str(room).strip().lower(), room)


def _negated(number: Any) -> Any:
    return 0 - number  # never -0.0


HAND_COLUMNS = [seat.value for seat in SEATS]
PLAYER_COLUMNS = {seat: f"player_{seat}" for seat in HAND_COLUMNS}
TRICK_COLUMNS = [target.column for target in ALL_TARGETS]
PAR_COLUMNS = ["par_score", "par_contract"]
SCORE_COLUMNS = ["ns_score", "ns_imps", "ns_percent", "ScoreTable"]
"""What was scored at the table, which holds only at the board's own vulnerability."""
BY_ROW_COLUMN = "dd_tricks"
"""The tricks for a target that differs from row to row."""
BLIND_CONTRACT = "blind_contract"
"""A key of a table's `attrs`: the contract of `blind_play`, if all the rows had the same."""
_HANDS = tuple(HAND_COLUMNS)
_GAME = (*_HANDS, "contract")
_BOARD = (*_HANDS, "dealer", "vul")

COLUMNS: dict[str, ColumnSpec] = {
    "board": ColumnSpec("board"),
    "dealer": ColumnSpec("seat", _next_seat),
    "vul": ColumnSpec("vul", _other_side_vulnerable),
    **{seat.value: ColumnSpec("hand", moves_to=seat.lho.value) for seat in SEATS},
    # The occasion
    **dict.fromkeys(["event", "site", "date", "scoring", "label", "remarks"], ColumnSpec("text")),
    **{PLAYER_COLUMNS[s]: ColumnSpec("text", moves_to=PLAYER_COLUMNS[s.lho]) for s in SEATS},
    "ns_pair": ColumnSpec("text", moves_to="ew_pair"),
    "ew_pair": ColumnSpec("text", moves_to="ns_pair"),
    "room": ColumnSpec("text", _other_room),
    # What happened at the table. Calls and cards are in order, so they need no seats.
    **dict.fromkeys(["auction", "alerts", "play"], ColumnSpec("text")),
    "contract": ColumnSpec("contract", turned_contracts),
    "declarer": ColumnSpec("text", _next_seat),
    "trumps": ColumnSpec("text"),  # of an ending that has no contract
    "lead": ColumnSpec("card"),
    "result": ColumnSpec("tricks"),
    "ns_score": ColumnSpec("score", _negated),
    "ns_imps": ColumnSpec("real", _negated),
    "ns_percent": ColumnSpec("real", lambda percent: 100 - percent),
    "ns_awarded": ColumnSpec("real", moves_to="ew_awarded"),  # an artificial score, in percent
    "ew_awarded": ColumnSpec("real", moves_to="ns_awarded"),
    "multiplicity": ColumnSpec("count"),
    "ScoreTable": ColumnSpec("text", turned_score_table),
    "score": ColumnSpec("text", turned_seats),
    # What the solver found
    **{
        target.column: ColumnSpec(
            "tricks",
            moves_to=Target(target.strain, target.declarer.lho).column,
            derived_from=_HANDS,
        )
        for target in ALL_TARGETS
    },
    BY_ROW_COLUMN: ColumnSpec("tricks", derived_from=_GAME),
    "blind_result": ColumnSpec("tricks", derived_from=_GAME),
    "blind_play": ColumnSpec("text", derived_from=_GAME),
    "par_score": ColumnSpec("score", _negated, derived_from=_BOARD),
    "par_contract": ColumnSpec("text", turned_contracts, derived_from=_BOARD),
    # Par in a form that the PBN reader keeps as it stands
    **dict.fromkeys(
        ["OptimumScore", "ParContract"], ColumnSpec("text", turned_seats, None, _BOARD)
    ),
}
"""Add a column here, and files, `rotate` and the checks for stale results all know it."""

_SIDED = re.compile(r"(.+_)(NS|EW)")


def column_of(name: object) -> ColumnSpec | None:
    """Look a column up. A scorer's own, such as `MP_NS`, belongs to the side that it names."""
    if name in COLUMNS:
        return COLUMNS[str(name)]
    sided = _SIDED.fullmatch(str(name))
    return sided and ColumnSpec("text", moves_to=sided[1] + ("EW" if sided[2] == "NS" else "NS"))


def derived_from(*sources: str) -> list[str]:
    """List the columns that are stale once any of these has changed."""
    return [name for name, column in COLUMNS.items() if set(sources) & set(column.derived_from)]
