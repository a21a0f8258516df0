import functools
import inspect
import operator

import pytest

import bridgelab as bl
from bridgelab import EW, NS, E, N, S, W, presets
from bridgelab.scripts.dealer_export import as_dealer
from tests.support import dealer_deals, needs_dealer


def preset_of(name):
    preset = getattr(presets, name)
    given = {"seat": S, "suit": "H", "other": "C", "over": "D"}
    return preset(
        **{key: given[key] for key in inspect.signature(preset).parameters if key in given}
    )


TESTS = [
    *map(preset_of, presets.__all__),
    N.semibalanced & ~E.has_shape("any 4333 + (54)xx - 5=4=2=2 + 6-3-2-2"),
    (NS.longest >= 9) & (EW.hcp < 20) | (W.shortest == 0) | (W.nth_longest(3) == 4),
    NS.has("SA HK") & E.stopper("C") & (N.keycards("S") >= 2),
    (N.losers - (N.controls - S.suit("D").hcp) < 6) == (N.points(3, 2, 1) * 2 > 12),
    (S.aces + N.kings > E.queens) & (NS.zar >= 52) & (W.support_points("H") >= 11),
    (S.kaplan_rubens >= 12.35) & (NS.kaplan_rubens - 2 * E.hcp > 4),
    (NS.best_fit == "H") | (EW.best_fit == W.best_fit) & (N.best_fit != "C"),
]


@pytest.fixture(scope="module")
def deals():
    return bl.deal(20_000, seed=1)


@pytest.mark.parametrize("test", TESTS, ids=repr)
def test_the_text_means_the_same(test, deals):
    assert bl.from_dealer(as_dealer(test.node, [0] * 4))(deals).tolist() == test(deals).tolist()


@needs_dealer
@pytest.mark.parametrize("test", TESTS, ids=repr)
def test_dealer_accepts_the_text_and_agrees(test):
    text = as_dealer(test.node, [0, 0, 0, bl.Hand("SQ2 C3").bits])
    assert (test & W.has("SQ S2 C3"))(dealer_deals(f"{text}\nproduce 100")).all()


@pytest.mark.parametrize("test", [N.quick_tricks > 2, N.has_shape("10=1=1=1"), N.hcp / 2 > 3])
def test_what_dealer_cannot_say_is_refused(test):
    with pytest.raises(ValueError, match="dealer's"):
        as_dealer(test.node, [0] * 4)


@needs_dealer
def test_an_export_has_no_more_shape_calls_than_dealer_takes():
    def exported(calls):
        tests = [seat.has_shape(f"xxxx - {n}xxx") for n in range(2, 10) for seat in (N, E, S, W)]
        return as_dealer(functools.reduce(operator.or_, tests[:calls]).node, [0] * 4)

    assert len(dealer_deals(f"{exported(31)} produce 1")) == 1
    with pytest.raises(ValueError, match="at most 31"):
        exported(32)
