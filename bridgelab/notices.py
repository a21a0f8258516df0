"""The notice that explains the wait while a kernel is compiled, in a notebook or a terminal."""

import contextlib
import functools
import sys
from collections.abc import Iterator
from html import escape
from typing import Any


def ipython_shell() -> Any:
    """The IPython shell that this code runs in, or `None`. It never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


@contextlib.contextmanager
def compile_notice(purpose: str, *, cached: bool) -> Iterator[None]:
    """Say that `purpose` is being compiled. A notebook shows that only until the block ends."""
    text = f"bridgelab is compiling {purpose} for this computer. " + (
        "This takes some seconds, and happens only once."
        if cached
        else "To keep the result, set NUMBA_CACHE_DIR to a writable folder."
    )
    if not hasattr(ipython_shell(), "kernel"):
        _print_once(text)
        yield
        return
    from IPython.display import display

    # Not on standard error, which a notebook colours like a failure.
    shown = {"text/plain": text, "text/html": f'<em style="opacity: 0.7">{escape(text)}</em>'}
    output = display(shown, raw=True, display_id=True)
    try:
        yield
    finally:
        output.update({"text/plain": ""}, raw=True)


@functools.cache
def _print_once(text: str) -> None:
    print(text, file=sys.stderr)
