"""Tells many lines at once that hold nothing, where asking each format about each would be slow."""

from __future__ import annotations

import re

_PLAIN = "[hijklmnopqstuvyz]"  # neither a mark nor a hex digit
_REMARK = rf"(?://|%(?!\*)|; |\#(?![sc]|MAPNAME)(?=[^.\n]*+\n)|\#++[ \t](?=.*?{_PLAIN})).*+"
# Such letters make a word, and no format has a line of words with only these signs.
_WORDS = rf"(?=[A-Za-z]{{3}})(?=[A-Z](?=[a-z]).*?{_PLAIN}|(?>.*?{_PLAIN}){{2}})"
_TITLE = rf"{_WORDS}[A-Za-z0-9 '?-]*+[.:]?|[-=*_]{{3,}}+"
_IDLE = {
    False: re.compile(rf"(?:\n++|[ \t]*+(?:{_REMARK})?+\n)*+"),
    True: re.compile(rf"(?:\n++|[ \t]*+(?:{_REMARK}|{_TITLE})?+\n)*+"),
}


def count_idle(texts: list[str], start: int, end: int, titles: bool) -> int:
    """How many lines from ``start`` on are plainly blank, comments or, if asked, titles."""
    at, window = start, 4
    while at < end:
        text = "\n".join(texts[at : min(at + window, end)]) + "\n"
        stop = _IDLE[titles].match(text).end()  # type: ignore[union-attr]
        at, window = at + text.count("\n", 0, stop), 4 * window
        if stop < len(text):
            break
    return at - start
