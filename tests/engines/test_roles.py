"""The tables for diagonals and further targets, and the solutions that A* sees ahead."""

from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import boards, variants
from tuning import EAGER, NO_TABLES, NUMBERED, tuned

from ricochet_solver import Puzzle, solutions, solve, verify
from ricochet_solver.engines.task import OUT_OF_STATES
from ricochet_solver.solve import Problem


def all_ways(puzzle, engine="layered"):
    """The shortest solutions, or only their length if they are very many."""
    found = list(islice(solutions(puzzle, engine=engine), 300))
    return sorted(result.moves for result in found) if len(found) < 300 else found[0].length


def check_no_solution_is_pruned(puzzle, engine):
    """A limit that the shortest solutions just meet leaves the bound no room for error."""
    with tuned(**NO_TABLES):
        length = solve(puzzle, engine=engine).length
        expected = all_ways(puzzle, engine)
    for tuning in (EAGER, EAGER | NUMBERED):
        with tuned(**tuning):
            assert solve(puzzle, engine="layered").length == length
            assert length is None or all_ways(puzzle.replace(limit=length)) == expected


@given(variants(sides=(3, 5), robots=(2, 3), limits=False))
def test_the_last_blocker_keeps_every_solution_of_the_python_engine(puzzle):
    check_no_solution_is_pruned(puzzle.replace(limit=7), "python")


@given(
    st.one_of(
        variants(sides=(4, 8), robots=(2, 5), limits=False),
        variants(sides=(9, 16), robots=(2, 4), limits=False),
    )
)
def test_the_last_blocker_keeps_every_solution_on_larger_boards(puzzle):
    check_no_solution_is_pruned(puzzle.replace(limit=8), "layered")


def test_a_blocker_may_stand_anywhere_on_a_ring_of_diagonals():
    ring = [(0, 0, "/", None), (0, 4, "\\", None), (4, 4, "/", None), (4, 0, "\\", None)]
    edge = [(0, 1), (0, 2), (0, 3), (1, 4), (2, 4), (3, 4), (4, 3), (4, 2), (4, 1), (2, 0)]
    for lead in edge[2:]:
        for helper in {*edge[2:], (2, 1), (2, 3)} - {lead}:
            puzzle = Puzzle(5, 5, {"a": lead, "b": helper}, edge[0], "a", diagonals=ring, limit=6)
            check_no_solution_is_pruned(puzzle, "python")


@pytest.mark.parametrize("name", ["several", "diagonals"])
def test_the_tables_save_half_of_the_states(name):
    puzzles, with_tables = boards(name), [solve(each, engine="layered") for each in boards(name)]
    with tuned(**NO_TABLES):
        without = [solve(each, engine="layered") for each in puzzles]
    assert [result.length for result in with_tables] == [result.length for result in without]
    assert 2 * sum(r.states for r in with_tables) < sum(r.states for r in without)


def longest(name):
    return max(boards(name), key=lambda puzzle: solve(puzzle).states)


@pytest.mark.parametrize("name", ["long", "several", "diagonals", "rebound", "wide"])
def test_a_search_that_runs_out_of_states_hands_back_the_solution_that_it_saw(name):
    puzzle = boards(name)[0] if name in ("long", "wide") else longest(name)
    task, outcomes = Problem(puzzle, "layered").task, []
    for jobs in (1, 2):
        with tuned(threads_after=1000) as searcher:
            searcher.limit(60, 1 << 30, False, None)
            whole = searcher.solve(task, jobs)
            parts = [task._replace(max_states=whole.states * tenths // 10) for tenths in (1, 5, 8)]
            outcomes.append([searcher.solve(part, jobs)[:4] for part in parts])
    assert outcomes[0] == outcomes[1]
    seen = [(bound, steps) for status, bound, steps, _ in outcomes[0] if status == OUT_OF_STATES]
    assert any(steps for _, steps in seen)
    assert all(bound <= whole.bound <= len(steps) for bound, steps in seen if steps)


@pytest.mark.parametrize("rebound", [True, False])
@pytest.mark.parametrize("name", ["game4", "several", "diagonals"])
def test_the_best_solution_is_real_wherever_memory_runs_out(name, rebound):
    bests = 0
    for puzzle in [each.replace(rebound=rebound) for each in boards(name)[:5]]:
        for failing in count(1, 2):
            with tuned(failing_allocation=failing, **EAGER):
                result = solve(puzzle, engine="layered", jobs=1)
            if result.status != "gave_up":
                break
            if result.best:
                assert verify(puzzle, result.best).valid
                assert result.lower_bound <= result.upper_bound == len(result.best)
                bests += 1
    assert bests
