"""`auction`: the constraint that an auction puts on all four hands."""

from __future__ import annotations

import functools
import json
import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import pandas as pd

from bridgelab.arguments import quoted
from bridgelab.bidding.display import auction_html, auction_text, call_in_words
from bridgelab.bidding.reading import Reading, given_reading, read_calls
from bridgelab.bidding.system import Systems, book_of, systems_of
from bridgelab.bidding.typed_calls import typed_auction
from bridgelab.cards.auction import Auction, alerts_in, alerts_text, as_call
from bridgelab.cards.contract import Contract
from bridgelab.cards.meanings import ANY_HAND, Matcher
from bridgelab.cards.seats import Seat
from bridgelab.constraints.expression import Expression, as_constraint
from bridgelab.constraints.holders import Holder
from bridgelab.constraints.nodes import Calls, Op, Operation, Preset
from bridgelab.errors import InputError, MisuseError
from bridgelab.frames.table import located


class Bidding(Expression):
    """The test that all four hands fit an auction. `auction` makes one.

    >>> bidding = bl.auction("1N-2C; 2H-3N", dealer="S")
    >>> bidding.contract, bidding.dealer
    (Contract('3NT by S'), Seat.S)
    >>> bl.odds(N.spades == 4, given=bidding.N)
    100%, always
    """

    __slots__ = ("_auction", "_python", "_readings", "_tests")

    def __init__(self, auction: Auction, readings: Sequence[Reading], python: str) -> None:
        self._auction, self._readings, self._python = auction, tuple(readings), python
        matchers = {seat: Matcher(Holder(seat)) for seat in Seat}
        self._tests = [
            _call_test(reading, number, matchers[reading.seat])
            for number, reading in enumerate(readings, 1)
            if reading.test is not None or reading.meaning != ANY_HAND
        ]
        words = f"deals, and the bidding goes {auction}" if auction.calls else "deals"
        alerts = {number: each.alert for number, each in enumerate(readings, 1) if each.alert}
        node = _joined(self._tests, Preset(auction.dealer, words, python))
        super().__init__(replace(node, auction=auction, alerts=alerts_text(alerts)))

    @property
    def dealer(self) -> Seat:
        """The seat that made the first call."""
        return self._auction.dealer

    @property
    def contract(self) -> Contract:
        """The contract, with its declarer, as if everyone now passed."""
        return self._auction.contract

    @property
    def calls(self) -> pd.DataFrame:
        """A row for each call, by its number: `seat`, `call`, `meaning` and `source`.

        The meaning is shorthand for all that the call shows and denies. Its source is "rule",
        "guess", "alert", "given" (in `meanings=`), or "none" for a call that was not read.
        """
        rows = [(each.seat.value, each.call, str(each), each.source) for each in self._readings]
        numbers = pd.RangeIndex(1, len(rows) + 1, name="number")
        return pd.DataFrame(rows, index=numbers, columns=["seat", "call", "meaning", "source"])

    def _part(self, seat: Seat) -> Expression:
        tests = [test for test in self._tests if test.preset and test.preset.seat is seat]
        words = "; and ".join(test.preset.words for test in tests if test.preset)
        python = f"{self._python}.{seat}"
        return Expression(_joined(tests, Preset(seat, words or "has any hand", python)))

    N = property(lambda self: self._part(Seat.N), doc="The test of North's calls alone.")
    E = property(lambda self: self._part(Seat.E), doc="The test of East's calls alone.")
    S = property(lambda self: self._part(Seat.S), doc="The test of South's calls alone.")
    W = property(lambda self: self._part(Seat.W), doc="The test of West's calls alone.")

    def __str__(self) -> str:
        return auction_text(self._auction, self._readings)

    def _repr_html_(self) -> str:
        return auction_html(self._auction, self._readings)


def _call_test(reading: Reading, number: int, matcher: Matcher) -> Operation:
    """A call's test, under a name that says which call it is, for messages."""
    test = matcher(reading.meaning) if reading.test is None else reading.test
    verb = {"Pass": "passed", "X": "doubled", "XX": "redoubled"}.get(
        reading.call, f"bid {reading.call}"
    )
    guessed = "guessed as " * (reading.source == "guess")
    words = f"{verb} (call {number}: {guessed}{call_in_words(reading)})"
    python = f"{reading.seat}.shows({json.dumps(str(reading.meaning))})"
    preset = Preset(reading.seat, words, python if reading.test is None else f"({test!r})")
    if type(test.node) is Operation and test.node.op is Op.AND:
        return replace(test.node, preset=preset)
    return Operation(Op.AND, (test.node, test.node), "test", preset)


def _joined(tests: Sequence[Operation], preset: Preset) -> Calls:
    parts = [*map(Expression, tests)] or [Matcher(Holder(preset.seat))(ANY_HAND)]
    whole = functools.reduce(operator.and_, parts).node
    return Calls(Op.AND, (whole, whole), "test", preset, each=tuple(tests))


def auction(
    calls: Any,
    *,
    dealer: object = None,
    system: Systems = "standard",
    meanings: Mapping[str | int, str | Expression] | None = None,
) -> Bidding:
    """The test that all four hands fit an auction, with all that each call shows and denies.

    Args:
        calls: Text such as "1NT P 2C P 2H P 3NT AP", "1N-2C; 2H-3N" or "(1H) X (2H) 2S". Only the
            calls that are written are read, and `AP` adds the closing passes. Or a row of a table,
            whose alerts are used where they are shorthand.
        dealer: The seat of the first call. A row has its own.
        system: "standard", "acol", a path or a `System`; or one for each of "NS" and "EW".
        meanings: Shorthand or a test, to replace all that a call shows and denies. A key is a call
            that occurs once, or a call's number, counting every call from the dealer's first as 1.

    >>> bidding = bl.auction("1NT P 2C P 2H P 3NT AP", dealer="S")
    >>> deals = bl.deal(100, bidding, W="J93.Q84.K9752.86", seed=1)
    >>> deals.N.hand.spades.unique().tolist(), deals.contract[0]
    ([4], '3NT by S')
    """
    made, alerts = _auction_and_alerts(calls, dealer)
    systems = systems_of(system)
    given = _given_readings(made, {} if meanings is None else meanings)
    books = {side: book_of(each) for side, each in systems.items()}
    readings = read_calls(made, books, given, alerts)
    arguments = [json.dumps(str(made)), f'dealer="{made.dealer}"']
    if system != "standard":
        arguments.append(f"system={systems if isinstance(system, Mapping) else systems['NS']!r}")
    if explained := {
        number: str(each) if each.test is None else each.test
        for number, each in enumerate(readings, 1)
        if each.source in ("given", "alert")
    }:
        arguments.append(f"meanings={explained!r}")
    return Bidding(made, readings, f"bl.auction({', '.join(arguments)})")


def _auction_and_alerts(calls: Any, dealer: object) -> tuple[Auction, dict[int, str]]:
    row = _cells_of(calls)
    if not isinstance(text := row.get("auction"), str):
        raise InputError(
            'this row has no auction: give one that has, or calls such as "1NT P 3NT AP"'
        )
    if dealer is None and (dealer := row.get("dealer")) is None:
        raise InputError(f'say who made the first call of {quoted(text)}, as in dealer="S"')
    alerts = row.get("alerts")
    return typed_auction(text, Seat(str(dealer))), alerts_in(str(alerts)) if alerts else {}


def _cells_of(calls: Any) -> dict[Any, Any]:
    """The cells that are not missing, in a row or in what stands for one."""
    if isinstance(calls, pd.DataFrame):
        if len(calls) != 1:
            raise InputError(
                f"auction takes one row, not a table of {len(calls)}: pick one with deals.iloc[0]"
            )
        calls = calls.iloc[0]
    if hasattr(calls, "_asdict"):
        calls = calls._asdict()
    if isinstance(calls, list | tuple) and all(isinstance(call, str) for call in calls):
        calls = " ".join(calls)
    if isinstance(calls, str):
        return {"auction": calls}
    if not isinstance(calls, pd.Series | Mapping):
        raise MisuseError(f'{quoted(calls)} is not an auction: give "1NT P 3NT AP", or a row')
    names = [name for name in ("auction", "alerts", "dealer") if name in calls]
    return {name: calls[name] for name in names if pd.notna(calls[name])}


def _given_readings(made: Auction, meanings: Mapping[Any, Any]) -> dict[int, Reading]:
    if not isinstance(meanings, Mapping):
        raise MisuseError(f'meanings is a dict such as {{"2C": "8+, 6+C"}}, not {quoted(meanings)}')
    given = {}
    for key, meaning in meanings.items():
        with located(f"meanings[{key!r}]"):
            number = _number_of(key, made)
            if number in given:
                raise InputError(f"call {number} already has a meaning")
            seat, call = made.dealer.after(number - 1), made.calls[number - 1]
            if isinstance(meaning, Expression):
                as_constraint("the meaning", meaning)
                given[number] = Reading(seat, call, "given", test=meaning)
            else:
                given[number] = given_reading(seat, call, meaning)
    return given


def _number_of(key: object, made: Auction) -> int:
    if isinstance(key, Integral) and not isinstance(key, bool):
        if not 1 <= int(key) <= len(made.calls):
            raise InputError(f"the calls of {str(made)!r} are numbered 1 to {len(made.calls)}")
        return int(key)
    numbers = [n for n, call in enumerate(made.calls, 1) if call == as_call(str(key).strip())]
    if not numbers:
        raise InputError(f"there is no such call in {str(made)!r}: give a call, or its number")
    if numbers[1:]:
        raise InputError(f"it occurs more than once: give its number, one of {numbers}")
    return numbers[0]
