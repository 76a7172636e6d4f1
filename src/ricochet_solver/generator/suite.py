"""A judge's test set for the contest problem, within the statement's bounds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product, zip_longest
from pathlib import Path
from random import Random
from typing import Any

from ..engines.options import Options
from ..formats import dumps, parse
from ..formats.contest import LIMIT, ROBOTS, SIDE
from ..formats.results import length
from ..model.cells import DIRECTIONS
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solve import solve
from .costly import costlier
from .deals import deal
from .recipe import Recipe
from .stream import stream

Maker = Callable[[Random], Puzzle]

# Each catches its mistakes however it is turned or mirrored.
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
_COSTLY = 4  # of each kind
_MOST_DEALS = 12  # for one size, of which the longest within the limit is taken


def suite(count: int, seed: object) -> Iterator[Puzzle]:
    """Distinct cases, each named for its purpose. The first `usual_count` serve them all."""
    rng = Random(None if seed is None else str(seed))

    def cases() -> Iterator[Puzzle]:
        seen = set()
        while True:
            for name, make in _purposes(rng):
                # A purpose that comes up with an earlier case has been served by that.
                if (puzzle := make(rng)) not in seen:
                    seen.add(puzzle)
                    yield puzzle.replace(name=name, meta=None)

    return islice(cases(), count)


def usual_count() -> int:
    """The number of purposes."""
    return len(_purposes(Random(0)))


def write_files(cases: Iterable[Puzzle], count: int, folder: str) -> Iterator[Path]:
    """Write each case as NUMBER-NAME.in, and its answer as NUMBER-NAME.ans; yield the first."""
    path = Path(folder)
    path.mkdir(parents=True, exist_ok=True)
    if any(chain(path.glob("*.in"), path.glob("*.ans"))):
        raise PuzzleError("the folder has tests already: remove them first", source=folder)
    for number, case in enumerate(cases, 1):
        file = path / f"{number:0{len(str(count))}}-{case.name}.in"
        file.write_text(f"{dumps(case, 'contest')}\n", newline="\n")
        file.with_suffix(".ans").write_text(f"{length(solve(case))}\n", newline="\n")
        yield file


def turnings(text: str) -> list[Puzzle]:
    """A trap's eight turns and mirrorings."""
    rows, cases = text.split(), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        cases += [parse("\n".join(way), format="grid") for way in (rows, rows[::-1])]
    return [case.replace(limit=LIMIT) for case in cases]


def _purposes(rng: Random) -> list[tuple[str, Maker]]:
    """The kinds take turns, so that a short suite has some of each."""
    sizes = list(product(range(1, SIDE + 1), repeat=2))[1:]  # 1 x 1 has no room for a target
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
        [(f"needs-{team}-robots", partial(_needing, team)) for team in _ROBOTS[:0:-1]] * 3,
        [(f"robots-{n}-limit-{limit}", partial(_mixed, None, n, limit)) for n, limit in pairs],
        [(f"size-{w}x{h}", partial(_mixed, (w, h), None, None)) for w, h in sizes],
    ]
    return [purpose for turn in zip_longest(*kinds) for purpose in turn if purpose]


def _trap(text: str, rng: Random) -> Puzzle:
    return rng.choice(turnings(text))


def _near(limit: int, over: int, rng: Random) -> Puzzle:
    """Its optimum is that far over its limit."""
    size = rng.randint(6, SIDE), rng.randint(6, SIDE)
    puzzle = _found(rng, length=limit + over, size=size, robots=rng.choice(_ROBOTS[1:]))
    return puzzle.replace(limit=limit)


def _needing(team: int, rng: Random) -> Puzzle:
    return _found(rng, length=(team + 3, LIMIT), min_robots=team, limit=LIMIT)


def _walled_off(rng: Random) -> Puzzle:
    """The target is shut into a corner, so a search has to visit all that is within the limit."""
    return _trap(" ".join(row.ljust(SIDE, ".") for row in ["XW", "W", "1234", *[""] * 7]), rng)


def _costly(start: Maker, rng: Random) -> Puzzle:
    """It keeps its answer, and any blocks that shut its target in."""
    puzzle = start(rng).replace(limit=LIMIT)

    def outcome(case: Puzzle) -> tuple[int | None, bool]:
        is_shut_in = all(case.board.is_closed(case.target, way) for way in DIRECTIONS)
        return None if is_shut_in else solve(case).length, is_shut_in

    wanted = outcome(puzzle)
    return costlier(puzzle, lambda changed: outcome(changed) == wanted, rng)


def _mixed(
    size: tuple[int, int] | None, robots: int | None, limit: int | None, rng: Random
) -> Puzzle:
    """What is ``None`` is left to chance. Most lone deals would have no solution or a short one."""
    width, height = size or (rng.randint(3, SIDE), rng.randint(3, SIDE))
    robots = robots or min(rng.choice(_ROBOTS), width * height - 1)
    limit = limit or rng.choice([LIMIT, rng.choice(_LIMITS)])
    recipe = Recipe(board="contest", size=(width, height), robots=robots, limit=limit)
    deals = [deal(recipe, rng) for _ in range(rng.randint(1, _MOST_DEALS))]
    return max(deals, key=lambda puzzle: solve(puzzle).length or 0)


def _found(rng: Random, **asked: Any) -> Puzzle:
    while True:
        recipe = Recipe(board="contest", seed=rng.getrandbits(64), has_meta=False, **asked)
        for puzzle in stream(recipe, 1, None, Options(), None):
            return puzzle
