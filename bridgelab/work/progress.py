"""The progress bar."""

import contextlib
from collections.abc import Iterator
from typing import Any

QUIET_SECONDS = 1.0


class Progress:
    def __init__(self, bar: Any) -> None:
        self._bar = bar

    def advance(self, done: int = 0, note: str | None = None) -> None:
        """Count `done` more. With no arguments, just keep the clock moving."""
        if self._bar is not None:
            if note is not None:
                self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(done)


@contextlib.contextmanager
def progress_bar(label: str, total: int, unit: str, *, shown: bool) -> Iterator[Progress]:
    """A bar on standard error or in the notebook, which appears only if the work takes a while."""
    if not shown:
        yield Progress(None)
        return
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

    bar = tqdm(
        desc=label,
        total=total,
        unit=f" {unit}",
        delay=QUIET_SECONDS,
        mininterval=0.25,
        miniters=0,
        leave=False,
    )
    try:
        yield Progress(bar)
    finally:
        bar.close()
