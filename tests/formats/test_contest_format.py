import io

import pytest
from support import CASES, SAMPLE

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.formats import dumps, load, parse, read_drafts

PUZZLE = Puzzle(
    5, 4, {"1": (3, 3), "2": (0, 1)}, (3, 1), "1", blocks=[(1, 3), (2, 0), (2, 1), (2, 2)], limit=10
)
CASE = "2 5 4 10\n.2...\n...W.\nWWW..\n.X.1.\n"
REFUSED = {
    "empty": (1, "holds no puzzle"),
    "huge-board": (1, "width is 1000000000, but must be from 1 to 128"),
    "letter-in-header": (1, "limit must be a whole number, not '1O'"),
    "long-row": (4, "row 3 has 6 cells, but the header on line 1 says the width is 5"),
    "missing-row": (4, "ends after 3 rows, but the header on line 1 says the height is 4"),
    "negative-limit": (1, "limit is -1"),
    "no-robot-1": (1, "no robot 1"),
    "no-target": (1, "no target"),
    "ragged-rows-same-total": (3, "row 2 has 4 cells"),
    "robot-count-differs": (1, "says 3 robots, but the board has 2"),
    "same-robot-twice": (5, "second robot 1"),
    "short-row": (4, "row 3 has 4 cells"),
    "three-number-header": (1, "there is no limit, only 3 numbers"),
    "two-targets": (2, "second target"),
    "unknown-mark": (3, "row 2 has the unknown mark 'Q'"),
    "width-and-height-swapped": (2, "width and the height swapped"),
}


def files(kind):
    return pytest.mark.parametrize(
        "path", sorted((CASES / "forms" / kind).iterdir()), ids=lambda path: path.stem
    )


@files("accepted")
def test_the_sample_as_people_save_it(path):
    assert list(load(path)) == [PUZZLE]


@files("refused")
def test_a_broken_file_is_refused_with_its_line_and_fault(path):
    line, cause = REFUSED[path.stem]
    with pytest.raises(PuzzleError, match=cause) as caught:
        next(load(path))
    assert str(caught.value).startswith(f"{path}:{line}: ")


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        " ".join(SAMPLE.split()[:4] + list("".join(SAMPLE.split()[4:]))),
        "2 5 4 10\n.2... ...W.\nWWW.. .X.1.",
        "2 5\n\n4 10\n" + CASE[9:],
        "2 # robots\n5 # width\n4\n10 // limit\n" + CASE[9:],
        "2.0,5.0,4.0,10.0\n" + CASE[9:],
        "2 5 4 10\n.2... # a helper\n# the middle\n...W.\nWWW..\n.X.1. # 6",
        "2;5;4;10\n.;2;.;.;.\n.;.;.;W;.\n;;;;\nW;W;W;.;.\n.;X;.;1;.",
        ";2;5;4;10\n;.2...\n;...W.\n;WWW..\n;.X.1.",
        '"2","5","4","10"\n".2..."\n“...W.”\n\'WWW..\'\n".X.1."',
        "|2|5|4|10| |\n|-|-|-|-|-|\n|.|2|.|.|.|\n|.|.|.|W|.|\n|W|W|W|.|.|\n|.|X|.|1|.|",
        '[2, 5, 4, 10, [".2...", "...W.", "WWW..", ".X.1."]]',
        "２\u3000５\u3000４\u3000１０\n．２．．．\n···Ｗ·\nWW\u200bW‥\n.×.1.",
        f"Sample:\n```text\n{CASE}```\n",
        f"`{SAMPLE}`",
        CASE.replace(" ", "\t") + "\0\0",
    ],
)
def test_other_spellings_of_the_sample(text):
    assert parse(text) == PUZZLE


@pytest.mark.parametrize(
    "title",
    [
        *["Case 2", "Case #2:", "n w h l", "Test", "E", "Ex.1", "No. 1", "Grid 1", "Input:-"],
        *["# 1 2 3 4", "#1", "## Sample", "// 5 more", "% note", "; note", "-- two", "====="],
        *["**Sample 2**", "[Input]", '"Sample",,,', "Date 2024-01-02 12:30", "sample01.txt"],
        *[
            "入力例 1",
            "ひとつめのもんだい",
            "Пример",
            "C++ 17",
            "see the book (page 3).",
            "Rule: robots slide",
        ],
    ],
)
def test_titles_are_skipped(title):
    found = read_drafts(io.StringIO(f"{title}\n{CASE}{title}\n{CASE}{title}"), None)
    assert list(found) == [(2, PUZZLE), (8, PUZZLE)]


@pytest.mark.parametrize(
    "extra",
    [
        *["WWW..", "X....", "WWWWW", "w . . . .", "WWQ..", "WWQWW", "Q....", ".....", "#...."],
        *["6", "2nd case", "l 3 1 10 1X.", "limit: 5", "A765+42+2E21BD0F+93"],
    ],
)
def test_a_broken_line_after_a_case_is_not_a_title(extra):
    found = load(io.StringIO(f"{CASE}{extra}\n"))
    assert next(found) == PUZZLE
    with pytest.raises(PuzzleError, match=r"^line 6: expected a header of 4 numbers"):
        next(found)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 4 9\n1 . . .\n. . . X", "line 2: row 1 has 4 cells"),
        ("1 4 2 9 1. .. .. .X", "line 1: row 1 has 2 cells"),
        ("1 3 2 9\n1 .\n. . . X", "line 2: row 1 has 2 cells"),
        ("1 3 2 9\n1.X\n1 3 1 9\n1.X", "line 3: a new case starts after 1 row"),
        ("2\n1 3 1 9\n1.X\n1 3 1 9\n1.X", "line 1: .* number of cases"),
        ("2 3 1 9\n13X", "line 1: the header says 2 robots, numbered from 1"),
        ("3 4 5 6\n1...\n...X", "line 3: the input ends after 2 rows"),
        ("2 S 4 10\n.2...", "line 1: the header's width must be a whole number, not 'S'"),
        ("5 4\n.2...", "line 1: .* there is no height, only 2 numbers"),
        ("1 3 1 9\n1#X", "line 2: row 1 has the unknown mark '#'"),
        ("1 3 1 9\n1ßX", r"line 2: .* \(U\+00DF\)"),
        ("0 3 1 9\n..X", "at least 1 robot"),
        ("33 9 9 9", "the limit is 32"),
        ("10 20 20 9", "the contest format has marks for only 9"),
        ("1 3 1 1000001\n1.X", "from 0 to 1,000,000"),
        ("1 3 1 " + "9" * 5000, "past the limit"),
    ],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse(text)


@pytest.mark.parametrize(("side", "robots", "limit"), [(20, 5, 30), (16, 8, 0), (128, 1, 10**6)])
def test_cases_beyond_the_statements_bounds(side, robots, limit):
    cells = {str(number + 1): (1, number) for number in range(robots)}
    puzzle = Puzzle(side, side, cells, (side - 1, 2), "1", blocks=[(0, 3)], limit=limit)
    assert parse(dumps(puzzle, "contest") + "\n") == puzzle


@pytest.mark.parametrize("name", ["full", "mixed", "traps"])
def test_the_fast_path_and_the_careful_path_agree(name):
    text = (CASES / "contest" / f"{name}.txt").read_text()
    clean, one_line = (list(load(io.StringIO(form))) for form in (text, text.replace("\n", " ")))
    assert clean == one_line
    assert [list(p.robots) for p in clean] == [list(p.robots) for p in one_line]
    assert "".join(dumps(puzzle, "contest") + "\n" for puzzle in clean) == text
