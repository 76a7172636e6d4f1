"""A puzzle and its solution as text for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from ..model.cells import Cell
from ..model.puzzle import Puzzle
from ..model.result import Move, Result
from . import captions
from .canvas import BOLD, FAINT, Canvas, Span, chip, ink, paint
from .looks import TARGET_LETTER, Look, Looks, robot_looks
from .names import text_width
from .trails import draw_trails

_COLUMNS = 80
_WIDEST_ROOMY_BOARD = 18  # cells of 4 columns that fit beside the row numbers
_GUTTER = 3
_ARROWS = {"up": "↑", "right": "→", "down": "↓", "left": "←"}
_INVERSE = "7"

Line = list[Span]


def draw_text(puzzle: Puzzle, result: Result | None = None, *, colour: bool) -> str:
    """The board, its key and the result's moves, with no final newline.

    ``(R)`` is a robot, ``[X]`` the target and ``[R]`` a robot on the target. ``colour`` adds
    escape codes and changes nothing else.
    """
    looks, moves = robot_looks(puzzle.robots), captions.moves_of(result)
    pitch = 4 if puzzle.width <= _WIDEST_ROOMY_BOARD else 2
    canvas = Canvas(puzzle.board, puzzle.height, puzzle.width, pitch)
    _draw_pieces(canvas, puzzle, looks)
    unnumbered = draw_trails(canvas, moves, looks)

    lines = _paragraph(captions.title(puzzle), BOLD)
    lines += _with_coordinates(canvas, puzzle)
    lines += _key(puzzle, looks)
    lines += _paragraph(captions.goal(puzzle, looks), "")
    if result is not None:
        lines += [[], *_paragraph(captions.outcome(result), BOLD), *_move_list(moves, looks)]
    if unnumbered:
        numbers = ", ".join(map(str, unnumbered))
        lines += _paragraph(f"No room on the board to number: {numbers}.", "")
    return "\n".join(paint(line, colour) for line in lines)


def _robot(look: Look) -> Span:
    return f"({look.letter})", chip(look.colour)


def _target(puzzle: Puzzle, looks: Looks) -> Span:
    return f"[{TARGET_LETTER}]", (
        f"{BOLD};{_INVERSE}" if puzzle.lead is None else chip(looks[puzzle.lead].colour)
    )


def _draw_pieces(canvas: Canvas, puzzle: Puzzle, looks: Looks) -> None:
    pieces: dict[Cell, Span] = {puzzle.target: _target(puzzle, looks)}
    for robot, cell in puzzle.robots.items():
        text, style = _robot(looks[robot])
        pieces[cell] = f"[{text[1]}]" if cell == puzzle.target else text, style
    for cell, (text, style) in pieces.items():
        line, column = canvas.centre(cell)
        for offset, char in enumerate(text, -1):
            if canvas.is_free((line, column + offset)):  # in a narrow cell, a wall beats a bracket
                canvas.write((line, column + offset), char, style)


def _with_coordinates(canvas: Canvas, puzzle: Puzzle) -> Iterator[Line]:
    margin = len(str(puzzle.height - 1)) + 1
    header = ""
    for column in range(0, puzzle.width, 1 if canvas.pitch == 4 else 2):
        header += str(column).rjust(margin + canvas.centre((0, column))[1] + 1 - len(header))
    yield [(header, FAINT)]
    for number, line in enumerate(canvas.lines):
        yield [
            (f"{number // 2} ".rjust(margin), FAINT) if number % 2 else (" " * margin, ""),
            *line,
        ]


def _key(puzzle: Puzzle, looks: Looks) -> list[Line]:
    entries = [
        [_robot(look), (f" {look.name} at {captions.place(puzzle.robots[robot])}", "")]
        for robot, look in looks.items()
    ]
    entries.append([_target(puzzle, looks), (" vortex" if puzzle.lead is None else " target", "")])
    return _table(entries)


def _move_list(moves: Sequence[Move], looks: Looks) -> list[Line]:
    digits = len(str(len(moves)))
    entries = [
        [
            (f"{number:>{digits}} ", f"{BOLD};{ink(looks[move.robot].colour)}"),
            _robot(looks[move.robot]),
            (f" {_ARROWS[move.direction]} {move.direction:<5} ", ""),
            (captions.place(move.end), FAINT),
        ]
        for number, move in enumerate(moves, 1)
    ]
    return _table(entries)


def _table(entries: list[Line]) -> list[Line]:
    """The entries in as many columns as fit, to be read downwards."""
    if not entries:
        return []
    widths = [sum(text_width(text) for text, _ in entry) for entry in entries]
    pitch = max(widths) + _GUTTER
    rows = -(-len(entries) // ((_COLUMNS + _GUTTER) // pitch))
    lines: list[Line] = [[] for _ in range(rows)]
    for i, (entry, width) in enumerate(zip(entries, widths, strict=True)):
        lines[i % rows] += [*entry, (" " * (pitch - width), "")]
    return lines


def _paragraph(text: str, style: str) -> list[Line]:
    room = _COLUMNS - max(text_width(text) - len(text), 0)  # textwrap takes wide letters as narrow
    return [[(line, style)] for line in textwrap.wrap(text, room)]
