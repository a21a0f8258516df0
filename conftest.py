"""The examples in docstrings may use what a notebook's first cell imports."""

import pytest

import bridgelab as bl


@pytest.fixture(autouse=True)
def _usual_imports(doctest_namespace):
    doctest_namespace.update({name: getattr(bl, name) for name in ("N", "E", "S", "W", "NS", "EW")})
    doctest_namespace["bl"] = bl
