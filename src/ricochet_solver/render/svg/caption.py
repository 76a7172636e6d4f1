"""All that stands under the board: the name, the goal, the key and the list of moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...model.cells import STEPS
from ...model.result import Move
from .. import captions
from ..looks import Look, Looks
from ..names import text_width
from ..scene import Scene
from . import symbols, targets
from .arrows import LINE_WIDTH
from .markup import GREY, INK, Point, group, path, tag, text

_ROW = 26
_SIZE = 13
_RADIUS = 9
_SAMPLE = 36
_MOVE_WIDTH = 128
_MARK_AT, _MARK_SIDE = (_RADIUS + 1, 0), 2.2 * _RADIUS

_Entry = tuple[str, float, str]  # in the key: a mark, its width and its words


class Caption:
    """The caption's ``parts``, laid out downwards within a width, and the ``height`` they take."""

    def __init__(self, scene: Scene, dashes: Mapping[str, str | None], width: float) -> None:
        self.parts: list[str] = []
        self.height: float = 16
        self._width = width
        self._paragraph(captions.title(scene.puzzle), 16, bold=True)
        self._paragraph(captions.goal(scene.puzzle, scene.looks), 14)
        self._paragraph(captions.tiles(scene.puzzle.board), _SIZE, fill=GREY)
        self.height += 4
        self._key(_pieces(scene, dashes))
        self._key(_print(scene))
        for heading, moves in scene.parts:
            rule = path(((0, self.height + 8), (width, self.height + 8)))
            self.parts.append(tag("path", d=rule, stroke=GREY, stroke_opacity=0.35))
            self.height += 16
            self._paragraph(heading, 14, bold=True)
            self._move_list(moves, scene.looks, symbols.badge_width(len(scene.moves)))

    def _paragraph(self, words: str, size: float, bold: bool = False, fill: str = INK) -> None:
        room = self._width / size / (1.1 if bold else 1)
        for line in _wrap(words, room):
            self.parts.append(text(line, (0, self.height + 0.8 * size), size, fill, "start", bold))
            self.height += 1.6 * size

    def _key(self, entries: Iterator[_Entry]) -> None:
        x = 0.0
        for mark, mark_width, name in entries:
            width = mark_width + 8 + _ems(name) * _SIZE
            if x and x + width > self._width:
                x, self.height = 0, self.height + _ROW
            size = _SIZE * min(self._width / width, 1)
            label = text(name, (mark_width + 8, 0), size, INK, "start")
            self.parts.append(group([mark, label], x, self.height + _ROW / 2))
            x += width + 16
        self.height += _ROW if x else 0

    def _move_list(self, moves: Sequence[tuple[int, Move]], looks: Looks, indent: float) -> None:
        across = int(self._width // _MOVE_WIDTH)
        rows = -(-len(moves) // across)
        for i, (number, move) in enumerate(moves):
            look = looks[move.robot]
            entry = [
                symbols.badge(number, look, (indent / 2 + 1, 0)),
                symbols.robot(look, (indent + 17, 0), _RADIUS),
                _pointer((indent + 39, 0), move.direction),
                text(move.direction, (indent + 51, 0), _SIZE, INK, "start"),
            ]
            x, y = i // rows * self._width / across, self.height + 4 + (i % rows + 0.5) * _ROW
            self.parts.append(group(entry, x, y))
        self.height += rows * _ROW


def _pieces(scene: Scene, dashes: Mapping[str, str | None]) -> Iterator[_Entry]:
    for goal in scene.goals:
        mark = targets.frame(goal, _MARK_AT, _MARK_SIDE) + targets.face(goal, _MARK_AT, _MARK_SIDE)
        yield mark, 2 * _RADIUS, captions.goal_label(goal)
    for robot, look in scene.looks.items():
        width = 2 * _RADIUS + (_SAMPLE if robot in dashes else 0)
        line = _line((_MARK_AT, (width, 0)), look, dashes[robot]) if robot in dashes else ""
        yield line + symbols.robot(look, _MARK_AT, _RADIUS), width, look.name


def _print(scene: Scene) -> Iterator[_Entry]:
    for look, slant in {mark.look: mark.slant for mark in scene.diagonals}.items():
        mark = targets.diagonal(slant, look, _MARK_AT, 1.2 * _MARK_SIDE)
        yield mark, 2 * _RADIUS + 2, captions.diagonal_label(look)
    drawn = {printed.cell: printed for printed in scene.idle_targets}
    listed = [it for it in scene.idle_targets if not it.is_the_games or drawn[it.cell] is not it]
    for printed in listed[: captions.MOST_LISTED]:
        mark = targets.idle(printed, _MARK_AT, 1.2 * _MARK_SIDE)
        yield mark, 2 * _RADIUS, captions.printed_label(printed)
    if unlisted := listed[captions.MOST_LISTED :]:
        yield "", 0, f"and {len(unlisted)} more"


def _line(ends: tuple[Point, Point], look: Look, dashes: str | None) -> str:
    stroke = look.colour.line
    return tag(
        "path", d=path(ends), stroke=stroke, stroke_width=LINE_WIDTH, stroke_dasharray=dashes
    )


def _pointer(at: Point, direction: str) -> str:
    down, right = STEPS[direction]
    tail, tip = (at[0] - 6 * right, at[1] - 6 * down), (at[0] + 7 * right, at[1] + 7 * down)
    shaft = tag("path", d=path((tail, at)), stroke=INK, stroke_width=1.8)
    return shaft + symbols.arrowhead(tip, direction, 7.5, INK)


def _ems(words: str) -> float:
    """A generous guess at the width of words, as the reader's font is unknown."""
    return sum(map(_em, words))


def _em(char: str) -> float:
    if not char.isascii():
        return 1.1 if text_width(char) else 0
    if char in "MWmw@%&#+<=>^~":
        return 1
    return 0.4 if char in " (),.fijlrt" else 0.78 if char.isupper() else 0.64


def _wrap(sentence: str, ems: float) -> list[str]:
    """Lines of at most this width, broken between words where that is enough."""
    lines: list[str] = []
    for word in captions.words_of(sentence):
        if lines and _ems(f"{lines[-1]} {word}") <= ems:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for char in word:
            if _ems(lines[-1] + char) > ems:
                lines.append("")
            lines[-1] += char
    return lines
