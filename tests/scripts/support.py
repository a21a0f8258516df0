"""Short ways to run Lua."""

import bridgelab as bl
from tests.support import BOARD


def run(script, **options):
    return bl.run_lua(script, **{"seed": 1, "jobs": 1, "progress": False, **options})


def hands_of(pbn):
    return dict(zip("NESW", pbn.removeprefix("N:").split(), strict=True))


def shown(expression, deal=BOARD):
    """An expression's values on one deal, as `note` writes them."""
    script = f"function stats() note({expression}) end"
    return run(script, num=1, **hands_of(deal)).deals.remarks.item()


def values(simulation, counter):
    counts = simulation.counts
    return counts.value[counts.counter == counter].tolist()
