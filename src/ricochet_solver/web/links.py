"""A puzzle as the end of a link. The page stores positions in the same form.

Every later release has to open these, so a new form gets a new prefix. Version 1 is the puzzle's
JSON, deflated, in base64 for URLs.
"""

from __future__ import annotations

import base64
import re
import zlib

from ..formats import dumps, parse
from ..model.errors import MAX_TEXT_BYTES, PuzzleError
from ..model.puzzle import Puzzle

_LINK = re.compile(r"\s*(?:\S*#)?v(\d+)-([\w-]*)\s*", re.ASCII)


def is_link(text: str) -> bool:
    """Whether it is a link of any version, whole or just its end."""
    return bool(_LINK.fullmatch(text))


def write_link(puzzle: Puzzle) -> str:
    """What follows the ``#``."""
    packed = zlib.compress(dumps(puzzle).encode())
    return "v1-" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read_link(text: str) -> Puzzle:
    """The puzzle of a link."""
    match = _LINK.fullmatch(text)
    if match and match[1] != "1":
        raise PuzzleError("this link was made by a later release: update ricochet-solver")
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(f"{match[2]}==") if match else b""
        data = inflater.decompress(packed, MAX_TEXT_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if not inflater.eof:
        raise PuzzleError("this link is damaged or cut short")
    return parse(data, format="json")
