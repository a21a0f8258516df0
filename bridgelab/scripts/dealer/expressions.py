"""Translate the expressions in a script's tree."""

from typing import Any

from lark import Token, Transformer_NonRecursive, v_args

from bridgelab.cards import four_cs, holding_measures, shape_measures
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract, Target
from bridgelab.cards.seats import Seat, Strain
from bridgelab.errors import InputError
from bridgelab.scripts.dealer import arithmetic, functions
from bridgelab.scripts.dealer.arithmetic import Term
from bridgelab.scripts.dealer.draws import Draws
from bridgelab.scripts.dealer.functions import measured


@v_args(inline=True)
class Expressions(Transformer_NonRecursive[Token, Any]):
    """Translates expressions. Each public method gets the translated parts of its grammar rule."""

    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
        self._draws = Draws()
        self._counts = dict(functions.COUNTS)
        self._variables: dict[str, Term] = {}

    def number(self, digits: str) -> Term:
        return arithmetic.number(int(digits))

    def variable(self, name: str) -> Term:
        if name not in self._variables:
            raise InputError(f"{name} is used in its own definition")
        return self._draws.afresh(self._variables[name])

    def definition(self, name: str, value: Term) -> None:
        self._variables[name] = value

    def bracketed(self, inner: Term) -> Term:
        return inner

    def binary(self, left: Term, symbol: str, right: Term) -> Term:
        return arithmetic.binary(left, symbol, right)

    def prefix(self, symbol: str, operand: Term) -> Term:
        return arithmetic.prefix(symbol, operand)

    def choice(self, test: Term, chosen: Term, otherwise: Term) -> Term:
        return arithmetic.choice(test, chosen, otherwise)

    def suit_length(self, suit: str, seat: str) -> Term:
        return measured(Seat(seat), holding_measures.suit_length(Strain(suit)))

    def count(self, word: str, seat: str, suit: str | None) -> Term:
        measure = self._counts[functions.count_name(word)]
        return measured(Seat(seat), measure, Strain(suit) if suit else None)

    def quality(self, seat: str, suit: str) -> Term:
        return measured(Seat(seat), four_cs.SUIT_QUALITY, Strain(suit))

    def cccc(self, seat: str) -> Term:
        return functions.cccc(Seat(seat))

    def hascard(self, seat: str, card: str) -> Term:
        return measured(Seat(seat), holding_measures.has(Card(card).bits))

    def shape(self, sign: str | None, any_order: str | None, lengths: str) -> str:
        cards = sum(int(length) for length in lengths if length != "x")
        if cards > 13 or (cards < 13 and "x" not in lengths):
            raise InputError(f"the shape {lengths} has {cards} cards, but a hand has 13")
        exact = lengths if "x" in lengths else "=".join(lengths)
        return f"{'-' if sign == '-' else '+'} {f'any {lengths}' if any_order else exact}"

    def shapes(self, seat: str, *terms: str) -> Term:
        if terms[0].startswith("-"):
            raise InputError(f"there is nothing to take {terms[0][2:]} from: start with xxxx")
        return measured(Seat(seat), shape_measures.has_shape(" ".join(terms)[2:]))

    def tricks(self, _: str, seat: str, strain: str) -> Term:
        return functions.tricks(Target(Strain(strain), Seat(seat)))

    def score(self, _: str, vul: str, contract: str, taken: Term) -> Term:
        return functions.score(Contract(contract.removeprefix("x")), vul == "vul", taken)

    def imps(self, _: str, difference: Term) -> Term:
        return functions.imps(difference)

    def rnd(self, limit: Term) -> Term:
        return self._draws.below(limit)
