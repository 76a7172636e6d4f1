"""The ``ricochet`` command: arguments in, lines out, and an exit status.

Each command is the function ``run`` of the module with its name.
"""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..model.errors import PuzzleError
from .output import complain
from .settings import EXIT_BAD_INPUT, EXIT_CLOSED_PIPE, EXIT_GAVE_UP, EXIT_INTERRUPTED, Settings


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except PuzzleError as error:
        complain(str(error))
        return EXIT_BAD_INPUT
    except OSError as error:
        is_closed_pipe = _is_closed_pipe(error)
        if sys.stdout is not None and (is_closed_pipe or error.filename is None):
            # Python flushes once more on its way out, and would print that failure too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe:
            return EXIT_CLOSED_PIPE
        place = "" if error.filename is None else f"{error.filename}: "
        complain(f"{place}{error.strerror or error}")
        return EXIT_BAD_INPUT
    except MemoryError:
        complain("out of memory")
        return EXIT_GAVE_UP


def script() -> None:
    """Run the installed command, and exit with its status."""
    gc.freeze()  # The modules live to the end, so no collection need look through them again.
    sys.exit(main())


def _run(arguments: Sequence[str]) -> int:
    if sys.stdout is None:
        raise BrokenPipeError
    if isinstance(sys.stdout, io.TextIOWrapper):  # Drawings and names need more than a code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not arguments:
        arguments = ["--help"] if sys.stdin is None or sys.stdin.isatty() else ["solve"]
    if arguments[0] == "solve" and not any(word.startswith("-") for word in arguments):
        settings = Settings()  # As for a judge's `ricochet < FILE`, there is no option to parse.
        settings.inputs = arguments[1:]
    else:
        from .arguments import parse_arguments

        settings = parse_arguments(arguments)
    if sys.platform == "win32":
        from .windows import expand_wildcards

        settings.inputs = expand_wildcards(settings.inputs)
    status: int = import_module(f".{settings.command}", __name__).run(settings)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32":
        from .windows import is_closed_pipe

        if is_closed_pipe(error):
            return True
    return isinstance(error, BrokenPipeError)
