import io
import textwrap

import pytest

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.text.puzzles import dumps, load, parse

DRAWN = """\
+---+---+---+---+
| r         | X |
+   +---+   +   +
|###  b         |
+---+---+---+---+
"""
PICTURE = DRAWN + "lead: red"
WALLS = [(0, 2, "right"), (0, 1, "down")]
PUZZLE = Puzzle(4, 2, {"red": (0, 0), "blue": (1, 1)}, (0, 3), "red", blocks=[(1, 0)], walls=WALLS)


def test_a_picture_is_written_as_it_is_read():
    assert parse(PICTURE) == PUZZLE
    assert dumps(PUZZLE, "picture") == PICTURE


@pytest.mark.parametrize(
    "text",
    [
        "+-+-+-+-+\n|r    |X|\n+ +-+ + +\n|# b    |\n+-+-+-+-+\nlead r",
        textwrap.indent(PICTURE, "\t "),
        PICTURE.upper(),
        PICTURE.replace("\n", "\n\n"),
        PICTURE.replace(" ", "\xa0").replace("-", "–"),
        f"Round 1\n```\n{PICTURE}\nlimit = none\n```\nThe end",
        "\n".join(f'"{line}",' for line in PICTURE.splitlines()),
    ],
)
def test_spellings_of_a_picture(text):
    assert parse(text) == PUZZLE


def test_settings():
    puzzle = parse(DRAWN + 'name: "No. 1: a #trap"\nrule: turn\nlimit: 7\nlead: any')
    assert puzzle == PUZZLE.replace(lead=None, limit=7, rule="turn")
    assert puzzle.name == '"No. 1: a #trap"'


@pytest.mark.parametrize(
    ("row", "lead"),
    [("| 2   1X|", "1"), ("| g   X |", "green"), ("| s   Xr|\n+---+---+\nlead: black", "silver")],
)
def test_the_lead(row, lead):
    assert parse(f"+---+---+\n{row}" + "\n+---+---+" * ("\n" not in row)).lead == lead


def test_a_wall_across_the_board_is_not_its_bottom():
    assert parse("+-+\n|1|\n+-+\n|X|\n+-+").walls == ((0, 0, "down"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DRAWN, "line 1: the picture names no lead"),
        (DRAWN + "lead: green", "line 6: the lead must be any or one of red, blue"),
        (PICTURE + "\nlead: blue", "line 7: the picture's lead is given twice"),
        (PICTURE + "\nlimt: 3", "line 7: unknown setting 'limt'"),
        (PICTURE + "\nlimit: few", "line 7: limit must be a whole number"),
        ("limit: 3\n" + PICTURE, "line 1: 'limit: 3' must come after the picture"),
        (f"{PICTURE}\n\nlimit: 3\n{PICTURE}", "line 8: expected a picture's top line"),
        (PICTURE.replace("| r ", "| q "), r"line 2: cell \[0, 0\] has 'q'"),
        (PICTURE.replace("| r ", "|rg "), r"line 2: cell \[0, 0\] has two robots"),
        (PICTURE.replace("| r ", "|#r "), r"line 2: cell \[0, 0\] has '#'"),
        (PICTURE.replace("| r  ", "|   r"), "line 2: 'r' is on the right edge"),
        (PICTURE.replace("| r ", "| r"), "line 2: the line has 16 characters, but .* has 17"),
        (PICTURE.replace("r    ", "r\t"), "line 2: a tab"),
        (PICTURE.replace(" b ", " r "), "line 4: robot r is in both"),
        (PICTURE.replace("+   +---", "+   +-- "), r"line 3: under cell \[0, 1\]"),
        (PICTURE.replace("X", " "), "line 1: the picture has no target"),
        (DRAWN[:-18], "line 4: the picture ends without a bottom line"),
        ("+-+--+", "line 1: .* not evenly spaced"),
        ("+-" * 129 + "+", "width is 129"),
        ("+-+\n" + "| |\n+ +\n" * 129, "line 258: height is 129"),
    ],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        list(load(io.StringIO(text)))
