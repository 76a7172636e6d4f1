"""What release 1.0.0 promised: its files open, and its names, options and output are all there."""

import inspect
import json
import pickle
import re

import pytest
from support import CASES, ENDLESS, SAMPLE, replays, ricochet

import ricochet_solver
from ricochet_solver import Move, PuzzleError, dumps, hint, load, parse, solve, solve_array

RELEASED = CASES / "released" / "1.0.0"
FILES = {
    "contest.txt": "contest",
    "generated.jsonl": "json",
    "grid.txt": "grid",
    "ids.txt": "id",
    "instance.lp": "asp",
    "picture.txt": "picture",
    "problem.pddl": "pddl",
    "tiles.json": "json",
    "walls.jsonl": "json",
}
BUDGETS = "timeout=None, max_memory=None, engine='auto'"
SIGNATURES = {
    "Puzzle": "width, height, robots, target, lead, *, blocks=(), walls=(), limit=None,"
    " rule='plain', name=None, meta=None",
    "Move": "robot, direction, start, end",
    "PuzzleError": "cause, line=None, source=None",
    "parse": "text, *, format=None",
    "load": "source, *, format=None",
    "dumps": "puzzle, format='json'",
    "legal_moves": "puzzle",
    "play": "puzzle, moves",
    "solve": f"puzzle, *, {BUDGETS}, jobs=1, after=()",
    "solutions": f"puzzle, *, {BUDGETS}, jobs=1, after=()",
    "hint": f"puzzle, *, level=1, {BUDGETS}, jobs=1, after=()",
    "solve_many": f"puzzles, *, jobs=None, executor=None, {BUDGETS}",
    "solve_array": f"puzzle, robots, targets=None, leads=None, *, first_moves=False, jobs=None,"
    f" {BUDGETS}",
    "generate": "*, count=1, length=None, seed=None, board='classic', size=None, robots=4,"
    " min_robots=None, rule='plain', limit=None, total_time=None, jobs=None, executor=None,"
    f" {BUDGETS}",
}
READING = "--format --case --limit --rule --target"
SEARCHING = "--timeout --max-memory --engine --jobs"
OPTIONS = {
    "solve": f"--moves --json --show --plan --all {READING} {SEARCHING} --scheduler",
    "verify": f"--json {READING} {SEARCHING}",
    "hint": f"--level --after --json {READING} {SEARCHING}",
    "draw": f"--show -o --output {READING} {SEARCHING}",
    "convert": f"--to --after {READING}",
    "generate": "--count --length --seed --board --size --robots --min-robots --rule --limit"
    f" --total-time --to {SEARCHING} --scheduler",
    "tiles": "--help",
}
RESULT = "name status length lower_bound rule moves engine states seconds"
HINT = "name level status length lower_bound rule robots moves"
VERDICT = "name valid length shortest lower_bound failed_move robots message"


def test_every_stored_file_is_tried():
    others = {path.name for path in RELEASED.iterdir() if path.suffix != ".answers"}
    assert others == {*FILES, "values.pickle"}


@pytest.mark.parametrize(("name", "format"), FILES.items())
def test_a_stored_file_gives_its_answers_and_is_written_as_it_was(name, format):
    path = RELEASED / name
    assert ricochet("solve", path) == (0, path.with_suffix(".answers").read_text(), "")
    assert ricochet("convert", path, "--to", format) == (0, path.read_text(), "")


def test_stored_values_open_whole():
    values = pickle.loads((RELEASED / "values.pickle").read_bytes())
    assert [result.length for _, result, _ in values] == [4, 7, 4, 6, 5, 5, 13]
    for puzzle, result, given in values:
        assert solve(puzzle).length == given.length == result.length
        assert replays(puzzle, result)
        assert given.moves == result.moves
        assert f"{result.length} moves" in result._repr_svg_()
        assert parse(dumps(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    stored = [*load(RELEASED / "walls.jsonl"), *load(RELEASED / "tiles.json")]
    assert [dumps(puzzle) for puzzle, _, _ in values] == [*map(dumps, stored)]


def test_the_other_classes_that_were_pickled_are_where_they_were():
    labels = pickle.loads(b"cricochet_solver.arrays.labels\nLabels\n.")
    assert type(solve_array(parse(SAMPLE), [[(3, 3), (0, 1)]])) is labels
    assert labels._fields == ("lengths", "first_moves")
    assert pickle.loads(b"cricochet_solver.model.errors\nPuzzleError\n.") is PuzzleError


@pytest.mark.parametrize(("name", "released"), SIGNATURES.items(), ids=SIGNATURES)
def test_every_argument_is_there_with_its_place_and_default(name, released):
    assert name in ricochet_solver.__all__
    old = inspect.signature(eval(f"lambda {released}: None")).parameters
    new = inspect.signature(getattr(ricochet_solver, name)).parameters
    for place, (key, argument) in enumerate(old.items()):
        assert (new[key].kind, new[key].default) == (argument.kind, argument.default)
        assert argument.kind == argument.KEYWORD_ONLY or list(new)[place] == key
    assert all(new[key].default is not inspect.Parameter.empty for key in new.keys() - old.keys())


def test_every_attribute_is_there():
    puzzle = parse(SAMPLE)
    result = solve(puzzle)
    assert isinstance(result, ricochet_solver.Result)
    assert issubclass(PuzzleError, ValueError)
    assert Move._fields == ("robot", "direction", "start", "end")
    arguments = "width height robots target lead blocks walls limit rule name meta"
    for value, names in ((puzzle, f"{arguments} replace"), (result, RESULT), (hint(puzzle), HINT)):
        assert [name for name in names.split() if not hasattr(value, name)] == []
    assert puzzle.replace(**{key: getattr(puzzle, key) for key in arguments.split()}) == puzzle
    assert re.fullmatch(r"\d+\.\d+\.\d+", ricochet_solver.__version__)


@pytest.mark.parametrize(("command", "options"), OPTIONS.items(), ids=OPTIONS)
def test_every_option_is_there(command, options):
    shown = ricochet(command, "--help")[1]
    assert set(options.split()) <= set(re.findall(r"-[-\w]+", shown))


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [(["solve"], RESULT), (["hint", "--level", "4"], HINT), (["verify", "-", "2 left"], VERDICT)],
)
def test_every_json_key_is_there(arguments, keys):
    printed = json.loads(ricochet(*arguments, "--json", stdin=SAMPLE)[1])
    assert printed.keys() >= {*keys.split(), "source", "case"}
    for move in printed.get("moves", ()):
        assert move.keys() >= {"robot", "direction", "from", "to"}


@pytest.mark.parametrize(
    ("arguments", "text", "status", "output"),
    [
        ([], SAMPLE, 0, "6\n"),
        (["--limit", "5"], SAMPLE, 0, "NO SOLUTION\n"),
        (["verify", "-", "2 left"], SAMPLE, 1, "not solved: "),
        (["verify", "-", "2 sideways"], SAMPLE, 2, ""),
        ([], "2 5 4", 2, ""),
        (["--timeout", "0"], dumps(ENDLESS), 3, "GAVE UP\n"),
    ],
)
def test_every_exit_status_is_as_it_was(arguments, text, status, output):
    """130 and 141 need a process to signal: tests/cli/test_processes.py has those."""
    given = ricochet(*arguments, stdin=text)
    assert (given[0], given[1][: len(output) or None]) == (status, output)


def test_a_stored_meta_of_any_size_opens():
    puzzle = ricochet_solver.Puzzle(2, 1, {"a": (0, 0)}, (0, 1), "a", meta={"x": [0] * 700_000})
    assert ricochet_solver.parse(ricochet_solver.dumps(puzzle)).meta == puzzle.meta
