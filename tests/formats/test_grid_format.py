import io
import itertools
import json

import pytest

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.formats import load, parse, read_drafts

PUZZLE = Puzzle(3, 2, {"1": (0, 2)}, (1, 0), "1", blocks=[(0, 0)])


@pytest.mark.parametrize(
    "text",
    [
        "W.1\nX..",
        "w . 1\nx . .",
        "W.1 X..",
        "D.R\nG..",
        "Grid 1\n---\nd.r\ng..\nThe end",
        "| W | . | 1 |\n|---|---|---|\n| X | . | . |",
        '["D.R", "G.."]',
        '{"D.R", "G.."}',
        'String[] board = {"D.R",\n"G.."};',
        "board = ['D.R',\n         'G..']",
        "board = [\n  'D.R',  # the top\n  'G..',\n]",
        '[["D", ".", "R"], ["G", ".", "."]]',
        json.dumps([list("D.R"), list("G..")], indent=2),
        json.dumps(["D.R", "G.."], indent=2),
    ],
)
def test_spellings_of_a_grid(text):
    assert parse(text) == PUZZLE


def test_blank_lines_and_titles_part_grids():
    text = "W.1\nX..\n\n\nD.R\nG..\nNext\nW.1\nX..\n# another\nW.1\nX.."
    assert list(read_drafts(io.StringIO(text), None)) == [(line, PUZZLE) for line in (1, 5, 8, 11)]


@pytest.mark.parametrize(
    ("text", "size", "limit"),
    [
        ("12\nX.", (2, 2), None),
        ("1234\n..X.", (4, 2), None),
        ("1 2 3 4\n. . X .", (4, 2), None),
        ("1\n2\n3\n4\nX", (1, 5), None),
        ("12 34 56 X.", (2, 4), None),
        ("2 1 3 4\n. . X .\nThe end", (4, 2), None),
        ("2 1 3 4\n1\n2\nX", (1, 3), 4),
        ("2\n1\n3\n4\nX\n1\n2", (1, 3), 4),
        ("2 4 1 3\n1 2 X .", (4, 1), 3),
        ("2 4 1 3\n\n1 2 X .", (4, 1), 3),
        ("2 4 1 3 1 2 X .", (4, 1), 3),
    ],
)
def test_a_row_of_robots_is_told_from_a_header(text, size, limit):
    puzzle = parse(text)
    assert ((puzzle.width, puzzle.height), puzzle.limit) == (size, limit)


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_every_small_grid_is_recognised(width, gap):
    for cells in itertools.permutations("123X.W"):
        rows = [gap.join(cells[at : at + width]) for at in range(0, 6, width)]
        assert parse("\n".join(rows)).target == divmod(cells.index("X"), width)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Q..\n1.X", "line 1: row 1 has the unknown mark 'Q'"),
        ("WQW\n1.X", "line 1: row 1 has the unknown mark 'Q'"),
        ("OO..\n1..X", "line 1: row 1 has the unknown mark 'O'"),
        ("#..\n1.X", "line 1: row 1 has the unknown mark '#'"),
        ("1.X\nOOO", "line 2: row 2 has the unknown mark 'O'"),
        ("1.X\n###\n...", "line 2: row 2 has the unknown mark '#'"),
        ("1.X\n..", "line 2: row 2 has 2 cells, but row 1 has 3"),
        ("12\nX..", "line 2: row 2 has 3 cells, but row 1 has 2"),
        ("1. ..\n.. .X", "line 1: row 1 has gaps"),
        ("R.W\nG..", "line 1: row 1 has the unknown mark 'W'"),
        ("R..\nG.R", "line 2: the grid has 2 robots"),
        ("R..\nD..", "line 1: the grid has 0 goals"),
        ("1..\n\n..X", "line 1: the board has no target"),
        ("2.X", "no robot 1"),
        ("1X" + "." * 127, "line 1: the grid is past the limit"),
        ("1\nX\n" + ".\n" * 127, "line 129: the grid is past the limit"),
        ("1.X\nlimit: 3", "line 2: "),
    ],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        list(load(io.StringIO(text)))
