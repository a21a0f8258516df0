"""Long runs of `leads` at IMPs. Here only the first 16 deals are all counted in full."""

import itertools

import numpy as np
import pytest
from matplotlib.figure import Figure

import bridgelab as bl
from bridgelab.analysis import overtricks

HANDS = {"W": "KQJ.K432.Q32.J32", "N": "A32.A65.AK5.AK65"}


@pytest.fixture(autouse=True)
def _soon(monkeypatch):
    monkeypatch.setattr(overtricks, "ALL_COUNTED", 16)


@pytest.fixture(scope="module")
def deals():
    return bl.deal(30, bl.S.hcp >= 3, **HANDS, seed=1)


def led(deals, contract="4NT by S", **options):
    return bl.leads(deals, contract, cards="standard", vul=False, baseline="SK", **options)


def test_the_figures_follow_from_those_of_a_full_run(deals, tmp_path):
    report = led(deals, until="imps", checkpoint=tmp_path)
    full = led(deals, checkpoint=tmp_path)
    assert full.declarer_tricks.equals(led(deals).declarer_tricks)

    weights = np.empty(30)
    weights[np.random.RandomState(0).permutation(30)] = [1] * 16 + [4, 0, 0, 0] * 3 + [1, 1]
    counted, tricks = weights > 0, full.declarer_tricks
    assert (tricks[~counted] > 10).any(axis=None)
    assert (tricks[~counted] < 10).any(axis=None)
    assert report.declarer_tricks[counted].equals(tricks[counted])
    assert report.declarer_tricks[~counted].isna().all(axis=None)
    assert report.scores().isna().equals(report.declarer_tricks.isna())

    def swings(tricks):
        scores = tricks.apply(lambda column: bl.score("4NT by S", column, False))
        return scores.apply(lambda column: bl.imps(scores.SK - column))

    exact, capped = swings(tricks), swings(tricks.clip(upper=10))
    assert not exact[weights == 4].equals(capped[weights == 4])
    expected = (capped + (exact - capped).mul(weights, axis=0)).mean()
    summary = report.summary()
    assert summary.imps.tolist() == pytest.approx(expected.tolist())
    assert summary.beats.equals(full.summary().beats)
    assert summary.tricks.tolist() == pytest.approx((13 - tricks[counted].mean()).tolist())
    parts = report.summary(by=bl.S.hcp).reset_index()
    assert (parts.imps * parts.n).groupby(parts.card).sum()[expected.index].tolist() == (
        pytest.approx((30 * expected).tolist())
    )
    assert "overtricks were counted on only 21 of the deals" in repr(report)
    for scoring, count in {"imps": 30, "matchpoints": 21}.items():
        assert report.plot(scoring, ax=Figure().subplots()).get_xlabel().endswith(f"{count} deals)")


@pytest.mark.parametrize(
    ("contract", "until"), [("4NTX by S", "imps"), ("4NT by S", "matchpoints")]
)
def test_where_overtricks_are_dear_all_are_counted(deals, contract, until):
    report = led(deals[:20], contract, until=until)
    assert report.declarer_tricks.SK.count() == len(report.deals) > 16


def test_a_run_is_judged_only_where_the_weights_add_up_to_the_deals():
    totals = overtricks.weights_in_order(43).cumsum()
    ends = [min(overtricks.between_blocks(count), 43) for count in range(1, 44)]
    assert totals[np.subtract(ends, 1)].tolist() == ends


def test_no_weighted_swing_passes_the_limit_that_the_intervals_assume():
    for level, strain, vul in itertools.product(range(1, 8), ["C", "S", "NT"], [False, True]):
        scores = np.array([bl.score(f"{level}{strain} by S", n, vul) for n in range(14)])
        exact, capped = (
            np.array(bl.imps(np.subtract.outer(each, each).ravel()))
            for each in (scores, scores.clip(max=scores[level + 6]))
        )
        assert abs(capped + overtricks.BLOCK * (exact - capped)).max() <= 24
