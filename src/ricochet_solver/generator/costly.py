"""Change a contest case until plain breadth-first search has as much to do as it can.

That search visits every arrangement within the limit. Counting those takes a second, so they are
estimated: each robot's cells by the moves that it needs alone, combined for all ways to share out
the limit.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ..model.board import marked_board
from ..model.cells import BLOCK, SIDES
from ..model.puzzle import Puzzle

_CHANGES = 700


def costlier(puzzle: Puzzle, is_allowed: Callable[[Puzzle], bool], rng: Random) -> Puzzle:
    """Keep each allowed change of a block or a robot that makes it no cheaper."""
    cost = _arrangements(puzzle)
    for _ in range(_CHANGES):
        changed = _changed(puzzle, rng)
        if (new_cost := _arrangements(changed)) >= cost and is_allowed(changed):
            puzzle, cost = changed, new_cost
    return puzzle


def _changed(puzzle: Puzzle, rng: Random) -> Puzzle:
    marks, width = bytearray(mark & BLOCK for mark in puzzle.board.cells), puzzle.width
    taken = {row * width + column for row, column in (puzzle.target, *puzzle.robots.values())}
    free = [cell for cell in range(len(marks)) if cell not in taken]
    cell, robots = rng.choice(free), dict(puzzle.robots)
    marks[cell] ^= BLOCK
    if (choice := rng.random()) < 0.3:
        marks[cell], robots[rng.choice([*robots])] = 0, divmod(cell, width)
    elif choice < 0.7 and marks[cell]:  # the block comes from elsewhere
        marks[rng.choice([other for other in free if marks[other]])] = 0
    return puzzle.replace(board=marked_board(width, puzzle.height, marks), robots=robots)


def _arrangements(puzzle: Puzzle) -> int:
    assert puzzle.limit is not None
    marks, width = puzzle.board.cells, puzzle.width
    steps = {SIDES["up"]: -width, SIDES["right"]: 1, SIDES["down"]: width, SIDES["left"]: -1}
    stops: dict[int, set[int]] = {}

    def stops_from(start: int) -> set[int]:
        if start not in stops:
            ends = stops[start] = set()
            for side, step in steps.items():
                cell = start
                while not marks[cell] & side:
                    cell += step
                ends.add(cell)
        return stops[start]

    ways = [1] + [0] * puzzle.limit  # of the robots so far, by their moves in all
    for row, column in puzzle.robots.values():
        layer = {row * width + column}
        seen, sizes = set(layer), []
        for _ in ways:
            sizes.append(len(layer))
            layer = set().union(*map(stops_from, layer)) - seen
            seen |= layer
        ways = [sum(ways[n - own] * sizes[own] for own in range(n + 1)) for n in range(len(ways))]
    return sum(ways)
