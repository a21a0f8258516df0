"""`keep=`: thin a stream of deals, keeping each with a chance of its own."""

import contextlib
import math
from collections.abc import Callable, Generator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from bridgelab.cards.seats import SEATS
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.stream import Batch, RefusalLimit
from bridgelab.errors import InputError, NoDealsError
from bridgelab.frames.by_row import aligned
from bridgelab.frames.table import table_of

Keep = Callable[[pd.DataFrame], Any]

_SPARE = 1.1
_FEWEST_CANDIDATES = 16


def kept_batches(
    batches: Generator[Batch, None, None],
    keep: Keep,
    pack: Pack,
    n: int,
    seed: int,
    max_tries: int | None,
) -> Generator[Batch, None, None]:
    """Yield the first `n` deals that are kept.

    Each candidate meets the same random number however the stream is cut up, so `keep`, which may
    be slow, is shown only about as many as are needed.
    """
    chance = np.random.default_rng(seed)
    refusals = RefusalLimit(max_tries)
    kept = seen = 0
    with contextlib.closing(batches):
        for waiting in batches:
            yield waiting.part(slice(0))
            while len(waiting.deals):
                likely = math.ceil(_SPARE * (n - kept) * (seen + 1) / (kept + 1))
                # Grow by steps, so that progress shows and an interrupt loses little.
                size = max(_FEWEST_CANDIDATES, min(likely, seen // 4))
                candidates, waiting = waiting.part(slice(size)), waiting.part(slice(size, None))
                chances = _chances(keep, candidates.deals, pack)
                passed = chance.random(len(candidates.deals)) < chances
                places = np.flatnonzero(passed)[: n - kept]
                finished = kept + len(places) == n
                end = int(places[-1]) + 1 if finished else len(passed)
                count, gave_up = refusals.check(seen + places, seen + end)
                yield candidates.part(places[:count])
                kept, seen = kept + count, seen + end
                if gave_up:
                    raise NoDealsError(
                        f"keep= refused {max_tries:,} deals in a row, after {kept:,} had been kept"
                    )
                if finished:
                    return


def _chances(keep: Keep, candidates: NDArray[np.int64], pack: Pack) -> NDArray[np.float64]:
    table = table_of(candidates)
    # A hand that the user wrote out in full has no choice of cards to be thinned for.
    table.attrs["fixed"] = "".join(seat for seat in SEATS if not pack.needs(seat))
    given = keep(table)
    if np.shape(given) not in ((), (len(candidates),)):
        raise InputError(
            f"keep= was shown {len(candidates)} deals and must give one chance for each, but gave "
            f"a {type(given).__name__} of shape {np.shape(given)}"
        )
    given = aligned(given, table.index) if isinstance(given, pd.Series) else given
    values = pd.Series(given).convert_dtypes() if given is not None else pd.Series([None])
    valid = values.between(0, 1).fillna(False) if is_numeric_dtype(values) else values.isin([])
    if not valid.all():
        raise InputError(
            "keep= must give chances from 0 to 1, or True or False, but gave "
            f"{values[~valid.to_numpy(bool)].tolist()[0]!r}"
        )
    return values.to_numpy(float)
