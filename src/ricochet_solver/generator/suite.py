"""A judge's test set for the contest problem, within the statement's bounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, cycle, islice, product, repeat, zip_longest
from random import Random
from typing import Any, NamedTuple

from ..engines.options import Options
from ..formats import parse
from ..formats.contest import LIMIT, ROBOTS, SIDE
from ..model.board import marked_board
from ..model.cells import BLOCK, DIRECTIONS
from ..model.puzzle import Puzzle
from ..model.round import path
from ..solve import solve
from . import Stream
from .collisions import KEYS, colliding
from .deals import deal
from .recipe import Recipe

Maker = Callable[[Random], Puzzle]

# Small boards for common mistakes. Each catches them however it is turned or mirrored.
TRAPS = {
    "no-stop-on-the-target": "1X.",
    "a-helper-cannot-take-it": "12X",
    "walled-off": "1WX",
    "no-way-round-the-edge": ".2. XW1",
    "not-square": "1.W .2X",
    "the-longest-slide": "1........X",
    "far-columns": ".21..X... ..3......",
    "one-robot-twice": "X. W1",
    "one-move-among-many": "32 X1",
    "all-take-turns": "12 3X",
    "robot-4-moves": "WX3 241",
    "straight-back": "1X. 2.W",
}
_LIMITS = range(1, LIMIT + 1)
_ROBOTS = range(1, ROBOTS + 1)
_COSTLY = 4  # There are this many costly cases of each kind.
_LONG = 16  # So many long cases have all the robots, for keys that collide only with those.
_CLIMBING_STEPS = 700  # A costly case gets this many steps of hill climbing.
_MOST_DEALS = 12  # A mixed case is the longest of up to this many deals.
_TRIES = 20  # A purpose is passed over if this many of its cases are all in the suite already.


class Purpose(NamedTuple):
    """A case to be made. With its own ``rng``, it is the same whenever it is made."""

    name: str
    make: Maker
    rng: Random


def suite(count: int, seed: object) -> Iterator[Puzzle]:
    """Yield cases, each named for its purpose. None is another turned, mirrored or renamed."""
    rng = Random(None if seed is None else str(seed))
    rounds = map(_purposes, repeat(rng))
    return islice(_distinct(chain.from_iterable(rounds), set()), count)


def stress_cases(count: int, seed: object) -> Iterator[Puzzle]:
    """Yield the cases of the seed's suite, the quickest to search first, and then new ones.

    In that order a wrong program fails on a small case, before a costly one can time it out.
    """
    rng = Random(str(seed))
    purposes = _purposes(rng)[:count]
    costly = [purpose for purpose in purposes if purpose.name.startswith("costly")]
    seen: set[object] = set()
    quick = _distinct((purpose for purpose in purposes if purpose not in costly), seen)
    ordered = sorted(quick, key=lambda case: _estimate_states(case, _depth(case)))
    makers = partial(_long, None), partial(_mixed, None, None, None)
    new = cycle(Purpose("new", make, rng) for make in makers)
    return islice(chain(ordered, _distinct(chain(costly, new), seen)), count)


def full_count() -> int:
    """Return the number of cases that serves every purpose once."""
    return len(_purposes(Random(0)))


def turnings(text: str) -> list[Puzzle]:
    """List the eight rotations and reflections of a trap."""
    rows, cases = text.split(), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        cases += [parse("\n".join(way), format="grid") for way in (rows, rows[::-1])]
    return [case.replace(limit=LIMIT) for case in cases]


def _distinct(purposes: Iterable[Purpose], seen: set[object]) -> Iterator[Puzzle]:
    """Make a case for each purpose, whose canonical form is not yet in ``seen``."""
    for name, make, rng in purposes:
        for puzzle in (make(rng) for _ in range(_TRIES)):
            if (key := puzzle.canonical()) not in seen:
                seen.add(key)
                yield puzzle.replace(name=name, meta=None)
                break


def _purposes(rng: Random) -> list[Purpose]:
    """List one round of the suite. The kinds take turns, so a short suite has some of each."""
    sizes = list(product(range(1, SIDE + 1), repeat=2))[1:]  # 1 x 1 has no room for a target.
    rng.shuffle(sizes)
    pairs = list(product(_ROBOTS, _LIMITS))
    starts: dict[str, Maker] = {
        "past-the-limit": partial(_found, length=LIMIT + 1),
        "at-the-limit": partial(_found, length=LIMIT),
        "walled-off": _walled_off,
    }
    kinds: list[Sequence[tuple[str, Maker]]] = [
        [(f"at-limit-{limit}", partial(_near, limit, 0)) for limit in _LIMITS[::-1]],
        [(f"one-over-limit-{limit}", partial(_near, limit, 1)) for limit in _LIMITS[::-1]],
        [(f"trap-{name}", partial(_trap, text)) for name, text in TRAPS.items()],
        [(f"costly-{name}", partial(_costly, start)) for name, start in starts.items()] * _COSTLY,
        [(f"collision-{name}", partial(colliding, key)) for name, key in KEYS.items()],
        [("long", partial(_long, ROBOTS))] * _LONG,
        [(f"needs-{movers}-robots", partial(_needing, movers)) for movers in _ROBOTS[:0:-1]] * 3,
        [(f"robots-{n}-limit-{limit}", partial(_mixed, None, n, limit)) for n, limit in pairs],
        [(f"size-{w}x{h}", partial(_mixed, (w, h), None, None)) for w, h in sizes],
    ]
    named = [pair for turn in zip_longest(*kinds) for pair in turn if pair]
    return [Purpose(name, make, Random(rng.getrandbits(64))) for name, make in named]


def _trap(text: str, rng: Random) -> Puzzle:
    return rng.choice(turnings(text))


def _near(limit: int, over: int, rng: Random) -> Puzzle:
    """Make a case whose optimum is ``over`` moves over its limit."""
    size = rng.randint(6, SIDE), rng.randint(6, SIDE)
    puzzle = _found(rng, length=limit + over, size=size, robots=rng.choice(_ROBOTS[1:]))
    return puzzle.replace(limit=limit)


def _needing(movers: int, rng: Random) -> Puzzle:
    return _found(rng, length=(movers + 3, LIMIT), min_robots=movers, limit=LIMIT)


def _long(robots: int | None, rng: Random) -> Puzzle:
    """Make a long case on a large board, where a search that skips states is likeliest to err."""
    size = rng.randint(SIDE - 1, SIDE), rng.randint(SIDE - 1, SIDE)
    robots = robots or rng.choice(_ROBOTS[1:])
    return _found(rng, length=(LIMIT - 2, LIMIT), size=size, robots=robots, limit=LIMIT)


def _walled_off(rng: Random) -> Puzzle:
    """Shut the target into a corner, so that a search has to visit all within the limit."""
    return _trap(" ".join(row.ljust(SIDE, ".") for row in ["XW", "W", "1234", *[""] * 7]), rng)


def _mixed(
    size: tuple[int, int] | None, robots: int | None, limit: int | None, rng: Random
) -> Puzzle:
    """Take the longest of some deals, as most are short. What is None is left to chance."""
    width, height = size or (rng.randint(3, SIDE), rng.randint(3, SIDE))
    robots = robots or min(rng.choice(_ROBOTS), width * height - 1)
    limit = limit or rng.choice([LIMIT, rng.choice(_LIMITS)])
    recipe = Recipe(board="contest", size=(width, height), robots=robots, limit=limit)
    deals = [deal(recipe, rng) for _ in range(rng.randint(1, _MOST_DEALS))]
    return max(deals, key=lambda puzzle: solve(puzzle).length or 0)


def _found(rng: Random, **asked: Any) -> Puzzle:
    while True:
        recipe = Recipe(board="contest", seed=rng.getrandbits(64), labels=False, **asked)
        for puzzle in Stream(recipe, 1, Options()):
            return puzzle


def _costly(start: Maker, rng: Random) -> Puzzle:
    """Climb to a case that gives plain breadth-first search as much to do as it can.

    The case keeps its answer, and any blocks that shut its target in.
    """

    def outcome(case: Puzzle) -> tuple[int | None, bool]:
        is_shut_in = all(case.board.is_closed(case.target, way) for way in DIRECTIONS)
        return None if is_shut_in else solve(case).length, is_shut_in

    puzzle = start(rng).replace(limit=LIMIT)
    wanted, cost = outcome(puzzle), _estimate_states(puzzle)
    for _ in range(_CLIMBING_STEPS):
        changed = _change_a_cell(puzzle, rng)
        if (new_cost := _estimate_states(changed)) >= cost and outcome(changed) == wanted:
            puzzle, cost = changed, new_cost
    return puzzle


def _change_a_cell(puzzle: Puzzle, rng: Random) -> Puzzle:
    """Add, remove or move a block, or move a robot."""
    marks, width = bytearray(mark & BLOCK for mark in puzzle.board.cells), puzzle.width
    taken = {row * width + column for row, column in (puzzle.target, *puzzle.robots.values())}
    free = [cell for cell in range(len(marks)) if cell not in taken]
    cell, robots = rng.choice(free), dict(puzzle.robots)
    marks[cell] ^= BLOCK
    if (choice := rng.random()) < 0.3:
        marks[cell], robots[rng.choice([*robots])] = 0, divmod(cell, width)
    elif choice < 0.7 and marks[cell]:  # The new block comes from elsewhere.
        marks[rng.choice([other for other in free if marks[other]])] = 0
    return puzzle.replace(board=marked_board(width, puzzle.height, marks), robots=robots)


def _depth(case: Puzzle) -> int:
    """Return the number of moves at which breadth-first search stops."""
    return solve(case).length or case.limit or LIMIT


def _estimate_states(puzzle: Puzzle, depth: int = LIMIT) -> int:
    """Estimate the states within so many moves, as counting them would take a second.

    Each robot's cells are counted by the moves that it needs alone, and the counts are combined
    for all ways to share the moves out among the robots.
    """
    marks, width = puzzle.board.cells, puzzle.width

    @cache
    def stops_from(start: int) -> list[int]:
        slides = [[*path(marks, width, {}, start, direction)] for direction in range(4)]
        return [slide[-1][0] for slide in slides if slide]

    ways = [1] + [0] * depth  # The arrangements of the robots so far, by their moves in all.
    for row, column in puzzle.robots.values():
        layer = {row * width + column}
        seen, sizes = set(layer), []
        for _ in ways:
            sizes.append(len(layer))
            layer = set().union(*map(stops_from, layer)) - seen
            seen |= layer
        ways = [sum(ways[n - own] * sizes[own] for own in range(n + 1)) for n in range(len(ways))]
    return sum(ways)
