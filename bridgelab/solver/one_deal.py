"""Questions about one deal, from the start or part-way through the play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.contract import Contract, as_target
from bridgelab.cards.play import Line, Play
from bridgelab.frames.table import OneDeal, as_deal
from bridgelab.solver.driver import QUESTION
from bridgelab.solver.engine import ask

Answerer: TypeAlias = Callable[[NDArray[Any]], Any]
"""`ask`, or the `answers` of an engine that keeps its table from one call to the next."""


def tricks(deal: OneDeal, target: str | Contract, play: Line = "") -> int:
    """Declarer's total with best play by everyone, counting the tricks already won in `play`.

    >>> tricks("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", "NT by S", play="SK")
    3
    """
    return totals([_after(deal, target, play)], ask)[0]


def can_take(n: int, deal: OneDeal, target: str | Contract, play: Line = "") -> bool:
    """Whether `tricks(deal, target, play)` is `n` or more. This needs only one search."""
    return reaches(n, _after(deal, target, play), ask)


def card_tricks(deal: OneDeal, target: str | Contract, play: Line = "") -> pd.Series[int]:
    """Declarer's total after each card that can be played next, from high spades to low clubs.

    >>> card_tricks("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", "NT by S").to_dict()
    {'SK': 3, 'SJ': 3, 'HA': 2, 'HK': 2}
    """
    now = _after(deal, target, play)
    cards = now.legal.cards[::-1]
    results = totals([now.after_card(card) for card in cards], ask)
    index = pd.Index([str(card) for card in cards], name="card")
    return pd.Series(results, index=index, dtype="Int64", name=now.target.column)


def _after(deal: OneDeal, target: str | Contract, line: Line) -> Play:
    return Play.start(as_deal(deal), as_target(target)).after(line)


def reaches(n: int, play: Play, answerer: Answerer) -> bool:
    """Whether declarer's total is `n` or more."""
    n = whole_number("the number of tricks", n)
    return totals([play], answerer, fewest=n - 1, most=n)[0] >= n


def totals(plays: Sequence[Play], answerer: Answerer, fewest: int = 0, most: int = 13) -> list[int]:
    """Declarer's total in each. Totals beyond the bounds are not told apart from the bounds."""
    questions = []
    for play in plays:
        low, high = sorted(
            min(max(_leaders_tricks(play, total), 0), play.tricks_left) for total in (fewest, most)
        )
        strain = play.target.strain.number
        questions.append((play.hands, strain, play.leader.number, _barred(play), low, high))
    answers = answerer(np.array(questions, dtype=QUESTION))
    return [_total(play, int(answer)) for play, answer in zip(plays, answers, strict=True)]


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
