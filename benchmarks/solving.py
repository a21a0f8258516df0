"""Time the solver beside DDS. Each figure is the median of three runs.

Run nothing else meanwhile. Name some measurements to run only those.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial

import numpy as np
import pandas as pd
from llvmlite.binding import get_host_cpu_features

import bridgelab as bl
from benchmarks import peers, samples
from benchmarks.timing import RUNS, run_named, seconds
from bridgelab.frames.table import checked_hands
from bridgelab.solver.compiled.trick_counts import QUESTION
from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag

SEED = 2026
DEALS = 300
TURN = 10
"""The two sides take turns of this many deals, so that a slow spell falls on both."""


def race(title, deals, ours, theirs):
    """`ours` takes a table and `theirs` one deal's PBN text. CPU time, one thread each."""
    runs = []
    for _ in range(RUNS):
        our_time = their_time = 0
        for start in range(0, len(deals), TURN):
            turn = deals.iloc[start : start + TURN]
            our_time += seconds(ours, turn)
            their_time += sum(seconds(theirs, pbn) for pbn in peers.pbn_texts(turn))
        runs.append((their_time / our_time, our_time, their_time))
    ratio, our_time, their_time = statistics.median_low(runs)
    to_ms = 1000 / len(deals)
    print(
        f"{title}, {len(deals)} deals: {ratio:.2f} times DDS "
        f"({our_time * to_ms:.1f} ms a deal against {their_time * to_ms:.1f})"
    )


def solving(*targets, jobs=1):
    return lambda deals: bl.solve(deals, *targets, jobs=jobs, progress=False)


def tables():
    race("All 20 results", samples.random_deals(DEALS, SEED), solving(), peers.dds_table)


def voids():
    deals = samples.deals_with_voids(DEALS, SEED)
    race("All 20 results, with two or more voids", deals, solving(), peers.dds_table)


def notrump():
    deals = samples.random_deals(DEALS, SEED)
    race("Notrump by South", deals, solving("NT by S"), lambda d: peers.dds_tricks(d, "NT", "S"))


def spades():
    deals = samples.random_deals(DEALS, SEED)
    race("Spades by South", deals, solving("S by S"), lambda d: peers.dds_tricks(d, "S", "S"))


def leads():
    deals = bl.deal(DEALS, W="K873.JT76.A87.Q7", seed=SEED)
    race(
        "All leads against 3NT",
        deals,
        lambda turn: bl.leads(turn, "3NT by S", jobs=1, progress=False),
        lambda pbn: peers.dds_leads(pbn, "NT", "S"),
    )


def small():
    """What it costs to ask about one ending."""
    ending, calls = "N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..", 2000
    for form in (ending, bl.Deal(ending)):
        taken = statistics.median(
            timeit.repeat(
                partial(bl.tricks, form, "NT by S"),
                timer=time.process_time,
                repeat=RUNS,
                number=calls,
            )
        )
        print(f"A four-card ending, given as {type(form).__name__}: {1000 * taken / calls:.3f} ms")


def scoring():
    chance, rows = np.random.default_rng(SEED), 10**6
    bids = [f"{level}{strain} by {seat}" for level in "1357" for strain in "CHN" for seat in "NESW"]
    contracts = pd.Series(chance.choice(bids, rows))
    tricks = pd.Series(chance.integers(0, 14, rows), dtype="Int64")
    vul = pd.Series(chance.choice(["none", "NS", "EW", "both"], rows))
    taken = statistics.median(seconds(bl.score, contracts, tricks, vul) for _ in range(RUNS))
    print(f"Scoring a million rows: {taken:.2f} s")


def cores():
    deals = samples.random_deals(100, SEED)
    ratios = []
    for _ in range(RUNS):
        one, two = (seconds(solving(jobs=n), deals, clock=time.perf_counter) for n in (1, 2))
        ratios.append(one / two)
    print(f"Solving on two cores: {statistics.median(ratios):.2f} times one core, in wall time")


def processors():
    """The same work, compiled for processors that lack some of this one's instructions."""
    code = (
        "from benchmarks.solving import *; deals = samples.random_deals(40, SEED); "
        "solving()(deals[:1]); print(seconds(solving(), deals))"
    )
    features = get_host_cpu_features().flatten()
    kinds = {
        "this processor": {},
        "no pext": {"NUMBA_CPU_FEATURES": features.replace("+bmi2", "-bmi2")},
        "AVX2 and no pext": {"NUMBA_CPU_NAME": "znver2", "NUMBA_CPU_FEATURES": "+avx2,-bmi2"},
        "the plainest of its family": {"NUMBA_CPU_NAME": "generic"},
    }

    def taken(settings):
        command = [sys.executable, "-c", code]
        return float(subprocess.check_output(command, env=os.environ | settings))

    runs = np.array([[taken(settings) for settings in kinds.values()] for _ in range(RUNS)])
    for kind, ratio in zip(kinds, np.median(runs / runs[:, :1], axis=0), strict=True):
        print(f"Compiled for {kind}: {ratio:.2f} of the time")


def start_up():
    """From starting Python to one deal dealt and solved."""
    code = "import bridgelab as bl; bl.solve(bl.deal(1, seed=1), 'NT by S')"

    def process(cache):
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        subprocess.run(
            [sys.executable, "-c", code], env=environment, check=True, capture_output=True
        )

    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as cache:
            runs.append([seconds(process, cache, clock=time.perf_counter) for _ in range(2)])
    first, later = map(statistics.median, zip(*runs, strict=True))
    print(f"First result: {first:.1f} s when compiling, {later:.2f} s in a later process")


def cards_played(weights=None):
    """The size of the search on fixed deals, which is the same on every machine."""
    deals = checked_hands(samples.random_deals(2000, SEED))
    works = [
        ("all 20 results", 100, [(strain, seat) for strain in range(5) for seat in (0, 2, 1, 3)]),
        ("notrump by South", 2000, [(4, 3)]),
        ("spades by South", 2000, [(3, 3)]),
    ]
    for title, count, asked in works:
        engine = Engine(StopFlag(), weights=weights)
        questions = [(hands, *ask, 0, 0, 13) for hands in deals[:count] for ask in asked]
        engine.answers(np.array(questions, dtype=QUESTION))
        print(f"Cards played for {title}, {count} deals: {engine.cards_played // count:,} a deal")


if __name__ == "__main__":
    solving("NT by S")(samples.random_deals(1, SEED))  # compile or load before any clock starts
    run_named(
        __doc__,
        tables,
        voids,
        notrump,
        spades,
        leads,
        small,
        processors,
        scoring,
        cores,
        start_up,
        cards_played,
    )
