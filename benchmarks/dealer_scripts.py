"""Time Debian's example scripts here and in `dealer`, printing included. The median of three runs.

Each program produces as many deals as it manages in about a second. Start-up is the time that
a run of one deal takes, and is taken off both. Run nothing else meanwhile.
"""

import contextlib
import os
import re
import statistics
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import RUNS, seconds
from bridgelab.scripts.dealer.running import simulate_dealer
from bridgelab.scripts.dealer.script import DealerScript
from bridgelab.scripts.sources import Source

EXAMPLES = sorted(Path("/usr/share/doc/dealer/examples").glob("Descr.*"))
GIVEN = dict.fromkeys(["num", "N", "E", "S", "W"]) | {"jobs": 1}


def producing(script, count):
    return (
        re.sub(r"(generate|produce)\s+\d+", "", script) + f"\ngenerate 2000000000 produce {count}"
    )


def our_seconds(script):
    def run():
        opened = DealerScript(Source("example", script), GIVEN, seed=1)
        with Path(os.devnull).open("w") as sink, contextlib.redirect_stdout(sink):
            simulate_dealer(opened, "command", progress=False).summary()

    return seconds(run)


def rate(timed, script, count):
    return (count - 1) / (timed(producing(script, count)) - timed(producing(script, 1)))


def enough_for_a_second(timed, script):
    count = 16
    while (taken := timed(producing(script, count))) < 0.3:
        count *= 4
    return max(16, round(count / taken))


def main():
    ratios = []
    for path in EXAMPLES:
        script = path.read_text()
        our_seconds(producing(script, 1))  # compile or load before any clock starts
        sides = [
            (timed, enough_for_a_second(timed, script))
            for timed in (our_seconds, peers.dealer_seconds)
        ]
        runs = [[rate(timed, script, count) for timed, count in sides] for _ in range(RUNS)]
        ours, theirs = sorted(runs, key=lambda run: run[0] / run[1])[RUNS // 2]
        ratios.append(ours / theirs)
        print(f"{path.suffix[1:]}: {ratios[-1]:,.1f} times dealer ({ours:,.0f} deals a second)")
    print(f"Median {statistics.median(ratios):,.1f}, least {min(ratios):,.1f}")


if __name__ == "__main__":
    main()
