"""The bounds that the contest's statement (SWERC 2014, problem E) puts on a case."""

from __future__ import annotations

from ...model.errors import PuzzleError
from ...model.puzzle import Puzzle

ROBOTS, SIDE, LIMIT = 4, 10, 10  # the most; the least of each is 1


def check(puzzle: Puzzle) -> Puzzle:
    """The puzzle, if it is within them. A missing limit is for the format to refuse."""
    for name, value, most in (
        ("number of robots", len(puzzle.robots), ROBOTS),
        ("width", puzzle.width, SIDE),
        ("height", puzzle.height, SIDE),
        ("limit", puzzle.limit, LIMIT),
    ):
        if value is not None and not 1 <= value <= most:
            raise PuzzleError(f"the {name} is {value}, but the statement allows 1 to {most}")
    return puzzle
