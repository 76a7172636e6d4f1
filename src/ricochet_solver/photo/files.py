"""Check a picture's file before it is decoded.

OpenCV would take whatever memory and time a header asks for, and fill in the rest of a broken
file. The limits here keep the decoder alone within 230 MB and two seconds, however small the file.
"""

import re
import struct
import zlib
from typing import NamedTuple

from ..formats import image_kind
from ..model.errors import PuzzleError

_MOST_DECODER_MEGABYTES = 230
_MOST_JPEG_SCANS = 32  # Each is a pass over the whole picture. Encoders write about 10.
# A marker that begins a segment or ends the image. Restarts and stuffed bytes are passed over.
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_SCAN, _END, _PROGRESSIVE = 0xDA, 0xD9, 0xC2
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Any other chunk is left out: text and colour profiles can inflate, and animations take canvases.
_PNG_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")


class Picture(NamedTuple):
    """A checked file: its stored size, EXIF's code for the way up, and the bytes to decode."""

    width: int
    height: int
    orientation: int
    data: bytes


def check_file(data: bytes) -> Picture:
    """Refuse a picture that is not whole, or not of a kind and size that can be read."""
    kind, checks = image_kind(data), {"JPEG": _jpeg, "PNG": _png, "WebP": _webp}
    if kind is None:
        raise PuzzleError("this is not a JPEG, PNG or WebP picture")
    if kind not in checks:
        raise PuzzleError(f"{kind} pictures cannot be read: save it as JPEG, PNG or WebP")
    try:
        return checks[kind](data)
    except PuzzleError:
        raise
    except (ValueError, LookupError, ZeroDivisionError, struct.error):
        raise PuzzleError(f"the {kind} picture is damaged or cut short") from None


def _check_size(width: int, height: int, kind: str, megapixels: int) -> None:
    if width * height > megapixels * 1e6:
        raise PuzzleError(
            f"the picture has {width} x {height} pixels, but the limit for {kind} is"
            f" {megapixels} megapixels: scale it down"
        )


def _jpeg(data: bytes) -> Picture:
    at, exif, frames, scans = 2, b"", [], []
    while (found := _JPEG_MARKER.search(data, at)) and (marker := found[0][1]) != _END:
        at = found.end() + struct.unpack_from(">H", data, found.end())[0]
        segment = data[found.end() + 2 : at]
        if marker in _JPEG_FRAMES:
            frames.append((marker, segment))
        elif marker == _SCAN:
            scans.append(segment)
        elif marker == 0xE1 and segment.startswith(b"Exif"):
            exif = exif or segment
    if not found:
        raise ValueError
    coding, frame = frames[0]
    height, width, components = struct.unpack_from(">HHB", frame, 1)
    if coding > _PROGRESSIVE:
        raise PuzzleError("lossless and arithmetic JPEG cannot be read: save it as ordinary JPEG")
    if len(scans) > _MOST_JPEG_SCANS:
        cause = f"the JPEG picture has {len(scans)} scans, but the limit is {_MOST_JPEG_SCANS}"
        raise PuzzleError(f"{cause}: save it again")
    if coding == _PROGRESSIVE or scans[0][0] < components:
        # With several scans the decoder keeps two bytes for every sample, and then the output.
        factors = [divmod(byte, 16) for byte in frame[7::3]]
        across, down = map(max, zip(*factors, strict=True))
        samples = sum(x * y for x, y in factors) / (across * down)
        megapixels = int(_MOST_DECODER_MEGABYTES / (2 * samples + 0.75))
        _check_size(width, height, "this kind of progressive JPEG", megapixels)
    _check_size(width, height, "JPEG", 210)  # One scan is decoded at a fraction of its size.
    return Picture(width, height, _orientation(exif), data)


def _png(data: bytes) -> Picture:
    at, name, exif, view = 8, b"", b"", memoryview(data)
    kept = [view[:at]]
    while name != b"IEND":
        size, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(view[at + 4 : end]):
            raise ValueError
        if name in _PNG_CHUNKS:
            kept.append(view[at : end + 4])
        elif name == b"eXIf":
            exif = data[at + 8 : end]
        at = end + 4
    if data[12:16] != b"IHDR":
        raise ValueError
    width, height = struct.unpack_from(">II", data, 16)
    _check_size(width, height, "PNG", 52)
    is_all_kept = sum(map(len, kept)) == at
    return Picture(width, height, _orientation(exif), data if is_all_kept else b"".join(kept))


def _webp(data: bytes) -> Picture:
    at, end, exif, names = 12, 8 + int.from_bytes(data[4:8], "little"), b"", set()
    if end > len(data):
        raise ValueError
    while at < end:
        name, size = struct.unpack_from("<4sI", data, at)
        names.add(name)
        exif = data[at + 8 : at + 8 + size] if name == b"EXIF" else exif
        at += 8 + size + size % 2
    # Where each kind of first chunk has its two sides: offset, bits, their spacing, and the least.
    layouts = {b"VP8 ": (26, 14, 16, 0), b"VP8L": (21, 14, 14, 1), b"VP8X": (24, 24, 24, 1)}
    start, bits, spacing, least = layouts[data[12:16]]
    sides = int.from_bytes(data[start : start + 6], "little")
    width, height = sides % 2**bits + least, (sides >> spacing) % 2**bits + least
    flags = data[20] if data[12:16] == b"VP8X" else 0
    if flags & 0x02:
        _check_size(width, height, "animated WebP", 18)
    if flags & 0x10 or names & {b"VP8L", b"ALPH"}:
        _check_size(width, height, "lossless or transparent WebP", 25)
    _check_size(width, height, "WebP", 52)
    return Picture(width, height, _orientation(exif), data)


def _orientation(exif: bytes) -> int:
    """Read EXIF's code for the way up. OpenCV's releases differ in which pictures they turn."""
    exif = exif.removeprefix(b"Exif\0\0")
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
