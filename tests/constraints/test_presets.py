import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import S, presets
from tests.support import ROOT

OPENINGS = [
    *("one_notrump(S)", "two_notrump(S)", "strong_two_clubs(S)", "passes(S)"),
    *(f"one_of(S, '{suit}')" for suit in "CDHS"),
    *(f"weak_two(S, '{suit}')" for suit in "DHS"),
    *(f"preempt(S, '{suit}', {level})" for suit in "CDHS" for level in (3, 4)),
]


def built(code):
    return eval(f"bl.presets.{code}", {"bl": bl, "S": S})


def fits(code, hand):
    return built(code)(pd.DataFrame({"S": [hand]})).item()


def test_every_hand_fits_exactly_one_opening_or_passes():
    kinds = [None, S.longest >= 7, S.nth_longest(2) >= 6, S.hcp >= 19]
    deals = pd.concat([bl.deal(30_000, where, seed=1) for where in kinds])
    table = pd.DataFrame({code: built(code)(deals).to_numpy(bool) for code in OPENINGS})
    assert (table.sum(axis=1) == 1).all()
    assert table.any().all()


@pytest.mark.parametrize("over", "CDHS")
def test_every_hand_of_six_points_has_exactly_one_response(over):
    responses = [
        *(f"{size}_raise(S, '{over}')" for size in ("single", "limit", "game")),
        *(f"new_suit(S, '{suit}', over='{over}')" for suit in "CDHS" if suit != over),
        f"notrump_response(S, over='{over}')",
    ]
    found = bl.odds(sum(map(built, responses)) == (S.hcp >= 6))
    assert (found.exact, found.probability) == (True, 1)


@pytest.mark.parametrize(
    ("code", "yes", "no"),
    [
        ("one_notrump(S)", "AQ432.KJ2.KQ2.32", "AQ432.KJ32.KQ.32"),
        ("one_notrump(S, 12, 14)", "AQ43.K32.K32.432", "AQ432.KJ2.KQ2.32"),
        ("two_notrump(S)", "AKQ2.KQ2.KQJ.432", "AKQ2.KQ2.KQJ.Q32"),
        ("strong_two_clubs(S)", "AKQ2.KQ2.KQJ.Q32", "AKQ2.KQ2.KQJ.J32"),
        ("one_of(S, 'S')", "AQ432.A5432.32.2", "A5432.AQ5432.2.2"),
        ("one_of(S, 'D')", "AQ43.K432.K32.32", "AQ43.K32.K32.432"),
        ("one_of(S, 'C')", "AQ43.K32.K32.432", "AQ4.K2.K432.5432"),
        ("weak_two(S, 'H')", "32.KQ5432.J32.32", "5432.KQ5432.J2.2"),
        ("preempt(S, 'C')", "32.32.32.KQ65432", "32.32.K2.Q765432"),
        ("preempt(S, 'S', 4)", "KQ765432.32.32.2", "KQ65432.32.32.32"),
        ("passes(S)", "AQ43.K32.Q32.432", "AQ43.K32.K32.432"),
        ("single_raise(S, 'H')", "K432.K32.432.432", "K432.K2.5432.432"),
        ("limit_raise(S, 'D')", "K32.K2.A5432.432", "K432.K2.A5432.32"),
        ("game_raise(S, 'S')", "AK32.AQ2.432.432", "AK2.AQ32.432.432"),
        ("new_suit(S, 'S', over='H')", "K432.K2.5432.432", "K432.K32.432.432"),
        ("new_suit(S, 'C', over='H')", "K32.K2.432.A5432", "K32.K2.432.K5432"),
        ("new_suit(S, 'S', over='D')", "KQ32.32.32.A5432", "KQ32.A432.432.32"),
        ("new_suit(S, 'S', over='C')", "KQ432.A5432.32.2", "KQ32.A5432.32.32"),
        ("new_suit(S, 'D', over='S')", "K32.A2.AQJ32.K32", "K32.A2.QJ432.432"),
        ("notrump_response(S, over='S')", "32.K432.KQ32.432", "432.K432.KQ32.32"),
        ("stayman(S)", "AK32.J2.5432.432", "AK32.J32.432.432"),
        ("transfer(S, 'H')", "432.65432.432.32", "65432.65432.32.2"),
        ("overcall(S, 'H', over='D')", "32.AKJ32.432.432", "32.A5432.A32.432"),
        ("overcall(S, 'H', over='S')", "K2.AKJ32.432.432", "32.AKJ32.432.432"),
        ("weak_jump_overcall(S, 'S')", "KQ5432.32.432.32", "K65432.K2.432.32"),
        ("notrump_overcall(S, over='H')", "AK32.K2.KQ32.432", "AK32.32.KQ32.K32"),
        ("takeout_double(S, over='H')", "AK32.32.KQ32.432", "AK32.432.KQ32.32"),
        ("two_suiter(S, 'S', 'C')", "AK432.32.2.J5432", "AK432.32.32.J432"),
        ("michaels(S, over='H')", "AK432.32.2.J5432", "AK432.J5432.2.32"),
        ("michaels(S, over='D')", "AK432.J5432.2.32", "AK432.32.2.J5432"),
        ("unusual_notrump(S, over='D')", "32.AK432.2.J5432", "32.2.AK432.J5432"),
        ("silent(S, over='H')", "32.AKJ32.432.432", "AKJ32.32.432.432"),
        ("silent(S)", "32.AKJ32.432.432", "32.AKJ432.32.432"),
    ],
)
def test_definitions(code, yes, no):
    assert len(bl.Hand(yes)) == len(bl.Hand(no)) == 13
    assert (fits(code, yes), fits(code, no)) == (True, False)
    assert repr(built(code)) == "bl.presets." + code.replace("'", '"')


def test_any_spelling_of_seat_and_suit():
    assert repr(presets.weak_two("east", "♥")) == 'bl.presets.weak_two(E, "H")'


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("weak_two(S, 'C')", "no weak two in clubs"),
        ("weak_two('H', S)", "'H' is not a seat"),
        ("one_of(S, 'NT')", "is not a suit"),
        ("one_of(S, '')", "is not a suit"),
        ("preempt(S, 'H', 2)", "from 3 to 4"),
        ("takeout_double(S, 'H')", r"takeout_double\(seat, over=\)"),
        ("one_notrump(S, 12)", "both ends"),
        ("transfer(S, 'D')", "shows a major"),
        ("overcall(S, 'H', over='H')", "two different suits"),
    ],
)
def test_bad_arguments(code, cause):
    with pytest.raises(bl.BridgelabError, match=cause):
        built(code)


def test_the_manual_defines_each():
    manual = (ROOT / "docs/reference/presets.md").read_text("utf-8")
    assert [name for name in presets.__all__ if f"`{name}(" not in manual] == []
