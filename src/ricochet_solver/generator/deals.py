"""Candidates: random deals, small random changes to them, and every deal of a tiny board."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import combinations, permutations, product
from math import perm
from random import Random
from typing import TypeVar

from ..model.board import Board, marked_board, tiled_board
from ..model.canonical import Symmetry, least_puzzle
from ..model.cells import BLOCK, SIDES, Cell
from ..model.errors import PuzzleError
from ..model.names import lead_of
from ..model.puzzle import Puzzle
from .recipe import Recipe, Targets, floor_of, is_floor

T = TypeVar("T")

_CORNERS = [SIDES[one] | SIDES[other] for one in ("up", "down") for other in ("left", "right")]
_CELLS_A_CORNER = 15  # The game's board has 17 corners on its 256 cells.
_CELLS_A_SPUR = 8  # A spur is a wall that sticks out from the border.
_MOST_BLOCKS = 0.25  # This share of a contest board's free cells may be blocked.
_MOST_BOARDS = 10_000  # Boards tried for one deal. A few are enough, unless none has a target.
_MOST_LISTED = 30_000  # Solving this many tiny puzzles takes about a second.
_BLOCK_MARKS = bytes(mark for mark in range(256) if mark & BLOCK)


def deal(recipe: Recipe, rng: Random) -> Puzzle:
    """Deal a random board, target and robots. No robot starts on the target or on a diagonal."""
    for _ in range(_MOST_BOARDS):
        if recipe.given:
            board, targets = recipe.given, recipe.targets
        else:
            board, targets = _BOARDS[recipe.board](recipe, rng)
        if targets := recipe.free_targets(board, targets):
            return deal_robots(recipe, board, *rng.choice(targets), rng)
    raise PuzzleError("also leaves no target that another robot could take")


def deal_robots(
    recipe: Recipe, board: Board, target: Cell, lead: str | None, rng: Random
) -> Puzzle:
    """Deal the robots for this board and target."""
    robots: dict[str, Cell] = {}
    for name in recipe.names:
        robots[name] = _free_cell(board, [target, *robots.values()], rng)
    return recipe.puzzle(board, robots, target, lead)


def mutate(puzzle: Puzzle, recipe: Recipe, rng: Random) -> Puzzle:
    """Move one robot, block or wall at random, as a step of hill climbing."""
    board, robots = puzzle.board, dict(puzzle.robots)
    taken = [*{puzzle.target, *robots.values(), *puzzle.also.values()}]
    if len(board.cells.translate(None, _BLOCK_MARKS)) - len(board.diagonals) <= len(taken):
        return puzzle
    if recipe.board in ("classic", "given") or rng.random() < 0.6:
        robots |= {rng.choice(recipe.names): _free_cell(board, taken, rng)}
    elif recipe.board == "contest":
        cell = _free_cell(board, taken, rng)
        board = Board(board.width, board.height, [*_all_but_one(board.blocks, rng), cell])
    else:
        cell = _free_cell(board, taken, rng)
        walls = [*_all_but_one(board.walls, rng), (*cell, rng.choice(list(SIDES)))]
        board = _connected(Board(board.width, board.height, walls=walls))
    return recipe.puzzle(board, robots, puzzle.target, puzzle.lead)


def every_deal(recipe: Recipe, mutated: bool) -> list[Puzzle] | None:
    """List every distinct deal, and the ``mutated`` ones too. If they are too many, return None."""
    if not recipe.given and recipe.width * recipe.height >= _CELLS_A_CORNER:
        return None
    starts, count = {}, 0
    for board, targets in _every_board(recipe, mutated):
        for target, lead in recipe.free_targets(board, targets):
            if (board, target, lead) not in starts:
                free = starts[board, target, lead] = [at for at in floor_of(board) if at != target]
                if (count := count + perm(len(free), recipe.robots)) > _MOST_LISTED:
                    return None
    puzzles = (
        recipe.puzzle(board, dict(zip(recipe.names, cells, strict=True)), target, lead)
        for (board, target, lead), free in starts.items()
        for cells in permutations(free, recipe.robots)
    )
    return list({fingerprint(puzzle): puzzle for puzzle in puzzles}.values())


def fingerprint(puzzle: Puzzle) -> bytes:
    """Return a key that two puzzles of one recipe share just if their `canonical` forms are equal.

    That form turns the board in all eight ways. Where the helpers' names mean nothing, it is
    quicker to let the target choose among the ways, which mostly leaves one.
    """
    board, robots, target, lead = puzzle.board, puzzle.robots, puzzle.target, puzzle.lead
    image: list[object]
    if board.diagonals or puzzle.also:
        pieces = robots, target, lead, puzzle.also
        (grid, diagonals), fields = least_puzzle(board.width, board.cells, board.diagonals, *pieces)
        image = [diagonals, fields]
    else:
        *image, grid = min(
            (
                way.cell(target),
                lead and way.cell(robots[lead]),
                sorted(map(way.cell, robots.values())),
                way.grid(board.cells),
            )
            for way in _least_ways(board.width, board.height, target)
        )
    width, _, cells = grid
    return blake2b(repr((width, image)).encode() + cells, digest_size=12).digest()


@lru_cache(maxsize=4096)
def _least_ways(width: int, height: int, target: Cell) -> list[Symmetry]:
    """List the rotations and reflections that bring the target to its least cell."""
    ways = [Symmetry(width, height, *flags) for flags in product((False, True), repeat=3)]
    least = min(way.cell(target) for way in ways)
    return [way for way in ways if way.cell(target) == least]


def _classic_board(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """Lay the game's four tiles in any order, each with any of the recipe's sides up."""
    tiles = tuple(f"{number}{rng.choice(recipe.sides)}" for number in rng.sample(range(1, 5), 4))
    board, printed = _lay_tiles(tiles, recipe.diagonals)
    leads = (*recipe.names, None) if recipe.vortex else recipe.names
    return board, [item for item in printed if item[1] in leads]


@lru_cache(maxsize=512)  # The classic box can be laid in 384 ways.
def _lay_tiles(tiles: tuple[str, ...], diagonals: bool) -> tuple[Board, Targets]:
    board = tiled_board(tiles)
    printed = [(cell, lead_of(target)) for target, cell in board.targets.items()]
    return board.replace(diagonals=()) if board.diagonals and not diagonals else board, printed


def _walls_board(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """Imitate the game's board, with corners that hold the targets and spurs on the border."""
    width, height = recipe.width, recipe.height
    marks = bytearray(width * height)
    cells = rng.sample(range(len(marks)), len(marks) // _CELLS_A_CORNER + 1)
    corners = {cell: rng.choice(_CORNERS) for cell in cells}
    for cell, sides in corners.items():
        marks[cell] = sides
    for row in (0, height - 1):
        for column in rng.sample(range(width), width // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["right"]
    for column in (0, width - 1):
        for row in rng.sample(range(height), height // _CELLS_A_SPUR):
            marks[row * width + column] |= SIDES["down"]
    board, lead = _connected(marked_board(width, height, marks)), rng.choice(recipe.names)
    whole = [cell for cell, sides in corners.items() if board.cells[cell] & sides == sides]
    return board, [(divmod(cell, width), lead) for cell in whole or cells]


def _contest_board(recipe: Recipe, rng: Random) -> tuple[Board, Targets]:
    """Scatter blocks, and put the target on any other cell."""
    marks = bytearray(recipe.width * recipe.height)
    count = int(_most_blocks(recipe) * rng.random() + rng.random() / 2)
    target, *blocks = rng.sample(range(len(marks)), count + 1)
    for cell in blocks:
        marks[cell] = BLOCK
    board = marked_board(recipe.width, recipe.height, marks)
    return board, [(divmod(target, recipe.width), recipe.names[0])]


_BOARDS = {"classic": _classic_board, "walls": _walls_board, "contest": _contest_board}


def _most_blocks(recipe: Recipe) -> float:
    return (recipe.width * recipe.height - recipe.robots - 1) * _MOST_BLOCKS


def _every_board(recipe: Recipe, mutated: bool) -> Iterator[tuple[Board, Targets]]:
    """Yield each board, with its targets, that a recipe for a tiny size can deal."""
    width, height, lead = recipe.width, recipe.height, recipe.names[0]
    cells = list(product(range(height), range(width)))
    if recipe.given:
        yield recipe.given, recipe.targets
    elif recipe.board == "contest":  # A mutation gives a block to a board that has none.
        for count in range(max(int(_most_blocks(recipe) + 0.499), mutated) + 1):
            for blocks in combinations(cells, count):
                targets: Targets = [(cell, lead) for cell in cells if cell not in blocks]
                yield Board(width, height, blocks), targets
    elif mutated:  # The board has one corner, whose two walls a mutation can move anywhere.
        edges = [(*cell, side) for cell in cells for side in ("right", "down")]
        for walls in combinations(edges, 2):
            yield _connected(Board(width, height, walls=walls)), [*product(cells, recipe.names)]
    else:
        for (index, cell), sides in product(enumerate(cells), _CORNERS):
            marks = bytearray(len(cells))
            marks[index] = sides
            yield _connected(marked_board(width, height, marks)), [*product([cell], recipe.names)]


def _connected(board: Board) -> Board:
    """Take the fewest walls off a board without blocks, so that no cell is walled in."""
    width, marks = board.width, bytearray(board.cells)
    steps = list(zip(SIDES.values(), (-width, 1, width, -1), strict=True))
    reached, queue = bytearray(len(marks)), [0]
    reached[0] = True
    while True:
        for cell in queue:  # This is a flood fill, so the queue grows meanwhile.
            for side, step in steps:
                if not marks[cell] & side and not reached[cell + step]:
                    reached[cell + step] = True
                    queue.append(cell + step)
        if (cell := reached.find(False)) < 0:
            return board if marks == board.cells else marked_board(width, board.height, marks)
        # This is the first cell out of reach, so the cells above it and on its left are reached.
        ours, theirs, step = ("left", "right", -1) if cell % width else ("up", "down", -width)
        marks[cell] &= ~SIDES[ours]
        marks[cell + step] &= ~SIDES[theirs]
        reached[cell], queue = True, [cell]


def _free_cell(board: Board, taken: list[Cell], rng: Random) -> Cell:
    while True:
        cell = divmod(rng.randrange(len(board.cells)), board.width)
        if cell not in taken and is_floor(board, cell):
            return cell


def _all_but_one(items: Sequence[T], rng: Random) -> list[T]:
    return rng.sample(items, max(len(items) - 1, 0))
