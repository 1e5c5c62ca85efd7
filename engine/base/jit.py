"""How kernels are compiled: cached on disk and free of the GIL."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered for SIMD, the same way on every run; infinities keep their meaning.
FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}


def kernel(function: Function) -> Function:
    return numba.njit(cache=True, nogil=True, fastmath=FAST_MATH, error_model="numpy")(function)


def inlined(function: Function) -> Function:
    """A small operation that only kernels call."""
    return numba.njit(inline="always", fastmath=FAST_MATH, error_model="numpy")(function)
