"""Measure `lines` and `play_out`: on slams whose answers are known, and on boards really played.

With no argument it plays the slams. Given a file of games, it plays a sample of them from the real
lead, with their auctions known, and sets the results beside the real ones.
"""

import argparse
import time

import numpy as np
import pandas as pd

import bridgelab as bl
from benchmarks import samples
from benchmarks.timing import seconds

SEED = 2026
QUIETLY = {"jobs": 1, "progress": False}
REPORT_EVERY = 250
TURN = 50
"""Boards between timings of the solver, so that a slow spell falls on both."""
GUESS = "AKQ.KT2.AK3.5432", "432.AJ3.Q54.AKQJ", "7NT by S", "SJ"
FINESSES = {"East": "SA ? S2 H2 ? ~HJ", "West": "SA ? S2 C2 ? CA ? H3 ? ~HT"}
PROBLEMS = {
    "Two-way finesse": GUESS,
    "Certain without the guess": ("AKQ.KT2.AK32.432", "432.AJ3.QJ4.KQJT", "6NT by S", "SJ"),
    "Certain without the finesse": ("AQ.KQJT9.A32.A32", "32.432.KQJ4.KQ54", "6NT by S", "DT"),
    "Certain with a safety play": ("AKQ.A32.AJ93.432", "432.KQJ.K752.AKQ", "6NT by S", "SJ"),
    "Thin game": ("K42.Q72.K983.J65", "AQ5.KJ4.Q752.A83", "3NT by S", "H5"),
}


def known_answers(count):
    for name, (north, south, contract, lead) in PROBLEMS.items():
        deals = bl.deal(count, N=north, S=south, W=lead, seed=SEED, progress=False)
        needed = bl.Contract(contract).tricks_needed
        ways = FINESSES if name == "Two-way finesse" else {}
        report = bl.lines(deals, contract, {"double dummy": "", **ways}, lead, **QUIETLY)
        rates = report.summary().makes.to_dict()
        for defenders in ("blind", "perfect"):
            played = bl.play_out(deals, contract, lead, defenders=defenders, seed=SEED, **QUIETLY)
            rates[f"{defenders} defenders"] = (played.blind_result >= needed).mean()
        print(f"{name}, {count} deals:", ", ".join(f"{k} {v:.1%}" for k, v in rates.items()))


def real_boards(path, count):
    games = bl.read(path).dropna(subset=["play", "result"])
    games = games[(games.play != "") & (games.contract != "Pass")]
    games = games.sample(frac=1, random_state=SEED).drop_duplicates(["N", "E", "S"]).head(count)
    yardstick = samples.random_deals(30, SEED)
    bl.play_out(games.head(1), games.contract, seed=SEED, **QUIETLY)  # loads the kernels
    parts, playing, solving = [], [], []
    for start in range(0, len(games), TURN):
        turn, began = games.iloc[start : start + TURN], time.process_time()
        leads = turn.play.str[:2]
        played = bl.play_out(turn, turn.contract, leads, seed=SEED + start, **QUIETLY)
        playing.append(time.process_time() - began)
        parts.append(_figures(played))
        solving.append(seconds(lambda: bl.solve(yardstick, "NT by S", **QUIETLY)) / len(yardstick))
        done = start + len(turn)
        if done % REPORT_EVERY == 0 or done == len(games):
            each, notrump = sum(playing) / done, np.mean(solving)
            print(f"{each:.3f} s a deal, or {each / notrump:.0f} solves of {notrump:.4f} s each")
            print(_gaps(pd.concat(parts)).round(3).to_string(), flush=True)


def _figures(games):
    contracts = games.contract.map(bl.Contract)
    needed = contracts.map(lambda contract: contract.tricks_needed)
    solved = [bl.tricks(row, row.contract, row.play[:2]) for row in games.itertuples()]
    figures = pd.DataFrame(
        {
            "really made": games.result >= needed,
            "made blind": games.blind_result >= needed,
            "double dummy": solved >= needed,
            "trick gap": games.blind_result - games.result,
        }
    ).astype(float)
    figures["gap"] = figures["made blind"] - figures["really made"]
    return figures.assign(kind=contracts.map(_kind))


def _gaps(figures):
    groups = pd.concat([figures, figures.assign(kind="All")]).groupby("kind")
    return groups.mean().assign(gap_95=1.96 * groups.gap.sem(), boards=groups.size())


def _kind(contract):
    if contract.level >= 6:
        return "Slam"
    strain = "Notrump" if contract.strain == "NT" else "Suit"
    undoubled = bl.Contract.from_fields(contract.level, contract.strain)
    is_game = bl.score(undoubled, contract.tricks_needed) >= 400
    return f"{strain} {'game' if is_game else 'partscore'}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", help="a file of games with their play and results")
    parser.add_argument("--deals", type=int, help="200 for each slam, or 2,000 boards")
    options = parser.parse_args()
    if options.games:
        real_boards(options.games, options.deals or 2000)
    else:
        known_answers(options.deals or 200)
