"""A digest of everything that goes into a compiled function, and of nothing else."""

import dis
import enum
import hashlib
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np

_OURS = ("bridgelab", "benchmarks")


def fingerprint(function: Any) -> str:
    """Digest a Numba function's code, with the functions and constants that it reaches.

    Comments, docstrings and code that only Python runs play no part. This folder counts whole,
    because Numba finds its types and operators by registration and not by name.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    for part in _parts(function, set()):
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return digest.hexdigest()


def _parts(value: Any, seen: set[Any]) -> Iterator[object]:
    """Describe a value in pieces that are the same in every process."""
    if hasattr(value, "_defn"):  # an intrinsic
        yield from _parts(value._defn, seen)
    elif hasattr(value, "py_func"):  # compiled, with its options
        yield sorted(value.targetoptions.items())
        yield from _parts(value.py_func, seen)
    elif isinstance(value, types.FunctionType) and value.__module__.startswith(_OURS):
        yield value.__qualname__
        if value not in seen:
            seen.add(value)
            captured = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from _parts((value.__defaults__, *captured), seen)
            yield from _code_parts(value.__code__, value.__globals__, seen)
    elif isinstance(value, np.ndarray):
        yield from (value.dtype, value.shape, value.tobytes())
    elif isinstance(value, tuple):
        yield from (len(value), getattr(value, "_fields", ()))
        for member in value:
            yield from _parts(member, seen)
    elif isinstance(value, enum.EnumType):
        yield dict(value.__members__)
    elif isinstance(value, int | float | str | np.generic | np.dtype | None):
        yield value
    else:
        yield getattr(value, "__name__", type(value).__name__), getattr(value, "_fields", ())


def _code_parts(code: types.CodeType, scope: dict[str, Any], seen: set[Any]) -> Iterator[object]:
    yield code.co_varnames
    loaded = None
    for step in dis.get_instructions(code):
        yield step.opname
        if step.opname == "LOAD_GLOBAL":
            loaded = scope.get(step.argval, step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(loaded, types.ModuleType):
            loaded = getattr(loaded, step.argval)
        else:
            loaded = step.argval
        if isinstance(loaded, types.CodeType):
            yield from _code_parts(loaded, scope, seen)
        else:
            yield from _parts(loaded, seen)
