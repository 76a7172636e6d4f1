"""A target in words: ``blue triangle``, ``vortex``, ``red@3,4`` or ``any@3,4``."""

from __future__ import annotations

from ..model.board import Cell
from ..model.errors import PuzzleError, quote
from ..model.puzzle import Puzzle
from ..model.tiles import find_tiles, named_target, robot_named


def read_target(text: str, puzzle: Puzzle) -> tuple[Cell, str | None]:
    """The cell and the lead that the words mean on this puzzle's board."""
    robot, at, place = text.rpartition("@")
    if at:
        try:
            row, column = map(int, place.strip(" ()[]").split(","))
        except ValueError:
            raise PuzzleError(f"expected ROW,COL after the @, not {quote(place)}") from None
        return (row, column), _lead(robot.strip(), puzzle)
    tiles = puzzle._board.tiles or find_tiles(puzzle._board)
    if not tiles:
        raise PuzzleError(
            f"{quote(text)} names no cell, as this board is not made of the game's tiles:"
            " expected ROBOT@ROW,COL or any@ROW,COL"
        )
    cell, lead = named_target(tiles, text)
    return cell, lead and _lead(lead, puzzle)


def _lead(word: str, puzzle: Puzzle) -> str | None:
    if word in puzzle.robots:
        return word
    if word.lower() == "any":
        return None
    names = {name.lower(): name for name in puzzle.robots}
    if len(names) < len(puzzle.robots):  # letter case tells two of them apart
        return word
    return names.get(robot_named(word.lower(), names), word)
