"""The contest format: a header ``n w h l``, then ``h`` rows of ``w`` marks.

The grid format has the same rows, and reads and writes them with the functions here.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from ..model.board import Board, marked_board
from ..model.cells import BLOCK, Cell
from ..model.errors import (
    MAX_LIMIT,
    MAX_SIDE,
    PuzzleError,
    check_limit,
    check_robot_count,
    check_size,
    counted,
    located,
    quote,
)
from ..model.puzzle import Puzzle, assemble, make_puzzle
from .text import (
    Line,
    Lines,
    Opening,
    cannot_hold,
    fold,
    is_comment,
    is_like_row,
    is_marks,
    is_ruled,
    number,
    split,
    without_comment,
)

# The most that the contest's statement (SWERC 2014, problem E) allows. The least of each is 1.
ROBOTS, SIDE, LIMIT = 4, 10, 10

DIGITS = "123456789"  # The robots' marks.
MARKS = ".WXwx" + DIGITS
NO_TARGET = "the board has no target: mark one cell with X"
NO_LEAD = "the board has no robot 1, which is the one that must reach the target"
_BLOCKS = bytes(ord("W")) + bytes([BLOCK]) + bytes(255 - ord("W"))  # A table for `translate`.
_FIELDS = ("number of robots", "width", "height", "limit")
_HEADER = "a header of 4 numbers (robots, width, height, limit)"


def recognises(opening: Opening) -> bool:
    """Claim a plain header. One in another spelling is taken once no other format claims it."""
    words = opening.text.split(maxsplit=4)
    is_plain = len(words) > 3 and "".join(words[:4]).isdecimal()
    return is_plain and is_marks(opening.text.replace(" ", "")) and starts_with_header(opening)


def resembles(text: str) -> bool:
    """Whether a line is a mistyped header, such as ``l 5 4 10``."""
    words = split(text[:80])[:4]
    return len(words) == 4 and len(words[0]) == 1 and None not in map(number, words[1:])


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Yield each case as soon as its last row has arrived."""
    words = Words(lines)
    while line := lines.next_piece():
        if puzzle := _read_clean(line[1], lines):
            yield line[0], puzzle
            continue
        words.start(line)
        while words.more_on_line():
            first = words.line
            with located(first):
                puzzle = _read_case(words)
            yield first, puzzle


def write(puzzle: Puzzle) -> str:
    """Write a case, with the lead as robot 1."""
    rows = write_rows(puzzle, "contest", gaps=False)
    if puzzle.limit is None:
        raise PuzzleError(
            "the contest format needs a limit", remedy="give one with --limit, or use grid"
        )
    return f"{len(puzzle.robots)} {puzzle.width} {puzzle.height} {puzzle.limit}\n{rows}"


def check(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle, and refuse one that is outside the statement's bounds."""
    for name, value, most in (
        ("number of robots", len(puzzle.robots), ROBOTS),
        ("width", puzzle.width, SIDE),
        ("height", puzzle.height, SIDE),
        ("limit", puzzle.limit, LIMIT),
    ):
        if value is not None and not 1 <= value <= most:
            raise PuzzleError(f"the {name} is {value}, but the statement allows 1 to {most}")
    return puzzle


class Words:
    """Lines as a stream of words, for a format whose line breaks may be any white space."""

    def __init__(self, lines: Lines) -> None:
        self.line = 0  # The number of the line that the words are from.
        self._lines = lines
        self._words: list[str] = []
        self._at = 0
        self._is_whole = False

    def start(self, line: Line) -> None:
        """Take up a line between puzzles. A title has no words."""
        if is_title := self._lines.is_title(line[1]):
            self._lines.pass_over(line)
        self._load(line, skipped=is_title)

    def more_on_line(self) -> bool:
        """Whether this line has another word."""
        while self._at == len(self._words):
            if not (self._lines.continues(self.line) and (piece := self._lines.next_piece())):
                return False
            self._load(piece, skipped=False)
        return True

    def more(self) -> bool:
        """Whether the input has another word. If not, ``line`` stays that of the last word."""
        last = self.line
        while not self.more_on_line():
            line = self._lines.next_piece()
            if line is None:
                self.line = last
                return False
            self._load(line, skipped=is_comment(line[1]) or is_ruled(line[1]))
        return True

    def peek(self) -> str:
        """Return the next word, once `more` has said that there is one."""
        return self._words[self._at]

    def take(self) -> str:
        """Return the next word, and move past it."""
        self._at += 1
        return self._words[self._at - 1]

    def rest(self) -> list[str]:
        """Take the remaining words of this line."""
        words, self._at = self._words[self._at :], len(self._words)
        return words

    def whole_line(self) -> list[str]:
        """Return the words of this line if none is taken yet, and else none."""
        return self._words if self._at == 0 and self._is_whole else []

    def _load(self, line: Line, *, skipped: bool) -> None:
        number, text = line[0], fold(line[1])
        kept = "" if skipped else without_comment(text)
        if kept != text and text.strip():
            self._lines.rest_of(number)
        self._is_whole = number != self.line and not self._lines.continues(number)
        self._words, self._at, self.line = split(kept), 0, number


def starts_with_header(opening: Opening) -> bool:
    """Whether the first words are a contest case's numbers, and not a row of a grid."""
    rows = (split(text) for text in opening.ahead())
    first = next(filter(None, rows), [])
    numbers = sum(number(word) is not None for word in first[:4])
    if numbers < min(len(first), 2) or (numbers < 3 and "." in "".join(first[:4])):
        return False
    return not _is_grid(first, rows)


def check_marks(row: str, index: int, line: int, marks: str = MARKS, legend: str = "") -> None:
    """Refuse a row that has anything but these marks."""
    if stranger := row.lstrip(marks)[:1]:
        shown = quote(stranger) + ("" if stranger.isascii() else f" (U+{ord(stranger):04X})")
        legend = legend or ". (empty), W (blocked), X (target) or a robot 1-9"
        raise PuzzleError(f"row {index} has the unknown mark {shown}: expected {legend}", line)


def read_rows(rows: Sequence[Line]) -> tuple[Board, dict[str, Cell], Cell | None]:
    """Return the board, robots and target of rows that are equally long and hold only marks."""
    width = len(rows[0][1])
    cells = "".join([text for _, text in rows]).upper()
    found: dict[str, Cell] = {}
    for mark in DIGITS + "X":
        if (at := cells.find(mark)) < 0:
            continue
        found[mark] = divmod(at, width)
        if (again := cells.find(mark, at + 1)) >= 0:
            what = "target" if mark == "X" else f"robot {mark}"
            raise PuzzleError(
                f"row {again // width + 1} has a second {what}; the first is in row"
                f" {at // width + 1}",
                rows[again // width][0],
            )
    target = found.pop("X", None)
    return marked_board(width, len(rows), cells.encode().translate(_BLOCKS)), found, target


def write_rows(puzzle: Puzzle, format: str, *, gaps: bool) -> str:
    """Write a puzzle's rows. With ``gaps``, the robots' numbers need not be consecutive."""
    assert puzzle.lead is not None
    robots = dict(puzzle.robots)
    if puzzle.lead != "1" or not set(robots) <= set(DIGITS if gaps else DIGITS[: len(robots)]):
        digits = numbered(sorted(robots, key=lambda name: name != puzzle.lead), format)
        robots = {digits[name]: cell for name, cell in robots.items()}
    cells = [["."] * puzzle.width for _ in range(puzzle.height)]
    for row, column in puzzle.blocks:
        cells[row][column] = "W"
    for mark, (row, column) in [*robots.items(), ("X", puzzle.target)]:
        cells[row][column] = mark
    return "\n".join(map("".join, cells))


def numbered(robots: Collection[str], format: str) -> dict[str, str]:
    """Give each robot a digit for its mark, and refuse more robots than there are digits."""
    if len(robots) > len(DIGITS):
        raise cannot_hold(format, f"more than {len(DIGITS)} robots")
    return dict(zip(robots, DIGITS, strict=False))


def _read_clean(header: str, lines: Lines) -> Puzzle | None:
    """Read a case that is laid out as a judge's and has all arrived. Leave any other unread."""
    if len(header) > 20 or not (numbers := _clean_header(header)):
        return None
    marks, width, height, limit = numbers
    rows = lines.peek(height)
    text = "".join(rows)
    cells = text.encode("ascii", "replace")
    if set(map(len, rows)) != {width} or len(cells.translate(None, b".W")) != len(marks) + 1:
        return None
    try:  # There are as many other marks as expected, so each has to be there once.
        robots = {}
        for mark in marks:
            robots[mark] = divmod(text.index(mark), width)
        target = divmod(text.index("X"), width)
    except ValueError:
        return None
    lines.skip(height)
    return assemble(
        marked_board(width, height, cells.translate(_BLOCKS)), robots, target, "1", limit
    )


@lru_cache(maxsize=1024)
def _clean_header(header: str) -> tuple[str, int, int, int] | None:
    """Return the robots' marks, width, height and limit, if a header is plain and within bounds."""
    words = header.split()
    if len(words) != 4 or not "".join(words).isdecimal():
        return None
    count, width, height, limit = map(int, words)
    fits = 0 < count <= len(DIGITS) and max(width, height) <= MAX_SIDE and limit <= MAX_LIMIT
    return (DIGITS[:count], width, height, limit) if fits else None


def _read_case(words: Words) -> Puzzle:
    first = words.line
    count, width, height, limit = _read_header(words)
    says = f"the header on line {first} says"
    rows = []
    for index in range(1, height + 1):
        if not words.more():
            cause = f"the input ends after {counted(index - 1, 'row')}"
            raise PuzzleError(f"{cause}, but {says} the height is {height}", words.line)
        whole_line = words.whole_line()
        row = _read_row(words, width, whole_line, width * height)
        if len(row) != width or row.lstrip(".WX" + DIGITS):
            if len(whole_line) == 4 and "".join(whole_line).isdigit():
                cause = f"a new case starts after {counted(index - 1, 'row')}"
                raise PuzzleError(f"{cause}, but {says} the height is {height}", words.line)
            check_marks(row, index, words.line)
        if len(row) != width:
            cause = f"row {index} has {counted(len(row), 'cell')}, but {says} the width is {width}"
            if index == 1 and len(row) == height:
                cause += "; are the width and the height swapped?"
            raise PuzzleError(cause, words.line)
        rows.append((words.line, row))
    board, robots, target = read_rows(rows)
    if target is None or "1" not in robots:
        raise PuzzleError(NO_LEAD if target else NO_TARGET)
    puzzle = make_puzzle(board, robots, target, "1", limit)
    if "".join(puzzle.robots) != DIGITS[:count]:
        from_one = ", numbered from 1" if len(puzzle.robots) == count else ""
        raise PuzzleError(
            f"the header says {counted(count, 'robot')}{from_one}, but the board has"
            f" {len(puzzle.robots)}: {', '.join(puzzle.robots)}"
        )
    return puzzle


def _read_header(words: Words) -> list[int]:
    numbers: list[int] = []
    for field in _FIELDS:
        line, found = words.line, counted(len(numbers), "number")
        if not words.more():
            raise PuzzleError(f"expected {_HEADER}, but the input ends after {found}")
        if len(numbers) == 1 and _is_own_header(words.whole_line(), numbers[0]):
            raise PuzzleError(
                f"expected {_HEADER}, not {numbers[0]} alone: remove any number of cases"
            )
        word = words.take()
        value = number(word)
        if value is not None:
            numbers.append(value)
        elif word.isdecimal():
            raise PuzzleError(f"the header's {field} {quote(word)} is past the limit", words.line)
        elif not numbers:
            text = " ".join([word, *words.rest()])
            hint = "; is it a row too many?" if is_like_row(text) else ""
            raise PuzzleError(f"expected {_HEADER}, not {quote(text)}{hint}")
        elif is_like_row(word) and (words.line != line or "." in word):
            raise PuzzleError(f"expected {_HEADER}, but there is no {field}, only {found}", line)
        else:
            cause = f"the header's {field} must be a whole number, not {quote(word)}"
            raise PuzzleError(cause, words.line)
    count, width, height, limit = numbers
    check_size(width, height)
    check_robot_count(count)
    if count > len(DIGITS):
        cause = f"the header says {count} robots, but the contest format has marks for"
        raise PuzzleError(f"{cause} only {len(DIGITS)}: use json")
    check_limit(limit)
    return numbers


def _is_own_header(line: list[str], count: int) -> bool:
    """Whether a line is 4 numbers, and not a header's last 3 and then a row of so many robots."""
    if len(line) != 4 or not "".join(line).isdecimal():
        return False
    return len(line[3]) != number(line[0]) or bool(line[3].strip(DIGITS[:count]))


def _read_row(words: Words, width: int, whole_line: list[str], area: int) -> str:
    """Take a row, as one word or as spaced cells, however long the input makes it."""
    row = words.take()
    if len(row) >= width:
        return row
    # The end of a line of spaced cells counts: 2 lines of 4 cells are not 4 rows of 2.
    cells = "".join(whole_line)
    if len(cells) == width or (len(whole_line) == len(cells) and len(cells) not in (0, area)):
        words.rest()
        return cells
    if len(row) == 1:
        while len(row) < width and words.more_on_line() and len(words.peek()) == 1:
            row += words.take()
    return row


def _is_grid(first: list[str], rows: Iterator[list[str]]) -> bool:
    """Whether a first line of numbers is a row of robots, and not (part of) a header.

    A contest case is ruled out by its last row at the latest: the number of robots in its
    header comes again as a robot, and no grid has the same robot twice.
    """
    shape = [len(word) for word in first]
    cells, words, height = "", first, 0
    digits: list[str] = []
    while words and height <= MAX_SIDE:
        cells += "".join(words)
        digits += filter(str.isdigit, "".join(words))
        repeats = len(set(digits)) < len(digits) or "0" in digits
        if repeats or len(set(shape)) > 1 or [len(word) for word in words] != shape:
            # It is a broken grid if its first row is one word of several robots.
            return height > 0 and shape[0] > 1 and len(shape) == 1
        words, height = next(rows, []), height + 1
        if len(words) != len(shape) and "X" in cells.upper() and not all(map(is_marks, words)):
            break  # A title follows the grid.
    return not cells.isdigit() and (len(shape) == 1 or "X" in cells.upper())
