import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import bridgelab as bl
from bridgelab import N, S
from bridgelab.analysis.verdicts import IMPS, MATCHPOINTS, verdict
from bridgelab.solver.engine import Engine
from tests.support import BOARD, ROOT, ctrl_c_after, wait_for_workers

GAMES = {"notrump": "3NT by S", "spades": "4S by S"}
WEST = "KQ73.JT76.A87.Q7"


def stored(notrump, spades, **columns):
    """A table whose results are made up, so that nothing needs solving."""
    return bl.frame([BOARD] * len(notrump)).assign(NT_by_S=notrump, S_by_S=spades, **columns)


def test_the_summary_by_hand():
    table = stored([9, 8, 10, 9], [10, 10, 10, 9])
    summary = bl.compare(table, GAMES, vul=False).summary()
    imps = [1, 10, 0, -10]
    assert summary.tricks.to_dict() == {"notrump": 9, "spades": 9.75}
    assert summary.makes.tolist() == [0.75, 0.75]
    assert summary.score.tolist() == [(400 - 50 + 430 + 400) / 4, (3 * 420 - 50) / 4]
    assert (summary.imps.tolist(), summary.matchpoints.tolist()) == ([0, 0.25], [0.5, 0.5])
    assert summary.loc["spades", ["imps_low", "imps_high"]].tolist() == pytest.approx(
        stats.ttest_1samp(imps, 0).confidence_interval()
    )


def test_a_third_choice_changes_nothing():
    table = stored([9, 8, 10, 9], [10, 10, 10, 9])
    two, three = bl.compare(table, GAMES), bl.compare(table, {**GAMES, "low": "2S by S"})
    assert three.summary().head(2).equals(two.summary())
    cross = three.crosstable()
    assert cross.equals(-cross.T + 0.0)
    assert (
        cross.low.tolist()
        == bl.compare(table, {**GAMES, "low": "2S by S"}, baseline="low").summary().imps.tolist()
    )
    assert (three.crosstable("matchpoints") + three.crosstable("matchpoints").T == 1).all(axis=None)


def test_each_vulnerability_gets_its_own_verdict():
    # Game makes 41% of the time: too seldom to bid when not vulnerable, but enough when vulnerable.
    table = stored([9] * 2050 + [8] * 2950, 0)
    report = bl.compare(table, {"game": "3NT by S", "partscore": "2NT by S"})
    calm, vulnerable = report.verdict().splitlines()
    assert calm.startswith("With North-South not vulnerable: At IMPs, partscore is best")
    assert vulnerable.startswith("With North-South vulnerable: At IMPs, game is best")
    assert "At matchpoints, partscore is best, scoring 59.0% against game" in vulnerable
    assert report.summary(vul=True).score["game"] == pytest.approx(0.41 * 600 - 59)
    assert set(report.summary().vul) == {"none"}
    assert all(text in str(report) for text in (calm, vulnerable, "double dummy"))
    assert bl.compare(table.assign(vul="NS"), GAMES).verdict().count("With") == 1


def test_a_sacrifice_is_scored_for_one_side():
    table = stored([0], [7], H_by_E=10, vul="EW")
    choices = {"defend": "4H by E", "save": "4SX by S", "throw in": "Pass"}
    with pytest.raises(ValueError, match="side="):
        bl.compare(table, choices)
    report = bl.compare(table, choices, side="NS")
    assert report.scores().iloc[0].tolist() == [-620, -500, 0]
    assert report.summary().makes.fillna(-1).tolist() == [1, 0, -1]
    assert report.verdict().startswith("For North-South, with East-West vulnerable")
    with pytest.raises(ValueError, match="side="):
        bl.compare(table, ["4H by E", "4HX by E"])


def test_contracts_may_vary_and_nothing_is_solved_twice(monkeypatch):
    asked, answers = [], Engine.answers
    monkeypatch.setattr(Engine, "answers", lambda e, qs: asked.append(len(qs)) or answers(e, qs))
    deals = bl.deal(12, S.balanced & S.hcp.between(15, 17), N="K42.QT2.K98.J653", seed=1)
    invite = bl.when(S.hcp >= 16, "3NT by S", "2NT by S")
    gappy = invite(deals).where(deals.board > 2)
    report = bl.compare(deals, {"pass": "1NT by S", "invite": invite, "<b>": gappy})
    bl.compare(report.deals, ["2NT by S"])
    assert sum(asked) == 12
    assert (report.dropped, report.deals.board.tolist()) == (2, list(range(3, 13)))
    assert (
        report.declarer_tricks.invite.tolist() == bl.solve(report.deals, "NT by S").NT_by_S.tolist()
    )
    assert f"3NT by S {(S.hcp >= 16)(report.deals).mean():.0%}" in str(report)
    assert "<b>" not in report._repr_html_()


@pytest.mark.parametrize(
    ("gaps", "words"),
    [
        ([500] * 9 + [0] * 991, "no verdict between a and b: they differ on only 9 of the 1,000"),
        ([500] * 10 + [0] * 990, "a is best, gaining 0.11 a board over b"),
        ([500] * 55 + [-500] * 45, "too close to call between a and b; about 790 deals"),
        ([10] * 20 + [500] * 5, "they differ on only 5 of the 25"),
        ([500, -500] * 50, "a million deals might not settle it"),
    ],
)
def test_verdicts(gaps, words):
    assert words in verdict(pd.DataFrame({"a": gaps, "b": 0}), IMPS)


def test_choices_that_beat_each_other_in_a_ring():
    scores = pd.DataFrame([[1, 2, 3], [2, 3, 1], [3, 1, 2]] * 100)
    assert "no choice beats all the others" in verdict(scores, MATCHPOINTS)


def test_equally_good_choices_rarely_get_a_verdict():
    chance = np.random.default_rng(1)
    for scoring in (IMPS, MATCHPOINTS):
        trials = (chance.choice([-50, 400, 430], (150, 2), p=[0.3, 0.5, 0.2]) for _ in range(400))
        assert np.mean(["is best" in verdict(pd.DataFrame(t), scoring) for t in trials]) < 0.075


@pytest.mark.parametrize("size", [100, 1000])
def test_intervals_of_mean_tricks_cover_the_truth(size):
    tricks = pd.read_csv(ROOT / "data" / "dds_tables.csv").NT_by_S
    found = bl.summary(pd.DataFrame(np.random.default_rng(2).choice(tricks, (size, 2000))))
    assert 0.93 <= ((found.low <= tricks.mean()) & (tricks.mean() <= found.high)).mean() <= 0.97


@pytest.fixture(scope="module")
def lead_problem():
    return bl.deal(12, bl.presets.one_notrump(S) & (N.hcp >= 10), W=WEST, seed=2)


def test_leads(lead_problem):
    report = bl.leads(lead_problem, "3NT by S", vul=False)
    by_deal = pd.DataFrame([bl.card_tricks(row, "NT by S") for row in lead_problem.itertuples()])
    summary = report.summary()
    assert report.declarer_tricks.to_numpy().tolist() == by_deal.to_numpy().tolist()
    assert summary.tricks.to_dict() == pytest.approx((13 - by_deal.mean()).to_dict())
    assert summary.beats.to_dict() == pytest.approx((by_deal < 9).mean().to_dict())
    assert report.side == "EW"
    assert summary.imps.max() == summary.imps[report.baseline] == 0
    assert bl.leads(lead_problem, "3NT by S", baseline="10h").summary().imps["HJ"] == 0

    ax = report.plot(ax=Figure().subplots())
    ax.figure.savefig(io.BytesIO())
    assert {label.get_text() for label in ax.get_yticklabels()} == {
        *("SK/SQ", "S7", "S3", "HJ/HT", "H7/H6", "DA", "D8/D7", "CQ", "C7")
    }


def test_a_later_card_drops_the_deals_on_which_the_play_is_impossible():
    deals = bl.deal(12, W="A8.KQT9.8765.432", N="K42.872.AQ2.KJT9", seed=3)
    report = bl.leads(deals, "3NT by S", "HK x x 3")
    possible = deals[S.has("H3") & ~bl.E.has("HA") | S.has("H3") & (bl.E.hearts > 1)]
    assert 0 < len(possible) < 12
    assert (report.deals.board.tolist(), report.dropped) == (
        possible.board.tolist(),
        12 - len(possible),
    )
    assert "SA" in report.summary().index
    assert f"{report.dropped} more were dropped" in str(report)
    dummy = bl.leads(deals, "3NT by S", "D8")
    assert (dummy.side, list(dummy.summary().index)) == ("NS", ["DA", "DQ", "D2"])
    assert "makes" in str(dummy)


@pytest.mark.usefixtures("_compiled")
@pytest.mark.parametrize(
    "call",
    [lambda d: bl.leads(d, "3NT by S"), lambda d: bl.compare(d, GAMES)],
    ids=["leads", "compare"],
)
def test_an_interrupt_gives_a_report_on_the_finished_deals(call):
    deals = bl.deal(1500, W=WEST, seed=4)
    call(deals.head(1))
    with ctrl_c_after(0.6), pytest.raises(bl.Interrupted):
        call(deals)
    wait_for_workers()
    report = bl.partial()
    assert len(report.deals) + report.dropped == 1500
    assert report.declarer_tricks.equals(call(report.deals).declarer_tricks)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda d: bl.compare(d, {"a": "3NT"}), "'a': cannot solve '3NT'"),
        (lambda d: bl.compare(d, {"a": "NT by S"}), "has no level"),
        (lambda d: bl.compare(d, "3NT by S"), "a dict of contracts"),
        (lambda d: bl.compare(d, GAMES, baseline="x"), "not one of the names"),
        (lambda d: bl.compare(d, GAMES, vul="red"), "not a vulnerability"),
        (lambda d: bl.leads(d, "3NT by N"), "fix that hand"),
        (lambda d: bl.leads(d, "3NT by S", "SA"), "impossible on every deal"),
        (lambda d: bl.leads(d, "3NT by S", baseline="SA"), "not among the cards"),
        (lambda d: bl.leads(d, "Pass"), "no deal with four hands and a contract"),
    ],
)
def test_bad_input(lead_problem, call, cause):
    with pytest.raises(bl.BridgelabError, match=cause):
        call(lead_problem)
