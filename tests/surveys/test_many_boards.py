"""Surveying every board of the box: the list of boards, going on after an interruption."""

import json
import re
import subprocess

import pytest
from support import COMMAND, ROOT, boards, ricochet

from ricochet_solver import dumps, parse, solve, survey
from ricochet_solver.surveys import reports

DOCS = ROOT / "docs" / "batches.md"
TWO_ROBOTS = "survey", "--target", "all", "--robot", "yellow@none", "--robot", "blue@none"
BOARDS = "".join(ricochet("tiles", "--boards", "A")[1].splitlines(keepends=True)[:2])


@pytest.fixture
def made(monkeypatch):
    """The puzzles that are really surveyed."""
    puzzles, real = [], reports.Survey
    monkeypatch.setattr(reports, "Survey", lambda *it: puzzles.append(it[0]) or real(*it))
    return puzzles


@pytest.mark.parametrize(("sides", "count"), [("A", 6), ("ba", 96), ("ACD", 486)])
def test_the_boards_are_all_there_and_no_two_are_one_turned(sides, count):
    puzzles = list(map(parse, ricochet("tiles", "--boards", sides)[1].splitlines()))
    layouts = [puzzle.board.tiles for puzzle in puzzles]
    turned = {tiles[turn:] + tiles[:turn] for tiles in layouts for turn in range(4)}
    assert (len(layouts), len(turned)) == (count, 24 * len(sides) ** 4)
    assert {tuple(sorted(tile[0] for tile in tiles)) for tiles in layouts} == {tuple("1234")}
    assert {tile[1] for tiles in layouts for tile in tiles} == set(sides.upper())
    assert {(puzzle.rule, len(puzzle.robots)) for puzzle in puzzles} == {("turn", 4)}


def test_the_record_in_the_docs_is_that_of_a_survey_of_its_board():
    record = {dumps(puzzle, "id") for puzzle in boards("record")}
    rows = re.findall(r"`(\w+\+42\+)ROBOTS(\+93)` \| (.*) \|", DOCS.read_text(encoding="utf-8"))
    listed = {head + it.strip("`") + tail for head, tail, cells in rows for it in cells.split()}
    assert (len(record), listed) == (29, record)
    found = survey(boards("record")[-1])
    hardest = {dumps(puzzle, "id") for puzzle in found.hardest(29)}
    assert (found.longest, hardest) == (25, {name for name in record if name.startswith("0765")})


def test_sides_that_no_tile_has_are_refused():
    error = "ricochet: sides must be some of the letters ABCD, not 'AE'\n"
    assert ricochet("tiles", "--boards", "AE") == (2, "", error)


def test_surveys_side_by_side_are_the_same_and_end_with_the_record():
    one, three = (ricochet(*TWO_ROBOTS, "--jobs", jobs, stdin=BOARDS) for jobs in (1, 3))
    output = ricochet(*TWO_ROBOTS, "--json", stdin=BOARDS)[1]
    found = [json.loads(line) for line in output.splitlines()]
    longest = max(each["longest"] for each in found)
    count = sum(each["counts"][-1] for each in found if each["longest"] == longest)
    assert one == three
    assert f"in 34 finished surveys is {longest} moves, from {count} position" in one[2]
    assert solve(parse(one[2].partition(" position")[2].partition(": ")[2])).length == longest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_run_goes_on_from_its_own_output_wherever_that_was_cut(tmp_path, made, encoding):
    whole, saved = ricochet(*TWO_ROBOTS, stdin=BOARDS), tmp_path / "saved.jsonl"
    output = ricochet(*TWO_ROBOTS, "--json", stdin=BOARDS)[1]
    end = output.index("\n", len(output) // 2)
    for cut in (0, 5, end - 9, end, end + 1, len(output)):
        saved.write_text(output[:cut], encoding=encoding)
        made.clear()
        assert ricochet(*TWO_ROBOTS, "--resume", saved, stdin=BOARDS) == whole
        assert len(made) == 34 - output[: cut + 1].count("\n")
        assert len({json.loads(line)["digest"] for line in saved.read_text().splitlines()}) == 34


def test_a_run_goes_on_from_a_file_that_has_its_standard_error_too(tmp_path, made):
    _, output, errors = ricochet(*TWO_ROBOTS, "--json", stdin=BOARDS)
    (tmp_path / "saved").write_text(f"{output}{errors}{output[:50]}\n")
    made.clear()
    again = ricochet(*TWO_ROBOTS, "--json", "--resume", "saved", stdin=BOARDS, cwd=tmp_path)
    assert (again, made) == ((0, output, errors), [])


def test_a_saved_survey_stands_for_no_other(tmp_path, made):
    puzzle = parse("4235+20+D8AD+63")
    others = [
        puzzle.replace(rule="plain"),
        puzzle.replace(lead=None),
        puzzle.replace(target=(0, 0)),
        puzzle.replace(robots={"red": (0, 0)}),
        parse("4231+20+D8AD+63"),
    ]
    words = "survey", "--json", "--resume", tmp_path / "saved.jsonl"
    ricochet(*words, "--timeout", 0, stdin=dumps(puzzle))
    ricochet(*words, "--hardest", 0, stdin=dumps(puzzle))
    for each in [puzzle, *others]:
        made.clear()
        found = json.loads(ricochet(*words, stdin=dumps(each))[1])
        assert (len(made), len(found["hardest"])) == (1, 1)
        assert found["counts"] == list(survey(each).counts)


@pytest.mark.parametrize("text", [BOARDS, "red circle: 9 positions\n", '{"status": "solved"}'])
def test_another_file_is_not_added_to(tmp_path, text):
    (tmp_path / "mine").write_text(text)
    found = ricochet(*TWO_ROBOTS, "--resume", "mine", stdin=BOARDS, cwd=tmp_path)
    assert found == (2, "", "ricochet: mine:1: expected a line of `survey --json`\n")
    assert (tmp_path / "mine").read_text() == text


def test_the_output_may_not_go_to_the_saved_file_as_well(tmp_path):
    with (tmp_path / "saved").open("a") as file:
        words = [*COMMAND, "survey", "4235+20+D8AD+63", "--json", "--resume", file.name]
        done = subprocess.run(words, stdout=file, stderr=subprocess.PIPE, text=True, timeout=60)
    assert (done.returncode, "send the output elsewhere" in done.stderr) == (2, True)
