"""The Lua API. North is Q76.K8.542.AT864, East 8.AQJ64.A986.J75, South AJ543.52.QJT7.Q3."""

import random

import pandas as pd
import pytest

import bridgelab as bl
from tests import naive
from tests.scripts.support import run, shown
from tests.support import ROOT


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("N, E, S, W", "Q76.K8.542.AT864 8.AQJ64.A986.J75 AJ543.52.QJT7.Q3 KT92.T973.K3.K92"),
        ("N:S() + S:S(), N + N", "AQJ76543... Q76.K8.542.AT864"),
        ("E * C.new('HA DA SA'), N * E", ".A.A. ..."),
        ("N - C.new('SQ SA CA')", "76.K8.542.T864"),
        ("-(N + E + S), #-N", "KT92.T973.K3.K92 39"),
        ("N:H() ^ C.new('HA HK')", ".A8.."),
        ("N:H() == C.new('.K8..'), N == E, N ~= E, N ~= N + N", "true false true false"),
        ("N == 'N'", "false"),
        ("N <= N, N:H() <= N, N <= E, E <= N, N >= N:H()", "true true false false true"),
        ("N < N, N:H() < N, N:H() < E", "false true false"),
        ("'lead ' .. N:get(0), N:H() .. '!'", "lead C4 .K8..!"),
        ("C.new('KQ2 - J10 5'), C.new('SKQ2 DJT C5')", "KQ2..JT.5 KQ2..JT.5"),
        ("C.new('kq2s jtd 5c', '♥A')", "KQ2..JT.5 HA"),
        ("N:get(0), N:get(4), N:get(5), N:get(12), N:get(13)", "C4 CA D2 SQ ..."),
        ("N:get(-1), N:get(-4), N:get(-13), N:get(-14)", "SQ HK C4 ..."),
        ("C.C(N), C.S(N), N:C(), N:S()", "...AT864 Q76... ...AT864 Q76..."),
        ("hcp(N, E, S, W)", "9 12 10 9"),
        ("balanced(S, N, E)", "false true false"),
        ("count(N, N:H(), N - N)", "13 2 0"),
        ("spades(N, E)", "3 1"),
        ("H(N, S)", ".K8.. .52.."),
        ("complement(-N:H(), -S:H())", ".K8.. .52.."),
        ("shape(N, E)", "3 2 3 5 1 5 4 3"),
        ("pattern(N, E)", "5 3 3 2 5 4 3 1"),
        ("unpack({1, 2}), math.log10(1000), table.maxn({[7] = 1})", "1 3 7"),
        ("loadstring('return N:hcp()')(), 1240 / 2, _VERSION", "9 620 Lua 5.2"),
        ("type(os.time()), type(os.clock())", "number number"),
    ],
)
def test_expressions(expression, expected):
    assert shown(expression) == expected


@pytest.mark.parametrize(
    ("name", "more", "expected"),
    [
        ("count", "", "13"),
        *[(name, "", "1") for name in ("spades", "Scount")],
        *[(name, "", "5") for name in ("hearts", "Hcount")],
        *[(name, "", "4") for name in ("diamonds", "Dcount")],
        *[(name, "", "3") for name in ("clubs", "Ccount")],
        ("H", "", ".AQJ64.."),
        ("D", "", "..A986."),
        ("get", "'d'", "..A986."),
        ("get", "1", "C7"),
        *[(name, "", "12") for name in ("hcp", "miltons")],
        ("controls", "", "4"),
        ("points", "3, 2, 1", "7"),
        ("points", "0.5, 0, 0, -2, 0, 0, 0, 0, 0, 0, 10", "7"),
        ("balanced", "", "false"),
        ("semiBalanced", "", "false"),
        ("union", "N:S(), S:C()", "Q876.AQJ64.A986.QJ753"),
        ("product", "-N, C.new('S8 SQ HA'), -E:H()", "S8"),
        ("xor", "E:H(), E:D(), C.new('SA S8')", "A...J75"),
        ("complement", "", "AKQJT9765432.KT987532.KQJT75432.AKQT986432"),
        ("shape", "", "1 5 4 3"),
        ("shape", "function(s, h, d, c) return s .. h, d .. c end", "15 43"),
        ("pattern", "", "5 4 3 1"),
        ("pattern", "function(a, b, c, d) return a .. b .. c .. d end", "5431"),
        ("hcp_in_range", "12, 12", "true"),
        ("hcp_in_range", "13, 20", "false"),
        ("nt", "12, 14", "false"),
    ],
)
def test_each_function_in_each_calling_form(name, more, expected):
    arguments = f"E, {more}" if more else "E"
    for call in (f"C.{name}({arguments})", f"{name}({arguments})", f"E:{name}({more})"):
        assert shown(call) == expected


def test_cards_come_from_low_clubs_to_high_spades():
    walk = "(function() local t = {} for c in %s do t[#t + 1] = c end return unpack(t) end)()"
    for call in ("N:cards()", "cards(N)", "C.cards(N)"):
        assert shown(walk % call) == "C4 C6 C8 CT CA D2 D4 D5 H8 HK S6 S7 SQ"


def test_lua_python_and_the_naive_versions_agree_on_every_measure():
    weighted = "points(4.5, 3, 1.5, 0.75, -0.25)"
    same_names = ("hcp", "controls", "spades", "hearts", "diamonds", "clubs", "balanced")
    calls = {name: f"{name}()" for name in same_names} | {
        weighted: weighted,
        "length": "count()",
        "semibalanced": "semiBalanced()",
        "lengths": "shape(function(...) return table.concat({...}, '=') end)",
        "pattern": "pattern(function(...) return table.concat({...}, '-') end)",
    }
    chance = random.Random(1)
    sets = [frozenset(chance.sample(naive.PACK, size)) for size in [*range(53), *[13] * 300]]
    texts = ", ".join(repr(naive.dotted(cards)) for cards in sets)
    measured = ", ".join(f"set:{call}" for call in calls.values())
    script = f"""function stats()
        for _, text in ipairs({{{texts}}}) do
            local set = C.new(text)
            note({measured}, set:hcp_in_range(8, 11), set:nt(8, 11))
        end
    end"""

    def as_lua(value):
        return f"{value:g}" if isinstance(value, float) else str(value).lower()

    for cards, line in zip(sets, run(script, num=1).deals.remarks[0].split("\n"), strict=True):
        known, hand = naive.measures(cards), bl.Hand(cards)
        in_range = 8 <= known["hcp"] <= 11
        expected = [*(known[name] for name in calls), in_range, in_range and known["balanced"]]
        assert line.split() == list(map(as_lua, expected))
        assert line.split()[:-2] == [as_lua(eval(f"h.{name}", {"h": hand})) for name in calls]


def test_the_script_sees_the_deals_that_the_table_holds():
    deals = run("function stats() note(N, E, S, W) end", num=200).deals
    assert deals.remarks.tolist() == [f"{d.N} {d.E} {d.S} {d.W}" for d in deals.itertuples()]


@pytest.mark.parametrize("row", range(4))
def test_tricks_and_cantake_match_dds(row):
    known = pd.read_csv(ROOT / "data" / "dds_plays.csv").iloc[row]
    strain, seat = known.target.split(" by ")
    cards, totals = known.play.split(), known.totals.split()
    leads = dict(lead.split("=") for lead in known.leads.split())
    questions = {f"tricks({seat}, '{strain}', C.new('{card}'))": n for card, n in leads.items()}
    questions[f"tricks('{seat.lower()}', '{strain.lower()}')"] = totals[0]
    for played in range(0, 48, 5):
        position = f"'{seat}', '{strain}', '{' '.join(cards[:played])}'"
        questions[f"tricks({position})"] = totals[played]
        questions[f"cantake({totals[played]}, {position})"] = "true"
        questions[f"cantake({totals[played]} + 1, {position})"] = "false"
    assert shown(", ".join(questions), known.deal).split() == list(questions.values())


@pytest.mark.parametrize("line", ["AD", "KD H8", "x", "u", "KD ut ut"])
def test_an_impossible_play_gives_nil(line):
    assert shown(f"tricks(S, 'S', '{line}'), cantake(1, S, 'S', '{line}')") == "nil nil"


def test_a_lead_that_the_hand_lacks_gives_nil():
    assert shown("tricks(S, 'S', W:D():get(-4)), cantake(1, S, 'S', W * N)") == "nil nil"


def test_tenths_add_up():
    assert shown("C.new('982.QT75.95.AKQ9'):points(4, 3, 2, 1, 0.4, 0.2) >= 12") == "true"


def test_undo():
    pairs = {"SK u": "", "SK x x x ut C2": "C2", "DK x x x D3 x ut": "DK x x x", "SK x ua": ""}
    for undone, plain in pairs.items():
        assert shown(f"tricks(S, 'S', '{undone}')") == shown(f"tricks(S, 'S', '{plain}')") != "nil"


def test_every_global_can_be_overwritten():
    script = """
        hcp, tricks, tostring, type, select, setmetatable, string, table, pairs, S = 1
        function C.twice(set) return 2 * set:hcp() end
        function stats()
            count("points", (N + E + S + W):twice())
            note(#C.new("SA SK"), N:shape(function() return "called" end))
            N = "mine"
        end"""
    simulation = run(script)
    assert simulation.counts.value.tolist() == [80] * 10
    assert set(simulation.deals.remarks) == {"2 called"}


def test_a_saved_hand_keeps_its_cards():
    deals = run("function stats() first = first or N; remark(first) end").deals
    assert set(deals.remarks) == {str(deals.N[0])}


def test_a_script_may_watch_its_own_globals():
    script = """function stats() note(N) end
        setmetatable(_G, {__index = function(_, name) error("no " .. name) end})"""
    deals = run(script).deals
    assert deals.remarks.tolist() == deals.N.astype(str).tolist()
