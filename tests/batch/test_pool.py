"""What the one pool promises on any workers: after a fork, on a second try, and when cancelled."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest
from support import ENDLESS, ROOT, boards

from ricochet_solver import solve_many
from ricochet_solver.batch import Batch, pool
from ricochet_solver.engines import options, run
from ricochet_solver.engines.options import Options
from ricochet_solver.engines.task import CANCELLED, OUT_OF_MEMORY, Watch
from ricochet_solver.solve import Problem

FORKING = """
import os, signal, sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from ricochet_solver import generate, load, solve_many

puzzles = list(load("tests/cases/boards/game4.jsonl"))
calls = {
    "solve_many": lambda **how: solve_many(puzzles, **how),
    "generate": lambda **how: generate(count=500, seed=1, robots=2, **how),
}
executor = ThreadPoolExecutor(2) if sys.argv[2] == "executor" else None
expected = list(calls[sys.argv[1]](jobs=2, executor=executor))
for taken in 0, 200:
    answers = calls[sys.argv[1]](jobs=2, executor=executor)
    first = list(islice(answers, taken))
    if not (child := os.fork()):
        signal.alarm(100)
    assert first + list(answers) == expected
    if not child:
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""


@pytest.fixture(params=["threads", "executor"])
def executor(request):
    with ThreadPoolExecutor(2) as threads:
        yield threads if request.param == "executor" else None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("workers", ["threads", "executor"])
@pytest.mark.parametrize("call", ["solve_many", "generate"])
def test_parent_and_forked_child_both_get_all_the_answers(call, workers):
    command = [sys.executable, "-W", "ignore", "-c", FORKING, call, workers]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture
def scarce_memory(monkeypatch):
    """An eighth is too little for the puzzle that it gives, and the whole is enough."""
    monkeypatch.setattr(options, "default_memory", lambda: 160 << 20)
    return boards("long")[1]


def test_a_second_try_has_only_the_time_left_and_both_are_counted(
    monkeypatch, scarce_memory, executor
):
    tries = []

    def noting(task, given):
        outcome = run(task, given)
        tries.append((given.timeout, outcome))
        return outcome

    monkeypatch.setattr(pool, "run", noting)
    monkeypatch.setattr("ricochet_solver.batch.run", noting)
    monkeypatch.setattr("ricochet_solver.batch._WORTH_THREADS", -1)
    (result,) = solve_many([scarce_memory], jobs=8, timeout=1000, executor=executor)
    timeout, second = tries[-1]
    assert (result.length, timeout < 1000) == (19, True)
    assert result.seconds == pytest.approx(1000 - timeout + second.seconds, abs=1e-6)
    assert [outcome.status for _, outcome in tries[:-1]] == [OUT_OF_MEMORY] * bool(executor)


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads as Linux does")
def test_a_long_puzzle_late_in_a_batch_gets_the_idle_threads(monkeypatch):
    monkeypatch.setattr("ricochet_solver.batch._WORTH_THREADS", -1)
    watch, deadline = Watch(), time.monotonic() + 60
    with Batch(Options(jobs=3, max_memory="2G", watch=watch)) as batch:
        for puzzle in [*boards("game4")[:20], ENDLESS]:
            list(batch.put(Problem(puzzle, "auto")))
        waiting = threading.Thread(target=list, args=[batch.drain()])
        before = set(os.listdir("/proc/self/task"))
        waiting.start()
        started = set()
        while len(started) < 2 and waiting.is_alive() and time.monotonic() < deadline:
            started |= set(os.listdir("/proc/self/task")) - before - {str(waiting.native_id)}
            time.sleep(0.001)
        watch.cancel()
        waiting.join()
    assert len(started) >= 2


class Stuck(Executor):
    def submit(self, job):
        return Future()


@pytest.mark.parametrize("is_stuck", [False, True])
def test_cancelling_the_watch_makes_a_batch_give_up(monkeypatch, is_stuck):
    monkeypatch.setattr("ricochet_solver.batch._WORTH_THREADS", -1)
    watch = Watch()
    with Batch(Options(jobs=2, watch=watch), Stuck() if is_stuck else None) as batch:
        assert [found for _ in range(3) for found in batch.put(Problem(ENDLESS, "auto"))] == []
        threading.Timer(0.05, watch.cancel).start()
        assert [outcome.status for _, outcome in batch.drain()] == [CANCELLED] * 3
