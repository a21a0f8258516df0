"""From what was entered to the deals that it describes: as a test, in English and as code."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from bridgelab.bidding.auction import Bidding
from bridgelab.cards.auction import call_symbols
from bridgelab.cards.bits import HAND_SIZE, SUIT_SYMBOLS
from bridgelab.cards.hand import Hand
from bridgelab.cards.notation import HandText, card_names, dotted, read_hand
from bridgelab.cards.seats import SEATS, SIDE_NAMES, SIDES, SUITS, Seat
from bridgelab.constraints import holders
from bridgelab.constraints.english import all_in_english, in_english
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.holders import Holder
from bridgelab.constraints.nodes import Node, Op, Operation, clauses
from bridgelab.dealing.deal import deal
from bridgelab.dealing.fixed_hands import pack_and_test
from bridgelab.dealing.pack import Pack
from bridgelab.errors import InputError, collected_warnings
from bridgelab.scripts.dealer_export import as_dealer
from bridgelab.single_dummy.played import Played, played
from bridgelab.widgets.model.workbench.auctions import bidding_of, contract_of, system_title
from bridgelab.widgets.model.workbench.fields import all_of, any_of, fit_of, in_range, kind_of_hand
from bridgelab.widgets.model.workbench.mistakes import Mistakes
from bridgelab.widgets.model.workbench.python_code import keywords, literal
from bridgelab.widgets.model.workbench.setup import Setup

_HONOURS = 5


class Condition(NamedTuple):
    """One entry that a deal must fit."""

    field: str
    variable: str
    """Its name in the code. Conditions with one name are joined there."""
    test: Expression
    python: str
    english: list[str]


class Seating(NamedTuple):
    """What the dealer makes of a description."""

    pack: Pack
    test: Node | None
    warnings: list[str]


@dataclass(frozen=True)
class Described:
    """The deals that a question is about."""

    setup: Setup
    hands: dict[Seat, str]
    """As they were typed, for the seats that have any cards."""
    conditions: list[Condition]
    alternatives: dict[str, Expression] = field(default_factory=dict)
    """By their fields: the kinds of hand of any seat that has more than one."""

    def narrowed(self, conditions: list[Condition]) -> "Described":
        return replace(self, conditions=[*self.conditions, *conditions])

    @functools.cached_property
    def test(self) -> Expression | None:
        """All but the fixed cards."""
        return all_of(condition.test for condition in self.conditions)

    @property
    def bidding(self) -> Bidding | None:
        return next((c.test for c in self.conditions if isinstance(c.test, Bidding)), None)

    @functools.cached_property
    def seating(self) -> Seating:
        with collected_warnings() as warnings:
            pack, test = pack_and_test("where", self.test, tuple(map(self.hands.get, SEATS)))
        return Seating(pack, test, warnings)

    @property
    def whole(self) -> Expression | None:
        """With the fixed cards as tests too."""
        cards = {seat: read_hand(text) for seat, text in self.hands.items()}
        named = [Holder(seat).has(Hand.from_bits(h.bits)) for seat, h in cards.items() if h.bits]
        is_plain = not self.seating.warnings and not any(any(h.xs) for h in cards.values())
        return all_of([*named, self.test if is_plain else self._beyond_named_cards()])

    def english(self) -> list[str]:
        held = [_held(seat, read_hand(text)) for seat, text in self.hands.items()]
        return [*held, *(sentence for one in self.conditions for sentence in one.english)]

    def deal(self, count: int, seed: int) -> pd.DataFrame:
        """The first deals of the seed."""
        keep = self._played.restricted_choice if self._played is not None else None
        with collected_warnings():  # the feedback has shown them
            return deal(count, self.test, **self._options(), keep=keep, seed=seed, progress=False)

    def dealing_code(self, count: int, seed: int) -> str:
        """The call that does as `deal` does, after `definitions`."""
        arguments = [str(count), self.test_code, *keywords(**self._options())]
        arguments += ["keep=shown.restricted_choice"] * (self._played is not None)
        return f"bl.deal({', '.join(filter(None, arguments))}, seed={seed})"

    @property
    def test_code(self) -> str:
        return " & ".join(dict.fromkeys(condition.variable for condition in self.conditions))

    def definitions(self) -> list[str]:
        """A line of Python for each variable of `test_code`."""
        lines = []
        for variable, group in itertools.groupby(self.conditions, lambda one: one.variable):
            texts = [condition.python for condition in group]
            joined = " & ".join(f"({text})" for text in texts) if texts[1:] else texts[0]
            lines.append(f"{variable} = {joined}")
        return lines

    def dealer_script(self) -> str:
        """The same deals in dealer's language, or an error that says what it lacks."""
        if self._played is not None:
            raise InputError("dealer's language cannot weigh deals by restricted choice")
        pack, test = self.seating.pack, self._beyond_named_cards()
        dealer = self.setup.dealer if self.bidding is None else self.bidding.dealer
        named = [cards & ~pack.stand_ins for cards in pack.fixed]
        return as_dealer(None if test is None else test.node, named, dealer, self.setup.vul)

    @property
    def _played(self) -> Played | None:
        return next((c.test for c in self.conditions if isinstance(c.test, Played)), None)

    def _options(self) -> dict[str, Any]:
        dealer = self.setup.dealer if self.bidding is None else ""
        options = [*self.hands.items(), ("dealer", dealer), ("vul", self.setup.vul)]
        return {str(name): value for name, value in options if value}

    def _beyond_named_cards(self) -> Expression | None:
        """The dealer's own test, and one for the x's of a whole hand, which it deals otherwise."""
        tests = [None if self.seating.test is None else Expression(self.seating.test)]
        for seat, text in self.hands.items():
            hand = read_hand(text)
            for suit in SUITS if hand.size == HAND_SIZE and any(hand.xs) else ():
                holding, named = Holder(seat).suit(suit), Hand.from_bits(hand.bits).suit(suit)
                tests.append(holding.length == len(named) + hand.xs[suit.number])
                tests.append(holding.top(_HONOURS) == named.top(_HONOURS))
        return all_of(tests)


def describe(setup: Setup, mistakes: Mistakes) -> Described:
    """Read the entries that the set-up's question uses, leaving out any that has a mistake."""
    conditions: list[Condition] = []
    alternatives: dict[str, Expression] = {}
    if setup.question != "lesson":  # whose topics have auctions of their own
        with mistakes.at("auction"):
            conditions += auction_condition(setup.auction, setup, mistakes, "auction")
    if setup.question == "lines" and setup.play.strip():
        with mistakes.at("play"):
            shown = played(contract_of(setup), setup.play)
            said = [f"The play has gone {setup.play.strip()}."]
            conditions.append(Condition("play", "shown", shown, repr(shown), said))
    for seat in SEATS:
        with mistakes.at(f"{seat}.shows"):
            shorthand = setup.seat(seat).shows
            conditions += shows_condition(seat, shorthand, f"{seat}.shows", seat.full_name.lower())
        conditions += _fields_condition(seat, setup, mistakes, alternatives)
    for side in SIDES:
        holder, entered = getattr(holders, side), getattr(setup, side)
        with mistakes.at(f"{side}.points"):
            conditions += _side_condition(side, "points", in_range(holder.hcp, entered.points, 40))
        with mistakes.at(f"{side}.fit"):
            conditions += _side_condition(side, "fit", fit_of(holder, entered))
    return Described(setup, _hands(setup, mistakes), conditions, alternatives)


def auction_condition(text: str, setup: Setup, mistakes: Mistakes, place: str) -> list[Condition]:
    """The condition of some typed calls; none if there are no calls."""
    if not text.strip():
        return []
    meanings = setup.meanings if place == "auction" else {}
    bidding = bidding_of(text, setup, meanings, mistakes)
    calls = bidding.calls
    bid = " ".join(map(call_symbols, calls["call"])).replace(" Pass" * 3, ", all pass")
    said = [f"{bidding.dealer.full_name} deals, and the bidding goes {bid}."]
    if (systems := setup.systems).NS != "standard" or systems.EW != "standard":
        ours, theirs = system_title(systems.NS), system_title(systems.EW)
        said.append(f"North-South play {ours}, and East-West {theirs}.")
    for row in calls[calls["source"] == "given"].to_dict("records"):
        caller = Seat(row["seat"]).full_name
        said.append(f"{caller}'s {call_symbols(row['call'])} shows {row['meaning']}.")
    return [Condition(place, "bidding", bidding, repr(bidding), said)]


def shows_condition(seat: str, shorthand: str, place: str, variable: str) -> list[Condition]:
    """The condition of a line of shorthand; none if it is blank."""
    if not shorthand.strip():
        return []
    test = getattr(holders, seat).shows(shorthand)
    return [Condition(place, variable, test, f"{seat}.shows({literal(shorthand)})", _said(test))]


def holdings(hand: HandText) -> list[str]:
    """The ranks and x's of each suit, from spades down."""
    named = dotted(hand.bits).split(".")
    return [ranks + "x" * xs for ranks, xs in zip(named, reversed(hand.xs), strict=True)]


def spoken(hand: HandText) -> str:
    suits = zip(reversed(SUITS), holdings(hand), strict=True)
    return " ".join(suit.symbol + ranks for suit, ranks in suits if ranks)


def _held(seat: Seat, hand: HandText) -> str:
    """Part of a hand is easily taken for the whole of its suits, so say that it is not."""
    more = HAND_SIZE - hand.size
    rest = f", and {more} more card{'s' * (more > 1)} of any suit" * bool(more)
    return f"{seat.full_name} holds {spoken(hand)}{rest}."


def _hands(setup: Setup, mistakes: Mistakes) -> dict[Seat, str]:
    hands: dict[Seat, HandText] = {}
    for seat in SEATS:
        with mistakes.at(f"{seat}.cards"):
            hand = read_hand(setup.seat(seat).cards)
            if hand.size > HAND_SIZE:
                raise InputError(f"{seat.full_name} has {hand.size} cards, but a hand holds 13")
            hands[seat] = hand
            if any(hand.xs) and hand.size < HAND_SIZE - 1:
                mistakes.warnings += _open_lengths(seat, hand, setup)
    for one, other in itertools.combinations(hands, 2):
        with mistakes.at(f"{other}.cards", f"{one}.cards"):
            if shared := card_names(hands[one].bits & hands[other].bits, SUIT_SYMBOLS):
                raise InputError(f"{one.full_name} and {other.full_name} both have {shared}")
    return {seat: setup.seat(seat).cards for seat, hand in hands.items() if hand.size}


def _open_lengths(seat: Seat, hand: HandText, setup: Setup) -> list[str]:
    """Whoever writes AJxx means four cards. Warn that it fixes no length, until more is said."""
    if setup.seat(seat).shows.strip():
        return []
    suits = zip(reversed(SUITS), holdings(hand), strict=True)
    lengths = ", ".join(f"{len(ranks)}{suit}" for suit, ranks in suits if ranks)
    return [
        f"{seat.full_name} may be dealt more cards in any suit. For exactly {spoken(hand)}, "
        f'type "{lengths}" in the box beside the cards'
    ]


def _fields_condition(
    seat: Seat, setup: Setup, mistakes: Mistakes, alternatives: dict[str, Expression]
) -> Iterator[Condition]:
    """A kind of hand with nothing filled in is passed over."""

    def kinds(group: str) -> dict[str, Expression]:
        parts = {f"{seat}.{group}.{n}": p for n, p in enumerate(getattr(setup.seat(seat), group))}
        tests = {at: kind_of_hand(Holder(seat), part, mistakes, at) for at, part in parts.items()}
        return {at: test for at, test in tests.items() if test is not None}

    allowed, excluded = kinds("any_of"), kinds("none_of")
    alternatives |= allowed if len(allowed) > 1 else {}
    whole = all_of([any_of(allowed.values()), *(~test for test in excluded.values())])
    if whole is not None:
        said = [
            f"{'Or ' * bool(n)}{' '.join(_said(test))}" for n, test in enumerate(allowed.values())
        ]
        said += [f"But not if {' '.join(_said(test))}" for test in excluded.values()]
        yield Condition(f"{seat}.any_of", seat.full_name.lower(), whole, repr(whole), said)


def _side_condition(side: str, name: str, test: Expression | None) -> Iterator[Condition]:
    if test is not None:
        variable = SIDE_NAMES[side].lower().replace("-", "_")
        yield Condition(f"{side}.{name}", variable, test, repr(test), _said(test))


def _said(test: Expression) -> list[str]:
    """Say a test in sentences. A choice gets one of its own, where it needs no brackets."""
    parts = clauses(test.node, whole_presets=True)
    choices = [part for part in parts if isinstance(part, Operation) and part.op is Op.OR]
    plain = [part for part in parts if part not in choices]
    texts = [*([all_in_english(plain)] if plain else []), *map(in_english, choices)]
    return [re.sub(r"\b(\d+) to \1\b", r"\1", f"{t[0].upper()}{t[1:]}.") for t in texts]
