"""Bytes to text, as they arrive, in whichever encoding a file was saved."""

from __future__ import annotations

import codecs

from ...model.errors import PuzzleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# Each with the bytes of its code unit. UTF-32's little-endian mark begins with UTF-16's.
_ENCODINGS = {"utf-8": 1, "utf-32-le": 4, "utf-32-be": 4, "utf-16-le": 2, "utf-16-be": 2}
_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\3\4": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
    b"\xfd7zXZ": "an xz archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}
_PICTURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
_SAMPLE = 4096


class PictureError(PuzzleError):
    """The file is a picture. Whoever can read one takes it from here: ``head`` has been read."""

    head = b""


def picture_kind(data: bytes) -> str | None:
    """The kind of picture that starts with these bytes, if any does."""
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    if data.startswith(b"\0\0") and data[4:8] == b"ftyp":
        brands = {b"avi": "AVIF", b"hei": "HEIC", b"hev": "HEIC", b"mif": "HEIC", b"msf": "HEIC"}
        return brands.get(data[8:11])
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        return "BMP"
    return _PICTURES.get(data[:3]) or _PICTURES.get(data[:4]) or _PICTURES.get(data[:6])


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text of the chunks. A byte-order mark changes the encoding: files get concatenated."""
    chunks = iter(chunks)
    data = _opening(chunks)
    encoding = _sniff(data)
    while True:
        end, following = _next_file(data, encoding)
        if following:
            yield _decode(data[:end], encoding, final=True)[0]
            data, encoding = data[end:], following
            continue
        text, used = _decode(data[:end], encoding, final=False)
        yield text
        chunk = next(chunks, b"")
        data = data[used:] + chunk
        if not chunk:
            yield _decode(data, encoding, final=True)[0]
            return


def _opening(chunks: Iterator[bytes]) -> bytes:
    """Enough to tell the encoding, and no more than any first puzzle needs."""
    data = b""
    for chunk in chunks:
        data += chunk
        enough = 12 if data.startswith(b"RIFF") else 8  # a WebP's size may hold a line end
        if len(data) >= _SAMPLE or (len(data) >= enough and (b"\n" in data or b"\r" in data)):
            break
    return data


def _sniff(data: bytes) -> str:
    if picture_kind(data):
        error = PictureError("this is an image, but puzzles must be plain text", 1)
        error.head = data
        raise error
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise PuzzleError(f"this is {kind}, but puzzles must be plain text", 1)
    if marked := _marked(data):
        return marked
    sample = data[:_SAMPLE].rstrip(b"\0")
    if b"\0" not in sample:
        return "utf-8"

    def plausibility(encoding: str) -> int:
        text = sample.decode(encoding, "ignore")
        plain = sum(" " <= char <= "@" or char in "\r\n" for char in text)
        return _ENCODINGS[encoding] * (plain - sum(char < "\t" for char in text))

    return max(_ENCODINGS, key=plausibility)


def _marked(data: bytes) -> str | None:
    return next((encoding for bom, encoding in _BOMS.items() if data.startswith(bom)), None)


def _next_file(data: bytes, encoding: str) -> tuple[int, str | None]:
    """Where the encoding stops holding, and the one that starts there if that is known yet."""
    if encoding == "utf-8":
        return _next_wide_file(data)
    start, unit, line_end = 0, _ENCODINGS[encoding], "\n".encode(encoding)
    while start < len(data):
        if start % unit == 0:
            head = data[start : start + 4]
            if _may_become_mark(head):
                return start, None
            if (marked := _marked(head)) and marked != encoding:
                return start, marked
            if _is_narrow(data[start : start + 256]):
                return start, "utf-8"
        found = data.find(line_end, start - start % unit)
        start = len(data) if found < 0 else found + unit
    return len(data), None


def _next_wide_file(data: bytes) -> tuple[int, str | None]:
    at = data.find(b"\xfe")  # which every wide mark has, and UTF-8 never
    while at >= 0:
        for start in range(max(at - 2, 0), at + 1):
            head = data[start : start + 4]
            marked = None if _may_become_mark(head) else _marked(head)
            # In a legacy code page the same bytes are letters, as in a Russian word.
            if (
                marked
                and marked != "utf-8"
                and (b"\0" in head or data[start - 1 : start] in b"\r\n")
            ):
                return start, marked
        at = data.find(b"\xfe", at + 1)
    starts = range(max(len(data) - 3, 0), len(data))
    return next((start for start in starts if _may_become_mark(data[start:])), len(data)), None


def _may_become_mark(head: bytes) -> bool:
    """Whether the next bytes are needed to tell which mark this is, if any."""
    return (
        len(head) < 4
        and head != codecs.BOM_UTF8
        and any(bom.startswith(head) or head.startswith(bom) for bom in _BOMS)
    )


def _is_narrow(data: bytes) -> bool:
    """Whether a line of UTF-16 is in fact the start of an ASCII file that was appended."""
    run = data[:16]
    return (
        len(run) >= 12
        and all(32 <= byte < 127 or byte in b"\t\r\n" for byte in run)
        and b"\0" not in data[:64]
        and (b"\n" in data or len(data) == 256)
    )


def _decode(data: bytes, encoding: str, *, final: bool) -> tuple[str, int]:
    """The text, and how many of the bytes it took."""
    if encoding != "utf-8":
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        return decoder.decode(data, final), len(data) - len(decoder.getstate()[0])
    try:
        return codecs.utf_8_decode(data, "strict", final)
    except UnicodeDecodeError:
        # A legacy code page. The Windows ones agree on spaces, quotes and the ellipsis, and
        # their letters matter only in titles and names.
        text, used = codecs.utf_8_decode(data, "surrogateescape", final)
        legacy = bytes(range(128, 256)).decode("cp1252", "replace")
        return text.translate(dict(enumerate(legacy, 0xDC80))), used
