"""Known answers, and the rules one fact at a time."""

from itertools import pairwise, product

import pytest
from agreement import engines_for
from support import CASES, DIRECTIONS, ENDLESS, SAMPLE, boards, outside, replays, slide_table
from tuning import builds, tuned

from ricochet_solver import Puzzle, PuzzleError, load, parse, solutions, solve

every_engine = pytest.mark.parametrize("engine", ["packed", "layered", "python"])
general_engines = pytest.mark.parametrize("engine", ["layered", "python"])


def check_file(path, **options):
    answers = []
    for puzzle in load(path):
        result = solve(puzzle, **options)
        assert result.status == "no_solution" or replays(puzzle, result)
        answers.append("NO SOLUTION" if result.length is None else str(result.length))
    assert answers == path.with_suffix(".answers").read_text().splitlines()


def runs():
    """Every file on each engine that takes some of its puzzles, and on each build."""
    for path in sorted([*CASES.glob("contest/*.txt"), *CASES.glob("boards/*.jsonl")]):
        has_small = path.suffix == ".txt" or path.stem in ("reports", "rules", "variants")
        is_slow = path.stem in ("deep", "wide", "record")  # `hard` and `large` run on each build
        for engine in ("auto", "layered") if has_small else ("auto",):
            for build in builds()[-1:] if is_slow else builds():
                name = f"{path.stem}-{engine}-{build.__name__.rpartition('.')[2]}"
                yield pytest.param(path, engine, build, id=name)


@pytest.mark.parametrize(("path", "engine", "build"), list(runs()))
def test_every_file_gives_its_answers(path, engine, build):
    with tuned(build):
        check_file(path, engine=engine)


@pytest.mark.parametrize(
    "name",
    ["contest/traps.txt", "boards/reports.jsonl", "boards/rules.jsonl"],
)
def test_the_python_engine_gives_the_answers_too(name):
    check_file(CASES / name, engine="python")


def test_the_python_engine_gives_those_of_the_variants_that_it_is_quick_on():
    quick = [puzzle for puzzle in boards("variants") if not puzzle.also or len(puzzle.robots) < 3]
    assert len(quick) > 700
    quick = quick[::2]
    assert [solve(p, engine="python").length for p in quick] == [solve(p).length for p in quick]


@pytest.mark.parametrize(("folder", "count"), [("swerc-2014", 11), ("ipc-2023", 20), ("asp", 13)])
def test_published_cases_give_their_answers(folder, count):
    paths = [
        path
        for path in outside(folder).iterdir()
        if path.suffix not in (".answers", ".plan") and path.with_suffix(".answers").exists()
    ]
    assert len(paths) == count
    for path in paths:
        check_file(path)


def test_the_engines_slide_as_the_table_of_slides_says():
    for puzzle, slides in slide_table():
        moves = product(puzzle.robots, DIRECTIONS)
        for (robot, direction), end in zip(moves, slides, strict=True):
            if end is not None:
                one = puzzle.replace(lead=robot, target=end[:2], also={}, rule="plain", limit=1)
                for engine in engines_for(one):
                    found = [result.moves[0][:2] for result in solutions(one, engine=engine)]
                    assert (robot, direction) in found


@every_engine
def test_passing_over_the_target_does_not_count(engine):
    assert solve(parse("1 3 1 10 1X."), engine=engine).status == "no_solution"


@every_engine
def test_a_limit_is_inclusive(engine):
    assert solve(parse(SAMPLE).replace(limit=6), engine=engine).length == 6
    result = solve(parse(SAMPLE).replace(limit=5), engine=engine)
    assert (result.status, result.length, result.moves) == ("no_solution", None, None)
    assert result.lower_bound == 6


@every_engine
def test_two_robots_leapfrog_to_an_open_cell(engine):
    assert solve(parse("2 5 5 30 ..... ....W ..X.. ..... .21.."), engine=engine).length == 10


@every_engine
def test_a_helper_may_slide_straight_back(engine):
    assert solve(parse("3 2 3 30 2X 3. 1W"), engine=engine).length == 6


@every_engine
def test_a_search_with_no_limit_ends_when_it_runs_out_of_states(engine):
    result = solve(parse("2 4 1 9 21.X").replace(lead="2", limit=None), engine=engine)
    assert (result.status, result.lower_bound) == ("no_solution", None)
    assert result.states > 0


@every_engine
def test_a_lead_on_the_target_needs_no_move(engine):
    result = solve(Puzzle(3, 3, {"a": (1, 1)}, (1, 1), "a", limit=0), engine=engine)
    assert (result.length, result.moves, result.lower_bound) == (0, (), 0)


@general_engines
def test_the_quick_proofs_need_no_search(engine):
    sides = ("up", "right", "down", "left")
    walled_in = ENDLESS.replace(walls=[(64, 64, side) for side in sides])
    helpers_shut_away = ENDLESS.replace(
        walls=[(*ENDLESS.robots[name], side) for name in "2345" for side in sides]
    )
    for puzzle in (walled_in, helpers_shut_away):
        result = solve(puzzle, engine=engine)
        assert (result.status, result.lower_bound, result.states) == ("no_solution", None, 0)


@general_engines
def test_earlier_moves_count_for_the_turn_rule_and_the_limit(engine):
    puzzle = Puzzle(2, 2, {"a": (0, 0)}, (1, 1), "a", rule="turn", limit=2)
    rest = solve(puzzle, after="a down", engine=engine)
    assert [(move.direction, move.start) for move in rest.moves] == [("right", (1, 0))]
    assert solve(puzzle.replace(robots={"a": (1, 0)}, limit=None), engine=engine).length == 3
    assert solve(puzzle, after="a down, a up", engine=engine).status == "no_solution"
    too_late = "a down, a up, a down, a right"
    assert solve(puzzle, after=too_late, engine=engine).status == "no_solution"


@general_engines
def test_a_solution_may_have_thousands_of_moves(engine):
    # A staircase that winds down and up a 128 x 128 board turns at every cell.
    path = []
    for strip in range(64):
        rows = range(128) if strip % 2 == 0 else range(127, -1, -1)
        for number, row in enumerate(list(rows)[:127] if strip % 2 == 0 else list(rows)[1:]):
            path += [(row, 2 * strip + side) for side in ((0, 1) if number % 2 == 0 else (1, 0))]
    steps = {frozenset(pair) for pair in pairwise(path)}
    walls = [
        (row, column, side)
        for row in range(128)
        for column in range(128)
        for side, ahead in (("right", (row, column + 1)), ("down", (row + 1, column)))
        if frozenset([(row, column), ahead]) not in steps
    ]
    puzzle = Puzzle(128, 128, {"a": path[0]}, path[-1], "a", walls=walls)
    result = solve(puzzle, engine=engine)
    assert result.length == len(path) - 1 - 2 * 63  # two steps are saved where strips meet
    assert replays(puzzle, result)


def test_auto_keeps_contest_cases_on_the_packed_engine():
    assert solve(parse(SAMPLE)).engine == "packed"
    assert solve(parse(SAMPLE).replace(rule="turn")).engine == "layered"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 16, "height": 8}, "127 cells, not 128"),
        ({"robots": {str(i + 1): (0, i) for i in range(5)}}, "4 robots, not 5"),
        ({"lead": None}, "vortex"),
        ({"rule": "turn"}, "turn rule"),
    ],
)
def test_forcing_an_engine_that_cannot_take_the_puzzle_is_an_error(change, cause):
    with pytest.raises(PuzzleError, match=cause):
        solve(parse(SAMPLE).replace(**change), engine="packed")


@pytest.mark.parametrize(
    "option",
    [
        {"engine": "fast"},
        {"timeout": -1},
        {"timeout": float("nan")},
        {"max_memory": "lots"},
        {"max_memory": 0},
        {"jobs": 0},
    ],
)
def test_bad_options_are_refused(option):
    with pytest.raises(PuzzleError):
        solve(parse(SAMPLE), **option)
