"""Paint a scene, or the game's tiles, as text for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ..model.board import Board
from ..model.cells import Cell
from ..model.names import COLOURS, TARGET_LETTER, VORTEX
from ..model.puzzle import Puzzle
from ..model.result import Result
from ..model.round import Round
from ..model.tiles import CENTRE, SIDE, Tile, all_tiles
from ..photo.reading import Doubt
from .canvas import BOLD, FAINT, Canvas, Line, Span, foreground
from .scene import (
    GAME_STYLES,
    Mark,
    Path,
    RobotStyle,
    Scene,
    diagonal_mark,
    place,
    printed_mark,
    text_width,
    words_of,
)

_SHAPES = {"circle": "●", "triangle": "▲", "square": "■", "hexagon": "◆", VORTEX: "@"}
_SLANTS = {"/": "╱", "\\": "╲"}
_ARROWS = {"up": "↑", "right": "→", "down": "↓", "left": "←"}
_GUTTER = 3
_WIDEST_CAPTION = 80
_TILE_COLUMNS, _TILE_GUTTER = 4 * SIDE // 2 + 1, 4
_TILE_NOTES = (
    "Turn each tile so that the board's centre (▒) is at its bottom right to find it here. "
    "Name a board's four tiles clockwise from the north-west.",
    "Tiles 1D-4D have diagonals, such as G╱: the robot of that colour passes, and others bounce.",
)


def draw_text(
    puzzle: Puzzle,
    result: Result | None = None,
    played: Round | None = None,
    doubts: Sequence[Doubt] = (),
    *,
    colour: bool,
    columns: int = 80,
    lines: int | None = None,
) -> str:
    """Draw the board and its caption, with the played moves and then the result's.

    The text keeps within so many ``columns`` and ``lines`` as far as it can stay readable, and has
    no final newline. ``colour`` adds escape codes and changes nothing else.
    """
    scene = Scene(puzzle, result, played, doubts)
    has_wide_cells = _margin(puzzle) + 4 * puzzle.width + 1 <= columns
    drawn = _roomy_drawing(scene, 4 if has_wide_cells else 2, min(columns, _WIDEST_CAPTION))
    if lines is not None and has_wide_cells and puzzle.height + 2 <= lines < len(drawn):
        drawn = _flat_drawing(scene, columns, lines)
    return _as_text(drawn, colour)


def _roomy_drawing(scene: Scene, pitch: int, columns: int) -> list[Line]:
    """Take two lines a row, and list the moves in a table with where each ends."""
    canvas, unnumbered = _draw_board(scene, pitch, is_flat=False)
    header = ""
    for column in range(0, scene.puzzle.width, 1 if pitch == 4 else 2):
        end = _margin(scene.puzzle) + canvas.centre((0, column))[1] + 1
        header += str(column).rjust(end - len(header))
    pieces = [_entry(mark, f"{mark.label} at {place(mark.cell)}") for mark in scene.robots]
    pieces += [_entry(mark, mark.label) for mark in scene.goals]
    used = {mark.shape for mark in scene.printed if mark.is_standard}
    shapes = [[(f"{sign} {shape}", "")] for shape, sign in _SHAPES.items() if shape in used]
    lines = [
        *_paragraph(scene.title, BOLD, columns),
        [(header, FAINT)],
        *_with_row_numbers(canvas, scene.puzzle),
        *_table(pieces, columns),
        *_flow(shapes, columns, _GUTTER),
        *_flow(_board_key(scene), columns, _GUTTER),
        *_paragraph(scene.tiles, FAINT, columns),
        *_paragraph(scene.goal, "", columns),
    ]
    for heading, paths in scene.sections:
        lines += [[], *_paragraph(heading, BOLD, columns)]
        lines += _table([_move_entry(path, len(str(len(scene.paths)))) for path in paths], columns)
    if unnumbered:
        numbers = ", ".join(map(str, unnumbered))
        lines += _paragraph(f"No room on the board to number: {numbers}.", "", columns)
    return lines


def _flat_drawing(scene: Scene, columns: int, most_lines: int) -> list[Line]:
    """Take one line a row, pack the moves as ``3.R↑``, and cut the end of the key to fit."""
    canvas, _ = _draw_board(scene, 4, is_flat=True)
    for column in range(scene.puzzle.width):
        canvas.write((0, canvas.centre((0, column))[1] + 1 - len(str(column))), str(column), FAINT)
    lines = [*_with_row_numbers(canvas, scene.puzzle), *_paragraph(scene.goal, "", columns)]
    # A robot that is named by a digit must not run into its move's number.
    space = "" if all(style.letter.isalpha() for style in scene.styles.values()) else " "
    for heading, paths in scene.sections:
        *opening, last = _paragraph(heading + "." * bool(paths), BOLD, columns)
        moves = [
            [(f"{number}.{space}", FAINT), (style.letter + _ARROWS[move.direction], _bold(style))]
            for number, move, style, _, _ in paths
        ]
        lines += opening + _flow([last, *moves], columns, 1 + len(space))
    key = [[(scene.title, BOLD)]] if scene.title else []
    key += [_entry(mark, mark.label) for mark in (*scene.robots, *scene.goals)]
    return _flow(key + _board_key(scene), columns, 2)[: max(most_lines - len(lines), 0)] + lines


def _draw_board(scene: Scene, pitch: int, is_flat: bool) -> tuple[Canvas, list[int]]:
    """Return the filled canvas, and the numbers of the moves that found no room on it."""
    glyphs = {cell: _glyph(mark) for cell, mark in _topmost(scene).items()}
    for cell in {goal.cell for goal in scene.goals} & {robot.cell for robot in scene.robots}:
        text, style = glyphs[cell]
        glyphs[cell] = f"[{text[1]}]", style
    for cell in scene.doubted:
        text, style = glyphs.get(cell, ("   ", BOLD))
        glyphs[cell] = (f"{text[:2]}?" if pitch == 4 and text.strip() else " ? "), style
    canvas = Canvas(scene.puzzle.board, glyphs, pitch, is_flat=is_flat)
    for cell, name in scene.tile_names.items():
        if pitch == 4 and cell not in glyphs:
            line, column = canvas.centre(cell)
            canvas.write((line, column - (cell[1] < SIDE // 2)), name)
    return canvas, canvas.draw_paths(scene.paths)


def _topmost(scene: Scene) -> dict[Cell, Mark]:
    """Choose the one mark that each cell has room for."""
    marks = (*scene.printed, *scene.diagonals, *reversed(scene.goals), *scene.robots)
    return {mark.cell: mark for mark in marks}


def _glyph(mark: Mark) -> Span:
    """Return a mark's three characters, such as ``(R)``, ``[X]``, ``{G}`` or ``R●``."""
    style, letter = mark.style, mark.style.letter if mark.style else " "
    if mark.kind == "printed":
        sign = _SHAPES.get(mark.shape or "", "◇")
        return f"{letter}{sign} ", foreground(style.colour) if style else ""
    if mark.kind == "diagonal":
        return f"{letter}{_SLANTS[mark.shape or '']} ", _bold(style) if style else BOLD
    texts = {"robot": f"({letter})", "further target": f"{{{letter}}}"}
    return texts.get(mark.kind, f"[{TARGET_LETTER}]"), _filled(style)


def _bold(style: RobotStyle) -> str:
    return f"{BOLD};{foreground(style.colour)}"


def _filled(style: RobotStyle | None) -> str:
    """Return the style of text on a robot's colour, or else in reverse video."""
    if style is None:
        return f"{BOLD};7"
    return f"{BOLD};38;5;{16 if style.colour.is_light else 231};48;5;{style.colour.xterm_fill}"


def _entry(mark: Mark | None, words: str) -> Line:
    if mark is None:
        return [(words, "")]
    text, style = _glyph(mark)
    return [(text.strip(), style), (f" {words}", "")]


def _board_key(scene: Scene) -> list[Line]:
    return [_entry(*entry) for entry in scene.board_key(set(_topmost(scene).values()))]


def _move_entry(path: Path, digits: int) -> Line:
    return [
        (f"{path.number:>{digits}} ", _bold(path.style)),
        (f"({path.style.letter})", _filled(path.style)),
        (f" {_ARROWS[path.move.direction]} {path.move.direction:<5} ", ""),
        (place(path.move.end), FAINT),
    ]


def _margin(puzzle: Puzzle) -> int:
    return len(str(puzzle.height - 1)) + 1


def _with_row_numbers(canvas: Canvas, puzzle: Puzzle) -> list[Line]:
    rows = {canvas.centre((row, 0))[0]: f"{row} " for row in range(puzzle.height)}
    return [
        [(rows.get(i, "").rjust(_margin(puzzle)), FAINT if i in rows else ""), *line]
        for i, line in enumerate(canvas.lines)
    ]


def draw_tiles(*, colour: bool, columns: int = 80) -> str:
    """Draw every tile as it lies in the north-west, and a key, with no final newline."""
    pictures = [_tile_picture(tile, digit) for digit, tile in enumerate(all_tiles().values())]
    columns = max(columns, _TILE_COLUMNS)
    across = (columns + _TILE_GUTTER) // (_TILE_COLUMNS + _TILE_GUTTER)
    lines: list[Line] = []
    for first in range(0, len(pictures), across):
        for parts in zip(*pictures[first : first + across], strict=True):
            lines += _flow(parts, columns, _TILE_GUTTER)
        lines.append([])
    styles = [GAME_STYLES[name] for name in COLOURS[:4]]
    key = [[(f" {style.letter} ", _filled(style)), (f" {style.name:<10}", "")] for style in styles]
    key += [[(f" {sign}  {shape:<10}", "")] for shape, sign in _SHAPES.items()]
    lines += _flow(key, min(columns, len(styles) * _width(key[0])), 0)
    for note in _TILE_NOTES:
        lines += _paragraph(note, "", columns)
    return _as_text(lines, colour)


def _tile_picture(tile: Tile, digit: int) -> list[Line]:
    targets = [printed_mark(name, cell, GAME_STYLES) for name, cell in tile.targets.items()]
    glyphs = {mark.cell: (_glyph(mark)[0], _filled(mark.style)) for mark in targets}
    for row, column, slant, robot in tile.diagonals:
        glyphs[row, column] = _glyph(diagonal_mark((row, column), slant, GAME_STYLES[robot or ""]))
    # As a corner of a whole board, the tile has its two inner edges open.
    canvas = Canvas(Board(SIDE, SIDE, CENTRE[:1], tile.walls), glyphs, corner=SIDE // 2)
    note = f"  ({digit:X} in a game ID)".ljust(_TILE_COLUMNS - len(tile.name))
    return [[(tile.name, BOLD), (note, "")], *canvas.lines]


def _width(entry: Line) -> int:
    return sum(text_width(text) for text, _ in entry)


def _paragraph(text: str, style: str, columns: int) -> list[Line]:
    lines = _flow([[(word, "")] for word in words_of(text)], columns, 1)
    return [[(word, style) for word, _ in line] for line in lines]


def _flow(entries: Iterable[Line], columns: int, gap: int) -> list[Line]:
    """Lay entries side by side, to be read across."""
    lines: list[Line] = []
    for entry in entries:
        if lines and _width(lines[-1]) + gap + _width(entry) <= columns:
            lines[-1] += [(" " * gap, ""), *entry]
        else:
            lines.append(list(entry))
    return lines


def _table(entries: list[Line], columns: int) -> list[Line]:
    """Lay entries in as many columns as fit, to be read downwards."""
    pitch = max(map(_width, entries), default=0) + _GUTTER
    rows = -(-len(entries) // max((columns + _GUTTER) // pitch, 1))
    lines: list[Line] = [[] for _ in range(rows)]
    for i, entry in enumerate(entries):
        lines[i % rows] += [*entry, (" " * (pitch - _width(entry)), "")]
    return lines


def _as_text(lines: list[Line], colour: bool) -> str:
    """Join the lines, without spaces at their ends, and with escape codes if ``colour``."""
    texts = []
    for line in lines:
        while line and line[-1][0].isspace():
            line.pop()
        text = ""
        for style, spans in groupby(line, key=lambda span: span[1]):
            run = "".join(part for part, _ in spans)
            text += f"\x1b[{style}m{run}\x1b[0m" if colour and style else run
        texts.append(text.rstrip(" "))
    return "\n".join(texts)
