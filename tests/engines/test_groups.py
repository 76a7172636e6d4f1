"""The search by groups is exact, alone and in turns with the A* search, and has a best to give."""

import signal
import sys
from itertools import count

import pytest
from agreement import costly
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, DIRECTIONS, ENDLESS, boards, brute_force, puzzles, replays
from tuning import GUESSING, LOOSE, SHARING, THREADS, builds, tuned

import ricochet_solver  # Its `solve_array` needs NumPy, which WebAssembly lacks here.
from ricochet_solver import Puzzle, PuzzleError, hint, parse, solutions, solve, verify
from ricochet_solver.engines.task import OUT_OF_STATES
from ricochet_solver.solve import Problem

MANY = boards("many")
WAYS = [("groups", {}), ("groups", LOOSE), ("groups", GUESSING), ("auto", SHARING)]


def check(puzzle, engine="python"):
    expected = solve(puzzle, engine=engine)
    for build in builds():
        for ours, tuning in WAYS:
            with tuned(build, **tuning):
                result = solve(puzzle, engine=ours)
            assert (result.status, result.length) == (expected.status, expected.length)
            assert result.moves is None or replays(puzzle, result)
            if result.status == "no_solution" and result.lower_bound is not None:
                assert result.lower_bound > puzzle.limit


def within(puzzle, limit):
    return puzzle.replace(limit=min(puzzle.limit or limit, limit))


@given(puzzles(sides=(1, 5), robots=(1, 3)))
def test_it_agrees_with_python_and_proves_that_there_is_no_solution(puzzle):
    check(puzzle)


@costly
@given(puzzles(sides=(3, 6), robots=(4, 12)))
def test_it_agrees_with_python_on_crowded_boards(puzzle):
    check(within(puzzle, 6 if len(puzzle.robots) < 7 else 4))


@costly
@given(puzzles(sides=(6, 24), robots=(3, 6)))
def test_it_agrees_with_the_astar_search_where_python_is_too_slow(puzzle):
    check(within(puzzle, 13 - len(puzzle.robots)), "layered")


@costly
@given(st.one_of(puzzles(sides=(2, 4), robots=(2, 3)), puzzles(sides=(4, 7), robots=(2, 4))))
def test_it_lists_every_shortest_solution_and_first_move(puzzle):
    puzzle = within(puzzle, 10 - 3 * len(puzzle.robots) // 2)
    expected = brute_force(puzzle)
    firsts = {(way[0].robot, way[0].direction) for way in expected if way}
    marks = [[(name, way) in firsts for way in DIRECTIONS] for name in puzzle.robots]
    for engine, tuning in WAYS:
        with tuned(**tuning, **THREADS):
            found = [result.moves for result in solutions(puzzle, engine=engine, jobs=2)]
            row = [list(puzzle.robots.values())]
            labels = ricochet_solver.solve_array(puzzle, row, first_moves=True, engine=engine)
        assert sorted(found) == sorted(expected)
        assert labels.first_moves.tolist() == [marks]


@costly
@given(puzzles(sides=(8, 24), robots=(3, 6)))
def test_it_has_the_same_kinds_of_solution_as_the_astar_search(puzzle):
    puzzle = within(puzzle, 13 - len(puzzle.robots))
    with tuned(**LOOSE):
        found = list(solutions(puzzle, engine="groups", distinct=True))
    assert found == list(solutions(puzzle, engine="layered", distinct=True))


def test_a_lead_that_comes_back_to_its_start_has_let_a_helper_by():
    puzzle = parse("3 7 2 9 21..X.3 ....WWW")
    with tuned(**LOOSE):
        assert solve(puzzle, engine="groups").length == solve(puzzle).length == 4


@pytest.mark.parametrize("name", ["many", "crowded", "large", "reports", "rules", "vortex"])
def test_the_stored_answers_hold(name):
    answers = (CASES / "boards" / f"{name}.answers").read_text().splitlines()
    for puzzle, answer in zip(boards(name), answers, strict=True):
        result = solve(puzzle, engine="groups")
        assert answer == ("NO SOLUTION" if result.length is None else str(result.length))
        assert result.moves is None or replays(puzzle, result)


def test_thirty_two_robots_fill_a_small_board():
    robots = {str(number): divmod(number, 6) for number in range(32)}
    puzzle = Puzzle(6, 6, robots, (5, 5), "28")
    result = solve(puzzle)
    assert (result.engine, result.length) == ("groups", solve(puzzle, engine="python").length)


@pytest.mark.parametrize("puzzle", [MANY[1], MANY[4], MANY[9].replace(lead=None, rule="turn")])
def test_the_moves_and_the_states_are_the_same_on_any_number_of_threads(puzzle):
    results = [solve(puzzle, jobs=jobs) for jobs in (1, 2, 5)]
    assert len({(result.moves, result.states, result.engine) for result in results}) == 1


def test_auto_turns_to_groups_for_many_robots_and_not_for_the_board_game():
    assert [solve(MANY[2]).engine, solve(boards("hard")[3]).engine] == ["groups", "layered"]


@pytest.mark.parametrize("puzzle", [MANY[2], MANY[6], MANY[8]])
def test_the_simplest_solution_and_a_hint_come_from_it_too(puzzle):
    plain, simplest = solve(puzzle), solve(puzzle, simplest=True)
    assert (simplest.engine, simplest.length) == ("groups", plain.length)
    assert replays(puzzle, simplest)
    assert len({move.robot for move in simplest.moves}) <= len({move.robot for move in plain.moves})
    assert hint(puzzle, level=4).moves == simplest.moves


@pytest.mark.parametrize("engine", ["auto", "groups"])
@pytest.mark.parametrize("changes", [{}, {"rule": "turn"}, {"limit": 14}])
def test_giving_up_keeps_the_best_solution(engine, changes):
    puzzle = MANY[9].replace(**changes)
    problem = Problem(puzzle, engine)
    with tuned(guess_after=20_000) as searcher:
        searcher.limit(60, 1 << 30, True, None)
        outcome = searcher.solve(problem.task._replace(max_states=12_000), 1)
    result = problem.result(outcome)
    assert (outcome.status, result.status, result.moves) == (OUT_OF_STATES, "gave_up", None)
    assert result.lower_bound <= 12 <= result.upper_bound == len(result.best)
    assert verify(puzzle, result.best, timeout=0).valid


@pytest.mark.parametrize("budget", [{"timeout": 0.02}, {"max_memory": "2M"}])
def test_a_spent_budget_gives_up_and_spoils_nothing(budget):
    result = solve(ENDLESS, engine="groups", **budget)
    assert (result.status, result.moves) == ("gave_up", None)
    assert solve(MANY[0], engine="groups").length == 9


@pytest.mark.parametrize(("engine", "jobs"), [("groups", 1), ("groups", 3), ("auto", 1)])
def test_each_allocation_may_fail_in_turn(engine, jobs):
    puzzle = parse("5 7 7 20 .2..W.. ....... W..3... ..X..4. 5...... ...W... 1......")
    tuning = GUESSING | THREADS | SHARING
    with tuned(**tuning) as searcher:
        expected = [result.moves for result in solutions(puzzle, engine=engine, distinct=True)]
        whole = 0
        for allocation in count(1):
            searcher.tune(**tuning, failing_allocation=allocation)
            found = list(
                solutions(puzzle, engine=engine, jobs=jobs, distinct=True, max_memory="99G")
            )
            if found[-1].status == "gave_up":
                assert found[-1].lower_bound <= len(expected[0])
                continue
            assert [result.moves for result in found] == expected
            # Under `auto` one search goes on if the other fails, so a success is not yet the end.
            if (whole := whole + 1) > (60 if engine == "auto" else 0):
                break
    assert allocation - whole > (3 if engine == "auto" else 15)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize(("engine", "jobs"), [("groups", 1), ("groups", 2), ("auto", 2)])
def test_a_signal_stops_it(engine, jobs, monkeypatch):
    monkeypatch.setattr("gc.callbacks", [])
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            solve(ENDLESS, engine=engine, jobs=jobs, timeout=60)
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert solve(MANY[0], engine=engine, jobs=jobs).length == 9


def test_giving_up_in_turns_leaves_no_states_on_any_thread():
    puzzles = boards("game5")[:20]
    with tuned(**SHARING | THREADS | {"group_share": 1}) as searcher:
        expected = [solve(puzzle, engine="layered") for puzzle in puzzles]
        for puzzle, result in zip(puzzles, expected, strict=True):
            task = Problem(boards("hard")[0], "auto").task._replace(max_states=20_000)
            assert searcher.solve(task, 4).status == OUT_OF_STATES
            again = solve(puzzle, engine="layered", jobs=4)
            assert (again, again.states) == (result, result.states)


def test_memory_that_it_did_not_get_is_left_for_the_astar_search():
    walls = [(8, 30, "right"), (10, 17, "down"), (10, 24, "right"), (13, 4, "down")]
    walls += [(13, 21, "right"), (16, 16, "down"), (19, 15, "down"), (22, 12, "right")]
    walls += [(25, 8, "right"), (27, 15, "right")]
    robots = {"1": (22, 10), "2": (22, 8), "3": (23, 9), "4": (19, 9)}
    puzzle = Puzzle(34, 34, robots, (0, 5), "1", walls=walls)
    for budget in ("3300K", "3600K", "3900K"):
        alone = solve(puzzle, engine="layered", max_memory=budget)
        assert alone.length in (None, solve(puzzle, max_memory=budget).length)


def test_robots_in_a_corridor_are_searched_as_one_team():
    puzzle = Puzzle(128, 1, {str(number): (0, 4 * number) for number in range(9)}, (0, 119), "0")
    result = solve(puzzle, timeout=60)
    assert (result.length, result.states < 200_000) == (9, True)


def test_the_best_solution_ends_when_any_robot_has_taken_the_vortex():
    robots = {"1": (2, 9), "2": (4, 7), "3": (3, 6), "4": (4, 3), "5": (0, 8)}
    problem = Problem(Puzzle(11, 6, robots, (4, 9), None, walls=[(1, 3, "down")]), "groups")
    with tuned(**GUESSING) as searcher:
        searcher.limit(60, 1 << 30, True, None)
        steps = searcher.solve(problem.task._replace(max_states=100), 1).steps
    assert [end == problem.task.target for _, _, end in steps] == [False, True]


def test_an_engine_names_what_it_does_not_take():
    with pytest.raises(PuzzleError, match="the groups engine does not take"):
        solve(MANY[0].replace(rebound=False), engine="groups")
    with pytest.raises(PuzzleError, match="the layered engine takes up to 8 robots, not 12"):
        solve(MANY[4], engine="layered")
