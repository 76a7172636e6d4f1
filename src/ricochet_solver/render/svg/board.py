"""The board in SVG: its scale, floor, coordinates and walls."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, sqrt

from ...model.cells import Cell
from ...model.puzzle import Puzzle
from ..scene import Scene
from .lanes import assign_lanes
from .markup import FLOOR, GREY, INK, Point, path, tag, text

_GRID = "#dcd8cd"
_BLOCK = "#5b626c"
_BOARD_SIDE = 672
_SMALLEST_CELL, _LARGEST_CELL = 24, 56
_SMALLEST_RADIUS, _LARGEST_RADIUS = 9, 22
_LARGEST_CROWDED_BOARD = 1600
_ROOM_FOR_A_LANE = 11
_ROOM_FOR_A_NUMBER = 3000


def cell_size(scene: Scene) -> int:
    """The side of a cell. Lines and numbers keep their size, so a crowded board gets more room."""
    puzzle, moves = scene.puzzle, scene.moves
    stretches = [stretch for move in scene.stretches for stretch in move]
    side = max(puzzle.width, puzzle.height)
    usual = min(max(_BOARD_SIDE // side, _SMALLEST_CELL), _LARGEST_CELL)
    lanes = max((lane.of for lane in assign_lanes(stretches)), default=0)
    for_lanes = min(lanes * _ROOM_FOR_A_LANE, _LARGEST_CROWDED_BOARD // side)
    for_numbers = ceil(sqrt(len(moves) * _ROOM_FOR_A_NUMBER / (puzzle.width * puzzle.height)))
    return max(usual, for_lanes, for_numbers)


def centre(cell: Cell, size: int) -> Point:
    """The middle of a cell."""
    return (cell[1] + 0.5) * size, (cell[0] + 0.5) * size


def robot_radius(size: int) -> float:
    """The radius of a robot's disc."""
    return min(max(0.34 * size, _SMALLEST_RADIUS), _LARGEST_RADIUS)


def target_side(size: int) -> float:
    """The side of the target's square."""
    return min(2.35 * robot_radius(size), size - 4)


def wall_lines(puzzle: Puzzle, size: int) -> Iterator[tuple[Point, Point]]:
    """The two ends of each wall between open cells."""
    for row, column, side in puzzle.walls:
        x, y = (column + 1) * size, (row + 1) * size
        yield (x - size, y) if side == "down" else (x, y - size), (x, y)


def draw_board(puzzle: Puzzle, size: int, zoom: float) -> Iterator[str]:
    """The bare board. The coordinates are enlarged by ``zoom``."""
    width, height = puzzle.width * size, puzzle.height * size
    grid = [((x, 0), (x, height)) for x in range(size, width, size)]
    grid += [((0, y), (width, y)) for y in range(size, height, size)]
    blocks = "".join(f"M{c * size},{r * size}h{size}v{size}h-{size}z" for r, c in puzzle.blocks)
    walls = path(*wall_lines(puzzle, size)) + f"M0,0H{width}V{height}H0z"
    thickness = min(max(size / 9, 3.5), 6)
    yield tag("rect", width=width, height=height, fill=FLOOR)
    if grid:
        yield tag("path", d=path(*grid), fill="none", stroke=_GRID)
    if blocks:
        # The second coat covers the outlines between neighbouring blocks.
        yield tag("path", d=blocks, stroke=INK, stroke_width=thickness, stroke_linejoin="round")
        yield tag("path", d=blocks, fill=_BLOCK)
    yield tag(
        "path",
        d=walls,
        fill="none",
        stroke=INK,
        stroke_width=thickness,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    yield from _coordinates(puzzle, size, zoom)


def _coordinates(puzzle: Puzzle, size: int, zoom: float) -> Iterator[str]:
    step = next(step for step in (1, 2, 5, 10) if step * size >= 21 * zoom)
    for column in range(0, puzzle.width, step):
        yield text(str(column), ((column + 0.5) * size, -14 * zoom), 11 * zoom, GREY)
    for row in range(0, puzzle.height, step):
        yield text(str(row), (-9 * zoom, (row + 0.5) * size), 11 * zoom, GREY, "end")
