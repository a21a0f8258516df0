import pandas as pd
import pytest

import bridgelab as bl
from bridgelab.cli.lab import copy_tutorial
from bridgelab.cli.main import main
from tests.support import ctrl_c_after


@pytest.fixture(autouse=True)
def _script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.lua").write_text("function stats() note('=1'); count('points', N:hcp()) end")


def test_everything_is_saved(tmp_path, capsys):
    outputs = ["--deals=d.csv", "--counts=c.csv", "--summary=s.csv", "--plot=p.png"]
    assert main(["run", "a.lua", "-n", "25", "-N", "-.AK..", "--seed", "3", *outputs]) == 0
    assert capsys.readouterr().out.startswith("Accepted 25 of 25 deals (seed 3)\n")
    deals = bl.frame(pd.read_csv("d.csv", dtype=str))
    assert bl.N.has("HA HK")(deals).all()
    assert set(deals.remarks) == {"'=1"}
    assert pd.read_csv("c.csv").value.tolist() == deals.N.hand.hcp.tolist()
    assert pd.read_csv("s.csv", index_col="counter")["mean"].points == deals.N.hand.hcp.mean()
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "outputs",
    ["--deals=d.doc", "--counts=c.pbn", "--plot=no/p.png", "--deals=x.csv --counts=x.csv"],
)
def test_a_bad_output_is_refused_before_the_run(outputs, tmp_path, capsys):
    (tmp_path / "a.lua").write_text("print('started')")
    assert main(["run", "a.lua", *outputs.split()]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)


@pytest.mark.usefixtures("_compiled")
def test_ctrl_c_saves_what_was_finished(tmp_path):
    (tmp_path / "a.lua").write_text("function filter() return N:hcp() >= 24 end")
    with ctrl_c_after(1):
        assert main(["run", "a.lua", "-n", "1000000000", "--deals", "d.pbn"]) == 130
    assert "[Deal " in (tmp_path / "d.pbn").read_text()


def test_the_tutorial_comes_with_scripts_that_run(tmp_path, capsys):
    copy_tutorial(tmp_path / "mine")
    assert main(["run", "mine/scripts/fits.lua", "-n", "5"]) == 0
    assert "best fit" in capsys.readouterr().out
