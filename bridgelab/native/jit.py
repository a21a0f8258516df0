"""The decorators that every compiled function uses.

Numba copies unset options from whichever caller is compiled first, so each sets them all.
Without the runtime (`_nrt=False`) nothing is reference-counted, and nothing can be allocated.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba

from bridgelab.native.cache import attach_cache

Function = TypeVar("Function", bound=Callable[..., Any])

Record: TypeAlias = Any
"""One element of a structured array. It reaches compiled code as a single pointer."""

_COMMON: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def kernel(purpose: str) -> Callable[[Function], Function]:
    """Compile and cache a function that Python calls. `purpose` is named while it compiles."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(**_COMMON, forceinline=False)(function)
        attach_cache(dispatcher, purpose)
        return cast(Function, dispatcher)

    return decorate


def helper(function: Function) -> Function:
    """Compile a function into its callers. Calling it from Python would crash."""
    return _internal(function, forceinline=True)


def subroutine(function: Function) -> Function:
    """Compile a function that stays a real call, because it is recursive or seldom reached.

    A recursive call must have exactly the types of the first call: write `int64(0)`, not `0`.
    Otherwise the process that loads it from the cache crashes.
    """
    return _internal(function, forceinline=False)


def spliced(function: Function) -> Function:
    """Paste a function into its caller before typing, so that it may call that caller back."""
    return _internal(function, forceinline=False, inline="always")


def _internal(function: Function, **options: Any) -> Function:
    return cast(Function, numba.njit(**_COMMON, no_cpython_wrapper=True, **options)(function))
