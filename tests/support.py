"""Case files, random puzzles, a brute-force solver and other tools for all the tests."""

import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import strategies as st

from ricochet_solver import Move, Puzzle, load
from ricochet_solver.engines import compiled
from ricochet_solver.model.rules import Round, slide

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
OUTSIDE = ROOT.parent / "shared" / "cases" / "outside"
SAMPLE = "2 5 4 10 .2... ...W. WWW.. .X.1."
DIRECTIONS = ("up", "right", "down", "left")


def outside(folder):
    """A folder of other people's cases, which the project does not ship."""
    if not (OUTSIDE / folder).is_dir():
        reason = f"../shared/cases/outside/{folder} is absent"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return OUTSIDE / folder


@st.composite
def puzzles(draw, sides=(1, 6), robots=(1, 4), rules=("plain", "turn"), vortex=True, limits=True):
    """Random puzzles. The board comes from a drawn seed, as drawn lists make few hard puzzles."""
    rng = draw(st.randoms(use_true_random=True))
    width, height = rng.randint(*sides), rng.randint(*sides)
    cells = [(row, column) for row in range(height) for column in range(width)]
    rng.shuffle(cells)
    count = min(rng.randint(*robots), len(cells))
    blocks = cells[count : count + int((len(cells) - count) * rng.choice([0, 0.05, 0.1, 0.25]))]
    walls = [
        (*rng.choice(cells), rng.choice(DIRECTIONS))
        for _ in range(int(len(cells) * rng.choice([0, 0.1, 0.2, 0.5])))
    ]
    names = [str(number + 1) for number in range(count)]
    return Puzzle(
        width,
        height,
        robots=dict(zip(names, cells, strict=False)),
        target=rng.choice(cells[:count] + cells[count + len(blocks) :]),
        lead=None if vortex and rng.random() < 0.25 else rng.choice(names),
        blocks=blocks,
        walls=walls,
        limit=rng.randint(0, 8) if limits and rng.random() < 0.25 else None,
        rule=rng.choice(rules),
    )


COMMAND = [sys.executable, "-m", "ricochet_solver"]
# Five robots on an empty 128 x 128 board: no search finishes this.
ENDLESS = Puzzle(
    128,
    128,
    robots={"1": (3, 5), "2": (20, 100), "3": (90, 7), "4": (110, 115), "5": (40, 30)},
    target=(64, 64),
    lead="1",
)
measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or "RICOCHET_SANITIZED" in os.environ,
    reason="needs Linux's memory figures, without a sanitizer's shadow memory",
)


def ricochet(*arguments, stdin="", **options):
    """Run the command, and give back its status, output and errors."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )
    return done.returncode, done.stdout, done.stderr


def boards(name):
    return list(load(CASES / "boards" / f"{name}.jsonl"))


def resident_mebibytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def replays(puzzle, result):
    """Whether the Python rules make exactly these moves, and end solved within the limit."""
    played = Round(puzzle)
    same = all(played.move(move.robot, move.direction) == move for move in result.moves)
    within = puzzle.limit is None or len(result.moves) <= puzzle.limit
    return same and within and played.is_solved() and result.length == len(result.moves)


def brute_force(puzzle):
    """Every shortest sequence of moves, from the rules alone: no symmetry, bounds or proofs."""
    names, turn = list(puzzle.robots), puzzle.rule == "turn"
    start = tuple(puzzle.robots.values()), (0 if turn else 3,) * len(names)
    parents, layer, depth = {start: []}, [start], 0

    def ways_to(state):
        if state == start:
            return [()]
        return [(*way, move) for parent, move in parents[state] for way in ways_to(parent)]

    while layer and (puzzle.limit is None or depth <= puzzle.limit):
        goals = [
            state
            for state in layer
            for name, cell, axes in zip(names, *state, strict=True)
            if cell == puzzle.target and axes == 3 and puzzle.lead in (name, None)
        ]
        if goals:
            return [way for goal in goals for way in ways_to(goal)]
        fresh = {}
        for state in layer:
            for (i, name), direction in product(enumerate(names), DIRECTIONS):
                cells, axes = map(list, state)
                cells[i] = slide(puzzle._board, cells[i], direction, cells)
                axes[i] |= 2 if direction in ("up", "down") else 1
                child = tuple(cells), tuple(axes)
                if child[0] != state[0] and child not in parents:
                    move = Move(name, direction, state[0][i], cells[i])
                    fresh.setdefault(child, []).append((state, move))
        parents |= fresh
        layer, depth = list(fresh), depth + 1
    return []


def builds():
    """The compiled modules that this processor runs. A failed build fails here."""
    from ricochet_solver.engines import _core

    return [_core] if compiled.core is _core else [_core, compiled.core]


@contextmanager
def tuned(build=None, **tuning):
    """Within this, searches use one searcher of that build with that tuning."""
    searcher = (build or compiled.core).Searcher()
    searcher.tune(**tuning)
    with mock.patch.multiple(compiled, core=build or compiled.core, _idle=[searcher]):
        yield searcher


# Tunings that reach, on tiny boards, what otherwise starts only in long searches.
SINGLES = {"duet_cost": 0, "pairs_cost": 1e18}
PAIRS = {"duet_cost": 0, "pairs_cost": 0}
THREADS = {"threads_after": 0, "chunk": 3}
