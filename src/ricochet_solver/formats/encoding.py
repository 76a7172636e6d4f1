"""Bytes to text, as they arrive, in whichever encoding a file was saved."""

from __future__ import annotations

import codecs

from ..model.errors import PuzzleError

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
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_SAMPLE = 4096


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
        if len(data) >= _SAMPLE or (len(data) >= 8 and (b"\n" in data or b"\r" in data)):
            break
    return data


def _sniff(data: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise PuzzleError(f"this is {kind}, but puzzles must be plain text", 1)
    if marked := _marked(data):
        return marked
    sample = data[:_SAMPLE]
    if b"\0" not in sample:
        return "utf-8"

    def ascii_bytes(encoding: str) -> int:
        text = sample.decode(encoding, "ignore")
        return _ENCODINGS[encoding] * sum(" " <= char <= "@" or char in "\r\n" for char in text)

    return max(_ENCODINGS, key=ascii_bytes)


def _marked(data: bytes) -> str | None:
    return next((encoding for bom, encoding in _BOMS.items() if data.startswith(bom)), None)


def _next_file(data: bytes, encoding: str) -> tuple[int, str | None]:
    """Where the encoding stops holding, and the one that starts there if that is known yet."""
    unit = _ENCODINGS[encoding]
    if unit == 1 and data.isascii():
        return len(data), None
    if unit == 1:
        starts = [at for bom in (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe") if ~(at := data.find(bom))]
    else:
        line_end = "\n".encode(encoding)
        starts = [at + unit for at in range(0, len(data), unit) if data.startswith(line_end, at)]
        starts.insert(0, 0)
    for start in sorted(starts):
        head = data[start : start + 4]
        if head and len(head) < 4 and any(bom.startswith(head) for bom in _BOMS):
            return start, None
        marked = _marked(head)
        if marked and marked != encoding:
            return start, marked
        if unit > 1 and _is_narrow(data[start : start + 256]):
            return start, "utf-8"
    return (len(data) - 1, None) if unit == 1 and data.endswith(b"\xff") else (len(data), None)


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
