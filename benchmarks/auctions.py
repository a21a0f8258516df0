"""Measure how well auctions are read and made, and how fast. Times are CPU seconds on one core.

`readings`, `possible` and `dealing` need a file of played boards with their auctions.
"""

import argparse
import functools
import operator
import statistics
import time
import warnings
from collections import Counter

import numpy as np
import pandas as pd

import bridgelab as bl
from benchmarks.timing import RUNS, seconds
from bridgelab.bidding.hand_sets import EVERY_CELL, rough_chance
from bridgelab.bidding.reading import read_calls
from bridgelab.bidding.system import book_of
from bridgelab.cards.auction import BIDS, Auction
from bridgelab.cards.meanings import AllOf, AnyOf, Matcher, Not, all_of

UNOPPOSED = {"NS": "standard", "EW": None}
RANDOM_HANDS = 100_000
TRUST = 0.8
"""The gain bets this much on a reading, and the rest on any hand."""


@functools.cache
def standard_books():
    return dict.fromkeys(("NS", "EW"), book_of(bl.System("standard")))


@functools.cache
def read_game(calls, dealer):
    """The readings of the calls. `auction` makes the same ones, and also builds their tests."""
    return read_calls(Auction.parse(calls, dealer), standard_books(), {}, {})


def read_games(games):
    return [*map(read_game, games.auction, games.dealer)]


def hands_that_fit(hands):
    """A function from a meaning to an int, with a bit for each of the hands that fits it."""
    matcher = Matcher(hands.hand)

    @functools.lru_cache(maxsize=8192)
    def fitting(meaning):
        if isinstance(meaning, Not):
            return ~fitting(meaning.part)
        if isinstance(meaning, AllOf):
            return functools.reduce(operator.and_, map(fitting, meaning.parts), -1)
        if isinstance(meaning, AnyOf):
            return functools.reduce(operator.or_, map(fitting, meaning.parts), 0)
        bits = np.packbits(matcher(meaning).to_numpy(bool), bitorder="little")
        return int.from_bytes(bits.tobytes(), "little")

    return fitting


def readings(games, options):
    """The share of real hands that fit their reading, and the gain in bits for each hand.

    If a share p of random hands fits the reading, the gain is log2(0.8 / p + 0.2) when the real
    hand fits too, and log2(0.2) when it does not. Reading nothing scores 0.
    """
    shuffled = bl.deal(RANDOM_HANDS // 4, seed=1, progress=False)
    hands = pd.concat([table[seat] for table in (shuffled, games) for seat in "NESW"])
    fitting, random = hands_that_fit(hands), (1 << RANDOM_HANDS) - 1
    fits, gains, sources = [], [], Counter()
    for row, calls in enumerate(read_games(games)):
        sources.update(call.source for call in calls if call.call != "Pass")
        for seat in bl.Seat:
            bits = fitting(all_of(call.meaning for call in calls if call.seat is seat))
            share = ((bits & random).bit_count() + 1) / (RANDOM_HANDS + 1)
            fits.append(bits >> RANDOM_HANDS + seat.number * len(games) + row & 1)
            gains.append(np.log2(TRUST * fits[-1] / share + 1 - TRUST))
    error = np.reshape(gains, (-1, 4)).mean(axis=1).std() / len(games) ** 0.5
    print(f"{len(games):,} auctions: {np.mean(fits):.1%} of hands fit")
    print(f"gain {np.mean(gains):.3f} bits a hand (standard error {error:.3f})")
    shares = ", ".join(f"{name} {n / sources.total():.0%}" for name, n in sources.most_common())
    print(f"calls other than passes: {shares}")


def possible(games, options):
    """Deal once from each of the auctions that look least likely."""

    def chance(calls):
        seats = ([call.cells for call in calls if call.seat is seat] for seat in bl.Seat)
        return rough_chance(*(functools.reduce(operator.and_, s, EVERY_CELL) for s in seats))

    games = games.drop_duplicates(["auction", "dealer"])
    rarest = games.iloc[np.argsort([*map(chance, read_games(games))])[: options.dealt]]
    failed = 0
    for game in rarest.itertuples():
        try:
            bl.deal(1, bl.auction(game), seed=1, jobs=1, max_tries=3 * 10**7, progress=False)
        except bl.NoDealsError as error:
            failed += 1
            print(game.auction, error, sep="\n  ")
    print(f"of the {len(rarest):,} rarest of {len(games):,} auctions, {failed} gave no deal")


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
    measurements = {m.__name__: m for m in (readings, possible, dealing, bidding, strength)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(measurements))
    parser.add_argument("--games", help="a Parquet file of played boards")
    parser.add_argument("--sample", type=int, help="use only so many of the boards")
    parser.add_argument("--dealt", type=int, default=200, help="the auctions to deal from")
    parser.add_argument("--solved", type=int, default=1000, help="the deals to solve")
    options = parser.parse_args()
    games = None
    if options.games:
        games = pd.read_parquet(options.games)
        games = bl.frame(games.sample(options.sample or len(games), random_state=0))
    warnings.simplefilter("ignore")  # about hands that do not fit, and auctions that stop
    for name in options.names or (measurements if options.games else ["bidding", "strength"]):
        if games is None and name in ("readings", "possible", "dealing"):
            parser.error(f"{name} needs --games")
        measurements[name](games, options)


if __name__ == "__main__":
    main()
