"""Time reading and writing, and check that `endplay` reads our files to the same deals."""

import statistics
import tempfile
import tracemalloc
from pathlib import Path

from endplay.parsers import lin, pbn

import bridgelab as bl
from benchmarks import peers, samples
from benchmarks.timing import RUNS, run_named, seconds


def median_seconds(work, *arguments):
    return statistics.median(seconds(work, *arguments) for _ in range(RUNS))


def endplay_boards(path):
    with path.open(encoding="utf-8") as file:
        return (pbn if path.suffix == ".pbn" else lin).load(file)


def agreement():
    deals = samples.random_deals(1000, seed=1)
    for name in ("deals.pbn", "deals.lin"):
        bl.write(deals, FOLDER / name)
        theirs = [
            (board.board_num, board.dealer.abbr, board.vul.name.lower(), board.deal.to_pbn())
            for board in endplay_boards(FOLDER / name)
        ]
        ours = zip(
            deals.board, deals.dealer, deals.vul.str.lower(), peers.pbn_texts(deals), strict=True
        )
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        print(f"endplay reads {same} of our {len(deals)} boards in {name} to the same deal")


def pbn_speed():
    deals = samples.random_deals(5000, seed=2)
    tables = dict.fromkeys(peers.COLUMNS, deals.board % 14)
    for title, table in (("deals only", deals), ("with trick tables", deals.assign(**tables))):
        path = FOLDER / "speed.pbn"
        bl.write(table, path)
        ratios = [seconds(endplay_boards, path) / seconds(bl.read, path) for _ in range(RUNS)]
        print(f"Reading PBN, {title}: {statistics.median(ratios):.1f} times endplay")


def csv_speed():
    deals, path = samples.random_deals(10**6, seed=3), FOLDER / "million.csv"
    out, back = median_seconds(bl.write, deals, path), median_seconds(bl.read, path)
    print(f"A million deals as CSV: written in {out:.1f} s, read in {back:.1f} s")


def growth():
    for name, count in (("growth.pbn", 5000), ("growth.lin", 5000), ("growth.csv", 30_000)):
        costs = []
        for size in (count, 10 * count):
            bl.write(samples.random_deals(size, seed=4), FOLDER / name)
            taken = median_seconds(bl.read, FOLDER / name)
            tracemalloc.start()
            bl.read(FOLDER / name)
            costs.append((taken, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        time, memory = (large / small for small, large in zip(*costs, strict=True))
        print(f"Ten times the {name}: {time:.1f} times the time, {memory:.1f} times the heap")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        FOLDER = Path(scratch)
        run_named(__doc__, agreement, pbn_speed, csv_speed, growth)
