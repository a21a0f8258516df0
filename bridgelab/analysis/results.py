"""`Results`: all that a comparison knows. They can grow, by being joined to those of more deals."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis import scenarios
from bridgelab.analysis.scoresheet import IMPS, SCORINGS, Scoresheet, Scoring, as_scoring
from bridgelab.analysis.scoring import as_vulnerability
from bridgelab.analysis.subjects import Subject
from bridgelab.analysis.verdicts import Finding, Verdict, judge
from bridgelab.cards.contract import Contract
from bridgelab.cards.seats import Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.by_row import ByRow, by_row
from bridgelab.frames.tricks import UNSOLVED


class Terms(NamedTuple):
    """The question that was asked, as `compare` describes it."""

    subject: Subject
    side: str
    vul: object = None
    baseline: Hashable = None
    """With none, the best choice is the baseline."""
    field: Mapping[Hashable, float] | None = None
    in_practice: bool = False
    until: str | None = None
    growing: bool = False
    """Whether someone watches the verdict as deals are added. `until` implies it."""

    def checked(self) -> Self:
        """Refuse a bad `vul` or `until` before any work is done."""
        if self.vul is not None:
            as_vulnerability(self.vul)
        if self.until is not None:
            as_scoring(self.until, "until")
        return self

    def sheet(
        self,
        deals: pd.DataFrame,
        contracts: Mapping[Hashable, ByRow[Contract]],
        tricks: Mapping[Hashable, NDArray[Any]],
        overtrick_weights: NDArray[np.int8] | None,
    ) -> Scoresheet:
        """Make the scoresheet of these results."""
        return Scoresheet(
            contracts,
            tricks,
            self.side,
            scenarios.scenarios(deals, self.vul, scenarios.declaring_sides(contracts.values())),
            None if self.baseline is None else self.subject.stand_in(self.baseline),
            self.field,
            self.in_practice,
            growing=self.growing or self.until is not None,
            main_scoring=as_scoring(self.until or IMPS.key),
            overtrick_weights=overtrick_weights,
        )


@dataclass(frozen=True, eq=False)
class Results:
    """The deals of a comparison, what each choice came to on them, and the verdicts that follow."""

    deals: pd.DataFrame
    contracts: pd.DataFrame
    tricks: pd.DataFrame
    dropped: Mapping[str, int]
    """The deals that could not be used, counted by the words that say why."""
    terms: Terms
    interrupted: bool = False
    overtrick_weights: NDArray[np.int8] | None = None
    """As in a `Scoresheet`: where the weight is 0, `tricks` are capped."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Join the results of one question on several tables, each solved without `until=`."""
        first = parts[0]
        subject = functools.reduce(type(first.subject).joined, [part.subject for part in parts])
        return cls(
            pd.concat([part.deals for part in parts]),
            pd.concat([part.contracts for part in parts]),
            pd.concat([part.tricks for part in parts]),
            {why: sum(part.dropped[why] for part in parts) for why in first.dropped},
            first.terms._replace(subject=subject),
        )

    def with_terms(self, **changes: Any) -> Self:
        """The same results, judged on other terms."""
        return replace(self, terms=self.terms._replace(**changes))

    @property
    def subject(self) -> Subject:
        """What is being compared."""
        return self.terms.subject

    @functools.cached_property
    def sheet(self) -> Scoresheet:
        """The scores, with cards that touch as one choice."""
        choices = dict.fromkeys(map(self.subject.stand_in, self.tricks))
        return self.terms.sheet(
            self.deals,
            {name: by_row(self.contracts[name], self.deals, Contract) for name in choices},
            {name: self.tricks[name].to_numpy("int8", na_value=UNSOLVED) for name in choices},
            self.overtrick_weights,
        )

    @property
    def scorings(self) -> Sequence[Scoring]:
        """The scorings that get a verdict. A choice given up at one may be best at the other."""
        return [self.sheet.main_scoring] if self._gives_up else SCORINGS

    @functools.cached_property
    def verdicts(self) -> list[Verdict]:
        """A verdict for each scoring and each vulnerability that is reported."""
        return [judge(self.sheet, one, vul) for one in self.scorings for vul in self.sheet.vuls]

    @property
    def stopped(self) -> str | None:
        """Why a run with `until=` ended."""
        if self.terms.until is None or self.interrupted:
            return None
        verdicts = [one for one in self.verdicts if one.scoring is self.sheet.main_scoring]
        if not all(verdict.settled for verdict in verdicts):
            return "out of deals"
        return "sure" if all(one.finding is Finding.BEST for one in verdicts) else "negligible"

    def verdict(self, scoring: Scoring, vul: Vulnerability) -> Verdict:
        """The verdict at any scoring and vulnerability for which the results are complete."""
        if self._gives_up and (scoring not in self.scorings or vul not in self.sheet.vuls):
            raise InputError(
                f"there is no verdict at {scoring.name} with {self.vul_in_words(vul)}, since "
                f"until={self.terms.until!r} gives up cards that might be best there: ask leads "
                f'again, with until="{scoring.key}" and vul="{vul}"'
            )
        return judge(self.sheet, scoring, vul)

    @property
    def declaring(self) -> set[str]:
        """The sides that declare."""
        return scenarios.declaring_sides(self.sheet.contracts.values())

    def vuls(self, vul: object) -> Sequence[Vulnerability]:
        """The vulnerability that a user has asked for, or else all that are reported."""
        if vul is None:
            return self.sheet.vuls
        return [scenarios.as_it_matters(as_vulnerability(vul), self.declaring)]

    def vul_in_words(self, vul: Vulnerability) -> str:
        """Describe a vulnerability, as in "North-South vulnerable"."""
        return scenarios.in_words(vul, self.declaring)

    def heading(self, scoring: Scoring) -> str:
        """Say on two lines what the figures at this scoring are."""
        sheet = self.sheet
        against = "the field" if sheet.has_field(scoring) else self.subject.mention(sheet.baseline)
        return f"{'IMPs a board' if scoring is IMPS else 'Matchpoints'}\nagainst {against}"

    def summary(self, sheet: Scoresheet, vul: Vulnerability) -> pd.DataFrame:
        """The figures of each name, on the whole sheet or a part of it."""
        rows = {choice: self._figures(sheet, choice, vul) for choice in sheet.tricks}
        index = self.tricks.columns.rename(self.subject.index_name)
        return pd.DataFrame([rows[self.subject.stand_in(name)] for name in index], index)

    def _figures(self, sheet: Scoresheet, choice: Hashable, vul: Vulnerability) -> dict[str, Any]:
        row: dict[str, Any] = self.subject.rates(sheet, choice)
        row["score"] = pd.Series(sheet.points(choice, vul)).mean()
        for scoring in SCORINGS:
            standing, key = sheet.standing(choice, scoring, vul), scoring.key
            row[key] = standing.mean
            row[f"{key}_low"], row[f"{key}_high"] = standing.interval
        row["vul"] = vul.value
        if self.subject.allows_practice:
            row["in_practice"] = sheet.makes_in_practice(choice)
        return row

    @property
    def _gives_up(self) -> bool:
        return self.subject.gives_up and self.terms.until is not None
