import io
import textwrap

import pytest

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.formats import dumps, load, parse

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


BENT = """\
+---+---+---+---+
| /g|r\\  X/r  \\7|
+---+---+---+---+
| g   b       \\ |
+---+---+---+---+
lead: red
also: green@1,2 blue@1,0
rebound: no"""
SLANTS = [(0, 0, "/", "green"), (0, 1, "\\", None), (0, 2, "/", "red"), (0, 3, "\\", "7")]
BENT_PUZZLE = Puzzle(
    4,
    2,
    {"red": (0, 1), "green": (1, 0), "blue": (1, 1)},
    (0, 2),
    "red",
    walls=[(0, 0, "right"), *((0, column, "down") for column in range(4))],
    diagonals=[*SLANTS, (1, 3, "\\", None)],
    also={"green": (1, 2), "blue": (1, 0)},
    rebound=False,
)


def test_diagonals_further_targets_and_rebounds_are_written_as_they_are_read():
    assert (parse(BENT), dumps(BENT_PUZZLE, "picture")) == (BENT_PUZZLE, BENT)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("also: green@1,2 blue@1,0", "ALSO = G@1,2\nalso b @ [1, 0]"),
        ("green@1,2 blue", "g@1,2, b"),
        ("rebound: no", "\nRebound: false"),
        ("rebound: no", "rebound no\nAlso worth a try\n"),
        ("X/r", "/RX"),
        ("r\\ ", "\\ r"),
    ],
)
def test_spellings_of_the_further_rules(old, new):
    assert parse(BENT.replace(old, new)) == BENT_PUZZLE


@pytest.mark.parametrize("title", ["Rebound trap", "\nRebound: a trap", "\nAlso: try this"])
def test_a_title_may_start_like_a_further_rule(title):
    assert (
        list(load(io.StringIO(f"{title}\n{PICTURE}\n{title}\n{PICTURE}\n{title}"))) == [PUZZLE] * 2
    )


def test_cells_widen_for_a_robot_on_a_target_on_a_diagonal():
    puzzle = Puzzle(2, 1, {"1": (0, 0)}, (0, 0), "1", diagonals=[(0, 0, "/", "1")], blocks=[(0, 1)])
    assert dumps(puzzle, "picture").splitlines()[1] == "|1X/1 ####|"
    assert parse(dumps(puzzle, "picture")) == puzzle


@pytest.mark.parametrize(
    ("robots", "named", "written"),
    [
        (["a", "b"], "b", "2"),
        (["a", "b"], "2", None),
        (["a", "b"], "green", "green"),
        (["2", "a"], "2", "1"),
        (["red", "black"], "black", "silver"),
        (["red", "black"], "silver", "silver"),
        (["red", "blue"], "pink", None),
    ],
)
def test_a_diagonal_follows_its_robot_to_a_new_name(robots, named, written):
    placed = dict(zip(robots, [(0, 0), (0, 1)], strict=True))
    puzzle = Puzzle(4, 1, placed, (0, 3), None, diagonals=[(0, 2, "/", named)])
    assert parse(dumps(puzzle, "picture")).diagonals == ((0, 2, "/", written),)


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
        (BENT.replace(" /g", "//g"), r"line 2: cell \[0, 0\] has two diagonals"),
        (BENT.replace(" /g", "#/ "), r"line 2: cell \[0, 0\] has '#'"),
        (BENT.replace("green@", "y@"), "line 7: also: a robot must be one of red, green, blue"),
        (BENT.replace("@1,2", "@1"), "line 7: also: expected ROBOT@ROW,COL"),
        (BENT.replace("blue@", "g@"), "line 7: also: 'green' has two targets"),
        (BENT.replace("blue@", "r@"), "line 1: also: 'red' is the lead"),
        (BENT.replace(": no", ": maybe"), "line 8: rebound must be yes or no"),
        (BENT.replace("rebound", "rebounds"), "line 8: unknown setting 'rebounds'"),
        ("rebound: no\n" + PICTURE, "line 1: 'rebound: no' must come after the picture"),
        ("also: b@0,1\n" + PICTURE, "line 1: 'also: b@0,1' must come after the picture"),
        (DRAWN[:-18], "line 4: the picture ends without a bottom line"),
        ("+-+--+", "line 1: .* not evenly spaced"),
        ("+-" * 129 + "+", "width is 129"),
        ("+-+\n" + "| |\n+ +\n" * 129, "line 258: height is 129"),
    ],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        list(load(io.StringIO(text)))
