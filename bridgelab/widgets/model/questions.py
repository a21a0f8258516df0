"""The five questions: how each is answered, reported, drawn and written as Python."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from bridgelab.analysis.compare import compare
from bridgelab.analysis.comparison import Comparison, joined
from bridgelab.analysis.leads import leads
from bridgelab.analysis.par import par
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.contract import Contract, as_target, contracts_in, playable_contract
from bridgelab.constraints.holders import NS
from bridgelab.errors import InputError
from bridgelab.plot.bars import mean_in_words
from bridgelab.plot.distributions import chance_in_words, distribution
from bridgelab.solver.solve import solve
from bridgelab.stats import estimate
from bridgelab.widgets.model.describing import Described, problem_at
from bridgelab.widgets.model.setup import Setup

MOST_CONTRACTS = 12


class Question:
    """Just deal. The others answer a part of the deals at a time, and join the parts."""

    solves = False
    contract: Contract | None = None
    """The one to play the deals out in."""

    def __init__(self, setup: Setup, described: Described) -> None:
        """Raises if the question cannot be asked of these deals."""

    def answer(self, deals: pd.DataFrame) -> Any:
        return deals

    def join(self, parts: Sequence[Any], *, growing: bool) -> Any:
        """Join the answers. While more may come, a verdict must allow for being watched."""
        return pd.concat(parts)

    def report(self, found: Any) -> str:
        """As HTML."""
        return escape(f"North-South's points: {mean_in_words(estimate(NS.hcp(found)))}.")

    def draw(self, found: Any, ax: Axes) -> None:
        distribution(NS.hcp(found).rename("North-South's points"), ax=ax)

    def code(self) -> list[str]:
        return ["bl.plot.distribution(bl.NS.hcp(deals))"]


class Tricks(Question):
    solves = True
    contract: Contract

    def __init__(self, setup: Setup, described: Described) -> None:
        self.contract = _one_contract(setup.contract)
        self._column, self._needed = as_target(self.contract).column, self.contract.tricks_needed

    def answer(self, deals: pd.DataFrame) -> Any:
        return solve(deals, self.contract, progress=False)

    def report(self, found: Any) -> str:
        taken = found[self._column]
        return escape(
            f"{self.contract} makes {chance_in_words(estimate(taken >= self._needed))}. "
            f"Tricks: {mean_in_words(estimate(taken))}."
        )

    def draw(self, found: Any, ax: Axes) -> None:
        distribution(found[self._column], target=self._needed, ax=ax)

    def code(self) -> list[str]:
        return [
            f'deals = bl.solve(deals, "{self.contract}")',
            f"bl.plot.distribution(deals.{self._column}, target={self._needed})",
        ]


class Par(Question):
    solves = True

    def answer(self, deals: pd.DataFrame) -> Any:
        return par(deals, progress=False)

    def report(self, found: Any) -> str:
        bids = found["par_contract"].map(lambda cell: sorted({*map(_by_side, contracts_in(cell))}))
        shares = (bids.explode().value_counts() / len(found)).head(3)
        common = "; ".join(f"{contract} ({share:.0%})" for contract, share in shares.items())
        score = mean_in_words(estimate(found["par_score"]))
        return escape(f"Par for North-South: {score}. Most often: {common}.")

    def draw(self, found: Any, ax: Axes) -> None:
        distribution(found["par_score"].rename("Par score for North-South"), ax=ax)

    def code(self) -> list[str]:
        return ["deals = bl.par(deals)", "bl.plot.distribution(deals.par_score)"]


class _Choice(Question):
    solves = True

    def join(self, parts: Sequence[Comparison], *, growing: bool) -> Comparison:
        return joined(parts, growing=growing)

    def report(self, found: Comparison) -> str:
        return found._repr_html_()

    def draw(self, found: Comparison, ax: Axes) -> None:
        found.plot(ax=ax)

    def _code(self, call: str) -> list[str]:
        return [f"report = {call}", "deals = report.deals", "report.plot()", "report"]


class Compare(_Choice):
    def __init__(self, setup: Setup, described: Described) -> None:
        texts = [text for text in setup.contracts.replace(";", ",").split(",") if text.strip()]
        contracts = list(dict.fromkeys(map(playable_contract, texts)))
        if not 2 <= len(contracts) <= MOST_CONTRACTS:
            raise InputError(
                f"give 2 to {MOST_CONTRACTS} different contracts, with commas between them: "
                "3NT by S, 4S by N"
            )
        self._names, self._side = [*map(str, contracts)], setup.side
        self.contract = next(contract for contract in contracts if contract.level)

    def answer(self, deals: pd.DataFrame) -> Comparison:
        return compare(deals, self._names, side=self._side, progress=False)

    def code(self) -> list[str]:
        return self._code(f'bl.compare(deals, {json.dumps(self._names)}, side="{self._side}")')


class Lead(_Choice):
    def __init__(self, setup: Setup, described: Described) -> None:
        self.contract = _one_contract(setup.contract)
        leader = as_target(self.contract).declarer.lho
        if (held := len(described.fixed.get(leader, ()))) < HAND_SIZE:
            raise InputError(
                f"{leader.full_name} leads against {self.contract}, so enter all 13 of "
                f"{leader.full_name}'s cards: there are {held} so far"
            )

    def answer(self, deals: pd.DataFrame) -> Comparison:
        return leads(deals, self.contract, progress=False)

    def code(self) -> list[str]:
        return self._code(f'bl.leads(deals, "{self.contract}")')


_KINDS = {"deal": Question, "tricks": Tricks, "compare": Compare, "lead": Lead, "par": Par}


def question_of(setup: Setup, described: Described) -> Question:
    with problem_at("question"):
        return _KINDS[setup.question](setup, described)


def _by_side(contract: Contract) -> str:
    return f"{contract.by(None)} by {contract.declarer.side}" if contract.declarer else "Pass"


def _one_contract(text: str) -> Contract:
    contract = Contract(text)
    as_target(contract)  # refuses a pass, and one with no declarer
    return contract
