import base64
import io
import struct
import textwrap
import tracemalloc
import zlib

import pytest
from hypothesis import given
from support import outside, puzzles, ricochet

from ricochet_solver import Puzzle, PuzzleError, dumps, load, parse
from ricochet_solver.formats import read_drafts
from ricochet_solver.formats.changes import change

GAME = parse("0765+42+2E21BD0F+93")
DUMP = dumps(GAME, "driftingdroids")
# Three cells by two: red and green, a wall under [0, 2], and a block on [1, 0].
PLANES = bytes([1, 1, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0])
SMALL = Puzzle(
    3, 2, {"red": (0, 0), "green": (1, 1)}, (0, 2), "green", blocks=[(1, 0)], walls=[(0, 2, "down")]
).replace(rule="turn")


def record(head=(0, 3, 2), robots=(0, 4), planes=PLANES, goals=((2, 1, 2),), active=(2, 1, 2)):
    data = struct.pack(f">BiiB{len(robots)}i4x", *head, len(robots), *robots) + planes
    data += struct.pack(">i", len(goals))
    return data + b"".join(struct.pack(">iBB", *goal) for goal in (*goals, active)) + b"\1"


def wrapped(data, length=None):
    text = base64.b64encode((length or len(data)).to_bytes(4) + zlib.compress(data, 9))
    return f"!DriftingDroids_game!{zlib.crc32(text):08X}!{text.decode()}!"


def unwrapped(dump):
    return zlib.decompress(base64.b64decode(dump.split("!")[3])[4:])


def test_a_custom_board_is_written_as_it_is_read():
    puzzle = parse(wrapped(record()))
    assert (puzzle, dict(puzzle.board.targets)) == (SMALL, {"green square": (0, 2)})
    assert unwrapped(dumps(puzzle, "driftingdroids")) == record()


def test_a_deal_keeps_its_tiles_and_printed_targets():
    puzzle, data = parse(DUMP), unwrapped(DUMP)
    assert dumps(puzzle) == dumps(GAME.replace(name=None))
    assert (data[26:30], data[-1]) == (bytes([0, 7, 6, 5]), 0)


def test_a_target_that_is_not_printed_makes_a_custom_board():
    dump = dumps(GAME.replace(target=(0, 0), lead=None), "driftingdroids")
    assert unwrapped(dump)[-7:] == bytes([0, 0, 0, 0, 255, 4, 1])
    assert parse(dump).board.targets["vortex 2"] == (0, 0)


def test_a_dump_never_has_diagonals():
    bent = parse("DCFE+4F+149D963A+8A")
    with pytest.raises(PuzzleError, match="--no-diagonals"):
        dumps(bent, "driftingdroids")
    assert parse(dumps(bent.replace(diagonals=()), "driftingdroids")) == bent.replace(diagonals=())


@given(puzzles(robots=(1, 5), rules=["turn"], limits=False))
def test_a_round_trip_keeps_every_wall_robot_and_target(puzzle):
    back = parse(dumps(puzzle, "driftingdroids"))
    assert [mark & 15 for mark in back.board.cells] == [mark & 15 for mark in puzzle.board.cells]
    assert list(back.robots.values()) == list(puzzle.robots.values())
    assert back.target == puzzle.target
    assert back.robots.get(back.lead) == puzzle.robots.get(puzzle.lead)


def test_the_programs_own_dumps_give_their_answers_and_are_written_back():
    path = outside("driftingdroids") / "dumps.txt"
    assert ricochet("solve", path, "--rule", "plain") == (
        0,
        path.with_suffix(".answers").read_text(),
        "",
    )
    for puzzle in load(path):
        assert dumps(parse(dumps(puzzle, "driftingdroids"))) == dumps(puzzle)


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(DUMP, 60),
        textwrap.fill(DUMP, 10).replace("\n", "\r\n\r\n"),
        textwrap.indent(textwrap.fill(DUMP, 70), "> > "),
        f"My board (a hard one): {DUMP} Good luck!",
        f'Round 1\n```\n"{DUMP}",\n```\n# {DUMP}',
        DUMP.replace("_", "\\_"),
        DUMP[:21] + DUMP[21:29].lower() + DUMP[29:],
    ],
    ids=range(7),
)
def test_a_dump_may_be_wrapped_and_quoted(text):
    assert parse(text.encode("utf-16")) == GAME


def test_dumps_may_share_a_line():
    assert list(load(io.StringIO(f"{DUMP}{wrapped(record())} {DUMP}"))) == [GAME, SMALL, GAME]


def test_a_dump_without_an_active_goal_is_a_board():
    text = wrapped(record(active=(-1, 0, 0)))
    ((_, draft),) = read_drafts(io.StringIO(text), None)
    assert change(draft, target="green square") == SMALL
    with pytest.raises(PuzzleError, match="line 1: the dump has no active goal: give --target"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DUMP[:-1], "cut short"),
        (DUMP[:50] + DUMP[51:], "checksum is"),
        (DUMP.replace("_game", "_gaem"), "expected a dump"),
        (DUMP[30:], "expected a dump"),
        (DUMP[1:], "expected a dump"),
        (f"!DriftingDroids_game!{zlib.crc32(b'AAAAAAAA'):08X}!AAAAAAAA!", "not zlib data"),
        (wrapped(record(), 5), "says that it has 5 bytes"),
        (wrapped(record()[:-2]), "ends before its board does"),
        (wrapped(record(head=(1, 3, 2))), "version 1"),
        (wrapped(record(head=(0, 129, 2))), "width is 129"),
        (wrapped(record(robots=range(6))), "number of robots is 6"),
        (wrapped(record(robots=(0, 6))), "the cell of green is 6"),
        (wrapped(record(robots=(0, 0))), "both on"),
        (wrapped(record(goals=[(2, 7, 0)])), "a goal's robot is 7"),
        (wrapped(record(goals=[(2, 1, 9)])), "a goal's shape is 9"),
        (wrapped(record(active=(2, 3, 0))), "'yellow' is not one of the robots"),
        (wrapped(record(planes=PLANES[:5] + b"\0" + PLANES[6:])), "one-way walls"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=f"^line 2: .*{message}"):
        list(load(io.StringIO(f"{DUMP}\n{text}")))


@pytest.mark.parametrize("length", [None, 50])
def test_data_is_unpacked_only_up_to_the_limit(length):
    bomb = wrapped(bytes(20 << 20), length)
    parse(DUMP)
    tracemalloc.start()
    with pytest.raises(PuzzleError, match="unpacks to more than the limit"):
        parse(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 << 20


def test_a_board_that_the_program_could_not_solve_is_refused():
    with pytest.raises(PuzzleError, match="more than 4,096 cells"):
        dumps(SMALL.replace(width=65, height=64), "driftingdroids")
