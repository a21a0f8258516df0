"""`from_dealer`: a dealer condition as an ordinary constraint."""

from bridgelab.cards import holding_measures
from bridgelab.constraints.expression import Expression
from bridgelab.constraints.nodes import Lookup, Op
from bridgelab.errors import InputError
from bridgelab.scripts.dealer.arithmetic import joined_tests
from bridgelab.scripts.dealer.parsing import error_at, parse
from bridgelab.scripts.dealer.statements import translate
from bridgelab.scripts.sources import Source


def from_dealer(text: str) -> Expression:
    """The constraint in a condition of `dealer`'s language, for `deal`, `odds` or a table.

    Variables may come before the condition. Of a whole script, the condition and any `predeal`
    are taken. `tricks`, `score` and `imps` work only in `run_dealer`.

    >>> bl.from_dealer("hcp(south) >= 15 and shape(south, any 4333)")
    (S.hcp >= 15) & S.has_shape("any 4333")
    """
    if not isinstance(text, str):
        raise InputError(f'from_dealer takes text such as "hcp(south) >= 15", not {text!r}')
    source = Source("condition", text)
    tree = parse(source)
    for part in tree.iter_subtrees():
        if part.data in ("tricks", "score", "imps"):
            problem = f"{part.data} works only in a whole script: use run_dealer"
            raise error_at(source, part.meta, problem)
    if not any(True for rule in ("condition", "predeal") for _ in tree.find_data(rule)):
        raise InputError(f'{text[:80]!r} has no condition: write one such as "hcp(south) >= 15"')
    program = translate(source, tree)
    test = joined_tests(Op.AND, program.lengths, program.condition)
    for seat, cards in program.predealt.items():
        if cards:
            test = joined_tests(Op.AND, Lookup((seat,), holding_measures.has(cards)), test)
    return Expression(test)
