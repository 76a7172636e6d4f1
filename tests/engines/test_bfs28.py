"""The 28-bit search: against the other engines, and at the edges of what it takes."""

from itertools import count

import pytest
from agreement import costly
from hypothesis import given
from hypothesis import strategies as st
from support import puzzles, replays
from tuning import NO_TABLES, PAIRS, SINGLES, builds, tuned

import ricochet_solver  # Its `solve_array` needs NumPy, which WebAssembly lacks here.
from ricochet_solver import Puzzle, parse, solutions, solve
from ricochet_solver.engines.task import CANCELLED, FOUND, OUT_OF_STATES, Watch
from ricochet_solver.solve import Problem

PLAIN = {"rules": ("plain",), "vortex": False}
SMALL = st.one_of(puzzles(sides=(1, 5), **PLAIN), puzzles(sides=(4, 11), robots=(1, 2), **PLAIN))
LARGE = puzzles(sides=(6, 11), robots=(3, 4), **PLAIN)
TUNINGS = ({}, NO_TABLES, SINGLES, PAIRS)
# Its many moves take the search through several bounds, and every table.
LONG = parse("4 7 7 30 1.....2 ....... ....... ...X... ....... ....... 3.....4")


def all_moves(puzzle, engine):
    return sorted(result.moves for result in solutions(puzzle, engine=engine))


@given(SMALL)
def test_every_shortest_solution_is_the_python_engines(puzzle):
    expected, ways = solve(puzzle, engine="python"), all_moves(puzzle, "python")
    for tuning, build in zip(TUNINGS, builds() * 4, strict=False):
        with tuned(build, **tuning):
            result = solve(puzzle, engine="packed")
            assert (result.status, result.length) == (expected.status, expected.length)
            assert result.moves in (ways or [None])
            assert all_moves(puzzle, "packed") == ways


@given(SMALL)
def test_a_limit_gives_a_bound_above_it_that_is_true(puzzle):
    length = solve(puzzle.replace(limit=None), engine="python").length
    for tuning in ({}, PAIRS):
        with tuned(**tuning):
            for limit in range(12 if length is None else length):
                bound = solve(puzzle.replace(limit=limit), engine="packed").lower_bound
                assert length is None if bound is None else limit < bound <= (length or bound)
            assert solve(puzzle.replace(limit=length), engine="packed").length == length


@costly
@given(LARGE)
def test_long_searches_agree_with_the_other_compiled_engine(puzzle):
    puzzle = puzzle.replace(limit=13 if len(puzzle.robots) == 4 else None)
    row = [list(puzzle.robots.values())]
    ours, theirs = (
        ricochet_solver.solve_array(puzzle, row, first_moves=True, engine=engine)
        for engine in ("packed", "layered")
    )
    assert ours.lengths.tolist() == theirs.lengths.tolist()
    assert ours.first_moves.tolist() == theirs.first_moves.tolist()


@given(LARGE)
def test_the_moves_depend_on_neither_the_pruning_nor_the_build(puzzle):
    puzzle, found = puzzle.replace(limit=9), set()
    for tuning, build in zip(TUNINGS, builds() * 4, strict=False):
        with tuned(build, **tuning):
            result = solve(puzzle, engine="packed")
        found.add(result.moves)
    assert len(found) == 1
    assert result.moves is None or replays(puzzle, result)


@pytest.mark.parametrize(("width", "height"), [(127, 1), (1, 127), (63, 2), (9, 14)])
@pytest.mark.parametrize("robots", [1, 2, 3, 4])
def test_the_last_cells_of_the_largest_boards_can_be_used(width, height, robots):
    cells = [divmod(width * height - 1 - back, width) for back in range(8)]
    for target in [*cells, (0, 0)]:
        placed = dict(zip("abcd"[:robots], cells[1::2], strict=False))
        puzzle = Puzzle(width, height, placed, target, "a", limit=8)
        with tuned(**PAIRS):
            assert all_moves(puzzle, "packed") == all_moves(puzzle, "layered")


def open_searcher(watch=None):
    searcher = builds()[-1].Searcher()
    searcher.limit(60, 1 << 30, False, watch)
    return searcher


def test_a_cap_on_the_states_gives_up_with_a_bound_that_rises_to_the_length():
    searcher, task, bounds = open_searcher(), Problem(LONG, "packed").task, []
    for power in count():
        outcome = searcher.solve(task._replace(max_states=4**power), 1)
        if outcome.status != OUT_OF_STATES:
            break
        assert outcome.states > 4**power
        bounds.append(outcome.bound)
    assert (outcome.status, outcome.bound) == (FOUND, solve(LONG, engine="layered").length)
    assert bounds == sorted(bounds)
    assert bounds[0] < bounds[-1] <= outcome.bound


def test_a_watch_follows_the_search_and_cancels_it():
    watch = Watch()
    searcher, task = open_searcher(watch), Problem(LONG, "packed").task
    outcome = searcher.solve(task, 1)
    assert watch.bound == outcome.bound
    assert 0 < watch.states <= outcome.states
    watch.cancel()
    assert searcher.solve(task, 1).status == CANCELLED


def test_a_goal_is_a_28_bit_state_with_the_lead_in_the_low_bits():
    searcher = open_searcher()
    searcher.solve(Problem(parse("4 3 3 9 1.X 234 ..."), "packed").task, 1, True)
    helpers = 5 << 21 | 4 << 14 | 3 << 7
    assert searcher.goals() == [helpers | 2]
    assert searcher.parents(helpers | 2) == [(helpers | 0, (0, 1, 2))]
    assert searcher.parents(helpers | 0) == []
