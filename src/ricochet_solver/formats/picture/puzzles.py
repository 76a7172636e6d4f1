"""A frame and its settings as a puzzle, and back."""

from __future__ import annotations

from ...model.errors import PuzzleError
from ...model.names import robot_named
from ...model.puzzle import Puzzle, make_puzzle
from ..rows.marks import ROBOTS
from ..sketch import Sketch
from .frame import NAMES, Frame, unpadded
from .settings import read_settings, write_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.cells import Cell
    from ..source.lines import Lines


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Sketch]]:
    """Each picture, with the settings under it."""
    while top := lines.next_content():
        first, text = top
        try:
            frame = Frame(unpadded(text + lines.rest_of(first)))
            frame.read_rows(lines, first)
            puzzle = _puzzle(frame, lines)
        except PuzzleError as error:
            raise error.at(first) from None
        yield first, puzzle


def write(puzzle: Puzzle) -> str:
    """The picture and its settings."""
    letters = {robot_named(name, puzzle.robots): letter for letter, name in NAMES.items()}
    if not puzzle.robots.keys() <= letters.keys():
        letters = dict(zip(puzzle.robots, ROBOTS, strict=False))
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
    return "\n".join(text + write_settings(puzzle, letters))


def _contents(puzzle: Puzzle, letters: dict[str, str]) -> dict[Cell, str]:
    marks = {cell: letters[name] for name, cell in puzzle.robots.items()}
    marks[puzzle.target] = marks.get(puzzle.target, "") + "X"
    contents = {cell: f" {mark}" for cell, mark in marks.items()}
    # A diagonal keeps the name of an absent robot only if no robot here is written that way.
    used = {name: letters[name] for name in puzzle.robots}
    passing = {name: letter for letter, name in NAMES.items() if letter not in used.values()} | used
    for row, column, slant, robot in puzzle.diagonals:
        contents[row, column] = marks.get((row, column), " ") + slant + passing.get(robot or "", "")
    return contents


def _puzzle(frame: Frame, lines: Lines) -> Puzzle | Sketch:
    found = frame.found
    robots = {name: found[letter] for letter, name in NAMES.items() if letter in found}
    fields = {"robots": robots, "target": found.get("x"), **read_settings(lines, robots)}
    first = next(iter(robots), "")
    if "x" not in found:
        missing = "the picture has no target: mark one cell with X, or give --target"
    elif not robots:
        missing = (
            "the picture has no robot: mark cells with 1-8 or r, g, b, y, s, or give --robot"
            " (and --target for the lead of several)"
        )
    elif "lead" not in fields and first != "1" and len(robots) > 1:
        missing = f"the picture names no lead: add a line such as 'lead: {first}' under it"
    else:
        return make_puzzle(frame.board(), **{"lead": first, **fields})
    return Sketch(frame.board(), PuzzleError(missing), **fields)
