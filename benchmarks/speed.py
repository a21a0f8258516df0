"""Time bridgelab beside its peers. Each figure is the median of three runs.

Run nothing else meanwhile. Name some measurements to run only those.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import bridgelab as bl
from benchmarks import peers, samples
from bridgelab.solver.driver import QUESTION
from bridgelab.solver.engine import Engine
from bridgelab.work.chunks import StopFlag

RUNS = 3
SEED = 2026
TURN = 10
"""The two sides take turns of this many deals, so that a slow spell falls on both."""


def seconds(work, *arguments, clock=time.process_time):
    start = clock()
    work(*arguments)
    return clock() - start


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
    race("All 20 results", samples.random_deals(100, SEED), solving(), peers.dds_table)


def notrump():
    deals = samples.random_deals(300, SEED)
    race("Notrump by South", deals, solving("NT by S"), lambda d: peers.dds_tricks(d, "NT", "S"))


def dealing():
    """Both try as many deals as it takes to find `wanted` strong notrumps."""
    wanted, share = 200_000, 0.048655988
    strong_notrump = bl.S.balanced & bl.S.hcp.between(15, 17)
    script = f"""generate 1000000000 produce {wanted}
        condition shape(south, any 4333 + any 4432 + any 5332)
            and hcp(south) >= 15 and hcp(south) <= 17
        action average hcp(north)"""
    runs = []
    for seed in range(RUNS):
        ours = seconds(lambda s: bl.deal(wanted, strong_notrump, seed=s, jobs=1), seed)
        theirs = peers.dealer_seconds(script)
        runs.append((theirs / ours, wanted / share / ours, wanted / share / theirs))
    ratio, our_rate, their_rate = statistics.median_low(runs)
    print(
        f"Deals tried: {ratio:.1f} times dealer "
        f"({our_rate / 1e6:.1f} million a second against {their_rate / 1e6:.2f})"
    )


def cores():
    deals = samples.random_deals(100, SEED)
    ratios = []
    for _ in range(RUNS):
        one, two = (seconds(solving(jobs=n), deals, clock=time.perf_counter) for n in (1, 2))
        ratios.append(one / two)
    print(f"Solving on two cores: {statistics.median(ratios):.2f} times one core, in wall time")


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


def cards():
    """The size of the search on fixed deals, which is the same on every machine."""
    texts = pd.read_csv(Path(__file__).parent.parent / "data" / "dds_tables.csv").deal[:100]
    everything = [(strain, leader) for strain in range(5) for leader in (0, 2, 1, 3)]
    for title, asked in (("all 20 results", everything), ("notrump by South", [(4, 3)])):
        engine = Engine(StopFlag())
        questions = [(bl.Deal(text).bits, *ask, 0, 0, 13) for text in texts for ask in asked]
        engine.answers(np.array(questions, dtype=QUESTION))
        print(f"Cards played for {title}: {engine.cards_played // len(texts):,} a deal")


MEASUREMENTS = {run.__name__: run for run in (tables, notrump, dealing, cores, start_up, cards)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(MEASUREMENTS))
    names = parser.parse_args().names or MEASUREMENTS
    solving("NT by S")(samples.random_deals(1, SEED))  # compile or load before any clock starts
    for name in names:
        MEASUREMENTS[name]()


if __name__ == "__main__":
    main()
