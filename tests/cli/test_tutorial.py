import shutil

import nbformat
import pytest

from bridgelab.cli import tutorial
from bridgelab.cli.tutorial import copy_tutorial
from tests.support import ROOT


def notebook(source, **results):
    cell = nbformat.v4.new_code_cell(source, **results)
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()


def contents(folder):
    files = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Start a version of bridgelab whose tutorial is these files."""

    def start(files):
        monkeypatch.setattr(tutorial, "_tutorial", lambda: files)
        return copy_tutorial(tmp_path)

    return start


def test_edits_are_never_overwritten_and_a_deleted_file_comes_back(tmp_path):
    assert copy_tutorial(tmp_path / "new") == []
    fresh = contents(tmp_path / "new")
    (tmp_path / "new/00-welcome.ipynb").write_text("mine")
    (tmp_path / "new/11-deck.ipynb").unlink()
    assert copy_tutorial(tmp_path / "new") == []
    assert contents(tmp_path / "new") == {**fresh, "00-welcome.ipynb": b"mine"}


def test_an_upgrade_brings_every_new_file_and_loses_nothing(upgrade, tmp_path):
    upgrade({name: notebook("1") for name in ("edited", "run", "dropped", "dropped-edited")})
    mine = {"edited": notebook("mine"), "dropped-edited": notebook("mine"), "edited-new": b"also"}
    run = notebook("1", execution_count=1)
    for name, content in {**mine, "run": run}.items():
        (tmp_path / name).write_bytes(content)
    dropped = (tmp_path / "dropped").read_bytes()

    second = {name: notebook("2") for name in ("edited", "run", "added")}
    assert "Your own edited is kept, and the new version is edited-new-new" in upgrade(second)
    expected = {**second, **mine, "edited-new-new": second["edited"]}
    expected |= {"old/run": run, "old/dropped": dropped}
    assert contents(tmp_path) == expected
    assert (upgrade(second), contents(tmp_path)) == ([], expected)

    upgrade({"run": notebook("3")})
    assert contents(tmp_path / "old").items() >= {"run": run, "run-older": second["run"]}.items()


def test_a_folder_from_the_first_release_is_upgraded(tmp_path):
    shutil.copy(ROOT / "data/formats/tutorial-1.ipynb", tmp_path / "02-workbench.ipynb")
    (tmp_path / "01-raise-to-game.ipynb").write_text("mine")
    copy_tutorial(tmp_path)
    assert list(contents(tmp_path / "old")) == ["02-workbench.ipynb"]
    assert (tmp_path / "01-raise-to-game.ipynb").read_text() == "mine"
    assert (tmp_path / "01-raise-to-game-new.ipynb").exists()


def test_a_damaged_record_costs_nothing(tmp_path):
    copy_tutorial(tmp_path)
    before = contents(tmp_path)
    (tmp_path / ".bridgelab-tutorial.json").write_text("{")
    assert (copy_tutorial(tmp_path), contents(tmp_path)) == ([], before)
