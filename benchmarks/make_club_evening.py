"""Write the made-up pairs event that the tutorial reads."""

import random

import bridgelab as bl
from bridgelab.manual import shipped

BOARDS, TABLES = 16, 6
HEADER = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS"


def reached(row, chance):
    """Par's contract, or a level lower; or, where par is a save, often not doubled."""
    par = bl.Contract(chance.choice(row.par_contract.split(",")))
    level = max(1, par.level - chance.choice([0, 0, 0, 1, 2 * (par.level > 5)]))
    doubled = "X" * (par.doubled and chance.random() < 0.4)
    return bl.Contract(f"{level}{par.strain}{doubled} by {par.declarer}")


def score_table(row, chance):
    lines = [HEADER]
    for table in range(TABLES):
        contract = reached(row, chance)
        possible = getattr(row, f"{contract.strain}_by_{contract.declarer}")
        tricks = min(13, possible + chance.choice([-2, -1, -1, 0, 0, 0, 0, 1, 1]))
        east_west = TABLES + 1 + (table + row.board // 3) % TABLES
        score = bl.score(contract, tricks, row.vul, side="NS")
        bid = str(contract).replace(" by ", " ")
        lines.append(f"{table + 1} {east_west:2} {bid:6} {tricks:2} {score:5}")
    return "\n".join(lines)


if __name__ == "__main__":
    deals, chance = bl.deal(BOARDS, seed=8), random.Random(8)
    tables = [score_table(row, chance) for row in bl.par(deals).itertuples()]
    path = shipped("data/club-evening.pbn")
    bl.write(deals.assign(event="A made-up club evening", ScoreTable=tables), path)
