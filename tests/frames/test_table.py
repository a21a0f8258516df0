import io
import pickle
import re

import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import Deal, Hand
from tests.support import BOARD, ENDING

NORTH = "Q76.K8.542.AT864"


@pytest.fixture
def deals():
    return bl.frame([BOARD, Deal(ENDING), BOARD])


def test_columns(deals):
    assert list(deals) == ["board", "dealer", "vul", "N", "E", "S", "W"]
    assert (deals.N.dtype, deals.board.dtype, deals.N.nbytes) == ("hand", "Int64", 24)
    assert deals.N[0] == Hand(NORTH)
    assert NORTH in deals[["N"]].to_string()


def test_standard_rotation():
    table = bl.frame([BOARD] * 17)
    assert "".join(table.dealer) == "NESW" * 4 + "N"
    assert " ".join(table.vul) == (
        "none NS EW both NS EW both none EW both none NS both none NS EW none"
    )


def test_a_frame_of_text_keeps_its_index_and_columns(deals):
    text = deals[["N", "E", "S", "W"]].astype(str).assign(board=[7, 8, 10], note="x")
    text.index = ["a", "a", "b"]
    table = bl.frame(text)
    assert list(table.index) == ["a", "a", "b"]
    assert table.N.tolist() == deals.N.tolist()
    assert (table.dealer.tolist(), table.vul.tolist()) == (
        ["S", "W", "E"],
        ["both", "none", "both"],
    )
    assert set(table.note) == {"x"}
    assert isinstance(text.N.iloc[0], str)
    assert "dealer" not in text


def test_dealer_and_vulnerability_are_given_or_tidied(deals):
    table = bl.frame(deals.assign(vul=["All", "love", None]), dealer=bl.W)
    assert set(table.dealer) == {"W"}
    assert table.vul.fillna("?").tolist() == ["both", "none", "?"]
    assert deals.dealer.tolist() == ["N", "E", "S"]


def test_trick_columns_with_gaps_stay_whole_numbers(deals):
    assert (bl.frame(deals.assign(NT_by_S=[9.0, None, 8])).NT_by_S >= 9).tolist() == [1, pd.NA, 0]


def test_rows_and_empty_lists(deals):
    assert bl.frame(deals.iloc[1]).loc[1].tolist() == deals.loc[1].tolist()
    last = deals.tail(2).assign(NT_by_S=pd.array([2, None], dtype="Int64"))
    for rows in (last.itertuples(), [last.iloc[0], last.iloc[1]]):
        pd.testing.assert_frame_equal(bl.frame(rows), last, check_dtype=False)
    assert bl.S.hcp(next(last.itertuples())) == 0
    assert bl.frame([]).dtypes.tolist()[3:] == ["hand"] * 4


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda t: t.drop(columns="W"), "needs one column 'W'"),
        (lambda t: t.assign(E=t.N), "board 1: North and East both have SQ S7"),
        (lambda t: t.assign(N=[NORTH, "A.4.2.", NORTH]), "board 2: each hand must have"),
        (lambda t: t.assign(N=[NORTH, "AQ.4.2.", "Z..."]), "board 3, North: 'Z'"),
        (lambda t: t.assign(N=1), "1 is not a hand"),
        (lambda t: t.assign(vul="red"), "'red' is not a vulnerability"),
        (lambda t: t.drop(columns="vul").assign(board="4-1"), "'4-1' is not a whole number"),
        (lambda t: [BOARD, "nonsense"], "deal 2: 'nonsense' is not a deal"),
        (lambda t: 5, "5 is not deals"),
    ],
)
def test_bad_tables(deals, spoil, cause):
    with pytest.raises(bl.BridgelabError, match=re.escape(cause)):
        bl.frame(spoil(deals))


def test_hands_compare_with_text(deals):
    assert deals.query("N == 'SQ76 HK8 D542 CAT864'").board.tolist() == [1, 3]
    assert deals.N.isin([NORTH, 3]).tolist() == [True, False, True]
    assert deals.N.value_counts().to_dict() == {Hand(NORTH): 2, Hand("AQ.4.2."): 1}
    with pytest.raises(ValueError, match="not a rank"):
        deals.query("N == 'Z...'")


def test_set_operations_on_columns(deals):
    deals.loc[2, "S"] = None
    assert (deals.N | deals.S).hand.length.tolist() == [26, 8, pd.NA]
    assert (Hand("AKQ...") & deals.N).astype(str).tolist() == ["Q...", "AQ...", "Q..."]
    assert (deals.N - "SQ").hand.hcp.tolist() == [7, 4, 7]


def test_a_missing_hand_is_not_an_empty_one():
    column = pd.Series(["...", None, ""], dtype="hand")
    assert column.isna().tolist() == [False, True, True]
    assert column.hand.hcp.tolist() == [0, pd.NA, pd.NA]


def test_the_dtype_survives(deals):
    parquet = io.BytesIO()
    deals.to_parquet(parquet)
    for copy in (
        pickle.loads(pickle.dumps(deals)),
        pd.read_parquet(parquet),
        pd.concat([deals[:1], deals[1:]]),
        deals[["board"]].merge(deals),
        deals.groupby("board").first().reset_index(),
        pd.read_csv(io.StringIO(deals.to_csv()), dtype={"N": "hand"}),
    ):
        pd.testing.assert_series_equal(copy.N, deals.N)


def test_text_made_from_hands_stays_text(deals):
    assert deals.N.map(lambda hand: hand.suit("S").ranks).tolist() == ["Q76", "AQ", "Q76"]
    assert deals.groupby("board").N.agg(lambda hands: str(hands.iloc[0]))[1] == NORTH


def test_the_accessor_explains_a_text_column():
    with pytest.raises(AttributeError, match="astype"):
        _ = pd.Series([NORTH]).hand


def test_show(deals):
    shown = bl.show(deals.assign(NT_by_S=[7, None, 7], board=["<b>", 2, 3]), limit=2)
    text, html = str(shown), shown._repr_html_()
    assert "Board 2, Dealer E, Vul NS" in text
    assert text.count("NT by S: 7") == 1
    assert text.endswith("The first 2 of 3 deals. limit=None shows them all.")
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
