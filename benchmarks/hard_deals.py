"""Solve two published hard deals on one thread, within the usual memory. This takes minutes.

They and their results are from macroxue's bridge-solver.
"""

import resource
import sys
import time

import bridgelab as bl

HARD_DEALS = {
    "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962": {
        "NT": [5, 5, 5, 5],
        "S": [4, 7, 4, 8],
        "H": [7, 4, 8, 4],
        "D": [4, 8, 4, 7],
        "C": [8, 4, 7, 4],
    },
    "N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962": {
        "NT": [7, 7, 7, 7],
        "S": [4, 7, 4, 7],
        "H": [7, 4, 7, 4],
        "D": [4, 7, 4, 7],
        "C": [7, 4, 7, 4],
    },
}


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**6


def main():
    bl.trick_table("N:A... K... Q... J...")  # compile or load before any clock starts
    before, wrong = peak_megabytes(), False
    for deal, published in HARD_DEALS.items():
        start = time.process_time()
        right = bl.trick_table(deal).to_dict("list") == published
        print(
            f"{deal}: {'as published' if right else 'WRONG'}, {time.process_time() - start:.0f} s, "
            f"and the process's peak grew by {peak_megabytes() - before:.0f} MB",
            flush=True,
        )
        wrong |= not right
    return int(wrong)


if __name__ == "__main__":
    sys.exit(main())
