"""A puzzle that uses no newer rule is written as release 1.0.0 wrote it, or refused as it was."""

import contextlib
import functools
import hashlib

import pytest
from support import CASES

from ricochet_solver import PuzzleError, dumps, load

# By 1.0.0: how many of the puzzles it wrote, and the start of the SHA-256 of all that text.
RELEASED = {
    "contest": (29, "95e044a3adf8281b"),
    "grid": (119, "48dd3a8d6fdbb5a0"),
    "picture": (2034, "378644cce7f6f49b"),
    "id": (400, "a00d032338c15d34"),
    "json": (2034, "ccb6cadd42efac4a"),
    "asp": (482, "e6cf83cb27faeefa"),
    "pddl": (918, "f6be44ea23a42bda"),
}


@functools.cache
def puzzles_in(name):
    return list(load(CASES / name))


def written(format):
    """The releases wrote an ID only for the plain rule, and the turn rule only in two formats."""
    for name in ("boards/rules.jsonl", "boards/game5.jsonl", "contest/traps.txt"):
        for puzzle in puzzles_in(name):
            if puzzle.rule == "turn" and format not in ("picture", "json"):
                continue
            puzzle = puzzle.replace(rule="turn") if format == "id" else puzzle
            for variant in (puzzle, puzzle.replace(limit=None)):
                with contextlib.suppress(PuzzleError):
                    yield dumps(variant, format)


def summary(format):
    texts = list(written(format))
    return len(texts), hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


@pytest.mark.parametrize("format", RELEASED)
def test_every_byte_is_the_same(format):
    assert summary(format) == RELEASED[format]
