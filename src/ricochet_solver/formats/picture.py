"""The picture format: thin walls drawn in text, and then settings such as ``lead: red``.

+---+---+---+
| r     | X |      The + signs of the top line give the width of a cell.
+   +---+   +
|###  b   /b|      The letter right after a slant is of the robot that passes through.
+---+---+---+
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ..model.board import Board, marked_board
from ..model.cells import BLOCK, MIRRORS, SIDES, Cell, Diagonal
from ..model.errors import PuzzleError, check_limit, check_size, counted, located, quote
from ..model.names import COLOURS, VORTEX, robot_named
from ..model.puzzle import Puzzle, check_rule, make_puzzle
from .contest import DIGITS, numbered
from .grid import Sketch
from .text import Line, Lines, Opening, fold, is_comment, number, split

_NAMES = {digit: digit for digit in DIGITS} | {colour[0]: colour for colour in COLOURS}
_SETTINGS = ("lead", "also", "limit", "rule", "rebound", "name")
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def recognises(opening: Opening) -> bool:
    """Claim a picture's top line. A setting above it would be lost, and so is an error."""
    if opening.is_title:
        return False
    if _is_setting(opening.text):
        cause = f"{quote(opening.text)} must come after the picture that it belongs to"
        raise PuzzleError(cause, opening.line)
    return opening.text.lstrip("\"' ").startswith("+-")


def resembles(text: str) -> bool:
    """Whether a line is a line of walls, or a setting."""
    is_quoted_wall = text.lstrip("\"' ").startswith("+-") and not any(map(str.isalnum, text))
    return text.startswith("+-") or is_quoted_wall or _is_setting(text)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Sketch]]:
    """Yield each picture, with the settings under it."""
    while top := lines.next_content():
        first, text = top
        with located(first):
            frame = _Frame(_unpadded(text))
            frame.read_rows(lines, first)
            puzzle = _puzzle(frame, lines)
        yield first, puzzle


def write(puzzle: Puzzle) -> str:
    """Draw a picture, and write its settings under it."""
    letters = {robot_named(name, puzzle.robots): letter for letter, name in _NAMES.items()}
    if not puzzle.robots.keys() <= letters.keys():
        letters = numbered(puzzle.robots, "picture")
    contents = _contents(puzzle, letters)
    span = max(3, *map(len, contents.values()))
    contents |= dict.fromkeys(puzzle.blocks, "#" * span)
    walls = set(puzzle.walls)
    columns, last_row = range(puzzle.width), puzzle.height - 1
    text = [("+" + "-" * span) * puzzle.width + "+"]
    for row in range(puzzle.height):
        cells = (
            contents.get((row, column), "").ljust(span) + " |"[(row, column, "right") in walls]
            for column in columns
        )
        floors = (row == last_row or (row, column, "down") in walls for column in columns)
        text.append(f"|{''.join(cells)[:-1]}|")
        text.append("".join("+" + " -"[floor] * span for floor in floors) + "+")
    return "\n".join(text + _write_settings(puzzle, letters))


class _Frame:
    """The drawn part of a picture. ``found`` has the cell of each robot's letter and of ``x``."""

    def __init__(self, top: str) -> None:
        spans = top.split("+")
        if len(spans) < 3 or spans[0] or spans[-1] or not all(map(_is_wall, spans[1:-1])):
            raise PuzzleError(f"expected a picture's top line, such as +---+---+, not {quote(top)}")
        self.width, _ = check_size(len(spans) - 2, 1)
        if len(set(spans[1:-1])) > 1:
            raise PuzzleError("the + signs of the picture's top line are not evenly spaced")
        self.step = len(spans[1]) + 1
        self.marks = bytearray()
        self.found: dict[str, Cell] = {}
        self.diagonals: list[Diagonal] = []

    def read_rows(self, lines: Lines, last: int) -> None:
        """Read to the bottom line, the first that is all wall and has no cells under it."""
        expected, is_closed, gap = "|", False, []
        for line in lines:
            text = _unpadded(line[1])
            if not text:
                gap = [line]
            elif is_closed and text[0] != "|":
                lines.unread([*gap, line])
                return
            elif not is_comment(text):
                last, gap = line[0], []
                with located(last):
                    text = self._aligned(text, expected)
                    if expected == "|":
                        self._read_cells(text)
                    is_closed = expected == "+" and self._read_floor(text)
                expected = "+" if expected == "|" else "|"
        if not is_closed:
            raise PuzzleError("the picture ends without a bottom line such as +---+---+", last)

    def board(self) -> Board:
        """Return the walls, blocks and diagonals of the rows that were read."""
        board = marked_board(self.width, len(self.marks) // self.width, self.marks)
        return board.replace(diagonals=self.diagonals) if self.diagonals else board

    def _aligned(self, text: str, edge: str) -> str:
        length = self.width * self.step + 1
        if text[0] != edge:
            what = "a row of cells" if edge == "|" else "a line of walls"
            raise PuzzleError(f"expected {what} that starts with {edge}, not {quote(text)}")
        if "\t" in text:
            raise PuzzleError("a tab hides which cell things are in: use spaces in a picture")
        if len(text) != length:
            found = counted(len(text), "character")
            raise PuzzleError(f"the line has {found}, but the picture's top line has {length}")
        if text[-1] != edge:
            raise PuzzleError(f"the line must end with {edge}, not {quote(text[-1])}")
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, str, str]]:
        """Yield each column, what is drawn across it, and the character on its right."""
        for column in range(self.width):
            start, end = column * self.step, (column + 1) * self.step
            yield column, text[start + 1 : end], text[end]

    def _read_cells(self, text: str) -> None:
        row = len(self.marks) // self.width
        check_size(self.width, row + 1)
        for column, inside, edge in self._spans(text):
            cell = row, column
            if edge not in " |" and not (edge == "#" and inside[-1] == "#"):
                raise PuzzleError(f"{quote(edge)} is on the right edge of cell {list(cell)}")
            content = inside.replace(" ", "").replace(".", "")
            is_block = bool(content) and not content.strip("#")
            self.marks.append(BLOCK * is_block | SIDES["right"] * (edge == "|"))
            if content and not is_block:
                for mark in self._take_diagonal(inside, cell).replace(" ", "").replace(".", ""):
                    self._place(mark, cell)

    def _take_diagonal(self, inside: str, cell: Cell) -> str:
        """Record a cell's diagonal, if it has one, and return the cell's other marks."""
        if sum(map(inside.count, MIRRORS)) > 1:
            raise PuzzleError(f"cell {list(cell)} has two diagonals")
        before, slant, after = inside.partition("/" if "/" in inside else "\\")
        robot = _NAMES.get(after[:1].lower())
        if slant:
            self.diagonals.append((*cell, slant, robot))
        return before + (after[1:] if robot else after)

    def _place(self, mark: str, cell: Cell) -> None:
        key = mark.lower()
        if key not in _NAMES and key != "x":
            raise PuzzleError(
                f"cell {list(cell)} has {quote(mark)}: expected a robot (1-9, r, g, b, y, s),"
                " X (target), / or \\ (a diagonal), or # (blocked) alone"
            )
        if key in self.found:
            what = "the target" if key == "x" else f"robot {key}"
            raise PuzzleError(f"{what} is in both {list(self.found[key])} and {list(cell)}")
        if key != "x" and any(at == cell and other != "x" for other, at in self.found.items()):
            raise PuzzleError(f"cell {list(cell)} has two robots")
        self.found[key] = cell

    def _read_floor(self, text: str) -> bool:
        """Record the walls under a row, and return whether the whole line is wall."""
        first = len(self.marks) - self.width
        for column, floor, corner in self._spans(text):
            if corner not in "+-| " or (floor.strip() and not _is_wall(floor)):
                raise PuzzleError(
                    f"under cell {[first // self.width, column]} is {quote(floor + corner)}:"
                    " expected all - for a wall or all spaces for none, and then +"
                )
            self.marks[first + column] |= SIDES["down"] * _is_wall(floor)
        return all(mark & SIDES["down"] for mark in self.marks[first:])


def _is_wall(span: str) -> bool:
    return bool(span) and not span.strip("-")


def _unpadded(text: str) -> str:
    """Strip what a spreadsheet or a list of strings leaves around a line."""
    return fold(text).strip(" \t\v\f\"',;")


def _puzzle(frame: _Frame, lines: Lines) -> Puzzle | Sketch:
    found = frame.found
    robots = {name: found[letter] for letter, name in _NAMES.items() if letter in found}
    fields = {"robots": robots, "target": found.get("x"), **_read_settings(lines, robots)}
    first = next(iter(robots), "")
    if "x" not in found:
        missing = "the picture has no target: mark one cell with X, or give --target"
    elif not robots:
        missing = (
            "the picture has no robot: mark cells with 1-9 or r, g, b, y, s, or give --robot"
            " (and --target for the lead of several)"
        )
    elif "lead" not in fields and first != "1" and len(robots) > 1:
        missing = f"the picture names no lead: add a line such as 'lead: {first}' under it"
    else:
        return make_puzzle(frame.board(), **{"lead": first, **fields})
    return Sketch(frame.board(), PuzzleError(missing), **fields)


def _read_settings(lines: Lines, robots: Collection[str]) -> dict[str, Any]:
    """Read the settings under a picture as a puzzle's fields."""
    values: dict[str, Any] = {}
    for line, text in _setting_lines(lines):
        key = _key(_unpadded(text))
        with located(line):
            if key == "also":
                _add_targets(_word(key, text), robots, values.setdefault(key, {}))
            elif key in values:
                raise PuzzleError(f"the picture's {key} is given twice")
            else:
                values[key] = _value(key, text, robots)
    return values


def _setting_lines(lines: Lines) -> list[Line]:
    """Take the lines of settings. Those after a blank line must not head the next picture."""
    settings: list[Line] = []
    run: list[Line] = []  # The settings since the last blank line.
    is_parted = False
    for line, whole in lines:
        text = _unpadded(whole)
        key, sign, value = text.replace("=", ":").partition(":")
        if not text:
            settings += run
            run, is_parted = [], True
        elif _starts_setting(text, is_parted) and (sign or not is_parted):
            run.append((line, whole))
        elif is_comment(text):
            continue
        elif not is_parted and (value or text[:3].lower() in ("lea", "lim", "rul")):
            expected = f"{', '.join(_SETTINGS)}, or a blank line before a title"
            raise PuzzleError(f"unknown setting {quote(key.strip())}: expected {expected}", line)
        elif not is_parted and lines.is_title(text):
            lines.pass_over((line, whole))  # Its words are checked against this picture.
            break
        else:
            lines.unread([(line, whole)])
            if is_parted and text.startswith("+"):
                lines.unread(run)
                return settings
            break
    return settings + run


def _is_setting(text: str) -> bool:
    """Whether a line is such as ``limit: 5``, which would change the answer if it were skipped."""
    head, colon, value = text.replace("=", ":").partition(":")
    key = head.strip().lower() if colon else ""
    if key == "also":
        return "@" in value
    if key == "rebound":
        return value.strip().lower() in _ANSWERS
    return key in ("lead", "limit", "rule") and len(value.split()) == 1


def _starts_setting(text: str, is_parted: bool) -> bool:
    """Whether a line under a picture is a setting, and no title such as ``Rebound trap``."""
    key = _key(text)
    if key in ("also", "rebound") and (is_parted or not {":", "="} & set(text)):
        word = _word(key, text)
        return word in _ANSWERS or any(map(str.isdigit, word) if key == "also" else ())
    return key in _SETTINGS


def _key(text: str) -> str:
    head, sign, _ = text.replace("=", ":").partition(":")
    words = split(head[:100])
    return words[0].lower() if words and (len(words) == 1 or not sign) else ""


def _rest(key: str, line: str) -> str:
    return _unpadded(line)[len(key) :].lstrip(" \t:=,;\"'")


def _word(key: str, line: str) -> str:
    return _rest(key, line).partition("#")[0].strip().lower()


def _value(key: str, line: str, robots: Collection[str]) -> object:
    if key == "name":
        head, colon, name = line.partition(":")
        return (name.strip() if colon and head.strip().lower() == key else _rest(key, line)) or None
    word = _word(key, line)
    if key == "rule":
        return check_rule(word)
    if key == "limit":
        limit = number(word)
        return None if word == "none" else check_limit(word if limit is None else limit)
    if key == "rebound":
        if word not in _ANSWERS:
            raise PuzzleError(f"rebound must be yes or no, not {quote(word)}")
        return _ANSWERS[word]
    return None if word in ("any", VORTEX) else _robot(word, robots, "the lead must be any or")


def _add_targets(text: str, robots: Collection[str], also: dict[str, Cell]) -> None:
    words = split(text.replace("@", " ")) or [""]
    for at in range(0, len(words), 3):
        row, column = map(number, [*words[at + 1 : at + 3], "", ""][:2])
        if row is None or column is None:
            raise PuzzleError(f"also: expected ROBOT@ROW,COL, such as g@3,4, not {quote(text)}")
        name = _robot(words[at], robots, "also: a robot must be")
        if also.setdefault(name, (row, column)) != (row, column):
            raise PuzzleError(f"also: {quote(name)} has two targets")


def _robot(word: str, robots: Collection[str], must: str) -> str:
    """Return the robot that a setting names. On an empty board it may be any of the format's."""
    known = robots or _NAMES.values()
    name = robot_named(_NAMES.get(word, word), known)
    if name not in known:
        raise PuzzleError(f"{must} one of {', '.join(known)}, not {quote(word)}")
    return name


def _contents(puzzle: Puzzle, letters: dict[str, str]) -> dict[Cell, str]:
    """Return what to draw in each cell that has a robot, the target or a diagonal."""
    marks = {cell: letters[name] for name, cell in puzzle.robots.items()}
    marks[puzzle.target] = marks.get(puzzle.target, "") + "X"
    contents = {cell: f" {mark}" for cell, mark in marks.items()}
    # A diagonal keeps the name of an absent robot only if no robot here is written that way.
    used = {name: letters[name] for name in puzzle.robots}
    passing = {
        name: letter for letter, name in _NAMES.items() if letter not in used.values()
    } | used
    for row, column, slant, robot in puzzle.diagonals:
        contents[row, column] = marks.get((row, column), " ") + slant + passing.get(robot or "", "")
    return contents


def _write_settings(puzzle: Puzzle, letters: Mapping[str, str]) -> list[str]:
    """Write the settings that are not the default. A name that is not one line is left out."""
    text = [f"lead: {'any' if puzzle.lead is None else _NAMES[letters[puzzle.lead]]}"]
    if puzzle.also:
        places = (f"{_NAMES[letters[name]]}@{at[0]},{at[1]}" for name, at in puzzle.also.items())
        text.append(f"also: {' '.join(places)}")
    if puzzle.limit is not None:
        text.append(f"limit: {puzzle.limit}")
    if puzzle.rule != "plain":
        text.append(f"rule: {puzzle.rule}")
    if not puzzle.rebound:
        text.append("rebound: no")
    if puzzle.name and puzzle.name.isprintable() and puzzle.name == puzzle.name.strip():
        text.append(f"name: {puzzle.name}")
    return text
