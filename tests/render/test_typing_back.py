"""What a drawing calls a robot can be typed back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import wandered
from support import DIRECTIONS

from ricochet_solver import Puzzle, play, verify
from ricochet_solver.render.looks import GAME_COLOURS
from ricochet_solver.render.scene import Scene
from ricochet_solver.render.terminal import draw_text

NAMES = st.text(min_size=1, max_size=3) | st.sampled_from(
    [*GAME_COLOURS, "Red", "Black", "rose", "kate", "r", "k", "K", "X", "up", "1", "r1", "robot-1"]
)


@given(st.lists(NAMES, min_size=1, max_size=8, unique=True), st.sampled_from(DIRECTIONS))
def test_verify_takes_what_a_drawing_calls_a_robot(names, direction):
    robots = {name: (i + 1, i + 1) for i, name in enumerate(names)}
    puzzle = Puzzle(10, 10, robots, (0, 0), None)
    for name, look in Scene(puzzle).looks.items():
        expected = dict(play(puzzle, [(name, direction)]).robots)
        for label in {look.letter, look.name}:
            if not label.endswith("…"):
                assert verify(puzzle, f"{label} {direction}").robots == expected, label


@pytest.mark.parametrize(
    "names", [["red", "blue", "black"], ["1", "2", "3"], ["red", "rose", "up"], ["u", "d", "l"]]
)
def test_the_packed_list_of_moves_can_be_typed_back(names):
    puzzle = Puzzle(16, 16, {name: (i + 1, i + 1) for i, name in enumerate(names)}, (9, 9), None)
    result = wandered(puzzle, 12)
    listed = draw_text(puzzle, result, colour=False, lines=30).partition("12 moves.")[2]
    assert play(puzzle, listed) == play(puzzle, result.moves)
