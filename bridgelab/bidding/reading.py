"""Read each call: as it was explained, else by rule, else naturally, else not at all."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bridgelab.bidding.hand_sets import (
    EVERY_CELL,
    Cells,
    close_cells,
    hands_of,
    hands_passing,
    rough_chance,
    some_hand_fits,
)
from bridgelab.bidding.natural import guesses
from bridgelab.bidding.rule_book import RuleBook
from bridgelab.bidding.rules import explanation, ruling
from bridgelab.cards.auction import Auction
from bridgelab.cards.meanings import (
    ANY_HAND,
    AllOf,
    Count,
    Meaning,
    all_of,
    conjuncts,
    negated,
    terms_of,
)
from bridgelab.cards.seats import Seat
from bridgelab.cards.shorthand import NAME_ENDS, named, parse_shorthand
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import seats_of
from bridgelab.errors import InputError

Source = Literal["given", "alert", "rule", "guess", "none"]

LEAST_KEPT = 1e-3
"""Once a call is outside the system, a reading must keep about this share of the deals."""
LEAST_ACCEPTED = 3e-5
"""And with all the calls before it, about this share of the dealer's tries must fit."""
ABSURD = 1e-6
"""Below this share of the dealer's tries, even a run of rules gives way."""


@dataclass(frozen=True, eq=False)
class Reading:
    """What one call says of its maker's hand."""

    seat: Seat
    call: str
    source: Source
    name: str = ""
    shows: Meaning = ANY_HAND
    denies: tuple[tuple[str, Meaning], ...] = ()
    """The calls that were not made, and what each would have shown."""
    test: Expression | None = None
    """A meaning that was given as a test, and not in shorthand."""
    alert: str = ""
    """What to record in the column `alerts`."""

    @functools.cached_property
    def meaning(self) -> Meaning:
        """All that it shows and denies, apart from `test`."""
        return all_of([self.shows, *(negated(meaning) for _, meaning in self.denies)])

    @functools.cached_property
    def cells(self) -> Cells:
        if self.test is None:
            return hands_of(self.meaning).maybe
        is_own = seats_of(self.test.node) == {self.seat}
        return hands_passing(self.test.node).maybe if is_own else EVERY_CELL

    def __str__(self) -> str:
        return named(self.name, self.meaning) if self.test is None else str(self.test)


def read_calls(
    auction: Auction,
    books: Mapping[str, RuleBook | None],
    given: Mapping[int, Reading],
    alerts: Mapping[int, str],
) -> list[Reading]:
    """A reading of each call. `given` and `alerts` go by the number of the call, from 1."""
    # Where a position is named only by its last calls, a rule with no name is a rule of thumb. It
    # says little about players who are seen to bid outside the system, so there a guess is better.
    for by_system in (True, False):
        reader = _Reader(given, by_system=by_system)
        for number, call in enumerate(auction.calls, 1):
            seat = auction.dealer.after(number - 1)
            choices = reader.choices(seat, call, books[seat.side], alerts.get(number, ""))
            reading = given.get(number) or next(filter(reader.is_possible, choices))
            if by_system and books[seat.side] and reading.source in ("guess", "none"):
                break
            reader.accept(reading)
        else:
            break
    return reader.readings if given else _without_absurdities(reader.readings)


def _without_absurdities(readings: list[Reading]) -> list[Reading]:
    """Leave unread the rules and guesses that only a freak deal could fit along with the rest.

    The other readings stay as they are, so a deal that `bid` bids this way still fits.
    """
    while (share := _share_accepted(readings)) < ABSURD:
        looser = [
            [*readings[:place], Reading(each.seat, each.call, "none"), *readings[place + 1 :]]
            for place, each in enumerate(readings)
            if each.source in ("rule", "guess")
        ]
        # Of the losses that would be enough, take the one that leaves most said.
        enough = [each for each in looser if _share_accepted(each) >= LEAST_ACCEPTED]
        best = (
            min(enough, key=_chance_of_deal)
            if enough
            else max(looser, key=_share_accepted, default=readings)
        )
        if _share_accepted(best) <= share:
            break
        readings = best
    return readings


def _seat_meanings(readings: list[Reading]) -> list[Meaning]:
    return [all_of(each.meaning for each in readings[turn::4]) for turn in range(4)]


def _share_accepted(readings: list[Reading]) -> float:
    """Roughly the share of the dealer's tries that fit. It draws them knowing no honours."""
    meanings = _seat_meanings(readings)
    drawn = rough_chance(*(hands_of(meaning).maybe for meaning in meanings))
    fitting = rough_chance(*map(close_cells, meanings))
    return drawn.of_deal and drawn.of_try * fitting.of_deal / drawn.of_deal


def _chance_of_deal(readings: list[Reading]) -> float:
    return rough_chance(*map(close_cells, _seat_meanings(readings))).of_deal


def given_reading(seat: Seat, call: str, shorthand: str, source: Source = "given") -> Reading:
    """The reading of a call that some shorthand explains."""
    name, shows = shorthand.rpartition(NAME_ENDS.strip())[0].strip(), parse_shorthand(shorthand)
    return Reading(seat, call, source, name, shows, alert=named(name, shows))


class _Reader:
    def __init__(self, given: Mapping[int, Reading], *, by_system: bool) -> None:
        self._by_system = by_system
        """Whether every call is taken to follow the system."""
        self.readings: list[Reading] = []
        self._cells = dict.fromkeys(Seat, EVERY_CELL)
        self._promised = list(given.values())
        """The user's meanings, which no guess may contradict, even one of an earlier call."""

    def accept(self, reading: Reading) -> None:
        self.readings.append(reading)
        self._cells[reading.seat] &= reading.cells

    def choices(
        self, seat: Seat, call: str, book: RuleBook | None, alert: str
    ) -> Iterator[Reading]:
        """The ways to read the next call, from the best."""
        usual = self._usual(seat, call, book)
        if alert:
            best = next(self._usual(seat, call, book), None)
            if not (best and " ".join(alert.split()) == best.alert):
                yield from _by_alert(seat, call, alert, best)
        yield from usual
        yield Reading(seat, call, "none")

    def _usual(self, seat: Seat, call: str, book: RuleBook | None) -> Iterator[Reading]:
        """The readings by rule, and then the guesses."""
        calls = tuple([reading.call for reading in self.readings])
        rules = book and book.rules(calls, self._cells[seat.partner])
        if book and rules:
            is_trusted = self._by_system or book.has_position(calls)
            if is_trusted or any(rule.name for rule in rules if rule.call == call):
                found = ruling(rules, call, self._cells[seat])
                if found and (is_trusted or found.name):
                    yield Reading(seat, call, "rule", *found, alert=explanation(rules, call))
        if book or call != "Pass":  # a side with no system passes whatever it holds
            shown = [self._cells[seat.after(step)] for step in range(4)]
            yield from (Reading(seat, call, "guess", "", m) for m in guesses(calls, call, shown))

    def is_possible(self, reading: Reading) -> bool:
        """Whether some deal can fit this reading and those before it; if in doubt, enough deals."""
        if reading.meaning == ANY_HAND:
            return True
        promised = self._promised if reading.source == "guess" else []
        before = dict(self._cells)
        for each in promised:
            before[each.seat] &= each.cells
        after = {**before, reading.seat: before[reading.seat] & reading.cells}
        own = [e.meaning for e in (*self.readings, *promised, reading) if e.seat is reading.seat]
        if not some_hand_fits(AllOf(tuple(own)), after[reading.seat]):
            return False
        if after == before:
            return True
        chance = rough_chance(*after.values())
        # A run of rules is kept however rare it is, since `bid` could have made it.
        if reading.source == "alert" or (self._by_system and reading.source == "rule"):
            return chance.of_deal > 0
        least = LEAST_KEPT * rough_chance(*before.values()).of_deal
        return chance.of_deal > least and chance.of_try > LEAST_ACCEPTED


def _by_alert(seat: Seat, call: str, alert: str, usual: Reading | None) -> Iterator[Reading]:
    """Read those of an alert's parts, between semicolons, that are shorthand."""
    name, _, words = alert.rpartition(NAME_ENDS.strip())
    parts = []
    for part in words.split(";"):
        with contextlib.suppress(InputError):
            if not _is_unclear(part, meaning := parse_shorthand(part)):
                parts.append(meaning)
    if parts:
        shows = all_of(parts)
        if usual and _is_only_points(shows):  # "15-17" for 1NT leaves the shape unsaid
            shape = (part for part in conjuncts(usual.shows) if not _has_points(part))
            shows = all_of([shows, *shape])
        yield Reading(seat, call, "alert", name.strip(), shows, alert=alert)


def _is_unclear(words: str, meaning: Meaning) -> bool:
    """Whether it is bare small numbers, which in an alert count cards or aces, and not points."""
    is_bare = not any(map(str.isalpha, words.lower().replace("or", "")))
    terms = terms_of(meaning)
    return is_bare and all(_is_points(t) and (t.high or t.low) <= 5 for t in terms)  # type: ignore[union-attr]


def _is_points(term: Meaning) -> bool:
    return isinstance(term, Count) and term.what.endswith("points") and not term.suit


def _is_only_points(meaning: Meaning) -> bool:
    return meaning != ANY_HAND and all(map(_is_points, terms_of(meaning)))


def _has_points(meaning: Meaning) -> bool:
    return any(map(_is_points, terms_of(meaning)))
