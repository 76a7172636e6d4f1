"""A checked file to upright pixels."""

from __future__ import annotations

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import cv2
import numpy as np

from ..model.errors import PuzzleError
from .files import Header
from .plane import Array, shrunk

_LONGEST = 2048  # pixels: more show nothing more
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_CODECS = (b"JPEG", b"libpng", b"SOS", b"progression", b"JFIF", b"imdecode", b"grfmt_")
_HARMFUL = (b"premature end", b"bad Huffman", b"bad arithmetic", b"instead of RST")
_STANDARD_ERROR = threading.Lock()


def upright(data: bytes, header: Header) -> Array:
    """The picture as it is meant to be seen, scaled down if it is large."""
    reduction = max(by for by in _REDUCED if by == 1 or max(header[:2]) / by > 0.9 * _LONGEST)
    flags = _REDUCED[reduction] | cv2.IMREAD_IGNORE_ORIENTATION
    decoded = None
    with _complaints() as complaints, suppress(cv2.error):
        decoded = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if decoded is None or any(harm in line for line in complaints for harm in _HARMFUL):
        raise PuzzleError("the picture is damaged, and cannot be decoded")
    image = shrunk(decoded, _LONGEST)
    if header.orientation > 4:
        image = image.swapaxes(0, 1)
    down, across = ((1, 1), (1, -1), (-1, -1), (-1, 1))[(header.orientation - 1) % 4]
    return np.ascontiguousarray(image[::down, ::across])


@contextmanager
def _complaints() -> Iterator[list[bytes]]:
    """The codecs tell of damage only on standard error. What others write there is passed on."""
    complaints: list[bytes] = []
    # There OpenCV has a C library of its own, which would go on writing to the handle we close.
    if sys.platform == "win32":
        yield complaints
        return
    with _STANDARD_ERROR, ExitStack() as stack:
        try:
            real = stack.enter_context(open(os.dup(2), "wb", buffering=0))
            caught = stack.enter_context(tempfile.TemporaryFile(buffering=0))
        except OSError:  # it is closed, or there is nowhere to write
            caught = None
        if caught is None:
            yield complaints
            return
        os.dup2(caught.fileno(), 2)
        try:
            yield complaints
        finally:
            os.dup2(real.fileno(), 2)
            caught.seek(0)
            for line in filter(bytes.strip, caught.read().splitlines(keepends=True)):
                if any(codec in line for codec in _CODECS):
                    complaints.append(line)
                else:
                    with suppress(OSError):
                        real.write(line)
