"""Time dealing and odds, beside Debian's `dealer`. Each figure is the median of three runs.

Run nothing else meanwhile. Name some measurements to run only those.
"""

import statistics
import tracemalloc

import bridgelab as bl
from benchmarks import peers
from benchmarks.timing import RUNS, run_named, seconds
from bridgelab import EW, NS, E, N, S, W, presets
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.work.chunks import StopFlag
from bridgelab.work.seeds import chunk_stream

NOTRUMP = S.balanced & S.hcp.between(15, 17)
NOTRUMP_FOR_DEALER = (
    "shape(south, any 4333 + any 4432 + any 5332) and hcp(south) >= 15 and hcp(south) <= 17"
)
FREAK = (W.diamonds == 7) & (E.spades == 0)
RARE = S.balanced & S.hcp.between(22, 24) & N.hcp.between(8, 11) & (N.spades >= 6) & (N.hearts >= 5)
FOUR_SEATS = (
    ((S.spades >= 5) & S.hcp.between(12, 14))
    & ((W.hearts >= 6) & W.hcp.between(10, 15))
    & ((N.spades >= 4) & N.hcp.between(10, 12))
    & ((E.hearts >= 4) & (E.hcp <= 8))
)
DEALER_TRIES = 3_000_000


def accepted_rate(where, count):
    """Deals a second from `deal`, set-up and table included."""
    return count / seconds(lambda: bl.deal(count, where, seed=1, jobs=1, progress=False))


def refusal_rate(where, chunks=200):
    """Tries a second by shuffling and refusing alone."""
    shuffler = Shuffler(where.node, [0] * 4)
    taken = sum(
        seconds(shuffler.sample, chunk_stream(1, chunk), 10**6, StopFlag())
        for chunk in range(chunks)
    )
    return chunks * shuffler.tries_per_chunk / taken


def dealer_rate(condition):
    """Tries a second."""
    script = f"generate {DEALER_TRIES} produce {DEALER_TRIES} condition {condition}"
    return DEALER_TRIES / peers.dealer_seconds(f"{script} action average hcp(north)")


def race(title, peer, ours, theirs):
    runs = [(ours(), theirs()) for _ in range(RUNS)]
    our_rate, their_rate = sorted(runs, key=lambda rates: rates[0] / rates[1])[RUNS // 2]
    print(
        f"{title}: {our_rate / their_rate:,.1f} times {peer} "
        f"({our_rate:,.0f} a second against {their_rate:,.0f})"
    )


def tries():
    race(
        "Deals tried",
        "dealer",
        lambda: refusal_rate(NOTRUMP),
        lambda: dealer_rate(NOTRUMP_FOR_DEALER),
    )


def against(where, count, peer, peer_tries):
    """Race for accepted deals. A peer finds too few to count, so take its tries times the odds."""
    chance = bl.odds(where).probability
    title = f"Accepted, {where}"
    race(title, peer, lambda: accepted_rate(where, count), lambda: chance * peer_tries())


def notrump():
    against(NOTRUMP, 10**6, "dealer", lambda: dealer_rate(NOTRUMP_FOR_DEALER))


def accepted():
    freak_for_dealer = "diamonds(west) == 7 and spades(east) == 0"
    against(FREAK, 10**6, "dealer", lambda: dealer_rate(freak_for_dealer))
    against(FOUR_SEATS, 10**4, "our refusal", lambda: refusal_rate(FOUR_SEATS))
    taken = statistics.median(10**5 / accepted_rate(RARE, 10**5) for _ in range(RUNS))
    print(f"100,000 deals, {RARE}: {taken:.2f} s")


def odds():
    everyone_passes = presets.passes(N) & presets.passes(E) & presets.passes(S) & presets.passes(W)
    stayman = presets.one_notrump(S) & presets.stayman(N) & presets.silent(W) & presets.silent(E)
    ordinary = [NOTRUMP, FREAK, RARE, NS.hcp >= 25, (NS.hcp >= 25) & (EW.spades >= 9)]
    for where in [*ordinary, presets.weak_two(S, "H"), FOUR_SEATS, stayman, everyone_passes]:
        taken = statistics.median(seconds(bl.odds, where) for _ in range(RUNS))
        print(f"Odds in {taken:.3f} s: {where}")


def growth():
    costs = []
    for count in (300_000, 3_000_000):
        taken = statistics.median(count / accepted_rate(RARE, count) for _ in range(RUNS))
        tracemalloc.start()
        accepted_rate(RARE, count)
        costs.append((taken, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    time, memory = (large / small for small, large in zip(*costs, strict=True))
    print(f"Ten times the deals: {time:.1f} times the time, {memory:.1f} times the memory")


if __name__ == "__main__":
    bl.deal(1, RARE, progress=False)  # compile or load before any clock starts
    run_named(__doc__, tries, notrump, accepted, odds, growth)
