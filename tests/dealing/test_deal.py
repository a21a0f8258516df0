import re

import numpy as np
import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import NS, E, N, S, W
from bridgelab.dealing.methods import sampler_for
from bridgelab.dealing.stream import deal_batches
from bridgelab.work.chunks import StopFlag
from tests import naive
from tests.support import BOARD, ctrl_c_at, wait_for_workers

RARE = S.balanced & (S.hcp >= 21)


@pytest.mark.parametrize(
    "where",
    [
        None,
        RARE,
        (NS.spades >= 9) & (W.hcp > E.hcp),
        (N.spades >= 7) | (W.hearts >= 7),
        ~N.balanced & (E.pattern == S.pattern) & W.has("SA") & (NS.longest == 8),
    ],
)
def test_deals_are_whole_and_fit(where):
    deals = bl.deal(300, where, seed=1)
    assert deals.board.tolist() == list(range(1, 301))
    for hands in deals[list("NESW")].itertuples(index=False):
        assert [len(hand) for hand in hands] == [13] * 4
        assert sorted(card for hand in hands for card in naive.cards_of(hand)) == sorted(naive.PACK)
    assert where is None or where(deals).all()


def test_fixed_cards_are_kept_and_the_deals_differ():
    deals = bl.deal(200, S="AJ543.52.QJT7.Q3", W=bl.Hand("KT92..."), seed=2)
    assert (deals.S == "AJ543.52.QJT7.Q3").all()
    assert deals.W.hand.has("SK ST S9 S2").all()
    assert len(set(deals[list("NESW")].to_csv(header=False, index=False).splitlines())) == 200


def test_all_four_hands_fixed():
    hands = dict(zip("NESW", BOARD[2:].split(), strict=True))
    assert bl.deal(2, **hands).equals(bl.frame([BOARD] * 2))


@pytest.mark.parametrize(
    ("where", "count"), [(None, 300_000), (RARE, 80_000), (S.losers < 4, 3000)]
)
def test_a_seed_gives_the_same_deals_for_any_jobs_and_length(where, count):
    deals = bl.deal(count, where, seed=3, jobs=1)
    assert not deals.duplicated(list("NESW")).any()
    assert bl.deal(count, where, seed=3, jobs=5).equals(deals)
    assert bl.deal(count // 2, where, seed=3, jobs=-1).equals(deals.head(count // 2))
    assert bl.deal(1, where, seed=3).equals(deals.head(1))
    assert not bl.deal(1, where, seed=4).equals(deals.head(1))


def test_a_drawn_seed_is_kept():
    deals = bl.deal(5)
    assert bl.deal(5, seed=deals.attrs["seed"]).equals(deals)
    assert bl.deal(5).attrs["seed"] != deals.attrs["seed"]


def test_the_stream_can_start_at_any_deal():
    sampler, options = sampler_for(RARE.node, [0] * 4), {"max_tries": None, "threads": 2}
    batches = deal_batches(sampler, 3, range(30_000, 40_000), stop=StopFlag(), **options)
    north = np.concatenate([batch.deals[:, 0] for batch in batches])
    assert north.tolist() == bl.deal(40_000, RARE, seed=3).N.array.bits[30_000:].tolist()


def test_no_deals_and_given_boards():
    assert bl.deal(0).shape == (0, 7)
    deals = bl.deal(1e1, dealer=S, vul="All")
    assert (len(deals), set(deals.dealer), set(deals.vul)) == (10, {"S"}, {"both"})


def test_max_tries_counts_refusals_in_a_row():
    assert len(bl.deal(5000, S.balanced, seed=5, max_tries=30)) == 5000
    with pytest.raises(bl.NoDealsError, match="5 deals in a row were refused") as raised:
        bl.deal(5000, S.balanced, seed=5, max_tries=5)
    found = raised.value.partial
    assert len(found) > 0
    assert found.equals(bl.deal(len(found), S.balanced, seed=5, max_tries=5))
    with pytest.raises(bl.NoDealsError, match=r"1,000,000 deals in a row.*under 1 in [\d,]+:"):
        bl.deal(1, (N.losers == 0) & (S.losers == 0) & (W.losers == 0), max_tries=10**6)


@pytest.mark.usefixtures("_compiled")
def test_an_interrupt_keeps_the_deals_so_far(capsys):
    where = S.losers + N.losers <= 5
    with ctrl_c_at(1), pytest.raises(bl.Interrupted, match=r"bl\.partial\(\)") as raised:
        bl.deal(10**9, where, seed=6)
    wait_for_workers()
    found = raised.value.partial
    assert found is bl.partial()
    assert len(found) > 0
    assert found.equals(bl.deal(len(found), where, seed=6, progress=False))
    assert re.search(r"Accepted.*\d tried", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": -1}, "0 or more, not -1"),
        ({"n": S.balanced}, "the number of deals must be"),
        ({"N": "AKQJT98765432.A.."}, "North has 14 cards"),
        ({"N": "SA", "W": "AK..."}, "North and West both have SA"),
        ({"E": "AK.2"}, "East: 'AK.2' does not give four suits"),
        ({"where": S.hcp}, "S.hcp >= 8"),
        ({"where": lambda deal: True}, "must be a test"),
        ({"where": S.balanced & pd.Series([True], name="x")}, "uses the column 'x'"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": "2"}, "jobs must be"),
        ({"vul": "red"}, "not a vulnerability"),
        ({"max_tries": 0}, "max_tries must be"),
    ],
)
def test_bad_input(options, cause):
    with pytest.raises(bl.BridgelabError, match=re.escape(cause)):
        bl.deal(**{"n": 1, **options})


@pytest.mark.parametrize(
    ("where", "last_east"),
    [
        (None, "Q874.AT942.93.32"),
        (S.balanced, "AQ52.J9.K982.T74"),
        (S.balanced & S.hcp.between(15, 17), "Q643.AJ8.A943.53"),
        ((W.diamonds == 7) & (E.spades == 0), ".AQT543.KJ6.AT92"),
        ((NS.spades == 11) & (E.spades == 2), "94.K98765.JT.QT2"),
        ((S.hcp > 19) & (N.losers < 7) & W.has("SA"), "T87.9854.93.J875"),
    ],
)
def test_a_seed_gives_the_deals_that_version_0_1_0_gave(where, last_east):
    assert bl.deal(40_000, where, seed=7).E.iloc[-1] == bl.Hand(last_east)


@pytest.mark.parametrize("given", [{}, {"dealer": "S"}, {"vul": "EW"}])
def test_a_long_table_keeps_the_rotation(given):
    deals, first = bl.deal(70_001, **given), bl.deal(16, **given)
    assert deals.dtypes.equals(first.dtypes)
    assert deals.board.tolist() == list(range(1, 70_002))
    for name in ("dealer", "vul"):
        assert deals[name].tolist() == (first[name].tolist() * 5000)[:70_001]
