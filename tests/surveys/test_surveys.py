"""Surveys, against the forward search, with which they share no algorithm."""

import json
import signal
import threading
import tracemalloc
from collections import Counter
from itertools import combinations, product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, SAMPLE, boards, puzzles, ricochet
from tuning import THREADS, builds, tuned

from ricochet_solver import Puzzle, PuzzleError, dumps, parse, solve, solve_array, survey
from ricochet_solver.engines.options import Options
from ricochet_solver.engines.task import Watch
from ricochet_solver.surveys import Survey, shortcut

BOARDS = boards("surveys")
SMALL, EASY, HARD = BOARDS[2], BOARDS[6], BOARDS[7]
THREE = "4235+30+D8AD65+63"
RULES = pytest.mark.parametrize("rule", ["plain", "turn"])
MOSTLY_TURN = {"rules": ("plain", "turn", "turn"), "vortex": False}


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


def with_every_history(puzzle, rows):
    """Repeat the rows with every history of the lead, or under the vortex of all robots."""
    takers = [puzzle.lead in (name, None) and puzzle.rule == "turn" for name in puzzle.robots]
    histories = list(product(*(range(4) if may_take else [1] for may_take in takers)))
    return rows.repeat(len(histories), axis=0), np.tile(histories, (len(rows), 1))


def agrees_on_random_rows(puzzle, found, count):
    """A third of the rows have the first robot in the target's row, and a third in its column."""
    rows = random_rows(puzzle, 40 * count)
    lead = list(puzzle.robots).index(puzzle.lead) if puzzle.lead else 0
    in_line = [rows[rows[:, lead, axis] == puzzle.target[axis]][:count] for axis in (0, 1)]
    rows = np.concatenate([rows[:count], *in_line])
    turned = np.random.default_rng(0).choice([0, 0, 1, 2, 3], size=rows.shape[:2])
    return same(found.label(rows, True, turned=turned), searched(puzzle, rows, turned=turned))


@pytest.mark.parametrize("puzzle", [*BOARDS[2:6], HARD], ids=range(5))
def test_each_board_gives_its_counts(puzzle):
    found = survey(puzzle.replace(rule="plain"), jobs=1)
    assert (found.status, list(found.counts)) == ("solved", puzzle.meta["counts"])
    assert found.label([list(puzzle.robots.values())]).lengths[0] == found.longest
    assert solve(found.hardest()[0]).length == found.longest


def test_a_board_of_the_game_agrees_with_the_search_under_the_turn_rule():
    puzzle = EASY.replace(rule="turn")
    found = survey(puzzle, jobs=1)
    assert (found.counts[:2], found.unsolvable) == ((0, 0), 0)
    assert agrees_on_random_rows(puzzle, found, 1000)


@pytest.mark.parametrize("has_vortex", [False, True])
@pytest.mark.parametrize(("robots", "sides"), [(1, (1, 16)), (2, (1, 6)), (3, (2, 4)), (4, (2, 3))])
@settings(max_examples=settings().max_examples // 12 or 1)
@given(data=st.data())
def test_every_position_and_history_equals_the_forward_search(robots, sides, has_vortex, data):
    puzzle = data.draw(puzzles(sides=sides, robots=(robots, robots), **MOSTLY_TURN))
    puzzle = puzzle.replace(lead=None) if has_vortex else puzzle
    starts = every_position(puzzle)
    rows, turned = with_every_history(puzzle, starts)
    fresh, expected = (
        searched(puzzle, starts, jobs=1),
        searched(puzzle, rows, turned=turned, jobs=1),
    )
    tally = Counter(fresh.lengths.tolist())
    counts = tuple(tally[length] for length in range(max(tally) + 1))

    python, some = survey(puzzle, engine="python"), slice(None, None, len(rows) // 200 | 1)
    assert (python.counts, python.unsolvable) == (counts, tally[-1])
    labels = python.label(rows[some], True, turned=turned[some])
    assert same(labels, [array[some] for array in expected])
    samples = [python.sample(length, 3, seed=1) for length in range(len(counts))[-3:]]
    for build, jobs in product(builds(), (1, 3)):
        with tuned(build, **THREADS):
            found = survey(puzzle, jobs=jobs)
        assert (found.counts, found.unsolvable) == (counts, tally[-1])
        assert found.longest == (max(tally) if counts else None)
        assert same(found.label(starts, True), fresh)
        assert same(found.label(rows, True, turned=turned), expected)
        assert [found.sample(length, 3, seed=1) for length in range(len(counts))[-3:]] == samples


@pytest.mark.parametrize("has_vortex", [False, True])
@pytest.mark.parametrize(("robots", "sides"), [(2, (14, 16)), (3, (9, 13)), (4, (5, 7))])
@settings(max_examples=settings().max_examples // 50 or 1)
@given(data=st.data())
def test_larger_boards_do_too_and_their_labels_add_up(robots, sides, has_vortex, data):
    puzzle = data.draw(puzzles(sides=sides, robots=(robots, robots), **MOSTLY_TURN))
    puzzle = puzzle.replace(lead=None) if has_vortex else puzzle
    with tuned(builds()[len(puzzle.walls) % len(builds())], **THREADS):
        found = survey(puzzle, jobs=2)
    assert agrees_on_random_rows(puzzle, found, 10)
    for length in range(len(found.counts)):
        rows = [list(each.robots.values()) for each in found.sample(length, 5, seed=1)]
        assert found.label(rows).lengths.tolist() == [length] * min(5, found.counts[length])


@pytest.mark.parametrize("lead", ["a", None])
@pytest.mark.parametrize("target", [(0, 0), (15, 15), (0, 15)])
def test_a_cross_may_span_the_largest_board(lead, target):
    """The open cells are the border, so both arms have 16 cells and all four words are in use."""
    robots = {name: (0, column) for column, name in enumerate("abcd")}
    blocks = list(product(range(1, 15), repeat=2))
    puzzle = Puzzle(16, 16, robots, target, lead, blocks=blocks, rule="turn")
    for build in builds():
        with tuned(build, **THREADS):
            found = survey(puzzle, jobs=2)
        assert agrees_on_random_rows(puzzle, found, 30)
        rows = [list(each.robots.values()) for each in found.hardest(20)]
        assert set(found.label(rows).lengths.tolist()) == {found.longest}


@pytest.mark.parametrize("engine", ["auto", "python"])
def test_a_robot_that_never_turned_does_not_take_the_vortex(engine):
    corridor = parse("2 4 1 10 12.X").replace(lead=None, rule="turn")
    found = survey(corridor, engine=engine)
    assert (found.status, found.counts, found.longest, found.unsolvable) == ("solved", (), None, 6)
    assert found.hardest() == found.sample(1, 1) == []
    rows, turned = [[(0, 0), (0, 1)]] * 3, [(0, 0), (2, 0), (0, 2)]
    assert found.label(rows, turned=turned).lengths.tolist() == [-1, -1, 1]
    status, output, _ = ricochet("survey", "--engine", engine, stdin=dumps(corridor))
    assert (status, output.splitlines()[-1].split()[:2]) == (0, ["none", "6"])


@pytest.mark.parametrize("lead", [SMALL.lead, None])
@RULES
def test_the_memory_that_it_says_it_needs_is_enough_and_no_more_than_that(rule, lead):
    puzzle = SMALL.replace(rule=rule, lead=lead)
    needs = survey(puzzle, timeout=0).needs
    assert survey(puzzle, max_memory=needs).status == "solved"
    assert survey(puzzle, max_memory=needs - 1).counts == ()


@pytest.mark.parametrize(("side", "robots", "rule"), [(12, 1, "turn"), (4, 3, "plain")])
def test_the_python_engine_stays_within_its_estimate(side, robots, rule):
    puzzle = Puzzle(side, side, {str(i): (0, i) for i in range(robots)}, (1, 1), "0", rule=rule)
    tracemalloc.start()
    found = survey(puzzle, engine="python")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.needs / 3 < peak < found.needs


@RULES
def test_a_long_maze_gets_the_planes_that_it_needs(rule):
    walls = [(r, c, "right") for r in range(16) for c in range(15) if r % 2 != c % 2]
    walls += [(r, c, "down") for r in range(15) for c in range(16) if r % 2 == c % 2 and c != 15]
    puzzle = Puzzle(16, 16, {"a": (0, 0), "b": (0, 1)}, (15, 15), "a", walls=walls, rule=rule)
    found, rows = survey(puzzle), random_rows(puzzle, 1000)
    assert found.longest > 32
    assert same(found.label(rows, first_moves=True), searched(puzzle, rows))


@RULES
@pytest.mark.parametrize("lead", ["2", None])
def test_a_sample_is_distinct_uniform_and_of_its_length(lead, rule):
    found = survey(parse(SAMPLE).replace(lead=lead, name="start", rule=rule))
    everything = found.sample(3, 10**9)
    assert len(set(everything)) == len(everything) == found.counts[3]
    assert {(solve(each).length, each.limit, each.name, each.lead) for each in everything} == {
        (3, None, None, lead)
    }
    assert (everything[0].rule, everything[0].meta["length"]) == (rule, 3)
    assert "length" not in everything[0].replace(target=(0, 0)).meta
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


def test_any_allocation_may_fail_under_the_vortex_and_the_turn_rule():
    puzzle = parse(SAMPLE).replace(lead=None, rule="turn")
    whole = survey(puzzle).counts
    for failing in range(1, 12):
        with tuned(failing_allocation=failing):
            found = survey(puzzle, jobs=1)
        assert (found.status, found.counts) == ("gave_up", whole[: len(found.counts)])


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


@pytest.mark.parametrize(("limit", "rule"), [(None, "turn"), (5, "plain")])
def test_solve_array_gives_the_same_from_surveys(monkeypatch, limit, rule):
    puzzle, rng = parse(THREE).replace(limit=limit, rule=rule), np.random.default_rng(1)
    rows, leads = random_rows(puzzle, 1500), rng.integers(-1, 3, size=1500)
    targets = np.array([(6, 3)] * 1400 + [(0, 0)] * 100)
    given = {"first_moves": True, "turned": rng.integers(4, size=(1500, 3))}
    expected = solve_array(puzzle, rows, targets, leads, engine="layered", **given)
    filled = []
    monkeypatch.setattr(shortcut, "Survey", lambda *made: filled.append(1) or Survey(*made))
    for cost, memory, surveys in ((1e-15, None, 2), (1e-15, "4M", 0), (1, None, 0)):
        filled.clear()
        monkeypatch.setattr(shortcut, "SECONDS_A_BYTE", cost)
        labels = solve_array(puzzle, rows, targets, leads, max_memory=memory, **given)
        assert len(filled) == surveys
        assert memory or same(labels, expected)


@RULES
def test_the_command_prints_a_histogram_and_positions_that_solve_takes(rule):
    for text in (THREE, dumps(SMALL)):
        status, output, errors = ricochet("survey", "--hardest", 2, "--rule", rule, stdin=text)
        found, lines = survey(parse(text).replace(rule=rule)), output.splitlines()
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
    text = f"{dumps(parse(SAMPLE))}\n{dumps(parse(SAMPLE).replace(rebound=False))}"
    status, output, errors = ricochet("survey", "--json", stdin=text)
    assert (status, output.count("\n"), errors.count("\n")) == (2, 1, 1)
    assert "<stdin>:2: a survey does not take the rule against rebounds" in errors
    assert "printed target" in ricochet("survey", "--target", "all", stdin=SAMPLE)[2]


def test_two_printed_targets_on_one_cell_keep_their_names():
    puzzle = parse(SAMPLE).replace(targets={"1 a": (0, 0), "1 b": (0, 0)})
    output = ricochet("survey", "--json", "--target", "all", stdin=dumps(puzzle))[1]
    assert [json.loads(line)["target"] for line in output.splitlines()] == ["1 a", "1 b"]
