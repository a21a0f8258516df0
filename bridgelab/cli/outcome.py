"""How every command ends."""

import io
import os
import sys
import warnings
from collections.abc import Callable

from bridgelab.errors import BridgelabError

BAD_INPUT = 2
INTERRUPTED = 130


def exit_status(name: str, command: Callable[[], int]) -> int:
    """Run a command. An error or a warning is one line on standard error."""

    def report(message: object, *_: object, **__: object) -> None:
        print(f"{name}: {message}", file=sys.stderr)

    if isinstance(sys.stdout, io.TextIOWrapper):  # suit symbols must not depend on the locale
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = report
            return command()
    except BrokenPipeError:  # the reader has all it wants, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return 0
    except (BridgelabError, OSError) as error:
        report(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
