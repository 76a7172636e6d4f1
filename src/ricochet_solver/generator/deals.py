"""Random puzzles, and small random changes to them."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from ..model.board import Board
from ..model.cells import BLOCK, SIDES, Cell
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle, make_puzzle
from .boards import BOARDS, unsealed
from .given import Targets, beside, is_floor
from .recipe import Recipe

_MOST_BOARDS = 10_000  # tried for one deal: a few do, unless none can
_BLOCKS = bytes(mark for mark in range(256) if mark & BLOCK)


def deal(recipe: Recipe, rng: Random) -> Puzzle:
    """A fresh puzzle. No robot starts on the target or on a diagonal."""
    for _ in range(_MOST_BOARDS):
        board, targets = BOARDS[recipe.board](recipe, rng)
        if targets := usable_targets(recipe, board, targets):
            return deal_for(recipe, board, *rng.choice(targets), rng)
    raise PuzzleError("also leaves no target that another robot could take")


def deal_for(recipe: Recipe, board: Board, target: Cell, lead: str | None, rng: Random) -> Puzzle:
    """The same for this board and target."""
    robots: dict[str, Cell] = {}
    for name in recipe.names:
        robots[name] = _free_cell(board, [target, *robots.values()], rng)
    return under_the_rules(recipe, board, robots, target, lead)


def usable_targets(recipe: Recipe, board: Board, targets: Targets) -> Targets:
    """Those that go with the further targets: none, if no move could end on one of these."""
    if not recipe.also:
        return targets
    is_possible = all(is_floor(board, cell) for cell in recipe.also.values())
    return beside(recipe.also, targets) if is_possible else []


def under_the_rules(
    recipe: Recipe, board: Board, robots: Mapping[str, Cell], target: Cell, lead: str | None
) -> Puzzle:
    """The puzzle with the recipe's rules."""
    limit, rule, also = recipe.limit, recipe.rule, recipe.also or None
    return make_puzzle(board, robots, target, lead, limit, rule, rebound=recipe.rebound, also=also)


def vary(puzzle: Puzzle, recipe: Recipe, rng: Random) -> Puzzle:
    """A puzzle that the recipe could have dealt too: one robot, block or wall is different."""
    taken = [*{puzzle.target, *puzzle.robots.values(), *puzzle.also.values()}]
    board = puzzle.board
    if len(board.cells.translate(None, _BLOCKS)) - len(board.diagonals) <= len(taken):
        return puzzle
    if recipe.board in ("classic", "given") or rng.random() < 0.6:
        moved = {rng.choice(list(puzzle.robots)): _free_cell(board, taken, rng)}
        return puzzle.replace(robots={**puzzle.robots, **moved})
    cell = _free_cell(board, taken, rng)
    if recipe.board == "contest":
        return puzzle.replace(blocks=[*_all_but_one(puzzle.blocks, rng), cell])
    walls = [*_all_but_one(puzzle.walls, rng), (*cell, rng.choice(list(SIDES)))]
    return puzzle.replace(board=unsealed(board.replace(walls=walls)))


def _free_cell(board: Board, taken: list[Cell], rng: Random) -> Cell:
    while True:
        cell = divmod(rng.randrange(len(board.cells)), board.width)
        if cell not in taken and is_floor(board, cell):
            return cell


def _all_but_one(items: tuple[object, ...], rng: Random) -> list[object]:
    return rng.sample(items, max(len(items) - 1, 0))
