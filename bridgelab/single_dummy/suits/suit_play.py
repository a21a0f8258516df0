"""The best play of one suit."""

import contextlib
import time
from collections.abc import Sequence
from numbers import Real

import pandas as pd

from bridgelab.arguments import whole_number
from bridgelab.errors import InputError
from bridgelab.single_dummy.suits.combination import Combination, letters
from bridgelab.single_dummy.suits.english import in_english
from bridgelab.single_dummy.suits.layouts import layout_table
from bridgelab.single_dummy.suits.line import LinePlayer
from bridgelab.single_dummy.suits.optimum import Optimum
from bridgelab.single_dummy.suits.positions import OutOfTimeError, Positions
from bridgelab.single_dummy.suits.report import MEAN, SuitPlay
from bridgelab.single_dummy.suits.shortest import shortest_line
from bridgelab.work.chunks import Cancelled
from bridgelab.work.interrupts import keeping_partial


def suit_play(
    north: str,
    south: str,
    *,
    need: int | None = None,
    vacant: Sequence[int] = (13, 13),
    seconds: float = 30,
) -> SuitPlay:
    """The best way to play one suit against the best defence, given all the entries you want.

    The line is for `need` tricks, or else for most tricks on average. `vacant` is West's and
    East's vacant places, and an x is the lowest card not named. After `seconds`, or at an
    interrupt, any figure that is not yet proved is given as bounds.

    >>> play = bl.suit_play("AJ93", "K752", need=4)
    >>> print(f"{play.chances[4]:.2%}")
    41.52%
    >>> play.line
    'Cash the king, then lead low to the jack. If East shows out, take the marked finesse.'
    """
    combination = Combination(north, south, vacant)
    if need is not None:
        need = whole_number(
            f"need, with {north!r} opposite {south!r},", need, 1, combination.most_tricks
        )
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise InputError(f"seconds must be a number above 0, such as 30, not {seconds!r}")
    searches = _Searches(combination, need, time.monotonic() + float(seconds))

    def salvage() -> tuple[SuitPlay, str]:
        return searches.result("It was interrupted"), "What is not yet proved is given as bounds."

    try:
        with keeping_partial(salvage), contextlib.suppress(OutOfTimeError):
            searches.run()
    except Cancelled:  # by a widget's Stop button, which keeps what is proved
        return searches.result("It was stopped")
    return searches.result(f"Time ran out (seconds={seconds})")


class _Searches:
    """The searches for one combination, which can be reported at any moment."""

    def __init__(self, combination: Combination, need: int | None, deadline: float) -> None:
        self._combination = combination
        self._need = need
        self._positions = Positions(combination, deadline)
        most = combination.most_tricks
        self._goals: dict[int | str, Optimum] = {
            tricks: Optimum(combination, combination.target(tricks))
            for tricks in range(1, most + 1)
        }
        self._goals[MEAN] = Optimum(combination, combination.repeated(combination.first_row, most))
        self._line: tuple[str, int | None] = "", None  # in English, and the demands that it meets

    def run(self) -> None:
        root = self._positions.at(self._combination.hands, self._combination.sizes)
        try:
            for name in sorted(self._goals, key=lambda name: name != self._need):
                self._goals[name].solve(self._positions, root)
                if name == (self._need or MEAN):
                    self._write_line(self._goals[name].met)
        finally:
            for goal in self._goals.values():
                goal.take_known_bounds(root)

    def _write_line(self, demands: int) -> None:
        if not demands:
            tricks = f"{self._need} tricks" if self._need and self._need > 1 else "a trick"
            self._line = f"No line takes {tricks}.", None
            return
        player = LinePlayer(self._positions)
        line = shortest_line(player, demands)
        self._line = in_english(player, line, demands), player.achieved(line, player.start)

    def result(self, why_unfinished: str) -> SuitPlay:
        combination = self._combination
        bounds = pd.DataFrame(
            [(goal.low, goal.high) for goal in self._goals.values()],
            index=list(self._goals),
            columns=["low", "high"],
        )
        line, achieved = self._line
        layouts, small_cards = layout_table(combination, achieved)
        finished = line and bounds.low.equals(bounds.high)
        north, south = (letters(cards) or "-" for cards in combination.hands)
        return SuitPlay(
            bounds=bounds / combination.deals,
            line=line,
            layouts=layouts,
            _holdings=(north, south),
            _need=self._need,
            _vacant=combination.vacant,
            _small_cards=small_cards,
            _stopped="" if finished else why_unfinished,
        )
