"""Comparing a position with a group of stored patterns at once, with vector instructions.

`solver/compiled/patterns.py` gives the layout of a group.
"""

from typing import Any

from llvmlite import ir

from bridgelab.native.intrinsics import WORD, operation

GROUP = 4
"""How many patterns are compared at once."""
BOUND_SHIFT = 60
"""Where a pattern's words hold its bounds on the tricks."""


@operation()
def matches(builder: Any, address: Any, sides: Any, pairs: Any, need: Any) -> Any:
    """A bit for each pattern in a group that fits the position and settles `need`."""
    row = ir.VectorType(WORD, GROUP)
    rows = builder.inttoptr(address, row.as_pointer())

    def spread(value: Any) -> Any:
        first = builder.insert_element(row(None), value, WORD(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), GROUP)(None))

    their_sides, their_pairs, masks = (
        builder.load(builder.gep(rows, [WORD(index)]), align=8) for index in range(3)
    )
    differences = builder.or_(
        builder.xor(their_sides, spread(sides)), builder.xor(their_pairs, spread(pairs))
    )
    fits = builder.icmp_unsigned("==", builder.and_(differences, masks), row(None))
    bound = spread(builder.shl(need, WORD(BOUND_SHIFT)))
    settles = builder.or_(
        builder.icmp_unsigned(">=", their_sides, bound),
        builder.icmp_unsigned("<", their_pairs, bound),
    )
    return builder.zext(builder.bitcast(builder.and_(fits, settles), ir.IntType(GROUP)), WORD)
