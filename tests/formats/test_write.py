import csv
import re

import pandas as pd
import pytest

import bridgelab as bl
from tests.support import BOARD, ENDING


@pytest.fixture
def written(tmp_path):
    def write(deals, name, **options):
        bl.write(deals, tmp_path / name, **options)
        return (tmp_path / name).read_bytes().decode()

    return write


def test_pbn_is_in_export_format(written):
    text = written(bl.frame([BOARD] * 4).tail(1).assign(NT_by_S=7), "deals.PBN")
    assert text.split("\r\n") == [
        *("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8"),
        *('[Event "?"]', '[Site "?"]', '[Date "????.??.??"]', '[Board "4"]'),
        *('[West "?"]', '[North "?"]', '[East "?"]', '[South "?"]'),
        *('[Dealer "W"]', '[Vulnerable "All"]'),
        '[Deal "W:KT92.T973.K3.K92 Q76.K8.542.AT864 8.AQJ64.A986.J75 AJ543.52.QJT7.Q3"]',
        *('[Scoring "?"]', '[Declarer "?"]', '[Contract "?"]', '[Result "?"]'),
        *('[NT_by_S "7"]', "", ""),
    ]


def test_all_twenty_results_make_the_standard_table(written):
    solved = bl.solve(ENDING)
    text = written(solved, "deals.txt", format="pbn")
    assert '[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]\r\nN NT  2\r\n' in text
    rows = re.findall(r"^([NESW]) +(\w+) +(\d+)\r$", text, re.MULTILINE)
    results = {f"{strain}_by_{seat}": int(tricks) for seat, strain, tricks in rows}
    assert results == solved.filter(like="_by_").iloc[0].to_dict()


def test_unknown_values_stay_unknown_in_pbn(written):
    table = bl.frame(BOARD).assign(E=None, dealer=None, vul=None, NT_by_S=pd.NA)
    text = written(table, "deals.pbn")
    assert '[Dealer "?"]\r\n[Vulnerable "?"]\r\n[Deal "N:Q76.K8.542.AT864 - AJ543' in text
    assert "NT_by_S" not in text


def test_text_stays_text_in_pbn(written):
    assert r'[Board "a\"]\\"]' in written(bl.frame(BOARD).assign(board='a"]\\'), "deals.pbn")


def test_csv(written):
    table = bl.frame([ENDING] * 2).assign(NT_by_S=pd.array([2, None], dtype="Int64"), gain=-1.5)
    assert written(table.set_index("board"), "deals.csv").split("\r\n") == [
        "board,dealer,vul,N,E,S,W,NT_by_S,gain",
        "1,N,none,AQ.4.2.,87.9..3,32.5..5,KJ.AK..,2,-1.5",
        "2,E,NS,AQ.4.2.,87.9..3,32.5..5,KJ.AK..,,-1.5",
        "",
    ]


def test_csv_has_the_usual_spellings(written):
    typed = pd.DataFrame([["All", "sqsa h4 d2", "87.9..3", "32.5..5", "KJ.AK.."]])
    text = written(typed.set_axis(["vul", *"NESW"], axis=1), "deals.csv")
    assert text == "vul,N,E,S,W\r\nboth,AQ.4.2.,87.9..3,32.5..5,KJ.AK..\r\n"


def test_text_stays_text_in_csv(written):
    notes = ["=1+1", "@x", "-1", "'=2", "'tis", 'é, "q"', -1]
    text = written(bl.frame([ENDING] * 7).assign(**{"+note": notes}), "deals.csv")
    cells = [row[-1] for row in csv.reader(text.splitlines())]
    assert cells == ["'+note", "'=1+1", "'@x", "'-1", "''=2", "'tis", 'é, "q"', "-1"]


def test_a_failed_write_leaves_the_old_file_whole(written, tmp_path):
    before = written(BOARD, "deals.pbn")
    with pytest.raises(ValueError, match="PBN cannot hold the Board"):
        written(bl.frame([BOARD] * 2).assign(board=["1", "2\n[Deal"]), "deals.pbn")
    assert [path.read_bytes().decode() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("deals", "name", "cause"),
    [
        (BOARD, "deals.xlsx", ".pbn or .csv"),
        (bl.frame(BOARD).assign(W="Q76.K8.542.AT864"), "deals.csv", "both have"),
        (BOARD, "nowhere/deals.csv", "there is no folder"),
        (pd.DataFrame({"a": [1]}), "deals.pbn", "needs one column 'N'"),
    ],
)
def test_bad_input(written, deals, name, cause):
    with pytest.raises(bl.BridgelabError, match=cause):
        written(deals, name)
