"""`Comparison`: several choices, played out on the same deals."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

from bridgelab.analysis import scenarios, verdicts
from bridgelab.analysis.scoring import as_vulnerability, scores_of
from bridgelab.analysis.verdicts import IMPS, MATCHPOINTS, Scoring, head_to_head
from bridgelab.cards.contract import Contract
from bridgelab.cards.seats import SIDE_NAMES, Vulnerability
from bridgelab.errors import InputError
from bridgelab.frames.by_row import by_row
from bridgelab.frames.tricks import UNSOLVED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SCORINGS = {"imps": IMPS, "matchpoints": MATCHPOINTS}
_CAVEAT = "The play is double dummy: everyone sees all the cards, and nobody misguesses."
_FORMATS = {"tricks": "{:.2f}", "makes": "{:.1%}", "beats": "{:.1%}", "score": "{:.0f}"}


class Comparison:
    """What `compare` and `leads` give. Show it for the report, or use its parts.

    Attributes:
        deals: The deals that were used.
        contracts, declarer_tricks: What each choice came to, on each of them.
        side: Whose scores these are.
        baseline: The choice that the others are set against.
        dropped: How many deals could not be used.

    Methods take `vul=`. By default they use the first vulnerability in the report.

    >>> deals = bl.deal(5, N="AKQ.AKQ.AKQ.AKQJ")
    >>> report = bl.compare(deals, ["3NT by N", "7NT by N"], vul=False)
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
        """`dropped` counts deals by reason. `touching` groups cards, and makes this about leads."""
        self.deals, self.contracts, self.declarer_tricks, self.side = deals, contracts, tricks, side
        self.dropped = sum(dropped.values())
        self._dropped = dropped
        self._is_leads = touching is not None
        self._touching = touching or {}
        self._choices: dict[Any, Hashable] = (
            {label: cards[0] for label, cards in touching.items()}
            if touching
            else {name: name for name in tricks}
        )
        self._contracts = {name: by_row(contracts[name], deals, Contract) for name in contracts}
        self._declaring = {
            contract.declarer.side
            for column in self._contracts.values()
            for contract in column.distinct
            if contract.declarer
        }
        self._defending = self._is_leads and side not in self._declaring
        self._vuls = scenarios.scenarios(deals, vul, self._declaring)
        self._options = {"side": side, "vul": vul, "baseline": baseline, "touching": touching}
        if baseline is None:
            baseline = self._choices[verdicts.leader(self._choice_scores(None), IMPS)]
        self.baseline = baseline

    @classmethod
    def _joined(cls, parts: Sequence[Comparison]) -> Comparison:
        """One comparison from the same one made on several tables."""
        options: dict[str, Any] = parts[0]._options
        return cls(
            pd.concat([part.deals for part in parts]),
            pd.concat([part.contracts for part in parts]),
            pd.concat([part.declarer_tricks for part in parts]),
            dropped={why: sum(part._dropped[why] for part in parts) for why in parts[0]._dropped},
            **options,
        )

    def scores(self, *, vul: object = None) -> pd.DataFrame:
        """The side's score for each choice on each deal."""
        everywhere = by_row(self._vul(vul), self.deals, Vulnerability)
        columns = {
            name: scores_of(
                contracts,
                self.declarer_tricks[name].to_numpy(int, na_value=UNSOLVED),
                everywhere,
                self.side,
            )[0]
            for name, contracts in self._contracts.items()
        }
        return pd.DataFrame(columns, index=self.deals.index, dtype="Int64")

    def summary(self, *, vul: object = None) -> pd.DataFrame:
        """A row for each choice. `imps` and `matchpoints` are against the baseline."""
        scores = self.scores(vul=vul)
        needed = {n: rows.each(lambda c: c.tricks_needed, 0) for n, rows in self._contracts.items()}
        made = self.declarer_tricks >= pd.DataFrame(needed, index=self.deals.index)
        if self._is_leads:
            columns = {"tricks": 13 - self.declarer_tricks.mean(), "beats": 1 - made.mean()}
        else:
            columns = {"tricks": self.declarer_tricks.mean(), "makes": made.mean()}
        table = pd.DataFrame({**columns, "score": scores.mean()}).astype("Float64").astype(float)
        for column, scoring in _SCORINGS.items():
            found = [head_to_head(scores, name, self.baseline, scoring) for name in scores]
            table[column] = [one.mean for one in found]
            table[f"{column}_low"] = [one.low for one in found]
            table[f"{column}_high"] = [one.high for one in found]
        table["vul"] = self._vul(vul).value
        return table.rename_axis("card" if self._is_leads else "name")

    def crosstable(self, scoring: str = "imps", *, vul: object = None) -> pd.DataFrame:
        """The mean `"imps"` or `"matchpoints"` of each row's choice against each column's."""
        scores, method = self.scores(vul=vul), _scoring(scoring)
        cells = [[head_to_head(scores, a, b, method).mean for b in scores] for a in scores]
        return pd.DataFrame(cells, index=scores.columns, columns=scores.columns)

    def verdict(self, *, vul: object = None) -> str:
        """Which choice is best, in a line for each vulnerability in the report."""
        opening = "With" if self._declaring == {self.side} else f"For {SIDE_NAMES[self.side]}, with"
        return "\n".join(
            f"{opening} {self._vul_in_words(one)}: {' '.join(self._verdicts(one))}"
            for one in (self._vuls if vul is None else [vul])
        )

    def plot(self, scoring: str = "imps", *, vul: object = None, ax: Axes | None = None) -> Axes:
        """Draw each choice against the baseline, with intervals, at each vulnerability."""
        from bridgelab.plot.intervals import interval_chart  # loads matplotlib

        method = _scoring(scoring)
        tables = {
            self._vul_in_words(one): self._choice_summary(one)
            for one in (self._vuls if vul is None else [vul])
        }
        name = scoring.lower()
        columns = {name: "mean", f"{name}_low": "low", f"{name}_high": "high"}
        if self._is_leads:
            tables = {
                vul: table.sort_values(name, ascending=False) for vul, table in tables.items()
            }
        rate = "beats" if self._defending else "makes"
        rates = next(iter(tables.values()))[rate]
        return interval_chart(
            {vul: table.rename(columns=columns) for vul, table in tables.items()},
            notes=["" if pd.isna(share) else f"{rate} {share:.0%}" for share in rates],
            label=f"{method.name[0].upper()}{method.name[1:]} against {self._baseline_label()}, "
            f"with 95% intervals ({len(self.deals):,} deals)",
            reference=method.tie,
            as_percent=method is MATCHPOINTS,
            ax=ax,
        )

    def __repr__(self) -> str:
        blocks = [
            block if isinstance(block, str) else block.to_string() for block in self._report()
        ]
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        return "".join(
            f"<p>{escape(block)}</p>" if isinstance(block, str) else block.to_html()
            for block in self._report()
        )

    def _report(self) -> list[str | pd.DataFrame]:
        count = len(self.deals)
        notes = [f"{count:,} deal{'s' * (count != 1)}, scored for {SIDE_NAMES[self.side]}."]
        notes += [f"{count:,} more {reason}." for reason, count in self._dropped.items() if count]
        if self.deals.empty:
            return [" ".join(notes)]
        notes.append("Tricks are the defenders'." if self._defending else "Tricks are declarer's.")
        if self.declarer_tricks.isna().any(axis=None):
            notes.append("Where a deal is passed out, it does not count toward tricks or makes.")
        notes.append(
            f"IMPs and matchpoints are against {self._baseline_label()}, with 95% intervals."
        )
        blocks: list[str | pd.DataFrame] = [" ".join(notes)]
        for vul in self._vuls:
            blocks += [self.verdict(vul=vul), self._readable(vul)]
        return [*blocks, _CAVEAT]

    def _readable(self, vul: Vulnerability) -> pd.DataFrame:
        table = self._choice_summary(vul)
        shown = pd.DataFrame(index=table.index)
        for column in table.columns.intersection(list(_FORMATS)):
            shown[column] = table[column].map(_FORMATS[column].format, na_action="ignore")
        for column, style in (("imps", "{:+.2f}"), ("matchpoints", "{:.1%}")):
            parts = table[[column, f"{column}_low", f"{column}_high"]].itertuples(index=False)
            shown[column] = [
                (f"{style} ({style} to {style})" if len(self.deals) > 1 else style).format(*part)
                for part in parts
            ]
            shown.loc[[self._baseline_label()], column] = "-"
        reached = {label: self._reached(name) for label, name in self._choices.items()}
        if not self._is_leads and any(str(label) != text for label, text in reached.items()):
            shown["contracts"] = pd.Series(reached)
        return shown.fillna("-")

    def _reached(self, name: Hashable) -> str:
        shares = self.contracts[name].value_counts(normalize=True)
        if len(shares) == 1:
            return str(shares.index[0])
        return ", ".join(f"{contract} {share:.0%}" for contract, share in shares.items())

    def _verdicts(self, vul: object) -> list[str]:
        scores = self._choice_scores(vul)
        return [verdicts.verdict(scores, scoring) for scoring in _SCORINGS.values()]

    def _choice_scores(self, vul: object) -> pd.DataFrame:
        """With touching cards as one."""
        scores = self.scores(vul=vul)[list(self._choices.values())]
        return scores.set_axis(list(self._choices), axis=1)

    def _choice_summary(self, vul: object) -> pd.DataFrame:
        """With touching cards as one, and leads from best to worst."""
        table = self.summary(vul=vul).loc[list(self._choices.values())]
        table = table.set_axis(list(self._choices))
        if self._is_leads and not self._defending:
            table = table.assign(tricks=13 - table["tricks"], beats=1 - table["beats"])
            table = table.rename(columns={"beats": "makes"})
        return (
            table.sort_values("imps", ascending=False, kind="stable") if self._is_leads else table
        )

    def _baseline_label(self) -> Any:
        labels = (label for label, cards in self._touching.items() if self.baseline in cards)
        return next(labels, self.baseline)

    def _vul(self, vul: object) -> Vulnerability:
        if vul is None:
            return self._vuls[0]
        return scenarios.as_it_matters(as_vulnerability(vul), self._declaring)

    def _vul_in_words(self, vul: object) -> str:
        return scenarios.in_words(self._vul(vul), self._declaring)


def _scoring(name: str) -> Scoring:
    if str(name).lower() not in _SCORINGS:
        raise InputError(f'scoring must be "imps" or "matchpoints", not {name!r}')
    return _SCORINGS[name.lower()]
