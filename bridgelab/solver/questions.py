"""From a deal part-way through the play to the kernel's questions, and back."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.play import Play
from bridgelab.solver.driver import QUESTION

Answer: TypeAlias = Callable[[NDArray[Any]], NDArray[np.int64]]


def totals(
    plays: Sequence[Play],
    answer: Answer,
    fewest: int = 0,
    most: int = 13,
) -> list[int]:
    """Declarer's total in each. Totals beyond the bounds are not told apart from the bounds.

    If the engine behind `answer` has been stopped, the totals mean nothing.
    """
    questions = []
    for play in plays:
        low, high = sorted(
            min(max(_leaders_tricks(play, total), 0), play.tricks_left) for total in (fewest, most)
        )
        strain = play.target.strain.number
        questions.append((play.hands, strain, play.leader.number, _barred(play), low, high))
    answers = answer(np.array(questions, dtype=QUESTION)).tolist()
    return [_total(play, tricks) for play, tricks in zip(plays, answers, strict=True)]


def reaches(n: int, play: Play, answer: Answer) -> bool:
    """Whether declarer's total is `n` or more, in one search."""
    n = whole_number("the number of tricks", n)
    return totals([play], answer, fewest=n - 1, most=n)[0] >= n


def _barred(play: Play) -> int:
    """The other cards of the seats that have played to this trick."""
    return sum(
        play.hands[play.leader.after(place).number] - card.bits
        for place, card in enumerate(play.trick)
    )


def _leaders_tricks(play: Play, total: int) -> int:
    """How many of the remaining tricks the leader's side takes if declarer ends with `total`."""
    more = total - play.declarer_tricks
    return more if play.declarer_side_leads else play.tricks_left - more


def _total(play: Play, leaders_tricks: int) -> int:
    more = leaders_tricks if play.declarer_side_leads else play.tricks_left - leaders_tricks
    return play.declarer_tricks + more
