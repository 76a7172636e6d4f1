"""A puzzle and its moves as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.puzzle import Puzzle
from ...model.result import Result
from ...model.round import Round
from .. import captions
from ..scene import Scene
from . import pieces
from .canvas import BOLD, FAINT, Canvas, FlatCanvas, Line, paint
from .caption import full_caption, packed_caption, packed_key, paragraph
from .trails import draw_trails

_WIDEST_CAPTION = 80


def draw_text(
    puzzle: Puzzle,
    result: Result | None = None,
    played: Round | None = None,
    *,
    colour: bool,
    columns: int = 80,
    lines: int | None = None,
) -> str:
    """The board with its caption and moves, those played and then the result's; no final newline.

    It keeps within so many ``columns`` and ``lines`` as far as it can stay readable. ``colour``
    adds escape codes and changes nothing else.
    """
    scene = Scene(puzzle, result, played)
    has_wide_cells = _margin(puzzle) + 4 * puzzle.width + 1 <= columns
    drawn = _roomy(scene, 4 if has_wide_cells else 2, min(columns, _WIDEST_CAPTION))
    if lines is not None and has_wide_cells and puzzle.height + 2 <= lines < len(drawn):
        drawn = _flat(scene, columns, lines)
    return "\n".join(paint(line, colour) for line in drawn)


def _roomy(scene: Scene, pitch: int, columns: int) -> list[Line]:
    puzzle = scene.puzzle
    canvas = Canvas(puzzle.board, puzzle.height, puzzle.width, pitch)
    unnumbered = ", ".join(map(str, _fill(canvas, scene)))
    header = ""
    for column in range(0, puzzle.width, 1 if pitch == 4 else 2):
        end = _margin(puzzle) + canvas.centre((0, column))[1] + 1
        header += str(column).rjust(end - len(header))
    return [
        *paragraph(captions.title(puzzle), BOLD, columns),
        [(header, FAINT)],
        *_with_row_numbers(canvas, puzzle),
        *full_caption(scene, columns),
        *paragraph(unnumbered and f"No room on the board to number: {unnumbered}.", "", columns),
    ]


def _flat(scene: Scene, columns: int, lines: int) -> list[Line]:
    puzzle = scene.puzzle
    canvas = FlatCanvas(puzzle.board)
    _fill(canvas, scene)
    for column in range(puzzle.width):
        number = str(column)
        canvas.write((0, canvas.centre((0, column))[1] + 1 - len(number)), number, FAINT)
    rest = [*_with_row_numbers(canvas, puzzle), *packed_caption(scene, columns)]
    return packed_key(scene, columns)[: max(lines - len(rest), 0)] + rest


def _fill(canvas: Canvas, scene: Scene) -> list[int]:
    """Draw all that is on the board. Returns the moves whose numbers found no room."""
    marks = pieces.on_cells(scene)
    canvas.place(marks)
    for cell, name in scene.tile_names.items():
        if canvas.pitch == 4 and cell not in marks:
            line, column = canvas.centre(cell)
            canvas.write((line, column - (cell[1] < scene.puzzle.width // 2)), name, "")
    return draw_trails(canvas, scene)


def _margin(puzzle: Puzzle) -> int:
    return len(str(puzzle.height - 1)) + 1


def _with_row_numbers(canvas: Canvas, puzzle: Puzzle) -> Iterator[Line]:
    rows = {canvas.centre((row, 0))[0]: row for row in range(puzzle.height)}
    for number, line in enumerate(canvas.lines):
        label = f"{rows[number]} " if number in rows else ""
        yield [(label.rjust(_margin(puzzle)), FAINT if label else ""), *line]
