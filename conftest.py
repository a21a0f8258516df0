"""The examples in docstrings may use what a notebook's first cell imports."""

import matplotlib
import pytest

import bridgelab as bl

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def _usual_imports(doctest_namespace, request):
    if isinstance(request.node, pytest.DoctestItem):  # any files that they write are thrown away
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    doctest_namespace.update({name: getattr(bl, name) for name in ("N", "E", "S", "W", "NS", "EW")})
    doctest_namespace["bl"] = bl
