"""A picture's file, checked before it is decoded.

OpenCV would take any memory that a header asks for, and fill in the rest of a broken file.
"""

from __future__ import annotations

import struct
import zlib
from typing import NamedTuple

from ..formats import picture_kind
from ..model.errors import PuzzleError

# A JPEG can be decoded at a fraction of its size.
_MOST_MEGAPIXELS = {"JPEG": 210, "PNG": 52, "WebP": 52}
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Header(NamedTuple):
    """The size as it is stored, and EXIF's code for how to turn it upright."""

    width: int
    height: int
    orientation: int


def check_file(data: bytes) -> Header:
    """The header of a whole picture of a kind and size that can be read."""
    kind = picture_kind(data)
    if kind is None:
        raise PuzzleError("this is not a JPEG, PNG or WebP picture")
    if kind not in _MOST_MEGAPIXELS:
        raise PuzzleError(f"{kind} pictures cannot be read: save it as JPEG, PNG or WebP")
    try:
        width, height, exif = {"JPEG": _jpeg, "PNG": _png, "WebP": _webp}[kind](data)
    except (ValueError, LookupError, struct.error):
        raise PuzzleError(f"the {kind} picture is damaged or cut short") from None
    if width * height > _MOST_MEGAPIXELS[kind] * 1e6:
        raise PuzzleError(
            f"the picture has {width} x {height} pixels, but the limit for {kind} is"
            f" {_MOST_MEGAPIXELS[kind]} megapixels: scale it down"
        )
    return Header(width, height, _orientation(exif.removeprefix(b"Exif\0\0")))


def _jpeg(data: bytes) -> tuple[int, int, bytes]:
    at, exif, frame = 2, b"", b""
    while (marker := data[(at := data.index(b"\xff", at)) + 1]) != 0xDA:  # the first scan
        if marker == 0xFF:
            at += 1
            continue
        end = at + 2 + struct.unpack_from(">H", data, at + 2)[0]
        if marker in _JPEG_FRAMES:
            frame = data[at + 4 : end]
        elif marker == 0xE1 and data.startswith(b"Exif", at + 4):
            exif = exif or data[at + 4 : end]
        at = end
    data.index(b"\xff\xd9", at)  # the end of the image
    height, width = struct.unpack_from(">HH", frame, 1)
    return width, height, exif


def _png(data: bytes) -> tuple[int, int, bytes]:
    at, name, exif = 8, b"", b""
    while name != b"IEND":
        size, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            raise ValueError
        exif = data[at + 8 : end] if name == b"eXIf" else exif
        at = end + 4
    width, height = struct.unpack_from(">II", data, 16)
    return width, height, exif


def _webp(data: bytes) -> tuple[int, int, bytes]:
    at, end, exif = 12, 8 + int.from_bytes(data[4:8], "little"), b""
    if end > len(data):
        raise ValueError
    while at < end:
        name, size = struct.unpack_from("<4sI", data, at)
        exif = data[at + 8 : at + 8 + size] if name == b"EXIF" else exif
        at += 8 + size + size % 2
    # Where each kind of first chunk has its two sides: offset, bits, their spacing, and the least.
    layouts = {b"VP8 ": (26, 14, 16, 0), b"VP8L": (21, 14, 14, 1), b"VP8X": (24, 24, 24, 1)}
    start, bits, spacing, least = layouts[data[12:16]]
    sides = int.from_bytes(data[start : start + 6], "little")
    return sides % 2**bits + least, (sides >> spacing) % 2**bits + least, exif


def _orientation(exif: bytes) -> int:
    """OpenCV's releases differ in which kinds of picture they turn, so none is left to it."""
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        for entry in range(struct.unpack_from(f"{order}H", exif, start)[0]):
            tag, value = struct.unpack_from(f"{order}H6xH", exif, start + 2 + 12 * entry)
            if tag == 0x112 and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass
    return 1
