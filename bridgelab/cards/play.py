"""The rules of play, and the notation for a line of play."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, Self, TypeAlias

from bridgelab.cards.bits import RANK_LETTERS, SUIT_LETTERS
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Target
from bridgelab.cards.deal import Deal
from bridgelab.cards.hand import Hand
from bridgelab.cards.notation import plain
from bridgelab.cards.seats import Seat
from bridgelab.errors import ImpossiblePlayError, InputError, MisuseError

Line: TypeAlias = str | Card | Iterable[str | Card]

_SPACED_CARD = re.compile("(?<!\\w)([♠♥♦♣♤♡♢♧])\ufe0f? (?=[AKQJTXakqjtx1-9]0?\\b)")
"""A lone symbol and then a rank, as in "♦ K", is one card."""


@dataclass(frozen=True)
class Play:
    """A deal part-way through the play."""

    target: Target
    hands: tuple[int, ...]
    """The bits of North, East, South and West when the current trick began."""
    leader: Seat
    trick: tuple[Card, ...] = ()
    declarer_tricks: int = 0

    @classmethod
    def start(cls, deal: Deal, target: Target) -> Self:
        return cls(target, deal.bits, target.declarer.lho)

    @property
    def tricks_left(self) -> int:
        """Counting the current one."""
        return self.hands[0].bit_count()

    @property
    def declarer_side_leads(self) -> bool:
        return self.leader.side == self.target.declarer.side

    @property
    def to_play(self) -> Seat:
        return self.leader.after(len(self.trick))

    @property
    def hand(self) -> Hand:
        """The cards of the seat to play."""
        return Hand.from_bits(self.hands[self.to_play.number])

    @property
    def legal(self) -> Hand:
        return self._following() or self.hand

    def after_card(self, card: Card) -> Self:
        if card not in self.hand:
            self._impossible(f"does not hold {card}")
        if card not in self.legal:
            self._impossible(f"must follow to {self.trick[0].suit.full_name}")
        trick = (*self.trick, card)
        if len(trick) < 4:
            return replace(self, trick=trick)
        best = max(trick, key=lambda c: (c.suit is self.target.strain, c.suit is trick[0].suit, c))
        winner = self.leader.after(trick.index(best))
        gone = Hand(trick).bits
        return replace(
            self,
            hands=tuple(hand & ~gone for hand in self.hands),
            leader=winner,
            trick=(),
            declarer_tricks=self.declarer_tricks + (winner.side == self.target.declarer.side),
        )

    def after(self, line: Line, *, undo: bool = False) -> Self:
        """Play a line such as "DA x Q": each word is a card, a suit, a rank or x.

        With `undo`, the words u, ut and ua take back a card, a trick and the whole line.
        """
        text = as_text(line)
        words = plain(_SPACED_CARD.sub(r"\1", text)).split()
        requests = [None if undo and word in _UNDOS else _request(word, text) for word in words]
        plays = [self]
        for number, (word, request) in enumerate(zip(words, requests, strict=True), 1):
            try:
                if request is None:
                    del plays[len(plays) - _cards_undone(word, plays) :]
                else:
                    plays.append(plays[-1].after_card(plays[-1]._choose(*request)))
            except ImpossiblePlayError as error:
                raise ImpossiblePlayError(
                    f"cannot play {word}, card {number} of {text!r}: {error}"
                ) from None
        return plays[-1]

    def _following(self) -> Hand:
        return self.hand.suit(self.trick[0].suit) if self.trick else Hand()

    def _choose(self, suit: str | None, rank: str | None) -> Card:
        if not self.tricks_left:
            raise ImpossiblePlayError("all the cards have been played")
        if suit and rank:
            return Card(suit, rank)
        if rank:
            matching = [card for card in self.legal.cards if str(card)[1] == rank]
            if len(matching) != 1:
                self._impossible(f"can play {'more than one' if matching else 'no'} {rank}")
            return matching[0]
        cards = (self.hand.suit(suit) if suit else self._following()).cards
        if not cards:
            self._impossible("has none of that suit" if suit or self.trick else "is on lead")
        return cards[0]

    def _impossible(self, reason: str) -> NoReturn:
        raise ImpossiblePlayError(f"{self.to_play.full_name}, with {self.hand}, {reason}")


def as_text(line: Line) -> str:
    if not isinstance(line, Iterable | Card):
        raise MisuseError(f'a play is text such as "DA x Q", or cards, not {line!r}')
    return str(line) if isinstance(line, str | Card) else " ".join(map(str, line))


_UNDOS = ("U", "UT", "UA")
_REQUESTS = {
    word: (suit or None, None if rank in "X" else rank)
    for suit in (*SUIT_LETTERS, "")
    for rank in (*RANK_LETTERS, "X", "")
    for word in (suit + rank, rank + suit)
}


def _request(word: str, text: str) -> tuple[str | None, str | None]:
    """The suit and rank that a word asks for; `None` where it leaves them open."""
    if word not in _REQUESTS:
        raise InputError(
            f"{word!r} in the play {text!r} is not a card: write DA for a card, D for the lowest "
            "diamond, Q for a rank, or x for the lowest card of the suit led"
        )
    return _REQUESTS[word]


def _cards_undone(word: str, plays: Sequence[Play]) -> int:
    """`plays` holds the position before the line, and after each of its cards."""
    played = len(plays) - 1
    count = {"U": 1, "UT": len(plays[-1].trick) or 4, "UA": played}[word]
    if count > played:
        raise ImpossiblePlayError("there is nothing to take back")
    return count
