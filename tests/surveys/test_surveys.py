"""Surveys, against the forward search, with which they share no algorithm."""

import json
import signal
import threading
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, SAMPLE, boards, puzzles, ricochet
from tuning import THREADS, builds, tuned

from ricochet_solver import Puzzle, PuzzleError, dumps, parse, solve, solve_array, survey
from ricochet_solver.arrays import shortcut
from ricochet_solver.engines.options import Options
from ricochet_solver.engines.task import Watch
from ricochet_solver.surveys import Survey

BOARDS = boards("surveys")
SMALL, EASY = BOARDS[2], BOARDS[6]
THREE = "4235+30+D8AD65+63"
PLAIN = {"rules": ("plain",)}
TINY = st.one_of(
    puzzles(sides=(1, 16), robots=(1, 1), **PLAIN),
    puzzles(sides=(1, 7), robots=(2, 2), **PLAIN),
    puzzles(sides=(2, 4), robots=(3, 3), **PLAIN),
    puzzles(sides=(2, 4), robots=(4, 4), **PLAIN),
)


def open_cells(puzzle):
    return np.array(
        [cell for cell in np.ndindex(puzzle.height, puzzle.width) if puzzle.board.is_open(cell)]
    )


def every_position(puzzle):
    names, rows = list(puzzle.robots), []
    for cells in combinations(open_cells(puzzle).tolist(), len(names)):
        rows += [cells[i:] + cells[:i] for i in range(len(names) if puzzle.lead else 1)]
    return np.array(rows)


def random_rows(puzzle, count, seed=0):
    cells = open_cells(puzzle)
    picks = np.random.default_rng(seed).integers(
        len(cells), size=(3 * count + 50, len(puzzle.robots))
    )
    return cells[picks[(np.diff(np.sort(picks)) > 0).all(axis=1)][:count]]


def searched(puzzle, rows, **options):
    return solve_array(
        puzzle.replace(limit=None), rows, first_moves=True, engine="layered", **options
    )


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize("number", range(len(BOARDS)))
def test_each_board_gives_its_counts(number):
    puzzle = BOARDS[number]
    found = survey(puzzle)
    assert (found.status, list(found.counts)) == ("solved", puzzle.meta["counts"])
    assert found.label([list(puzzle.robots.values())]).lengths[0] == found.longest
    if puzzle == EASY:
        rows = random_rows(puzzle, 100_000)
        assert same(found.label(rows, first_moves=True), searched(puzzle, rows))
    if found.longest == 25:
        assert [solve(hardest).length for hardest in found.hardest(9)] == [25, 25]


@settings(max_examples=settings().max_examples // 2)
@given(TINY)
def test_every_position_equals_the_forward_search(puzzle):
    rows = every_position(puzzle)
    expected = searched(puzzle, rows, jobs=1)
    tally = Counter(expected.lengths.tolist())
    surveys = [survey(puzzle, engine="python")]
    for build, jobs in zip(builds() * 2, (1, 3), strict=False):
        with tuned(build, **THREADS):
            surveys.append(survey(puzzle, jobs=jobs))
    for found in surveys:
        assert same(found.label(rows, first_moves=True), expected)
        assert found.counts == tuple(tally[length] for length in range(max(tally) + 1))
        assert (found.longest, found.unsolvable) == (max(tally), tally[-1])
        assert found.hardest(3) == surveys[0].hardest(3)


@settings(max_examples=settings().max_examples // 5)
@given(
    st.one_of(
        puzzles(sides=(12, 16), robots=(2, 3), **PLAIN),
        puzzles(sides=(5, 7), robots=(4, 4), **PLAIN),
    )
)
def test_random_positions_of_larger_boards_do_too(puzzle):
    rows = random_rows(puzzle, 30)
    with tuned(builds()[len(puzzle.walls) % len(builds())]):
        assert same(survey(puzzle).label(rows, first_moves=True), searched(puzzle, rows))


def test_a_long_maze_gets_the_planes_that_it_needs():
    walls = [(r, c, "right") for r in range(16) for c in range(15) if r % 2 != c % 2]
    walls += [(r, c, "down") for r in range(15) for c in range(16) if r % 2 == c % 2 and c != 15]
    puzzle = Puzzle(16, 16, {"a": (0, 0), "b": (0, 1)}, (15, 15), "a", walls=walls)
    found, rows = survey(puzzle), every_position(puzzle)[::7]
    assert found.longest > 32
    assert same(found.label(rows, first_moves=True), searched(puzzle, rows))


@pytest.mark.parametrize("lead", ["2", None])
def test_a_sample_is_distinct_uniform_and_of_its_length(lead):
    found = survey(parse(SAMPLE).replace(lead=lead, name="start"))
    everything = found.sample(3, 10**9)
    assert len(set(everything)) == len(everything) == found.counts[3]
    assert {(solve(each).length, each.limit, each.name, each.lead) for each in everything} == {
        (3, None, None, lead)
    }
    assert found.sample(3, 5, seed=1) == found.sample(3, 5, seed=1) != found.sample(3, 5, seed=2)
    drawn = Counter(found.sample(3, 1, seed)[0] for seed in range(100 * len(everything)))
    assert drawn.keys() == set(everything)
    assert 60 < min(drawn.values()) <= max(drawn.values()) < 140
    assert found.sample(2**40, 5) == found.sample(3, 0) == []


@pytest.mark.parametrize("engine", ["auto", "python"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([(0, 0), (0, 0)], "both on"),
        ([(0, 0), (1, 3)], "on a block"),
        ([(0, 0), (4, 0)], "off the board"),
        ([(0, -1), (1, 0)], "off the board"),
    ],
)
def test_a_bad_row_is_named(row, cause, engine):
    rows = np.array([[(0, 0), (0, 1)]] * 9000 + [row], dtype=np.int8)
    with pytest.raises(PuzzleError, match=f"row 9000: .*{cause}"):
        survey(parse(SAMPLE), engine=engine).label(rows)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rule": "turn"}, "the turn rule"),
        ({"rebound": False}, "rebounds"),
        ({"also": {"2": (0, 0)}}, "further targets"),
        ({"diagonals": [(0, 0, "/", None)]}, "diagonals"),
        ({"width": 17}, "sides up to 16"),
        ({"robots": {str(i + 1): (0, i) for i in range(5)}}, "up to 4 robots"),
    ],
)
def test_the_rest_is_refused_by_name(change, words):
    with pytest.raises(PuzzleError, match=words):
        survey(parse(SAMPLE).replace(**change))


@pytest.mark.parametrize("engine", ["auto", "python"])
@pytest.mark.parametrize("budget", [{"timeout": 0}, {"max_memory": 100}])
def test_giving_up_claims_nothing(engine, budget):
    found = survey(parse(SAMPLE), engine=engine, **budget)
    assert (found.status, found.counts, found.longest, found.unsolvable) == (
        "gave_up",
        (),
        None,
        None,
    )
    assert found.label([[(0, 0), (0, 1)]]).lengths.tolist() == [-2]
    with pytest.raises(PuzzleError, match="gave up"):
        found.sample(1, 1)


def test_any_allocation_may_fail():
    for failing in range(1, 9):
        with tuned(failing_allocation=failing):
            found = survey(SMALL, jobs=1)
        assert found.status == "gave_up"
        assert list(found.counts) == SMALL.meta["counts"][: len(found.counts)]
    assert len(found.counts) == 16


def test_it_shows_progress_and_can_be_stopped():
    watch, found = Watch(), []
    thread = threading.Thread(
        target=lambda: found.append(Survey(BOARDS[0], Options(jobs=2, watch=watch)))
    )
    thread.start()
    while thread.is_alive() and not watch.states:
        thread.join(0.001)
    watch.cancel()
    thread.join()
    assert (found[0].status, watch.states) == ("gave_up", sum(found[0].counts))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_a_signal_handlers_exception_comes_out():
    def interrupt(*_):
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            survey(BOARDS[0])
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_a_notebook_gets_a_bar_for_each_length():
    found = survey(SMALL)
    bars = ElementTree.fromstring(found._repr_svg_()).findall("{*}rect")[1:]
    widths = [float(bar.get("width")) for bar in bars]
    assert (len(widths), np.argmax(widths)) == (len(found.counts), np.argmax(found.counts))


@pytest.mark.parametrize("limit", [None, 5])
def test_solve_array_gives_the_same_from_surveys(monkeypatch, limit):
    puzzle, rng = parse(THREE).replace(limit=limit), np.random.default_rng(1)
    rows, leads = random_rows(puzzle, 1500), rng.integers(-1, 3, size=1500)
    targets = np.array([(6, 3)] * 1400 + [(0, 0)] * 100)
    expected = solve_array(puzzle, rows, targets, leads, first_moves=True, engine="layered")
    filled, fill = [], shortcut.fill
    monkeypatch.setattr(shortcut, "fill", lambda *given: filled.append(1) or fill(*given))
    for cost, memory, surveys in ((1e-15, None, 2), (1e-15, "4M", 0), (1, None, 0)):
        filled.clear()
        monkeypatch.setattr(shortcut, "SECONDS_A_BYTE", cost)
        labels = solve_array(puzzle, rows, targets, leads, first_moves=True, max_memory=memory)
        assert len(filled) == surveys
        assert memory or same(labels, expected)


def test_the_command_prints_a_histogram_and_positions_that_solve_takes():
    for text in (THREE, dumps(SMALL)):
        status, output, errors = ricochet("survey", "--hardest", 2, stdin=text)
        found, lines = survey(parse(text)), output.splitlines()
        assert (status, errors) == (0, "")
        assert [line.split()[1] for line in lines[2:][: len(found.counts)]] == [
            f"{count:,}" for count in found.counts
        ]
        hardest = output.partition("):\n")[2]
        assert ricochet("solve", stdin=hardest)[1].split() == [str(found.longest)] * min(
            2, found.counts[-1]
        )


def test_the_command_does_each_printed_target_of_a_bare_board():
    board, robots = (
        '{"tiles": ["1A", "2A", "3A", "4A"]}',
        ["--robot", "red@0,0", "--robot", "blue@1,1"],
    )
    status, output, _ = ricochet("survey", "--json", "--target", "all", *robots, stdin=board)
    surveys = [json.loads(line) for line in output.splitlines()]
    assert (status, len({each["target"] for each in surveys})) == (0, 17)
    for each in surveys:
        assert {"status", "counts", "longest", "unsolvable", "seconds"} < each.keys()
        assert solve(parse(json.dumps(each["hardest"][0]))).length == each["longest"]


def test_the_command_says_why_not_and_keeps_the_answers_before():
    status, output, _ = ricochet(
        "survey", "--max-memory", "100M", CASES / "boards" / "surveys.jsonl", "--case", 1
    )
    assert (status, "GAVE UP: out of memory; it needs 5" in output) == (3, True)
    text = f"{dumps(parse(SAMPLE))}\n{dumps(parse(SAMPLE).replace(rule='turn'))}"
    status, output, errors = ricochet("survey", "--json", stdin=text)
    assert (status, output.count("\n"), errors.count("\n")) == (2, 1, 1)
    assert "<stdin>:2: a survey does not take the turn rule" in errors
    assert "printed target" in ricochet("survey", "--target", "all", stdin=SAMPLE)[2]


def test_two_printed_targets_on_one_cell_keep_their_names():
    puzzle = parse(SAMPLE).replace(targets={"1 a": (0, 0), "1 b": (0, 0)})
    output = ricochet("survey", "--json", "--target", "all", stdin=dumps(puzzle))[1]
    assert [json.loads(line)["target"] for line in output.splitlines()] == ["1 a", "1 b"]
