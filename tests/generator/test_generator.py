"""Random boards: what is dealt, that a seed repeats it, and when dealing stops."""

import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import combinations, islice, permutations, product

import pytest

from ricochet_solver import Puzzle, PuzzleError, dumps, generate, solutions, solve
from ricochet_solver.engines import options, run
from ricochet_solver.engines.task import Watch
from ricochet_solver.generator import Stream
from ricochet_solver.generator.attempts import Attempt
from ricochet_solver.generator.recipe import Recipe
from ricochet_solver.model.cells import DIRECTIONS, cell_ahead
from ricochet_solver.model.labels import labels_in
from ricochet_solver.model.names import lead_of


@pytest.mark.parametrize(
    "recipe",
    [
        {},
        {"robots": 2, "rule": "turn"},
        {"robots": 5, "limit": 9},
        {"board": "walls", "size": (20, 15)},
        {"board": "walls", "size": "8x8", "robots": 8, "length": range(4, 6)},
        {"board": "contest", "size": "6x5", "robots": 3},
    ],
)
def test_puzzles_are_distinct_and_of_the_length_asked_for(recipe):
    recipe = {"length": (7, 8)} | recipe
    found = list(generate(count=12, seed=1, **recipe))
    assert len(set(found)) == 12
    for puzzle in found:
        assert solve(puzzle).length == puzzle.meta["length"]
        assert puzzle.meta["length"] in recipe["length"]
        assert (len(puzzle.robots), puzzle.rule, puzzle.limit) == (
            recipe.get("robots", 4),
            recipe.get("rule", "plain"),
            recipe.get("limit"),
        )


def test_the_classic_box_has_one_side_of_each_board_and_a_printed_target():
    for puzzle in generate(count=100, seed=2):
        tiles = puzzle.board.tiles
        assert sorted(name[0] for name in tiles) == ["1", "2", "3", "4"]
        assert {name[1] for name in tiles} <= {"A", "B"}
        printed = {cell: lead_of(name) for name, cell in puzzle.board.targets.items()}
        assert printed[puzzle.target] == puzzle.lead
        assert '"walls"' in dumps(puzzle)
        assert puzzle.rule == "plain"


@pytest.mark.parametrize("length", [None, "12-13"])
def test_one_seed_gives_one_list_wherever_it_runs(length):
    expected = list(generate(count=9, seed="s", length=length, jobs=1))
    assert list(generate(count=9, seed="s", length=length, jobs=3)) == expected
    assert list(generate(count=4, seed="s", length=length)) == expected[:4]
    with ThreadPoolExecutor(2) as executor:
        assert list(generate(count=9, seed="s", length=length, executor=executor)) == expected
    assert list(generate(count=9, seed="t", length=length)) != expected


@pytest.mark.parametrize("least", [2, 3])
def test_every_shortest_solution_moves_enough_robots(least):
    teams = {
        len({move.robot for move in result.moves})
        for puzzle in generate(count=25, seed=3, length="3-7", min_robots=least)
        for result in solutions(puzzle)
    }
    assert min(teams) == least


def test_unfiltered_deals_include_unsolvable_ones():
    found = list(generate(count=60, seed=4, board="contest", robots=1, limit=10))
    assert [puzzle.meta["length"] for puzzle in found] == [solve(puzzle).length for puzzle in found]
    assert None in [puzzle.meta["length"] for puzzle in found]


def test_it_is_lazy():
    assert len(list(islice(generate(count=10**9, seed=5), 3))) == 3


def test_a_script_that_stops_reading_exits():
    recipe = "count=999, board='walls', size='64x64', robots=5, seed=1, jobs=2"
    script = f"import ricochet_solver as r; g = r.generate({recipe}); next(g)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_sharing_the_memory_changes_no_puzzle(monkeypatch):
    monkeypatch.setattr(options, "default_memory", lambda: 12 << 20)
    recipe = {"count": 30, "board": "walls", "size": "24x24", "seed": 1}
    alone, shared = (
        [(p, labels_in(p.meta)) for p in generate(**recipe, jobs=jobs)] for jobs in (1, 8)
    )
    assert alone == shared
    assert {key for _, meta in alone for key in meta} == {"length", "lower_bound"}


def test_it_ends_when_there_are_no_more_puzzles():
    found = generate(count=10, seed=6, board="contest", size="2x1", robots=1, jobs=1)
    assert [dumps(puzzle, "grid") for puzzle in found] in (["1X"], ["X1"])


def test_it_ends_when_the_time_is_up():
    assert list(generate(length=60, total_time=0.2)) == []
    assert len(list(generate(length=9, total_time=1e10))) == 1


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ({"length": "9-3"}, "range"),
        ({"length": range(4, 9, 4)}, "whole number"),
        ({"length": "long"}, "such as 9-12"),
        ({"length": 12, "limit": 10}, "the limit is 10"),
        ({"length": 2, "min_robots": 3}, "at least 3 moves"),
        ({"min_robots": 5}, "min_robots"),
        ({"size": "8x8"}, "classic board is 16x16"),
        ({"robots": 6}, "classic box has 5"),
        ({"board": "walls", "size": "200x3"}, "128"),
        ({"board": "contest", "size": "2x2"}, "no room"),
        ({"count": -1}, "count"),
        ({"board": "walls", "size": "30x1", "rule": "turn", "length": 2}, "no robot can turn"),
        ({"sides": "AE"}, "letters ABCD"),
        ({"sides": "D", "board": "walls"}, "only the classic"),
        ({"diagonals": "no"}, "true or false"),
        ({"rebound": "no"}, "true or false"),
        ({"also": {"teal": (0, 0)}}, "not one of the robots"),
        ({"also": {"red": (7, 7)}}, "on a block"),
        ({"also": {"red": (16, 0)}}, "off the board"),
        ({"also": {"red": (0, 0), "blue": (0, 0)}}, "cannot both end"),
        ({"also": {"red": (0, 0)}, "robots": 1}, "none for the target"),
        ({"also": {"1": (0, 0)}, "board": "contest"}, "is the lead"),
    ],
)
def test_an_impossible_recipe_is_refused_at_once(recipe, words):
    with pytest.raises(PuzzleError, match=words):
        generate(**recipe)


class Stuck(Executor):
    def submit(self, *job):
        return Future()


@pytest.mark.parametrize(("jobs", "executor"), [(1, None), (2, None), (2, Stuck())])
def test_cancelling_the_watch_ends_the_generator_at_once(monkeypatch, jobs, executor):
    watch, searches = Watch(), []
    monkeypatch.setattr(
        "ricochet_solver.generator.attempts.run",
        lambda task, given: searches.append(watch.is_cancelled) or run(task, given),
    )
    threading.Timer(0.05, watch.cancel).start()
    given = options.Options(jobs=jobs, watch=watch)
    assert list(Stream(Recipe(length=60), 1, given, 3600, executor)) == []
    assert sum(searches) < 20


def reachable(board):
    cells = [(0, 0)]
    for cell in cells:
        ways = [way for way in DIRECTIONS if not board.is_closed(cell, way)]
        cells += {cell_ahead(cell, way) for way in ways} - set(cells)
    return len(cells)


@pytest.mark.parametrize(
    "recipe",
    [
        {"count": 100},
        {"count": 30, "size": "20x1"},
        {"count": 30, "size": "2x17"},
        {"count": 40, "size": "4x4", "length": "9-30"},  # most of these are improved deals
    ],
)
def test_no_cell_is_walled_in(recipe):
    found = list(generate(board="walls", robots=2, seed=1, **recipe))
    assert len(found) == recipe["count"]
    assert all(reachable(puzzle.board) == puzzle.width * puzzle.height for puzzle in found)


@pytest.fixture
def attempts(monkeypatch):
    """A list that gains an item for each attempt."""
    made, real = [], Attempt.perform
    monkeypatch.setattr(Attempt, "perform", lambda *given: made.append(None) or real(*given))
    return made


@pytest.mark.parametrize(
    "recipe",
    [
        {"size": "2x2", "robots": 1, "length": 50},
        {"size": "2x2", "robots": 1, "length": 50, "total_time": 3600},
        {"size": "2x2", "robots": 1, "length": 3},
        {"size": "4x4", "robots": 2, "length": 50},
        {"size": "2x3", "robots": 1, "length": 6, "board": "walls"},
        {"robots": 1, "length": 60, "board": "classic"},
    ],
)
def test_a_length_out_of_reach_is_soon_given_up(attempts, recipe):
    assert list(generate(**{"board": "contest"} | recipe, seed=1, jobs=1)) == []
    assert 0 < len(attempts) <= 40


def test_a_rare_length_is_not_given_up(attempts):
    (found,) = generate(board="contest", size="5x5", robots=3, length=21, seed=3, jobs=1)
    assert (solve(found).length, len(attempts) > 40) == (21, True)


@pytest.mark.parametrize("length", [None, 4])
def test_a_tiny_board_soon_gives_all_that_it_has(attempts, length):
    cells = list(product(range(3), repeat=2))
    every = [
        Puzzle(3, 3, {"1": robot}, target, "1", blocks=blocks)
        for count in range(3)
        for blocks in combinations(cells, count)
        for robot, target in permutations(set(cells) - set(blocks), 2)
    ]
    expected = {puzzle.canonical() for puzzle in every if length in (None, solve(puzzle).length)}
    recipe = {"board": "contest", "size": "3x3", "robots": 1, "length": length}
    found = list(generate(count=9999, seed=1, jobs=1, **recipe))
    assert ({puzzle.canonical() for puzzle in found}, len(found)) == (expected, len(expected))
    assert 0 < len(attempts) <= 129
