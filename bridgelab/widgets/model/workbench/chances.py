"""The questions that are answered by counting, with no run of deals."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from bridgelab.cards.seats import SIDE_NAMES, SIDES, Seat
from bridgelab.constraints import holders
from bridgelab.constraints.expression import Expression
from bridgelab.dealing.frequencies import frequencies
from bridgelab.errors import InputError, collected_warnings
from bridgelab.single_dummy.suits.combination import Combination
from bridgelab.single_dummy.suits.report import MEAN, SuitPlay, chance_text
from bridgelab.single_dummy.suits.suit_play import suit_play
from bridgelab.stats import percent
from bridgelab.widgets.model.workbench.answers import Answer, Bar, Progress, Selection
from bridgelab.widgets.model.workbench.describing import Condition, Described
from bridgelab.widgets.model.workbench.mistakes import MissingError
from bridgelab.widgets.model.workbench.python_code import keywords, literal
from bridgelab.widgets.model.workbench.questions import Question

MEASURES = {
    "hcp": "points",
    "spades": "spades",
    "hearts": "hearts",
    "diamonds": "diamonds",
    "clubs": "clubs",
    "longest": "cards in the longest suit",
    "pattern": "shape",
    "aces": "aces",
    "controls": "controls",
    "losers": "losers",
    "shows": "a kind of hand",
}
_ARGUMENT = re.compile(r" \(\w+=[^)]*\)")
"""A report's hint to programmers, such as "(need=)"."""
_RARE = 0.0005
_EXAMPLES = 50


class PlayOfSuit(Question):
    title, button = "How to play a suit?", "Find the best play"
    advice = "Type your two holdings in one suit. An x is a small card."

    def _describe(self) -> dict[str, Described]:
        return {}

    def _read(self) -> None:
        entered = self.setup.combination
        self._holdings = entered.north.strip(), entered.south.strip()
        vacant = entered.vacant_west, entered.vacant_east
        options = {"need": entered.need, "vacant": None if vacant == (13, 13) else vacant}
        self._options: dict[str, Any] = {name: v for name, v in options.items() if v}
        for name, holding in zip(("north", "south"), self._holdings, strict=True):
            with self.mistakes.at(f"combination.{name}"):
                if not holding:
                    raise MissingError(f"type {name.title()}'s cards, or - for a void")
                if holding != "-":
                    Combination(*((holding, "") if name == "north" else ("", holding)), (13, 13))
        if not self.mistakes:
            with self.mistakes.at("combination.south", "combination.north"):
                most = Combination(*self._holdings, (13, 13)).most_tricks
                with self.mistakes.at("combination.vacant_east", "combination.vacant_west"):
                    Combination(*self._holdings, vacant)
                with self.mistakes.at("combination.need"):
                    if (entered.need or 0) > most:
                        raise InputError(f"these cards can take at most {most}")

    def english(self) -> list[str]:
        said = ["North holds {}, and South {}.".format(*self._holdings)] * all(self._holdings)
        if vacant := self._options.get("vacant"):
            said.append("West has {} vacant places, and East {}.".format(*vacant))
        return said

    def asked(self) -> str:
        need = self.setup.combination.need
        return f"Playing for {need or 'most'} trick{'s' * (need != 1)}"

    def steps(self, before: Progress | None) -> Iterator[Progress]:
        yield Progress(suit_play(*self._holdings, **self._options), ending="Finished")

    def answer(self, progress: Progress) -> Answer:
        play: SuitPlay = progress.found
        chances, need = play.chances.dropna(), self.setup.combination.need
        first, _, rest = play.line.partition("\n")
        notes = [rest] if rest else []
        if need and need in chances.index:
            notes.append(f"The chance of {need} or more is {percent(chances[need], 2)}.")
        elif need is None and pd.notna(play.mean_tricks):
            notes.append(f"That takes {play.mean_tricks:.2f} tricks on average.")
        if not (is_exact := len(chances) == len(play.chances)):
            notes.append("The search did not finish, so a chance that is not proved has bounds.")
        bounds = play.bounds.drop(MEAN).query("high > 0")[::-1]
        if not first and need is None:
            notes.append("A line comes sooner if you say how many tricks you need.")
        return Answer(
            first or "No line was found before the search ended.",
            notes,
            ["Tricks", "Best chance, each by its own line"],
            [
                Bar(f"{tricks} or more", low, chance_text(low, high), strong=need in (None, tricks))
                for tricks, low, high in bounds.itertuples()
            ],
            f"{'Exact against' if is_exact else 'Against'} the best defence, "
            "with all the entries you want.",
            _ARGUMENT.sub("", play._repr_html_()),
        )

    def _code(self, count: int) -> list[str]:
        arguments = [*map(literal, self._holdings), *keywords(**self._options)]
        return [f"bl.suit_play({', '.join(arguments)})"]


class HowOften(Question):
    title, button = "How often?", "Work out the chances"
    advice = "Choose what to count, and enter anything that you already know."

    def _read(self) -> None:
        counted = self.setup.counted
        holder, self._python = getattr(holders, counted.holder), str(counted.holder)
        is_side = counted.holder in SIDES
        name = SIDE_NAMES[counted.holder] if is_side else Seat(counted.holder).full_name
        self._has = f"{name} {'have' if is_side else 'has'}"
        self._title = f"{name}'s {MEASURES[counted.measure]}"
        with self.mistakes.at("counted.shows" if counted.measure == "shows" else "counted.measure"):
            if counted.measure != "shows":
                self._measure: Expression = getattr(holder, counted.measure)
                self._python += f".{counted.measure}"
            elif counted.shows.strip():
                self._measure = holder.shows(counted.shows)
                self._python += f".shows({literal(counted.shows)})"
                self._title = str(self._measure)
            else:
                raise MissingError("describe the hand, as in: 15-17, balanced")

    def asked(self) -> str:
        return self._title

    def steps(self, before: Progress | None) -> Iterator[Progress]:
        hands: dict[str, Any] = {str(seat): text for seat, text in self.described.hands.items()}
        with collected_warnings():  # the feedback has shown them
            found = frequencies(self._measure, given=self.described.test, **hands)
        yield Progress(found, ending="Finished")

    def answer(self, progress: Progress) -> Answer:
        chances, measure = progress.found, self.setup.counted.measure
        about = "" if chances.attrs["exact"] else "about "
        if measure == "shows":
            headline = f"{self._title} {about}{percent(chances.get(True, 0), 2)} of the time."
        else:
            tops = chances.index[np.isclose(chances, chances.max(), rtol=1e-9)]
            likeliest = self._words(" or ".join(map(str, tops)))
            headline = f"Most often {likeliest}: {about}{percent(chances.max())} of the time"
            headline += " each." if len(tops) > 1 else "."
        shown = chances if measure == "shows" else chances[chances >= _RARE]
        shown = shown.sort_values(ascending=False) if measure == "pattern" else shown
        method = "These chances are exact." if not about else f"Each is a {chances.name}."
        rare = f" Those under {percent(_RARE, 2)} are left out." * (len(shown) < len(chances))
        bars = [self._bar(value, chance) for value, chance in shown.items()]
        return Answer(headline, [], ["", "Chance"], bars, method + rare)

    def _words(self, value: Any) -> str:
        if self.setup.counted.measure == "shows":
            return f"{self._has} {'such a' if value else 'some other'} hand"
        return f"{self._has} {value} {MEASURES[self.setup.counted.measure]}"

    def _bar(self, value: Any, chance: float) -> Bar:
        def examples() -> pd.DataFrame:
            having = Condition("counted", "", self._measure == value, "", [])
            return self.described.narrowed([having]).deal(_EXAMPLES, self.setup.seed)

        is_test = self.setup.counted.measure == "shows"
        label = ("Yes" if value else "No") if is_test else str(value)
        return Bar(label, chance, percent(chance, 2), Selection(self._words(value), examples))

    def _code(self, count: int) -> list[str]:
        described = self.described
        given = [f"given={described.test_code}"] * bool(described.conditions)
        hands = keywords(**{str(seat): text for seat, text in described.hands.items()})
        arguments = ", ".join([self._python, *given, *hands])
        return [*described.definitions(), f"bl.frequencies({arguments})"]
