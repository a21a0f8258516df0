"""pandas' own tests of an extension dtype. The fixtures are the ones that they ask for."""

import operator

import numpy as np
import pandas as pd
import pytest
from pandas.tests.extension import base
from pandas.tests.extension.conftest import *  # noqa: F403

from bridgelab import Hand
from bridgelab.frames.hand_array import HandDtype

PANDAS_3 = int(pd.__version__.split(".")[0]) >= 3
LOW, MIDDLE, HIGH = Hand("...2"), Hand(".AK.."), Hand("A...")


def hands(values):
    return pd.array(values, dtype="hand")


def given(name, *values):
    """Define a fixture that takes each of these values in turn."""
    globals()[name] = pytest.fixture(lambda request: request.param, name=name, params=values)


_ARITHMETIC = ["add", "sub", "mul", "floordiv", "truediv", "pow", "mod"]
given("all_arithmetic_operators", *[f"__{r}{name}__" for name in _ARITHMETIC for r in ("", "r")])
given("comparison_op", *[getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")])
given("all_numeric_reductions", "sum", "max", "min", "mean", "prod", "std", "var", "median")
given("all_boolean_reductions", "all", "any")
given("all_numeric_accumulations", "cumsum", "cumprod", "cummin", "cummax")
given("sort_by_key", None, lambda values: values)
given("using_nan_is_na", True)
given("using_infer_string", PANDAS_3)
given("using_copy_on_write", PANDAS_3)
given("dtype", HandDtype())


@pytest.fixture
def data():
    return hands([Hand.from_bits(37 * n + 1) for n in range(10 if PANDAS_3 else 100)])


@pytest.fixture
def data_missing():
    return hands([None, LOW])


@pytest.fixture
def data_for_sorting():
    return hands([MIDDLE, HIGH, LOW])


@pytest.fixture
def data_missing_for_sorting():
    return hands([MIDDLE, None, LOW])


@pytest.fixture
def data_for_grouping():
    return hands([MIDDLE, MIDDLE, None, None, LOW, LOW, MIDDLE, HIGH])


class TestHandArray(base.ExtensionTests):
    def _get_expected_exception(self, op_name, obj, other):
        return None if op_name in ("__sub__", "__rsub__") else TypeError

    def _compare_other(self, ser, data, op, other):
        if op in (operator.eq, operator.ne):
            expected = ser.combine(other, op).astype("boolean")
            pd.testing.assert_series_equal(op(ser, other), expected)
        else:
            with pytest.raises(TypeError, match="no order"):
                op(ser, other)

    @pytest.mark.skip(reason="compares elements with <=, which hands refuse")
    def test_combine_le(self):
        pass

    @pytest.mark.skip(reason="hands are not numbers")
    def test_plot_on_y_axis(self):
        pass

    def test_searchsorted(self, data_for_sorting):
        with pytest.raises(TypeError, match="no order"):
            data_for_sorting.searchsorted(np.array([LOW]))
