import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import NS, S
from bridgelab.cards.shorthand import parse_shorthand


def good(suit):
    return (S.suit(suit).top(3) >= 2) | (S.suit(suit).top(5) >= 3)


MEANINGS = {
    "15-17, balanced, 4+S": S.hcp.between(15, 17) & S.balanced & (S.spades >= 4),
    "15 \N{EN DASH} 17 HCP bal": S.hcp.between(15, 17) & S.balanced,
    "6+H, 5-10, good H": (S.hearts >= 6) & S.hcp.between(5, 10) & good("H"),
    "4S or 4H, 8+": ((S.spades == 4) | (S.hearts == 4)) & (S.hcp >= 8),
    "5S and 4H or 6+ clubs": (S.spades == 5) & (S.hearts == 4) | (S.clubs >= 6),
    "0-1D": S.diamonds <= 1,
    "4+ ♥️, <10": (S.hearts >= 4) & (S.hcp < 10),
    "at least 12, at most 2 spades": (S.hcp >= 12) & (S.spades <= 2),
    "stopper C": S.stopper("C"),
    "not 4333": ~S.has_shape("any 4333"),
    "3=4=x=x": S.has_shape("34xx"),
    "3442": S.has_shape("3=4=4=2"),
    "no 4S": S.spades < 4,
    "not 4S": S.spades != 4,
    "no 4-card major": (S.spades < 4) & (S.hearts < 4),
    "5+ minor": (S.clubs >= 5) | (S.diamonds >= 5),
    "0-3 majors": (S.spades <= 3) & (S.hearts <= 3),
    "5-4": (S.longest >= 5) & (S.nth_longest(2) >= 4),
    "5-4 majors": (S.spades >= 4) & (S.hearts >= 4) & (S.spades + S.hearts >= 9),
    "singleton or void": S.shortest <= 1,
    "no singleton or void": S.shortest >= 2,
    "singleton or void in H": S.hearts <= 1,
    "3 or 4 spades": S.spades.between(3, 4),
    "4 or 5-card major, 1 or 2 aces": (S.spades.between(4, 5) | S.hearts.between(4, 5))
    & S.aces.between(1, 2),
    "no 4-card majors": (S.spades < 4) & (S.hearts < 4),
    "no 4-4 majors": (S.spades < 4) | (S.hearts < 4),
    "(no 4H) or 4S": (S.hearts < 4) | (S.spades == 4),
    "no 5H, rule of 20 or 6S": (S.hearts < 5)
    & ((S.hcp + S.longest + S.nth_longest(2) >= 20) | (S.spades == 6)),
    "no aces, less than 8, a spade stopper": (S.aces == 0) & (S.hcp < 8) & S.stopper("S"),
    "more than 4 clubs": S.clubs > 4,
    "short H, longest S, C < D": (S.hearts < 2) & (S.spades == S.longest) & (S.clubs < S.diamonds),
    "rule of 20": S.hcp + S.longest + S.nth_longest(2) >= 20,
    "2+ of top 3 in H, !SA": (S.suit("H").top(3) >= 2) & S.has("SA"),
    "1 ace, 7- losers, 1.5+ quick tricks": (S.aces == 1)
    & (S.losers <= 7)
    & (S.quick_tricks >= 1.5),
    "2 keycards for H, 5+ points in S": (S.keycards("H") == 2) & (S.suit("S").hcp >= 5),
    "10-12 support points for H": S.support_points("H").between(10, 12),
    "2- !C; 3-5 !D": (S.clubs <= 2) & S.diamonds.between(3, 5),
    "Overcall -- rebiddable !S; 8-17 HCP": (S.spades >= 5) & S.hcp.between(8, 17),
}


@pytest.fixture(scope="module")
def deals():
    return bl.deal(1500, seed=1)


@pytest.mark.parametrize("text", MEANINGS)
def test_shorthand_means_the_same_for_a_seat_a_column_and_a_hand(text, deals):
    expected = MEANINGS[text](deals).tolist()
    assert True in expected
    assert S.shows(text)(deals).tolist() == expected
    assert deals.S.hand.shows(text.upper()).tolist() == expected
    for row in (expected.index(True), expected.index(False)):
        assert deals.S[row].shows(text) is expected[row]
    assert parse_shorthand(str(parse_shorthand(text))) == parse_shorthand(text)


def test_total_points_discount_a_short_suit_with_an_honour():
    assert bl.Hand("AKQ432.K2.5432.2").shows("12 HCP, 14 total points")
    assert bl.Hand("AKQ432.K432.432.").shows("Major suit opening -- 5+ !S; 15 total points")


def test_it_is_spoken_in_english_and_serves_partnerships_and_gaps():
    assert str(S.shows("15-17, 4+S")) == "South has 15 to 17 points and 4 or more spades"
    assert str(NS.shows("8+H")) == "North-South have 8 or more hearts"
    column = pd.Series(["AKQ432.K2.5432.2", None], dtype="hand")
    assert column.hand.shows("not balanced").tolist() == [True, pd.NA]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("15-17, balnced", "'balnced' at character 8 .* did you mean 'balanced'"),
        ("5+ spaeds", "did you mean 'spades'"),
        ("17-15", "lower number first"),
        ("15 H", "at most 13 cards"),
        ("5333", "make 13 cards"),
        ("8+ 4S or 4H", "commas or brackets"),
        ("no 4H or 4S", "'or' at character 7 .* for neither"),
        ("0 or 4 aces", "what each number counts"),
        ("3 or 4+ spades", "what each number counts"),
        ("solid clubs", "not a word of shorthand"),
        ("5+m", '"minor" or "major"'),
        ("25+ together", "only in a system file"),
        ("2 keycards", "name the trump suit"),
        ("stopper", "a suit should come"),
        ("(8+", "close the bracket"),
        ("", "stops too soon"),
        ("__import__('os')", "not a word of shorthand"),
        ("(" * 500 + "8+" + ")" * 500, "20 deep"),
        ("8+, " * 5000, "10,000 characters"),
        (15, "shorthand is text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_shorthand_is_explained(text, message):
    with pytest.raises(bl.BridgelabError, match=message):
        S.shows(text)
