"""The three characters that stand for each thing on a board."""

from __future__ import annotations

from ...model.cells import Cell
from ...model.names import VORTEX
from ..looks import TARGET_LETTER, Look
from ..marks import Goal, Printed
from ..scene import Scene
from .canvas import BOLD, Span, chip, ink

SHAPES = {"circle": "●", "triangle": "▲", "square": "■", "hexagon": "◆", VORTEX: "@"}
_OTHER_SHAPE = "◇"
_SLANTS = {"/": "╱", "\\": "╲"}
_INVERSE = f"{BOLD};7"


def robot(look: Look) -> Span:
    """``(R)``."""
    return f"({look.letter})", chip(look.colour)


def goal(goal: Goal) -> Span:
    """``[X]``, or ``{G}`` for a further target."""
    if goal.look is None:
        return f"[{TARGET_LETTER}]", _INVERSE
    text = f"{{{goal.look.letter}}}" if goal.is_further else f"[{TARGET_LETTER}]"
    return text, chip(goal.look.colour)


def printed(target: Printed, stands_out: bool = False) -> Span:
    """``R●``."""
    look = target.look
    text = f"{look.letter if look else ' '}{SHAPES.get(target.shape or '', _OTHER_SHAPE)} "
    if stands_out:
        return text, chip(look.colour) if look else _INVERSE
    return text, ink(look.colour) if look else ""


def diagonal(slant: str, look: Look | None) -> Span:
    """The letter of the robot that passes, and the slant."""
    if look is None:
        return f" {_SLANTS[slant]} ", BOLD
    return f"{look.letter}{_SLANTS[slant]} ", f"{BOLD};{ink(look.colour)}"


def on_cells(scene: Scene) -> dict[Cell, Span]:
    """The one mark that each cell has room for. The key names what it hides."""
    marks = {target.cell: printed(target) for target in scene.idle_targets}
    marks |= {cell: diagonal(slant, look) for cell, slant, look in scene.diagonals}
    goals = {target.cell: goal(target) for target in reversed(scene.goals)}
    marks |= goals
    for name, cell in scene.puzzle.robots.items():
        text, style = robot(scene.looks[name])
        marks[cell] = f"[{text[1]}]" if cell in goals else text, style
    return marks
