"""The rules of the game, one cell at a time. The compiled engines share no code with this."""

from __future__ import annotations

from .board import DIRECTIONS, STEPS, Board, Cell
from .errors import PuzzleError, quote
from .puzzle import Puzzle
from .result import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

AXES = {"left": 1, "right": 1, "up": 2, "down": 2}
BOTH_AXES = 3


def slide(board: Board, start: Cell, direction: str, robots: Container[Cell]) -> Cell:
    """Where a robot stops: before a wall, a block, the border or another robot."""
    down, right = STEPS[direction]
    cell = start
    while not board.is_closed(cell, direction):
        ahead = cell[0] + down, cell[1] + right
        if ahead in robots:
            break
        cell = ahead
    return cell


def legal_moves(puzzle: Puzzle) -> list[Move]:
    """Every move that goes somewhere, by robot and then up, right, down, left."""
    taken = set(check_puzzle(puzzle).robots.values())
    return [
        Move(robot, direction, start, end)
        for robot, start in puzzle.robots.items()
        for direction in DIRECTIONS
        if (end := slide(puzzle._board, start, direction, taken)) != start
    ]


def check_puzzle(value: object) -> Puzzle:
    """The value, if it is a puzzle."""
    if not isinstance(value, Puzzle):
        raise PuzzleError(f"expected a Puzzle, such as parse() returns, not {quote(value)}")
    return value


class Round:
    """A puzzle being played: where the robots are now, and what the turn rule remembers."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.robots = dict(puzzle.robots)
        self.axes = dict.fromkeys(puzzle.robots, 0 if puzzle.rule == "turn" else BOTH_AXES)
        self.moves: list[Move] = []

    def move(self, robot: str, direction: str, *, may_stand: bool = False) -> Move:
        """Make a move. With ``may_stand``, one that goes nowhere counts, but uses no axis."""
        if not (isinstance(robot, str) and robot in self.robots):
            raise PuzzleError(f"there is no robot {quote(robot)}, only {quote(list(self.robots))}")
        if not (isinstance(direction, str) and direction in STEPS):
            raise PuzzleError(f"a direction is up, right, down or left, not {quote(direction)}")
        start = self.robots[robot]
        end = slide(self.puzzle._board, start, direction, self.robots.values())
        if end != start:
            self.robots[robot] = end
            self.axes[robot] |= AXES[direction]
        elif not may_stand:
            raise PuzzleError(f"robot {quote(robot)} cannot move {direction} from {list(start)}")
        self.moves.append(Move(robot, direction, start, end))
        return self.moves[-1]

    def on_target(self) -> str | None:
        """The robot that stands on the target and is allowed to take it, turns aside."""
        for robot, cell in self.robots.items():
            if cell == self.puzzle.target and self.puzzle.lead in (robot, None):
                return robot
        return None

    def is_solved(self) -> bool:
        """Whether the target is taken under the puzzle's rule, whatever the limit."""
        robot = self.on_target()
        return robot is not None and self.axes[robot] == BOTH_AXES

    def position(self) -> Puzzle:
        """The position reached, as a fresh puzzle."""
        return self.puzzle.replace(robots=self.robots)
