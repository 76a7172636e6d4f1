"""A puzzle as the fragment of a shareable URL. The page stores positions in the same form.

Every later release has to open these, so a new form gets a new prefix. Version 1 is the puzzle's
JSON, deflated, in base64 for URLs. Its rule is plain unless it says otherwise, even with ``tiles``.
"""

import base64
import json
import re
import zlib
from urllib.parse import unquote

from ..formats import dumps
from ..formats.json_format import from_object
from ..model.errors import MAX_TEXT_BYTES, PuzzleError
from ..model.puzzle import Puzzle

_LINK = re.compile(r"\s*(?:\S*#)?v(\d+)-([\w-]*)\s*", re.ASCII)
# Among other text, a link is known by its ``#``, or else by zlib's first byte, which is "e" here.
_LINKS_IN_TEXT = [
    re.compile(it, re.ASCII) for it in (r"#v(\d{1,9})-([\w-]*)", r"v(\d{1,9})-(e[\w-]{16,})")
]
_WRAPPING = re.compile(r"[\s>\u00ad\u200b]+")  # What mail and chat programs put into a long word.
# Any link may inflate to the first size, which holds the largest board with every wall and
# diagonal. More text needs a link in proportion, so that a short link is never costly to open.
_ALWAYS_INFLATED_BYTES, _MOST_INFLATION = 2 << 20, 16


def is_link(text: str) -> bool:
    """Whether the text is a link of any version, as a whole URL or just its fragment."""
    return bool(_LINK.fullmatch(text))


def has_link(text: str) -> bool:
    """Whether a link stands anywhere in the text, perhaps wrapped over lines."""
    return _find_link(text) is not None


def write_link(puzzle: Puzzle) -> str:
    """Encode a puzzle as the fragment of a URL, without the ``#``."""
    data = dumps(puzzle).encode()
    packed = zlib.compress(data)
    if len(data) > _room_for(packed):  # Huffman codes alone shrink text by a factor of 8 at most.
        deflater = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = deflater.compress(data) + deflater.flush()
    return "v1-" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read_link(text: str) -> Puzzle:
    """Decode the puzzle of a link, given as a whole URL or just its fragment, or among words."""
    match = _LINK.fullmatch(text) or _find_link(text)
    if match and match[1] != "1":
        raise PuzzleError("this link was made by a later release: update ricochet-solver")
    inflater = zlib.decompressobj()
    try:
        # Words after the link may have been joined to it. Inflating stops where the puzzle ends.
        digits = match[2] if match else ""
        packed = base64.urlsafe_b64decode(digits + ("A==" if len(digits) % 4 == 1 else "=="))
        data = inflater.decompress(packed, _room_for(packed) + 1)
        fields = {"rule": "plain", **json.loads(data)} if inflater.eof else None
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise PuzzleError("this link is damaged or cut short") from None
    if len(data) > _room_for(packed):
        size = f"{_room_for(packed) >> 20} MiB"
        raise PuzzleError(f"this link inflates to over {size}: open the puzzle as a file")
    if fields is None:
        raise PuzzleError("this link is damaged or cut short")
    found = from_object(fields)
    return found if isinstance(found, Puzzle) else found.finish()


def _find_link(text: str) -> re.Match[str] | None:
    joined = _WRAPPING.sub("", unquote(text))
    return next(filter(None, (pattern.search(joined) for pattern in _LINKS_IN_TEXT)), None)


def _room_for(packed: bytes) -> int:
    return min(max(_ALWAYS_INFLATED_BYTES, _MOST_INFLATION * len(packed)), MAX_TEXT_BYTES)
