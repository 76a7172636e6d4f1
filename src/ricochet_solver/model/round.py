"""A puzzle being played: which moves count, and when it is solved."""

from __future__ import annotations

from .cells import AXES, BOTH_AXES, DIRECTIONS, OPPOSITE
from .errors import PuzzleError, counted, quote
from .game import without_stale_labels
from .puzzle import check_puzzle
from .result import Move
from .slides import Slide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .puzzle import Puzzle


class Round:
    """Where the robots are now, and what the rules remember of their moves."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.robots = dict(puzzle.robots)
        self.axes = dict.fromkeys(puzzle.robots, 0)  # those that each has used
        self.headings: dict[str, str] = {}  # the way that each was going as its last move ended
        self.moves: list[Move] = []

    def slide(self, robot: str, direction: str) -> Slide:
        """What would happen. Its ``fault`` covers all the rules in force."""
        taken = self.robots.values()
        slide = Slide(self.puzzle.board, robot, self.robots[robot], direction, taken)
        is_rebound = slide.stretches and self.headings.get(robot) == OPPOSITE[direction]
        if is_rebound and not self.puzzle.rebound:
            slide.fault = "it would slide straight back, and rebounds are not allowed"
        return slide

    def move(self, robot: str, direction: str, slide: Slide | None = None) -> Move:
        """Make a move. A caller that has its slide answers for it: one that goes nowhere counts."""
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
        """Every move that may be made now, by robot and then up, right, down, left."""
        return [
            Move(robot, direction, slide.start, slide.end)
            for robot in self.robots
            for direction in DIRECTIONS
            if not (slide := self.slide(robot, direction)).fault
        ]

    def on_target(self) -> str | None:
        """The robot that stands on the target and is allowed to take it, turns aside."""
        for robot, cell in self.robots.items():
            if cell == self.puzzle.target and self.puzzle.lead in (robot, None):
                return robot
        return None

    def fault(self, spell: Callable[[str], str] = str) -> str | None:
        """Why the puzzle is not solved within its limit, or ``None``. ``spell`` writes a name."""
        puzzle, moves, taker = self.puzzle, counted(len(self.moves), "move"), self.on_target()
        if taker is None and puzzle.lead is None:
            return f"after {moves}, no robot is on the target {list(puzzle.target)}"
        goals = [(puzzle.lead, puzzle.target, "the target")] if puzzle.lead else []
        goals += [(robot, cell, "its target") for robot, cell in puzzle.also.items()]
        for robot, cell, what in goals:
            if self.robots[robot] != cell:
                place = f"is on {list(self.robots[robot])}, not on {what} {list(cell)}"
                return f"after {moves}, robot {spell(robot)} {place}"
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
        """The position reached, as a fresh puzzle."""
        return without_stale_labels(self.puzzle.replace(robots=self.robots), self.puzzle)


def legal_moves(puzzle: Puzzle) -> list[Move]:
    """Every move that a fresh round may begin with, by robot and then up, right, down, left."""
    return Round(check_puzzle(puzzle)).legal_moves()


def slides_of(puzzle: Puzzle, moves: Iterable[Move]) -> Iterator[Slide]:
    """The way that each of these moves takes, when they are made from the puzzle's position."""
    played = Round(puzzle)
    for move in moves:
        slide = played.slide(move.robot, move.direction)
        played.move(move.robot, move.direction, slide)
        yield slide


def breaks_the_rulebook(puzzle: Puzzle, moves: Iterable[Move]) -> bool:
    """Whether this solution, on the game's own board, lacks the turn that its rulebook asks for."""
    if puzzle.rule == "turn" or not puzzle.board.tiles:
        return False
    played = Round(puzzle)
    for move in moves:
        played.move(move.robot, move.direction)
    return played.axes.get(played.on_target() or "") != BOTH_AXES
