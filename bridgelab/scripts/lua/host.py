"""What a script asks of the package. Every answer is a tuple of plain values."""

import functools
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards import holding_measures, shape_measures
from bridgelab.cards.bits import SUIT_WIDTH, holding_of
from bridgelab.cards.contract import Target
from bridgelab.cards.notation import card_names, dotted, parse_cards
from bridgelab.cards.play import Play
from bridgelab.cards.seats import Seat, Strain, as_suit
from bridgelab.errors import ImpossiblePlayError
from bridgelab.scripts.lua.libraries import chunk_of, find_library
from bridgelab.solver.engine import Engine
from bridgelab.solver.questions import reaches, totals
from bridgelab.work.chunks import StopFlag

_SHAPE_TESTS = {"balanced": shape_measures.balanced, "semibalanced": shape_measures.semibalanced}


class Host:
    """One Lua state's view of the package. `host.lua` calls these methods by name."""

    def __init__(self, stop: StopFlag, *, trusted: bool) -> None:
        self.stop = stop
        self.folders: list[Path] = []
        self.deals: NDArray[np.int64] = np.empty((0, 4), dtype=np.int64)
        self._trusted = trusted

    @functools.cached_property
    def _engine(self) -> Engine:
        """Made at the first search, when `stop` is the run's own flag."""
        return Engine(self.stop)

    def library(self, name: str) -> tuple[bytes, bytes]:
        return chunk_of(find_library(name, self.folders, trusted=self._trusted))

    def cards(self, text: str) -> tuple[int, ...]:
        bits = parse_cards(text)
        return tuple(holding_of(bits, suit) for suit in range(4))

    def text(self, *holdings: int) -> tuple[bytes]:
        bits = sum(holding << SUIT_WIDTH * suit for suit, holding in enumerate(holdings))
        write: Callable[[int], str] = card_names if bits.bit_count() == 1 else dotted
        return (write(bits).encode(),)

    def suit(self, name: str) -> tuple[int]:
        return (as_suit(name).number,)

    def points(self, *weights: float) -> tuple[Any]:
        return (holding_measures.points(*weights),)

    def shape(self, test: str, place: int) -> tuple[bool]:
        return (bool(_SHAPE_TESTS[test]().table.flat[place]),)

    def ranked_lengths(self, place: int) -> tuple[int, ...]:
        return tuple(int(shape_measures.nth_longest(n).table.flat[place]) for n in (1, 2, 3, 4))

    def tricks(self, *position: Any) -> tuple[int | None]:
        play = self._play(*position)
        return (None if play is None else totals([play], self._engine.answers)[0],)

    def can_take(self, n: int, *position: Any) -> tuple[bool | None]:
        play = self._play(*position)
        return (None if play is None else reaches(n, play, self._engine.answers),)

    def _play(self, deal: int, declarer: str, strain: str, line: str) -> Play | None:
        target = Target(Strain(strain), Seat(declarer))
        start = Play.start(self.deals[deal].tolist(), target)
        try:
            return start.after(line, undo=True)
        except ImpossiblePlayError:
            return None

    def warn(self, message: str) -> tuple[()]:
        warnings.warn(message, stacklevel=1)
        return ()
