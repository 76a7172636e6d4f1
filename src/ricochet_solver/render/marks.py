"""How targets and diagonals look: whose they are, and what shape they have."""

from __future__ import annotations

from typing import NamedTuple

from ..model.cells import Cell
from ..model.names import VORTEX, lead_of, robot_meant
from ..model.puzzle import Puzzle
from .looks import GAME_LOOKS, Look, Looks
from .names import shown

SHAPES = ("circle", "triangle", "square", "hexagon")
_NAME_COLUMNS = 24


class Printed(NamedTuple):
    """A printed target."""

    name: str  # safe to show
    cell: Cell
    look: Look | None  # of the robot that it asks for
    shape: str | None  # one of SHAPES, or VORTEX
    is_the_games: bool  # its colour and shape say all that its name does


class Goal(NamedTuple):
    """The target or a further one, with the printed target that it is, if any."""

    cell: Cell
    look: Look | None  # None for the vortex
    printed: Printed | None
    is_further: bool


class DiagonalMark(NamedTuple):
    """A diagonal, with the look of the robot that passes."""

    cell: Cell
    slant: str
    look: Look | None


def printed_mark(name: str, cell: Cell, looks: Looks) -> Printed:
    """Any name will do: its first word may be a robot or a colour, and a later one a shape."""
    first, *rest = name.lower().split()
    if rest and rest[-1].isdigit():  # a board may have a tile twice: "red circle 2"
        rest.pop()
    label = shown(name, _NAME_COLUMNS)
    if first == VORTEX:
        return Printed(label, cell, None, VORTEX, not rest)
    look = looks.get(robot_meant(name.split()[0], looks)) or GAME_LOOKS.get(first)
    shape = next((word for word in (*rest, first) if word in SHAPES), None)
    return Printed(label, cell, look, shape, first in GAME_LOOKS and rest == [shape])


def target_marks(puzzle: Puzzle, looks: Looks) -> tuple[list[Goal], list[Printed]]:
    """The targets in play, the lead's first, and the printed targets that are not."""
    idle = {name: printed_mark(name, cell, looks) for name, cell in puzzle.board.targets.items()}
    goals: list[Goal] = []
    for robot, cell in [(puzzle.lead, puzzle.target), *puzzle.also.items()]:
        fitting = [
            name for name in idle if idle[name].cell == cell and _owner(name, looks) == robot
        ]
        printed = idle.pop(fitting[0]) if fitting else None
        goals.append(Goal(cell, None if robot is None else looks[robot], printed, bool(goals)))
    return goals, list(idle.values())


def diagonal_marks(puzzle: Puzzle, looks: Looks) -> list[DiagonalMark]:
    """One whose robot is absent keeps its colour, unless another robot would seem to pass."""
    letters, colours = {k.letter for k in looks.values()}, {k.colour for k in looks.values()}
    known = {
        name: look
        for name, look in GAME_LOOKS.items()
        if look.letter not in letters and look.colour not in colours
    }
    known |= looks
    return [
        DiagonalMark((row, column), slant, known.get(robot or ""))
        for row, column, slant, robot in puzzle.diagonals
    ]


def _owner(target: str, looks: Looks) -> str | None:
    word = lead_of(target)
    return word and robot_meant(word, looks)
