import json
import random
import threading
from typing import get_args

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import bridgelab as bl
from bridgelab import EW, NS, E, N, S, W
from bridgelab.scripts.dealer_export import as_dealer
from bridgelab.widgets.model import setup as parts
from bridgelab.widgets.model.background import Background
from bridgelab.widgets.model.code import as_python
from bridgelab.widgets.model.describing import Problem, describe
from bridgelab.widgets.model.feedback import feedback_on
from bridgelab.widgets.model.questions import question_of
from bridgelab.widgets.model.run import Run
from bridgelab.widgets.model.setup import Setup, load_setup, save_setup
from bridgelab.widgets.views import description
from tests.support import DEALER, HARD_DEAL, ROOT, dealer_deals, wait_for_workers

WEST = "K873.JT76.A87.Q7"


def one(**fields):
    bid = {name: fields.pop(name) for name in parts.Bid.model_fields if name in fields}
    return {"any_of": [{**fields, "bid": bid}]}


def setup_of(**fields):
    return Setup.model_validate({"seed": 1, **fields})


@pytest.fixture(scope="module")
def deals():
    return bl.deal(20_000, seed=1)


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        ({"S": one(points="15 \u2013 17", shape="balanced")}, S.balanced & S.hcp.between(15, 17)),
        ({"S": one(points="12+"), "N": one(points="<=9")}, (S.hcp >= 12) & (N.hcp <= 9)),
        ({"S": one(points="0"), "N": one(points="0 to 20")}, (S.hcp == 0) & (N.hcp <= 20)),
        ({"S": one(preset="one_notrump", points="12-14")}, S.balanced & S.hcp.between(12, 14)),
        ({"E": one(preset="preempt", suit="H", level=4)}, bl.presets.preempt(E, "H", 4)),
        ({"E": one(preset="silent")}, bl.presets.silent(E)),
        (
            {
                "W": one(
                    hearts={"length": "5+", "quality": "two_of_top_three"},
                    clubs={"quality": "stopper"},
                )
            },
            (W.hearts >= 5) & (W.suit("H").top(3) >= 2) & W.stopper("C"),
        ),
        (
            {
                "N": {
                    "any_of": [{"points": "20+"}, {}, {"shape": "five_five"}],
                    "none_of": [
                        {"patterns": "any 0xxx"},
                        {},
                        {"spades": {"quality": "none_of_top_three"}},
                    ],
                }
            },
            ((N.hcp >= 20) | (N.nth_longest(2) >= 5)) & (N.shortest > 0) & (N.suit("S").top(3) > 0),
        ),
        ({"NS": {"points": "25+", "fit_suit": "H"}}, (NS.hcp >= 25) & (NS.hearts >= 8)),
        ({"N": {"any_of": [{"points": "0+"}, {"points": "20+"}]}}, N.hcp >= 0),
        ({"EW": {"fit": "9"}}, EW.longest == 9),
        ({"NS": {"fit_suit": "major", "fit": "0-7"}}, (NS.spades < 8) & (NS.hearts < 8)),
        (
            {"NS": {"fit_suit": "major", "fit": "8"}},
            bl.when(NS.spades > NS.hearts, NS.spades, NS.hearts) == 8,
        ),
        ({"N": {"cards": "SA HK"}, "S": one(points="10")}, N.has("SA HK") & (S.hcp == 10)),
    ],
)
def test_what_the_fields_mean(fields, meaning, deals):
    found = describe(setup_of(**fields)).whole(deals)
    assert found.any()
    assert found.tolist() == meaning(deals).tolist()


def test_the_menus_offer_every_choice_of_the_model():
    assert list(description.SHAPES) == list(get_args(parts.Shape))
    assert {"", *bl.presets.__all__} == set(get_args(parts.Preset))
    assert list(description.QUALITIES) == list(get_args(parts.Quality))


@pytest.mark.parametrize(
    ("fields", "places", "words"),
    [
        ({"S": one(points="lots")}, ["S"], "Points: cannot read 'lots'"),
        ({"S": one(points="17-15")}, ["S"], "as in 15-17"),
        ({"EW": {"fit": "14"}}, ["EW"], "Fit: 14 is too many"),
        ({"S": one(patterns="5332")}, ["S"], "Patterns: the shape"),
        ({"W": {"cards": "AKx..."}}, ["W"], "Cards: 'AKx...' has an x"),
        ({"N": {"cards": "SA"}, "W": {"cards": "SA"}}, ["N", "W"], "both have SA"),
        ({"S": one(preset="new_suit", suit="H")}, ["S"], "choose the suit opened"),
        ({"S": one(preset="weak_two", suit="C")}, ["S"], "no weak two in clubs"),
        (
            {"S": one(shape="balanced", spades={"length": "6+"}), "N": one(points="5+")},
            ["S"],
            "No deal fits: South is balanced",
        ),
        ({"N": one(points="20+"), "E": one(points="21+")}, ["N", "E"], "the pack holds 40"),
        ({"N": {"cards": "AKQJ..."}, "NS": {"points": "0-9"}}, ["N", "NS"], "North is given"),
        ({"S": one(preset="one_notrump", points="14+")}, ["S"], "give both ends"),
        ({"contract": "3NT"}, ["question"], "name a strain and a declarer"),
        ({"question": "lead"}, ["question"], "all 13 of West's cards"),
        ({"question": "compare", "contracts": "4S by S, 4s by s"}, ["question"], "2 to 12"),
    ],
)
def test_a_mistake_is_placed_where_it_arises(fields, places, words):
    def check(setup):
        feedback_on(setup, describe(setup))
        question_of(setup, describe(setup))

    with pytest.raises(Problem, match=words) as raised:
        check(setup_of(**fields))
    assert list(raised.value.places) == places


def test_feedback():
    setup = setup_of(N={"cards": "K42.QT2..J653"}, S=one(points="16-18", shape="balanced"))
    found = feedback_on(setup, describe(setup))
    opening = S.hcp.between(16, 18) & S.balanced
    assert (
        found.english == "North holds ♠K42 ♥QT2 ♣J653. South is balanced and has 16 to 18 points."
    )
    assert found.odds.endswith(repr(bl.odds(opening, N="K42.QT2..J653")))
    first = bl.deal(1, opening, N="K42.QT2..J653", seed=1).iloc[0]
    assert found.sample == [first[seat].bits for seat in "NESW"]


def test_an_impossible_alternative_is_pointed_out():
    setup = setup_of(
        S={"any_of": [{"points": "20+"}, {"shape": "balanced", "clubs": {"length": "6"}}]}
    )
    (doubt,) = feedback_on(setup, describe(setup)).doubts.values()
    assert str(doubt).endswith("never happen: South is balanced and has exactly 6 clubs")


def random_setup(chance):
    def sometimes(share, *values):
        return chance.choice(values) if chance.random() < share else ""

    def kind_of_hand():
        suits = dict(zip(("suit", "other", "over"), chance.sample("SHDC", 3), strict=True))
        return {
            "points": sometimes(0.4, "8+", "0-11", "10-15", "12"),
            "shape": sometimes(0.2, *get_args(parts.Shape)),
            "patterns": sometimes(0.1, "any 4432 + (54)xx", "xxxx - any 4333"),
            "bid": {"preset": sometimes(0.25, *get_args(parts.Preset)), **suits},
            chance.choice(["spades", "hearts", "diamonds", "clubs"]): {
                "length": sometimes(0.3, "4+", "0-2", "3"),
                "quality": sometimes(0.2, *get_args(parts.Quality)),
            },
        }

    fields = {
        seat: {
            "any_of": [kind_of_hand() for _ in range(chance.randint(1, 3))],
            "none_of": [kind_of_hand() for _ in range(chance.randint(0, 1))],
        }
        for seat in chance.sample("NES", chance.randint(0, 3))
    }
    return setup_of(
        **fields,
        W={"cards": sometimes(0.5, WEST, "SA DK")},
        NS={
            "points": sometimes(0.3, "20+", "18-26"),
            "fit_suit": sometimes(0.3, "major", "D") or "any",
        },
        question="deal",
        seed=chance.randrange(10**6),
        dealer=sometimes(0.5, *"NESW"),
        vul=sometimes(0.5, "NS", "none"),
    )


def python_gives(setup, count):
    names = {}
    exec(as_python(setup, count), names)
    pyplot.close("all")
    return names


@pytest.mark.parametrize("seed", range(25))
def test_the_python_and_the_dealer_script_give_the_same_deals(seed, tmp_path):
    chance = random.Random(seed)
    while True:
        setup = random_setup(chance)
        try:
            described = describe(setup)
        except Problem:
            continue
        if described.test is None or bl.odds(described.test, W=setup.W.cards).probability > 1e-3:
            break
    save_setup(setup, tmp_path / "a.json")
    run = Run(load_setup(tmp_path / "a.json"))
    for count in (7, 33):
        run.extend(count, lambda: None)
    assert run.deals.equals(python_gives(setup, 40)["deals"])
    assert run.deals.attrs["seed"] == setup.seed
    if DEALER and described.test is not None:
        script = as_dealer(described.test.node, described.bits, setup.dealer, setup.vul)
        assert described.whole(dealer_deals(f"{script}\nproduce 20")).all()


@pytest.mark.parametrize("question", ["tricks", "compare", "lead", "par"])
def test_each_question_is_answered_as_its_python_answers_it(question):
    setup = setup_of(W={"cards": WEST}, NS={"points": "24+"}, question=question)
    run, seen = Run(setup), []
    for count in (5, 2):
        run.extend(count, lambda: seen.append(len(run.deals)))
    names = python_gives(setup, 7)
    assert seen[-2:] == [5, 7]
    assert run.deals.equals(names["deals"])
    if "report" in names:
        assert run.question.report(run.found) == names["report"]._repr_html_()
    assert "95%" in run.question.report(run.found)
    run.question.draw(run.found, axes := Figure().subplots())
    assert axes.has_data()


@pytest.mark.usefixtures("_compiled")
def test_a_stop_keeps_whole_parts_and_the_run_can_go_on():
    run, errors, going = Run(setup_of()), [], threading.Event()
    background = Background(errors.append)
    background.start(lambda _: run.extend(100_000, going.set))
    assert going.wait(60)
    background.stop()
    wait_for_workers()
    run.extend(3, lambda: None)
    assert run.deals.equals(bl.solve(bl.deal(run.done, seed=1), "NT by S"))
    assert not errors


@pytest.mark.usefixtures("_compiled")
def test_new_work_ends_a_search_and_only_its_own_outcome_is_shown():
    shown, ended = [], threading.Event()

    def endless(show):
        try:
            bl.tricks(HARD_DEAL, "NT by S")
        finally:
            show(lambda: shown.append("old"))
            ended.set()

    background = Background(shown.append)
    background.start(endless)
    background.start(lambda _: bl.Hand("nonsense"))
    assert ended.wait(30)
    wait_for_workers()
    assert [type(outcome).__name__ for outcome in shown] == ["InputError"]


def test_the_stored_set_up_of_version_1():
    path = ROOT / "data/formats/set-up-1.json"
    stored = json.loads(path.read_text())
    assert {"format": "bridgelab set-up", "version": 1, **load_setup(path).model_dump()} == stored
    assert "South would open 1NT (12 to 14)" in str(bl.Workbench(path).where)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import os", "not JSON"),
        ("[" * 100_000, "not JSON"),
        (" " * 1_000_001, "more than 1,000,000 bytes"),
        ("[]", "not saved by a Workbench"),
        ('{"format": "bridgelab set-up", "version": 1}', "no seed"),
        ('{"format": "bridgelab set-up", "version": 2}', "its version is 2"),
        (
            '{"format": "bridgelab set-up", "version": 1, "seed": 1, "num": 0}',
            "num: Input should be",
        ),
        (
            '{"format": "bridgelab set-up", "version": 1, "seed": 1, '
            '"S": {"any_of": [{"bid": {"preset": "exec"}}]}}',
            "S.any_of.0.bid.preset",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_set_up_is_refused(text, cause, tmp_path):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(ValueError, match=cause):
        bl.Workbench(tmp_path / "a.json")
