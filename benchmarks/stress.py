"""Time `ricochet stress` on each wrong solver of the tests, and on a right program."""

import os
import sys
from collections.abc import Callable
from functools import partial
from runpy import run_path

from ricochet_solver import Puzzle, dumps, parse, solve
from ricochet_solver.formats.contest import check
from ricochet_solver.formats.results import length
from ricochet_solver.stress import smaller

from .processes import HERE, built, run
from .race import COMMAND

_SOLVERS = HERE.parent / "tests" / "generator" / "wrong_solvers.py"
_COUNT = 2000


def stress(seed: str, rounds: int) -> dict[str, float]:
    """Run each program once, whatever the ``rounds``, and check each case that is printed."""
    solvers = run_path(str(_SOLVERS))
    times = []
    for mistake in (*solvers["MISTAKES"], *solvers["COLLISIONS"]):
        status, text, *seconds = _timed(seed, sys.executable, str(_SOLVERS), mistake)
        print(
            f"{seconds[0]:5.1f} s, {seconds[1]:5.1f} s of CPU: {mistake}: {text}", file=sys.stderr
        )
        fails = partial(_is_wrong, partial(solvers["answer"], mistake=mistake))
        if status != 1 or not fails(case := check(parse(text))):
            sys.exit("stress found no case that the solver gets wrong")
        if any(map(fails, smaller(case))):
            sys.exit("the case can be shrunk further")
        times.append(seconds)
    status, _, wall, cpu = _timed(seed, built("baselines/textbook.c"))
    if status:
        sys.exit("stress failed a right program")
    return {
        "stress, slowest wrong solver: seconds": max(wall for wall, _ in times),
        "stress, slowest wrong solver: CPU seconds": max(cpu for _, cpu in times),
        f"stress, {_COUNT:,} cases of textbook.c: seconds": wall,
        f"stress, {_COUNT:,} cases of textbook.c: CPU seconds": cpu,
    }


def _timed(seed: str, *program: str) -> tuple[int, str, float, float]:
    """Return the exit status, the case on one line, and the seconds by the clock and of CPU."""
    before = sum(os.times()[2:4])
    done = run([*COMMAND, "stress", "--count", str(_COUNT), "--seed", seed, "--", *program])
    return done.status, " ".join(done.lines), done.seconds, sum(os.times()[2:4]) - before


def _is_wrong(answer: Callable[[str], str], case: Puzzle) -> bool:
    return answer(dumps(case, "contest")) != length(solve(case))
