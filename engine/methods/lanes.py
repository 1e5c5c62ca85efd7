"""Sixteen floats that a kernel keeps in vector registers.

Numba vectorises only long loops, and a loop over a dozen centres is short. LLVM maps these operations to
whatever vector instructions the processor has.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 16
VECTOR = ir.VectorType(ir.FloatType(), LANES)
FIRST_LANE = ir.Constant(ir.IntType(32), 0)


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), VECTOR.as_pointer())


@intrinsic
def zero_lanes(_typing: Any) -> Any:
    return Lanes()(), lambda *_: ir.Constant(VECTOR, None)


@intrinsic
def add_scaled(_typing: Any, total: Any, scale: Any, array: Any, offset: Any) -> Any:
    """`total + scale * array.flat[offset : offset + LANES]` of a C-ordered array that reaches that far."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        total, scale, source, offset = arguments
        loaded = builder.load(_address(context, builder, array, source, offset), align=4)
        scales = builder.insert_element(ir.Constant(VECTOR, None), scale, FIRST_LANE)
        scales = builder.shuffle_vector(scales, scales, ir.VectorType(FIRST_LANE.type, LANES)(None))
        return builder.fadd(total, builder.fmul(scales, loaded, flags=["contract"]), flags=["contract"])

    return Lanes()(total, types.float32, array, types.intp), generate


@intrinsic
def store_sum(_typing: Any, array: Any, offset: Any, one: Any, other: Any) -> Any:
    """`array[offset : offset + LANES] = one + other`; the array must reach that far."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        target, offset, one, other = arguments
        builder.store(builder.fadd(one, other), _address(context, builder, array, target, offset), align=4)

    return types.void(array, types.intp, one, other), generate
