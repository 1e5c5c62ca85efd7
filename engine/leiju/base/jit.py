"""How kernels are compiled: cached on disk and free of the GIL."""

import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeVar, cast
from uuid import uuid4

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic
from numba.core.runtime import rtsys
from numba.cpython import hashing  # noqa: F401  (defines symbols that a kernel may link to)
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered for SIMD, the same way on every run; infinities keep their meaning.
FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}

# Kernels are read from any of these and written to the first that allows it. Packages ship the first filled.
CACHE_FOLDERS = (
    [Path(os.environ["NUMBA_CACHE_DIR"])]
    if os.environ.get("NUMBA_CACHE_DIR")
    else [Path(__file__).parent / "__pycache__" / "kernels", user_cache_path("leiju", False) / "kernels"]
)


def kernel(function: Function) -> Function:
    dispatcher: Any = numba.njit(nogil=True, fastmath=FAST_MATH, error_model="numpy")(function)
    dispatcher._cache = KernelCache(dispatcher)
    return dispatcher


def inlined(function: Function) -> Function:
    """A small operation that only kernels call."""
    return cast(Function, numba.njit(inline="always", fastmath=FAST_MATH, error_model="numpy")(function))


class KernelCache(caching.NullCache):
    """Keeps each compiled signature in a file named after everything that went into it.

    Numba's own cache watches only the kernel's source file, so it misses a change to a helper or a constant
    in another, and it ignores a folder that it cannot write to.
    """

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def load_overload(self, signature: tuple, context: Any) -> Any:
        # Loading needs only the runtime. Numba would import its whole compiler too, and SciPy's BLAS with it.
        rtsys.initialize(context)
        name = self._file_name(signature)
        for folder in CACHE_FOLDERS:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return compiler.CompileResult._rebuild(context, *pickle.loads((folder / name).read_bytes()))
        return None

    def save_overload(self, signature: tuple, compiled: Any) -> None:
        # The last part serves only kernels that hold Python objects, and would import much of the compiler.
        content = serialize.dumps((*compiled._reduce()[:-1], ()))
        for folder in CACHE_FOLDERS:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                draft = folder / uuid4().hex  # Another process may be compiling the same kernel.
                draft.write_bytes(content)
                draft.replace(folder / self._file_name(signature))
                return

    def _file_name(self, signature: tuple) -> str:
        machine = self.dispatcher.targetctx.codegen().magic_tuple()
        versions = sys.implementation.cache_tag, numba.__version__, np.__version__
        arguments = [(str(argument), getattr(argument, "fields", ())) for argument in signature]
        recipe = machine, versions, sorted(FAST_MATH), arguments, list(_ingredients(self.dispatcher, set()))
        digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
        return f"{self.dispatcher.__module__}.{self.dispatcher.__name__}-{digest[:20]}.nbc"


def _ingredients(value: Any, seen: set[Any]) -> Iterator[object]:
    """The bytecode and constants that Numba builds into a kernel that refers to `value`."""
    if isinstance(value, Dispatcher | _Intrinsic) and value not in seen:
        seen.add(value)
        function = inspect.unwrap(value)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        for part in (function.__defaults__, *cells, *_parts(function.__code__, function.__globals__)):
            yield from _ingredients(part, seen)
    elif isinstance(value, tuple):
        for part in value:
            yield from _ingredients(part, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.tolist()
    elif isinstance(value, int | float | str | bytes | np.generic | type | None):
        yield value, getattr(value, "_fields", ())


def _parts(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        yield from _parts(constant, namespace) if isinstance(constant, CodeType) else [constant]
    named = [namespace[name] for name in code.co_names if name in namespace]
    modules = [vars(value) for value in named if isinstance(value, ModuleType)]
    yield from named + [module[name] for module in modules for name in code.co_names if name in module]
