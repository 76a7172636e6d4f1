import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from support import CASES, ENDLESS, SAMPLE, ricochet

import ricochet_solver
from ricochet_solver import dumps, parse

BOTH = f"{SAMPLE}\n1 5 4 10 ..... ...W. WWW.. .X.1.\n"
GAME = "4235+40+D8AD65BB+63"


@pytest.mark.parametrize("arguments", [[], ["solve"], ["solve", "-"], ["--engine", "python"]])
def test_the_statements_samples(arguments):
    assert ricochet(*arguments, stdin=BOTH) == (0, "6\nNO SOLUTION\n", "")


@pytest.mark.parametrize("jobs", [1, 3])
def test_several_inputs_are_answered_in_order(jobs):
    paths = [CASES / "contest" / "full.txt", CASES / "boards" / "rules.jsonl"]
    expected = "".join(path.with_suffix(".answers").read_text() for path in paths)
    assert ricochet("solve", paths[0], "--jobs", jobs, paths[1], GAME) == (0, expected + "10\n", "")


def test_every_accepted_form_gives_6():
    paths = sorted(CASES.glob("forms/accepted/*"))
    assert ricochet("solve", *paths) == (0, "6\n" * 18, "")


@pytest.mark.parametrize("path", sorted(CASES.glob("forms/refused/*")), ids=lambda path: path.stem)
def test_every_refused_form_gives_one_line(path):
    status, output, errors = ricochet("solve", path)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith(f"ricochet: {path}:")


@pytest.mark.parametrize("jobs", [1, 2])
def test_answers_before_a_bad_puzzle_are_printed(jobs):
    full = CASES / "contest" / "full.txt"
    status, output, errors = ricochet(
        "solve", "--jobs", jobs, stdin=full.read_text() + "1 2 1 3 1Q"
    )
    assert (status, output) == (2, full.with_suffix(".answers").read_text())
    assert errors.startswith("ricochet: <stdin>:11001: ")


def test_moves():
    text = "1 2 2 2 1. .X\n1 3 1 9 1X.\n"
    status, output, _ = ricochet("solve", "--moves", "--all", stdin=text)
    *ways, blank, none = output.splitlines()
    assert (sorted(ways), blank, none) == (
        ["2: 1 down, 1 right", "2: 1 right, 1 down"],
        "",
        "NO SOLUTION",
    )
    assert status == 0
    assert ricochet("solve", "--moves", "--target", "1@0,0", stdin=text)[1] == "0:\n0:\n"


def test_json_has_the_contracts_keys():
    results = [json.loads(line) for line in ricochet("solve", "--json", stdin=BOTH)[1].splitlines()]
    for result in results:
        assert isinstance(result.pop("seconds"), float)
        assert isinstance(result.pop("states"), int)
    last = {"robot": "1", "direction": "left", "from": [3, 3], "to": [3, 1]}
    assert results[0].pop("moves")[-1] == last
    common = {"name": None, "rule": "plain", "engine": "packed", "upper_bound": None, "best": None}
    assert results == [
        common
        | {"status": "solved", "length": 6, "lower_bound": 6, "source": "<stdin>:1", "case": 1},
        common
        | {"status": "no_solution", "length": None, "lower_bound": None, "moves": None}
        | {"source": "<stdin>:2", "case": 2},
    ]


def test_all_with_json_prints_a_result_for_each():
    lines = ricochet("solve", "--all", "--json", stdin=BOTH)[1].splitlines()
    assert [json.loads(line)["length"] for line in lines] == [6, 6, 6, None]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--case", "2"], "NO SOLUTION\n"),
        (["--case", "1", "--limit", "5"], "NO SOLUTION\n"),
        (["--case", "1", "--limit", "none"], "6\n"),
        (["--target", "any@3,4"], "1\n1\n"),
        (["--target", "1@3,4", "--rule", "turn", "--format", "contest"], "3\n3\n"),
    ],
)
def test_options_override_the_puzzle(arguments, expected):
    assert ricochet("solve", *arguments, stdin=BOTH) == (0, expected, "")


@pytest.mark.parametrize("budget", [["--timeout", "0.1"], ["--max-memory", "10M"]])
def test_giving_up_is_status_3_and_the_next_puzzle_is_solved(budget):
    text = f"{dumps(ENDLESS)}\n{dumps(parse(SAMPLE))}\n"
    assert ricochet("solve", *budget, stdin=text) == (3, "GAVE UP\n6\n", "")
    assert ricochet("solve", *budget, stdin=text + "{")[:2] == (2, "GAVE UP\n6\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.txt"], "absent.txt: No such file"),
        (["."], "ricochet: .: "),
        (["--case", "3"], "only 2 puzzles"),
        (["--moves", "--json"], "not allowed with"),
        (["--limit", "-1"], "from 0 to 1,000,000"),
        (["--max-memory", "much"], "such as 500M"),
        (["--mov"], "unrecognized"),
        (["--rule", "turn", "--engine", "packed"], "<stdin>:1: the packed engine"),
        (["--target", "red circle"], "not made of the game's tiles"),
        (["--target", "3@0,0"], "not one of the robots"),
        (["--target", "1@2,0"], "on a block"),
        ([GAME[:-1]], "game ID"),
        (["\x1b[31m"], "\\x1b[31m"),
    ],
)
def test_bad_usage_is_one_line(arguments, words):
    status, output, errors = ricochet("solve", *arguments, stdin=BOTH)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert words in errors


def test_version_and_help():
    assert "packed, layered, groups, python" in ricochet("--version")[1]
    assert "ricochet < cases.txt" in ricochet("--help")[1]
    for command in ("solve", "verify", "convert", "draw", "tiles", "hint", "generate"):
        assert ricochet(command, "--help")[1].startswith(f"usage: ricochet {command}")


@pytest.fixture
def without_core(tmp_path):
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(
        Path(ricochet_solver.__file__).parent, tmp_path / "ricochet_solver", ignore=ignore
    )
    return {"env": os.environ | {"PYTHONPATH": str(tmp_path)}}


def test_a_missing_extension_falls_back_and_says_so_once(without_core):
    status, output, errors = ricochet(stdin=BOTH, **without_core)
    assert (status, output, errors.count("\n")) == (0, "6\nNO SOLUTION\n", 1)
    assert "Python engine" in errors
    assert ricochet("--engine", "python", stdin=BOTH, **without_core)[2] == ""
    assert ricochet("--engine", "packed", stdin=BOTH, **without_core)[0] == 2


def test_a_broken_extension_is_an_error(without_core, tmp_path):
    name = "_core.pyd" if sys.platform == "win32" else "_core.so"
    (tmp_path / "ricochet_solver" / "engines" / name).write_text("not a library")
    status, output, errors = ricochet(stdin=BOTH, **without_core)
    assert (status, output) == (1, "")
    assert "_core" in errors
