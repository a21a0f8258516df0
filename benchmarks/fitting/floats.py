"""Rows of `WIDTH` floats that compiled code holds in registers."""

import operator

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, overload, register_model

from bridgelab.native.intrinsics import WORD, operation
from bridgelab.native.vectors import WIDTH

_LANES = ir.VectorType(ir.FloatType(), WIDTH)


class _RowType(types.Type):
    pass


_ROW = _RowType("FloatRow")
register_model(_RowType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _pointer(builder, address, row):
    return builder.gep(builder.inttoptr(address, _LANES.as_pointer()), [row])


@operation(gives=_ROW)
def get(builder, address, row):
    """A row of the array at an address."""
    return builder.load(_pointer(builder, address, row), align=4)


@operation(takes=(types.int64, types.int64, _ROW), gives=types.void)
def put(builder, address, row, values):
    builder.store(values, _pointer(builder, address, row), align=4)


@operation(takes=types.float32, gives=_ROW)
def spread(builder, number):
    first = builder.insert_element(_LANES(None), number, WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))


@operation(takes=_ROW, gives=_ROW)
def gated(builder, values, gates):
    """The values where the gates are positive, and 0 elsewhere."""
    return builder.select(builder.fcmp_ordered(">", gates, _LANES(None)), values, _LANES(None))


@operation(takes=_ROW, gives=types.float32)
def total(builder, values):
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _LANES])
    add = cgutils.get_or_insert_function(
        builder.module, kind, f"llvm.vector.reduce.fadd.v{WIDTH}f32"
    )
    return builder.call(add, [ir.FloatType()(0), values], fastmath=("reassoc",))


def _define(symbol, instruction):
    @operation(takes=_ROW, gives=_ROW)
    def apply(builder, left, right):
        return getattr(builder, instruction)(left, right)

    @overload(symbol)
    def _(left, right):
        return (lambda left, right: apply(left, right)) if left == right == _ROW else None


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
