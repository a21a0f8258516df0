"""Time Lua scripts beside their peers. Each figure is the median of three runs.

Run nothing else meanwhile. Name some measurements to run only those.
"""

import statistics
import time

import bridgelab as bl
from benchmarks import peers
from benchmarks.timing import RUNS, run_named, seconds

SEED = 2026
STRONG_NOTRUMP = "function filter() return S:nt(15, 17) end"
SHARE = 0.048655988
"""Of all deals, those that pass that filter."""
ONE_RESULT = "function stats() count('tricks', tricks(S, 'NT')) end"
EVERY_LEAD = """function stats()
    for lead in W:cards() do count(tostring(lead), tricks(S, 'NT', lead)) end
end"""


def run(script, num, jobs=1):
    return bl.run_lua(script, num=num, seed=SEED, jobs=jobs, progress=False)


def median_ratio(first, second):
    """Each gives its own time. They take turns, so that a slow spell falls on both."""
    runs = [(first(), second()) for _ in range(RUNS)]
    return statistics.median_low((a / b, a, b) for a, b in runs)


def filtering():
    wanted = 100_000
    script = f"""generate 1000000000 produce {wanted}
        condition shape(south, any 4333 + any 4432 + any 5332)
            and hcp(south) >= 15 and hcp(south) <= 17
        action average hcp(north)"""
    ratio, theirs, ours = median_ratio(
        lambda: peers.dealer_seconds(script), lambda: seconds(run, STRONG_NOTRUMP, wanted)
    )
    millions = wanted / SHARE / 1e6
    print(
        f"Deals tried by a filter: {ratio:.2f} times dealer "
        f"({millions / ours:.2f} million a second against {millions / theirs:.2f})"
    )


def solving():
    deals = run("", 150).deals
    ratio, ours, theirs = median_ratio(
        lambda: seconds(run, ONE_RESULT, len(deals)),
        lambda: seconds(lambda: bl.solve(deals, "NT by S", jobs=1, progress=False)),
    )
    print(f"Counting tricks: {ratio:.2f} times solve's time ({ours:.2f} s against {theirs:.2f})")


def leads():
    ratio, every, one = median_ratio(
        lambda: seconds(run, EVERY_LEAD, 60), lambda: seconds(run, ONE_RESULT, 60)
    )
    print(f"13 leads: {ratio:.2f} times one result's time ({every:.2f} s against {one:.2f})")


def cores():
    def speed_up(script, num):
        return median_ratio(
            lambda: seconds(run, script, num, 1, clock=time.perf_counter),
            lambda: seconds(run, script, num, 2, clock=time.perf_counter),
        )[0]

    print(f"Filtering on two cores: {speed_up(STRONG_NOTRUMP, 150_000):.2f} times one core")
    print(f"Solving on two cores: {speed_up(ONE_RESULT, 200):.2f} times one core")


if __name__ == "__main__":
    run(ONE_RESULT, 1)  # compile or load before any clock starts
    run_named(__doc__, filtering, solving, leads, cores)
