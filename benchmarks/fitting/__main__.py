"""Fit the solver's move order, and replace its weights. This takes about half an hour.

Each round samples searches made with the latest weights, starting with those in place, and fits
new ones to all the samples so far. The deals have seeds of their own, which no benchmark uses.
"""

import argparse

import numpy as np

from benchmarks import samples
from benchmarks.fitting import choices, network
from bridgelab.frames.table import checked_hands
from bridgelab.native.vectors import WIDTH
from bridgelab.solver.compiled import features
from bridgelab.solver.compiled.move_order import WEIGHTS_FILE

FIRST_SEED = 7000
SCALE = 256
"""The whole number that stands for 1."""

OVERHEAD = 4
"""Cards added to every cost, so that tiny searches do not look vastly different."""
DECIDING_COST = 0.15
"""Each deciding card makes a pattern less general, and so counts as this much more work."""
FAILURE_COST = 1.5
EPOCHS, BATCH, RATE, DECAY = 5, 1024, 0.01, 0.015
TEMPERATURES = 0.6, 0.1


def questions(count, seed, chance):
    """For each deal, one strain and one or three leaders. A quarter of the deals have voids."""
    tables = [
        samples.random_deals(count * 3 // 4, seed),
        samples.deals_with_voids(count // 8, seed),
        samples.deals_with_voids(count // 8, seed, fewest=4),
    ]
    for hands in np.concatenate([checked_hands(table) for table in tables]):
        strain = chance.integers(5)
        for leader in (0, 2, 1)[: chance.choice([1, 1, 3])]:
            yield hands, strain, leader, 0, 0, 13


def regrets(found):
    """How dear each card is beside those that work, and how much each choice matters."""
    works = found["works"]

    def mean_of_working(values):
        return ((values * works).sum(axis=1) / works.sum(axis=1)).astype(np.float32)[:, np.newaxis]

    extra_deciding = (found["deciding"] - mean_of_working(found["deciding"])) * works
    costs = (found["costs"] + OVERHEAD).astype(np.float32) * np.exp(DECIDING_COST * extra_deciding)
    usual = mean_of_working(np.log(costs))
    ratios = np.where(works, costs / np.exp(usual), FAILURE_COST * costs / np.exp(usual) + 1)
    # The root lies between the ratio, which is what counts, and its logarithm, which is steadier.
    roots = 2 * np.sqrt(np.minimum(ratios, 100))
    tricks = found["goal"][:, 1]
    by_tricks = np.bincount(tricks, usual[:, 0]) / np.maximum(1, np.bincount(tricks))
    return roots, np.exp(0.3 * (usual[:, 0] - by_tricks[tricks])).astype(np.float32)


def fit(found, chance):
    """Adam, with the rate and the temperature falling steadily."""
    rows, (roots, importance) = network.rows_of(found), regrets(found)
    weights = chance.normal(0, 0.03, (features.ROWS, WIDTH)).astype(np.float32)
    weights[features.EFFECTS + 1 : features.RANKS : 2] = chance.choice([-0.3, 0.3], WIDTH)
    momentum, spread = np.zeros_like(weights), np.ones_like(weights)
    order = np.concatenate([chance.permutation(len(found)) for _ in range(EPOCHS)])
    for start in range(0, len(order), BATCH):
        done = start / len(order)
        temperature, rate = np.interp(done, [0, 1], TEMPERATURES), RATE * (1 - 0.98 * done)
        batch = order[start : start + BATCH]
        slopes = network.gradient(weights, rows, roots, importance, batch, temperature) + 1e-12
        momentum += 0.1 * (slopes - momentum)
        spread += 0.005 * (slopes * slopes - spread)
        weights -= rate * (DECAY * weights + momentum / (np.sqrt(spread) + 0.1))
    return np.round(SCALE * weights).astype("<i2")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--deals", type=int, default=2800, help="in each round")
    options = parser.parse_args()
    chance, found = np.random.default_rng(FIRST_SEED), np.empty(0, choices.CHOICE)
    weights = np.load(WEIGHTS_FILE)
    for seed in range(FIRST_SEED, FIRST_SEED + options.rounds):
        fresh = choices.collect(questions(options.deals, seed, chance), weights, chance)
        found = np.concatenate([found, fresh], dtype=choices.CHOICE)
        weights = fit(found, chance)
        np.save(WEIGHTS_FILE, weights)
        print(f"Fitted to {len(found):,} choices", flush=True)


if __name__ == "__main__":
    main()
