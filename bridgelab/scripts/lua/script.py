"""Running Lua scripts on threads."""

import contextlib
import threading
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any

from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.pack import Pack
from bridgelab.errors import InputError
from bridgelab.scripts.lua.batch import LuaBatch
from bridgelab.scripts.lua.findings import LuaFindings
from bridgelab.scripts.lua.settings import settle, warn_of_unused_names
from bridgelab.scripts.lua.slices import FittingDeals, Pace, ShuffledDeals, random_seeds
from bridgelab.scripts.lua.state import LuaState
from bridgelab.scripts.lua.trace import Trace
from bridgelab.scripts.simulation import Simulation, check_deal_count, collect
from bridgelab.scripts.sources import Source
from bridgelab.work.chunks import StopFlag, finished_chunks, on_worker
from bridgelab.work.interrupts import keeping_partial
from bridgelab.work.progress import progress_bar
from bridgelab.work.seeds import seed_or_fresh


class LuaScript:
    """Scripts whose top level has run, so that their settings are known.

    `given` holds the caller's values for the keys of `conf`, or `None` where it has none.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        given: Mapping[str, Any],
        *,
        seed: int | None,
        trusted: bool,
        where: Expression | None = None,
    ) -> None:
        if where is not None:  # a slip here must not wait for the top level to run
            as_constraint("where", where)
        self.seed = seed_or_fresh(seed)
        self._sources, self._trusted = sources, trusted
        stop = StopFlag()
        with keeping_partial(lambda: (None, "Stopped before the first deal.")):
            # Even the top level runs on a worker thread, since it too may never end.
            state, conf, self._top_level = on_worker(lambda: self._load_first(stop), stop)
            self._spare_states = [state]  # so that one job runs the top level only once
            self.settings = settle(conf, given, where)
            if not self._top_level.problem:
                warn_of_unused_names(state.global_types(), sources)
            test = self.settings.test
            self._sampler = sampler_for(test, *self.settings.pack) if test else None

    def simulate(
        self,
        text_of: Callable[[LuaBatch], str] = lambda batch: "".join(batch.printed.values()),
        *,
        progress: bool = True,
    ) -> Simulation:
        """Run the scripts to the end and keep their deals. By default, print what they print."""
        check_deal_count(self.settings.num)
        return collect(self.batches(progress=progress), LuaFindings(self.seed), text_of)

    def batches(self, *, progress: bool) -> Generator[LuaBatch, None, None]:
        """Yield what the script does, in order, until it has accepted enough deals."""
        yield self._top_level.batch()
        if self._top_level.problem:
            raise InputError(self._top_level.problem)
        wanted, tried = self.settings.num, 0
        with progress_bar("Accepted", wanted, "deals", shown=progress) as bar:
            traces = self._traces(bar.advance)
            with contextlib.closing(traces):
                while wanted:
                    trace = next(traces)
                    assert trace is not None  # a slice is skipped only after the run's end
                    batch = trace.batch(wanted)
                    wanted, tried = wanted - len(batch.deals), tried + batch.tries
                    yield batch
                    if trace.problem and wanted:
                        raise InputError(trace.problem)
                    bar.advance(len(batch.deals), f"{tried:,} tried")

    def _traces(self, heartbeat: Callable[[], object]) -> Generator[Trace | None, None, None]:
        stop, pace, mine = StopFlag(), Pace(), threading.local()
        shared_deals = (
            FittingDeals(self._sampler, self.seed, self.settings.threads, stop)
            if self._sampler
            else None
        )

        def run(tries: range) -> Trace | None:
            if not hasattr(mine, "state"):
                mine.state = self._take_state(stop)
                mine.deals = shared_deals or ShuffledDeals(self.settings.pack, self.seed, stop)
                mine.wanted = self.settings.num
            if not mine.wanted:  # the run ends before this slice, so the script must not see it
                return None
            deals, seeds = mine.deals.draw(tries)
            if stop.is_set():
                return None
            started = time.perf_counter()
            trace: Trace = mine.state.run(deals, seeds, mine.wanted, stop)
            pace.record(trace.tries, time.perf_counter() - started)
            mine.wanted = 0 if trace.problem else mine.wanted - len(trace.deals)
            return trace

        return finished_chunks(
            run, pace.slices(), threads=self.settings.threads, stop=stop, heartbeat=heartbeat
        )

    def _take_state(self, stop: StopFlag) -> LuaState:
        with contextlib.suppress(IndexError):
            return self._spare_states.pop()
        state, _, top_level = self._load(stop)
        if top_level.problem:
            raise InputError(top_level.problem)
        return state

    def _load_first(self, stop: StopFlag) -> tuple[LuaState, dict[str, Any], Trace]:
        # Load the dealer now, or the wait for it would bring up a progress bar.
        ShuffledDeals(Pack((0,) * 4), self.seed, stop).draw(range(1))
        return self._load(stop)

    def _load(self, stop: StopFlag) -> tuple[LuaState, dict[str, Any], Trace]:
        state = LuaState(stop, trusted=self._trusted)
        return state, *state.load(self._sources, random_seeds(self.seed, 0, 1))
