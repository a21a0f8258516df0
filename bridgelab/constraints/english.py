"""A tree as a bridge player would say it."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bridgelab.arguments import series_of
from bridgelab.cards.seats import Seat
from bridgelab.cards.tables import Formula
from bridgelab.constraints.nodes import (
    COMPARISONS,
    Column,
    Constant,
    Node,
    Op,
    Operation,
    Quantity,
    as_quantity,
    fold,
    joined,
    operands_of,
)

_LONGEST = 10_000
_VERBS = {
    Op.ADD: "plus",
    Op.SUBTRACT: "minus",
    Op.MULTIPLY: "times",
    Op.DIVIDE: "divided by",
    Op.FLOOR_DIVIDE: "divided, rounding down, by",
    Op.REMAINDER: "modulo",
    Op.POWER: "to the power",
    Op.LESS: "is less than",
    Op.AT_MOST: "is at most",
    Op.GREATER: "is more than",
    Op.AT_LEAST: "is at least",
    Op.EQUAL: "is",
    Op.UNEQUAL: "is not",
}
_PLURAL_VERBS = {"has": "have", "is": "are", "does": "do"}


class _Phrase(NamedTuple):
    """Part of a sentence. With a subject, `words` start with a verb; without, they stand alone."""

    words: str
    subject: str = ""
    compound: bool = False
    """Whether it needs brackets inside another."""
    noun: str = ""
    """What it ends by counting, if it does."""
    opposite: str = ""
    """The words that deny it, if it is a list of things of which its subject has one."""

    def __str__(self) -> str:
        verb, _, rest = self.words.partition(" ")
        if "-" in self.subject:
            return f"{self.subject} {_PLURAL_VERBS.get(verb, verb)} {rest}"
        return f"{self.subject} {self.words}".strip()

    def inside(self) -> str:
        text = str(self)
        return "..." if len(text) > _LONGEST else f"({text})" if self.compound else text


class _Range(NamedTuple):
    """The test that a count lies between two whole numbers."""

    amount: Quantity
    low: float
    high: float


def in_english(root: Node) -> str:
    return str(fold(root, _phrase, _parts))


def all_in_english(tests: Sequence[Node]) -> str:
    return in_english(Operation(Op.AND, tuple(tests), "test"))


def _parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Operation) and (node.preset or node.formula):
        return ()
    if isinstance(node, Operation) and node.op in (Op.AND, Op.OR):
        return tuple(joined(node, node.op, whole_presets=True))
    return operands_of(node)


def _phrase(node: Node, parts: list[_Phrase]) -> _Phrase:
    if isinstance(node, Constant):
        always = {True: "always", False: "never"}
        return _Phrase(always[bool(node.value)] if node.kind == "test" else str(node.value))
    if isinstance(node, Column):
        return _Phrase(f"the column {node.series.name}")
    if quantity := as_quantity(node):
        subject = _subject(quantity.seats)
        if quantity.measure.kind == "test":
            return _Phrase(quantity.measure.words, subject)
        return _Phrase(f"{subject}'s {quantity.measure.words}")
    assert isinstance(node, Operation)
    if node.preset:
        return _Phrase(node.preset.words, node.preset.seat.full_name)
    if node.op is Op.AND:
        return _series(_with_ranges_merged(_parts(node), parts), "and")
    if node.op is Op.OR:
        return _either(parts)
    if span := _as_range(node):
        return _range_phrase(span)
    if node.op is Op.UNEQUAL and (span := _as_range(replace(node, op=Op.EQUAL))):
        return _negation(_range_phrase(span))
    return _negation(parts[0]) if node.op is Op.NOT else _formula(node, parts)


def _formula(node: Operation, parts: list[_Phrase]) -> _Phrase:
    if node.op is Op.WHEN:
        test, chosen, otherwise = parts
        rest = str(otherwise) if otherwise.noun == "choice" else otherwise.inside()
        return _Phrase(
            f"{chosen.inside()} if {test.inside()}, otherwise {rest}", "", True, "choice"
        )
    counted = [
        f"(1 if {part.inside()})" if operand.kind == "test" else part.inside()
        for operand, part in zip(node.operands, parts, strict=True)
    ]
    if len(parts) == 1:
        words = f"{'minus' if node.op is Op.NEGATE else 'the size of'} {counted[0]}"
        return _Phrase(words, compound=True)
    # A sum needs no brackets on the left of another, nor beside a comparison.
    if parts[0].noun == "sum" and (node.op in COMPARISONS or node.op in (Op.ADD, Op.SUBTRACT)):
        counted[0] = parts[0]._replace(compound=False).inside()
    words = f"{counted[0]} {_VERBS[node.op]} {counted[1]}"
    is_sum = node.op in (Op.ADD, Op.SUBTRACT)
    return _Phrase(words, "", node.op not in COMPARISONS, "sum" if is_sum else "")


def _either(parts: list[_Phrase]) -> _Phrase:
    """Join phrases with "or". If one seat has each thing, the opposite is "neither ... nor"."""
    either = _series(parts, "or")
    things = [re.match("has (?!no |neither )(.*)", part.words) for part in parts]
    if len(parts) == 1 or not either.subject or not all(things):
        return either
    return either._replace(opposite="has neither " + " nor ".join(t[1] for t in things if t))


def _negation(part: _Phrase) -> _Phrase:
    if part.opposite:
        return _Phrase(part.opposite, part.subject)
    verb, _, rest = part.words.partition(" ")
    if part.subject and not part.compound and verb in ("is", "has", "would"):
        opposite = "does not have" if verb == "has" else f"{verb} not"
        if rest.startswith("neither "):
            either = rest.removeprefix("neither ").replace(" nor ", " or ")
            return _Phrase(f"has {either}", part.subject, compound=True)
        if rest.startswith("not "):
            return _Phrase(f"{verb} {rest.removeprefix('not ')}", part.subject)
        if rest.startswith("no "):
            return _Phrase(f"has 1 or more {rest.removeprefix('no ')}", part.subject)
        return _Phrase(f"{opposite} {rest}", part.subject)
    return _Phrase(f"it is not so that {part.inside()}", compound=True)


def _series(parts: list[_Phrase], conjunction: str) -> _Phrase:
    """Join phrases with "and" or "or", naming each seat once and saying "has" once."""
    if len(parts) == 1:
        return parts[0]
    by_subject: dict[object, list[_Phrase]] = {}
    for place, part in enumerate(parts):
        simple = part.subject and not part.compound
        by_subject.setdefault(part.subject if simple else place, []).append(part)
    groups = [_one_subject(group, conjunction) for group in by_subject.values()]
    if len(groups) == 1:
        return groups[0]._replace(compound=True)
    texts = [group.inside() for group in groups]
    if len(parts) == 2 and parts[0].subject and parts[0].noun == parts[1].noun != "":
        texts[1] = texts[1].replace(f" or more {parts[1].noun}", " or more")
    if len(groups) == len(parts):
        return _Phrase(series_of(texts, conjunction), compound=True)
    return _Phrase(f"{'; '.join(texts[:-1])}; {conjunction} {texts[-1]}", compound=True)


def _one_subject(parts: list[_Phrase], conjunction: str) -> _Phrase:
    if len(parts) == 1:
        return parts[0]
    ordered = sorted((part.words for part in parts), key=lambda words: words.startswith("has "))
    texts = []
    for has, group in itertools.groupby(ordered, key=lambda words: words.startswith("has ")):
        words = list(group)
        texts += ["has " + series_of([text[4:] for text in words], conjunction)] if has else words
    return _Phrase(series_of(texts, conjunction), parts[0].subject)


def _with_ranges_merged(tests: Sequence[Node], parts: list[_Phrase]) -> list[_Phrase]:
    merged: dict[object, _Phrase | _Range] = {}
    for test, part in zip(tests, parts, strict=True):
        span = _as_range(test)
        key = (span.amount.seats, span.amount.measure) if span else test
        if span and isinstance(earlier := merged.get(key), _Range):
            span = _Range(span.amount, max(span.low, earlier.low), min(span.high, earlier.high))
        if span and span.low <= span.high:
            merged[key] = span
        else:
            merged[test] = part
    return [_range_phrase(item) if isinstance(item, _Range) else item for item in merged.values()]


def _as_range(node: Node) -> _Range | None:
    if not isinstance(node, Operation) or node.op not in COMPARISONS or node.op is Op.UNEQUAL:
        return None
    amount, limit = as_quantity(node.operands[0]), node.operands[1]
    if not (amount and isinstance(limit, Constant) and amount.measure.kind in ("whole", "real")):
        return None
    value = float(limit.value)
    if node.op in (Op.LESS, Op.GREATER):
        if amount.measure.kind != "whole" or not value.is_integer():
            return None
        value += 1 if node.op is Op.GREATER else -1
    low = -math.inf if node.op in (Op.LESS, Op.AT_MOST) else value
    return _Range(amount, low, math.inf if node.op in (Op.GREATER, Op.AT_LEAST) else value)


def _range_phrase(span: _Range) -> _Phrase:
    measure, low, high = span.amount.measure, span.low, span.high
    noun = measure.words
    if high == 0 and low <= 0 and not isinstance(measure, Formula) and measure.table.min() >= 0:
        amount = "none" if noun.startswith("of ") else "no"
    elif low == high:
        amount = f"exactly {low:g}"
    elif high == math.inf:
        amount = f"{low:g} or more"
    else:
        amount = f"at most {high:g}" if low == -math.inf else f"{low:g} to {high:g}"
    if amount in ("exactly 1", "at most 1") and not noun.startswith("of "):
        noun = re.sub(r"\b(?<!-)([a-z]+)s\b", r"\1", noun, count=1)  # the first plural
    return _Phrase(f"has {amount} {noun}", _subject(span.amount.seats), noun=noun)


def _subject(seats: Sequence[Seat]) -> str:
    return "-".join(seat.full_name for seat in seats)
