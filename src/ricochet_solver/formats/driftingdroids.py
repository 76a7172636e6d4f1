"""The game dumps of DriftingDroids: ``!DriftingDroids_game!CRC!BASE64!``.

The base64 holds a length and a record packed with zlib. In the record, numbers are big-endian and
a cell is row x width + column.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any

from ..model.board import Board, marked_board, unmarked_sides
from ..model.cells import BLOCK, DIRECTIONS, SIDES, Cell
from ..model.errors import MAX_SIDE, PuzzleError, check_size, located, number_within, quote
from ..model.names import COLOURS, SHAPES, VORTEX, robot_named
from ..model.puzzle import Draft, Puzzle
from ..model.tiles import all_tiles, numbered, tiled_targets
from .names import colours_of
from .text import Lines, Opening, cannot_hold, fold, is_comment

Goal = tuple[int, int]  # A printed target's robot and shape.

_NAME = "DriftingDroids_game"
_START = "!Drifting"
_EXPECTED = f"expected a dump, !{_NAME}!CRC!DATA!"
# What mail, spreadsheets and Markdown put into a long line or around its parts.
_PADDING = str.maketrans("", "", " \t\v\f>\"',;|\\`")
# The end of a dump that has lost its start.
_REMNANT = re.compile(r"Droids_game!|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40,}+=*+!")
_LONGEST = 10 * MAX_SIDE**2 + 64  # The bytes of a record with four walls and a goal for each cell.
_SHAPES = (*SHAPES, VORTEX)
_ANY_ROBOT = 255
_GOAL = ">iBB"
_CLOSED = sum(SIDES.values())
_LONGEST_SIDE, _MOST_CELLS = 100, 4096  # DriftingDroids' own limits.


def recognises(opening: Opening) -> bool:
    """Claim a line in which a dump starts, perhaps after some words."""
    return resembles(opening.text)


def resembles(text: str) -> bool:
    """Whether a line has the start of a dump, or what is left of that."""
    return "!Drifting" in text or "Droids_game!" in text


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Yield each dump. Words may stand before and after one, on its lines too."""
    while line := lines.next_content(_REMNANT.search):
        number, text = line[0], fold(line[1])
        if _START not in text:
            raise PuzzleError(f"{_EXPECTED}, not {quote(text.strip())}", number)
        end = 0
        while (start := text.find(_START, end)) >= 0:
            first = number
            if not end:
                lines.keep_title((number, text[:start]))
            with located(first):
                dump, number, text, end = _take(lines, number, text, start)
                found = _read_record(_unwrap(dump))
            after = text[end : end + 1000].partition(_START)[0]
            if _REMNANT.search(after):
                raise PuzzleError(f"{_EXPECTED}, not {quote(after.strip())}", number)
            lines.keep_title((number, after))
            yield first, found


def write(puzzle: Puzzle) -> str:
    """Write a dump on one line."""
    record = _write_record(puzzle)
    data = base64.b64encode(len(record).to_bytes(4) + zlib.compress(record, 9))
    return f"!{_NAME}!{zlib.crc32(data):08X}!{data.decode()}!"


def _take(lines: Lines, number: int, text: str, at: int) -> tuple[list[str], int, str, int]:
    """Take the three parts of the dump that starts here. Also return where it ends."""
    parts: list[list[str]] = [[]]
    at += 1
    while len(parts) < 4:
        if (end := text.find("!", at)) >= 0:
            parts[-1].append(text[at:end])
            parts.append([])
            at = end + 1
            continue
        parts[-1].append(text[at:])
        if (line := next(iter(lines), None)) is None:
            raise PuzzleError("the dump that starts here is cut short: it has no closing !")
        number, text, at = line[0], fold(line[1]), 0
        if is_comment(text) and text.lstrip()[:2] != "//":  # Base64 has slashes.
            text = ""
    return ["".join(part).translate(_PADDING) for part in parts[:3]], number, text, at


def _unwrap(dump: list[str]) -> bytes:
    """Check a dump's parts, and return its record."""
    name, checksum, text = dump
    if name != _NAME:
        raise PuzzleError(f"{_EXPECTED}, not {quote('!' + name)}")
    if checksum.upper() != (real := f"{zlib.crc32(text.encode(errors='replace')):08X}"):
        cause = f"the dump's checksum is {quote(checksum)}, but that of its data is {real}"
        raise PuzzleError(f"{cause}: it was changed or cut short, so copy it again")
    try:
        data = base64.b64decode(text, validate=True)
        record = zlib.decompressobj().decompress(data[4:], _LONGEST + 1)
    except (ValueError, zlib.error):
        raise PuzzleError("the dump's data is not zlib data in base64") from None
    length = int.from_bytes(data[:4])
    if max(length, len(record)) > _LONGEST:
        raise PuzzleError(f"the dump unpacks to more than the limit of {_LONGEST:,} bytes")
    if length != len(record):
        raise PuzzleError(f"the dump says that it has {length} bytes, but has {len(record)}")
    return record


def _read_record(record: bytes) -> Puzzle | Draft:
    """Return the puzzle of a record, or a draft if it has no robots or no active goal."""
    stream = BytesIO(record)

    def take(layout: str) -> tuple[Any, ...]:
        try:
            return struct.unpack(layout, stream.read(struct.calcsize(layout)))
        except struct.error:
            raise PuzzleError("the dump's data ends before its board does") from None

    def cell_at(index: int, what: str) -> Cell:
        return divmod(number_within(index, f"the cell of {what}", 0, size - 1), int(width))

    version, width, height, count = take(">BiiB")
    if version:
        raise PuzzleError(f"the dump has version {version}, but only 0 is known")
    check_size(width, height)
    size, count = width * height, number_within(count, "the number of robots", 0, len(COLOURS))
    robots = {name: cell_at(take(">i")[0], name) for name in COLOURS[:count]}
    planes = take(">4x" + f"{size}s" * 4)  # The tiles are skipped, as the walls tell them.
    goals: dict[Cell, Goal] = {}
    for _ in range(number_within(take(">i")[0], "the number of goals", 0, size)):
        index, robot, shape = take(_GOAL)
        goals[cell_at(index, "a goal")] = robot, shape
    index, robot, shape = take(_GOAL + "x")
    target = None if index == -1 else cell_at(index, "the active goal")
    board = _board(width, height, planes, {*robots.values(), *goals, target})
    if goals != _goals_of(board.targets):
        board = board.replace(targets=_names(goals))
    missing = None
    if target is None or not robots:
        what, option = ("active goal", "--target") if robots else ("robots", "--robot")
        missing = PuzzleError(f"the dump has no {what}: give {option}")
    lead = target and _colour(robot)
    draft = Draft(board, missing, robots=robots, target=target, lead=lead, rule="turn")
    return draft if missing else draft.finish()


def _write_record(puzzle: Puzzle) -> bytes:
    """Return a puzzle's record. Its target becomes a goal, as DriftingDroids requires."""
    board, width = puzzle.board, puzzle.width
    if max(width, puzzle.height) > _LONGEST_SIDE or len(board.cells) > _MOST_CELLS:
        what = f"a side of more than {_LONGEST_SIDE}, or more than {_MOST_CELLS:,} cells"
        raise cannot_hold("driftingdroids", what)
    names = list(colours_of(puzzle.robots, "driftingdroids"))
    lead = _ANY_ROBOT if puzzle.lead is None else names.index(puzzle.lead)
    goals = _goals_of(board.targets)
    robot, shape = goals.get(puzzle.target, (None, 0))
    if robot != lead:
        goals[puzzle.target] = lead, _SHAPES.index(VORTEX) if puzzle.lead is None else shape % 4
    tiles = board.tiles or ()
    is_custom = not tiles or goals != _goals_of(tiled_targets(tiles))

    def packed(layout: str, cell: Cell, *more: int) -> bytes:
        return struct.pack(layout, cell[0] * width + cell[1], *more)

    parts = [struct.pack(">BiiB", 0, width, puzzle.height, len(names))]
    parts += [packed(">i", puzzle.robots[name]) for name in names]
    parts.append(bytes(map(list(all_tiles()).index, tiles)) or bytes(4))
    parts += [bytes(bool(mark & SIDES[side]) for mark in board.cells) for side in DIRECTIONS]
    parts.append(struct.pack(">i", len(goals)))
    parts += [packed(_GOAL, cell, *goal) for cell, goal in goals.items()]
    parts += [packed(_GOAL, puzzle.target, *goals[puzzle.target]), bytes([is_custom])]
    return b"".join(parts)


def _board(width: int, height: int, planes: tuple[bytes, ...], used: set[Cell | None]) -> Board:
    """Make a board from a plane of walls for each side. An unused cell with four is a block."""
    marks = bytearray(
        sum(SIDES[side] for side, wall in zip(DIRECTIONS, walls, strict=True) if wall)
        for walls in zip(*planes, strict=True)
    )
    board = marked_board(width, height, marks)
    for cell, _, ahead in unmarked_sides(board, marks):
        if board.is_open(ahead):
            between = f"the wall between {list(cell)} and {list(ahead)}"
            raise PuzzleError(f"one-way walls are another game: {between} has only one side")
    for index, closed in enumerate(board.cells):
        if closed == _CLOSED and divmod(index, width) not in used:
            marks[index] = BLOCK
    return marked_board(width, height, marks)


def _colour(robot: int) -> str | None:
    if robot == _ANY_ROBOT:
        return None
    return COLOURS[number_within(robot, "a goal's robot", 0, len(COLOURS) - 1)]


def _names(goals: Mapping[Cell, Goal]) -> dict[str, Cell]:
    """Name the goals as printed targets. A name that repeats is numbered, as on tiles."""
    names = {}
    for cell, (robot, shape) in goals.items():
        sign = _SHAPES[number_within(shape, "a goal's shape", 0, len(_SHAPES) - 1)]
        names[cell] = f"{colour} {sign}" if (colour := _colour(robot)) else VORTEX
    return numbered([(name, cell) for cell, name in names.items()])


def _goals_of(targets: Mapping[str, Cell]) -> dict[Cell, Goal]:
    """Make a goal of each printed target in the game's colours. An unknown shape is a circle."""
    goals = {}
    for name, cell in targets.items():
        colour, sign, *_ = [*name.lower().split(), ""]
        if colour == VORTEX:
            goals[cell] = _ANY_ROBOT, _SHAPES.index(VORTEX)
        elif (colour := robot_named(colour, COLOURS)) in COLOURS:
            goals[cell] = COLOURS.index(colour), _SHAPES.index(sign) if sign in _SHAPES else 0
    return goals
