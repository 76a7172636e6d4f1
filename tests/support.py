"""Case files and random puzzles for all the tests."""

import os
from pathlib import Path

import pytest
from hypothesis import strategies as st

from ricochet_solver import Puzzle

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
OUTSIDE = ROOT.parent / "shared" / "cases" / "outside"
SAMPLE = "2 5 4 10 .2... ...W. WWW.. .X.1."
DIRECTIONS = ("up", "right", "down", "left")


def outside(folder):
    """A folder of other people's cases, which the project does not ship."""
    if not (OUTSIDE / folder).is_dir():
        reason = f"../shared/cases/outside/{folder} is absent"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return OUTSIDE / folder


@st.composite
def puzzles(draw, sides=(1, 6), robots=(1, 4), rules=("plain", "turn"), vortex=True, limits=True):
    """Random puzzles. The board comes from a drawn seed, as drawn lists make few hard puzzles."""
    rng = draw(st.randoms(use_true_random=True))
    width, height = rng.randint(*sides), rng.randint(*sides)
    cells = [(row, column) for row in range(height) for column in range(width)]
    rng.shuffle(cells)
    count = min(rng.randint(*robots), len(cells))
    blocks = cells[count : count + int((len(cells) - count) * rng.choice([0, 0.05, 0.1, 0.25]))]
    walls = [
        (*rng.choice(cells), rng.choice(DIRECTIONS))
        for _ in range(int(len(cells) * rng.choice([0, 0.1, 0.2, 0.5])))
    ]
    names = [str(number + 1) for number in range(count)]
    return Puzzle(
        width,
        height,
        robots=dict(zip(names, cells, strict=False)),
        target=rng.choice(cells[:count] + cells[count + len(blocks) :]),
        lead=None if vortex and rng.random() < 0.25 else rng.choice(names),
        blocks=blocks,
        walls=walls,
        limit=rng.randint(0, 8) if limits and rng.random() < 0.25 else None,
        rule=rng.choice(rules),
    )
