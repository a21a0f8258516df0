"""`Comparison`: several choices, played out on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from bridgelab.analysis.layout import as_html, as_text
from bridgelab.analysis.report import report, verdict_line
from bridgelab.analysis.results import Results, Terms
from bridgelab.analysis.scoresheet import as_scoring
from bridgelab.analysis.subjects import Cards, Contracts, DeclarersCards, Subject
from bridgelab.analysis.sweeps import summary_by
from bridgelab.cards.contract import Contract
from bridgelab.errors import InputError, Interrupted, UnfinishedError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RESUME_ADVICE = "to carry on, run bl.partial().resume()"


class Comparison:
    """What `compare`, `leads` and `lines` give. Show it for the report, or use its parts.

    Attributes:
        deals: The deals that were used.
        contracts, declarer_tricks: What each choice came to, on each of them. Tricks are missing
            where `leads` gave a card up, or did not count overtricks.
        side: Whose scores these are.
        baseline: The choice that the others are set against.
        dropped: How many deals could not be used.
        stopped: Why a run with `until=` ended: "sure", "negligible" or "out of deals". It is
            `None` without `until=`, and after an interrupt.

    Methods take `vul=`. By default they use the first vulnerability in the report.

    >>> deals = bl.deal(20, N="AKQ.AKQ.AKQ.AKQJ")
    >>> report = bl.compare(deals, ["3NT by N", "7NT by N"], vul=False)
    >>> report.best()
    ('7NT by N',)
    >>> report.summary().score.tolist(), report.crosstable().loc["7NT by N", "3NT by N"].item()
    ([520.0, 1520.0], 14.0)
    """

    def __init__(
        self,
        deals: pd.DataFrame,
        contracts: pd.DataFrame,
        tricks: pd.DataFrame,
        *,
        side: str,
        vul: object,
        baseline: Hashable,
        dropped: Mapping[str, int],
        touching: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """Compare results that are already known. `dropped` counts deals by reason.

        The choices are contracts, unless `touching` groups cards.
        """
        subject: Subject = Contracts()
        if touching is not None:
            declarers = (Contract(text).declarer for text in contracts.iloc[:1, 0])
            declaring = any(seat and seat.side == side for seat in declarers)
            subject = (DeclarersCards if declaring else Cards)([*touching.values()], on_lead=False)
        terms = Terms(subject, side, vul, baseline)
        self._hold(Results(deals, contracts, tricks, dropped, terms))

    def _hold(self, results: Results, resume: Callable[[], Comparison] | None = None) -> None:
        self._results, self._resume = results, resume
        self.deals, self.contracts = results.deals, results.contracts
        self.declarer_tricks, self.side = results.tricks, results.terms.side
        if not results.sheet.counted.all():  # a capped count must not pass for the real one
            self.declarer_tricks = results.tricks.copy()
            self.declarer_tricks.loc[~results.sheet.counted] = pd.NA
        self.dropped = sum(results.dropped.values())
        chosen = results.terms.baseline
        self.baseline = results.sheet.baseline if chosen is None else chosen
        self.stopped = results.stopped

    def best(self, scoring: str = "imps", *, vul: object = None) -> tuple[Hashable, ...]:
        """The names still in the running, the leader first. One name is proved best.

        Of cards that touch, the highest is named.
        """
        return self._results.verdict(as_scoring(scoring), self._results.vuls(vul)[0]).running

    def scores(self, *, vul: object = None) -> pd.DataFrame:
        """The side's score for each choice on each deal; with `in_practice=True`, its average."""
        results = self._results
        columns = {
            name: results.sheet.points(results.subject.stand_in(name), results.vuls(vul)[0])
            for name in results.tricks
        }
        dtype = "Float64" if results.terms.in_practice else "Int64"
        return pd.DataFrame(columns, index=self.deals.index, dtype=dtype)

    def summary(self, *, vul: object = None, by: Any = None) -> pd.DataFrame:
        """A row for each choice. `imps` and `matchpoints` are against the baseline, or the field.

        `by` is one or two expressions or columns. The rows are then given for each of their
        values, with the number of deals in `n`.
        """
        results = self._results
        scored = results.vuls(vul)[0]
        return (
            results.summary(results.sheet, scored)
            if by is None
            else summary_by(results, by, scored)
        )

    def crosstable(self, scoring: str = "imps", *, vul: object = None) -> pd.DataFrame:
        """The mean `"imps"` or `"matchpoints"` of each row's choice against each column's."""
        results, names = self._results, self.declarer_tricks.columns
        setting = as_scoring(scoring), results.vuls(vul)[0]
        choices = [*map(results.subject.stand_in, names)]
        cells = [
            [pd.Series(results.sheet.results(one, other, *setting)).mean() for other in choices]
            for one in choices
        ]
        return pd.DataFrame(cells, index=names, columns=names)

    def verdict(self, *, vul: object = None) -> str:
        """Which choice is best and by how much, in a line for each vulnerability in the report."""
        return "\n".join(verdict_line(self._results, one) for one in self._results.vuls(vul))

    def plot(
        self, scoring: str = "imps", *, vul: object = None, by: Any = None, ax: Axes | None = None
    ) -> Axes:
        """Draw each choice against the baseline, with intervals, at each vulnerability.

        With one expression in `by`, the choices are drawn against its values. With two, a heat map
        names the best choice in each cell, and is grey where that is too close to call.
        """
        from bridgelab.analysis.drawing import draw_choices, draw_sweep  # loads matplotlib

        method, vuls = as_scoring(scoring), self._results.vuls(vul)
        if by is None:
            return draw_choices(self._results, method, vuls, ax)
        return draw_sweep(self._results, by, method, vuls[0], ax)

    def resume(self) -> Comparison:
        """Finish an interrupted comparison, without solving anything twice."""
        if self._resume is None:
            raise InputError(
                "only a comparison that was interrupted in this session can be resumed, as in "
                "bl.partial().resume(): to carry on after a restart, use checkpoint="
            )
        return self._resume()

    def __repr__(self) -> str:
        return as_text(report(self._results))

    def _repr_html_(self) -> str:
        return as_html(report(self._results))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self._results, field.name) for field in fields(Results)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_options" in state:  # pickled by version 0.1.0
            parts = state["deals"], state["contracts"], state["declarer_tricks"]
            Comparison.__init__(self, *parts, dropped=state["_dropped"], **state["_options"])
        else:
            self._hold(Results(**state))


def comparison_of(results: Results) -> Comparison:
    """Wrap results in the class that users see."""
    comparison = object.__new__(Comparison)
    comparison._hold(results)
    return comparison


def results_of(comparison: Comparison) -> Results:
    """Unwrap a comparison, for a front that wants its `Verdict` values."""
    return comparison._results


def joined(parts: Sequence[Comparison], *, growing: bool) -> Comparison:
    """Make one comparison from the same one made on several tables.

    Say `growing` if the verdict will be seen before the number of deals is final. It then follows
    the rule of `until=`, which holds however often one looks.
    """
    return comparison_of(Results.joined([*map(results_of, parts)]).with_terms(growing=growing))


def resumable(solve: Callable[[], Comparison]) -> Comparison:
    """Call `solve`. If it is interrupted, its partial comparison can call it again."""
    try:
        return solve()
    except (Interrupted, UnfinishedError) as stop:
        stop.partial._hold(
            replace(results_of(stop.partial), interrupted=True), lambda: resumable(solve)
        )
        raise
