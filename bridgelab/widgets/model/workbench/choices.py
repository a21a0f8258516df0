"""The questions that set choices against each other: contracts, leads and lines."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from bridgelab.analysis.compare import compare
from bridgelab.analysis.comparison import Comparison, joined, results_of
from bridgelab.analysis.layout import Block, Paragraph, as_html
from bridgelab.analysis.leads import leads
from bridgelab.analysis.report import (
    FIELD_HINT,
    IN_THE_RUNNING,
    LEADER,
    PRACTICE_HINT,
    advice_lines,
    report,
)
from bridgelab.analysis.results import Results
from bridgelab.analysis.scoresheet import as_scoring
from bridgelab.analysis.verdicts import Verdict
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.contract import Contract, as_target, playable_contract
from bridgelab.cards.notation import read_hand
from bridgelab.cards.play import Play, as_text, words_in
from bridgelab.cards.seats import SIDE_NAMES, Seat
from bridgelab.errors import InputError
from bridgelab.frames.table import checked_hands
from bridgelab.single_dummy.line_search import Step, obstacle, steps_of
from bridgelab.single_dummy.lines import lines
from bridgelab.stats import percent
from bridgelab.widgets.model.workbench.answers import Answer, Bar, Progress, Selection
from bridgelab.widgets.model.workbench.auctions import contract_of
from bridgelab.widgets.model.workbench.mistakes import MissingError
from bridgelab.widgets.model.workbench.python_code import keywords, literal
from bridgelab.widgets.model.workbench.questions import Simulation
from bridgelab.widgets.model.workbench.setup import MOST_CHOICES

_IN_PRACTICE = (
    "The figures allow for real play, by a model of how often experts made such contracts. "
    "It is blind to the guesses in this hand."
)


def _for_players(block: Block) -> Block:
    """A part of the report, less its hints about Python's arguments."""
    if not isinstance(block, Paragraph):
        return block
    return block._replace(text=block.text.replace(PRACTICE_HINT, "").replace(FIELD_HINT, ""))


class _Choice(Simulation):
    succeeds_by_making: ClassVar[bool] = True

    def deals(self, found: Comparison) -> pd.DataFrame:
        return found.deals

    def answer(self, progress: Progress) -> Answer:
        # Only a number of deals that was fixed beforehand, and reached, allows narrower intervals.
        results = results_of(joined([progress.found], growing=progress.done != progress.goal))
        verdicts = self._verdicts(results)
        first, sheet = verdicts[0], results.sheet
        blocks = [*map(_for_players, report(results))]
        remarks = [b.text for b in blocks if isinstance(b, Paragraph) and b.style == "plain"]
        scored = f"{SIDE_NAMES[results.terms.side]}, with {results.vul_in_words(first.vul)}"
        makes = "Makes in practice" if sheet.in_practice else "Makes"
        return Answer(
            "\n".join(advice_lines(results, verdicts)),
            remarks,
            [
                results.subject.heading,
                makes if self.succeeds_by_making else "Beats the contract",
                results.heading(first.scoring),
            ],
            [self._bar(results, first, choice) for choice in (*first.running, *first.beaten)],
            " ".join(
                [
                    f"{LEADER} is ahead"
                    + f", and {IN_THE_RUNNING} is still in the running" * bool(first.running[1:])
                    + f". Scored for {scored}. The ranges are 95% intervals.",
                    *results.subject.notes(sheet),
                    _IN_PRACTICE if sheet.in_practice else results.subject.cautions()[0],
                ]
            ),
            as_html(blocks),
        )

    def _bar(self, results: Results, verdict: Verdict, choice: Hashable) -> Bar:
        sheet, subject, style = results.sheet, results.subject, verdict.scoring.style.format
        standing = sheet.standing(choice, verdict.scoring, verdict.vul)
        low, high = standing.interval
        verb, share = subject.success(sheet, choice)
        contract = Contract(results.contracts[choice].iloc[0])

        def successes() -> pd.DataFrame:
            made = sheet.tricks[choice] >= contract.tricks_needed
            return results.deals.iloc[np.flatnonzero(made == self.succeeds_by_making)]

        words = f"{subject.label(choice)} {verb}{' double dummy' * sheet.in_practice}"
        happens = (sheet.makes(choice) if sheet.in_practice else share) > 0
        selection = Selection(words, successes, contract) if happens else None
        return Bar(
            subject.label(choice),
            share if contract.level else 0,
            percent(share, 0 if sheet.in_practice else 1) if contract.level else "",
            selection,
            strong=choice in verdict.running,
            figure="" if choice == sheet.baseline else style(standing.mean),
            aside=f"{style(low)} to {style(high)}" if low < high else "",
            mark=LEADER
            if choice == verdict.leader
            else IN_THE_RUNNING * (choice in verdict.running),
        )

    def _verdicts(self, results: Results) -> list[Verdict]:
        """One for each vulnerability, at the set-up's scoring."""
        return [results.verdict(as_scoring(self.setup.scoring), vul) for vul in results.sheet.vuls]

    def _join(self, found: Comparison, part: Comparison) -> Comparison:
        return joined([found, part], growing=True)

    def _is_sure(self, found: Comparison) -> bool:
        results = results_of(found).with_terms(growing=True)
        return all(verdict.settled for verdict in self._verdicts(results))

    def _solve(self, deals: pd.DataFrame) -> Comparison:
        function, arguments, options = self._call()
        found: Comparison = function(deals, *arguments, **options, progress=False)
        return found

    def _code(self, count: int) -> list[str]:
        note = "# With a fixed number of deals, the intervals may be narrower than on screen."
        return [note] * (count != self.setup.num) + super()._code(count)

    def _solving_code(self) -> list[str]:
        function, arguments, options = self._call()
        written = ", ".join(["deals", *map(literal, arguments), *keywords(**options)])
        return [
            f"report = bl.{function.__name__}({written})",
            "deals = report.deals",
            f'report.plot("{self.setup.scoring}")',
            "report",
        ]

    @abstractmethod
    def _call(self) -> tuple[Any, list[Any], dict[str, Any]]:
        """The function that compares, its arguments after the deals, and its options."""

    def _need_whole_hand(self, seat: Seat, why: str) -> None:
        with self.mistakes.at(f"{seat}.cards"):
            hand = read_hand(self.setup.seat(seat).cards)
            if hand.size < HAND_SIZE:
                raise MissingError(f"{seat.full_name} {why}, so enter all 13 of those cards")
            if any(hand.xs):
                raise InputError(f"{seat.full_name} {why}, so name each card in place of x")


class Compare(_Choice):
    title, button = "Which contract?", "Compare the contracts"
    advice = "Enter your hand and the bidding so far, and pick the contracts to choose between."

    def _read(self) -> None:
        self._contracts: list[Contract] = []
        for place, text in enumerate(self.setup.contracts):
            with self.mistakes.at(f"contracts.{place}"):
                if (contract := playable_contract(text)) not in self._contracts:
                    self._contracts.append(contract)
        self.contract = next((contract for contract in self._contracts if contract.level), None)
        with self.mistakes.at("contracts"):
            if not 2 <= len(self._contracts) <= MOST_CHOICES:
                raise InputError(f"pick 2 to {MOST_CHOICES} different contracts")

    def asked(self) -> str:
        return " or ".join(contract.symbols for contract in self._contracts)

    def _call(self) -> tuple[Any, list[Any], dict[str, Any]]:
        declaring = {one.declarer.side for one in self._contracts if one.declarer}
        options = {"side": self.setup.side or (declaring.pop() if len(declaring) == 1 else "NS")}
        practice = {"in_practice": True} if self.setup.in_practice else {}
        return compare, [[*map(str, self._contracts)]], {**options, **practice}


class Lead(_Choice):
    title, button = "Which lead?", "Find the best lead"
    advice = "Enter your hand, and click the auction."
    succeeds_by_making = False
    contract: Contract

    def _read(self) -> None:
        with self.mistakes.at("contract"):
            self.contract = contract_of(self.setup)
            self._need_whole_hand(as_target(self.contract).declarer.lho, "is on lead")

    def asked(self) -> str:
        return f"The lead against {self.contract.symbols}"

    def _call(self) -> tuple[Any, list[Any], dict[str, Any]]:
        return leads, [str(self.contract)], {"cards": self.setup.leads}


class Lines(_Choice):
    title, button = "Which line?", "Compare the lines"
    advice = "Enter declarer's and dummy's hands and the opening lead, and write out each line."
    smallest_slice = 25  # `lines` refuses a line that none of the deals it is given will allow
    contract: Contract

    def _read(self) -> None:
        with self.mistakes.at("contract"):
            self.contract = contract_of(self.setup)
            declarer = as_target(self.contract).declarer
            self._need_whole_hand(declarer, "is declarer")
            self._need_whole_hand(declarer.partner, "is dummy")
        with self.mistakes.at("play"):
            if not self.setup.play.strip():
                raise MissingError("enter the opening lead, such as SJ, and any cards after it")
        self._lines: dict[str, str] = {}
        self._steps: dict[str, list[Step]] = {}
        for place, line in enumerate(self.setup.lines):
            name = line.name.strip() or f"Line {place + 1}"
            with self.mistakes.at(f"lines.{place}.name"):
                if name in self._lines:
                    raise InputError(f"two lines are called {name!r}: rename one")
            self._lines[name] = line.play
            with self.mistakes.at(field := f"lines.{place}.play"):
                if not line.play.strip():
                    raise MissingError(f"write out the cards of {name}")
                already = len(words_in(self.setup.play))
                self._steps[field] = steps_of(as_text(line.play), already)

    def check(self, samples: pd.DataFrame) -> None:
        with self.mistakes.at("play"):
            target, deals = as_target(self.contract), checked_hands(samples).tolist()
            starts = [Play.start(hands, target).after(self.setup.play) for hands in deals]
            for field, steps in self._steps.items():
                with self.mistakes.at(field):
                    if reason := obstacle(starts, steps):
                        raise InputError(reason)

    def asked(self) -> str:
        return f"The play of {self.contract.symbols}"

    def _call(self) -> tuple[Any, list[Any], dict[str, Any]]:
        return lines, [str(self.contract), self._lines], {"play": self.setup.play}
