"""Rows of marks, which the contest and grid formats share."""

from __future__ import annotations

from ...model.board import marked_board
from ...model.cells import BLOCK
from ...model.errors import PuzzleError, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.board import Board
    from ...model.cells import Cell
    from ...model.puzzle import Puzzle
    from ..source.lines import Line

ROBOTS = "12345678"
MARKS = ".WXwx" + ROBOTS
NO_TARGET = "the board has no target: mark one cell with X"
NO_LEAD = "the board has no robot 1, which is the one that must reach the target"
BLOCKS = bytes(BLOCK * (code == ord("W")) for code in range(256))  # a table for `translate`


def check_marks(row: str, index: int, line: int, marks: str = MARKS, legend: str = "") -> None:
    """Refuse a row that has anything but these marks."""
    if stranger := row.lstrip(marks)[:1]:
        shown = quote(stranger) + ("" if stranger.isascii() else f" (U+{ord(stranger):04X})")
        legend = legend or ". (empty), W (blocked), X (target) or a robot 1-8"
        raise PuzzleError(f"row {index} has the unknown mark {shown}: expected {legend}", line)


def read_rows(rows: Sequence[Line]) -> tuple[Board, dict[str, Cell], Cell | None]:
    """The board, the robots and the target of rows that are equally long and hold only marks."""
    width = len(rows[0][1])
    cells = "".join([text for _, text in rows]).upper()
    found: dict[str, Cell] = {}
    for mark in ROBOTS + "X":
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
    return marked_board(width, len(rows), cells.encode().translate(BLOCKS)), found, target


def write_rows(puzzle: Puzzle, *, gaps: bool) -> str:
    """The rows of a puzzle. With ``gaps``, the robots' numbers need not be consecutive."""
    assert puzzle.lead is not None
    robots = dict(puzzle.robots)
    if puzzle.lead != "1" or not set(robots) <= set(ROBOTS if gaps else ROBOTS[: len(robots)]):
        robots = dict(zip(ROBOTS, [robots.pop(puzzle.lead), *robots.values()], strict=False))
    cells = [["."] * puzzle.width for _ in range(puzzle.height)]
    for row, column in puzzle.blocks:
        cells[row][column] = "W"
    for mark, (row, column) in [*robots.items(), ("X", puzzle.target)]:
        cells[row][column] = mark
    return "\n".join(map("".join, cells))
