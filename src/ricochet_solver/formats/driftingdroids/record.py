"""The bytes in a dump. Numbers are big-endian, and a cell is row x width + column."""

from __future__ import annotations

import struct
from collections import Counter
from io import BytesIO

from ...model.board import Board, marked_board
from ...model.cells import BLOCK, DIRECTIONS, SIDES, Cell, cell_ahead
from ...model.errors import MAX_SIDE, PuzzleError, check_size, number_within
from ...model.names import COLOURS, VORTEX, robot_named
from ...model.puzzle import Draft
from ...model.tiles import all_tiles, tiled_targets
from ..colours import cannot_hold, colours_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from ...model.puzzle import Puzzle

    Goal = tuple[int, int]  # its robot and its shape

LONGEST = 10 * MAX_SIDE**2 + 64  # four walls and a goal for each cell
_SHAPES = ("circle", "triangle", "square", "hexagon", VORTEX)
_ANY_ROBOT = 255
_GOAL = ">iBB"
_CLOSED = sum(SIDES.values())
_LONGEST_SIDE, _MOST_CELLS = 100, 4096  # DriftingDroids' own limits


def read_record(record: bytes) -> Puzzle | Draft:
    """The puzzle, or a draft if it has no active goal."""
    stream = BytesIO(record)

    def take(layout: str) -> tuple[Any, ...]:
        try:
            return struct.unpack(layout, stream.read(struct.calcsize(layout)))
        except struct.error:
            raise PuzzleError("the dump's data ends before its board does") from None

    def cell_at(index: int, what: str) -> Cell:
        return divmod(number_within(index, f"the cell of {what}", 0, size - 1), int(width))

    version, width, height, count = take(">BiiB")
    if version:
        raise PuzzleError(f"the dump has version {version}, but only 0 is known")
    check_size(width, height)
    size, count = width * height, number_within(count, "the number of robots", 0, len(COLOURS))
    robots = {name: cell_at(take(">i")[0], name) for name in COLOURS[:count]}
    planes = take(">4x" + f"{size}s" * 4)  # the walls tell the tiles
    goals: dict[Cell, Goal] = {}
    for _ in range(number_within(take(">i")[0], "the number of goals", 0, size)):
        index, robot, shape = take(_GOAL)
        goals[cell_at(index, "a goal")] = robot, shape
    index, robot, shape = take(_GOAL + "x")
    target = None if index == -1 else cell_at(index, "the active goal")
    board = _board(width, height, planes, {*robots.values(), *goals, target})
    if goals != _goals_of(board.targets):
        board = board.replace(targets=_names(goals))
    if target is None or not robots:
        what, option = ("active goal", "--target") if robots else ("robots", "--robot")
        missing = PuzzleError(f"the dump has no {what}: give {option}")
    else:
        missing = None
    draft = Draft(board, missing, robots=robots, target=target, lead=target and _colour(robot))
    return draft if missing else draft.finish()


def write_record(puzzle: Puzzle) -> bytes:
    """The bytes of a puzzle. Its target becomes a goal, as DriftingDroids asks."""
    board, width = puzzle.board, puzzle.width
    if max(width, puzzle.height) > _LONGEST_SIDE or len(board.cells) > _MOST_CELLS:
        what = f"a side of more than {_LONGEST_SIDE}, or more than {_MOST_CELLS:,} cells"
        raise cannot_hold("driftingdroids", what)
    names = list(colours_of(puzzle.robots, "driftingdroids"))
    lead = _ANY_ROBOT if puzzle.lead is None else names.index(puzzle.lead)
    goals = _goals_of(board.targets)
    robot, shape = goals.get(puzzle.target, (None, 0))
    if robot != lead:
        goals[puzzle.target] = lead, _SHAPES.index(VORTEX) if puzzle.lead is None else shape % 4
    tiles = board.tiles or ()
    is_custom = not tiles or goals != _goals_of(tiled_targets(tiles))

    def packed(layout: str, cell: Cell, *more: int) -> bytes:
        return struct.pack(layout, cell[0] * width + cell[1], *more)

    parts = [struct.pack(">BiiB", 0, width, puzzle.height, len(names))]
    parts += [packed(">i", puzzle.robots[name]) for name in names]
    parts.append(bytes(map(list(all_tiles()).index, tiles)) or bytes(4))
    parts += [bytes(bool(mark & SIDES[side]) for mark in board.cells) for side in DIRECTIONS]
    parts.append(struct.pack(">i", len(goals)))
    parts += [packed(_GOAL, cell, *goal) for cell, goal in goals.items()]
    parts += [packed(_GOAL, puzzle.target, *goals[puzzle.target]), bytes([is_custom])]
    return b"".join(parts)


def _board(width: int, height: int, planes: tuple[bytes, ...], used: set[Cell | None]) -> Board:
    """To DriftingDroids a cell with four walls is a block."""
    marks = bytearray(
        sum(SIDES[side] for side, wall in zip(DIRECTIONS, walls, strict=True) if wall)
        for walls in zip(*planes, strict=True)
    )
    board = marked_board(width, height, marks)
    for index, (closed, given) in enumerate(zip(board.cells, marks, strict=True)):
        cell = divmod(index, width)
        for side in DIRECTIONS if closed != given else ():
            if closed & ~given & SIDES[side] and board.is_open(ahead := cell_ahead(cell, side)):
                between = f"the wall between {list(cell)} and {list(ahead)}"
                raise PuzzleError(f"one-way walls are another game: {between} has only one side")
        if closed == _CLOSED and cell not in used:
            marks[index] = BLOCK
    return marked_board(width, height, marks)


def _colour(robot: int) -> str | None:
    if robot == _ANY_ROBOT:
        return None
    return COLOURS[number_within(robot, "a goal's robot", 0, len(COLOURS) - 1)]


def _names(goals: Mapping[Cell, Goal]) -> dict[str, Cell]:
    """One that is printed several times is numbered, as on tiles."""
    names = {}
    for cell, (robot, shape) in goals.items():
        sign = _SHAPES[number_within(shape, "a goal's shape", 0, len(_SHAPES) - 1)]
        names[cell] = f"{colour} {sign}" if (colour := _colour(robot)) else VORTEX
    total, so_far = Counter(names.values()), Counter[str]()
    targets = {}
    for cell, name in names.items():
        so_far[name] += 1
        targets[name if total[name] == 1 else f"{name} {so_far[name]}"] = cell
    return targets


def _goals_of(targets: Mapping[str, Cell]) -> dict[Cell, Goal]:
    """The printed targets that have one of the game's colours. An unknown shape is a circle."""
    goals = {}
    for name, cell in targets.items():
        colour, sign, *_ = [*name.lower().split(), ""]
        if colour == VORTEX:
            goals[cell] = _ANY_ROBOT, _SHAPES.index(VORTEX)
        elif (colour := robot_named(colour, COLOURS)) in COLOURS:
            goals[cell] = COLOURS.index(colour), _SHAPES.index(sign) if sign in _SHAPES else 0
    return goals
