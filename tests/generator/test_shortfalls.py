"""What the command says when puzzles are missing, and how much work it does before it says so."""

import json
import re

import pytest
from support import CASES, SAMPLE, ricochet

from ricochet_solver import Puzzle, dumps, generate, parse, survey
from ricochet_solver.engines import run
from ricochet_solver.engines.options import Options
from ricochet_solver.generator import attempts, sampling

TARGETS = {"red dot": (0, 0), "green dot": (1, 2), "blue dot": (2, 1)}
ROOM = Puzzle(5, 4, {"red": (3, 3), "green": (3, 4)}, (0, 0), "red", targets=TARGETS)
UNREACHABLE = parse((CASES / "unreachable.json").read_text())


@pytest.fixture
def searches(monkeypatch):
    """A list that gains the outcome of each of the generator's searches."""
    made = []
    monkeypatch.setattr(attempts, "run", lambda *given: made.append(run(*given)) or made[-1])
    return made


def complaint(options, puzzle=None):
    given = ["--on", "-"] if puzzle else []
    stdin = dumps(puzzle) if puzzle else ""
    status, _, errors = ricochet("generate", *given, "--seed=1", *options.split(), stdin=stdin)
    assert (status, errors.count("\n")) == (3, 1)
    return errors.strip()


def test_each_goes_up_to_the_longest_of_the_board():
    longest = survey(parse(SAMPLE)).longest
    options = ["--on", "-", "--each", "--length", "1-40"]
    status, output, errors = ricochet("generate", *options, stdin=SAMPLE)
    lengths = [json.loads(line)["meta"]["length"] for line in output.splitlines()]
    assert (status, lengths) == (3, [*range(1, longest + 1)])
    assert errors.endswith(f"puzzles missing; the longest on this board has {longest} moves\n")


@pytest.mark.parametrize(
    ("options", "robots", "cells", "where"),
    [
        ("--robots 3", 3, [(0, 0), (1, 2), (2, 1)], "on this board"),
        ("", 2, [(0, 0), (1, 2)], "for these 2 targets"),
        ("--target red@0,0", 2, [(0, 0)], "for this target"),
    ],
)
def test_the_longest_is_the_boards_only_if_all_targets_were_surveyed(options, robots, cells, where):
    puzzle = ROOM.replace(robots={**ROOM.robots, "blue": (3, 2)}) if robots == 3 else ROOM
    longest = max(survey(puzzle.replace(target=cell)).longest for cell in cells)
    assert complaint(f"--length 99 {options}", ROOM).endswith(
        f"missing; the longest {where} has {longest} moves"
    )


def test_a_survey_that_gives_up_leaves_the_longest_of_the_targets_before_it(monkeypatch):
    budgets, real = iter([None, 1]), sampling.Survey
    monkeypatch.setattr(sampling, "Survey", lambda it, _: real(it, Options(None, next(budgets))))
    assert (
        "a survey ran out of memory (--max-memory); the longest for the first 1 of 2 targets has"
        f" {survey(ROOM).longest} moves"
    ) in complaint("--length 99", ROOM)


@pytest.mark.parametrize("where", ["", "--each --length 9-999", "--on 4235+40+D8AD6500+63"])
@pytest.mark.parametrize(
    ("budget", "cause"),
    [
        ("--max-memory 1", "ran out of memory (--max-memory)"),
        ("--timeout 0", "ran out of time (--timeout)"),
    ],
)
def test_a_budget_that_starves_the_searches_is_soon_named(searches, where, budget, cause):
    assert f" searches {cause}" in complaint(f"--length 9 --jobs 1 {where} {budget}")
    assert len(searches) < 200


def test_the_cap_on_states_is_named(monkeypatch):
    monkeypatch.setattr(attempts, "_MOST_STATES", 1)
    assert " searches reached the cap on states" in complaint("--length 19")
    unfiltered = r"ricochet: gave up on the length of \d+ puzzles; \d+ of \d+ searches reached"
    assert re.match(unfiltered, complaint("--count 20"))


def test_an_estimate_says_what_turned_up():
    assert re.search(r"turned up has \d+ moves; --total-time", complaint("--robots 1 --length 60"))


@pytest.mark.parametrize(
    "options",
    [
        {"on": UNREACHABLE, "length": (1, 99)},
        {"on": UNREACHABLE, "length": (1, 999), "each": True},
        {"board": "walls", "size": "3x7", "robots": 3, "length": 26},
    ],
)
def test_a_small_board_is_given_up_after_little_work(searches, monkeypatch, options):
    monkeypatch.setattr(attempts, "WORK_A_SECOND", 1_000_000)
    assert list(generate(**options, seed=1, jobs=1)) == []
    assert sum(outcome.states + 400 for outcome in searches) < 3 * 1_000_000


def test_a_length_near_the_longest_found_gets_a_longer_search():
    options = "--board", "contest", "--size", "5x5", "--length", 22, "--seed", 2
    assert ricochet("solve", stdin=ricochet("generate", *options)[1]) == (0, "22\n", "")
