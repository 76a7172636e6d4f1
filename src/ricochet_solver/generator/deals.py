"""Random puzzles, and small random changes to them."""

from __future__ import annotations

from random import Random

from ..model.board import Board, marked_board, tiled_board
from ..model.cells import BLOCK, SIDES, Cell
from ..model.game import COLOURS
from ..model.goal import lead_of
from ..model.puzzle import Puzzle, on_board
from .recipe import Recipe

_MORE_COLOURS = (*COLOURS, "orange", "purple", "teal")
_CORNERS = (("up", "left"), ("up", "right"), ("down", "left"), ("down", "right"))
_CELLS_A_CORNER = 15  # as on the game's board, which has 17
_CELLS_A_SPUR = 8  # along the border
_MOST_BLOCKS = 0.25


def deal(recipe: Recipe, rng: Random) -> Puzzle:
    """A fresh puzzle. No robot starts on the target."""
    if recipe.board == "contest":
        names = [str(number + 1) for number in range(recipe.robots)]
    else:
        names = list(_MORE_COLOURS[: recipe.robots])
    board, targets = _BOARDS[recipe.board](recipe, names, rng)
    target, lead = rng.choice(targets)
    robots: dict[str, Cell] = {}
    for name in names:
        robots[name] = _free_cell(board, [target, *robots.values()], rng)
    return on_board(board, robots, target, lead, recipe.limit, recipe.rule)


def vary(puzzle: Puzzle, recipe: Recipe, rng: Random) -> Puzzle:
    """A puzzle that the recipe could have dealt too: one robot, block or wall is different."""
    taken = [puzzle.target, *puzzle.robots.values()]
    board = puzzle.board
    if sum(not mark & BLOCK for mark in board.cells) <= len(taken):
        return puzzle
    if recipe.board == "classic" or rng.random() < 0.6:
        moved = {rng.choice(list(puzzle.robots)): _free_cell(board, taken, rng)}
        return puzzle.replace(robots={**puzzle.robots, **moved})
    cell = _free_cell(board, taken, rng)
    if recipe.board == "contest":
        return puzzle.replace(blocks=[*_all_but_one(puzzle.blocks, rng), cell])
    return puzzle.replace(
        walls=[*_all_but_one(puzzle.walls, rng), (*cell, rng.choice(list(SIDES)))]
    )


Targets = list[tuple[Cell, str | None]]


def _classic(recipe: Recipe, names: list[str], rng: Random) -> tuple[Board, Targets]:
    """The four boards of the box in any order, each with either side up."""
    chosen = tuple(f"{number}{rng.choice('AB')}" for number in rng.sample(range(1, 5), 4))
    board = tiled_board(chosen)
    printed = [(cell, lead_of(target)) for target, cell in board.targets.items()]
    leads = (*names, None) if recipe.vortex else names
    return board, [item for item in printed if item[1] in leads]


def _walls(recipe: Recipe, names: list[str], rng: Random) -> tuple[Board, Targets]:
    """Like the game's board: corners that hold the targets, and spurs on the border."""
    width, height = recipe.width, recipe.height
    marks = bytearray(width * height)
    corners = rng.sample(range(len(marks)), len(marks) // _CELLS_A_CORNER + 1)
    for cell in corners:
        marks[cell] = sum(SIDES[side] for side in rng.choice(_CORNERS))
    for row in (0, height - 1):
        for column in rng.sample(range(width), width // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["right"]
    for column in (0, width - 1):
        for row in rng.sample(range(height), height // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["down"]
    lead = rng.choice(names)
    return marked_board(width, height, marks), [(divmod(cell, width), lead) for cell in corners]


def _contest(recipe: Recipe, names: list[str], rng: Random) -> tuple[Board, Targets]:
    """Scattered blocks, and a target on any other cell."""
    marks = bytearray(recipe.width * recipe.height)
    count = int((len(marks) - len(names) - 1) * rng.uniform(0, _MOST_BLOCKS) + rng.random() / 2)
    target, *blocks = rng.sample(range(len(marks)), count + 1)
    for cell in blocks:
        marks[cell] = BLOCK
    board = marked_board(recipe.width, recipe.height, marks)
    return board, [(divmod(target, recipe.width), names[0])]


_BOARDS = {"classic": _classic, "walls": _walls, "contest": _contest}


def _free_cell(board: Board, taken: list[Cell], rng: Random) -> Cell:
    while True:
        cell = divmod(rng.randrange(len(board.cells)), board.width)
        if cell not in taken and not board.is_block(cell):
            return cell


def _all_but_one(items: tuple[object, ...], rng: Random) -> list[object]:
    return rng.sample(items, max(len(items) - 1, 0))
