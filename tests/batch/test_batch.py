import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import cycle, islice

import pytest
from support import CASES, ENDLESS, SAMPLE, boards

from ricochet_solver import PuzzleError, load, parse, solve, solve_many
from ricochet_solver.engines import options

MIXED = [*boards("game5"), *islice(load(CASES / "contest" / "full.txt"), 300), *boards("rules")]


@pytest.mark.parametrize("jobs", [1, 2, 7])
def test_results_come_in_order_and_equal_solve(jobs):
    assert list(solve_many(MIXED, jobs=jobs)) == [solve(puzzle) for puzzle in MIXED]


@pytest.mark.parametrize("kind", ["threads", "processes"])
def test_any_executor_will_do(kind):
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, spawn) as executor:
        assert list(solve_many(MIXED, executor=executor)) == [solve(puzzle) for puzzle in MIXED]


def test_a_bounded_number_of_puzzles_is_in_flight():
    taken = []
    endless = (taken.append(None) or puzzle for puzzle in cycle(MIXED))
    for given, _ in enumerate(islice(solve_many(endless, jobs=2), 3000)):
        assert len(taken) - given <= 257


def test_one_small_case_starts_no_pool():
    before = set(threading.enumerate())
    results = solve_many([parse(SAMPLE)] * 2, jobs=8)
    assert next(results).length == 6
    assert set(threading.enumerate()) <= before


def test_leaving_early_stops_the_searches_and_their_threads():
    before = set(threading.enumerate())
    results = solve_many([*boards("game5"), ENDLESS, ENDLESS, ENDLESS], jobs=2)
    assert len(list(islice(results, 200))) == 200
    assert len(set(threading.enumerate()) - before) == 2
    results.close()
    assert set(threading.enumerate()) <= before


def test_a_bad_puzzle_loses_no_answer_before_it():
    results = []
    with pytest.raises(PuzzleError, match="expected a Puzzle"):
        results.extend(solve_many([*MIXED, "a string"], jobs=2))
    assert len(results) == len(MIXED)


@pytest.mark.parametrize("on_executor", [False, True])
def test_a_puzzle_that_outgrows_its_share_of_memory_is_tried_alone(monkeypatch, on_executor):
    puzzles = [*boards("game5"), *boards("long")[:2], ENDLESS]
    monkeypatch.setattr(options, "default_memory", lambda: 160 << 20)
    assert solve(puzzles[-2], max_memory=20 << 20).status == "gave_up"
    with ThreadPoolExecutor(8) as executor:
        results = list(solve_many(puzzles, jobs=8, executor=executor if on_executor else None))
    assert [result.length for result in results[-3:]] == [19, 19, None]
    assert results[-1].status == "gave_up"


def test_budgets_are_for_each_puzzle():
    results = solve_many([ENDLESS, parse(SAMPLE)] * 3, jobs=2, timeout=0.1)
    assert [result.status for result in results] == ["gave_up", "solved"] * 3
