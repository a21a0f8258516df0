"""Means, with their intervals."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_scalar
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy
from scipy.special import betaincinv, stdtrit

from bridgelab.errors import InputError, MisuseError

TAIL = 0.025
"""The chance left out at each end of a 95% interval."""


class Estimate(NamedTuple):
    n: int
    mean: float = np.nan
    sd: float = np.nan
    low: float = np.nan
    high: float = np.nan
    min: float = np.nan
    max: float = np.nan


def summary(values: Any) -> pd.DataFrame:
    """A row for each series, with `n mean sd low high min max`.

    `low` and `high` bound the mean with 95% confidence: by Clopper and Pearson's method for
    booleans and for a column of 0 and 1, and by Student's t otherwise. Other values that are all
    equal say nothing of their spread, so the interval is then missing. Missing values are left
    out, also from `n`.

    Args:
        values: A column or list; a dict of them; a grouped column such as
            `deals.groupby("vul").NT_by_S`; or a frame, of which the numeric and boolean columns
            other than `board` are used.

    >>> bl.summary({"game": [True] * 70 + [False] * 30})[["n", "mean", "low", "high"]].round(2)
            n  mean  low  high
    game  100   0.7  0.6  0.79
    """
    if isinstance(values, DataFrameGroupBy):
        raise MisuseError('pick one column of the groups, as in deals.groupby("vul").NT_by_S')
    grouped = isinstance(values, SeriesGroupBy)
    named = list(values) if grouped else named_series(values)
    index = pd.Index([name for name, _ in named])
    if grouped:
        keys = values.keys if isinstance(values.keys, list) else [values.keys]
        names = [key if isinstance(key, str) else getattr(key, "name", None) for key in keys]
        index = index.get_level_values(0) if index.nlevels == 1 else index
        index = index.set_names(names) if len(names) == index.nlevels else index
    # A group of only 0 and 1 is no rate if the rest of its column has other values.
    rate = is_rate(as_series(values.obj)) if grouped else None
    rows = [estimate(as_series(series, name), rate) for name, series in named]
    return pd.DataFrame(rows, index=index, columns=list(Estimate._fields))


def is_rate(series: "pd.Series[Any]") -> bool:
    """Whether a column holds only booleans, or 0 and 1."""
    return bool(is_numeric_dtype(series) and np.isin(series.dropna().to_numpy(float), (0, 1)).all())


def estimate(series: "pd.Series[Any]", rate: bool | None = None) -> Estimate:
    """Summarise a column. By default it is a rate if its values look like one."""
    if series.isna().all():
        return Estimate(0)
    if not is_numeric_dtype(series):
        raise InputError(
            f"{series.name!r} holds {series.dropna().tolist()[0]!r}, but a mean needs numbers or "
            "booleans: count text with .value_counts()"
        )
    numbers = series.dropna().to_numpy(float)
    n, mean = len(numbers), float(numbers.mean())
    sd = float(numbers.std(ddof=1)) if n > 1 else np.nan
    found = Estimate(n, mean, sd, min=float(numbers.min()), max=float(numbers.max()))
    return with_interval(found, rate=is_rate(series) if rate is None else rate)


def with_interval(found: Estimate, *, rate: bool) -> Estimate:
    """Fill in `low` and `high` from the other fields."""
    if rate:
        low, high = proportion_interval(round(found.n * found.mean), found.n)
        return found._replace(low=low, high=high)
    if found.min == found.max:
        return found
    margin = float(stdtrit(found.n - 1, 1 - TAIL)) * found.sd / found.n**0.5
    return found._replace(low=found.mean - margin, high=found.mean + margin)


def proportion_interval(successes: int, n: int) -> tuple[float, float]:
    """Clopper and Pearson's interval, which holds even for rare events and small samples."""
    failures = n - successes
    low = betaincinv(successes, failures + 1, TAIL) if successes else 0
    high = betaincinv(successes + 1, failures, 1 - TAIL) if failures else 1
    return float(low), float(high)


def as_series(values: Any, name: Hashable = None) -> "pd.Series[Any]":
    """One column of values. Booleans among missing values stay booleans."""
    if callable(values):
        raise MisuseError(f"{values!r} has no values yet: call it on a table, as in S.hcp(deals)")
    if isinstance(values, pd.DataFrame):
        raise MisuseError("this takes one column, not a table: pick one, as in deals.NT_by_S")
    if is_scalar(values) or not isinstance(values, Iterable):
        raise MisuseError(f"{values!r} is not a column or a list of values")
    series = pd.Series(values if hasattr(values, "dtype") else list(values), name=name)
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = series.astype(object)
    return series.convert_dtypes() if series.dtype == object else series


def named_series(values: Any) -> list[tuple[Hashable, Any]]:
    if isinstance(values, Mapping):
        return list(values.items())
    if not isinstance(values, pd.DataFrame):
        name = getattr(values, "name", None)
        return [("value" if name is None else name, values)]
    columns = [(name, as_series(column)) for name, column in values.items() if name != "board"]
    if numeric := [(name, column) for name, column in columns if is_numeric_dtype(column)]:
        return list(numeric)
    raise InputError(
        f"the table has nothing to average among {list(values.columns)}: add tricks with "
        "bl.solve, or a measure with deals.assign(points=S.hcp)"
    )


def percent(share: float, digits: int = 1) -> str:
    """Write a share as a percentage, rounded, but never to a 0% or 100% that is not so."""
    step = 10.0**-digits
    if 0 < 100 * share < step:
        return f"<{step:.{digits}f}%"
    if 0 < 100 * (1 - share) < step:
        return f">{100 - step:.{digits}f}%"
    return f"{100 * share:.{digits}f}%"
