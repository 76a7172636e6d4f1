"""What a POSIX shell, terminal or pipe does by itself, and Windows has to be asked for."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Sequence

assert sys.platform == "win32"

_VIRTUAL_TERMINAL = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
_PROCESSED_OUTPUT = 1  # which that needs


def expand_wildcards(names: Sequence[str]) -> list[str]:
    """Its shells leave ``*.txt`` to the program. A pattern that fits nothing stays, to be named."""
    expanded = []
    for name in names:
        found = []
        if "*" in name or "?" in name:
            from glob import glob

            found = sorted(glob(name.replace("[", "[[]")))  # a bracket is no wildcard here
        expanded += found or [name]
    return expanded


def is_closed_pipe(error: OSError) -> bool:
    """Writing to a pipe that has lost its reader fails as an invalid argument."""
    if error.errno != errno.EINVAL or error.filename is not None:
        return False
    return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)


def has_input(descriptor: int) -> bool:
    """Whether it is a pipe with bytes waiting. ``select`` takes only sockets."""
    import _winapi
    import msvcrt

    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
    except OSError:
        return False


def turn_on_colour() -> bool:
    """Have the console obey escape codes. An old one cannot, nor can ``NUL``."""
    import ctypes
    import msvcrt

    kernel, mode = ctypes.windll.kernel32, ctypes.c_uint32()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    return bool(
        kernel.GetConsoleMode(console, ctypes.pointer(mode))
        and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL | _PROCESSED_OUTPUT)
    )
