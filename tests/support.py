"""Case files, random puzzles, a brute-force solver and other tools for all the tests."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir
from itertools import product
from pathlib import Path
from tempfile import TemporaryFile
from unittest import mock

import pytest
from hypothesis import strategies as st

from ricochet_solver import Move, Puzzle, Result, load, parse
from ricochet_solver.cli import main
from ricochet_solver.formats.plans import write_plan
from ricochet_solver.model.round import Round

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


@st.composite
def variants(draw, **options):
    """The same under any mix of diagonals, further targets and the rule against rebounds."""
    puzzle, rng = draw(puzzles(**options)), draw(st.randoms(use_true_random=True))
    cells = list(product(range(puzzle.height), range(puzzle.width)))
    cells = [cell for cell in cells if cell not in puzzle.blocks]
    count = min(int(len(cells) * rng.choice([0, 0.05, 0.15, 0.3]) + rng.random()), 40)
    passers = rng.choice([[None], [*puzzle.robots, None, "absent"], [rng.choice([*puzzle.robots])]])
    diagonals = [
        (*cell, rng.choice("/\\"), rng.choice(passers)) for cell in rng.sample(cells, count)
    ]
    puzzle = puzzle.replace(diagonals=diagonals, rebound=rng.random() < 0.5)
    # Targets where a random game has ended are mostly solvable, and not always at once.
    played = Round(puzzle.replace(rebound=True))
    for _ in range(rng.choice([0, 4, 10, 30])):
        if moves := played.legal_moves():
            played.move(*rng.choice(moves)[:2])
    ends = played.robots
    if not played.moves:
        ends = dict(zip(puzzle.robots, rng.sample(cells, len(puzzle.robots)), strict=True))
    helpers = [name for name in puzzle.robots if name != puzzle.lead]
    also = {
        name: ends[name]
        for name in rng.sample(helpers, min(rng.choice([0, 0, 1, 2]), len(helpers)))
    }
    return puzzle.replace(target=ends[puzzle.lead or rng.choice(helpers)], also=also)


def enlarged(puzzle, side=17):
    """The same game in a corner of a board of more than 256 cells."""
    cells = product(range(side), repeat=2)
    rest = [
        (row, column) for row, column in cells if row >= puzzle.height or column >= puzzle.width
    ]
    return puzzle.replace(width=side, height=side, blocks=[*puzzle.blocks, *rest])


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


def ricochet(*arguments, stdin="", cwd=".", **options):
    """Run the command, and give back its status, output and errors.

    It runs in this process, which is much quicker, unless it has options for `subprocess.run`.
    """
    if options or "--scheduler" in arguments:
        return ricochet_process(*arguments, stdin=stdin, cwd=cwd, **options)
    output, errors = io.StringIO(), io.StringIO()
    with TemporaryFile() as file, chdir(cwd):
        file.write(stdin.encode())
        file.seek(0)
        with mock.patch.multiple(sys, stdin=file, stdout=output, stderr=errors):
            try:
                status = main([*map(str, arguments)])
            except SystemExit as stop:
                status = stop.code
    return status, output.getvalue(), errors.getvalue()


def ricochet_process(*arguments, stdin="", **options):
    """The same in a process of its own."""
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
    return same and not played.fault() and result.length == len(result.moves)


STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def slide(puzzle, robot, start, direction, taken):
    """Where a robot ends, and its steps. It shares no code with the package; no move is None."""
    mirrors = {(row, column): rest for row, column, *rest in puzzle.diagonals}
    cell, step, steps = start, STEPS[direction], []
    while len(steps) <= 4 * puzzle.width * puzzle.height:
        ahead, side = (
            (cell[0] + step[0], cell[1] + step[1]),
            DIRECTIONS[[*STEPS.values()].index(step)],
        )
        if puzzle.board.is_closed(cell, side) or (ahead in taken and ahead != start):
            return None if cell == start or cell in mirrors else (cell, steps)
        cell = ahead
        steps.append(step)
        if cell in mirrors and mirrors[cell][1] != robot:
            step = (-step[1], -step[0]) if mirrors[cell][0] == "/" else (step[1], step[0])
    return None


def brute_force(puzzle):
    """Every shortest sequence of moves, from the rules alone: no symmetry, bounds or proofs."""
    names = list(puzzle.robots)
    # For each robot: its cell, the axes that it has used, and the step that it may not start with.
    start = tuple(
        (cell, 0 if puzzle.rule == "turn" else 3, None) for cell in puzzle.robots.values()
    )
    parents, layer, depth = {start: []}, [start], 0

    def ways_to(state):
        if state == start:
            return [()]
        return [(*way, move) for parent, move in parents[state] for way in ways_to(parent)]

    def is_goal(state):
        robots = dict(zip(names, state, strict=True))
        takers = robots.values() if puzzle.lead is None else [robots[puzzle.lead]]
        met = all(robots[name][0] == cell for name, cell in puzzle.also.items())
        return met and any(taker[:2] == (puzzle.target, 3) for taker in takers)

    while layer and (puzzle.limit is None or depth <= puzzle.limit):
        if goals := list(filter(is_goal, layer)):
            return [way for goal in goals for way in ways_to(goal)]
        fresh = {}
        for state in layer:
            taken = [cell for cell, _, _ in state]
            for (i, name), direction in product(enumerate(names), DIRECTIONS):
                cell, axes, forbidden = state[i]
                slid = STEPS[direction] != forbidden and slide(puzzle, name, cell, direction, taken)
                if not slid:
                    continue
                end, steps = slid
                axes |= sum({2 if down else 1 for down, _ in steps})
                back = None if puzzle.rebound else (-steps[-1][0], -steps[-1][1])
                child = (*state[:i], (end, axes, back), *state[i + 1 :])
                if child not in parents:
                    fresh.setdefault(child, []).append((state, Move(name, direction, cell, end)))
        parents |= fresh
        layer, depth = list(fresh), depth + 1
    return []


def plan_text(puzzle, moves, format, place="here"):
    """What `solve --plan` prints for these moves."""
    return write_plan(Result(puzzle, "solved", 0, tuple(moves), "", 0, 0.0), format, place)


def slide_table():
    """The cases that hold the slides of the model, the core and the page to each other.

    Each is a puzzle and a slide for each robot and direction, in order. A slide is its last row,
    column and heading and whether it turned, or None if it is not a move.
    """
    rows = map(json.loads, (CASES / "slides.jsonl").read_text().splitlines())
    return [(parse(json.dumps(row["puzzle"])), row["slides"]) for row in rows]
