"""Huge inputs that hold next to nothing are passed in bulk, or refused at a limit."""

import io
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE

from ricochet_solver import Puzzle, PuzzleError, dumps, load, parse
from ricochet_solver.formats.detect import detect, resembles_a_puzzle
from ricochet_solver.formats.moves.playback import replay
from ricochet_solver.formats.source import lines as source
from ricochet_solver.formats.source.comments import is_comment
from ricochet_solver.formats.source.idle import count_idle
from ricochet_solver.formats.source.lines import Lines

GAME = parse("0765+42+2E21BD0F+93")
PUZZLE = parse(SAMPLE)
IDLE = "hello\n\n# a remark.\nCase 12:\n// more\n% more\n-----\n"
PICTURE = "+---+---+\n| 1   X |\n"


@pytest.fixture
def asked():
    """The calls that ask about one line."""
    with mock.patch.object(Lines, "is_title", autospec=True, side_effect=Lines.is_title) as spy:
        yield spy


def test_18_mebibytes_of_titles_are_refused_without_a_look_at_each(asked):
    with pytest.raises(PuzzleError, match="limit of 16 MiB"):
        parse("hello\n" * (3 << 20))
    assert asked.call_count < 1000


@pytest.mark.parametrize("format", ["contest", "picture", "json", "id", "roboyard"])
def test_plain_titles_and_comments_may_be_many_and_lines_are_still_counted(format, asked):
    text = dumps(PUZZLE if format == "contest" else GAME, format)
    flood = IDLE * 10_000
    file = f"{flood}{text}\n\n{flood}{text}\n\n{flood}"
    assert list(load(io.StringIO(file))) == [parse(text)] * 2
    assert asked.call_count < 1000
    with pytest.raises(PuzzleError) as caught:
        list(load(io.StringIO(file + "5 z")))
    assert caught.value.line == file.count("\n") + 1


SCRAPS = [*"#%*/;.:-=_? \t'1WXaehoz", "const", "lead", "dim", "abc", "see", "WWW", "deadbeef1"]


@given(st.lists(st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join), min_size=30))
def test_what_is_passed_in_bulk_would_be_passed_alone(texts):
    for text in texts:
        if count_idle([text], 0, 1, titles=True):
            assert detect(Lines(io.StringIO(text), resembles_a_puzzle)) is None
        if count_idle([text], 0, 1, titles=False):
            assert is_comment(text) or not text.strip()


@pytest.mark.parametrize(
    ("head", "unit"),
    [
        ("", "Case #1: a, b\n"),
        ("1 2 1 5\n1X\n", "a\n"),
        ("1 2 1 5\n", "#c\n"),
        ("1.\n", "# c\n"),
        ("[1,\n", "[]\n"),
        (PICTURE, "#c\n"),
        (PICTURE + "+---+---+\n", "#c\n"),
        ("[\n]\n", "[]"),
        ("0765+42+2E21BD0F+93\n", "a\n"),
        ("!DriftingDroids_game!0!", "A\n"),
        ("board:4,4;\n", "a\n"),
        ("4\nR 1 1\n", "#c\n"),
    ],
)
def test_other_idle_lines_are_limited_in_every_reader(head, unit, monkeypatch):
    monkeypatch.setattr(source, "MOST_PASSED", 300)
    with pytest.raises(PuzzleError, match="more lines than the limit of 300"):
        list(load(io.StringIO(head + unit * 400)))


def test_that_limit_is_for_each_puzzle(monkeypatch):
    monkeypatch.setattr(source, "MOST_PASSED", 300)
    assert len(list(load(io.StringIO(("a\n" * 200 + SAMPLE + "\n") * 5)))) == 5


@pytest.mark.parametrize(
    ("head", "unit", "count", "message"),
    [
        ("", ".. ", 400_000, "grid is past the limit"),
        ('{"walls": [', "[],", 400_000, "more values and lines than the limit"),
        ("dim(1).", "\n", 600_000, "more lines than the limit"),
        ("dim(1).", " .", 200_000, "more statements than the limit"),
        ("dim(1).", "%*", 700_000, "more strings and comments than the limit"),
        ("#const n=(1..128)*(1..128).", " pos(n,1..0,1).", 100, "expand past the limit"),
        ("#const n=(1..128)*(1..128).", " dim((((n)))..(1..0)).", 100, "expand past the limit"),
        ("(define", "\n", 600_000, "more lines than the limit"),
        ("", "(define (domain a))", 200, "more domains than the limit"),
        ("", "(define" + "()" * 300_000 + ")", 1, "past the limit of 200,000 brackets"),
        ("board:4,4;", "h1,1;", 140_000, "more tokens than the limit"),
        ("roboyard://open?data=", "%3B", 400_000, "link is longer than the limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_parts_of_one_puzzle_are_limited(head, unit, count, message):
    with pytest.raises(PuzzleError, match=message):
        parse(head + unit * count)


@pytest.mark.parametrize("format", ["json", "picture", "asp", "pddl", "roboyard"])
def test_the_limits_let_the_largest_board_through(format):
    walls = [(*divmod(at, 128), side) for at in range(128 * 128) for side in ("up", "left")]
    puzzle = Puzzle(128, 128, {"red": (0, 0)}, (127, 127), "red", walls=walls)
    text = dumps(puzzle, format)
    assert parse(text.replace(", ", ",\n") if format == "json" else text) == puzzle


@pytest.mark.parametrize(
    ("head", "unit", "count", "message"),
    [
        ("", "^", 15 << 20, "longer than the limit of 1 MiB"),
        ("", "hello\n", 110_000, "line 100001: .* or 100,000 lines"),
        ("", "^", 200_000, "more words and signs than the limit"),
        ("", "1U" * 199 + " ", 1000, "more words and signs than the limit"),
        ("", "1 up,", 1_000_001, "more moves than the limit of 1,000,000"),
        ("Answer: 1\n", "go(a) ", 160_000, "more atoms than the limit"),
        ("", f'["{" " * 70_000}"]', 1, "the array's texts are past the limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_moves_are_limited(head, unit, count, message):
    with pytest.raises(PuzzleError, match=message):
        replay(PUZZLE, head + unit * count)


def test_plain_moves_may_be_more_than_other_spellings():
    assert len(replay(PUZZLE, "2 right, 2 left\n" * 40_000).moves) == 80_000


def test_comments_do_not_count_among_moves_but_their_lines_do():
    remarks = "# a remark\n\n" * 150_000
    assert len(replay(PUZZLE, f"{remarks}2R\n{remarks}2D").moves) == 2
    with pytest.raises(PuzzleError, match=r"line 600002: .*'pink'"):
        replay(PUZZLE, f"{remarks}2R\n{remarks}2 pink")
