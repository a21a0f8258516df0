"""The package as a newcomer meets it: its names, its manual and its tutorial."""

import re

import nbformat
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient

import bridgelab as bl
from bridgelab.cli.lab import copy_tutorial
from tests.support import ROOT, run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def python_in(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((.*?)\)", page.read_text("utf-8"))
    ):
        assert (page.parent / target).exists(), target
        if anchor:
            text = (page.parent / (target or page.name)).read_text("utf-8")
            headings = re.findall(r"^#+ (.*)", text.lower().replace("`", ""), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_the_readme_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(python_in(ROOT / "README.md"), names)
    pyplot.close("all")
    tricks = names["deals"].NT_by_S
    # 8,000 deals from an independent program gave 8.97 and 70.4%; these are 3 standard errors.
    assert tricks.mean() == pytest.approx(8.97, abs=0.1)
    assert (tricks >= 9).mean() == pytest.approx(0.704, abs=0.045)
    assert (tmp_path / "notrump.pbn").read_text().count("[Deal ") == 1000


@pytest.mark.parametrize("page", [p for p in PAGES[1:] if python_in(p)], ids=lambda p: p.name)
def test_the_manuals_examples_run_without_warnings(page, tmp_path):
    code = f"import warnings; warnings.simplefilter('error', UserWarning)\n{python_in(page)}"
    assert "Warning" not in run_python(code, cwd=tmp_path, MPLBACKEND="Agg").stderr


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run_and_draw(path, tmp_path):
    copy_tutorial(tmp_path)
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
