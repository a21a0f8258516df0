"""The package's public names."""

import pytest

import bridgelab as bl
from tests.support import ROOT, run_python


def test_importing_loads_nothing_heavy():
    loaded = run_python("import sys, bridgelab; print(*sys.modules)").stdout.split()
    assert "pandas" in loaded
    assert not {"numba", "scipy", "matplotlib", "ipywidgets", "lark", "pydantic"} & set(loaded)


def test_every_public_name_loads_completes_and_is_documented():
    index = (ROOT / "docs/README.md").read_text("utf-8")
    for name in bl.__all__:
        public = getattr(bl, name)
        members = [getattr(public, member) for member in getattr(public, "__all__", ())]
        assert all(">>> " in part.__doc__ for part in (public, *members)), name
        assert name in dir(bl)
        assert f"`{name}`" in index, name
    with pytest.raises(AttributeError):
        _ = bl.nonsense
