"""Running a dealer script: dealing, testing what had to wait for the deal, and printing."""

import contextlib
import sys
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, Literal

import numpy as np

from bridgelab.arguments import whole_number
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS
from bridgelab.constraints.compiled import CompiledTrees
from bridgelab.constraints.evaluation import LARGEST_WHOLE
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import Column, Constant, Node, Op, clauses, walk
from bridgelab.dealing.deal import MOST_DEALS
from bridgelab.dealing.fixed_hands import pack_and_test
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.stream import MOST_REFUSALS, RefusalLimit, deal_batches, deal_slices
from bridgelab.errors import InputError, NoDealsError, warn
from bridgelab.scripts.dealer.arithmetic import joined_tests
from bridgelab.scripts.dealer.closing_report import closing_text
from bridgelab.scripts.dealer.findings import DealerBatch, DealerFindings
from bridgelab.scripts.dealer.parsing import parse
from bridgelab.scripts.dealer.printing import DealPrinter
from bridgelab.scripts.dealer.program import Average, Frequency, Layout, Printes, Program
from bridgelab.scripts.dealer.solving import Hands, trick_names, without_columns
from bridgelab.scripts.dealer.statements import translate
from bridgelab.scripts.simulation import Simulation, check_deal_count, collect, on_the_deal
from bridgelab.scripts.sources import Source
from bridgelab.work.chunks import StopFlag, thread_count
from bridgelab.work.progress import progress_bar
from bridgelab.work.seeds import seed_or_fresh

PRINTED_DEALS, COUNTED_DEALS = 40, 100_000
"""The number to produce, if a script has no `produce`. The second needs no `generate` either."""
MOST_SOLVED_REFUSALS = 10**5
_CACHED_DEALS = 2048
"""Deals handled at once: few enough that all their values stay in the processor's cache."""


Front = Literal["python", "cell", "command"]
"""Who runs the script. Python prints only `printes`. A cell prints what the script asks for, but
for the averages, which its summary has. The command prints all that dealer would."""


class DealerScript:
    """A script that has been read. `given` has `num`, `jobs` and the seats; each may be `None`."""

    def __init__(
        self,
        source: Source,
        given: Mapping[str, Any],
        *,
        seed: int | None,
        where: Expression | None = None,
    ) -> None:
        self.program = program = translate(source, parse(source))
        self.seed = seed_or_fresh(program.seed if seed is None else seed)
        self._name, self._threads = source.name, thread_count(given["jobs"])
        self._generate, self._produce = _limits(program, given["num"])
        test = joined_tests(Op.AND, program.lengths, program.condition)
        predealt = {seat: Hand.from_bits(cards) for seat, cards in program.predealt.items()}
        hands = tuple(predealt[seat] if given[seat] is None else given[seat] for seat in SEATS)
        pack, callers_test = pack_and_test("where", where, hands)
        if callers_test:
            test = joined_tests(Op.AND, callers_test, test)
        if not self._generate or isinstance(test, Constant):  # else the number is not yet known
            check_deal_count(min(filter(None, (self._generate, self._produce))))
        late = [CompiledTrees([part]) for part in clauses(test) if _has_columns(part)]
        self._random_tests = [trees for trees in late if not trick_names(trees.columns)]
        self._trick_tests = [trees for trees in late if trick_names(trees.columns)]
        self._evaluated = CompiledTrees(program.evaluated())
        early = without_columns(test)
        if isinstance(early, Constant) and not early.value:
            raise NoDealsError(f"No deal fits: the condition of {source.name} is never true")
        self._sampler = sampler_for(None if isinstance(early, Constant) else early, *pack)

    def simulate(self, front: Front, *, progress: bool = True) -> Simulation:
        """Run the script to its end, and print as much as the front wants."""
        program = self.program
        actions = program.actions or [Layout("printall")] * (front == "command")
        if front == "python":
            actions = [action for action in actions if isinstance(action, Printes)]
        printer = DealPrinter(program, actions, self.seed)
        findings = DealerFindings(program, self.seed)
        try:
            simulation = collect(self._batches(progress), findings, printer.text, program.title)
        finally:
            if front != "python":
                sys.stdout.writelines(closing_text(program, findings, averages=front == "command"))
        # A produce as large as generate is the usual way to ask for all that it gives.
        if findings.accepted < (self._produce or 0) < (self._generate or 0):
            warn(
                f"generate {self._generate} ended the run at {findings.accepted:,} of "
                f"{self._produce:,} deals: leave it out to get them all"
            )
        return simulation

    def _batches(self, progress: bool) -> Generator[DealerBatch, None, None]:
        """Yield the deals that pass, in order, with all the values that the actions need."""
        # As many tries as the shuffles that would have fallen among those that the sampler makes.
        chance, share = np.random.default_rng(self.seed), self._sampler.share
        budget = int(chance.binomial(self._generate, share)) if self._generate else sys.maxsize
        wanted = self._produce or budget
        total = min(wanted, budget)
        with progress_bar("Accepted", total, "deals", shown=progress) as bar:
            passing = self._passing(budget, total, bar.advance)
            with contextlib.closing(passing):
                for passed, tried in passing:
                    hands = passed.part(slice(wanted))
                    wanted -= len(hands.bits)
                    if self._produce and not wanted:
                        yield from self._with_values(hands, int(hands.try_numbers[-1]) + 1)
                        return
                    yield from self._with_values(hands, tried)
                    bar.advance(len(hands.bits))
        assert self._generate  # nothing else ends a run early
        none = Hands(np.empty((0, 4), np.int64), np.empty(0, np.int64), {})
        yield DealerBatch(none, np.empty((0, 0), np.int64), self._generate)

    def _with_values(self, hands: Hands, tried: int) -> Iterator[DealerBatch]:
        """Yield the deals with their values. One that is too large ends the run at its deal."""
        hands = hands.solved(self._evaluated.columns, self._threads)
        values = hands.values(self._evaluated, self.seed)
        if not values.size or (values.min() >= -LARGEST_WHOLE and values.max() <= LARGEST_WHOLE):
            yield DealerBatch(hands, values.astype(np.int64), self._shuffles(tried))
            return
        first = int((np.abs(values) <= LARGEST_WHOLE).all(axis=0).argmin())
        yield from self._with_values(hands.part(slice(first)), int(hands.try_numbers[first]))
        raise InputError(
            f"{self._name}: a value has passed {LARGEST_WHOLE:,}, the largest exact number "
            f"{on_the_deal(hands.bits[first])}"
        )

    def _shuffles(self, tries: int) -> int:
        return min(round(tries / self._sampler.share), self._generate or sys.maxsize)

    def _passing(
        self, budget: int, most: int, heartbeat: Callable[[], object]
    ) -> Generator[tuple[Hands, int], None, None]:
        """Yield the deals that pass within `budget` tries, and the tries made so far."""
        most_refusals = None if self._generate else MOST_REFUSALS
        stages = [
            _Stage(self._random_tests, most_refusals, "refused: loosen the test of rnd"),
            _Stage(
                self._trick_tests,
                MOST_SOLVED_REFUSALS,
                "solved and refused: loosen the test of tricks",
            ),
        ]
        stages = [stage for stage in stages if stage.tests]
        batches = deal_batches(
            self._sampler,
            self.seed,
            range(budget if stages else most),
            max_tries=most_refusals,
            threads=self._threads,
            stop=StopFlag(),
            heartbeat=heartbeat,
        )
        if self._trick_tests or trick_names(self._evaluated.columns):
            batches = deal_slices(batches, self._threads)
        with contextlib.closing(batches):
            for batch in batches:
                dealt = Hands(batch.deals, batch.try_numbers, {}).part(batch.try_numbers < budget)
                for start in range(0, len(dealt.bits), _CACHED_DEALS):
                    hands = dealt.part(slice(start, start + _CACHED_DEALS))
                    tried = int(hands.try_numbers[-1]) + 1
                    for stage in stages:
                        hands = stage.passed(hands, self.seed, self._threads)
                    yield hands, tried
                    for stage in stages:
                        stage.check_refusals()
                if batch.tried >= budget:
                    return
                heartbeat()


class _Stage:
    """Tests that wait until a deal is dealt, and a limit on their refusals in a row."""

    def __init__(self, tests: list[CompiledTrees], most_refusals: int | None, advice: str) -> None:
        self.tests, self._most_refusals, self._advice = tests, most_refusals, advice
        self._refusals, self._seen, self._hopeless = RefusalLimit(most_refusals), 0, False

    def passed(self, dealt: Hands, seed: int, threads: int) -> Hands:
        hands = dealt
        for test in self.tests:
            hands = hands.solved(test.columns, threads)
            hands = hands.part(hands.values(test, seed)[0] != 0)
        places = self._seen + np.searchsorted(dealt.try_numbers, hands.try_numbers)
        self._seen += len(dealt.bits)
        in_time, self._hopeless = self._refusals.check(places, self._seen)
        return hands.part(slice(in_time))

    def check_refusals(self) -> None:
        if self._hopeless:
            raise NoDealsError(f"{self._most_refusals:,} deals in a row were {self._advice}")


def _limits(program: Program, num: int | None) -> tuple[int | None, int | None]:
    """Settle `generate` and `produce`, of which at least one is then set."""
    if num is not None:
        return None, whole_number("num", num, 1, MOST_DEALS)
    counts_only = program.actions and all(
        isinstance(action, Average | Frequency) for action in program.actions
    )
    usual = (None if program.generate else COUNTED_DEALS) if counts_only else PRINTED_DEALS
    return program.generate, program.produce or usual


def _has_columns(root: Node) -> bool:
    return any(isinstance(node, Column) for node in walk(root))
