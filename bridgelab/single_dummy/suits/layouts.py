"""The table of layouts, with the small cards that make no difference written as x."""

import itertools
import math

import pandas as pd

from bridgelab.single_dummy.suits.combination import TEN, Combination, letters


def layout_table(combination: Combination, achieved: int | None) -> tuple[pd.DataFrame, str]:
    """A row for each layout, with the tricks in `achieved`; and the cards shown as x."""
    column = combination.repeated(1, combination.most_tricks)
    tricks = {
        layout: None if achieved is None else (achieved >> i & column).bit_count()
        for i, layout in enumerate(combination.layouts)
        if combination.weights[i]
    }

    def merged(small_gaps: int) -> set[tuple[int, tuple[int, ...], int | None]]:
        return {(sum(k[:small_gaps]), k[small_gaps:], taken) for k, taken in tricks.items()}

    def are_small(gaps: int) -> bool:
        ranks, rows = combination.gaps[gaps - 1], merged(gaps)
        # Honours are x's only among a run of equals that begins with small cards.
        low = ranks[-1] < TEN or (gaps == 1 and ranks[0] < TEN)
        return low and len({row[:2] for row in rows}) == len(rows)

    small_gaps = max(filter(are_small, range(1, len(combination.gaps) + 1)), default=0)
    small = [rank for ranks in combination.gaps[:small_gaps] for rank in ranks]
    named = combination.gaps[small_gaps:]
    rows = []
    for spots, counts, taken in merged(small_gaps):
        for parts in itertools.product(*map(itertools.combinations, named, counts)):
            west = sorted(itertools.chain(*parts), reverse=True)
            east = [rank for ranks in named for rank in ranks if rank not in west]
            deals = math.comb(len(small), spots) * combination.deals_with(len(west) + spots)
            texts = letters(west) + "x" * spots, letters(east) + "x" * (len(small) - spots)
            row = (texts[0] or "-", texts[1] or "-", deals / combination.deals, taken)
            rows.append(((len(texts[0]), west), row))
    table = pd.DataFrame(
        [row for _, row in sorted(rows, reverse=True)], columns=["west", "east", "chance", "tricks"]
    )
    return table.astype({"tricks": "Int64"}), letters(small)
