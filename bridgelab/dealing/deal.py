"""`deal`: a table of random deals that fit a description."""

from __future__ import annotations

import contextlib
import sys

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.arguments import whole_number
from bridgelab.cards.deal import seated_cards
from bridgelab.cards.hand import Cards
from bridgelab.cards.seats import SEATS
from bridgelab.constraints.expression import Expression, as_constraint, refuse_columns
from bridgelab.dealing.keeping import Keep, kept_batches
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.stream import MOST_REFUSALS, deal_batches
from bridgelab.errors import MisuseError, NoDealsError
from bridgelab.frames.table import table_of, with_boards
from bridgelab.work.chunks import StopFlag, thread_count
from bridgelab.work.interrupts import keeping_partial
from bridgelab.work.progress import progress_bar
from bridgelab.work.seeds import seed_or_fresh


def deal(
    n: int,
    where: Expression | None = None,
    *,
    N: Cards | None = None,
    E: Cards | None = None,
    S: Cards | None = None,
    W: Cards | None = None,
    seed: int | None = None,
    keep: Keep | None = None,
    dealer: object = None,
    vul: str | None = None,
    max_tries: int | None = MOST_REFUSALS,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """A table of `n` random deals. Every deal that fits is equally likely.

    Args:
        n: The number of deals.
        where: A test that each deal must pass, such as `S.balanced & (S.hcp >= 15)`.
        N, E, S, W: Some or all of that seat's cards.
        seed: Gives the same deals for any `jobs`. It is kept in `deals.attrs["seed"]`.
        keep: An expression, or a function of a table of hands, that gives each deal's chance of
            being kept once it has passed `where`.
        dealer, vul: One value for every board, in place of the standard rotation.
        max_tries: Raise `NoDealsError` after this many refusals in a row; `None` for no limit.
        jobs: Threads to use; all cores by default. 0 or less counts back from that.
        progress: Whether to show a bar when the work takes more than a second.

    >>> deals = bl.deal(100, S.balanced & (S.hcp >= 15), N="K42.QT2.K98.J653", seed=1)
    >>> list(deals), len(deals), deals.S.hand.hcp.min().item()
    (['board', 'dealer', 'vul', 'N', 'E', 'S', 'W'], 100, 15)
    """
    n = whole_number("the number of deals", n, 0)
    if max_tries is not None:
        max_tries = whole_number("max_tries", max_tries, 1)
    run_seed = seed_or_fresh(seed)
    test = None if where is None else as_constraint("where", where)
    fixed = seated_cards(dict(zip(SEATS, (N, E, S, W), strict=True)))
    if keep is not None and not callable(keep):
        raise MisuseError(f"keep must be an expression or a function of a table, not {keep!r}")
    if isinstance(keep, Expression):
        refuse_columns("keep", keep)
    threads = thread_count(jobs)
    found: list[NDArray[np.int64]] = [np.empty((0, 4), dtype=np.int64)]

    def table() -> pd.DataFrame:
        deals = with_boards(table_of(np.concatenate(found)), dealer=dealer, vul=vul)
        deals.attrs["seed"] = run_seed
        return deals

    def salvage() -> tuple[pd.DataFrame, str]:
        deals = table()
        return deals, f"Stopped with {len(deals):,} of {n:,} deals."

    table()  # refuses a bad dealer or vul before the work, not after it
    with keeping_partial(salvage), progress_bar("Accepted", n, "deals", shown=progress) as bar:
        batches = deal_batches(
            sampler_for(test, fixed),
            run_seed,
            range(n if keep is None or n == 0 else sys.maxsize),
            max_tries=max_tries,
            threads=threads,
            stop=StopFlag(),
            heartbeat=bar.advance,
        )
        if keep is not None:
            batches = kept_batches(batches, keep, n, run_seed, max_tries)
        with contextlib.closing(batches):
            try:
                for batch in batches:
                    if len(batch.deals):
                        found.append(batch.deals)
                    bar.advance(len(batch.deals), f"{batch.tried:,} tried")
            except NoDealsError as error:
                error.partial = table()
                raise
        return table()
