"""The lines under a board in the terminal, in full or packed into as few as can be."""

from __future__ import annotations

from collections.abc import Iterator

from .. import captions
from ..names import text_width
from ..scene import Part, Scene
from . import pieces
from .canvas import BOLD, FAINT, Line, Span, ink

_GUTTER = 3
_ARROWS = {"up": "↑", "right": "→", "down": "↓", "left": "←"}


def full_caption(scene: Scene, columns: int) -> list[Line]:
    """The key, the tiles, the goal, and the moves with where each ends."""
    puzzle = scene.puzzle
    robots = [
        _entry(pieces.robot(look), f"{look.name} at {captions.place(puzzle.robots[robot])}")
        for robot, look in scene.looks.items()
    ]
    lines = _table([*robots, *_goals(scene)], columns)
    lines += _flow(_shapes(scene), columns, _GUTTER) + _flow(_print(scene), columns, _GUTTER)
    lines += paragraph(captions.tiles(puzzle.board), FAINT, columns)
    lines += paragraph(captions.goal(puzzle, scene.looks), "", columns)
    for part in scene.parts:
        lines += [[], *paragraph(part.heading, BOLD, columns)]
        lines += _table(list(_moves(scene, part)), columns)
    return lines


def packed_key(scene: Scene, columns: int) -> list[Line]:
    """The name and the key, with what matters least at the end."""
    robots = [_entry(pieces.robot(look), look.name) for look in scene.looks.values()]
    title = [[(title, BOLD)]] if (title := captions.title(scene.puzzle)) else []
    return _flow([*title, *robots, *_goals(scene), *_print(scene)], columns, 2)


def packed_caption(scene: Scene, columns: int) -> list[Line]:
    """The goal, and moves such as ``3.R↑``, or ``3. 2↑`` where a robot has a digit."""
    lines = paragraph(captions.goal(scene.puzzle, scene.looks), "", columns)
    space = "" if all(look.letter.isalpha() for look in scene.looks.values()) else " "
    for heading, moves in scene.parts:
        *opening, last = paragraph(heading + "." * bool(moves), BOLD, columns)
        entries = [last]
        for number, (robot, direction, _, _) in moves:
            look = scene.looks[robot]
            move = look.letter + _ARROWS[direction], f"{BOLD};{ink(look.colour)}"
            entries.append([(f"{number}.{space}", FAINT), move])
        lines += opening + _flow(entries, columns, 1 + len(space))
    return lines


def paragraph(text: str, style: str, columns: int) -> list[Line]:
    """The text, broken between words."""
    lines = _flow([[(word, "")] for word in captions.words_of(text)], columns, 1)
    return [[(word, style) for word, _ in line] for line in lines]


def _entry(mark: Span, words: str) -> Line:
    return [(mark[0].strip(), mark[1]), (f" {words}", "")]


def _goals(scene: Scene) -> list[Line]:
    return [_entry(pieces.goal(goal), captions.goal_label(goal)) for goal in scene.goals]


def _shapes(scene: Scene) -> list[Line]:
    used = {target.shape for target in scene.idle_targets if target.is_the_games}
    return [_entry((sign, ""), shape) for shape, sign in pieces.SHAPES.items() if shape in used]


def _print(scene: Scene) -> list[Line]:
    """Who passes the diagonals, and by name whatever is hidden or is not plain from its mark."""
    slants = {mark.look: mark.slant for mark in scene.diagonals}
    entries = [
        _entry(pieces.diagonal(slant, look), captions.diagonal_label(look))
        for look, slant in slants.items()
    ]
    visible = pieces.on_cells(scene)
    listed = [
        _entry(mark, f"at {captions.place(cell)}")
        for cell, slant, look in scene.diagonals
        if (mark := pieces.diagonal(slant, look)) != visible[cell]
    ]
    listed += [
        _entry(mark, captions.printed_label(target))
        for target in scene.idle_targets
        if (mark := pieces.printed(target)) != visible[target.cell] or not target.is_the_games
    ]
    unlisted = listed[captions.MOST_LISTED :]
    more = [[(f"and {len(unlisted)} more", "")]] if unlisted else []
    return entries + listed[: captions.MOST_LISTED] + more


def _moves(scene: Scene, part: Part) -> Iterator[Line]:
    digits = len(str(len(scene.moves)))
    for number, move in part.moves:
        look = scene.looks[move.robot]
        yield [
            (f"{number:>{digits}} ", f"{BOLD};{ink(look.colour)}"),
            pieces.robot(look),
            (f" {_ARROWS[move.direction]} {move.direction:<5} ", ""),
            (captions.place(move.end), FAINT),
        ]


def _width(entry: Line) -> int:
    return sum(text_width(text) for text, _ in entry)


def _flow(entries: list[Line], columns: int, gap: int) -> list[Line]:
    """The entries side by side, to be read across."""
    lines: list[Line] = []
    for entry in entries:
        if lines and _width(lines[-1]) + gap + _width(entry) <= columns:
            lines[-1] += [(" " * gap, ""), *entry]
        else:
            lines.append(list(entry))
    return lines


def _table(entries: list[Line], columns: int) -> list[Line]:
    """The entries in as many columns as fit, to be read downwards."""
    if not entries:
        return []
    pitch = max(map(_width, entries)) + _GUTTER
    rows = -(-len(entries) // max((columns + _GUTTER) // pitch, 1))
    lines: list[Line] = [[] for _ in range(rows)]
    for i, entry in enumerate(entries):
        lines[i % rows] += [*entry, (" " * (pitch - _width(entry)), "")]
    return lines
