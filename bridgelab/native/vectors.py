"""Vectors of 16-bit numbers that compiled code holds in registers and works on at once."""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, overload, register_model

from bridgelab.native.intrinsics import WORD, operation

WIDTH = 16
VECTOR_BYTES = 2 * WIDTH

Vector: TypeAlias = Any

_LANES = ir.VectorType(ir.IntType(16), WIDTH)
_WIDE_LANES = ir.VectorType(ir.IntType(32), WIDTH)


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _LANES)


@operation(gives=_VECTOR)
def vector_at(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _LANES.as_pointer()), align=2)


@operation(takes=(types.int64, _VECTOR), gives=types.void)
def put_vector(builder: Any, address: Any, vector: Any) -> None:
    builder.store(vector, builder.inttoptr(address, _LANES.as_pointer()), align=2)


@operation(takes=_VECTOR, gives=_VECTOR)
def rectified(builder: Any, vector: Any) -> Any:
    """With 0 in place of each negative number."""
    return builder.select(builder.icmp_signed(">", vector, _LANES(None)), vector, _LANES(None))


@operation(takes=_VECTOR)
def dot(builder: Any, left: Any, right: Any) -> Any:
    products = builder.mul(builder.sext(left, _WIDE_LANES), builder.sext(right, _WIDE_LANES))
    total = cgutils.get_or_insert_function(
        builder.module,
        ir.FunctionType(ir.IntType(32), [_WIDE_LANES]),
        f"llvm.vector.reduce.add.v{WIDTH}i32",
    )
    return builder.sext(builder.call(total, [products]), WORD)


@operation(takes=_VECTOR, gives=_VECTOR)
def _sum(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


@overload(operator.add, strict=False)  # type: ignore[untyped-decorator]
def _add(left: Any, right: Any) -> Any:
    return (lambda left, right: _sum(left, right)) if left == right == _VECTOR else None
