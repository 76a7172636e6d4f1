"""What holds for every format: round trips, refusals to lose anything, and fuzz."""

import contextlib
import io
import random
import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, SAMPLE, puzzles

from ricochet_solver import Puzzle, PuzzleError, formats
from ricochet_solver.formats import FORMATS, dumps, load, parse, write_all

PUZZLE = parse(SAMPLE)
GAME = parse("0765+42+2E21BD0F+93")
PAGE = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(rf"^```({'|'.join(FORMATS)})\n(.*?)^```", PAGE, re.M | re.S)


def read_back(originals, format):
    return list(load(io.StringIO("".join(write_all(originals, format)))))


@pytest.mark.parametrize("format", ["json", "picture"])
@given(puzzle=puzzles(robots=(1, 8)), name=st.none() | st.text())
def test_json_and_picture_hold_every_puzzle(format, puzzle, name):
    first, second = read_back([puzzle.replace(name=name), GAME], format)
    assert (first, second) == (puzzle, GAME)
    assert first.name == name or (format == "picture" and first.name is None)


@pytest.mark.parametrize("format", ["contest", "grid"])
@given(puzzle=puzzles(robots=(1, 8), rules=["plain"]), limit=st.integers(0, 12))
def test_rows_hold_boards_of_blocks(format, puzzle, limit):
    puzzle = puzzle.replace(walls=(), lead="1", limit=limit if format == "contest" else None)
    if puzzle.target not in puzzle.robots.values():
        assert read_back([puzzle] * 2, format) == [puzzle] * 2


@given(st.randoms(use_true_random=True))
def test_an_id_holds_every_deal(rng):
    count = rng.randint(1, 5)
    cells = rng.sample(sorted(set(range(256)) - {0x77, 0x78, 0x87, 0x88}), count)
    lead = rng.choice([*range(count), 15])
    text = f"{rng.getrandbits(16):04X}+{count}{lead:X}+{bytes(cells).hex()}+{cells[-1]:02X}"
    assert dumps(parse(text), "id") == text.upper()


@pytest.mark.parametrize("format", ["asp", "pddl"])
@given(puzzle=puzzles(rules=["plain"], vortex=False, limits=False))
def test_planning_formats_are_recognised_and_hold_square_boards_of_walls(format, puzzle):
    side = max(puzzle.width, puzzle.height)
    puzzle = puzzle.replace(width=side, height=side, blocks=())
    (back,) = read_back([puzzle], format)
    assert (back.walls, back.target) == (puzzle.walls, puzzle.target)
    assert back.robots[back.lead] == puzzle.robots[puzzle.lead]
    assert set(back.robots.values()) == set(puzzle.robots.values())


def test_robots_are_renamed_in_order_with_the_lead_first_in_rows():
    puzzle = Puzzle(4, 1, {"a": (0, 0), "\x1b": (0, 1), "c": (0, 2)}, (0, 3), "\x1b", limit=3)
    assert dumps(puzzle, "contest") == "3 4 1 3\n213X"
    assert dumps(puzzle, "picture").splitlines()[1::2] == ["| 1   2   3   X |", "lead: 2"]


@pytest.mark.parametrize("format", ["json", "picture"])
def test_names_send_no_control_codes(format):
    text = dumps(PUZZLE.replace(name="a\x1b[2J\x7f\x9b\nlimit: 1\u202e"), format)
    assert text.replace("\n", "").isprintable()
    assert parse(text) == PUZZLE


@pytest.mark.parametrize(
    ("format", "puzzle", "message"),
    [
        ("contest", PUZZLE.replace(limit=None), "needs a limit"),
        ("contest", PUZZLE.replace(walls=[(0, 0, "right")]), "thin walls"),
        ("contest", PUZZLE.replace(lead=None), "any robot"),
        ("contest", PUZZLE.replace(rule="turn"), "turn rule: drop it with --rule plain"),
        ("contest", PUZZLE.replace(target=(0, 1)), "stands on the target"),
        ("grid", PUZZLE, "a move limit"),
        ("id", PUZZLE.replace(limit=None), "not made of the game's tiles"),
        ("id", GAME.replace(walls=[*GAME.walls, (0, 0, "down")]), "not made of"),
        ("id", GAME.replace(limit=5), "a move limit"),
        (
            "id",
            GAME.replace(rule="plain", target=(11, 0)),
            "plain rule: .* --rule turn",
        ),
        ("id", GAME.replace(robots={str(n): (0, n) for n in range(6)}, lead=None), "5 robots"),
        ("json", PUZZLE.replace(meta={1}), "meta"),
        ("xml", PUZZLE, "no format 'xml'"),
    ],
)
def test_what_a_format_cannot_hold_is_an_error(format, puzzle, message):
    with pytest.raises(PuzzleError, match=message):
        dumps(puzzle, format)


def test_asp_holds_one_puzzle():
    pieces = write_all([GAME, GAME], "asp")
    assert next(pieces).endswith("\n")
    with pytest.raises(PuzzleError, match="--case"):
        next(pieces)


def test_parse_takes_exactly_one_puzzle():
    with pytest.raises(PuzzleError, match="line 2: a second puzzle"):
        parse(f"{SAMPLE}\n{SAMPLE}")


def test_a_given_format_overrides_detection():
    with pytest.raises(PuzzleError, match="line 2: expected a puzzle as a JSON object"):
        parse(f"Title\n{SAMPLE}", format="json")


def test_load_leaves_open_a_file_that_it_was_given(tmp_path):
    path = tmp_path / "cases.txt"
    path.write_text(f"{SAMPLE}\n3")
    with path.open() as file:
        with pytest.raises(PuzzleError, match=r"cases\.txt:2: "):
            list(load(file))
        assert not file.closed


@pytest.mark.parametrize(
    ("text", "format"),
    [
        *[(text, "asp") for text in ["dim(0..4).", "dim (0).", "#const n=4.", "%* 1 *%", ":- a."]],
        *[(text, "asp") for text in ["robot(red).", "a :- b.", "1 { go(R) } 1.", "{ a }.", "f(1,"]],
        *[(text, "pddl") for text in ["(define (problem p)", "( DEFINE", "(", ";; 16\n(define"]],
    ],
)
def test_planning_files_are_recognised_from_their_content(text, format):
    with pytest.raises(PuzzleError, match=f"taken for the {format} format"):
        parse(f"Task 1\n```{format}\n{text}\n```")


def test_the_page_of_formats_shows_each():
    assert {format for format, _ in EXAMPLES} == set(FORMATS) - {"photo"}
    assert all(f"| [`{format}`](" in PAGE for format in FORMATS)


@pytest.mark.parametrize(("format", "text"), EXAMPLES, ids=[format for format, _ in EXAMPLES])
def test_an_example_on_the_page_is_recognised(format, text):
    found = list(load(io.StringIO(f"Example\n```\n{text}```\n")))
    assert found == list(load(io.StringIO(text), format=format))


@pytest.mark.parametrize("format", ["contest", "grid", "picture", "id", "json"])
def test_damaged_input_raises_only_the_packages_own_error(format):
    rng = random.Random(format)
    samples = [text.encode() for name, text in EXAMPLES if name == format]
    scraps = [bytes([byte]) for byte in b'0123489.WXRG+-|#[]{}",:; \t\n\n\r\\/%(=\0\x1a\x85\xff']
    scraps += [b"", b"null", b"true", b"1e9", b"[]", b"{}", b"lead:", b"```", b"\xff\xfe"]
    scraps += [char.encode() for char in "\ufeff\u200b\u2028²٣İß“｛…"]
    for _ in range(500):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.choice([1, 1, 2, 5])):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 1, 3, 20, 200])] = rng.choice(scraps)
        with contextlib.suppress(PuzzleError):
            list(load(io.BytesIO(data), format=rng.choice([None, format])))


def test_a_format_is_one_file_and_one_row(tmp_path, monkeypatch):
    module, row = (block.partition("```")[0] for block in PAGE.split("```python\n")[-2:])
    (tmp_path / "corridor.py").write_text(module)
    monkeypatch.setattr(formats, "__path__", [*formats.__path__, str(tmp_path)])
    *rows, last = FORMATS.items()
    added = eval(f"{{{row}}}", {"Format": formats.Format})
    with mock.patch.dict(FORMATS, [*rows, *added.items(), last], clear=True):
        puzzle = parse("A title\ncorridor 5 0 4")
        assert puzzle == Puzzle(5, 1, {"1": (0, 0)}, (0, 4), "1")
        assert dumps(puzzle, "corridor") == "corridor 5 0 4"
        with pytest.raises(PuzzleError, match="corridor format cannot hold the turn rule"):
            dumps(puzzle.replace(rule="turn"), "corridor")
