"""Random boards, each with the targets that a deal may choose from."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from ..model.board import Board, marked_board, tiled_board
from ..model.cells import BLOCK, SIDES
from ..model.names import lead_of
from .given import Targets
from .recipe import Recipe

CORNERS = tuple(SIDES[one] | SIDES[other] for one in ("up", "down") for other in ("left", "right"))
CELLS_A_CORNER = 15  # as on the game's board, which has 17
_CELLS_A_SPUR = 8  # along the border
_MOST_BLOCKS = 0.25


def _classic(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """The four quarters in any order, each with any of the sides up."""
    chosen = tuple(f"{number}{rng.choice(recipe.sides)}" for number in rng.sample(range(1, 5), 4))
    board, printed = _laid(chosen, recipe.diagonals)
    leads = (*recipe.names, None) if recipe.vortex else recipe.names
    return board, [item for item in printed if item[1] in leads]


@lru_cache(maxsize=512)  # the classic box can be laid in 384 ways
def _laid(tiles: tuple[str, ...], diagonals: bool) -> tuple[Board, Targets]:
    board = tiled_board(tiles)
    printed = [(cell, lead_of(target)) for target, cell in board.targets.items()]
    return board.replace(diagonals=()) if board.diagonals and not diagonals else board, printed


def _walls(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """Like the game's board: corners that hold the targets, and spurs on the border."""
    width, height = recipe.width, recipe.height
    marks = bytearray(width * height)
    cells = rng.sample(range(len(marks)), len(marks) // CELLS_A_CORNER + 1)
    corners = {cell: rng.choice(CORNERS) for cell in cells}
    for cell, sides in corners.items():
        marks[cell] = sides
    for row in (0, height - 1):
        for column in rng.sample(range(width), width // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["right"]
    for column in (0, width - 1):
        for row in rng.sample(range(height), height // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["down"]
    board, lead = unsealed(marked_board(width, height, marks)), rng.choice(recipe.names)
    whole = [cell for cell, sides in corners.items() if board.cells[cell] & sides == sides]
    return board, [(divmod(cell, width), lead) for cell in whole or cells]


def _contest(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """Scattered blocks, and a target on any other cell."""
    marks = bytearray(recipe.width * recipe.height)
    count = int(_spare_cells(recipe) * rng.uniform(0, _MOST_BLOCKS) + rng.random() / 2)
    target, *blocks = rng.sample(range(len(marks)), count + 1)
    for cell in blocks:
        marks[cell] = BLOCK
    board = marked_board(recipe.width, recipe.height, marks)
    return board, [(divmod(target, recipe.width), recipe.names[0])]


def _given(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    assert recipe.given
    return recipe.given.board, recipe.given.targets


BOARDS = {"classic": _classic, "walls": _walls, "contest": _contest, "given": _given}


def most_blocks(recipe: Recipe) -> int:
    """The most that a contest board is dealt."""
    return int(_spare_cells(recipe) * _MOST_BLOCKS + 0.499)


def _spare_cells(recipe: Recipe) -> int:
    return recipe.width * recipe.height - recipe.robots - 1


def unsealed(board: Board) -> Board:
    """A board of walls, less the fewest that have to go for every cell to be within reach."""
    width, marks = board.width, bytearray(board.cells)
    steps = [
        (SIDES["up"], -width),
        (SIDES["right"], 1),
        (SIDES["down"], width),
        (SIDES["left"], -1),
    ]
    reached, fresh = bytearray(len(marks)), [0]
    reached[0] = True
    while True:
        for cell in fresh:  # which grows
            for side, step in steps:
                if not marks[cell] & side and not reached[cell + step]:
                    reached[cell + step] = True
                    fresh.append(cell + step)
        if (cell := reached.find(False)) < 0:
            return board if marks == board.cells else marked_board(width, board.height, marks)
        # It is the first cell out of reach, so those above it and on its left are within reach.
        ours, theirs, step = ("left", "right", -1) if cell % width else ("up", "down", -width)
        marks[cell] &= ~SIDES[ours]
        marks[cell + step] &= ~SIDES[theirs]
        reached[cell], fresh = True, [cell]
