"""Drawings of a player's moves, and the size of the terminal."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import (
    BENT,
    DEMO,
    GAME,
    fewer_examples,
    marked,
    wandered,
    whole_games,
)
from support import COMMAND, ENDLESS, ROOT, SAMPLE, ricochet

from ricochet_solver import PuzzleError, draw, dumps, parse, verify
from ricochet_solver.formats.moves import replay
from ricochet_solver.model.round import Round
from ricochet_solver.render.svg import draw_svg
from ricochet_solver.render.terminal import draw_text

SOLUTION = "2 right, 2 down, 1 up, 2 left, 1 down, 1 left"
UNSIZED = {key: value for key, value in os.environ.items() if key not in ("LINES", "COLUMNS")}


def drawn(*arguments, stdin=SAMPLE):
    return ricochet("draw", *arguments, stdin=stdin)


def summary(svg):
    return ElementTree.fromstring(svg)[0].text


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (SOLUTION, "Solved in 6 moves, as played"),
        (f"2 left, {SOLUTION}", "Solved in 7 moves, as played"),
        ("2 right", "Not solved: after 1 move, robot 1 is on (3, 3), not on the target (3, 1)"),
        ("2 right, 2 left, " * 3 + SOLUTION, "Not solved: it takes 12 moves, but the limit is 10"),
        ((), "Not solved: after 0 moves, robot 1 is on (3, 3), not on the target (3, 1)"),
    ],
)
def test_the_caption_says_whether_the_moves_solve_the_puzzle(moves, words):
    assert summary(draw(parse(SAMPLE), moves)).endswith(f"moves. {words}")


@fewer_examples
@given(whole_games(), st.integers(0, 6))
def test_a_drawing_calls_solved_just_what_verify_does(puzzle, length):
    moves = wandered(puzzle, length).moves
    assert ("Solved" in summary(draw(puzzle, moves))) == verify(puzzle, moves).valid


def test_a_move_that_cannot_be_made_is_not_drawn():
    with pytest.raises(PuzzleError, match="move 2"):
        draw(BENT, "green down, green up")
    status, output, errors = drawn("--after", "2 up")
    assert (status, output, errors.count("\n"), "move 1" in errors) == (2, "", 1, True)


def test_a_planners_move_that_goes_nowhere_keeps_its_number():
    game = Round(DEMO)
    game.move("red", "left", game.slide("red", "left"))
    assert len(marked(draw_svg(DEMO, played=game), "data-number")) == 1
    assert "1 (R) ← left  (2, 0)" in draw_text(DEMO, played=game, colour=False)


def test_show_goes_on_from_the_players_moves_as_a_hint_does():
    status, output, _ = drawn("--after", "1 up, 1 down", "--show")
    hint = ricochet("hint", "--level", 4, "--after", "1 up, 1 down", stdin=SAMPLE)[1]
    listed = sorted(re.findall(r"(\d) \((\d)\) . (\w+)", output))
    assert (status, "Shortest way from there: 6 moves, 8 in all" in output) == (0, True)
    assert "6: " + ", ".join(f"{robot} {way}" for _, robot, way in listed[2:]) == hint.strip()
    svg = drawn("--after", "1 up, 1 down", "--show", "-o", "-")[1]
    faded = [head.get("fill-opacity") is not None for head in marked(svg, "data-arrow")]
    assert faded == [True] * 2 + [False] * 6


def test_the_players_moves_count_against_the_limit():
    output = drawn("--after", "1 up, 1 down", "--show", "--limit", 7)[1]
    assert output.endswith("From there: NO SOLUTION (none is shorter than 6 moves)\n")


def test_nothing_follows_moves_that_solve_the_puzzle():
    assert drawn("--after", SOLUTION, "--show") == drawn("--after", SOLUTION)


def test_a_search_that_gives_up_still_draws_the_players_moves():
    status, svg, _ = drawn(
        "--after", "1 up", "--show", "--timeout", 0.05, "-o", "-", stdin=dumps(ENDLESS)
    )
    assert (status, len(marked(svg, "data-arrow"))) == (3, 1)
    assert "From there: GAVE UP" in summary(svg)


def test_a_drawn_solution_is_the_simplest():
    output = drawn("0635+40+29E9479E+14", "--show")[1]
    assert set(re.findall(r"\d \((\w)\)", output)) == {"R"}


def test_a_pipe_gets_the_roomy_drawing_whatever_size_it_inherits(monkeypatch):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "40")
    output = drawn(GAME)[1]
    assert output == draw_text(parse(GAME), colour=False) + "\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("lines", "variables", "is_roomy"),
    [(24, {}, False), (60, {}, True), (60, {"LINES": "24"}, False)],
)
def test_a_terminal_gets_the_drawing_that_fits_it(lines, variables, is_roomy):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (lines, 80))
    with subprocess.Popen([*COMMAND, "draw", GAME], stdout=theirs, env=UNSIZED | variables):
        os.close(theirs)
        output = b""
        with suppress(OSError):  # which is how Linux ends a terminal's output
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    assert (output.count(b"\n") < lines, "┏".encode() in output) == (True, is_roomy)


def test_the_docs_show_what_a_small_terminal_does():
    puzzle = parse(GAME)
    shown = draw_text(puzzle, played=replay(puzzle, "R→↑←↑←, B←↑→, R→↓"), colour=False, lines=23)
    assert shown in (ROOT / "docs" / "drawings.md").read_text(encoding="utf-8")
