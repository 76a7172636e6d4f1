import numpy as np
import pytest
from support import ENDLESS, SAMPLE, boards

from ricochet_solver import PuzzleError, legal_moves, parse, solve, solve_array, step_array
from ricochet_solver.arrays import labels as labelling
from ricochet_solver.engines import options

GOOD = [[3, 3], [0, 1]]


def random_rows(puzzle, count):
    rng = np.random.default_rng(1)
    cells = [(r, c) for r in range(puzzle.height) for c in range(puzzle.width)]
    cells = np.array(sorted(set(cells) - set(puzzle.blocks)))
    robots = np.array([rng.permutation(cells)[: len(puzzle.robots)] for _ in range(count)])
    return robots, rng.choice(cells, count), rng.integers(-1, len(puzzle.robots), count)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("rule", ["plain", "turn"])
def test_each_row_is_labelled_as_solve_would(jobs, rule):
    puzzle = boards("game4")[0].replace(limit=7, rule=rule)
    names = list(puzzle.robots)
    robots, targets, leads = random_rows(puzzle, 60)
    labels = solve_array(puzzle, robots, targets, leads, first_moves=True, jobs=jobs)
    assert (labels.lengths.dtype, labels.first_moves.dtype) == (np.int16, np.bool_)
    assert labels.first_moves.shape == (60, 4, 4)
    for cells, target, lead, length, marks in zip(robots, targets, leads, *labels, strict=True):
        start = puzzle.replace(
            robots=dict(zip(names, cells, strict=True)),
            target=target,
            lead=None if lead < 0 else names[lead],
        )
        assert solve(start).length == (None if length == -1 else length)
        best = {
            (names.index(move.robot), ("up", "right", "down", "left").index(move.direction))
            for move in legal_moves(start)
            if length > 0 and solve(start, after=[move]).length == length - 1
        }
        assert set(zip(*marks.nonzero(), strict=True)) == best


def test_any_integer_dtype_and_layout_will_do():
    puzzle = parse(SAMPLE)
    robots = random_rows(puzzle, 40)[0]
    expected = solve_array(puzzle, robots, engine="python")
    assert expected.first_moves is None
    for given in (
        robots.astype(np.uint8),
        robots.astype(">i2"),
        np.asfortranarray(robots),
        robots.tolist(),
    ):
        assert (solve_array(puzzle, given).lengths == expected.lengths).all()
    assert solve_array(puzzle, robots[:0], first_moves=True).first_moves.shape == (0, 2, 4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([GOOD, [[0, 0], [0, 0]]],), "row 1: robots: '1' and '2' are both on [0, 0]"),
        (([GOOD, GOOD, [[0, 0], [4, 0]]],), "row 2: robots: '2': the robot at [4, 0] is off"),
        (([GOOD, [[0, 0], [0, 2**32 + 1]]],), "row 1: robots: '2': the robot at [0, 4294967297]"),
        (([GOOD, [[2, 0], [0, 0]]],), "row 1: robots: '1': the robot at [2, 0] is on a block"),
        (([GOOD, GOOD], [[0, 0], [0, -1]]), "row 1: the target at [0, -1] is off"),
        (([GOOD, GOOD], None, [0, 2]), "row 1: the lead is 2"),
        (([GOOD, [[0, 0]]],), "row 1: robots must have the shape (N, 2, 2)"),
        ((GOOD,), "shape (N, 2, 2), not (2, 2)"),
        (([GOOD, GOOD], [[0, 0]]), "row 1: targets must have the shape (2, 2)"),
        ((np.array([GOOD], float),), "integer dtype, not float64"),
    ],
)
def test_a_bad_row_is_named(arguments, words):
    with pytest.raises(PuzzleError) as error:
        solve_array(parse(SAMPLE), *arguments)
    assert words in str(error.value)


@pytest.mark.parametrize("engine", ["layered", "python"])
@pytest.mark.parametrize("budget", [{"timeout": 0.2}, {"max_memory": "2M"}])
def test_a_row_that_gives_up_is_minus_two_and_the_next_is_solved(engine, budget):
    robots = [list(ENDLESS.robots.values())] * 2
    labels = solve_array(ENDLESS, robots, [(64, 64), (3, 5)], engine=engine, **budget)
    assert labels.lengths.tolist() == [-2, 0]


def test_a_row_that_outgrows_its_share_of_memory_is_tried_alone_in_its_time_left(monkeypatch):
    timeouts, real = [], labelling.set_budgets

    def noting(searcher, given):
        timeouts.append(given.timeout)
        real(searcher, given)

    monkeypatch.setattr(labelling, "set_budgets", noting)
    monkeypatch.setattr(options, "default_memory", lambda: 160 << 20)
    puzzle = boards("long")[1]
    rows = [list(puzzle.robots.values())] * 2
    assert solve_array(puzzle, rows, jobs=8, timeout=1000).lengths.tolist() == [19, 19]
    assert [timeout == 1000 for timeout in timeouts] == [True, True, False, False]


@pytest.mark.parametrize(("engine", "jobs"), [("auto", 1), ("auto", 3), ("python", 1)])
@pytest.mark.parametrize("rebound", [True, False])
def test_a_rollout_of_first_moves_ends_after_the_optimum(engine, jobs, rebound):
    puzzle = parse(SAMPLE).replace(rule="turn", rebound=rebound, limit=None)
    robots, targets, leads = random_rows(puzzle, 60)
    history = {"turned": np.zeros((60, 2), np.uint8), "headings": np.full((60, 2), -1)}
    given = {"first_moves": True, "engine": engine, "jobs": jobs}
    lengths, marks = solve_array(puzzle, robots, targets, leads, **given)
    assert lengths.max() > 3
    while (going := lengths > 0).any():
        robots, targets, leads = robots[going], targets[going], leads[going]
        history = {name: array[going] for name, array in history.items()}
        actions, expected = marks[going].reshape(-1, 8).argmax(axis=1), lengths[going] - 1
        robots, moved = step_array(puzzle, robots, actions, **history)
        lengths, marks = solve_array(puzzle, robots, targets, leads, **given, **history)
        assert (moved.all(), lengths.tolist()) == (True, expected.tolist())


@pytest.mark.parametrize(
    ("history", "words"),
    [
        ({"turned": [[0, 0], [0, 4]]}, "row 1: a value of turned is 4, but must be from 0 to 3"),
        ({"turned": [0, 0]}, r"turned must have the shape \(2, 2\)"),
        ({"headings": [[0, 0], [-2, 0]]}, "row 1: a heading is -2"),
    ],
)
def test_a_bad_history_is_named(history, words):
    with pytest.raises(PuzzleError, match=words):
        solve_array(parse(SAMPLE), [GOOD, GOOD], **history)
