"""A tree as the Python that builds it."""

import json
import math

from bridgelab.constraints.nodes import (
    COMPARISONS,
    INFIX,
    Column,
    Constant,
    Node,
    Op,
    Operation,
    as_quantity,
    fold,
)

# How tightly each form binds in Python.
_COMPARISON, _OR, _AND, _SUM, _PRODUCT, _PREFIX, _POWER, _ATOM = range(8)
_BINDING = {
    **dict.fromkeys(COMPARISONS, _COMPARISON),
    **dict.fromkeys((Op.MULTIPLY, Op.DIVIDE, Op.FLOOR_DIVIDE, Op.REMAINDER), _PRODUCT),
    Op.OR: _OR,
    Op.AND: _AND,
    Op.ADD: _SUM,
    Op.SUBTRACT: _SUM,
    Op.POWER: _POWER,
}
_LONGEST = 100_000
"""Text is cut off here: parts that are used many times over can spell out to any length."""


def as_python(root: Node) -> str:
    return fold(root, _spell)[0]


def _spell(node: Node, operands: list[tuple[str, int]]) -> tuple[str, int]:
    if isinstance(node, Constant):
        value = node.value
        if isinstance(value, float) and math.isinf(value):
            return f'float("{value}")', _ATOM
        text = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
        return text, _PREFIX if text.startswith("-") else _ATOM
    if quantity := as_quantity(node):
        return f"{''.join(quantity.seats)}.{quantity.measure.call}", _ATOM
    if isinstance(node, Column):
        return f"<column {node.series.name}>", _ATOM
    assert isinstance(node, Operation)
    if node.preset:
        return node.preset.python, _ATOM
    if node.op in (Op.ABS, Op.WHEN):
        name = "abs" if node.op is Op.ABS else "bl.when"
        return f"{name}({', '.join(_bound(operand, 0) for operand in operands)})", _ATOM
    if node.op in (Op.NOT, Op.NEGATE):
        return ("~" if node.op is Op.NOT else "-") + _bound(operands[0], _PREFIX), _PREFIX
    if _is_between(node):
        (value, _, low), (_, _, high) = (
            text.rpartition(sign)
            for (text, _), sign in zip(operands, (" >= ", " <= "), strict=True)
        )
        return f"{value}.between({low}, {high})", _ATOM
    binding = _BINDING[node.op]
    left = _bound(operands[0], binding + (binding in (_COMPARISON, _POWER)))
    return f"{left} {INFIX[node.op]} {_bound(operands[1], binding + 1)}", binding


def _is_between(node: Operation) -> bool:
    """Whether it is what `between` makes of a plain measure and two numbers."""
    match node.op, *node.operands:
        case (
            Op.AND,
            Operation(Op.AT_LEAST, (value, Constant(low))),
            Operation(Op.AT_MOST, (same, Constant(high))),
        ):
            return value is same and as_quantity(value) is not None and float(low) <= float(high)
    return False


def _bound(operand: tuple[str, int], needed: int) -> str:
    text, binding = operand
    if len(text) > _LONGEST:
        return "..."
    return text if binding >= needed else f"({text})"
