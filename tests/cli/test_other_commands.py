import json
import os
from xml.etree import ElementTree

import pytest
from support import ENDLESS, SAMPLE, outside, ricochet

from ricochet_solver import dumps, load, parse, play, solve

GAME = "4235+40+D8AD65BB+63"
SOLUTION = "2 right, 2 down, 1 up, 2 left, 1 down, 1 left"


@pytest.mark.parametrize("style", [["--moves"], ["--json"], ["--plan", "asp"], ["--plan", "pddl"]])
def test_verify_takes_what_solve_prints(style, tmp_path):
    moves = tmp_path / "moves"
    moves.write_text(ricochet("solve", GAME, *style)[1])
    expected = (0, "solved in 10 moves: no solution is shorter\n", "")
    assert ricochet("verify", GAME, moves) == expected
    assert ricochet("verify", GAME, "-", stdin=moves.read_text()) == expected


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([f"2 left, {SOLUTION}"], 0, "1 more than the shortest, which has 6"),
        (["2 RIGHT, 2 north"], 1, "move 2 (2 up): it goes nowhere"),
        (["1 ↑"], 1, "robot 1 is on [2, 3], not on the target [3, 1]"),
        ([SOLUTION, "--limit", "5"], 1, "it takes 6 moves, but the limit is 5"),
        (["1 right", "--target", "1@3,4", "--rule", "turn"], 1, "no vertical move"),
        (["", "--target", "any@0,0"], 1, "no robot is on the target"),
        ([SOLUTION, "--timeout", "0"], 0, "the shortest has at least 1"),
    ],
)
def test_verify_says_what_happened(arguments, status, words):
    given = ricochet("verify", "-", *arguments, stdin=SAMPLE)
    assert (given[0], given[1].count("\n"), given[2]) == (status, 1, "")
    assert words in given[1]


def test_verify_as_json():
    verdict = json.loads(ricochet("verify", "-", "2 right, 2 up", "--json", stdin=SAMPLE)[1])
    assert (verdict["valid"], verdict["failed_move"], verdict["robots"]["2"]) == (False, 2, [0, 4])
    verdict = json.loads(ricochet("verify", "-", f"2 left, {SOLUTION}", "--json", stdin=SAMPLE)[1])
    assert (verdict["valid"], verdict["length"], verdict["shortest"]) == (True, 7, 6)


def test_verify_accepts_the_published_plan_and_a_domain_is_named_as_one():
    folder = outside("ipc-2023")
    assert ricochet("verify", folder / "p15.pddl", folder / "p15.plan")[0] == 0
    status, _, errors = ricochet("solve", folder / "domain.pddl")
    assert status == 2
    assert "domain" in errors.rpartition("domain.pddl")[2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["verify", GAME, "moves.txt"], "moves.txt: there is no such file"),
        (["verify", GAME, "red sideways"], "sideways"),
        (["verify", "-", "1 up"], "<stdin>:2: a second puzzle starts here"),
        (["hint", "--case", "1", "--after", "-"], "cannot both come from standard input"),
        (["hint"], "pick it with --case"),
        (["draw"], "pick it with --case"),
        (["draw", GAME, "-o", "board.png"], "SVG"),
        (["hint", GAME, "--after", "red up, red up"], "move 2"),
        (["convert", "--to", "grid"], "<stdin>:1: "),
        (["convert", "--to", "json", "--after", "1 up"], "pick it with --case"),
        (["generate", "--to", "contest", "--size", "11x3"], "statement"),
        (["generate", "--to", "asp", "--count", "2"], "one puzzle"),
    ],
)
def test_bad_usage_is_one_line(arguments, words):
    status, output, errors = ricochet(*arguments, stdin=f"{SAMPLE}\n{SAMPLE}")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert words in errors


@pytest.mark.parametrize("format", ["json", "picture", "id", "asp", "pddl"])
def test_a_converted_puzzle_has_the_same_answer(format):
    assert ricochet(stdin=ricochet("convert", GAME, "--to", format)[1]) == (0, "10\n", "")


def test_convert_goes_from_round_to_round_and_keeps_the_tiles():
    robots = {"red": [0, 0], "green": [0, 15], "blue": [15, 0], "yellow": [15, 15], "black": [5, 5]}
    table = json.dumps({"tiles": ["1A", "4B", "3B", "2B"], "robots": robots, "target": "vortex"})
    arguments = "--after", "red down, black up", "--target", "Blue Triangle"
    written = ricochet("convert", "--to", "json", *arguments, stdin=table)[1]
    assert json.loads(written)["tiles"] == ["1A", "4B", "3B", "2B"]
    assert json.loads(written)["target"] == "blue triangle"
    assert parse(written).robots == play(parse(table), "red down, black up").robots


def test_hints_by_level():
    lines = [
        ricochet("hint", "--level", level, "--after", "2 right, 2 down, 1 up", stdin=SAMPLE)[1]
        for level in "1234"
    ]
    assert lines == ["3\n", "1, 2\n", "2 left\n", "3: 2 left, 1 down, 1 left\n"]
    given = json.loads(ricochet("hint", "--level", "2", "--json", stdin=SAMPLE)[1])
    assert (given["length"], given["robots"], given["moves"]) == (6, ["1", "2"], None)
    assert ricochet("hint", "--timeout", "0.05", stdin=dumps(ENDLESS)) == (3, "GAVE UP\n", "")


def test_drawings_are_plain_in_a_pipe_whatever_its_encoding(tmp_path):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    status, output, _ = ricochet("draw", "--show", GAME, env=ascii_only)
    assert (status, "\x1b" in output, "┏" in output) == (0, False, True)
    assert output == ricochet("solve", "--show", GAME)[1]
    assert "4D" in ricochet("tiles")[1]
    assert ricochet("draw", GAME, "--show", "-o", tmp_path / "game.svg") == (0, "", "")
    assert ElementTree.parse(tmp_path / "game.svg").getroot().tag.endswith("svg")


def test_generated_contest_cases_keep_to_the_statement(tmp_path):
    path = tmp_path / "cases.txt"
    path.write_text(ricochet("generate", "--to", "contest", "--count", 30, "--length", "8-10")[1])
    assert path.read_text().splitlines()[::11] == ["4 10 10 10"] * 30
    assert {solve(puzzle).length for puzzle in load(path)} <= {8, 9, 10}


def test_generate_keeps_what_it_found_when_time_runs_out():
    status, output, errors = ricochet("generate", "--count", 10**7, "--total-time", 1.5)
    found = len(output.splitlines())
    assert (status, found > 0) == (3, True)
    assert (
        errors
        == f"ricochet: --total-time ran out, with {10**7 - found} of {10**7} puzzles missing\n"
    )


def test_generate_says_when_it_could_not_settle_a_length():
    status, output, errors = ricochet("generate", "--count", 3, "--timeout", 0)
    assert [[*json.loads(line)["meta"]][:-1] for line in output.splitlines()] == [
        ["lower_bound"]
    ] * 3
    cause = "3 of 3 searches ran out of time (--timeout)"
    assert (status, errors) == (3, f"ricochet: gave up on the length of 3 puzzles; {cause}\n")
