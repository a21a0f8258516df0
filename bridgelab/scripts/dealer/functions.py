"""The functions of the language, as bridgelab's measures and scores."""

import functools
from collections.abc import Sequence

import pandas as pd

from bridgelab.analysis.scoring import IMP_STEPS, score_table
from bridgelab.cards import four_cs, holding_measures, shape_measures
from bridgelab.cards.contract import BOOK, Contract, Target
from bridgelab.cards.seats import Seat, Strain
from bridgelab.cards.tables import HoldingMeasure, Measure
from bridgelab.constraints.holders import within
from bridgelab.constraints.nodes import Column, Lookup
from bridgelab.scripts.dealer.arithmetic import Term, binary, choice, number, prefix, size

COUNTS: dict[str, HoldingMeasure] = {
    "hcp": holding_measures.HCP,
    "control": holding_measures.CONTROLS,
    "ten": holding_measures.points(0, 0, 0, 0, 1),
    "jack": holding_measures.points(0, 0, 0, 1),
    "queen": holding_measures.points(0, 0, 1),
    "king": holding_measures.points(0, 1),
    "ace": holding_measures.top(1),
    **{f"top{count}": holding_measures.top(count) for count in range(2, 6)},
    "c13": holding_measures.points(6, 4, 2, 1),
    "loser": holding_measures.LOSERS,
}
ALTERABLE = list(COUNTS)[:-1]
"""The counts, by the number that `altcount` takes. So 2 is `pt0`, as it is in dealer."""


def count_name(word: str) -> str:
    """Find the key of `COUNTS` for any spelling of a count."""
    return ALTERABLE[2 + int(word[2])] if word.startswith("pt") else word.removesuffix("s")


def reweighted(weights: Sequence[int]) -> HoldingMeasure:
    standard = [*weights, *[0] * 13][:13] == [4, 3, 2, 1, *[0] * 9]
    return holding_measures.HCP if standard else holding_measures.points(*weights or [0])


@functools.lru_cache(maxsize=1024)
def measured(seat: Seat, measure: Measure, suit: Strain | None = None) -> Term:
    """Measure a hand or one of its suits. A call that a script repeats gives the same node."""
    measure = within(measure, suit) if suit else measure
    return Term(Lookup((seat,), measure), bool(measure.table.min() < 0))


def cccc(seat: Seat) -> Term:
    flat = measured(seat, shape_measures.has_shape("any 4333"))
    deduction = choice(flat, number(four_cs.FLAT_DEDUCTION), number(four_cs.OTHER_DEDUCTION))
    return binary(measured(seat, four_cs.FOUR_CS_OF_SUITS), "-", deduction)


@functools.cache
def tricks(target: Target) -> Term:
    """Make the column of a target's tricks, which is solved later."""
    return Term(Column(pd.Series(name=target.column, dtype=int), "whole"))


def score(contract: Contract, vulnerable: bool, taken: Term) -> Term:
    """Score an undoubled contract, whose overtricks are all alike, as are its undertricks."""
    assert contract.strain  # the grammar has no pass-out
    scores = score_table()[:, contract.strain.number, 0, int(vulnerable)]
    made = scores[contract.level, contract.tricks_needed]
    overtrick = scores[1, BOOK + 2] - scores[1, BOOK + 1]
    over = binary(taken, "-", number(contract.tricks_needed))
    return choice(
        binary(over, ">=", number(0)),
        binary(number(int(made)), "+", binary(over, "*", number(int(overtrick)))),
        binary(over, "*", number(-int(scores[1, BOOK]))),
    )


def imps(difference: Term) -> Term:
    """Turn a difference into IMPs. One between two steps, such as 15, gets the higher."""
    gap, total = size(difference), number(0)
    for step in IMP_STEPS.tolist():
        total = binary(total, "+", binary(gap, ">", number(step - 10)))
    return choice(binary(difference, "<", number(0)), prefix("-", total), total)
