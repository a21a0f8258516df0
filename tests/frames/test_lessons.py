import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import S
from tests.support import BOARD, ENDING


def test_mix_labels_shuffles_and_numbers():
    sets = {
        "flat": bl.deal(10, S.balanced, dealer="S", seed=1),
        "wild": bl.deal(6, S.longest >= 7, dealer="W", seed=2),
    }
    mixed = bl.mix(sets, seed=3)
    assert mixed.board.tolist() == list(range(1, 17))
    assert mixed.label.tolist() != sorted(mixed.label)
    for label, deals in sets.items():
        columns = ["dealer", "vul", *"NESW"]
        found = mixed[mixed.label == label]
        assert set(found[columns].itertuples(index=False)) == set(
            deals[columns].itertuples(index=False)
        )
    assert bl.mix(sets, seed=mixed.attrs["seed"]).equals(mixed)
    assert not bl.mix(sets, seed=4).equals(mixed)
    with pytest.raises(ValueError, match="already has a column 'label'"):
        bl.mix({"again": mixed})


def test_everything_turns_with_the_hands():
    deals = bl.par(bl.deal(4, seed=5).set_axis([0, 0, 1, 1]))
    turned = bl.rotate(deals, [1, 2, 3, -3])
    assert turned.E.iloc[0] == deals.N.iloc[0]
    assert (turned.dealer.tolist(), turned.vul.tolist()) == (
        list("EWEN"),
        ["none", "NS", "NS", "both"],
    )
    pd.testing.assert_frame_equal(turned, bl.par(turned.iloc[:, :7]))
    pd.testing.assert_frame_equal(bl.rotate(turned, [-1, -2, -3, 3]), deals)


def test_contracts_and_lone_trick_columns_turn():
    table = bl.frame([BOARD, ENDING, ENDING]).assign(
        contract=["4sx by north", "pass", None],
        bid=[bl.Contract("3NT by W")] * 3,
        target=["NT by S", "", "H by E"],
        note="played by N",
        NT_by_S=[7, 2, None],
    )
    assert "NT_by_S" not in bl.rotate(table, 1)
    turned = bl.rotate(table, pd.Series([1, 0, 1]))
    assert turned.contract.fillna("?").tolist() == ["4sx by E", "pass", "?"]
    assert turned.bid.tolist() == [bl.Contract(f"3NT by {seat}") for seat in "NWN"]
    assert turned.target.tolist() == ["NT by W", "", "H by S"]
    assert set(turned.note) == {"played by N"}
    assert (turned.NT_by_W.tolist(), turned.NT_by_S.tolist()) == (
        [7, pd.NA, pd.NA],
        [pd.NA, 2, pd.NA],
    )


@pytest.mark.parametrize(("steps", "cause"), [("N", "whole number"), ([1, 2], "2 values .* 1 ")])
def test_bad_steps(steps, cause):
    with pytest.raises(bl.BridgelabError, match=cause):
        bl.rotate(BOARD, steps)


def test_a_lesson_fitted_to_physical_boards():
    sets = {seat: bl.deal(12, getattr(bl, seat).hcp >= 20, dealer=seat, seed=1) for seat in "SW"}
    sets = {seat: deals.assign(contract=f"3NT by {seat}") for seat, deals in sets.items()}
    lesson = bl.mix(sets, seed=2, boards=True)
    layout = ["board", "dealer", "vul"]
    assert lesson[layout].equals(bl.deal(24)[layout])
    assert lesson.label.equals(bl.mix(sets, seed=2).label)
    for _, row in lesson.iterrows():
        assert row[row.dealer].hcp >= 20
        assert row.contract == f"3NT by {row.dealer}"


def test_fitting_to_boards_drops_what_depended_on_the_vulnerability():
    game = bl.par(bl.deal(1, seed=1)).assign(ns_score=420)
    lesson = bl.mix({"a": game, "b": game}, boards=True)
    assert "par_score" not in lesson
    assert lesson.ns_score.isna().tolist() == [False, True]
    assert lesson.S_by_E[1] == game.S_by_N[0]
    with pytest.raises(bl.BridgelabError, match="a deal of 'a' has no dealer"):
        bl.mix({"a": bl.deal(1).assign(dealer=None)}, boards=True)
