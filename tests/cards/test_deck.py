import collections
import copy

import pytest
from scipy.stats import chisquare

import bridgelab as bl
from tests.support import BOARD

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def test_a_new_deck_and_both_of_its_spellings():
    deck = bl.Deck()
    assert format(deck, "list") == ", ".join(rank + suit for suit in "CDHS" for rank in RANKS)
    deck.shuffle(1)
    assert (
        deck == bl.Deck(str(deck)) == bl.Deck(f"{deck:list}") == eval(f"bl.{deck!r}") != bl.Deck()
    )
    assert [bl.Card(format(card, "list")) for card in deck] == list(deck)
    deck.sort()
    assert deck == bl.Deck()


def test_shuffles_repeat_by_seed_and_are_even():
    def shuffled(seed):
        deck = bl.Deck("2C 3C 4C 5C")
        deck.shuffle(seed)
        return str(deck)

    orders = collections.Counter(map(shuffled, range(2400)))
    assert shuffled(5) == shuffled(5)
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001


def test_drawing_takes_from_the_top_and_too_much_takes_nothing():
    deck = bl.Deck("AS, 10H, 2C")
    assert (deck.draw(), deck.draw(1), "2C" in deck) == (bl.Card("SA"), [bl.Card("HT")], True)
    for call, cause in [
        (lambda: deck.draw(2), "has 1 cards left"),
        (deck.deal, "four equal hands"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert len(deck) == 1
    with pytest.raises(ValueError, match="SA twice"):
        bl.Deck("AS SA")


@pytest.mark.parametrize(("dealer", "order"), [("W", "NESW"), (bl.N, "ESWN"), ("south", "WNES")])
def test_dealing_starts_on_the_dealers_left(dealer, order):
    deck = bl.Deck()
    deck.shuffle(3)
    cards, deal = deck.cards, deck.deal(dealer=dealer)
    assert [deal[seat] for seat in order] == [bl.Hand(cards[turn::4]) for turn in range(4)]
    assert len(deck) == 0


def test_the_listing():
    deal = bl.Deal(E="AKQT.AKJT74.Q9.Q", N="J9876.Q98.AK.AK2", S="5432.6532.JT8.JT")
    lines = format(deal, "list").splitlines()
    east = "East ( 21 ): QC, 9D, QD, 4H, 7H, 10H, JH, KH, AH, 10S, QS, KS, AS"
    assert [line.split()[0] for line in lines[:4]] == ["North", "East", "South", "West"]
    assert (lines[1], lines[4:]) == (east, [f"The high hand is {east}"])
    assert deal.high_hands == (bl.Seat.E,)
    assert bl.Deal(format(deal, "list")) == deal
    assert bl.Hand(east.partition(":")[2]) == deal.E
    assert f"{bl.Deal(BOARD):.4}|{deal.E:>17}|{bl.Card('SA'):3}" == "N:Q7| AKQT.AKJT74.Q9.Q|SA "


def test_all_who_tie_are_high_hands():
    deal = bl.Deal("N:A... K... .A.. Q...")
    assert deal.high_hands == ("N", "S")
    assert format(deal, "list").splitlines()[4:] == [
        "The high hand is North ( 4 ): AS",
        "The high hand is South ( 4 ): AH",
    ]


def test_students_can_subclass():
    class Shouting(bl.Card):
        def __init__(self, suit, rank):
            super().__init__(suit, rank)

        def __str__(self):
            return f"{self:list}!"

    class Short(bl.Deck):
        card_type = Shouting

        def __init__(self):
            super().__init__(card for card in bl.Deck() if card.rank >= 9)

    class Player(bl.Hand):
        def __init__(self, name, cards):
            super().__init__(cards)
            self.name = name

    deck = Short()
    deck.shuffle(1)
    deck.sort()
    assert str(deck[0]) == "9C!"
    ann = Player("Ann", deck.draw(4))
    assert (ann.name, ann.hcp, deck[0] in deck, deck[0] in ann) == ("Ann", 3, True, False)
    assert ((ann - "SA").name, len(deck.deal().N)) == ("Ann", 5)


def test_a_copy_is_a_deck_of_its_own():
    deck = bl.Deck("AK..2.")
    other = copy.copy(deck)
    other.shuffle(1)
    other.draw()
    assert str(deck) == "D2 SK SA"


def test_a_row_can_be_listed():
    assert (
        bl.Deal(bl.frame(BOARD).iloc[0])
        == bl.Deal(format(bl.Deal(BOARD), "list").lower())
        == bl.Deal(BOARD)
    )
