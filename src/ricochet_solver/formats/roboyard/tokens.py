"""Cuts lines and share links into Roboyard's tokens."""

from __future__ import annotations

import re
from itertools import islice

from ...model.errors import PuzzleError, quote
from ..source.characters import fold
from ..source.comments import is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..source.lines import Lines

    Token = tuple[int, str, tuple[int, ...] | str]  # its line, its kind, and numbers or a name

_GAP = r"""[\s;,"'|\[\]]*+"""
_NUMBER = r"(-?[0-9]{1,9}+)(?:\.0++)?+(?![\w.])"
_PAIR = (
    r"(board|m?[hv]|[rt][a-z]|(?:robot|target)_[a-z]++)\s*+:?\s*+"
    rf"""{_NUMBER}[\s,;"|]++{_NUMBER}"""
)
_SIDE = rf"(width|height)\s*+:\s*+{_NUMBER}"
_COUNTED = re.compile(rf"(?:^|[;:]){_GAP}(?:{_PAIR}|{_SIDE})", re.IGNORECASE)
# A note runs to the end of its line, but share links have the size right after "solution:".
_TOKEN = re.compile(
    rf"{_GAP}(?:{_PAIR}|{_SIDE}|(?:\#map)?name:(?P<name>[^;]*+)"
    r"|(?:solution|num_moves)\s*+:.*?(?=board:[0-9]|$)|(?:\#|//).*"
    r"|(?P<row>[0-2](?::-?[0-9])?+(?:[,;\t][0-2](?::-?[0-9])?+)*+(?![\w,]*+\w))"
    r"|(?P<junk>[^;]++)|$)",
    re.IGNORECASE,
)
_MISTYPED = re.compile(
    r"\W*+(?:[a-z_]++:?[\w.-]{0,3},\s*+\w{0,3}\b|m?[hv]\W?[0-9]|[rt][a-z]?[0-9]|board\W*+[0-9]++\W*+;"
    r"|(?:WALLS|ROBOTS|TARGET_SECTION):|.*?,[0-9]++;)",
    re.IGNORECASE,
)
_DATA = re.compile(r"""(?:open|share_map)(?:\?data=|%3Fdata(%3D))([^\s"<>\]]*+)""")
_WRAPPED = re.compile(r"""[\s>]*+([\w%+.*&=-]++)[\s)>"]*+""")
_LONGEST_LINK = 1 << 20  # every wall of the largest board takes half of it


def count_tokens(text: str) -> int:
    """How many tokens with numbers a text has near its start, up to 2."""
    return len(list(islice(_COUNTED.finditer(text[:1000]), 2)))


def read_tokens(lines: Lines) -> Iterator[Token]:
    """The tokens of all the lines. A link gives the kind ``end`` before and after its own."""
    for number, piece in lines:
        text = fold(piece + lines.rest_of(number)).strip()
        if text.lstrip('"').startswith("#MAPNAME:"):
            yield number, "name", text.partition(":")[2].partition(";")[0]
        elif is_comment(text) or not text:
            lines.pass_over(titles=True)
        elif link := _DATA.search(text):
            yield number, "end", ""
            for row in _link_rows(link, lines, number):
                yield from _cut(row, number)
            yield number, "end", ""
        elif _is_title(text, lines):
            lines.pass_over(titles=True)
        else:
            yield from _cut(text, number)


def _is_title(text: str, lines: Lines) -> bool:
    first = _TOKEN.match(text)
    is_junk = first and first["junk"] and not (_MISTYPED.match(text[:1000]) or count_tokens(text))
    return bool(is_junk) and lines.is_title(text)


def _cut(text: str, line: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        if found[1]:
            yield line, found[1].lower(), (int(found[2]), int(found[3]))
        elif found[4]:
            yield line, found[4].lower(), (int(found[5]),)
        elif found["name"] is not None:
            yield line, "name", found["name"]
            if "#" in found[0][: found.start("name") - found.start()]:
                return
        elif found["junk"]:
            yield line, "junk", found["junk"]
        elif found["row"]:
            yield line, "row", found["row"]
        elif found.end() < len(text) or not found.start():
            yield line, "note", ""


def _link_rows(link: re.Match[str], lines: Lines, line: int) -> list[str]:
    """The lines of a link's data. Mail wraps a long link, and the rest must not be lost."""
    from urllib.parse import unquote, unquote_plus

    parts = [link[2]]
    while link.end() == len(link.string) and (ahead := next(lines, None)):
        more = _WRAPPED.fullmatch(fold(ahead[1]))
        is_whole = "".join(parts[-3:]).endswith(("%3B", "%0A", ";")) or "&" in parts[0]
        if not more or (is_whole and "%" not in more[1]):
            lines.unread([ahead])
            break
        lines.pass_over()
        parts.append(more[1])
    query = "".join(parts).rstrip(").,'")
    if len(query) > _LONGEST_LINK:
        raise PuzzleError(
            f"the link is longer than the limit of {_LONGEST_LINK:,} characters", line
        )
    query, _, others = (unquote(query) if link[1] else query).partition("&")
    data, _, inner = unquote_plus(query).partition("&name=")  # the web site nests it
    name = inner or f"&{others}".partition("&name=")[2]
    rows = data.splitlines()
    last = next(filter(str.strip, reversed(rows)), "").strip()
    if not (last.endswith(";") or last.startswith(("solution:", "num_moves:", "#"))):
        raise PuzzleError(f"the link is cut short: it ends in {quote(last[-30:])}, not in ;", line)
    return [f"name:{unquote_plus(name.partition('&')[0]).replace(';', ',')}", *rows]
