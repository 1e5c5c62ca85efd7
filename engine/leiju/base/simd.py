"""Sixteen floats that a kernel keeps in vector registers.

Numba vectorises only long loops, and a loop over a dozen centres is short. LLVM maps these operations to
whatever vector instructions the processor has.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from leiju.base.arrays import Floats
from leiju.base.jit import inlined, kernel

LANES = 16
VECTOR = ir.VectorType(ir.FloatType(), LANES)
FIRST_LANE = ir.Constant(ir.IntType(32), 0)

operation: Callable[[Any], Any] = intrinsic  # untyped, as callers leave out the first argument


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), VECTOR.as_pointer())


@operation
def zero_lanes(_typing: Any) -> Any:
    return Lanes()(), lambda *_: ir.Constant(VECTOR, None)


@operation
def add_scaled(_typing: Any, total: Any, scale: Any, array: Any, offset: Any) -> Any:
    """`total + scale * array.flat[offset : offset + LANES]` of a C-ordered array that reaches that far."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        total, scale, source, offset = arguments
        loaded = builder.load(_address(context, builder, array, source, offset), align=4)
        scales = builder.insert_element(ir.Constant(VECTOR, None), scale, FIRST_LANE)
        scales = builder.shuffle_vector(scales, scales, ir.VectorType(FIRST_LANE.type, LANES)(None))
        return builder.fadd(total, builder.fmul(scales, loaded, flags=["contract"]), flags=["contract"])

    return Lanes()(total, types.float32, array, types.intp), generate


@operation
def store_sum(_typing: Any, array: Any, offset: Any, one: Any, other: Any) -> Any:
    """`array[offset : offset + LANES] = one + other`; the array must reach that far."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        target, offset, one, other = arguments
        builder.store(builder.fadd(one, other), _address(context, builder, array, target, offset), align=4)

    return types.void(array, types.intp, one, other), generate


@operation
def prefetch(_typing: Any, array: Any, offset: Any) -> Any:
    """Asks for the cache line of `array[offset]`, which need not exist."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address, whole = _address(context, builder, array, *arguments), FIRST_LANE.type
        kind = ir.FunctionType(ir.VoidType(), [address.type, whole, whole, whole])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, whole(0), whole(3), whole(1)])  # to read, to keep, data

    return types.void(array, types.intp), generate


@inlined
def loaded(array: Floats, offset: int) -> Any:
    return add_scaled(zero_lanes(), np.float32(1), array, offset)


@inlined
def safe_lines(n_lines: int, width: int) -> int:
    """How many lines of a 2-D array can be loaded in steps of LANES without running past its end."""
    return max(n_lines - (LANES + width - 2) // width, 0)


def empty_rows(n_lines: int, width: int) -> Floats:
    """An unfilled 2-D array that starts with a cache line, since a load across two is slower."""
    memory = np.empty(n_lines * width + LANES, np.float32)
    start = -np.intp(memory.ctypes.data // 4) % LANES
    return memory[start : start + n_lines * width].reshape(n_lines, width)


_empty_rows = kernel(empty_rows)


@kernel
def aligned(n_lines: int, width: int) -> Floats:
    """`empty_rows`, widened to whole LANES so that every line starts a cache line."""
    return _empty_rows(n_lines, width + -width % LANES)
