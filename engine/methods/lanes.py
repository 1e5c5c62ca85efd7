"""Sixteen floats that a kernel keeps in vector registers.

Numba vectorises only long loops, and a loop over a dozen centres is short. LLVM maps these operations to
whatever vector instructions the processor has.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
VECTOR = ir.VectorType(ir.FloatType(), LANES)
FIRST_LANE = ir.Constant(ir.IntType(32), 0)


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


@intrinsic
def zero_lanes(_typing: Any) -> Any:
    return Lanes()(), lambda *_: ir.Constant(VECTOR, None)


@intrinsic
def add_scaled(_typing: Any, total: Any, scale: Any, array: Any, offset: Any) -> Any:
    """`total + scale * array.flat[offset : offset + LANES]` of a C-ordered array; 0 past its end."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        total, scale, source, offset = arguments
        source = context.make_array(array)(context, builder, source)
        address, room = builder.gep(source.data, [offset]), builder.sub(source.nitems, offset)
        loaded = cgutils.alloca_once(builder, VECTOR)
        with builder.if_else(builder.icmp_signed(">=", room, room.type(LANES)), likely=True) as (whole, part):
            with whole:
                builder.store(builder.load(builder.bitcast(address, VECTOR.as_pointer()), align=4), loaded)
            with part:
                tail = cgutils.alloca_once_value(builder, ir.Constant(VECTOR, None))
                cgutils.raw_memcpy(builder, tail, address, room, 4)
                builder.store(builder.load(tail), loaded)
        scales = builder.insert_element(ir.Constant(VECTOR, None), scale, FIRST_LANE)
        scales = builder.shuffle_vector(scales, scales, ir.VectorType(FIRST_LANE.type, LANES)(None))
        return builder.fadd(
            total, builder.fmul(scales, builder.load(loaded), flags=["contract"]), flags=["contract"]
        )

    return Lanes()(total, types.float32, array, types.intp), generate


@intrinsic
def store_sum(_typing: Any, array: Any, offset: Any, one: Any, other: Any) -> Any:
    """`array[offset : offset + LANES] = one + other`; the array must reach that far."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        target, offset, one, other = arguments
        address = builder.gep(context.make_array(array)(context, builder, target).data, [offset])
        builder.store(builder.fadd(one, other), builder.bitcast(address, VECTOR.as_pointer()), align=4)

    return types.void(array, types.intp, one, other), generate
