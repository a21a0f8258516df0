import random
import warnings

import pandas as pd
import pytest

import bridgelab as bl
from tests.formats.support import played_table, values
from tests.support import BOARD, ENDING, ROOT

IN_LIN = ["board", "dealer", "vul", *"NESW", "auction", "alerts", "contract", "play", "result"]
IN_LIN += ["remarks", "player_N", "player_W"]
FORMATS = ["pbn", "lin", "csv", "parquet"]


def held(table, suffix):
    return table[IN_LIN] if suffix == "lin" else table


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("seed", range(3))
def test_everything_comes_back(tmp_path, suffix, seed):
    table = played_table(40, seed)
    with warnings.catch_warnings(action="error"):
        bl.write(table, tmp_path / f"a.{suffix}")
        assert values(bl.read(tmp_path / f"a.{suffix}")) == values(held(table, suffix))


@pytest.mark.parametrize("suffix", FORMATS)
def test_gaps_endings_and_no_deals_come_back(tmp_path, suffix):
    table = bl.frame([BOARD, ENDING, BOARD]).assign(board=pd.array([3, 3, 9], dtype="Int64"))
    table.loc[2, ["N", "E", "dealer", "vul"]] = None
    for deals in (table, table.head(0)):
        bl.write(deals, tmp_path / f"a.{suffix}")
        assert values(bl.read(tmp_path / f"a.{suffix}")) == values(deals)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_own_columns_keep_their_kind(tmp_path, suffix):
    own = {"=n": [1, -2], "x": [0.5, 1e-9], "ok": [True, False], "note": ["a\r\nb", "07"]}
    table = bl.frame([BOARD] * 2).assign(**own)
    bl.write(table, tmp_path / f"a.{suffix}")
    assert values(bl.read(tmp_path / f"a.{suffix}")) == values(table)


def test_own_columns_keep_their_names_in_pbn(tmp_path):
    table = bl.frame(BOARD).assign(score="0", hcp_N="9", Dealer="me", Result="won", HCP="1")
    bl.write(table, tmp_path / "a.pbn")
    assert values(bl.read(tmp_path / "a.pbn")) == values(table)
    with pytest.raises(ValueError, match="would be one PBN tag"):
        bl.write(table.assign(hcp=2), tmp_path / "a.pbn")


def test_parquet_holds_text_and_the_seed(tmp_path):
    bl.write(bl.deal(2, seed=5), tmp_path / "a.parquet")
    assert pd.read_parquet(tmp_path / "a.parquet").N.dtype == "string"
    assert bl.read(tmp_path / "a.parquet").attrs == {"seed": 5}


@pytest.mark.parametrize("suffix", FORMATS)
def test_files_of_the_first_format_version_still_open(suffix):
    expected = pd.read_json(ROOT / "data" / "formats" / "table-1.json", dtype=False)
    found = bl.read(ROOT / "data" / "formats" / f"table-1.{suffix}")
    assert values(found.astype(dict.fromkeys("NESW", str))) == values(held(expected, suffix))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", ["pbn", "lin", "csv"])
def test_damaged_files_raise_only_our_errors(read, suffix):
    text = (ROOT / "data" / "formats" / f"table-1.{suffix}").read_text("utf-8")[:2500]
    chance, outcomes = random.Random(1), set()
    scraps = [*'[]{}"|;%\\,.:-=#*!0179SNX \n²', "\n\n", "md|", "mb|", "Pass", '[Play "', "9" * 5000]
    for _ in range(200):
        damaged = text
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(damaged))
            end = start + chance.choice([0, 0, 1, 5, 60])
            damaged = damaged[:start] + chance.choice(["", *scraps]) + damaged[end:]
        try:
            read(damaged, f"a.{suffix}", results=True, skip_broken=chance.random() < 0.5)
            outcomes.add("read")
        except bl.BridgelabError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
