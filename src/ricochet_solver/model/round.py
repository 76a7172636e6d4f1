"""The rules of the game: how a robot slides, which moves count, and when a puzzle is solved."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from .board import Board
from .cells import AXES, BOTH_AXES, DIRECTIONS, MIRRORS, OPPOSITE, Cell
from .errors import PuzzleError, counted, quote
from .puzzle import Puzzle, check_puzzle
from .result import Move


def path(
    grid: bytes,
    width: int,
    mirrors: Mapping[int, int],
    start: int,
    first: int,
    taken: Container[int] = (),
) -> Iterator[tuple[int, int]]:
    """Yield each cell that a sliding robot enters, with its direction as it enters.

    Every slide in Python follows this path. Cells are numbered ``row * width + column``, and
    directions as in `DIRECTIONS`. ``mirrors`` has the value in `MIRRORS` for each cell whose
    diagonal turns this robot. A robot on a ``taken`` cell stops it, but it is never in its own way.
    """
    strides = -width, 1, width, -1
    cell, direction = start, first
    while not grid[cell] >> direction & 1:
        cell += strides[direction]
        if cell in taken and cell != start:
            return
        yield cell, direction
        direction ^= mirrors.get(cell, 0)
        # A path can be followed backwards too, so an endless one has to repeat its first step.
        if cell == start and direction == first:
            return


def may_end(start: object, end: object, diagonals: Container[object]) -> bool:
    """Whether a slide is a move: it ends neither where it began, nor on a cell with a diagonal."""
    return end != start and end not in diagonals


class Slide:
    """One robot's way from ``start`` to ``end``, among robots that stand on the ``taken`` cells.

    ``stretches`` are its straight parts, each as a direction and the cells at its two ends. There
    are none if the robot cannot set off. ``fault`` says why the slide is not a move, if it is not.
    """

    def __init__(
        self, board: Board, robot: str, start: Cell, direction: str, taken: Iterable[Cell]
    ) -> None:
        width, first = board.width, DIRECTIONS.index(direction)
        mirrors = {
            row * width + column: MIRRORS[slant]
            for row, column, slant, passer in board.diagonals
            if passer != robot
        }
        self.start = self.end = start
        self.stretches: list[tuple[str, Cell, Cell]] = []
        corner, onward = start, first
        here, *numbers = (row * width + column for row, column in (start, *taken))
        for number, heading in path(board.cells, width, mirrors, here, first, numbers):
            cell = divmod(number, width)
            self.end, onward = cell, heading ^ mirrors.get(number, 0)
            if onward != heading:
                self.stretches.append((DIRECTIONS[heading], corner, cell))
                corner = cell
        if self.end != corner:
            self.stretches.append((DIRECTIONS[onward], corner, self.end))

        self.fault: str | None = None
        if may_end(start, self.end, [diagonal[:2] for diagonal in board.diagonals]):
            return
        if not self.stretches:
            obstacle = "a wall" if board.is_closed(start, direction) else "another robot"
            self.fault = (
                f"it goes nowhere, as the robot at {list(start)} is already against {obstacle}"
            )
        elif self.end == start and onward == first:
            self.fault = "the diagonals would send it round for ever"
        elif self.end == start:
            self.fault = "it would end where it began"
        else:
            self.fault = f"it would end on the diagonal at {list(self.end)}"


class Round:
    """A puzzle being played: where the robots are now, and what the rules remember."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.robots = dict(puzzle.robots)
        self.axes = dict.fromkeys(puzzle.robots, 0)  # The axes that each robot has moved along.
        self.headings: dict[str, str] = {}  # Each robot's direction as its last move ended.
        self.moves: list[Move] = []

    def slide(self, robot: str, direction: str) -> Slide:
        """Try a move without making it. The ``fault`` covers all the rules in force."""
        taken = self.robots.values()
        slide = Slide(self.puzzle.board, robot, self.robots[robot], direction, taken)
        is_rebound = slide.stretches and self.headings.get(robot) == OPPOSITE[direction]
        if is_rebound and not self.puzzle.rebound:
            slide.fault = "it would slide straight back, and rebounds are not allowed"
        return slide

    def move(self, robot: str, direction: str, slide: Slide | None = None) -> Move:
        """Make a move. A ``slide`` that is passed in is not checked, so it may go nowhere."""
        if slide is None:
            slide = self.slide(robot, direction)
            if slide.fault:
                raise PuzzleError(f"robot {quote(robot)} cannot move {direction}: {slide.fault}")
        self.robots[robot] = slide.end
        for heading, _, _ in slide.stretches:
            self.axes[robot] |= AXES[heading]
            self.headings[robot] = heading
        self.moves.append(Move(robot, direction, slide.start, slide.end))
        return self.moves[-1]

    def legal_moves(self) -> list[Move]:
        """List every move that may be made now, by robot and then up, right, down, left."""
        return [
            Move(robot, direction, slide.start, slide.end)
            for robot in self.robots
            for direction in DIRECTIONS
            if not (slide := self.slide(robot, direction)).fault
        ]

    def on_target(self) -> str | None:
        """Return the robot on the target if the target is for it, whether or not it has turned."""
        for robot, cell in self.robots.items():
            if cell == self.puzzle.target and self.puzzle.lead in (robot, None):
                return robot
        return None

    def fault(
        self, spell: Callable[[str], str] = str, place: Callable[[Cell], object] = list
    ) -> str | None:
        """Say why the puzzle is not solved, or return ``None``.

        ``spell`` writes a robot's name, and ``place`` a cell.
        """
        puzzle, moves, taker = self.puzzle, counted(len(self.moves), "move"), self.on_target()
        if taker is None and puzzle.lead is None:
            return f"after {moves}, no robot is on the target {place(puzzle.target)}"
        goals = [(puzzle.lead, puzzle.target, "the target")] if puzzle.lead else []
        goals += [(robot, cell, "its target") for robot, cell in puzzle.also.items()]
        for robot, cell, what in goals:
            if self.robots[robot] != cell:
                where = f"is on {place(self.robots[robot])}, not on {what} {place(cell)}"
                return f"after {moves}, robot {spell(robot)} {where}"
        if taker and puzzle.rule == "turn" and self.axes[taker] != BOTH_AXES:
            missing = "vertical" if self.axes[taker] & AXES["left"] else "horizontal"
            return (
                f"robot {spell(taker)} is on the target, but has made no {missing} move,"
                " as the turn rule asks"
            )
        if puzzle.limit is not None and len(self.moves) > puzzle.limit:
            return f"it takes {moves}, but the limit is {puzzle.limit}"
        return None

    def position(self) -> Puzzle:
        """Return the position reached, as a fresh puzzle."""
        return self.puzzle.replace(robots=self.robots)


def legal_moves(puzzle: Puzzle) -> list[Move]:
    """List the moves that a round may begin with, by robot and then up, right, down, left."""
    return Round(check_puzzle(puzzle)).legal_moves()


def slides_of(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[Slide]:
    """Yield the slide of each move, when they are made in turn from the puzzle's position."""
    played = Round(puzzle)
    for move in moves:
        slide = played.slide(move.robot, move.direction)
        played.move(move.robot, move.direction, slide)
        yield slide


def rule_matters(puzzle: Puzzle) -> bool:
    """Whether the plain rule and the turn rule may have different solutions.

    A robot that starts in neither the target's row nor its column has to turn on its way there.
    """
    takers = puzzle.robots.values() if puzzle.lead is None else [puzzle.robots[puzzle.lead]]
    return any(row == puzzle.target[0] or column == puzzle.target[1] for row, column in takers)
