"""A compile cache that is never stale and never fails, and says when it is compiling."""

import contextlib
import functools
import hashlib
import pickle
import sys
import uuid
from pathlib import Path
from typing import Any

from numba.core import caching, event, serialize

from bridgelab.native.fingerprint import fingerprint
from bridgelab.notices import compile_notice

_caching: Any = caching  # private and untyped
_events: Any = event  # untyped
_SEAL_BYTES = hashlib.sha256().digest_size


class _SealedFiles:
    """A function's compiled forms, each in a file that starts with a seal.

    The seal is a digest of the rest of the file and of the source, so one comparison finds both
    damage and staleness. Numba's own files have no checksum, and are stamped by one module only.
    """

    def __init__(self, dispatcher: Any, folder: str) -> None:
        self._dispatcher, self._folder = dispatcher, Path(folder)

    def load(self, key: Any) -> Any:
        with contextlib.suppress(OSError):
            stored = self._path(key).read_bytes()
            if stored[:_SEAL_BYTES] == self._seal(stored[_SEAL_BYTES:]):
                return pickle.loads(stored[_SEAL_BYTES:])
        return None

    def save(self, key: Any, compiled: Any) -> None:
        content = serialize.dumps(compiled)
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        try:
            draft.write_bytes(self._seal(content) + content)
            draft.replace(self._path(key))
        finally:
            draft.unlink(missing_ok=True)

    def _seal(self, content: bytes) -> bytes:
        return hashlib.sha256(self._source + content).digest()

    @functools.cached_property
    def _source(self) -> bytes:
        return fingerprint(self._dispatcher).encode()

    def _path(self, key: Any) -> Path:
        signature, processor, _ = key
        variety = repr((signature, processor, sys.implementation.cache_tag)).encode()
        name = self._dispatcher.py_func.__name__
        return self._folder / f"{name}-{hashlib.sha256(variety).hexdigest()[:16]}.nbc"


class _DiskCache(_caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, dispatcher: Any) -> None:
        super().__init__(dispatcher.py_func)
        self._cache_file = _SealedFiles(dispatcher, self.cache_path)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):  # with a full disk, the next process compiles again
            super().save_overload(signature, compiled)


class _Announcer(_events.Listener):  # type: ignore[misc]
    """Shows the compile notice for as long as Numba is compiling one function."""

    def __init__(self, dispatcher: Any, purpose: str) -> None:
        self._dispatcher, self._purpose = dispatcher, purpose
        self._notice = contextlib.ExitStack()

    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"] is self._dispatcher:
            cached = isinstance(self._dispatcher._cache, _DiskCache)
            self._notice.enter_context(compile_notice(self._purpose, cached=cached))

    def on_end(self, compiling: Any) -> None:
        if compiling.data["dispatcher"] is self._dispatcher:
            self._notice.close()


def attach_cache(dispatcher: Any, purpose: str) -> None:
    """Cache a Numba function on disk, or run it uncached where no folder can be written."""
    with contextlib.suppress(RuntimeError):
        dispatcher._cache = _DiskCache(dispatcher)
    _events.register("numba:compile", _Announcer(dispatcher, purpose))
