"""Searches for an embedded solver, and the checks of its results against Python's.

A search is a puzzle, the moves already made and a memory budget. `python dev.py check embed` builds
dist/embed and runs these tests.
"""

import json
import os
import random
import subprocess
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, boards, enlarged, puzzles, replays, variants

from ricochet_solver import Move, Puzzle, solve
from ricochet_solver.formats.results import fields_of
from ricochet_solver.model.result import FIELDS
from ricochet_solver.model.round import Round

EMBED, HERE = ROOT / "dist" / "embed", ROOT / "tests" / "embed"
MODE = os.environ.get("RICOCHET_EMBED")
IS_LONG = MODE == "long"
is_built = pytest.mark.skipif(not MODE, reason="`python dev.py check embed` runs these")
is_long = pytest.mark.skipif(not IS_LONG, reason="`python dev.py check embed` runs these")
SETS = sorted(path.stem for path in CASES.glob("boards/*.jsonl")) if IS_LONG else ["reports"]
AMPLE = 1 << 30
_UNCOMPARED = dict.fromkeys(["seconds", "source", "case"])


def run(*command, stdin="", **options):
    """The output of a program that succeeds, and prints no errors."""
    words = [*map(str, command)]
    done = subprocess.run(words, input=stdin, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-2000:] + done.stderr
    return done.stdout


def stored_searches(name):
    return [(puzzle, [], AMPLE) for puzzle in boards(name)]


def check_stored(name, results):
    answers = []
    for puzzle, result in zip(boards(name), results, strict=True):
        moves = [
            Move(move["robot"], move["direction"], tuple(move["from"]), tuple(move["to"]))
            for move in result["moves"] or []
        ]
        is_solved = result["status"] == "solved"
        assert not is_solved or replays(puzzle, SimpleNamespace(moves=moves, length=len(moves)))
        assert result["length"] == (len(moves) if is_solved else None)
        answers.append(str(len(moves)) if is_solved else result["status"].upper().replace("_", " "))
    assert answers == (CASES / "boards" / f"{name}.answers").read_text().splitlines()


@cache
def random_searches():
    """Small puzzles of every rule, some of them under way, and long ones with too little memory."""
    searches, rng = [], random.Random(1)

    @settings(max_examples=3000 if IS_LONG else 150)
    @given(st.one_of(puzzles(), variants(sides=(2, 5)), puzzles(robots=(5, 12), sides=(3, 4))))
    def deal(puzzle):
        puzzle = enlarged(puzzle) if rng.random() < 0.1 else puzzle
        played = Round(puzzle)
        for _ in range(rng.choice([0, 0, 1, 2, 6])):
            if moves := played.legal_moves():
                played.move(*rng.choice(moves)[:2])
        searches.append((puzzle, played.moves, rng.choice([1 << 23, 1 << 23, 1 << 17, 1])))

    deal()
    long = [*boards("hard"), *boards("many"), *boards("wide")][:: 1 if IS_LONG else 4]
    return searches + [(_as_in_javascript(it), [], size << 20) for it in long for size in (2, 8)]


def _as_in_javascript(puzzle):
    """JavaScript puts an object's numeric keys first, and the robots' order breaks ties."""
    names = sorted(puzzle.robots, key=lambda name: int(name) if name.isdigit() else 99)
    return puzzle.replace(robots={name: puzzle.robots[name] for name in names})


@cache
def random_results():
    results = [solve(p, after=after, max_memory=memory) for p, after, memory in random_searches()]
    assert {result.status for result in results} == {"solved", "no_solution", "gave_up"}
    assert {result.engine for result in results} == {"packed", "layered", "groups"}
    assert any(result.best for result in results)
    return json.loads(json.dumps([fields_of(result, FIELDS) for result in results]))


def check_random(results):
    """Everything but the time is as in Python, down to the moves and the number of states."""
    for search, result, expected in zip(random_searches(), results, random_results(), strict=True):
        assert result | _UNCOMPARED == expected | _UNCOMPARED, search


def crowd(**rules):
    """Nine robots, which is more than the engine for these rules takes."""
    return Puzzle(9, 3, {f"r{i}": (0, i) for i in range(9)}, (2, 0), "r0", **rules)
