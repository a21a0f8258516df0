"""What it costs to send a chunk to a Dask worker, and what follows for a large cluster.

Run nothing else meanwhile.
"""

import statistics
import tempfile
import time

from distributed import Client, LocalCluster

import bridgelab as bl
from benchmarks import samples
from benchmarks.timing import RUNS, seconds
from bridgelab.solver import running

CHUNKS = 1000
TABLES, CORES = 10**6, 100


def one_trick_endings(count):
    """Different deals that take no time to solve."""
    deals = samples.random_deals(count, seed=1)
    return bl.frame(
        bl.Deal(**{seat: getattr(row, seat).cards[row.board % 13] for seat in "NESW"})
        for row in deals.itertuples()
    )


def seconds_a_chunk(client, endings):
    """Wall time, with the caller, the scheduler and one worker all on this machine."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"executor": client, "checkpoint": folder, "progress": False}
        return seconds(lambda: bl.solve(endings, **options), clock=time.perf_counter) / CHUNKS


def main():
    # As many questions in each chunk as a long run has.
    endings = one_trick_endings(CHUNKS // 5 * running.REMOTE_DEALS * 2)
    endings = endings.drop_duplicates(list("NESW")).head(CHUNKS // 5 * running.REMOTE_DEALS)
    running.chunk_size = lambda *_: running.REMOTE_DEALS
    place = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **place) as cluster,
        Client(cluster) as one,
    ):
        bl.solve(endings.head(1), executor=one, progress=False)
        overhead = statistics.median(seconds_a_chunk(one, endings) for _ in range(RUNS))
    deals = samples.random_deals(300, seed=2026)
    bl.solve(deals.head(1), progress=False)
    table = seconds(lambda: bl.solve(deals, jobs=1, progress=False)) / len(deals)
    chunks = 5 * TABLES / running.REMOTE_DEALS
    print(
        f"A chunk takes {1000 * overhead:.1f} ms to send, {TABLES * table / chunks:.2f} s to solve"
    )
    solving, sending = TABLES * table / CORES / 60, chunks * overhead / 60
    print(
        f"Estimate for {TABLES:,} tables on {CORES} cores: {solving:.1f} minutes of solving, and "
        f"{sending:.1f} of sending if none of that overlaps"
    )


if __name__ == "__main__":
    main()
