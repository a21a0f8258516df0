"""`played`, against the rules of play and against exact odds."""

import random
from math import comb

import pandas as pd
import pytest

import bridgelab as bl
from bridgelab import E, W
from bridgelab.cards.contract import ALL_TARGETS, as_target
from bridgelab.cards.play import Play

NINE_SPADES = {"N": "AKT98.A42.AK2.32", "S": "7654.KQ3.Q43.AKQ"}
QUEEN_FALLS = "HJ HA H5 H3 SA SQ S4 {} H2 H6 HQ H7 S5 {}"


def fits(row, contract, words):
    """Whether the words can be played, with each x a small card that does not win its trick."""
    try:
        play = Play.start(bl.Deal(row), as_target(contract)).after(words)
    except bl.BridgelabError:
        return False
    winners = {trick.cards[trick.winner.number - trick.leader.number] for trick in play.finished}
    small = [card for word, card in zip(words, play.cards, strict=True) if word == "x"]
    return all(card.rank <= 9 and card not in winners for card in small)


def test_it_passes_just_the_deals_on_which_the_play_is_possible():
    chance, passed = random.Random(1), 0
    for _, row in bl.deal(8, seed=1).iterrows():
        play, words = Play.start(bl.Deal(row), chance.choice(ALL_TARGETS)), []
        for _ in range(chance.randint(8, 30)):
            play = play.after_card(chance.choice([play.legal.cards[0], play.legal.cards[-1]]))
        for number, card in enumerate(play.cards):
            words.append(str(card))
            finished = number < 4 * len(play.finished)
            if finished and fits(row, play.target, [*words[:-1], "x", *play.cards[number + 1 :]]):
                before = Play.start(bl.Deal(row), play.target).after(words[:-1])
                words[-1] = "x" if before.after("x").cards[-1] == card else words[-1]
        # Its neighbours, with two cards swapped, are where a test could be wrong.
        near = []
        for _ in range(60):
            hands = {seat: row[seat] for seat in "NESW"}
            one, other = chance.sample("NESW", 2)
            a, b = chance.choice(hands[one].cards), chance.choice(hands[other].cards)
            near.append(hands | {one: hands[one] - a | b, other: hands[other] - b | a})
        near = bl.frame([{seat: row[seat] for seat in "NESW"}, *near])
        expected = [
            fits(deal, play.target, words)
            and Play.start(bl.Deal(deal), play.target).after(words).seats == play.seats
            for _, deal in near.iterrows()
        ]
        assert bl.played(f"1{play.target}", words)(near).tolist() == expected, words
        passed += sum(expected)
    assert 50 < passed < 400


def test_a_bad_break_costs_no_deals():
    shown = bl.played("7S by S", "HJ HA x x SA D5")
    deals = bl.deal(200, shown, **NINE_SPADES, max_tries=50, seed=1)
    assert W.has("SQ SJ S3 S2 HJ")(deals).all()


@pytest.mark.parametrize("spots", [("S2", "S3"), ("x", "x")])
def test_restricted_choice(spots):
    shown = bl.played("7S by S", QUEEN_FALLS.format(*spots))
    # Of the 18 other unseen cards, East has nine beside the jack, or ten without it.
    both, alone = comb(18, 9), comb(18, 10)
    for keep, share in (
        (None, both / (both + alone)),
        (shown.restricted_choice, both / (both + 2 * alone)),
    ):
        deals = bl.deal(5000, shown, **NINE_SPADES, keep=keep, seed=1)
        assert E.has("SJ")(deals).mean() == pytest.approx(share, abs=0.022)


def test_the_opening_lead_and_fixed_hands_are_not_thinned():
    shown = bl.played("3NT by S", "HJ H2 H9 HQ")
    seen = []

    def keep(deals):
        seen.append(shown.restricted_choice(deals))
        return seen[-1]

    bl.deal(1, shown, N="AKT98.432.AK2.32", S="7654.AKQ.Q43.AKQ", W="HT H8 H7 H6 H5", keep=keep)
    assert set(pd.concat(seen)) == {1}
    seen.clear()
    bl.deal(1, shown, N="AKT98.432.AK2.32", S="HA HK", W="HT H8 H7 H6 H5", keep=keep)
    assert set(pd.concat(seen)) == {1 / 3}


def test_it_reads_as_english_and_as_python():
    shown = bl.played("4S by S", "♥K A x x")
    assert repr(shown) == 'bl.played("4S by S", "HK A x x")'
    assert "East has 1 or more small hearts" in str(shown)


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("", "1 to 52 cards"),
        ("x", "West is on lead"),
        ("HK HA ?", "is not a card"),
        ("HK HA HK", "card 3 of .*West has already played HK"),
        ("H2 x x x", "name the card that won"),
        ("HK HA D2 x H2 H3", "East has shown out of hearts"),
    ],
)
def test_bad_plays(play, message):
    with pytest.raises(bl.BridgelabError, match=message):
        bl.played("4S by S", play)
