"""What is printed on the board in SVG, and what stands on it."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.cells import Cell
from ..marks import Goal, Printed
from ..scene import Scene
from . import symbols, targets
from .board import centre, robot_radius, target_side
from .markup import FLOOR, GREY, INK, PAPER, Point, escape, tag, text


def draw_print(scene: Scene, size: int) -> Iterator[str]:
    """What lies under the arrows: the tiles' names, the diagonals and the idle targets."""
    for cell, name in scene.tile_names.items():
        ink = PAPER if scene.puzzle.board.is_block(cell) else GREY
        yield text(name, centre(cell, size), 0.36 * size, ink, bold=True)
    for cell, slant, look in scene.diagonals:
        yield targets.diagonal(slant, look, centre(cell, size), size)
    covered = _covered(scene)
    for cell, printed in _idle(scene).items():
        if cell not in covered:
            yield _named(printed, targets.idle(printed, centre(cell, size), target_side(size)))


def draw_pieces(scene: Scene, size: int) -> Iterator[str]:
    """The targets in play, and the robots where they start."""
    side, robots = target_side(size), scene.puzzle.robots
    for goal in _goals(scene):
        at = centre(goal.cell, size)
        yield targets.frame(goal, at, side)
        if goal.cell not in robots.values():
            yield _named(goal.printed, targets.face(goal, at, side))
    for robot, cell in robots.items():
        yield symbols.robot(scene.looks[robot], centre(cell, size), robot_radius(size))
    yield from (markup for _, _, markup in corner_tags(scene, size))


def corner_tags(scene: Scene, size: int) -> Iterator[tuple[Point, float, str]]:
    """The middle, radius and markup of each small copy of a covered target."""
    side, covered = target_side(size), _covered(scene)
    radius, shift = 0.27 * side, 0.4 * side
    for goal in _goals(scene):
        if goal.cell in scene.puzzle.robots.values():
            x, y = centre(goal.cell, size)
            at = x + shift, y - shift
            plate = tag("circle", cx=at[0], cy=at[1], r=radius, fill=FLOOR, stroke=INK)
            yield at, radius, _named(goal.printed, plate + targets.face(goal, at, 2 * radius))
    for cell, printed in _idle(scene).items():
        if cell in covered:
            x, y = centre(cell, size)
            at = x - 0.85 * shift, y + 0.85 * shift
            yield at, radius, _named(printed, targets.idle(printed, at, 0.72 * side))


def _named(printed: Printed | None, markup: str) -> str:
    """The markup, with the printed target's name for a tooltip."""
    return tag("g", tag("title", escape(printed.name)) + markup) if printed else markup


def _idle(scene: Scene) -> dict[Cell, Printed]:
    return {printed.cell: printed for printed in scene.idle_targets}


def _goals(scene: Scene) -> list[Goal]:
    """One for each cell: a further target may lie on the vortex."""
    return list({goal.cell: goal for goal in reversed(scene.goals)}.values())


def _covered(scene: Scene) -> set[Cell]:
    marked = {goal.cell for goal in scene.goals} | {mark.cell for mark in scene.diagonals}
    return marked.union(scene.puzzle.robots.values())
