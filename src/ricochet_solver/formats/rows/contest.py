"""The contest format: a header ``n w h l``, then ``h`` rows of ``w`` marks."""

from __future__ import annotations

from ...model.board import marked_board
from ...model.errors import (
    MAX_ROBOTS,
    MAX_SIDE,
    PuzzleError,
    check_limit,
    check_robot_count,
    check_size,
    counted,
    quote,
)
from ...model.puzzle import Puzzle, assemble, make_puzzle
from ..source.characters import number, split
from .looks import is_like_row, is_marks, starts_with_header
from .marks import BLOCKS, NO_LEAD, NO_TARGET, ROBOTS, check_marks, read_rows, write_rows
from .words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..source.lines import Lines
    from ..source.opening import Opening

_FIELDS = ("number of robots", "width", "height", "limit")
_HEADER = "a header of 4 numbers (robots, width, height, limit)"


def recognises(opening: Opening) -> bool:
    """A plain header, perhaps with its rows. Any other waits until no format claims the file."""
    words = opening.text.split(maxsplit=4)
    is_plain = len(words) > 3 and "".join(words[:4]).isdecimal()
    return is_plain and is_marks(opening.text.replace(" ", "")) and starts_with_header(opening)


def resembles(text: str) -> bool:
    """A mistyped header, such as ``l 5 4 10``."""
    words = split(text[:80])[:4]
    return len(words) == 4 and len(words[0]) == 1 and None not in map(number, words[1:])


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Each case, as soon as its last row has arrived."""
    words = Words(lines)
    for line in lines:
        if puzzle := _read_clean(line[1], lines):
            yield line[0], puzzle
            continue
        words.start(line)
        while words.more_on_line():
            first = words.line
            try:
                puzzle = _read_case(words)
            except PuzzleError as error:
                raise error.at(first) from None
            yield first, puzzle


def write(puzzle: Puzzle) -> str:
    """The case, with the lead as robot 1."""
    rows = write_rows(puzzle, gaps=False)
    if puzzle.limit is None:
        raise PuzzleError("the contest format needs a limit: give one with --limit, or use grid")
    return f"{len(puzzle.robots)} {puzzle.width} {puzzle.height} {puzzle.limit}\n{rows}"


def _read_clean(header: str, lines: Lines) -> Puzzle | None:
    """A case that is laid out as a judge's, and has all arrived. Anything else is left unread."""
    if len(header) > 20 or not header.replace(" ", "").isdecimal():
        return None
    try:
        count, width, height, limit = map(int, header.split())
        rows = lines.peek(height)
        text = "".join(rows)
        cells = text.encode("ascii")
        if not (0 < count <= MAX_ROBOTS and width <= MAX_SIDE >= height):
            return None
        if set(map(len, rows)) != {width} or len(cells.translate(None, b".W")) != count + 1:
            return None
        robots = {}
        for name in ROBOTS[:count]:  # each mark is on an open cell of its own
            robots[name] = divmod(text.index(name), width)
        target = divmod(text.index("X"), width)
        board = marked_board(width, height, cells.translate(BLOCKS))
        puzzle = assemble(board, robots, target, "1", check_limit(limit))
    except ValueError:
        return None
    lines.skip(height)
    return puzzle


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
        if len(row) != width or row.lstrip(".WX" + ROBOTS):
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
    if "".join(puzzle.robots) != ROBOTS[:count]:
        numbered = ", numbered from 1" if len(puzzle.robots) == count else ""
        raise PuzzleError(
            f"the header says {counted(count, 'robot')}{numbered}, but the board has"
            f" {len(puzzle.robots)}: {', '.join(puzzle.robots)}"
        )
    return puzzle


def _read_header(words: Words) -> list[int]:
    numbers: list[int] = []
    for field in _FIELDS:
        line, found = words.line, counted(len(numbers), "number")
        if not words.more():
            raise PuzzleError(f"expected {_HEADER}, but the input ends after {found}")
        if len(numbers) == 1 and _is_own_header(words.whole_line()):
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
    check_limit(limit)
    return numbers


def _is_own_header(line: list[str]) -> bool:
    """Whether a line is 4 numbers, and cannot be a header's last 3 and then a row of robots."""
    if len(line) != 4 or not "".join(line).isdecimal():
        return False
    return len(line[3]) != number(line[0]) or bool(line[3].strip(ROBOTS))


def _read_row(words: Words, width: int, whole_line: list[str], board: int) -> str:
    """A word, or cells that are spaced out. It is as long as the input shows, right or wrong."""
    row = words.take()
    if len(row) >= width:
        return row
    # The end of a line of spaced cells counts: 2 lines of 4 cells are not 4 rows of 2.
    cells = "".join(whole_line)
    if len(cells) == width or (len(whole_line) == len(cells) and len(cells) not in (0, board)):
        words.rest()
        return cells
    if len(row) == 1:
        while len(row) < width and words.more_on_line() and len(words.peek()) == 1:
            row += words.take()
    return row
