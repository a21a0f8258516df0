"""Running a dealer script: dealing, and solving where its condition asks for tricks."""

import contextlib
import sys
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from bridgelab.arguments import whole_number
from bridgelab.cards.deal import seated_cards
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import SEATS
from bridgelab.constraints.compiled import CompiledTrees
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.nodes import Column, Constant, Node, Op, clauses, walk
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.stream import MOST_REFUSALS, RefusalLimit, deal_batches
from bridgelab.errors import NoDealsError
from bridgelab.scripts.dealer.arithmetic import joined_tests
from bridgelab.scripts.dealer.parsing import parse
from bridgelab.scripts.dealer.program import Average, Frequency, Program
from bridgelab.scripts.dealer.solving import Hands, without_tricks
from bridgelab.scripts.dealer.statements import translate
from bridgelab.scripts.sources import Source
from bridgelab.work.chunks import StopFlag, thread_count
from bridgelab.work.progress import progress_bar
from bridgelab.work.seeds import seed_or_fresh

PRINTED_DEALS, COUNTED_DEALS = 40, 100_000
"""The number to produce, if a script has no `produce`. The second needs no `generate` either."""
MOST_SOLVED_REFUSALS = 10**5
_SLICE = 2048
"""Deals handled at once: few enough that all their values stay in the processor's cache."""
_SOLVED_PER_THREAD = 16


class Produced(NamedTuple):
    hands: Hands
    generated: int
    """The number of plain shuffles that the run so far stands for."""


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
        self.seed = seed_or_fresh(seed)
        self._jobs, self._threads = given["jobs"], thread_count(given["jobs"])
        self.generate, self.produce = _limits(program, given["num"])
        test = joined_tests(Op.AND, program.lengths, program.condition)
        if where is not None:
            test = joined_tests(Op.AND, as_constraint("where", where), test)
        self._late_tests = [CompiledTrees([part]) for part in clauses(test) if _columns([part])]
        self._action_columns = _columns([*program.counters().values(), *program.printed()])
        predealt = {seat: Hand.from_bits(cards) for seat, cards in program.predealt.items()}
        fixed = seated_cards({s: predealt[s] if given[s] is None else given[s] for s in SEATS})
        early = without_tricks(test)
        if isinstance(early, Constant) and not early.value:
            raise NoDealsError(f"No deal fits: the condition of {source.name} is never true")
        self._sampler = sampler_for(None if isinstance(early, Constant) else early, fixed)

    def batches(self, *, progress: bool) -> Generator[Produced, None, None]:
        """The deals that pass, in order, with all the results that the actions need."""
        share = self._sampler.share
        # As many tries as the shuffles that would have fallen among those that the sampler makes.
        chance = np.random.default_rng(self.seed)
        budget = int(chance.binomial(self.generate, share)) if self.generate else sys.maxsize
        wanted = self.produce or budget
        total = min(wanted, budget)
        with progress_bar("Accepted", total, "deals", shown=progress) as bar:
            passing = self._passing(budget, total, bar.advance)
            with contextlib.closing(passing):
                for hands, tried in passing:
                    hands = hands.part(slice(wanted)).solved(self._action_columns, self._jobs)
                    wanted -= len(hands.bits)
                    if self.produce and not wanted:
                        yield Produced(hands, self._shuffles(int(hands.try_numbers[-1]) + 1))
                        return
                    yield Produced(hands, self._shuffles(tried))
                    bar.advance(len(hands.bits))
        assert self.generate  # nothing else ends a run early
        yield Produced(Hands(np.empty((0, 4), int), np.empty(0, int), {}), self.generate)

    def _shuffles(self, tries: int) -> int:
        return min(round(tries / self._sampler.share), self.generate or sys.maxsize)

    def _passing(
        self, budget: int, most: int, heartbeat: Callable[[], object]
    ) -> Generator[tuple[Hands, int], None, None]:
        """Slices of the deals that pass within `budget` tries, and the tries made so far."""
        batches = deal_batches(
            self._sampler,
            self.seed,
            range(budget if self._late_tests else most),
            max_tries=None if self.generate else MOST_REFUSALS,
            threads=self._threads,
            stop=StopFlag(),
            heartbeat=heartbeat,
        )
        refusals, solved = RefusalLimit(MOST_SOLVED_REFUSALS), 0
        with contextlib.closing(batches):
            for batch in batches:
                dealt = Hands(batch.deals, batch.try_numbers, {}).part(batch.try_numbers < budget)
                for hands in self._slices(dealt):
                    passed = self._late_passes(hands)
                    lucky = solved + np.searchsorted(hands.try_numbers, passed.try_numbers)
                    solved += len(hands.bits)
                    yield passed, int(hands.try_numbers[-1]) + 1
                    if refusals.check(lucky, solved)[1]:
                        raise NoDealsError(
                            f"{MOST_SOLVED_REFUSALS:,} deals in a row were solved and refused: "
                            "loosen the test of tricks"
                        )
                if batch.tried >= budget:
                    return
                heartbeat()

    def _slices(self, hands: Hands) -> Iterator[Hands]:
        solves = self._late_tests or self._action_columns
        size = _SOLVED_PER_THREAD * self._threads if solves else _SLICE
        return (hands.part(slice(at, at + size)) for at in range(0, len(hands.bits), size))

    def _late_passes(self, hands: Hands) -> Hands:
        for test in self._late_tests:
            hands = hands.solved(test.columns, self._jobs)
            hands = hands.part(test.values(hands.bits, hands.tricks)[0] != 0)
        return hands


def _limits(program: Program, num: int | None) -> tuple[int | None, int | None]:
    """`generate` and `produce`, of which at least one is set."""
    if num is not None:
        return None, whole_number("num", num, 1)
    counts_only = program.actions and all(
        isinstance(action, Average | Frequency) for action in program.actions
    )
    usual = (None if program.generate else COUNTED_DEALS) if counts_only else PRINTED_DEALS
    return program.generate, program.produce or usual


def _columns(roots: list[Node]) -> list[Column]:
    return list({node: 0 for root in roots for node in walk(root) if isinstance(node, Column)})
