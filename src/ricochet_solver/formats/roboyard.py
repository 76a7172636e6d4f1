"""Roboyard's levels, saved games and share links: ``board:12,14;h3,4;rr1,5;tr8,7;``.

In a token, X is the column and Y the row, from 0.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from urllib.parse import quote as url_quote
from urllib.parse import unquote, unquote_plus

from ..model.board import marked_board
from ..model.cells import SIDES, Cell
from ..model.errors import PuzzleError, check_size, located, quote
from ..model.names import COLOURS
from ..model.puzzle import Draft, Puzzle
from .names import colours_of
from .text import Line, Lines, Opening, cannot_hold, fold, is_comment

Token = tuple[int, str, tuple[int, ...] | str]  # Its line, its kind, and its numbers or text.

_LINK = "https://roboyard.z11.de/open?data="  # The address that Android hands to the app.
_LINK_SIDES = range(3, 65)  # The app refuses a link with any other.
_LINKS = ("open?data=", "share_map?data=", "share_map%3Fdata%3D")
_WALLS = {"h": "up", "mh": "up", "v": "left", "mv": "left"}
_COLOURS: dict[str, str | None] = {word: name for name in COLOURS for word in (name, name[0])}
_COLOURS |= {"pink": "red", "multi": None, "m": None}  # The app draws red as pink.
_EXPECTED = "expected a token such as board:12,14; h3,4; v3,4; rr3,4; or tr3,4;"

_GAP = r"""[\s;,"'|\[\]]*+"""
_NUMBER = r"(-?[0-9]{1,9}+)(?:\.0++)?+(?![\w.])"
_KIND = r"board|m?[hv]|[rt][a-z]|(?:robot|target)_[a-z]++"
_PAIR = rf"""({_KIND})\s*+:?\s*+{_NUMBER}[\s,;"|]++{_NUMBER}"""
_SIDE = rf"(width|height)\s*+:\s*+{_NUMBER}"
_COUNTED = re.compile(rf"(?:^|[;:])[\s,\"'|\[\]]*+(?:{_PAIR}|{_SIDE})", re.IGNORECASE)
# A note ends where a token starts, even a mistyped one. Links have the size right after a note.
_NOTE_END = rf"board:[0-9]|\b(?:{_KIND})[\s:]*+-?[0-9]++\s*+[,\t]|;\s*+[a-z_]++[\s:]*+-?[0-9]|$"
_TOKEN = re.compile(
    rf"{_GAP}(?:{_PAIR}|{_SIDE}|(?:\#map)?name:(?P<name>[^;]*+)"
    rf"|(?:solution|num_moves)\s*+:.*?(?={_NOTE_END})|(?:\#|//).*"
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
_MAY_END_A_LEVEL = re.compile("board|width|height|data")


def recognises(opening: Opening) -> bool:
    """Claim a link, a saved game, or two tokens. One alone, as ``Board: 5, 4``, may be a title."""
    text = opening.text
    if resembles(text) or _is_header(text):
        return True
    if not (("," in text or ";" in text or "\t" in text) and _count_tokens(text)):
        return False
    return _count_tokens(";".join(islice(filter(str.strip, opening.ahead()), 2))) > 1


def resembles(text: str) -> bool:
    """Whether a line has a share link, or starts with a level's size."""
    head, end, _ = text[:40].partition(";")
    is_size = head.startswith("board:") and head[6:].replace(",", "", 1).isdigit()
    return (is_size and bool(end)) or any(map(text.__contains__, _LINKS))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Yield each level once the next has started, or the input has ended."""
    level, name = _Level(), ""
    for line, kind, value in chain(_read_tokens(lines), [(0, "end", "")]):
        if level.first and (kind == "end" or level.has_size(kind)):
            if kind == "end":
                level.name, name = level.name or name or None, ""
            yield level.first, level.finish()
            level = _Level()
        if kind == "name":
            name = str(value).strip() or name
        elif kind in ("board", "width") and name:
            level.name, name = name, ""
        try:
            level.add(line, kind, value)
        except PuzzleError as error:
            raise error.at(line) from None


def write(puzzle: Puzzle) -> str:
    """Write a level with its border, as the app's editor does. The lead's target is first."""
    walls, targets, robots = _parts(puzzle, "roboyard")
    tokens = [f"board:{puzzle.width},{puzzle.height}", *walls]
    tokens += [f"t{colour[0]}{x},{y}" for colour, (y, x) in targets]
    tokens += [f"r{colour[0]}{x},{y}" for colour, (y, x) in robots]
    return ";\n".join(tokens) + ";"


def write_link(puzzle: Puzzle) -> str:
    """Write a link that opens the puzzle in the app, in the tokens of the app's own links."""
    if puzzle.width not in _LINK_SIDES or puzzle.height not in _LINK_SIDES:
        sides = f"{_LINK_SIDES[0]} or over {_LINK_SIDES[-1]}"
        raise cannot_hold("roboyard-link", f"a side under {sides}, which the app refuses")
    walls, targets, robots = _parts(puzzle, "roboyard-link")
    tokens = [f"board:{puzzle.width},{puzzle.height}", *(f"m{wall}" for wall in walls)]
    tokens += [f"target_{colour}{x},{y}" for colour, (y, x) in targets]
    tokens += [f"robot_{colour}{x},{y}" for colour, (y, x) in robots]
    link = _LINK + url_quote(";".join(tokens) + ";")
    if puzzle.name and puzzle.name.isprintable():
        # A full stop at the end of a link would be taken for the end of a sentence.
        link += "&name=" + url_quote(puzzle.name, safe="").replace(".", "%2E")
    return link


def _parts(
    puzzle: Puzzle, format: str
) -> tuple[list[str], list[tuple[str, Cell]], list[tuple[str, Cell]]]:
    """Return the walls as tokens, and the colour and cell of each target and of each robot."""
    board, width, height = puzzle.board, puzzle.width, puzzle.height
    colours = colours_of(puzzle.robots, format, gaps=True)
    walls = [
        f"h{x},{y}"
        for x in range(width)
        for y in range(height + 1)
        if y == height or board.is_closed((y, x), "up")
    ]
    walls += [
        f"v{x},{y}"
        for x in range(width + 1)
        for y in range(height)
        if x == width or board.is_closed((y, x), "left")
    ]
    targets = [("multi" if puzzle.lead is None else colours[puzzle.lead], puzzle.target)]
    targets += [(colours[name], cell) for name, cell in puzzle.also.items()]
    return walls, targets, [(colours[name], cell) for name, cell in puzzle.robots.items()]


class _Level:
    """The tokens of one level, which come in any order."""

    def __init__(self) -> None:
        self.first = 0
        self.name: str | None = None
        self._row_targets = 0  # How many targets the rows of a saved game show.
        self._size: dict[str, int] = {}
        self._is_saved = False
        self._places: dict[tuple[str, int, int], int] = {}  # The line of each (kind, X, Y).

    def has_size(self, kind: str) -> bool:
        return kind in self._size or (kind == "board" and bool(self._size))

    def add(self, line: int, kind: str, value: tuple[int, ...] | str) -> None:
        if isinstance(value, str):
            if kind == "junk" or (kind == "row" and not self._is_saved):
                raise PuzzleError(f"{_EXPECTED} not {quote(value.strip())}")
            self._row_targets += value.count(":") if kind == "row" else 0
            return
        self.first = self.first or line
        if kind == "board":
            self._size = dict(zip(("width", "height"), check_size(*value), strict=True))
        elif len(value) == 1:
            self._size[kind], self._is_saved = value[0], True
        else:
            self._places.setdefault((kind, value[0], value[1]), line)

    def finish(self) -> Puzzle | Draft:
        with located(self.first):
            return self._build()

    def _build(self) -> Puzzle | Draft:
        if len(self._size) < 2:
            raise PuzzleError("the level has no size: expected board:WIDTH,HEIGHT;")
        width, height = check_size(**self._size)
        marks = bytearray(width * height)
        found: dict[str, dict[str | None, Cell]] = {"robot": {}, "target": {}}
        for (kind, x, y), line in self._places.items():
            side, token = _WALLS.get(kind), f"{kind}{x},{y}"
            if not (0 <= x < width + bool(side) and 0 <= y < height + bool(side)):
                cause = f"{token} is off the board, which has X 0-{width - 1} and Y 0-{height - 1}"
                raise PuzzleError(cause, line)
            if side:
                if x < width and y < height:
                    marks[y * width + x] |= SIDES[side]
                continue
            what = "robot" if kind[0] == "r" else "target"
            colour = _COLOURS.get(kind.partition("_")[2] or kind[1], "")
            if colour == "" or (colour is None and what == "robot"):
                cause = f"{token} has no known colour: expected r, g, b, y, s, or m for a target"
                raise PuzzleError(cause, line)
            if found[what].setdefault(colour, (y, x)) != (y, x):
                cause = f"{token} is a second {colour or 'multicoloured'} {what}"
                raise PuzzleError(f"{cause}, but a puzzle has at most one of each colour", line)
        robots, also = found["robot"], found["target"]
        if self._row_targets > len(also):
            raise PuzzleError(
                "the saved game's rows show a target that has no token such as tr3,4;"
            )
        lead = None if None in also else next(iter(also), None)
        target = also.pop(lead, None)
        missing = None
        if not (robots and target):
            what, token = ("target", "tr3,4;") if robots else ("robot", "rr3,4;")
            missing = PuzzleError(
                f"the level has no {what}: add one such as {token} or give --{what}"
            )
        fields = {"robots": robots, "target": target, "lead": lead, "also": also, "name": self.name}
        draft = Draft(marked_board(width, height, marks), missing, **fields)
        return draft if missing else draft.finish()


def _read_tokens(lines: Lines) -> Iterator[Token]:
    """Yield the tokens of all the lines. A link has the kind ``end`` before and after its own."""
    for line, text in _held_back(lines):
        if _is_header(text):
            yield line, "name", text.partition(":")[2].partition(";")[0]
        elif not text or is_comment(text):
            continue
        elif "data" in text and _DATA.search(text):
            yield from _link_tokens(text, line, lines)
        elif _is_title(text, lines):
            lines.keep_title((line, text))
        else:
            yield from _cut(text, line)


def _held_back(lines: Lines) -> Iterator[Line]:
    """Yield lines only once a level may be complete, so that one past the cap is never parsed."""
    held = []
    for line, text in lines:
        held.append((line, fold(text).strip()))
        if _MAY_END_A_LEVEL.search(held[-1][1].lower()):
            yield from held
            held = []
    yield from held


def _is_header(text: str) -> bool:
    """Whether a line is the first of a saved game, which has its name."""
    return text.lstrip('"').startswith("#MAPNAME:")


def _count_tokens(text: str) -> int:
    """Count the tokens with numbers near the start of a text, up to 2."""
    return len(list(islice(_COUNTED.finditer(text[:1000]), 2)))


def _is_title(text: str, lines: Lines) -> bool:
    first = _TOKEN.match(text)
    is_junk = first and first["junk"] and not (_MISTYPED.match(text[:1000]) or _count_tokens(text))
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


def _link_tokens(text: str, line: int, lines: Lines) -> Iterator[Token]:
    """Yield the tokens of each link on a line."""
    words = _DATA.sub(" ", text)
    lines.keep_title((line, words))
    if _count_tokens(";".join(words.split())):
        raise PuzzleError("tokens stand beside a link: give each level its own lines", line)
    for link in _DATA.finditer(text):
        query = _unwrapped(link, lines)
        query, _, others = (unquote(query) if link[1] else query).partition("&")
        data, _, inner = unquote_plus(query).partition("&name=")  # The web site nests the name.
        name = inner or f"&{others}".partition("&name=")[2]
        rows = data.splitlines()
        last = next(filter(str.strip, reversed(rows)), "").strip()
        if not (last.endswith(";") or last.startswith(("solution:", "num_moves:", "#"))):
            cause = f"the link is cut short: it ends in {quote(last[-30:])}, not in ;"
            raise PuzzleError(cause, line)
        yield line, "end", ""
        yield line, "name", unquote_plus(name.partition("&")[0])
        for row in rows:
            yield from _cut(row, line)
        yield line, "end", ""


def _unwrapped(link: re.Match[str], lines: Lines) -> str:
    """Return a link's query with its further lines, as mail wraps a long link."""
    parts = [link[2]]
    has_name = "&" in link[2]
    for ahead in lines if link.end() == len(link.string) else ():
        more = _WRAPPED.fullmatch(fold(ahead[1]))
        is_whole = has_name or "".join(part[-3:] for part in parts[-3:]).endswith(
            ("%3B", "%0A", ";")
        )
        if not more or (is_whole and "%" not in more[1]):
            lines.unread([ahead])
            break
        parts.append(more[1])
    return "".join(parts).rstrip(").,'")
