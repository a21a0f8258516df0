"""What is being compared, and the words that a report uses for it: lines, contracts or cards."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from bridgelab.analysis.scoresheet import Scoresheet
from bridgelab.analysis.verdicts import Finding, Verdict
from bridgelab.arguments import series_of
from bridgelab.cards.card import Card
from bridgelab.cards.contract import with_symbols
from bridgelab.cards.seats import SUITS
from bridgelab.stats import percent

ReportColumn = dict[Hashable, str]
"""A column of the report: the text for each choice."""
DOUBLE_DUMMY = "The play is double dummy: everyone sees all the cards, and nobody misguesses."
_HIGHEST_LOW_CARD = 9


class Subject:
    """Choices with names of the user's own, such as lines of play. Subclasses say more."""

    heading: ClassVar[str] = "Choice"
    index_name: ClassVar[str] = "name"
    allows_practice: ClassVar[bool] = False
    """Whether the model of real play applies. It does only before the opening lead."""
    gives_up: ClassVar[bool] = False
    """Whether a run with `until=` stops solving the choices that are beaten."""

    def joined(self, later: Self) -> Self:
        """The subject of two comparisons made into one. Override it to join what is per deal."""
        return self

    def stand_in(self, name: Hashable) -> Hashable:
        """The choice that is judged on behalf of this one."""
        return name

    def names(self, choice: Hashable) -> Sequence[Hashable]:
        """All the names that a choice stands for."""
        return [choice]

    def label(self, choice: Hashable) -> str:
        """The choice in a table or a plot."""
        return str(choice)

    def mention(self, choice: Hashable) -> str:
        """The choice in a sentence."""
        return f'"{choice}"'

    def groups(self, sheet: Scoresheet, verdict: Verdict) -> list[list[Hashable]]:
        """The rows of the report's table, in groups."""
        return [list(sheet.tricks)]

    def rates(self, sheet: Scoresheet, choice: Hashable) -> dict[str, float]:
        """The first columns of `summary`."""
        return {"tricks": sheet.mean_tricks(choice), "makes": sheet.makes(choice)}

    def success(self, sheet: Scoresheet, choice: Hashable) -> tuple[str, float]:
        """What the side hopes for, as a verb, and how often it happens."""
        return "makes", (sheet.makes_in_practice if sheet.in_practice else sheet.makes)(choice)

    def columns(self, sheet: Scoresheet) -> dict[str, ReportColumn]:
        """The first columns of the report, by their headings."""
        return {
            "Contract\nmakes": _report_column(sheet, sheet.makes, percent),
            "Declarer's\ntricks": _report_column(sheet, sheet.mean_tricks, "{:.2f}".format),
        }

    def advice(self, verdict: Verdict, sheet: Scoresheet) -> str:
        """The verdict as a player would say it. With no capital, it can follow "At IMPs"."""
        if verdict.finding in (Finding.CLOSE, Finding.NEGLIGIBLE):  # so that more can share it
            verdict = verdict._replace(
                running=tuple(c for c in sheet.tricks if c in verdict.running)
            )
        return finding_in_words(verdict, sheet, self.mention) + "."

    def warnings(self) -> list[str]:
        """What must be said even before the answer."""
        return []

    def notes(self, sheet: Scoresheet) -> list[str]:
        """What explains the rows of the table."""
        return []

    def cautions(self) -> list[str]:
        """The sentences that close the report."""
        return [DOUBLE_DUMMY]


class Contracts(Subject):
    """The choices of `compare`."""

    allows_practice = True

    def label(self, choice: Hashable) -> str:
        return with_symbols(choice) or str(choice)

    def mention(self, choice: Hashable) -> str:
        return with_symbols(choice) or super().mention(choice)

    def columns(self, sheet: Scoresheet) -> dict[str, ReportColumn]:
        makes, tricks = super().columns(sheet).values()
        return {
            "Makes,\ndouble dummy": makes,
            "Makes,\nin practice": _report_column(
                sheet, sheet.makes_in_practice, lambda share: percent(share, 0)
            ),
            "Declarer's\ntricks": tricks,
        }

    def notes(self, sheet: Scoresheet) -> list[str]:
        reached = {name: _contracts_reached(sheet, name) for name in sheet.tricks}
        named = [
            f"{self.mention(n)} is {text}" for n, text in reached.items() if text != self.label(n)
        ]
        notes = [f"The contracts: {'; '.join(named)}."] if named else []
        if any(
            not contract.level for rows in sheet.contracts.values() for contract in rows.distinct
        ):
            notes.append("Where a deal is passed out, it does not count toward tricks or makes.")
        return notes

    def cautions(self) -> list[str]:
        return [
            DOUBLE_DUMMY,
            '"In practice" is how often experts made such contracts, given the double-dummy '
            "tricks; it is blind to the guesses in this hand.",
        ]


@dataclass(frozen=True)
class Cards(Subject):
    """The choices of `leads`, when a defender is to play."""

    heading = "Card"
    index_name = "card"
    gives_up = True

    runs: Sequence[Sequence[str]]
    """The cards, with those that touch together. The first of a run stands in for it."""
    on_lead: bool = True

    def stand_in(self, name: Hashable) -> Hashable:
        return self.names(name)[0]

    def names(self, choice: Hashable) -> Sequence[str]:
        return next(run for run in self.runs if choice in run)

    def label(self, choice: Hashable) -> str:
        first, *others = self.names(choice)
        return "/".join([Card(first).symbols, *(card[1] for card in others)])

    def mention(self, choice: Hashable) -> str:
        return f"the {Card(str(choice)).symbols}"

    def groups(self, sheet: Scoresheet, verdict: Verdict) -> list[list[Hashable]]:
        ranking = [*verdict.running, *verdict.beaten]
        return [_same_suit(best, sheet.tricks) for best in _first_of_each_suit(ranking)]

    def rates(self, sheet: Scoresheet, choice: Hashable) -> dict[str, float]:
        return {"tricks": 13 - sheet.mean_tricks(choice), "beats": 1 - sheet.makes(choice)}

    def success(self, sheet: Scoresheet, choice: Hashable) -> tuple[str, float]:
        return "beats it", self.rates(sheet, choice)["beats"]

    def columns(self, sheet: Scoresheet) -> dict[str, ReportColumn]:
        return {
            "Beats the\ncontract": _report_column(
                sheet, lambda c: self.rates(sheet, c)["beats"], percent
            ),
            "Defenders'\ntricks": _report_column(
                sheet, lambda c: self.rates(sheet, c)["tricks"], "{:.2f}".format
            ),
        }

    def advice(self, verdict: Verdict, sheet: Scoresheet) -> str:
        if len(sheet.tricks) == 1 or verdict.finding in (Finding.DEPENDS, Finding.CIRCLE):
            return super().advice(verdict, sheet)
        close = verdict.finding is Finding.CLOSE
        running = [choice for choice in sheet.tricks if choice in verdict.running]
        first, *others = (
            self._within_suit(_same_suit(card, running), _same_suit(card, sheet.tricks))
            for card in _first_of_each_suit([verdict.leader, *running])
        )
        if close and (not verdict.beaten or len(others) == len(SUITS) - 1):
            return (
                f"it is too close to call, though {self.mention(verdict.leader)} is ahead so far."
            )
        advice = f"{'lead' if self.on_lead else 'play'} {series_of(first, 'or')}."
        if others:
            rivals = series_of([words for suit in others for words in suit], "or")
            advice += (
                f" {capitalised(rivals)} is {'not yet ruled out' if close else 'about as good'}."
            )
        return advice

    def _within_suit(self, chosen: list[Hashable], suit: list[Hashable]) -> list[str]:
        """Name some choices of one suit: as "a spade", as "a low spade", or one by one."""
        low = {choice for choice in suit if Card(str(choice)).rank <= _HIGHEST_LOW_CARD}
        name = Card(str(chosen[0])).suit.full_name.removesuffix("s")
        if len(chosen) > 1 and set(chosen) in (set(suit), low):
            return [f"a {name}" if len(chosen) == len(suit) else f"a low {name}"]
        return [*map(self.mention, chosen)]


class DeclarersCards(Cards):
    """The choices of `leads`, when declarer or dummy is to play."""

    success = Subject.success
    columns = Subject.columns

    def warnings(self) -> list[str]:
        return [
            "Take care: any card that postpones a guess is flattered here, because declarer then "
            "sees all the cards and never misguesses. To compare ways to play the hand, use "
            "bl.lines or bl.play_out."
        ]


def finding_in_words(verdict: Verdict, sheet: Scoresheet, mention: Callable[[Any], str]) -> str:
    """State a verdict as a clause."""
    leader, running = mention(verdict.leader), series_of([*map(mention, verdict.running)], "and")
    if len(sheet.tricks) == 1:
        return f"{leader} is the only choice"
    if verdict.finding is Finding.BEST:
        return f"{leader} is best"
    if verdict.finding is Finding.NEGLIGIBLE:
        return f"there is next to nothing between {running}"
    if verdict.finding is Finding.CLOSE:
        return f"it is too close to call between {running}"
    if verdict.finding is Finding.CIRCLE:
        pairs = zip(verdict.circle, [*verdict.circle[1:], verdict.circle[0]], strict=True)
        wins = series_of([f"{mention(one)} beats {mention(other)}" for one, other in pairs], "and")
        return f"no choice beats all the others, for they go in a circle: {wins}"
    return (
        f"it depends on the other tables: {leader} does best against {mention(sheet.baseline)}, "
        f"but loses head to head to {mention(verdict.rival)}"
    )


def _report_column(
    sheet: Scoresheet, figure: Callable[[Hashable], float], style: Callable[[float], str]
) -> ReportColumn:
    """Format a figure for each choice, with a dash where it is missing."""
    figures = {choice: figure(choice) for choice in sheet.tricks}
    return {name: "-" if math.isnan(value) else style(value) for name, value in figures.items()}


def capitalised(text: str) -> str:
    """Begin with a capital, and leave the other letters alone."""
    return text[:1].upper() + text[1:]


def _contracts_reached(sheet: Scoresheet, name: Hashable, most: int = 4) -> str:
    rows = sheet.contracts[name]
    counts = Counter(rows.each(lambda contract: contract.symbols, "").tolist())
    if len(counts) == 1:
        return str(next(iter(counts)))
    shares = [f"{text} {percent(n / len(sheet), 0)}" for text, n in counts.most_common(most)]
    return ", ".join(shares) + (" and others" if len(counts) > most else "")


def _same_suit(card: Hashable, cards: Iterable[Hashable]) -> list[Hashable]:
    return [other for other in cards if str(other)[0] == str(card)[0]]


def _first_of_each_suit(cards: Sequence[Hashable]) -> list[Hashable]:
    return [*dict.fromkeys(_same_suit(card, cards)[0] for card in cards)]
