"""`each=`: split a constraint into one for each value of one or two expressions."""

import itertools
import math

from bridgelab.arguments import quoted
from bridgelab.constraints.building import all_of, leaf, operation
from bridgelab.constraints.expression import Expression, as_question
from bridgelab.constraints.nodes import Node, Op
from bridgelab.constraints.values import possible_numbers, possible_texts
from bridgelab.dealing.methods import sampler_from, survey_of
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.stream import Sampler, deal_batches
from bridgelab.errors import InputError, MisuseError, NoDealsError
from bridgelab.work.chunks import StopFlag

MOST_VALUES = 600
"""The most that one expression may have: enough for the 560 shapes."""
MOST_GROUPS = 2000
"""The most pairs of values that two may have."""
SEARCH_TRIES = 10**6
"""How long to look for a value that counting can neither find nor rule out."""


def listed_expressions(each: object) -> list[Expression]:
    """The one or two expressions of `each=`, checked."""
    listed = list(each) if isinstance(each, list | tuple) else [each]
    if len(listed) not in (1, 2):
        raise MisuseError(
            "each takes one expression or a list of two, as in each=[N.hcp, N.longest], "
            f"not {quoted(each)}"
        )
    return [Expression(as_question("each", expression)) for expression in listed]


def group_tests(expressions: list[Expression], where: Node | None, pack: Pack) -> list[Node]:
    """A constraint for each value or pair of values, in order. Some may fit no deal."""
    choices = [_value_tests(expression) for expression in expressions]
    if len(choices) == 2:  # a value that is impossible alone need not be tried in each pair
        choices = [
            [t for t in tests if survey_of(all_of(where, t), pack).best] for tests in choices
        ]
    if (count := math.prod(map(len, choices))) > MOST_GROUPS:
        raise InputError(
            f"each={expressions!r} has {count:,} pairs of values, and the limit is "
            f"{MOST_GROUPS:,}: narrow them with a test, or group them with // or bl.when"
        )
    return [all_of(where, *tests) for tests in itertools.product(*choices)]


def sampler_if_found(test: Node, pack: Pack, seed: int, threads: int) -> Sampler | None:
    """A sampler for one group, if counting or a short search shows that some deal is in it."""
    found = survey_of(test, pack)
    if found.best is None:
        return None
    sampler = sampler_from(found, test, pack)
    if not found.exact:
        first = deal_batches(
            sampler, seed, range(1), max_tries=SEARCH_TRIES, threads=threads, stop=StopFlag()
        )
        try:
            list(first)
        except NoDealsError:
            return None
    return sampler


def _value_tests(expression: Expression) -> list[Node]:
    node = expression.node
    if node.kind == "test":
        return [operation(Op.NOT, node), node]
    values = sorted(possible_texts(node)) if node.kind == "text" else possible_numbers(node)
    if values is None or len(values) > MOST_VALUES:
        raise InputError(
            f"each={expression!r} may have over {MOST_VALUES} values, which is the limit: "
            "group them with // or bl.when, as in each=S.kaplan_rubens // 1"
        )
    return [operation(Op.EQUAL, node, leaf(value)) for value in values]
