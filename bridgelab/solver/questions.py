"""From a deal part-way through the play to the kernel's questions, and back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.play import Play
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.solver.compiled.trick_counts import QUESTION, UNANSWERED
from bridgelab.solver.engine import Engine

Answerer: TypeAlias = Callable[[NDArray[Any]], NDArray[np.int64]]
"""`ask`, or the `answers` of an engine."""


@dataclass(frozen=True)
class Questions:
    """Questions for the kernel. Declarer's total is the base, plus the answer times the sign."""

    questions: NDArray[Any]
    bases: NDArray[np.int64]
    signs: NDArray[np.int64] | int

    def __call__(self, engine: Engine) -> NDArray[np.int64]:
        """Find declarer's totals. This makes the questions a task for a `ResultGrid`."""
        return self.totals(engine.answers(self.questions))

    def totals(self, answers: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.where(answers == UNANSWERED, UNSOLVED, self.bases + self.signs * answers)


def reaches(n: int, play: Play, answer: Answerer) -> bool:
    """Whether declarer's total is `n` or more."""
    n = whole_number("the number of tricks", n)
    return totals([play], answer, fewest=n - 1, most=n)[0] >= n


def totals(plays: Sequence[Play], answer: Answerer, fewest: int = 0, most: int = 13) -> list[int]:
    """Declarer's total in each. Totals beyond the bounds are not told apart from the bounds."""
    # For the few positions that come here, Python's arithmetic is quicker than NumPy's.
    posed = [_posed(play, fewest, most) for play in plays]
    answers = answer(np.array([one.question for one in posed], dtype=QUESTION)).tolist()
    return [
        UNSOLVED if found == UNANSWERED else one.base + one.sign * found
        for one, found in zip(posed, answers, strict=True)
    ]


def pose(plays: Sequence[Play], fewest: int = 0, most: int | NDArray[Any] = 13) -> Questions:
    """Ask for declarer's total in each position. `most` may differ from one to the next."""
    caps = most.tolist() if isinstance(most, np.ndarray) else [most] * len(plays)
    posed = [_posed(play, fewest, cap) for play, cap in zip(plays, caps, strict=True)]
    return Questions(
        np.array([one.question for one in posed], dtype=QUESTION),
        np.array([one.base for one in posed], int),
        np.array([one.sign for one in posed], int),
    )


class _Posed(NamedTuple):
    question: tuple[Any, ...]
    base: int
    sign: int


def _posed(play: Play, fewest: int, most: int) -> _Posed:
    won, left = play.declarer_tricks, play.tricks_left
    sign, base = (1, won) if play.declarer_side_leads else (-1, won + left)
    window = sorted([min(max(sign * (total - base), 0), left) for total in (fewest, most)])
    strain = play.target.strain.number
    return _Posed((play.hands, strain, play.leader.number, _barred(play), *window), base, sign)


def _barred(play: Play) -> int:
    """The other cards of the seats that have played to this trick."""
    return sum(
        play.hands[play.leader.after(place).number] - card.bits
        for place, card in enumerate(play.trick)
    )
