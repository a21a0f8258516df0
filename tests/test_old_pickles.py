"""What version 0.1.0 pickled. Pickles name modules and attributes, which must stay loadable."""

import pickle

import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import N, S
from tests.support import ROOT


@pytest.fixture(scope="module")
def stored():
    return pd.read_pickle(ROOT / "data/formats/results-1.pickle.xz")


def test_manille(stored):
    assert stored["manille"].equals(bl.manille.deal(2, seed=1))
    assert stored["manille_deck"] == bl.manille.deck()


def test_odds_and_expressions(stored):
    assert stored["odds"].probability == 0.25
    fresh = (S.hcp >= 15) & S.balanced & N.suit("S").has("A")
    assert (repr(stored["expr"]), str(stored["expr"])) == (repr(fresh), str(fresh))
    assert bl.odds(stored["expr"]) == bl.odds(fresh)


def test_comparisons(stored):
    deals = bl.deal(12, W="J93.Q84.K9752.86", seed=1)
    for name, fresh in {
        "compare": bl.compare(deals, ["3NT by S", "4S by S"], vul=False),
        "leads": bl.leads(deals, "3NT by S", vul=False),
    }.items():
        assert stored[name].summary().imps.to_dict() == fresh.summary().imps.to_dict()
        assert "12 deals" in repr(stored[name])


def test_a_comparison_of_version_1_has_what_was_added_later(stored):
    again = pickle.loads(pickle.dumps(stored["leads"]))
    assert (again.baseline, again.stopped, again.best()[0]) == ("D7", None, "D7")
    assert repr(again) == repr(stored["leads"])


def test_comparisons_of_version_2():
    compared, led = pd.read_pickle(ROOT / "data/formats/comparisons-2.pickle.xz")
    assert (compared.stopped, compared.best("matchpoints")) == ("sure", ("game",))
    assert all(words in repr(compared) for words in ("against the field", "taken in practice"))
    assert repr(led).startswith("At IMPs, lead the ♠A.")


def test_a_comparison_of_version_3_whose_overtricks_were_sampled():
    led = pd.read_pickle(ROOT / "data/formats/comparisons-3.pickle.xz")
    assert (len(led.deals), led.declarer_tricks.SK.count()) == (30, 21)
    assert "overtricks were counted on only 21" in repr(led)


@pytest.mark.parametrize("language", ["dealer", "lua"])
def test_simulations(stored, language):
    found = stored[language]
    assert found.counts.value.tolist() == N.hcp(found.deals).tolist()
    assert found.summary().n.tolist() == [3]
