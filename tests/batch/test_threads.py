"""Callers' own threads may share anything that the library gives them, with a GIL or without."""

import pickle
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import SAMPLE, boards

import ricochet_solver as rs
from ricochet_solver.engines.task import Watch

THREADS = 6


def at_once(work):
    """What each of several threads gets, when they start together."""
    barrier = threading.Barrier(THREADS)

    def run(_):
        barrier.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def python(code):
    done = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="there is a GIL")
def test_nothing_turns_the_gil_back_on():
    code = "from ricochet_solver import *; import ricochet_solver.web.server, sys"
    assert python(f"{code}; print(sys._is_gil_enabled())") == "False\n"


def test_threads_may_share_puzzles():
    puzzles = [*boards("game4")[:15], *boards("variants")[:40], rs.parse(SAMPLE)]

    def use(puzzle):
        result = rs.solve(puzzle, jobs=2)
        first = next(iter(rs.solutions(puzzle))).moves
        verdict = rs.verify(puzzle, result.moves or []).valid
        copy = pickle.loads(pickle.dumps(puzzle))
        return result.moves, first, verdict, copy, puzzle.board.tiles, rs.draw(puzzle, first)

    together = at_once(lambda: [*map(use, puzzles)])  # first, while nothing is cached
    assert together == [[*map(use, puzzles)]] * THREADS


def test_threads_may_each_run_threads():
    puzzles = boards("game4")[:100]

    def work():
        lengths = [result.length for result in rs.solve_many(puzzles, jobs=2)]
        return lengths, list(rs.generate(count=2, length=5, seed=1, jobs=2))

    assert at_once(work) == [work()] * THREADS


@pytest.mark.parametrize("engine", ["auto", "python"])
def test_threads_may_share_a_survey(engine):
    found = rs.survey(rs.parse(SAMPLE), engine=engine)
    rows = np.array(
        [list(p.robots.values()) for n in range(7) for p in found.sample(n, 50, seed=1)]
    )

    def work():
        labels, searched = found.label(rows, True), rs.solve_array(found.puzzle, rows)
        assert labels.lengths.tolist() == searched.lengths.tolist()
        return labels.first_moves.tolist(), found.sample(3, 9, seed=2), found.hardest(3)

    assert at_once(work) == [work()] * THREADS


FIRST_USES = f"""
import sys, threading
import ricochet_solver as rs
sys.setswitchinterval(1e-5)
new = lambda: rs.Puzzle(2, 2, {{"a": (0, 0)}}, (1, 1), "a")
uses = [
    lambda: rs.solve(rs.parse("{SAMPLE}")).length,
    lambda: rs.parse("4235+40+D8AD65BB+63").width,
    lambda: rs.verify(new(), "a down, a right").valid,
    lambda: rs.draw(new(), "a down"),
    lambda: rs.hint(new()),
    lambda: rs.survey(new()).counts,
    lambda: next(rs.generate(length=3, seed=1)),
    lambda: list(rs.solve_many([new()] * 9, jobs=2)),
    *(lambda name=name: rs.parse(rs.dumps(new(), name)) for name in ["json", "pddl", "picture"]),
]
barrier, got = threading.Barrier(len(uses)), []
def run(use):
    barrier.wait()
    got.append(bool(use()))
threads = [threading.Thread(target=run, args=[use]) for use in uses]
[thread.start() for thread in threads], [thread.join() for thread in threads]
print(got == [True] * len(uses))
"""


def test_threads_may_be_the_first_to_import_any_part():
    assert python(FIRST_USES) == "True\n"


def test_a_watch_made_while_its_parent_is_cancelled_is_cancelled():
    class Interrupted(Watch):
        @property
        def is_cancelled(self):
            self.cancel()  # as another thread might, just after the answer was read
            return False

    assert Watch(Interrupted()).is_cancelled
