import nbformat
import pytest
from nbclient import NotebookClient

from bridgelab.cli.lab import WELCOME
from tests.support import ROOT


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run_and_draw_in_an_empty_folder(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    drawing = "application/vnd.jupyter.widget-view+json" if path.name == WELCOME else "image/png"
    assert any(drawing in output.get("data", {}) for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
