"""What may be skipped between puzzles: titles, comments and ruled lines, but no broken puzzle."""

from __future__ import annotations

from .characters import fold, number, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .lines import Line, Lines

HEX_DIGITS = "0123456789ABCDEFabcdef"
_NO_MARKS = str.maketrans("", "", ".WXRGDwxrgd0123456789")


def next_content(lines: Lines) -> Line | None:
    """The next line that is not blank or a title."""
    for line in lines:
        if not line[1]:
            continue
        if not is_title(line[1]):
            return line
        if line[1].strip():
            lines.rest_of(line[0])
    return None


def is_title(text: str) -> bool:
    """Whether a line between puzzles says nothing about them."""
    text = fold(text).strip()
    if is_comment(text):
        return True
    if text.startswith(("+-", "{")) or text.lstrip("[ \t").startswith("{"):
        return False
    first = next((char for char in text if char.isalnum() or char == "."), None)
    if first is None:
        return not text.startswith("[") and not text.lstrip("\"' ").startswith("+-")
    if first == "." or "0" <= first <= "9":
        return False
    return not (
        is_like_row(without_comment(without_label(text)))
        or is_like_id(text)
        or _is_like_header(text)
        or is_setting(text)
        or is_like_json(text)
    )


def is_comment(text: str) -> bool:
    """Whether a line is a comment, which may also stand inside a puzzle."""
    text = fold(text).strip()
    if text.startswith(";"):  # unless it is a spreadsheet's row with an empty first column
        return text.lstrip(";")[:1].isspace()
    if text.lstrip('"').startswith("#"):  # unless it is a row that spells its blocks that way
        cells = "".join(split(text.replace("#", "")))
        return not ("." in cells and _is_one_row(split(text)) and not _strangers(cells))
    return text.startswith(("//", "%"))


def without_comment(text: str) -> str:
    """The line up to a ``#`` or ``//`` that follows white space, unless only cells follow."""
    if "#" in text or "//" in text:
        spaced = text.replace("\t", " ")
        at = min((at for mark in (" #", " //") if ~(at := spaced.find(mark))), default=0)
        rest = "".join(split(text[at:])).replace("#", "")
        if at and (_strangers(rest) or rest.isdigit()):
            return text[:at]
    return text


def without_label(text: str) -> str:
    """The rows of a line such as ``board = ["..R", "G.."]``."""
    label, _, rest = text.replace(":", "=").partition("=")
    is_list = rest.lstrip().startswith(("[", "{")) and split(rest)
    return text[len(label) + 1 :] if is_list and '"' not in label else text


def is_ruled(text: str) -> bool:
    """Whether a line is the ``|---|---|`` under the first row of a Markdown table."""
    return "|" in text and "-" in text and not text.strip("|-: \t")


def is_marks(word: str) -> bool:
    """Whether a word holds nothing but the marks of cells."""
    return not _strangers(word)


def is_like_row(text: str) -> bool:
    """Whether a line is a row of marks, perhaps mistyped, rather than words."""
    words = split(text)
    cells = "".join(words)
    strangers = _strangers(cells)
    if not strangers:
        return bool(cells)
    if not (_is_one_row(words) or len(set(map(len, words))) == 1):
        return False
    if ".." in cells:
        return 2 * len(strangers) <= len(cells)
    if len(strangers) > 1 or strangers in ":*":
        return False
    if "." in cells:
        return not (cells[0].isupper() and cells[1].islower())  # "Ex.1"
    return len(cells) >= 3 and cells.isupper() and cells != "GRID"


def is_like_id(text: str) -> bool:
    """Whether a line is a game ID, perhaps mistyped."""
    head, plus, _ = text.partition("+")
    if plus and len(head.split()) <= 1:
        text = without_comment(text)[:24]
    elif len(text) > 40:
        return False
    chars = [char for char in text if char.isalnum()]
    hexes = [char in HEX_DIGITS for char in chars]
    if not any(map(str.isdigit, chars)):
        return False
    if plus and len(head.split()) <= 1 and sum(map(str.isalnum, head)) <= 8:
        return len(chars) >= 5 and 3 * sum(hexes) >= 2 * len(chars)
    return (
        len(chars) >= 14
        and sum(hexes) >= len(chars) - 1
        and not (text[0].isupper() and text[1].islower())
    )


def is_like_json(text: str) -> bool:
    """Whether a line has a JSON key with its value."""
    key, _, value = text.partition('":')
    return '"' in key and bool(value.strip()) and (key[0] == '"' or "{" in key or "}" in value)


def is_setting(text: str) -> bool:
    """Whether a line is such as ``limit: 5``, which would change the answer if it were skipped."""
    key, colon, value = text.replace("=", ":").partition(":")
    return (
        bool(colon) and key.strip().lower() in ("lead", "limit", "rule") and len(value.split()) == 1
    )


def _is_like_header(text: str) -> bool:
    """Such as ``l 5 4 10``."""
    words = split(text[:80])[:4]
    return len(words) == 4 and len(words[0]) == 1 and None not in map(number, words[1:])


def _is_one_row(words: list[str]) -> bool:
    return len(words) == 1 or all(len(word) == 1 for word in words)


def _strangers(cells: str) -> str:
    return cells.translate(_NO_MARKS)
