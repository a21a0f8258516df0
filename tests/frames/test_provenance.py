"""Derived columns are never stale in silence."""

import itertools
import pickle
import re

import numpy as np
import pandas as pd
import pytest

import bridgelab as bl
from bridgelab.frames import ledger
from bridgelab.frames.schema import PAR_COLUMNS, TRICK_COLUMNS
from tests.support import ctrl_c_at, wait_for_workers

pytestmark = pytest.mark.filterwarnings("error")
BOARD_COLUMNS = ["board", "dealer", "vul", *"NESW"]
SEEDS = itertools.count(7100)  # the process remembers deals, so no two tests share any


def fresh(count, **how):
    return bl.deal(count, seed=next(SEEDS), **how)


def swapped(table, rows=slice(None)):
    edited = table.copy()
    edited.loc[rows, "N"], edited.loc[rows, "E"] = table.loc[rows, "E"], table.loc[rows, "N"]
    return edited


def mended(table, warning):
    """Run the line with which a warning ends."""
    scope = {"bl": bl, "deals": table}
    exec(re.search(r"deals = .*", str(warning[0].message))[0], scope)
    return scope["deals"]


def test_par_solves_swapped_hands_again():
    edited = swapped(bl.par(fresh(2)))
    for _ in range(2):  # the edited table stays stale after its deals have been solved
        with pytest.warns(UserWarning, match=r"hands of 2 deals .* solved again") as caught:
            found = bl.par(edited)
        assert caught[0].filename == __file__
        assert found.equals(bl.par(edited[BOARD_COLUMNS]))


def test_one_edited_row_is_caught_and_no_other_is_solved_twice(asked):
    endings = fresh(1000).map(lambda cell: cell.cards[:3] if isinstance(cell, bl.Hand) else cell)
    solved = bl.solve(endings.assign(**{s: endings[s].map(bl.Hand) for s in "NESW"}), "NT by S")
    edited = swapped(solved, [617])
    asked.clear()
    with pytest.warns(UserWarning, match="hands of board 618 changed") as caught:
        found = bl.solve(edited, "NT by S", resume=True)
    assert sum(asked) == 1
    assert found.equals(mended(edited, caught))


def test_compare_does_not_trust_the_tricks_of_other_hands():
    edited = swapped(bl.solve(fresh(4, S="AKQ2.AK2.K32.432"), "NT by S"))
    with pytest.warns(UserWarning, match="solved again"):
        found = bl.compare(edited, ["3NT by S", "1NT by S"], vul=True)
    assert found.deals.NT_by_S.equals(bl.solve(edited, "NT by S").NT_by_S)


@pytest.mark.parametrize("suffix", ["pbn", "csv", "parquet"])
def test_unchanged_tables_are_not_solved_twice(suffix, asked, tmp_path):
    solved = bl.par(fresh(2))
    bl.write(solved, tmp_path / f"a.{suffix}")
    asked.clear()
    for table in (
        bl.read(tmp_path / f"a.{suffix}"),
        pickle.loads(pickle.dumps(solved)),
        pd.concat([solved, solved[::-1]]),
        solved[["board"]].merge(solved),
        bl.rotate(solved, [1, 2]),
        bl.mix({"all": solved}),
    ):
        assert bl.par(table).par_score.tolist() == table.par_score.tolist()
    assert not asked


def test_results_from_elsewhere_are_used_with_a_warning(asked):
    foreign = fresh(2).assign(NT_by_S=13)
    with pytest.warns(UserWarning, match="cannot vouch for NT_by_S on 2 deals") as caught:
        assert bl.solve(foreign, "NT by S", resume=True).NT_by_S.tolist() == [13, 13]
    assert not asked
    assert mended(foreign, caught).NT_by_S.max() < 13


def test_solve_leaves_no_old_results_beside_new_ones():
    edited = swapped(bl.par(fresh(2)), [1])
    solved = bl.solve(edited, "NT by S")
    assert solved.NT_by_S.notna().all()
    assert solved[["H_by_N", *PAR_COLUMNS]].isna().to_numpy().tolist() == [[False] * 3, [True] * 3]
    assert "par_score" not in bl.solve(edited[1:])


def test_solve_drops_the_par_of_a_file_whose_tricks_were_wrong(tmp_path):
    right = bl.par(fresh(2))
    wrong = right.assign(NT_by_S=(right.NT_by_S + np.array([0, 1])) % 14)
    wrong.to_csv(tmp_path / "a.csv", index=False)
    assert bl.solve(bl.read(tmp_path / "a.csv")).par_score.isna().tolist() == [False, True]


@pytest.mark.parametrize("suffix", ["pbn", "csv", "parquet"])
def test_write_leaves_out_what_is_stale(suffix, tmp_path):
    solved, path = bl.par(fresh(2, vul="none")), tmp_path / f"a.{suffix}"
    with pytest.warns(UserWarning, match=r"vulnerability of board 2 changed.*bl.par\(deals\)"):
        bl.write(solved.assign(vul=["none", "both"]), path)
    assert bl.read(path).par_score.isna().tolist() == [False, True]
    assert bl.read(path)[TRICK_COLUMNS].equals(solved[TRICK_COLUMNS])
    with pytest.warns(UserWarning, match="hands of 2 deals"):
        bl.write(swapped(solved), path)
    assert list(bl.read(path)) == BOARD_COLUMNS


def test_par_and_frame_without_a_vulnerability():
    solved = bl.par(fresh(2, vul="both"))
    lacking = solved.drop(columns="vul")
    assert "par_score" not in bl.frame(lacking)
    with pytest.warns(UserWarning, match="par depends on vul, which the table lacks"):
        found = bl.par(lacking)
    assert found.vul.tolist() == ["none", "NS"]
    assert found.par_score.equals(bl.par(found[BOARD_COLUMNS + TRICK_COLUMNS]).par_score)


@pytest.mark.parametrize("suffix", ["pbn", "csv", "parquet"])
def test_tricks_in_one_contract_do_not_pass_for_another(suffix, asked, tmp_path):
    table = fresh(3).assign(contract="3NT by S")
    bl.write(bl.solve(table, table.contract), tmp_path / f"a.{suffix}")
    stored = bl.read(tmp_path / f"a.{suffix}")
    asked.clear()
    bl.solve(stored, stored.contract, resume=True)
    assert not asked
    other = stored.assign(contract="4H by E")
    found = bl.solve(other, other.contract, resume=True).dd_tricks
    assert found.tolist() == bl.solve(table, "H by E").H_by_E.tolist() != stored.dd_tricks.tolist()


@pytest.mark.usefixtures("_compiled")
def test_the_line_that_an_interrupt_gives_carries_on(asked):
    table = fresh(12).assign(contract="4S by E")
    with ctrl_c_at(6), pytest.raises(bl.Interrupted) as stop:
        bl.solve(table, "3NT by S", table.contract, jobs=1)
    wait_for_workers()
    line = re.search(r"run (.*resume=True\))", str(stop.value))[1]
    assert line == 'bl.solve(bl.partial(), "NT by S", bl.partial()["contract"], resume=True)'
    left = bl.partial()[["NT_by_S", "dd_tricks"]].isna().sum().sum()
    expected = bl.solve(table, "3NT by S", table.contract)
    for carry_on in (line, 'bl.solve(table, "3NT by S", table.contract, resume=True)'):
        asked.clear()
        assert eval(carry_on).equals(expected)
        assert 0 < sum(asked) == left <= 18


def test_a_ledger_agrees_with_a_dict_until_it_must_forget(monkeypatch):
    chance, book, plain = np.random.default_rng(1), ledger.Ledger(), {}
    for size in chance.integers(0, 60, 40):
        keys, marks = chance.integers(0, 500, size, np.uint64), 1 << chance.integers(0, 32, size)
        book.add(keys, marks)
        for key, mark in zip(keys.tolist(), marks.tolist(), strict=True):
            plain[key] = plain.get(key, 0) | mark
    every = np.arange(600, dtype=np.uint64)
    assert book.marks(every)[:, 0].tolist() == [plain.get(key, 0) for key in range(600)]
    monkeypatch.setattr(ledger, "MOST_BYTES", 100)
    book.add(every[550:], 1)
    assert book.marks(every)[:, 0].tolist() == [0] * 550 + [1] * 50


def test_tricks_of_a_contract_that_was_corrected_are_not_saved(tmp_path):
    games = fresh(2).assign(contract="3NT by S")
    games = bl.solve(games, games.contract).assign(contract=["4NT by S", "2H by E"])
    with pytest.warns(UserWarning, match="the contract of board 2 changed after dd_tricks"):
        bl.write(games, tmp_path / "a.csv")
    assert bl.read(tmp_path / "a.csv").dd_tricks.isna().tolist() == [False, True]
    for contracts in (games.contract, games.contract.str.replace("2H by E", "3NT by S")):
        bl.write(bl.solve(games, contracts), tmp_path / "a.csv")
        assert bl.read(tmp_path / "a.csv").dd_tricks.notna().all()


def test_turned_tricks_do_not_pass_for_the_old_contracts():
    table = fresh(3).assign(contract="3NT by S")
    turned = bl.rotate(bl.solve(table, table.contract), 1)
    found = bl.solve(turned, table.contract, resume=True).dd_tricks
    assert found.tolist() == bl.solve(turned, "NT by S").NT_by_S.tolist()


def test_a_blind_play_is_left_out_once_its_contract_has_changed(tmp_path):
    table = fresh(1, S="AKQ.AKQ.AKQ.AKQJ").assign(contract="7NT by S")
    played = bl.play_out(table, table.contract, seed=1)
    assert bl.rotate(played, 1).attrs["blind_contract"] == "7NT by W"
    with pytest.warns(UserWarning, match=r"after blind_result and blind_play.*bl.play_out"):
        bl.write(played.assign(contract="7S by E"), tmp_path / "a.csv")
    assert "blind_result" not in bl.read(tmp_path / "a.csv")
