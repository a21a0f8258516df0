"""The tree inside an expression, and the ways to walk it.

A tree is plain data. `evaluation` works it out on a table, `program` turns it into instructions for
the dealing kernel, `bounds` serves counting, and `english` and `python_text` spell it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias, TypeVar

import pandas as pd

from bridgelab.cards.auction import Auction
from bridgelab.cards.seats import Seat
from bridgelab.cards.tables import Formula, Kind, Measure, ShapeMeasure

Result = TypeVar("Result")


class Op(IntEnum):
    """What an `Operation` does. Pickles and the kernel hold these numbers."""

    ADD = 0
    SUBTRACT = 1
    MULTIPLY = 2
    DIVIDE = 3
    FLOOR_DIVIDE = 4
    REMAINDER = 5
    POWER = 6
    LESS = 7
    AT_MOST = 8
    GREATER = 9
    AT_LEAST = 10
    EQUAL = 11
    UNEQUAL = 12
    AND = 13
    OR = 14
    NOT = 15
    NEGATE = 16
    ABS = 17
    WHEN = 18


SLACK = 1e-9
"""Numbers this close compare as equal, so that points of 0.1 and 0.2 make 0.3."""

COMPARISONS = {
    Op.LESS: "<",
    Op.AT_MOST: "<=",
    Op.GREATER: ">",
    Op.AT_LEAST: ">=",
    Op.EQUAL: "==",
    Op.UNEQUAL: "!=",
}
INFIX = {
    Op.ADD: "+",
    Op.SUBTRACT: "-",
    Op.MULTIPLY: "*",
    Op.DIVIDE: "/",
    Op.FLOOR_DIVIDE: "//",
    Op.REMAINDER: "%",
    Op.POWER: "**",
    Op.AND: "&",
    Op.OR: "|",
    **COMPARISONS,
}


@dataclass(frozen=True, eq=False)
class Constant:
    value: bool | int | float | str
    kind: Kind


@dataclass(frozen=True, eq=False)
class Lookup:
    """A measure of the cards that one or two seats hold between them."""

    seats: tuple[Seat, ...]
    measure: Measure

    @property
    def kind(self) -> Kind:
        return self.measure.kind


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the user's table."""

    series: "pd.Series[Any]"
    kind: Kind


class Quantity(NamedTuple):
    """A measure of a seat or a partnership, as it is named: it may take several nodes."""

    seats: tuple[Seat, ...]
    measure: Measure | Formula


class Preset(NamedTuple):
    """The name by which a test is spoken and written, in place of its parts."""

    seat: Seat
    words: str
    python: str


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    op: Op
    operands: tuple["Node", ...]
    kind: Kind
    preset: Preset | None = None
    formula: Quantity | None = None
    """The measure that this arithmetic works out, such as `S.zar`, which is its name."""


@dataclass(frozen=True, eq=False, repr=False)
class Calls(Operation):
    """The test that several calls were made: a whole auction, or one seat's part of it.

    The dealer knows an auction by this node.
    """

    each: tuple[Operation, ...] = ()
    """The tests that it joins. Each has a preset, which names one call and its maker."""
    auction: Auction | None = None
    """`None` for one seat's part."""
    alerts: str | None = None
    """The cell for the column `alerts`."""


Node: TypeAlias = Constant | Lookup | Column | Operation
Parts: TypeAlias = Callable[[Node], tuple[Node, ...]]


def operands_of(node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, Operation) else ()


def walk(root: Node, parts_of: Parts = operands_of) -> Iterator[Node]:
    """Each distinct node once, after its operands. No recursion: chains can be very long."""
    seen: set[Node] = set()
    stack = [(root, False)]
    while stack:
        node, ready = stack.pop()
        if ready:
            yield node
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack.extend((operand, False) for operand in reversed(parts_of(node)))


def fold(
    root: Node, visit: Callable[[Node, list[Result]], Result], parts_of: Parts = operands_of
) -> Result:
    """Work up from the leaves, dropping each result after its last use."""
    parts = {node: parts_of(node) for node in walk(root, parts_of)}
    last_user = {part: node for node in parts for part in parts[node]}
    results: dict[Node, Result] = {}
    for node in parts:
        results[node] = visit(node, [results[part] for part in parts[node]])
        for part in parts[node]:
            if last_user[part] is node:
                results.pop(part, None)
    return results[root]


def joined(root: Node, op: Op, *, whole_presets: bool = False) -> list[Node]:
    """The distinct parts that a chain of `op` joins at the top of the tree, from left to right."""
    found, seen, stack = [], set(), [root]
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            if (
                isinstance(node, Operation)
                and node.op is op
                and not (whole_presets and node.preset)
            ):
                stack.extend(reversed(node.operands))
            else:
                found.append(node)
    return found


def clauses(root: Node, *, whole_presets: bool = False) -> list[Node]:
    """The tests that must all hold."""
    return joined(root, Op.AND, whole_presets=whole_presets)


def as_quantity(node: Node) -> Quantity | None:
    """The measure of a seat, or its sum over a partnership, that this node is, if it is one."""
    if own := _own_quantity(node):
        return own
    if isinstance(node, Operation) and node.op is Op.ADD:
        first, second = map(_own_quantity, node.operands)
        if (
            first
            and second
            and first.measure is second.measure
            and len(first.seats) == 1
            and first.measure.kind != "test"
            and not isinstance(first.measure, ShapeMeasure)
            and (first.seats[0].partner,) == second.seats
        ):
            return Quantity(tuple(sorted(first.seats + second.seats)), first.measure)
    return None


def _own_quantity(node: Node) -> Quantity | None:
    if isinstance(node, Lookup):
        return Quantity(node.seats, node.measure)
    return node.formula if isinstance(node, Operation) else None


def seats_of(root: Node) -> frozenset[Seat]:
    return frozenset(seat for node in walk(root) if isinstance(node, Lookup) for seat in node.seats)
