"""Contest cases that fail a breadth-first search whose key is the same for two states.

Such a search skips a state that it takes for visited. That seldom changes an answer, as most
puzzles have other shortest solutions. So we deal a board and robots, follow the search with the
faulty key, and put the target on a cell to which it loses every shortest way.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial, reduce
from operator import add, or_, xor
from random import Random
from typing import NamedTuple

from ..formats.contest import LIMIT, SIDE
from ..model.cells import Cell
from ..model.puzzle import Puzzle
from ..model.round import path
from .deals import deal
from .recipe import Recipe

State = tuple[int, ...]  # The robots' cells as numbers, with the lead's first.

_MOST_STATES = 1_000  # A deal is dropped after this many, so that slow programs can solve it too.


class Key(NamedTuple):
    """A faulty key: how it numbers a row and a column, and how it packs the robots' numbers.

    It shows its fault with so many ``robots``, on a board of this ``size`` (width, height).
    """

    number: Callable[[int, int], int]
    pack: Callable[[list[int]], Hashable] = tuple
    robots: int = 2
    size: tuple[int, int] = (SIDE, SIDE)


def _stride(stride: int, first: int = 0) -> Callable[[int, int], int]:
    """Number the cells row by row. With a border round the board, the ``first`` row is 1."""
    return lambda row, column: (row + first) * stride + column + first


def _digits(base: int, join: Callable[[int, int], int] = add) -> Callable[[list[int]], int]:
    """Pack numbers as the digits of one number. Those of ``base`` or more spill into the next."""
    return partial(reduce, lambda key, number: join(key * base, number))


def _last_two(pack: Callable[[list[int]], int]) -> Callable[[list[int]], Hashable]:
    """Pack the last two robots' numbers, and keep the others apart."""
    return lambda numbers: (*numbers[:-2], pack(numbers[-2:]))


def _backwards(pack: Callable[[list[int]], Hashable]) -> Callable[[list[int]], Hashable]:
    return lambda numbers: pack(numbers[::-1])


_TENS = _stride(SIDE)
# With these it matters whether the lead is the highest digit or the lowest, so each has two cases.
_ORDERED = {
    "6-bits-added": Key(_TENS, _digits(64)),
    "6-bits-ored": Key(_TENS, _digits(64, or_)),
    "6-bits-xored": Key(_TENS, _digits(64, xor)),
    "6-bits-9-wide": Key(_stride(9), _digits(64), size=(9, SIDE)),
    "6-bits-by-columns": Key(lambda row, column: _TENS(column, row), _digits(64)),
    "5-bits": Key(_TENS, _digits(32)),
    "7-bits-stride-16": Key(_stride(16), _digits(128)),
    "base-10": Key(_TENS, _digits(10)),
    "base-31": Key(_TENS, _digits(31)),
    "base-99": Key(_TENS, _digits(99)),
    "base-100-stride-11": Key(_stride(11, 1), _digits(100)),
    "base-100-stride-12": Key(_stride(12, 1), _digits(100)),
    "16-bit-key": Key(_TENS, lambda numbers: _digits(128)(numbers) & 0xFFFF, robots=3),
}
KEYS = {
    "cell-cut-to-6-bits": Key(lambda row, column: _TENS(row, column) & 63),
    "cell-cut-to-7-bits": Key(lambda row, column: _stride(16)(row, column) & 127),
    "row-cut-to-3-bits": Key(lambda row, column: _TENS(row & 7, column)),
    "column-cut-to-3-bits": Key(lambda row, column: _TENS(row, column & 7)),
    "row-shifted-3-bits": Key(lambda row, column: row << 3 | column),
    "column-shifted-3-bits": Key(lambda row, column: column << 3 | row),
    "stride-8": Key(_stride(8)),
    "stride-9": Key(_stride(9)),
    "stride-9-by-columns": Key(lambda row, column: _stride(9)(column, row)),
    "stride-is-the-height": Key(_stride(7), size=(SIDE, 7)),
    "stride-is-the-width": Key(lambda row, column: _stride(7)(column, row), size=(7, SIDE)),
    "cells-added": Key(_TENS, sum),
    "cells-xored": Key(_TENS, _digits(1, xor)),
    "cells-as-text": Key(_TENS, lambda numbers: "".join(map(str, numbers))),
    "helpers-in-6-bits": Key(_TENS, _last_two(_digits(64, or_)), robots=3),
    "robot-4-in-6-bits": Key(_TENS, _last_two(_digits(64, or_)), robots=4),
    **{f"{name}-lead-high": key for name, key in _ORDERED.items()},
    **{
        f"{name}-lead-low": key._replace(pack=_backwards(key.pack))
        for name, key in _ORDERED.items()
    },
}


def colliding(key: Key, rng: Random) -> Puzzle:
    """Make a case that a search with this key gets wrong, in whatever order it tries the moves."""
    recipe = Recipe(board="contest", size=key.size, robots=key.robots, limit=LIMIT)
    while True:
        puzzle = deal(recipe, rng)
        if targets := _lost_targets(puzzle, key):
            return puzzle.replace(target=rng.choice(targets))


def _lost_targets(puzzle: Puzzle, key: Key) -> list[Cell]:
    """List the nearest free cells to which a search with this key brings the lead late or never."""
    marks, width = puzzle.board.cells, puzzle.width
    numbers = [key.number(*divmod(cell, width)) for cell in range(len(marks))]

    @cache
    def key_of(state: State) -> Hashable:
        return key.pack([numbers[cell] for cell in state])

    @cache
    def children(state: State) -> list[State]:
        return [
            (*state[:robot], slide[-1][0], *state[robot + 1 :])
            for robot, cell in enumerate(state)
            for direction in range(4)
            if (slide := [*path(marks, width, {}, cell, direction, state)])
        ]

    def after(states: Iterable[State]) -> set[State]:
        return set().union(*map(children, states))

    # Which of two states with one key is skipped can depend on the order of the moves. So of each
    # layer we follow the states that the faulty search may expand, and those that it must.
    start = tuple(row * width + column for row, column in puzzle.robots.values())
    layer, may, must, seen = {start}, {start}, {start}, {start}
    reached, marked, sharing = set(start), {key_of(start)}, Counter([key_of(start)])
    for _ in range(LIMIT):
        layer = after(layer) - seen
        may, must = after(may) & layer, after(must) & layer
        reached |= {state[0] for state in may}
        if (lost := {state[0] for state in layer} - reached) or len(seen) > _MOST_STATES:
            break
        seen |= layer
        sharing.update(map(key_of, layer))
        may = {state for state in may if key_of(state) not in marked}
        marked.update(map(key_of, must))
        must = {state for state in must if sharing[key_of(state)] == 1}
    return [divmod(cell, width) for cell in sorted(lost)]
