"""Run chunks of work on the user's executor, and hand back their results as they finish."""

import itertools
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import Any, TypeVar

from bridgelab.errors import BridgelabError, MisuseError
from bridgelab.work.chunks import HEARTBEAT_SECONDS

Key = TypeVar("Key")
Task = TypeVar("Task")
Result = TypeVar("Result")

ATTEMPTS = 3


class ExecutorError(BridgelabError):
    """The executor cannot finish the work. `partial` holds what it did finish."""

    partial: Any = None


def as_executor(executor: Any) -> Executor:
    if hasattr(executor, "get_executor"):  # a Dask client, which is asked not to reuse results
        executor = executor.get_executor(pure=False)
    if not isinstance(executor, Executor):
        raise MisuseError(
            f"executor must be a Dask Client or a concurrent.futures.Executor, not {executor!r}"
        )
    return executor


def completed_chunks(
    executor: Executor,
    work: Callable[[Task], Result],
    chunks: Iterable[tuple[Key, Task]],
    *,
    ahead: int,
    heartbeat: Callable[[], object],
) -> Generator[tuple[Key, Result], None, None]:
    """Yield each key with `work(task)`. Closing cancels the chunks that have not started.

    Only tasks are sent, at most `ahead` at a time. One that fails is sent again.
    """
    waiting = iter(chunks)
    running: dict[Future[Result], tuple[Key, Task, int]] = {}

    def send(key: Key, task: Task, attempt: int = 1) -> None:
        try:
            running[executor.submit(work, task)] = key, task, attempt
        except Exception as error:
            raise ExecutorError(f"the executor takes no more work ({error!r})") from error

    try:
        while True:
            for key, task in itertools.islice(waiting, ahead - len(running)):
                send(key, task)
            if not running:
                return
            done = wait(running, HEARTBEAT_SECONDS, FIRST_COMPLETED).done
            # `wait` does not count a future as done that was cancelled before it started.
            failed = [f for f in running if f.cancelled() or (f in done and f.exception())]
            for future in done.difference(failed):
                yield running.pop(future)[0], future.result()
            for future in failed:
                key, task, attempt = running.pop(future)
                error = None if future.cancelled() else future.exception()
                if attempt == ATTEMPTS or isinstance(error, BrokenExecutor):
                    cause = repr(error) if error else "it was cancelled"
                    raise ExecutorError(
                        f"the executor could not finish a chunk ({cause})"
                    ) from error
                send(key, task, attempt + 1)
            heartbeat()
    finally:
        for future in running:
            future.cancel()
