import pickle

import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import S, presets
from tests.support import ROOT

FIXTURE = ROOT / "data/formats/system-1.txt"
HEADER = "bridgelab system 1\n"


def saved(tmp_path, text, name="ours.txt"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / name


def meaning(system, calls):
    """How the last call is read."""
    return bl.auction(calls, dealer="N", system=system).calls.iloc[-1]


def said(system, calls):
    return meaning(system, calls).meaning.partition(", not ")[0]


FIXTURE_READINGS = {
    "1NT": "12-14 points, balanced",
    "P P 1NT": "10-14 points, balanced",
    "2D": "Three-suiter -- 11-15 points, 4=4=1=4 or 4=4=0=5",
    "1H P 4D": "Splinter -- 12-15 points, 4+ hearts, 0-1 diamonds",
    "1S P 2C P 3C": "4+ clubs, 0-5 spades",
    "2D X 4H": "13+ points, 4+ hearts, hearts >= spades",
    "1NT X 2NT": "Invites game -- 11 points",
    "1NT X 2H P 2S": "any",
    "1S P 1NT P 2S P P X": "Takeout -- 10+ points, 0-2 spades",
}


def readings(system):
    return {calls: said(system, calls).lower() for calls in FIXTURE_READINGS}


def test_a_file_of_version_1_still_reads():
    system = bl.System(FIXTURE)
    assert {calls: said(system, calls) for calls in FIXTURE_READINGS} == FIXTURE_READINGS
    assert meaning(system, "4C").source == "guess"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace(" ", "\t ").replace(":", " :").replace("\n", "  \n "),
        lambda text: "\n".join(map(str.strip, text.splitlines())),
        lambda text: text.replace('"', "\u201c").replace("...", "\u2026").encode("cp1252"),
        str.lower,
        str.upper,
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_file_reads_the_same_however_it_was_saved(resave, tmp_path):
    copy = saved(tmp_path, resave(FIXTURE.read_text("utf-8")))
    assert readings(copy) == readings(FIXTURE)


@pytest.mark.filterwarnings("error")
def test_every_shipped_rule_can_be_reached(tmp_path):
    for name in ("standard", "acol"):
        copy = bl.System(saved(tmp_path, str(bl.System(name))))
        assert said(copy, "1NT") == said(name, "1NT")


@pytest.mark.parametrize(
    "rules",
    [
        "opening:\n 1NT 12-17\n 1C 13-15",
        "opening:\n 1NT 15-17\n 1S 7+S, 7+H",
        "opening:\n 2S good S\n 1S good S, 5+S",
        "1S P:\n 2S 6-9\n 1H 6+",
        "1S P:\n P any\n 2S 6+",
    ],
)
def test_a_rule_that_no_hand_reaches_gets_a_warning_with_its_line(rules, tmp_path):
    with pytest.warns(UserWarning, match=r"ours.txt, line 4: no hand can reach") as caught:
        bl.System(saved(tmp_path, HEADER + rules))
    assert len(caught) == 1


def test_changes_get_warnings_too():
    with pytest.warns(UserWarning, match="the change, line 2: no hand"):
        bl.System("standard").changed("1NT P 2C P:\n 3H 19+")
    with pytest.warns(UserWarning, match="line 1: m is read as M"):
        bl.System("standard").changed("1m P:\n 4NT 30+")


def test_changes_keep_their_place_and_leave_the_original_alone(tmp_path):
    standard = bl.System("standard")
    ours = standard.changed("1NT P:\n 3NT 9-15\n 2NT 8\n 3S 10+, 5-5 majors")
    assert bl.odds(S.spades >= 5, given=bl.auction("1NT P 3NT", dealer="N", system=ours).S) == 0
    assert said(ours, "1NT P 3S") == "10+ points, 5+ hearts, 5+ spades"
    assert said(standard, "1NT P 3NT").startswith("10-15 points")
    again = ours.changed("1NT P:\n forget 3S")
    for copy in (again, bl.System(saved(tmp_path, str(again))), pickle.loads(pickle.dumps(again))):
        assert said(copy, "1NT P 3NT") == "9-15 points"
        assert meaning(copy, "1NT P 3S").source == "guess"


def test_as_after_holds_for_one_side_only():
    assert said("standard", "1D X 2D") == said("standard", "1D P 2D")
    assert meaning("standard", "1D X 1S 1NT").source == "guess"
    assert meaning("standard", "1D P 1S 1NT").source == "rule"


def test_one_file_can_be_based_on_another_beside_it(tmp_path):
    saved(tmp_path, HEADER + "opening:\n 1C 16+\n 1NT 13-15", "Club.txt")
    system = bl.System(saved(tmp_path, HEADER + "based on: Club.txt\nopening:\n 1C 17+"))
    (tmp_path / "Club.txt").unlink()
    assert said(pickle.loads(pickle.dumps(system)), "1NT") == "13-15 points"
    assert said(system, "P") == "0-16 points"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("opening:\n 1NT 15-17", "line 1: a system file begins with"),
        ("bridgelab system 2", "version 2"),
        (HEADER + "based on: ours.txt", "based on itself"),
        (HEADER + "based on: precision", "no system 'precision'"),
        (HEADER + "1NT 15-17", "line 2: .* needs a position above it"),
        (HEADER + "opening\n 1NT 15-17", "line 2: .* must end in a colon"),
        (HEADER + "opening:\n 1NT 15-17\n1NT P\n 2C 8+", "line 4: .* must end in a colon"),
        (HEADER + "1NT-2C:", "passes too"),
        (HEADER + "opening:\n\n 1NT 15-17, balnced", "line 4: .*did you mean 'balanced'"),
        (HEADER + "opening:\n 1NT", "needs a meaning"),
        (HEADER + "opening:\n 8NT 15+", "'8NT' is not a call"),
        (HEADER + 'opening:\n 2C "Strong" 22+', "a name must come last"),
        (HEADER + "1S P 1H P:", "no call can follow"),
        (HEADER + "1S P:\n 2S 6+ if sunny", "cannot read the condition"),
        (HEADER + "1S P:\n 3NT 8+Y together", "Y must be one suit"),
        (HEADER + "1S P:\n as after 1H P\n1H P:\n as after 1S P", "round in a circle"),
        (HEADER + "#" * 600_000, "over the limit"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_file_is_explained(text, message, tmp_path):
    with pytest.raises(bl.BridgelabError, match=message):
        bl.System(saved(tmp_path, text))


def first_calls():
    """Auctions that end with a call of South's, and the preset for it."""
    yield from {"P": presets.passes(S), "2C": presets.strong_two_clubs(S)}.items()
    yield from {"1NT": presets.one_notrump(S), "2NT": presets.two_notrump(S)}.items()
    yield "1NT P", presets.silent(S)
    yield "1NT P 2C", presets.stayman(S)
    yield "1NT P 2D", presets.transfer(S, "H")
    yield "1NT P 2H", presets.transfer(S, "S")
    for suit in "CDHS":
        yield f"1{suit}", presets.one_of(S, suit)
        yield from ((f"{level}{suit}", presets.preempt(S, suit, level)) for level in (3, 4))
        yield from [(f"2{suit}", presets.weak_two(S, suit))] if suit != "C" else []
        yield f"1{suit} P", presets.silent(S, over=suit)
        yield f"1{suit} 2{suit}", presets.michaels(S, over=suit)
        yield f"1{suit} P 3{suit}", presets.limit_raise(S, suit)
        weak_raises = [f"1{suit} P {level}{suit}" for level in ("24" if suit in "HS" else "2")]
        freak = S.shows(f"0-5, 5+{suit}, unbalanced" if suit in "HS" else "not any")
        yield "|".join(weak_raises), presets.single_raise(S, suit) | freak
        yield from [(f"1{suit} P 2NT", presets.game_raise(S, suit))] if suit in "HS" else []
        # A game raise in a minor has no call of its own, and waits in the other minor.
        for other in "CDHS".replace(suit, ""):
            new_suit = presets.new_suit(S, other, over=suit)
            if suit + other in ("CD", "DC"):
                waits = (S.hcp >= 18) | (S.shortest <= 1)
                new_suit |= presets.game_raise(S, suit) & waits
            yield f"1{suit} P {1 if other > suit else 2}{other}", new_suit


def souths(calls):
    return bl.auction(calls, dealer=bl.Seat.S.after(1 - len(calls.split()))).S


@pytest.fixture(scope="module")
def hands():
    kinds = [None, S.longest >= 7, S.nth_longest(2) >= 5, S.hcp >= 17]
    return pd.concat([bl.deal(3000, where, seed=1) for where in kinds], ignore_index=True)


def test_standard_makes_its_first_calls_as_the_presets_do(hands):
    for auctions, preset in first_calls():
        made = sum(souths(calls)(hands).astype(int) for calls in auctions.split("|"))
        assert made.astype(bool).tolist() == preset(hands).tolist(), auctions


@pytest.mark.parametrize("over", "CH")
def test_standards_overcalls_fit_their_presets(over, hands):
    """A hand may fit several of these presets, and makes only one of the calls."""
    for call, preset in {
        "1S": presets.overcall(S, "S", over=over),
        "2S": presets.weak_jump_overcall(S, "S"),
        "1NT": presets.notrump_overcall(S, over=over),
        "2NT": presets.unusual_notrump(S, over=over),
        "X": presets.takeout_double(S, over=over) | (S.hcp >= 19),
    }.items():
        making = hands[souths(f"1{over} {call}")(hands)]
        assert len(making)
        assert preset(making).all(), call


def test_silent_does_not_pass_a_long_suit_or_a_huge_hand():
    assert bl.odds(presets.silent(S), S="2.KQJT9876.432.2") == 0
    assert bl.odds(presets.silent(S, over="S"), S="AKQ32.AKQ.AK2.32") == 0
