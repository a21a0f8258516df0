import pandas as pd
import pytest

import bridgelab as bl

UNOPPOSED = {"NS": "standard", "EW": None}
pytestmark = pytest.mark.filterwarnings("ignore:.*auctions stopped")


@pytest.mark.parametrize("system", ["standard", UNOPPOSED, {"NS": "acol", "EW": "standard"}])
def test_bidding_and_reading_agree_both_ways(system):
    deals = bl.bid(bl.deal(12, seed=3), system)
    for place, row in enumerate(deals.itertuples()):
        bidding = bl.auction(row.auction, dealer=row.dealer, system=system)
        assert bidding(deals.iloc[place]), row.auction
        assert bidding.calls.equals(bl.auction(row, system=system).calls)
        assert pd.isna(row.contract) or bidding.contract == bl.Contract(row.contract)
        if place < 2:
            again = bl.bid(bl.deal(50, bidding, seed=1), system)
            assert set(again.auction) == {row.auction}


@pytest.mark.parametrize(
    ("system", "north", "south", "calls"),
    [
        ("standard", "AQ5.KJ3.AJ42.Q93", "KJ8742.Q2.K98.J6", "1NT 2H 2S 4S"),
        ("standard", "AQ54.KJ32.AJ.Q93", "KJ87.Q4.K982.J65", "1NT 2C 2H 3NT 4S"),
        ("standard", "AQ542.K3.KJ42.93", "K87.Q742.Q98.J65", "1S 2S"),
        ("standard", "A4.KQJ83.K942.93", "KQJ87.A2.Q83.J65", "1H 1S 2D 3C 3H 3NT"),
        ("standard", "AKJ4.KQ3.AQ42.K3", "Q872.742.K98.J65", "2C 2D 2NT 3NT"),
        ("standard", "AQJ542.K3.KQ4.A3", "K873.AQ2.A98.J65", "1S 2NT 3S 4NT 5H 6S"),
        ("acol", "AQ5.KJ3.QJ42.T93", "K87.Q42.AK98.J65", "1NT 3NT"),
        ("acol", "AQ5.KJ32.AJ4.Q93", "KJ87.Q4.K982.J65", "1H 1S 1NT 3NT"),
    ],
)
def test_textbook_hands(system, north, south, calls):
    deal = bl.bid(bl.deal(1, N=north, S=south, dealer="N"), {"NS": system, "EW": None})
    assert deal.auction[0].replace("Pass", "").split() == calls.split()


@pytest.mark.parametrize("system", ["standard", "acol"])
def test_nearly_every_deal_is_bid_to_a_contract(system):
    deals = bl.bid(bl.deal(1000, seed=1), {"NS": system, "EW": None})
    assert deals.contract.notna().mean() > 0.98


def test_it_keeps_the_table_and_writes_columns_as_files_have_them(tmp_path):
    deals = bl.deal(8, seed=1).set_axis(list("aabbccdd")).assign(mine=1)
    found = bl.bid(deals)
    assert found[list(deals)].equals(deals)
    bl.write(found.drop(columns="mine"), tmp_path / "boards.pbn")
    columns = ["contract", "auction", "alerts"]
    back = bl.read(tmp_path / "boards.pbn")[columns]
    pd.testing.assert_frame_equal(back, found[columns].reset_index(drop=True))
    assert bl.bid(deals.head(0)).empty
    assert bl.bid(deals[list("NESW")]).auction.tolist() == found.auction.tolist()


def test_where_the_system_has_no_call_the_auction_stops(tmp_path):
    (tmp_path / "short.txt").write_text("bridgelab system 1\nopening:\n 1NT 15+\n 1C 12-14")
    deals = bl.deal(40, bl.N.hcp >= 12, dealer="N", seed=1)
    strong = int((deals.N.hand.hcp >= 15).sum())
    report = rf'40 of 40 auctions stopped.*"1C P" \({40 - strong}\), "1NT P" \({strong}\)'
    with pytest.warns(UserWarning, match=report):
        found = bl.bid(deals, {"NS": tmp_path / "short.txt", "EW": None})
    assert found.contract.isna().all()
    assert set(found.auction) == {"1C Pass", "1NT Pass"}


def test_only_whole_deals_can_be_bid():
    with pytest.raises(bl.BridgelabError, match="board 1 cannot be bid"):
        bl.bid("N:AQ.4.2. 87.9..3 32.5..5 KJ.AK..")
