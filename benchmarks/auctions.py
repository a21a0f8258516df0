"""Measure how well auctions are read and made, and how fast. Times are CPU seconds on one core.

`readings` and `dealing` need a file of played boards with their auctions.
"""

import argparse
import functools
import itertools
import operator
import statistics
import time
import warnings
from collections import Counter

import numpy as np
import pandas as pd

import bridgelab as bl
from benchmarks.timing import RUNS, seconds
from benchmarks.witnesses import hands_that_fit, witnesses
from bridgelab.bidding.hand_sets import EVERY_CELL, rough_chance
from bridgelab.bidding.reading import read_calls
from bridgelab.bidding.system import book_of
from bridgelab.cards.auction import BIDS, Auction
from bridgelab.cards.meanings import AllOf
from bridgelab.frames.table import checked_hands, table_of

UNOPPOSED = {"NS": "standard", "EW": None}
RANDOM_HANDS = 100_000
TRUST = 0.8
"""The gain bets this much on a reading, and the rest on any hand."""
TUNED_ON = 4000
"""The guesses were tuned on so many boards, the first in the order that `main` shuffles them to."""
BATCH = 200
CHECKED_ONE_IN = 100


def read_auctions(texts):
    """Yield each auction, its readings, and the meaning and cells of each seat from the dealer.

    `auction` makes the same readings, and also builds their tests.
    """
    books = dict.fromkeys(("NS", "EW"), book_of(bl.System("standard")))
    for text in sorted(texts):  # neighbours share their first calls, which are cached
        calls = read_calls(Auction.parse(text, "N"), books, {}, {})
        seats = [calls[seat::4] for seat in range(4)]
        meanings = [AllOf(tuple(call.meaning for call in own)) for own in seats]
        cells = [functools.reduce(operator.and_, (c.cells for c in s), EVERY_CELL) for s in seats]
        yield text, calls, (meanings, cells)


def readings(games, options):
    """Read every auction, score the readings against the real hands, and find a deal for each.

    If a share p of random hands fits a reading, its gain is log2(0.8 / p + 0.2) bits when the real
    hand fits too, and log2(0.2) when it does not. Reading nothing scores 0.
    """
    turns = games.dealer.map("NESW".index).to_numpy(int)[:, np.newaxis] + np.arange(4)
    real = np.take_along_axis(checked_hands(games), turns % 4, axis=1)
    shuffled = checked_hands(bl.deal(RANDOM_HANDS // 4, seed=1, progress=False))
    random, actual = hands_that_fit(shuffled.ravel()), hands_that_fit(real.ravel())
    rows_of = games.groupby("auction").indices
    shares, fits = np.zeros((2, len(games), 4))
    sources, found, accepted = Counter(), {}, {}
    every_hand, chance = (1 << RANDOM_HANDS) - 1, np.random.default_rng(1)
    auctions = read_auctions(rows_of)
    while batch := [*itertools.islice(auctions, BATCH)]:
        unproved = {}
        for text, calls, (meanings, cells) in batch:
            rows = rows_of[text].tolist()
            sources.update([call.source for call in calls if call.call != "Pass"] * len(rows))
            for seat, meaning in enumerate(meanings):
                shares[rows, seat] = (random(meaning) & every_hand).bit_count()
                fits[rows, seat] = [actual(meaning) >> 4 * row + seat & 1 for row in rows]
            accepted[text] = rough_chance(*cells).of_try
            found[text] = next((real[row] for row in rows if fits[row].all()), None)
            unproved[text] = meanings, cells
        for tries in (32, 1000, 30_000):
            if unproved := {text: each for text, each in unproved.items() if found[text] is None}:
                found.update(
                    zip(unproved, witnesses([*unproved.values()], tries, chance), strict=True)
                )
    gains = np.log2(TRUST * fits * (RANDOM_HANDS + 1) / (shares + 1) + 1 - TRUST).mean(axis=1)
    for name, part in (("all", slice(None)), ("not tuned on", slice(TUNED_ON, None))):
        if count := len(gains[part]):
            error = gains[part].std() / count**0.5
            print(
                f"{name}, {count:,} boards: {fits[part].mean():.1%} of hands fit; gain "
                f"{gains[part].mean():.3f} bits (standard error {error:.3f})"
            )
    read = ", ".join(f"{name} {n / sources.total():.0%}" for name, n in sources.most_common())
    print(f"calls other than passes: {read}")
    report_witnesses(found)
    time_the_hardest(sorted(accepted, key=accepted.get)[: options.hardest])


def report_witnesses(found):
    """Name the auctions with no deal, and put some of the other deals to `auction`'s own test."""
    missing = [text for text, deal in found.items() if deal is None]
    print(
        f"{len(found):,} different auctions: no deal was found for {len(missing)}",
        *missing,
        sep="\n  ",
    )
    checked = [text for text in found if text not in missing][::CHECKED_ONE_IN]
    passed = sum(bl.auction(t, dealer="N")(table_of(found[t][np.newaxis])).item() for t in checked)
    print(f"{passed} of {len(checked)} of the deals that were checked again pass `auction`")


def time_the_hardest(texts):
    """Deal once from each of the auctions in which the dealer should refuse the most tries."""
    bl.deal(1, bl.auction("1S X", dealer="N"), progress=False)  # compiles the dealer
    for text in texts:
        start, outcome = time.process_time(), "a deal"
        try:
            bl.deal(
                1, bl.auction(text, dealer="N"), seed=1, jobs=1, max_tries=10**7, progress=False
            )
        except bl.NoDealsError:
            outcome = "NO DEAL"
        print(f"{outcome} in {time.process_time() - start:.1f} s: {text}")


def dealing(games, options):
    """Read an auction and deal 1,000 deals from it, with the leader's hand fixed."""
    bl.deal(1, bl.auction("1S X", dealer="N"), progress=False)  # compiles the dealer
    times, impossible = [], 0
    for game in games[games.contract != "Pass"].head(options.dealt).itertuples():
        leader = bl.Contract(game.contract).declarer.lho
        start = time.process_time()
        try:
            fixed = {leader: getattr(game, leader)}
            bl.deal(1000, bl.auction(game), **fixed, jobs=1, max_tries=10**7, progress=False)
            times.append(time.process_time() - start)
        except bl.NoDealsError:
            impossible += 1
            times.append(np.inf)
    median, slow = np.quantile(times, [0.5, 0.9], method="higher")
    print(f"{len(times)} auctions: median {median:.2f} s, nine in ten within {slow:.2f} s")
    print(f"the leader's hand left {impossible} with no deal, which count as slowest")


def bidding(games, options):
    """Bid 10,000 deals. The first run also works out the rules of each position that it meets."""
    tables = [bl.deal(10_000, seed=seed, progress=False) for seed in range(1 + RUNS)]
    for name, system in (("opponents silent", UNOPPOSED), ("both sides bidding", "standard")):
        first, *later = (seconds(bl.bid, table, system) for table in tables)
        share = bl.bid(tables[0], system).contract.notna().mean()
        median = statistics.median(later)
        print(f"{name}: {share:.1%} finish; {first:.2f} s at first, then {median:.2f} s")


def strength(games, options):
    """The mean loss against North-South's best contract double dummy, with silent opponents."""
    targets = [f"{strain} by {seat}" for strain in bl.Strain for seat in "NS"]
    deals = bl.solve(bl.deal(options.solved, seed=1, progress=False), *targets, progress=False)
    columns = {
        f"{bid} by {seat}": f"{BIDS[bid][1]}_by_{seat}" for bid in BIDS for seat in ("N", "S")
    }
    scores = pd.DataFrame({c: bl.score(c, deals[name], deals.vul) for c, name in columns.items()})
    scores["Pass"] = 0
    for system in ("standard", "acol"):
        contracts = bl.bid(deals, {"NS": system, "EW": None}).contract.fillna("Pass")
        reached = [scores.at[row, contract] for row, contract in contracts.items()]
        loss = bl.imps(scores.max(axis=1) - reached)
        print(f"{system} loses {loss.mean():.2f} IMPs a deal (standard error {loss.sem():.2f})")


def main():
    measurements = {m.__name__: m for m in (readings, dealing, bidding, strength)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(measurements))
    parser.add_argument("--games", help="a Parquet file of played boards")
    parser.add_argument("--sample", type=int, help="use only so many of the boards")
    parser.add_argument("--dealt", type=int, default=200, help="the auctions to deal from")
    parser.add_argument("--hardest", type=int, default=20, help="the rare auctions to time")
    parser.add_argument("--solved", type=int, default=1000, help="the deals to solve")
    options = parser.parse_args()
    games = None
    if options.games:
        games = pd.read_parquet(options.games)
        games = bl.frame(games.sample(options.sample or len(games), random_state=0))
    warnings.simplefilter("ignore")  # about hands that do not fit, and auctions that stop
    for name in options.names or (measurements if options.games else ["bidding", "strength"]):
        if games is None and name in ("readings", "dealing"):
            parser.error(f"{name} needs --games")
        measurements[name](games, options)


if __name__ == "__main__":
    main()
