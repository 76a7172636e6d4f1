"""Running out of time or memory is never an answer, and never spoils the next search."""

import gc
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from support import CASES, ENDLESS, SAMPLE, boards, measures_memory, resident_mebibytes
from tuning import PAIRS, THREADS, tuned

import ricochet_solver  # Its `solve_array` needs NumPy, which WebAssembly lacks here.
from ricochet_solver import Puzzle, load, parse, solutions, solve
from ricochet_solver.engines import options as machine
from ricochet_solver.engines.options import check_memory

# The middle of an empty board is the packed engine's longest kind of search.
OPEN_BOARD = Puzzle(11, 11, {"1": (0, 0), "2": (0, 10), "3": (10, 0), "4": (10, 10)}, (5, 5), "1")
HARD_FOR = {"packed": OPEN_BOARD, "layered": ENDLESS, "python": ENDLESS}


@pytest.mark.parametrize("engine", HARD_FOR)
@pytest.mark.parametrize("budget", [{"timeout": 0.0002}, {"max_memory": "200K"}])
def test_a_spent_budget_gives_up_with_a_bound_and_the_next_puzzle_is_solved(engine, budget):
    result = solve(HARD_FOR[engine], engine=engine, **budget)
    assert (result.status, result.length, result.moves) == ("gave_up", None, None)
    assert 2 <= result.lower_bound <= solve(OPEN_BOARD).length
    assert solve(parse(SAMPLE), engine=engine).length == 6


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_bound_rises_with_the_budget_and_stays_true(jobs):
    puzzle = boards("hard")[1]
    bounds = [solve(puzzle, max_memory=f"{size}M", jobs=jobs).lower_bound for size in (1, 30, 300)]
    assert bounds[0] < bounds[1] < bounds[2] == 25


@pytest.mark.parametrize(
    ("puzzle", "engine", "jobs"),
    [
        (
            OPEN_BOARD.replace(
                width=7, height=7, robots={"1": (0, 0), "2": (0, 6), "3": (6, 0)}, target=(3, 3)
            ),
            "packed",
            1,
        ),
        (boards("game5")[3], "layered", 1),
        (boards("vortex")[1].replace(rule="turn"), "layered", 3),
        (boards("large")[3], "layered", 2),
    ],
)
def test_each_allocation_may_fail_in_turn(puzzle, engine, jobs):
    with tuned(**PAIRS, **THREADS) as searcher:
        expected = solve(puzzle, engine=engine)
        for allocation in count(1):
            searcher.tune(**PAIRS, **THREADS, failing_allocation=allocation)
            result = solve(puzzle, engine=engine, jobs=jobs, max_memory="99G")  # no second try
            if result.status != "gave_up":
                break
            assert result.lower_bound <= expected.length
            assert solve(puzzle, engine=engine, jobs=jobs) == expected
    assert result == expected
    assert allocation > 10


def test_a_small_budget_goes_to_the_states_of_a_contest_case_and_not_to_its_tables():
    cases = list(islice(load(CASES / "contest" / "full.txt"), 200))
    short = [case for case in cases if (solve(case).length or 99) <= 7]
    assert [solve(case, max_memory="1M") for case in short] == [solve(case) for case in short]


def test_threads_give_up_on_memory_only_where_one_thread_would():
    for puzzle in boards("game4")[:100]:
        assert (
            solve(puzzle, max_memory="1M", jobs=16).length == solve(puzzle, max_memory="1M").length
        )


def test_an_allocation_may_fail_while_first_moves_are_marked():
    puzzle = boards("long")[5].replace(target=boards("game4")[0].target)
    row = [list(puzzle.robots.values())]
    with tuned() as searcher:
        expected = ricochet_solver.solve_array(puzzle, row, first_moves=True)
        for allocation in count(1):
            searcher.tune(failing_allocation=allocation)
            labels = ricochet_solver.solve_array(puzzle, row, first_moves=True)
            if labels.lengths[0] != -2:
                break
            assert not labels.first_moves.any()
    assert (labels.first_moves == expected.first_moves).all()
    assert allocation > 5


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize(
    ("engine", "jobs"), [("packed", 1), ("layered", 1), ("layered", 2), ("python", 1)]
)
def test_a_signal_handlers_exception_comes_out_of_the_search(engine, jobs):
    def interrupt(*_):
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt)
    callbacks, gc.callbacks[:] = gc.callbacks[:], []  # Hypothesis has one, which would swallow it
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.03)
        with pytest.raises(KeyboardInterrupt):  # the packed engine finishes, but not so often
            [solve(HARD_FOR[engine], engine=engine, jobs=jobs, timeout=60) for _ in range(100)]
    finally:
        signal.signal(signal.SIGALRM, previous)
        gc.callbacks[:] = callbacks
    assert solve(parse(SAMPLE), engine=engine).length == 6


def test_a_packed_search_that_is_cut_short_leaves_nothing_behind():
    cases = list(islice(load(CASES / "contest" / "full.txt"), 60))
    with tuned():
        expected = [solve(case) for case in cases]
        for case, result in zip(cases, expected, strict=True):
            assert solve(OPEN_BOARD, timeout=0.0003).status == "gave_up"
            assert solve(case) == result


def test_a_search_releases_the_gil():
    searching = threading.Thread(target=solve, args=(ENDLESS,), kwargs={"timeout": 0.5})
    searching.start()
    turns = 0
    while searching.is_alive():
        searching.join(0.001)
        turns += 1
    assert turns > 10


def test_threads_may_solve_at_once():
    cases = [*islice(load(CASES / "contest" / "full.txt"), 300), *boards("game5")]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(solve, cases)) == [solve(case) for case in cases]


def test_a_list_of_solutions_that_is_cut_short_says_so():
    assert [result.status for result in solutions(ENDLESS, timeout=0.01)] == ["gave_up"]
    *found, last = solutions(boards("hard")[1], timeout=0.7)
    assert last.status == "gave_up"
    assert all(result.length == 25 for result in found)


@measures_memory
def test_memory_is_given_back_after_a_large_search():
    before = resident_mebibytes()
    assert solve(ENDLESS, max_memory="150M", jobs=2).states > 200_000
    assert resident_mebibytes() < before + 20


@measures_memory
def test_thirty_thousand_solves_do_not_grow_the_process():
    cases = [*islice(load(CASES / "contest" / "mixed.txt"), 900), *boards("game4")[:100]]
    sizes = []
    for _ in range(30):
        assert all(solve(case).status != "gave_up" for case in cases)
        sizes.append(resident_mebibytes())
    assert sizes[-1] < sizes[1] + 1


@pytest.mark.parametrize(
    ("text", "size"), [("500M", 500 << 20), ("2g", 2 << 30), ("1.5 GiB", 3 << 29), (4096, 4096)]
)
def test_sizes_are_in_powers_of_1024(text, size):
    assert check_memory(text) == size


@pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")
def test_a_containers_limits_count_wherever_they_are_set(monkeypatch):
    files = {
        "/proc/self/cgroup": "0::/jobs/ours\n",
        "/sys/fs/cgroup///jobs/memory.max": "1048576\n",
        "/sys/fs/cgroup///jobs/ours/memory.max": "max\n",
        "/sys/fs/cgroup///jobs/ours/cpu.max": "50000 100000\n",
    }
    monkeypatch.setattr(machine, "_read", lambda path: files.get(path, ""))
    assert (machine.usable_memory(), machine.usable_cores()) == (1 << 20, 1)
