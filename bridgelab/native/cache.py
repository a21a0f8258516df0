"""A compile cache that notices a change in any kernel source, and says when it is compiling."""

import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core import caching

PACKAGE = Path(__file__).parent.parent
KERNEL_FOLDERS = ("cards", "native", "constraints", "dealing", "solver")
"""The folders whose functions or constants end up in compiled code."""

_caching: Any = caching  # private and untyped


@functools.cache
def source_stamp() -> str:
    """Numba stamps a function with its own file only, and so misses a change in a callee."""
    digest = hashlib.sha256()
    for folder in KERNEL_FOLDERS:
        for path in sorted((PACKAGE / folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


class _DiskCache(_caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], purpose: str) -> None:
        super().__init__(function)
        self._purpose = purpose
        self._cache_file = _caching.IndexDataCacheFile(
            self.cache_path, self._impl.filename_base, source_stamp()
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        compiled = super().load_overload(signature, context)
        if compiled is None:
            _announce(self._purpose, "This takes some seconds, and happens only once.")
        return compiled


class _NoCache(_caching.NullCache):  # type: ignore[misc]
    def __init__(self, purpose: str) -> None:
        self._purpose = purpose

    def load_overload(self, signature: Any, context: Any) -> None:
        _announce(self._purpose, "To keep the result, set NUMBA_CACHE_DIR to a writable folder.")


def attach_cache(dispatcher: Any, purpose: str) -> None:
    """Cache a Numba function on disk, or run it uncached where no folder can be written."""
    try:
        dispatcher._cache = _DiskCache(dispatcher.py_func, purpose)
    except RuntimeError:
        dispatcher._cache = _NoCache(purpose)


@functools.cache
def _announce(purpose: str, advice: str) -> None:
    print(f"bridgelab is compiling {purpose} for this computer. {advice}", file=sys.stderr)
