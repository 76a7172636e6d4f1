"""What a POSIX shell, terminal or pipe does by itself, and Windows has to be asked for."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from glob import glob

assert sys.platform == "win32"

_VIRTUAL_TERMINAL = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
_PROCESSED_OUTPUT = 1  # The mode above needs this one.


def expand_wildcards(names: Sequence[str]) -> list[str]:
    """Expand ``*.txt``, which the shells leave to the program. What fits nothing stays as it is."""
    expanded = []
    for name in names:
        found = []
        if "*" in name or "?" in name:
            found = sorted(glob(name.replace("[", "[[]")))  # A bracket is no wildcard here.
        expanded += found or [name]
    return expanded


def is_closed_pipe(error: OSError) -> bool:
    """Whether output went to a pipe without a reader, which fails as an invalid argument."""
    if error.errno != errno.EINVAL or error.filename is not None:
        return False
    return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)


def has_input(descriptor: int) -> bool:
    """Whether a pipe has bytes waiting. Here ``select`` takes only sockets."""
    import _winapi
    import msvcrt

    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
    except OSError:
        return False


def turn_on_colour() -> bool:
    """Ask the console to obey escape codes, and return whether it will. Old ones do not."""
    import ctypes
    import msvcrt

    kernel, mode = ctypes.windll.kernel32, ctypes.c_uint32()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    return bool(
        kernel.GetConsoleMode(console, ctypes.pointer(mode))
        and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL | _PROCESSED_OUTPUT)
    )
