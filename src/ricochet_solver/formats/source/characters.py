"""The characters that editors, spreadsheets and web pages put in place of the plain ones."""

from __future__ import annotations

_LOOK_ALIKES = {
    "": "\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff",
    " ": "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u202f\u205f\u3000",
    ".": "·․‧•∙⋅。｡・･﹒",
    "..": "‥",
    "...": "…⋯",
    ",": "、‚",
    '"': "“”„‟«»″",
    "'": "‘’‛′´",
    "-": "‐‑‒–—―−",
    "|": "¦∣",
    "X": "ХΧ×✕✖✗Ⅹ",
    "x": "хχⅹ",
    "W": "Ԝ",
    "w": "ԝ",
    "A": "АΑ",
    "B": "ВΒ",
    "C": "С",
    "E": "ЕΕ",
    "a": "а",
    "c": "с",
    "e": "е",
    "y": "у",
}
_FOLDED = {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_FOLDED |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}  # full-width forms
_FOLDED |= {zero + n: str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'`[](){}", " "))
_MOST_DIGITS = 30


def fold(text: str) -> str:
    """The text with look-alikes made plain and invisible characters dropped."""
    return text if text.isascii() else text.translate(_FOLDED)


def split(text: str) -> list[str]:
    """What stands between white space, commas, semicolons, bars, quotes and brackets."""
    return fold(text).translate(_SEPARATORS).split()


def number(word: str) -> int | None:
    """The whole number that a word spells, if any. Spreadsheets write ``10`` as ``10.0``."""
    whole, point, fraction = word.partition(".")
    digits = whole[1:] if whole.startswith(("+", "-")) else whole
    if not (digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS):
        return None
    return None if point and (not fraction or fraction.strip("0")) else int(whole)
