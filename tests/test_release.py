"""What the releases promised: their files open, and their names, options and output are there."""

import inspect
import json
import pickle
import re

import pytest
from support import CASES, ENDLESS, SAMPLE, replays, ricochet

import ricochet_solver
from ricochet_solver import Move, PuzzleError, dumps, hint, load, parse, solve, solve_array, verify
from ricochet_solver.model.labels import MARK

RELEASED = CASES / "released"
FILES = {
    "1.0.0/contest.txt": "contest",
    "1.0.0/generated.jsonl": "json",
    "1.0.0/grid.txt": "grid",
    "1.0.0/ids.txt": "id",
    "1.0.0/instance.lp": "asp",
    "1.0.0/picture.txt": "picture",
    "1.0.0/problem.pddl": "pddl",
    "1.0.0/tiles.json": "json",
    "1.0.0/walls.jsonl": "json",
    "1.1.0/dump.txt": "driftingdroids",
    "1.1.0/levels-on-tiles.jsonl": "json",
    "1.1.0/picture.txt": "picture",
    "1.1.0/roboyard.txt": "roboyard",
    "1.1.0/rules.jsonl": "json",
}
BUDGETS = "timeout=None, max_memory=None, engine='auto'"
SIGNATURES = {
    "Puzzle": "width, height, robots, target, lead, *, blocks=(), walls=(), limit=None,"
    " diagonals=(), targets=None, tiles=None, rebound=True, also=None, name=None, meta=None",
    "Board": "width, height, blocks=(), walls=(), *, diagonals=(), targets=None, tiles=None",
    "draw": "puzzle, moves=None",
    "verify": "puzzle, moves, *, timeout=3, max_memory=None, engine='auto', jobs=1",
    "survey": f"puzzle, *, {BUDGETS}, jobs=None",
    "step_array": "puzzle, robots, actions, *, headings=None",
    "Move": "robot, direction, start, end",
    "PuzzleError": "cause, line=None, source=None",
    "parse": "text, *, format=None",
    "load": "source, *, format=None",
    "dumps": "puzzle, format='json'",
    "legal_moves": "puzzle",
    "play": "puzzle, moves",
    "solve": f"puzzle, *, {BUDGETS}, jobs=1, after=(), simplest=False",
    "solutions": f"puzzle, *, {BUDGETS}, jobs=1, after=(), distinct=False",
    "hint": f"puzzle, *, level=1, {BUDGETS}, jobs=1, after=()",
    "solve_many": f"puzzles, *, jobs=None, executor=None, {BUDGETS}",
    "solve_array": f"puzzle, robots, targets=None, leads=None, *, first_moves=False, jobs=None,"
    f" {BUDGETS}",
    "generate": "*, count=1, length=None, seed=None, board='classic', size=None,"
    " min_robots=None, limit=None, total_time=None, jobs=None, executor=None,"
    f" {BUDGETS}",
}
READING = "--format --case --limit --rule --target --robot --also --no-rebound --no-diagonals"
SEARCHING = "--timeout --max-memory --engine --jobs"
OPTIONS = {
    "solve": "--moves --json --show --plan --all --distinct --simplest --scheduler"
    f" {READING} {SEARCHING}",
    "verify": f"--json {READING} {SEARCHING}",
    "hint": f"--level --after --json {READING} {SEARCHING}",
    "draw": f"--show --after -o --output {READING} {SEARCHING}",
    "convert": f"--to --after --strict {READING}",
    "generate": "--count --length --seed --board --size --robots --min-robots --rule --limit"
    f" --total-time --to {SEARCHING} --scheduler --each --unique --max-robots --no-rebound --also"
    " --sides --no-diagonals --on --target --format --case --suite -o --output",
    "survey": f"--hardest --json {READING} {SEARCHING} --scheduler",
    "play": f"--port --no-browser --lan {READING}",
    "tiles": "--help",
}
RESULT = "name status length lower_bound rule moves engine states seconds"
HINT = "name level status length lower_bound rule robots moves"
VERDICT = "name valid length shortest lower_bound failed_move robots message"


def test_every_stored_file_is_tried():
    """tests/web opens the links, and what the page and a level pack stored in a browser."""
    files = (path for path in RELEASED.glob("*/*.*") if path.suffix not in (".answers", ".pickle"))
    assert {f"{path.parent.name}/{path.name}" for path in files} == {*FILES, "1.1.0/links.jsonl"}


def as_released(line):
    """A line of JSON without what is added today: the mark, and the rule beside tiles."""
    data = json.loads(line)
    data.get("meta", {}).pop(MARK, None)
    return {key: value for key, value in data.items() if key != "rule" or "tiles" not in data}


@pytest.mark.parametrize(("name", "format"), FILES.items())
def test_a_stored_file_gives_its_answers_and_is_written_as_it_was(name, format):
    path = RELEASED / name
    upgrade = ["--rule", "plain"] * (format in ("id", "driftingdroids") or "/tiles" in name)
    assert ricochet("solve", path, *upgrade) == (0, path.with_suffix(".answers").read_text(), "")
    status, output, errors = ricochet("convert", path, "--to", format)
    read = as_released if format == "json" else str
    assert (status, errors) == (0, "")
    assert [*map(read, output.splitlines())] == [*map(read, path.read_text().splitlines())]


@pytest.mark.parametrize(
    ("release", "lengths", "labelled"),
    [("1.0.0", [4, 7, 4, 6, 5, 5, 13], 6), ("1.1.0", [6, 6, 6, 6, 7, 7, 7, 1, 1, 2, 1], 8)],
)
def test_stored_values_open_whole(release, lengths, labelled):
    rows = pickle.loads((RELEASED / release / "values.pickle").read_bytes())
    rows = [{type(value).__name__: value for value in row} for row in rows]
    assert [row["Result"].length for row in rows] == lengths
    for row in rows:
        puzzle, result = row["Puzzle"], row["Result"]
        assert solve(puzzle).length == row["Hint"].length == result.length
        assert (replays(puzzle, result), len(row["Hint"].moves)) == (True, result.length)
        assert f"{result.length} move" in result._repr_svg_()
        assert parse(dumps(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
        assert row.get("Board", puzzle.board) == puzzle.board
        assert "Verdict" not in row or row["Verdict"] == verify(puzzle, result.moves)
    levels = [row["Puzzle"] for row in rows if row["Puzzle"].meta]
    assert all(level.meta["length"] == solve(level).length for level in levels)
    assert [level.replace(limit=99).meta for level in levels] == [{}] * labelled


def test_the_first_releases_pickles_are_spelled_as_its_files():
    folder = RELEASED / "1.0.0"
    stored = [
        *load(folder / "walls.jsonl"),
        next(load(folder / "tiles.json")).replace(rule="plain"),
    ]
    values = pickle.loads((folder / "values.pickle").read_bytes())
    assert [dumps(puzzle) for puzzle, _, _ in values] == [*map(dumps, stored)]


def test_the_other_classes_that_were_pickled_are_where_they_were():
    labels = pickle.loads(b"cricochet_solver.arrays.labels\nLabels\n.")
    assert type(solve_array(parse(SAMPLE), [[(3, 3), (0, 1)]])) is labels
    assert pickle.loads(b"cricochet_solver.arrays.steps\nSteps\n.")._fields == ("robots", "moved")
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
