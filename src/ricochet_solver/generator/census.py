"""Every puzzle that a recipe could give, where its board is so small that they are few."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product
from math import perm

from ..model.board import Board, marked_board
from ..model.cells import Cell
from ..model.puzzle import Puzzle
from .boards import CELLS_A_CORNER, CORNERS, most_blocks, unsealed
from .deals import under_the_rules, usable_targets
from .given import Targets, floor_of
from .recipe import Recipe

_MOST_PUZZLES = 30_000  # about a second


def census(recipe: Recipe, varied: bool) -> Iterator[Puzzle] | None:
    """The deals, and if ``varied`` what `vary` makes of them; or ``None`` if they are too many."""
    if not recipe.given and recipe.width * recipe.height >= CELLS_A_CORNER:
        return None
    goals, count = {}, 0
    for board, targets in _boards(recipe, varied):
        for target, lead in usable_targets(recipe, board, targets):
            if (board, target, lead) not in goals:
                free = goals[board, target, lead] = [c for c in floor_of(board) if c != target]
                if (count := count + perm(len(free), recipe.robots)) > _MOST_PUZZLES:
                    return None
    return (
        under_the_rules(recipe, board, dict(zip(recipe.names, cells, strict=True)), target, lead)
        for (board, target, lead), free in goals.items()
        for cells in permutations(free, recipe.robots)
    )


def _boards(recipe: Recipe, varied: bool) -> Iterator[tuple[Board, Targets]]:
    if recipe.given:
        yield recipe.given.board, recipe.given.targets
        return
    leads = recipe.names[:1] if recipe.board == "contest" else recipe.names
    for board, cells in (_blocked if recipe.board == "contest" else _walled)(recipe, varied):
        yield board, [*product(cells, leads)]


def _blocked(recipe: Recipe, varied: bool) -> Iterator[tuple[Board, list[Cell]]]:
    """Each board with the cells that its target may have. `vary` gives a bare one a block."""
    cells = floor_of(Board(recipe.width, recipe.height))
    for count in range(max(most_blocks(recipe), varied) + 1):
        for blocks in combinations(cells, count):
            board = Board(recipe.width, recipe.height, blocks)
            yield board, floor_of(board)


def _walled(recipe: Recipe, varied: bool) -> Iterator[tuple[Board, list[Cell]]]:
    """The same for a board of one corner, whose two walls `vary` can move anywhere."""
    width, height = recipe.width, recipe.height
    cells = floor_of(Board(width, height))
    if varied:
        edges = [(*cell, side) for cell in cells for side in ("right", "down")]
        for walls in combinations(edges, 2):
            yield unsealed(Board(width, height, walls=walls)), cells
        return
    for (index, cell), sides in product(enumerate(cells), CORNERS):
        marks = bytearray(len(cells))
        marks[index] = sides
        yield unsealed(marked_board(width, height, marks)), [cell]
