"""The ``ricochet`` command: arguments in, lines out, and an exit status."""

from __future__ import annotations

import gc
import io
import os
import sys

from ..model.errors import PuzzleError
from .progress import complain
from .settings import EXIT_BAD_INPUT, EXIT_GAVE_UP, EXIT_INTERRUPTED, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        status = _run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except PuzzleError as error:
        return _complain(str(error), EXIT_BAD_INPUT)
    except OSError as error:
        is_closed_pipe = _is_closed_pipe(error)
        if is_closed_pipe or error.filename is None:
            _discard_output()
        if is_closed_pipe:
            return _CLOSED_PIPE
        place = "" if error.filename is None else f"{error.filename}: "
        return _complain(f"{place}{error.strerror or error}", EXIT_BAD_INPUT)
    except MemoryError:
        return _complain("out of memory", EXIT_GAVE_UP)


def script() -> None:
    """The installed command."""
    gc.freeze()  # the collector need not look through the modules again, now or at exit
    gc.set_threshold(20_000)  # nor through the rest of them, many times, as they are imported
    status = main()
    # Taking Python down is some 5% of a small case's time, and takes seconds after a long search
    # of its engine. Whatever needs it, such as Dask or a profiler, has imported one of these.
    if status == EXIT_INTERRUPTED or sys.modules.keys().isdisjoint(
        ["threading", "atexit", "_lsprof"]
    ):
        try:
            sys.stdout.flush()
        finally:
            os._exit(status)
    sys.exit(status)


def _run(arguments: Sequence[str]) -> int:
    if sys.stdout is None:
        raise BrokenPipeError
    if isinstance(sys.stdout, io.TextIOWrapper):  # drawings and names need more than a code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    is_piped = not (arguments or sys.stdin is None or sys.stdin.isatty())
    settings = Settings() if is_piped else _parsed(arguments or ["--help"])
    module = __import__(f"{__name__}.{settings.command}", fromlist=["run"])
    status: int = module.run(settings)
    return status


def _parsed(arguments: Sequence[str]) -> Settings:
    from .usual import read_usual

    if (settings := read_usual(arguments)) is None:
        from .arguments import parse_arguments

        settings = parse_arguments(arguments)
    if sys.platform == "win32":
        from .windows import expand_wildcards

        settings.inputs = expand_wildcards(settings.inputs)
    return settings


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32":
        from .windows import is_closed_pipe

        if is_closed_pipe(error):
            return True
    return isinstance(error, BrokenPipeError)


def _complain(message: str, status: int) -> int:
    complain(message)
    return status


def _discard_output() -> None:
    """Python flushes once more on its way out, and would print that failure."""
    if sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
