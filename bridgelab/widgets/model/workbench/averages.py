"""The questions that measure one thing on each deal: tricks, par, or just the points."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from bridgelab.analysis.par import par
from bridgelab.analysis.practice import in_practice
from bridgelab.analysis.subjects import DOUBLE_DUMMY
from bridgelab.cards.contract import Contract, as_target, contracts_in
from bridgelab.constraints.holders import NS
from bridgelab.solver.solve import solve
from bridgelab.stats import Estimate, estimate, percent
from bridgelab.widgets.model.workbench.answers import Answer, Bar, Progress, Selection
from bridgelab.widgets.model.workbench.auctions import contract_of
from bridgelab.widgets.model.workbench.questions import USUAL_DEALS, Simulation

SURE_CHANCE = 0.025
SURE_PAR = 30
"""A run is sure once its 95% interval reaches no further than these on each side."""
_MOST_PAR_BARS = 10


class Tricks(Simulation):
    title, button = "How many tricks?", "Count the tricks"
    advice = "Enter what you know of the hands, and see how often the contract makes."
    contract: Contract

    def _read(self) -> None:
        with self.mistakes.at("contract"):
            self.contract = contract_of(self.setup)

    def asked(self) -> str:
        return f"Tricks in {self.contract.symbols}"

    def answer(self, progress: Progress) -> Answer:
        deals, contract = progress.found, self.contract
        taken, needed = self._taken(deals), contract.tricks_needed
        makes, mean = estimate(taken >= needed), estimate(taken, rate=False)
        practice = percent(in_practice(contract, taken).mean(), 0)
        bars = [
            bar._replace(
                label=f"{tricks} ({f'{tricks - needed:+}' if tricks != needed else '='})",
                strong=tricks >= needed,
            )
            for tricks, bar in _bars(deals, taken, "Declarer takes {} tricks", contract).items()
        ]
        return Answer(
            f"{contract.symbols} makes {percent(makes.mean)} of the time.",
            [
                f"The 95% interval is {percent(makes.low)} to {percent(makes.high)}.",
                f"Declarer averages {_mean(mean, '{:.2f}'.format, 'tricks')}.",
            ],
            ["Tricks", "Share of the deals"],
            bars,
            f"{DOUBLE_DUMMY} In practice it makes about {practice}, by a model of experts' play.",
        )

    def _taken(self, deals: pd.DataFrame) -> "pd.Series[int]":
        return deals[as_target(self.contract).column]

    def _solve(self, deals: pd.DataFrame) -> pd.DataFrame:
        return solve(deals, self.contract, progress=False)

    def _is_sure(self, found: pd.DataFrame) -> bool:
        makes = estimate(self._taken(found) >= self.contract.tricks_needed)
        return makes.high - makes.low <= 2 * SURE_CHANCE

    def _solving_code(self) -> list[str]:
        column, needed = as_target(self.contract).column, self.contract.tricks_needed
        return [
            f'deals = bl.solve(deals, "{self.contract}")',
            f"bl.plot.distribution(deals.{column}, target={needed});",
        ]


class Par(Simulation):
    title, button = "What is par?", "Find par"
    advice = "Describe the hands, and see where best bidding by both sides would end."

    def asked(self) -> str:
        return "Par"

    def answer(self, progress: Progress) -> Answer:
        deals = progress.found
        bids = deals["par_contract"].map(lambda cell: sorted({*map(_by_side, contracts_in(cell))}))
        bars = _bars(deals, bids.explode(), "Par is {}").values()
        score = _mean(estimate(deals["par_score"], rate=False), "{:+z.0f}".format, "points")
        return Answer(
            f"Par for North-South averages {score}.",
            [],
            ["Par", "Share of the deals"],
            sorted(bars, key=lambda bar: -bar.share)[:_MOST_PAR_BARS],
            f"These are the commonest contracts, and a deal may have several. {DOUBLE_DUMMY}",
        )

    def _solve(self, deals: pd.DataFrame) -> pd.DataFrame:
        return par(deals, progress=False)

    def _is_sure(self, found: pd.DataFrame) -> bool:
        score = estimate(found["par_score"], rate=False)
        return score.min == score.max or score.high - score.low <= 2 * SURE_PAR

    def _solving_code(self) -> list[str]:
        return ["deals = bl.par(deals)", "bl.plot.distribution(deals.par_score);"]


class JustDeal(Simulation):
    title, button = "Just deal", "Deal"
    advice = "Describe the hands, and take the deals away."
    smallest_slice = 50

    def asked(self) -> str:
        return "Deals"

    def answer(self, progress: Progress) -> Answer:
        points = NS.hcp(progress.found)
        return Answer(
            f"North-South average {_mean(estimate(points), '{:.2f}'.format, 'points')}.",
            [],
            ["Points", "Share of the deals"],
            [*_bars(progress.found, points, "North-South have {} points").values()],
        )

    def _solve(self, deals: pd.DataFrame) -> pd.DataFrame:
        return deals

    def _is_sure(self, found: pd.DataFrame) -> bool:
        return len(found) >= USUAL_DEALS

    def _solving_code(self) -> list[str]:
        return ["bl.plot.distribution(NS.hcp(deals));"]


def _bars(
    deals: pd.DataFrame, values: "pd.Series[Any]", words: str, contract: Contract | None = None
) -> dict[Any, Bar]:
    """A bar for each value, from the highest."""

    def bar(value: Any, share: float) -> Bar:
        def chosen() -> pd.DataFrame:
            return deals[deals.index.isin(values.index[values == value])]

        selection = Selection(words.format(value), chosen, contract)
        return Bar(str(value), share, percent(share), selection)

    counts = values.value_counts().sort_index(ascending=False)
    return {value: bar(value, count / len(deals)) for value, count in counts.items()}


def _mean(found: Estimate, style: Callable[[float], str], unit: str) -> str:
    interval = f" (95% interval {style(found.low)} to {style(found.high)})"
    return f"{style(found.mean)} {unit}{interval * bool(found.low < found.high)}"


def _by_side(contract: Contract) -> str:
    if not contract.declarer:
        return "Pass"
    return f"{contract.by(None).symbols} by {contract.declarer.side}"
