"""The question that makes boards for a lesson."""

from collections.abc import Iterator

import pandas as pd

from bridgelab.errors import InputError
from bridgelab.frames.lessons import mix
from bridgelab.widgets.model.workbench.answers import Answer, Bar, Progress, Selection
from bridgelab.widgets.model.workbench.describing import (
    Described,
    auction_condition,
    describe,
    shows_condition,
)
from bridgelab.widgets.model.workbench.python_code import literal
from bridgelab.widgets.model.workbench.questions import Question


class Lesson(Question):
    title, button = "Lesson boards", "Make the boards"
    advice = "Give each topic its bidding or a kind of hand. The boards are shuffled together."

    def _describe(self) -> dict[str, Described]:
        # With one dealer, each described hand keeps its place in the bidding when a deal is turned.
        setup, mistakes = self.setup.changed(["dealer"], self.setup.dealer or "S"), self.mistakes
        self._common, topics = describe(setup, mistakes), {}
        for number, topic in enumerate(setup.topics):
            name, at = topic.name.strip() or f"Topic {number + 1}", f"topics.{number}"
            conditions = []
            with mistakes.at(f"{at}.name"):
                if name in topics:
                    raise InputError(f"two topics are called {name!r}: rename one")
            with mistakes.at(f"{at}.auction"):
                conditions += auction_condition(topic.auction, setup, mistakes, f"{at}.auction")
            with mistakes.at(f"{at}.shows"):
                conditions += shows_condition(topic.seat, topic.shows, f"{at}.shows", "hand")
            topics[name] = self._common.narrowed(conditions)
        return topics

    def english(self) -> list[str]:
        said, common = self._common.english(), len(self._common.conditions)
        for name, described in self.descriptions.items():
            own = [sentence for one in described.conditions[common:] for sentence in one.english]
            said.append(f"{name}: {' '.join(own) or 'any deal.'}")
        return said

    def asked(self) -> str:
        return "A lesson"

    def steps(self, before: Progress | None) -> Iterator[Progress]:
        sets = {
            name: described.deal(count, seed) for name, described, count, seed in self._topics()
        }
        boards = mix(sets, seed=self.setup.seed, boards=self.setup.fit_boards)
        yield Progress(boards, len(boards), "Finished")

    def answer(self, progress: Progress) -> Answer:
        boards: pd.DataFrame = progress.found

        def bar(name: str) -> Bar:
            own = boards[boards["label"] == name]
            return Bar(name, len(own) / len(boards), str(len(own)), Selection(name, lambda: own))

        return Answer(
            f"{len(boards):,} board{' is' if len(boards) == 1 else 's are'} ready.",
            ["Download them for a dealing machine, for Bridge Base Online, or to print."],
            ["Topic", "Boards"],
            [*map(bar, self.descriptions)],
            "Each deal is turned to fit its board's dealer, and takes its board's vulnerability."
            * self.setup.fit_boards,
        )

    def _topics(self) -> Iterator[tuple[str, Described, int, int]]:
        """Each topic's name, deals, number of boards and seed."""
        for number, (name, described) in enumerate(self.descriptions.items()):
            yield name, described, self.setup.topics[number].boards, self.setup.seed + number

    def _code(self, count: int) -> list[str]:
        common = self._common.definitions()
        lines = [*common, "topics = {}"]
        for name, described, boards, seed in self._topics():
            lines += described.definitions()[len(common) :]
            lines.append(f"topics[{literal(name)}] = {described.dealing_code(boards, seed)}")
        mixing = f"deals = bl.mix(topics, seed={self.setup.seed}, boards={self.setup.fit_boards})"
        return [*lines, mixing, "bl.show(deals)"]
