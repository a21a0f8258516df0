import pytest

from tests.constraints.test_expressions import NAMES


@pytest.mark.parametrize(
    ("code", "english"),
    [
        ("S.hcp.between(15, 17) & S.balanced", "South is balanced and has 15 to 17 points"),
        (
            "(W.diamonds == 7) & (E.spades < 1)",
            "West has exactly 7 diamonds and East has no spades",
        ),
        (
            "(NS.hcp > 24) & (NS.spades >= 8)",
            "North-South have 25 or more points and 8 or more spades",
        ),
        ("(S.spades >= 5) | (S.hearts >= 5)", "South has 5 or more spades or 5 or more hearts"),
        (
            "~S.balanced & ~EW.has('SA') & (S.clubs <= 1)",
            "South is not balanced and has at most 1 club; and East-West do not have the ♠A",
        ),
        (
            "(N.hcp >= 10) & (N.balanced | (N.longest >= 6))",
            "North has 10 or more points and (North is balanced or has 6 or more cards in the "
            "longest suit)",
        ),
        (
            "N.shows('12-14, no 5 card major')",
            "North has 12 to 14 points and neither 5 or more hearts nor 5 or more spades",
        ),
        ("E.suit('H').top(3) >= 2", "East has 2 or more of the top 3 cards in hearts"),
        ("NS.stopper('H')", "North has a stopper in hearts or South has a stopper in hearts"),
        ("N.has_shape('any 4333 + 55xx')", "North has the shape (any 4333 or 55xx)"),
        (
            "(S.spades != 4) & ~bl.presets.passes(N)",
            "South does not have exactly 4 spades and North would open",
        ),
        (
            "N.balanced & ((S.hcp >= 10) | (S.spades >= 5))",
            "North is balanced and (South has 10 or more points or 5 or more spades)",
        ),
        (
            "N.hcp + N.spades > S.hcp",
            "North's points plus North's spades is more than South's points",
        ),
        (
            "bl.when(S.hcp >= 16, '3NT', S.hcp >= 14, '2NT', 'Pass')",
            "3NT if South has 16 or more points, otherwise 2NT if South has 14 or more points, "
            "otherwise Pass",
        ),
        (
            "bl.presets.weak_two(S, 'H') & ~bl.presets.silent(W, over='H')",
            "South would open a weak two in hearts and West would not stay silent over hearts",
        ),
    ],
)
def test_english_and_python(code, english):
    expression = eval(code, NAMES)
    assert str(expression) == english
    assert str(eval(repr(expression), NAMES)) == english
