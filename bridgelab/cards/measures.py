"""The names of the measures, shared by hands, table columns and expressions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bridgelab.arguments import whole_number
from bridgelab.cards import holding_measures, shape_measures
from bridgelab.cards.bits import HOLDINGS
from bridgelab.cards.notation import plain
from bridgelab.cards.seats import Strain, as_suit
from bridgelab.cards.tables import Measure
from bridgelab.errors import InputError

if TYPE_CHECKING:
    from bridgelab.cards.hand import Cards, Holding

Result = TypeVar("Result")


class Measures(Generic[Result]):
    """A subclass says how to apply a measure, and gains all of them."""

    __slots__ = ()

    _suit: Strain | None = None
    """Set after `.suit()`."""

    def _measure(self, measure: Measure) -> Result:
        raise NotImplementedError

    def _narrowed_to(self, suit: str) -> Strain:
        if self._suit not in (None, as_suit(suit)):
            raise InputError(f"this is already one suit, {self._suit}, so it has no suit({suit!r})")
        return as_suit(suit)

    def _possible_holdings(self) -> Iterable[int]:
        return range(HOLDINGS)

    @property
    def hcp(self) -> Result:
        """High-card points: ace 4, king 3, queen 2, jack 1."""
        return self._measure(holding_measures.HCP)

    @property
    def controls(self) -> Result:
        """Ace 2, king 1."""
        return self._measure(holding_measures.CONTROLS)

    def points(self, *weights: float) -> Result:
        """A count of your own, with weights from the ace down: `points(6, 4, 2, 1)`."""
        return self._measure(holding_measures.points(*weights))

    @property
    def quick_tricks(self) -> Result:
        """In each suit: AK 2, AQ 1.5, A or KQ 1, Kx 0.5."""
        return self._measure(holding_measures.QUICK_TRICKS)

    def keycards(self, trumps: str) -> Result:
        """The aces, and the king of `trumps`."""
        return self._measure(holding_measures.keycards(Strain(trumps)))

    @property
    def losers(self) -> Result:
        """In each suit, up to three cards, less the A, the K of two or more, the Q of three."""
        return self._measure(holding_measures.LOSERS)

    @property
    def spades(self) -> Result:
        """The number of spades."""
        return self._measure(holding_measures.suit_length(Strain.S))

    @property
    def hearts(self) -> Result:
        """The number of hearts."""
        return self._measure(holding_measures.suit_length(Strain.H))

    @property
    def diamonds(self) -> Result:
        """The number of diamonds."""
        return self._measure(holding_measures.suit_length(Strain.D))

    @property
    def clubs(self) -> Result:
        """The number of clubs."""
        return self._measure(holding_measures.suit_length(Strain.C))

    @property
    def length(self) -> Result:
        """The number of cards."""
        return self._measure(holding_measures.LENGTH)

    @property
    def longest(self) -> Result:
        """The length of the longest suit."""
        return self.nth_longest(1)

    @property
    def shortest(self) -> Result:
        """The length of the shortest suit."""
        return self.nth_longest(4)

    def nth_longest(self, n: int) -> Result:
        """The length of the longest suit (1), the second longest (2), and so on."""
        return self._measure(shape_measures.nth_longest(whole_number("nth_longest's n", n, 1, 4)))

    def top(self, n: int) -> Result:
        """How many cards are among the top `n` of their suits."""
        return self._measure(holding_measures.top(whole_number("top's n", n, 1, 13)))

    def has(self, cards: Cards) -> Result:
        """Whether all these cards are held: `has("SA SK")`, or `suit("S").has("AK")`."""
        from bridgelab.cards.hand import Hand  # which is itself built on this class

        if self._suit and isinstance(cards, str) and not re.search("[SHDC.]", plain(cards)):
            cards = f"{self._suit} {cards}"
        bits = Hand(cards).bits
        if not bits:
            raise InputError(f'has({cards!r}) names no card: write has("SA") or has("SA SK")')
        return self._measure(holding_measures.has(bits))

    def stopper(self, suit: str | None = None) -> Result:
        """Whether the suit has A, Kx, Qxx or Jxxx. After `.suit()`, it need not be named again."""
        return self._measure(
            holding_measures.stopper(as_suit(self._suit if suit is None else suit))
        )

    def evaluate(self, function: Callable[[Holding], Any]) -> Result:
        """The sum over the suits of `function(holding)`.

        The function is called once for each possible holding, here and now. A holding has the
        measures of a hand and `.ranks` (such as "KJ2"), and answers `"K" in holding`.
        """
        from bridgelab.cards.hand import tabulate  # as above

        return self._measure(tabulate(function, self._possible_holdings()))

    @property
    def balanced(self) -> Result:
        """4333, 4432 or 5332, with the five cards in any suit."""
        return self._measure(shape_measures.balanced())

    @property
    def semibalanced(self) -> Result:
        """Two or more cards in each suit, at most five in a major and six in a minor."""
        return self._measure(shape_measures.semibalanced())

    def has_shape(self, shapes: str) -> Result:
        """Whether the lengths fit, spades first: `has_shape("any 4333 + (54)xx - any 0xxx")`."""
        return self._measure(shape_measures.has_shape(str(shapes)))

    @property
    def lengths(self) -> Result:
        """The suit lengths as text, spades first: "3=5=3=2"."""
        return self._measure(shape_measures.lengths())

    @property
    def pattern(self) -> Result:
        """The suit lengths as text, longest first: "5-3-3-2"."""
        return self._measure(shape_measures.pattern())
