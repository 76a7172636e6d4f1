import io
import textwrap
from urllib.parse import parse_qs, quote, quote_plus, urlsplit

import pytest
from support import SAMPLE, outside

from ricochet_solver import Puzzle, PuzzleError, dumps, load, parse, solve

WALLS = [(1, 2, "up"), (0, 1, "left")]
PUZZLE = Puzzle(3, 2, {"red": (1, 0), "blue": (0, 2)}, (1, 2), "red", walls=WALLS)
LEVEL = "board:3,2;\nh2,1;\nv1,0;\ntr2,1;\nrr0,1;\nrb2,0;"
SAVE = """#MAPNAME:Hall;SOLUTIONS:0R;SIZE:3,2;TIME:5;MOVES:0
WIDTH:3;
HEIGHT:2;
0,0,1
1,0,2:0
tr2,1;
h0,0;h2,1;h2,2;v1,0;v3,1;
rr0,1;rb2,0;"""
SHARED = (
    "name:Hall;num_moves:1;solution:board:3,2;"
    "\nrobot_pink0,1;\nrobot_blue2,0;\ntarget_pink2,1;\nmh2,1;\nmv1,0;"
)
LINK = "https://example.org/share_map?data=" + quote_plus(SHARED)
IST = "4\nY 4 2\nG 4 4\nB 1 4\nR 2 1\nB 3 2\n2\n1 1 r\n4 3 u"
IST_ROBOTS = {"yellow": (3, 1), "green": (3, 3), "blue": (0, 3), "red": (1, 0)}
IST_PUZZLE = Puzzle(4, 4, IST_ROBOTS, (2, 1), "blue", walls=[(0, 0, "right"), (3, 2, "up")])


@pytest.mark.parametrize("format", ["roboyard", "ist"])
def test_other_peoples_files_give_their_answers_alone_and_joined(format):
    folder = outside(format)
    answers = dict(map(str.split, (folder / "answers").read_text().splitlines()))
    puzzles = [parse((folder / name).read_bytes()) for name in answers]
    assert [str(solve(puzzle).length) for puzzle in puzzles] == list(answers.values())
    joined = b"\n".join((folder / name).read_bytes() for name in answers)
    assert list(load(io.BytesIO(joined))) == puzzles


def test_a_level_is_written_with_its_border():
    walls = "h0,0;h0,2;h1,0;h1,2;h2,0;h2,1;h2,2;v0,0;v0,1;v1,0;v3,0;v3,1;"
    written = f"board:3,2;{walls}tr2,1;rr0,1;rb2,0;"
    assert dumps(PUZZLE, "roboyard") == written.replace(";", ";\n").strip()


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        LEVEL.replace("\n", ""),
        LEVEL.replace(";", ""),
        LEVEL.upper().replace(",", ", "),
        LEVEL.replace(",", "\t"),
        "\n".join(reversed(LEVEL.split())),
        "\n".join(f'"{line}",,' for line in LEVEL.split()),
        f"Level 3, 4 robots\n# h1,1;\n```\n{LEVEL} # h1,1;\n```\nThe end",
        f"{LEVEL}\nh2,1;h0,2;v3,0;\nsolution:rE; bN\nnum_moves:1",
        "roboyard://open?data=" + quote(LEVEL),
    ],
    ids=range(10),
)
def test_spellings_of_a_level(text):
    assert parse(text) == parse(text, format="roboyard") == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        SAVE,
        SHARED,
        LINK,
        f"Try [this]({LINK}).",
        textwrap.fill(LINK, 40),
        textwrap.fill(LINK, len(LINK) - 1) + "\nThanks",
        "https://example.org/auto-login?token=1&redirect=" + quote_plus(LINK[19:]),
        f"https://example.org/open?data={quote_plus(LEVEL)}&name=Hall&difficulty=1",
        "https://example.org/open?data=" + quote_plus(LEVEL + "&name=Hall&difficulty=1"),
    ],
    ids=range(9),
)
def test_saved_games_and_links_hold_a_level_and_its_name(text):
    found = list(load(io.StringIO(f"{text}\n{text}\n{LEVEL}")))
    assert (found, [puzzle.name for puzzle in found]) == ([PUZZLE] * 3, ["Hall", "Hall", None])


@pytest.mark.parametrize("first", [LEVEL, LEVEL + "\nnum_moves:1", SAVE])
def test_files_may_be_joined_without_a_line_end(first):
    assert list(load(io.StringIO(first + LEVEL + SAVE))) == [PUZZLE] * 3


def test_several_targets_must_all_be_met():
    assert parse(LEVEL + "tb1,1;") == PUZZLE.replace(also={"blue": (1, 1)})
    vortex = PUZZLE.replace(lead=None, target=(0, 0), also={"red": (1, 2)})
    assert parse(LEVEL + "tm0,0;") == parse(dumps(vortex, "roboyard")) == vortex


@pytest.mark.parametrize("title", ["Board: 5, 4", "v1,2 of the task", "Width: 5; height 4"])
def test_a_title_that_is_like_one_token_is_still_a_title(title):
    assert parse(f"{title}\n{SAMPLE}") == parse(SAMPLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEVEL.replace("board", "bord"), "line 2: the level has no size"),
        (LEVEL.replace("3,2", "300,2"), "line 1: width is 300"),
        (LEVEL.replace("v1,0", "v4,0"), "line 3: v4,0 is off the board"),
        (LEVEL.replace("rb2,0", "rb3,0"), "line 6: rb3,0 is off the board"),
        (LEVEL.replace("v1,0", "v1"), "line 3: expected a token .* not 'v1'"),
        (LEVEL.replace("v1,0", "w1,0"), "line 3: expected a token"),
        (LEVEL.replace("v1,0", "é é,0"), "line 3: expected a token"),
        (LEVEL.replace("v1,0", "vl,0"), "line 3: expected a token"),
        (LEVEL.replace("v1,0", "v1,0,1"), "line 3: expected a token"),
        (LEVEL.replace("v1,0", "v1.5,0"), "line 3: expected a token"),
        (LEVEL.replace("rb", "rm"), "line 6: rm2,0 has no known colour"),
        (LEVEL.replace("rb", "rr"), "line 6: rr2,0 is a second red robot"),
        (LEVEL + "\ntr1,1;", "line 7: tr1,1 is a second red target"),
        (LEVEL.replace("tr", "tg"), "line 1: the target's robot 'green' is not one of"),
        (LEVEL.replace("tr2,1;", ""), "line 1: the level has no target"),
        (SAVE + "\nWALLS:\nH,1,1", "line 9: expected a token .* not 'WALLS:'"),
        (LINK[:-3], "line 1: the link is cut short"),
        (IST.replace("4\n", "129\n", 1), "line 1: the side is 129"),
        (IST.replace("G 4 4", "G 5 4"), "line 3: the row of green is 5, but must be from 1 to 4"),
        (IST.replace("G 4 4", "P 4 4"), "line 3: a robot's colour must be one of r, g, b, y"),
        (IST.replace("G 4 4\n", ""), "line 5: blue comes twice"),
        (IST.replace("G 4 4", "G 4 2"), "are both on"),
        (IST.replace("3 u", "3 n"), "line 9: the side of wall 2 must be one of u, d, l, r"),
        (IST.replace("\n2\n", "\n3\n"), "line 9: the input ends before the row of wall 3"),
        (IST.replace("\n2\n", "\n1\n"), "line 9: there are more walls than the stated 1"),
    ],
    ids=lambda value: value[-20:],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        next(load(io.StringIO(text)))


@pytest.mark.parametrize(
    "text",
    [
        IST,
        IST.swapcase().replace("\n", "\r\n\r\n"),
        IST.replace("\n", " "),
        IST.replace(" ", ",").replace("\n", ",,\n"),
        f"Instance 1\n{IST}  # the last wall\nThe end",
    ],
    ids=range(5),
)
def test_spellings_of_an_instance(text):
    assert list(load(io.StringIO(f"{text}\n{text}"))) == [IST_PUZZLE] * 2


def test_ist_is_only_read():
    with pytest.raises(PuzzleError, match="can be read, but not written"):
        dumps(IST_PUZZLE, "ist")


def test_a_share_link_has_what_the_app_imports():
    puzzle = PUZZLE.replace(height=3, lead=None, also={"red": (2, 2)}, name="A & B; no. 1.")
    link = dumps(puzzle, "roboyard-link")
    query = parse_qs(urlsplit(link).query)
    tokens = query["data"][0].split(";")
    assert link.startswith("https://roboyard.z11.de/open?data=")
    assert {"board:3,3", "mh2,1", "mv1,0", "mv3,2", "robot_blue2,0", "target_multi2,1"} < {*tokens}
    assert (parse(link), parse(link).name, query["name"]) == (puzzle, puzzle.name, [puzzle.name])
    with pytest.raises(PuzzleError, match="a side under 3 or over 64"):
        dumps(PUZZLE, "roboyard-link")
