"""Checks that hold the engines to each other and to brute force."""

from hypothesis import settings
from support import brute_force, replays
from tuning import NUMBERED, PAIRS, SINGLES, THREADS, builds, tuned

import ricochet_solver  # Its `solve_array` needs NumPy, which WebAssembly lacks here.
from ricochet_solver import solutions, solve

# For properties whose every example is a long search in Python.
costly = settings(max_examples=settings().max_examples // 3)


def engines_for(puzzle):
    plain = puzzle.rule == "plain" and puzzle.lead is not None and puzzle.rebound
    plain = plain and not (puzzle.diagonals or puzzle.also)
    small = puzzle.width * puzzle.height < 128 and len(puzzle.robots) <= 4
    return ["layered", "packed"] if plain and small else ["layered"]


def check_against_python(puzzle):
    expected = solve(puzzle, engine="python")
    assert expected.moves is None or replays(puzzle, expected)
    for build in builds():
        for tuning in ({}, SINGLES, PAIRS, NUMBERED):
            with tuned(build, **tuning):
                for engine in engines_for(puzzle):
                    result = solve(puzzle, engine=engine)
                    assert (result.status, result.length) == (expected.status, expected.length)
                    assert result.moves is None or replays(puzzle, result)
                    if result.status == "no_solution" and result.lower_bound is not None:
                        assert result.lower_bound > puzzle.limit


def check_against_brute_force(puzzle):
    expected = brute_force(puzzle)
    firsts = {(way[0].robot, way[0].direction) for way in expected if way}
    marks = [
        [(name, way) in firsts for way in ("up", "right", "down", "left")] for name in puzzle.robots
    ]
    for engine in ("python", *engines_for(puzzle)):
        for tuning in ({}, SINGLES, PAIRS | THREADS, NUMBERED):
            with tuned(**tuning):
                found = [result.moves for result in solutions(puzzle, engine=engine, jobs=2)]
                row = [list(puzzle.robots.values())]
                labels = ricochet_solver.solve_array(puzzle, row, first_moves=True, engine=engine)
            assert sorted(found) == sorted(expected)
            assert labels.lengths.tolist() == [len(expected[0]) if expected else -1]
            assert labels.first_moves.tolist() == [marks]
