"""All that stands under the board: the name, the goal, the key and the list of moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...model.cells import STEPS
from ...model.puzzle import Puzzle
from ...model.result import Move, Result
from .. import captions
from ..looks import Look, Looks
from ..names import text_width
from . import symbols
from .arrows import LINE_WIDTH
from .markup import GREY, INK, Point, group, path, tag, text

_ROW = 26
_SIZE = 13
_RADIUS = 9
_SAMPLE = 36
_MOVE_WIDTH = 128


class Caption:
    """The caption's ``parts``, laid out downwards within a width, and the ``height`` they take."""

    def __init__(
        self,
        puzzle: Puzzle,
        result: Result | None,
        looks: Looks,
        dashes: Mapping[str, str | None],
        width: float,
    ) -> None:
        self.parts: list[str] = []
        self.height: float = 16
        self._width = width
        self._paragraph(captions.title(puzzle), 16, bold=True)
        self._paragraph(captions.goal(puzzle, looks), 14)
        self.height += 4
        self._key(puzzle, looks, dashes)
        if result is not None:
            rule = path(((0, self.height + 8), (width, self.height + 8)))
            self.parts.append(tag("path", d=rule, stroke=GREY, stroke_opacity=0.35))
            self.height += 16
            self._paragraph(captions.outcome(result), 14, bold=True)
            self._move_list(captions.moves_of(result), looks)

    def _paragraph(self, words: str, size: float, bold: bool = False) -> None:
        room = self._width / size / (1.1 if bold else 1)
        for line in _wrap(words, room):
            self.parts.append(text(line, (0, self.height + 0.8 * size), size, INK, "start", bold))
            self.height += 1.6 * size

    def _key(self, puzzle: Puzzle, looks: Looks, dashes: Mapping[str, str | None]) -> None:
        lead = None if puzzle.lead is None else looks[puzzle.lead]
        at, side = (_RADIUS + 1, 0), 2.2 * _RADIUS
        target = symbols.target_frame(lead, at, side) + symbols.target_face(lead, at, side)
        entries = [(target, 2.0 * _RADIUS, "target" if lead else "vortex")]
        for robot, look in looks.items():
            sample = _SAMPLE if robot in dashes else 0
            line = _line((at, (2 * _RADIUS + sample, 0)), look, dashes[robot]) if sample else ""
            entries.append(
                (line + symbols.robot(look, at, _RADIUS), 2 * _RADIUS + sample, look.name)
            )
        x = 0.0
        for mark, mark_width, name in entries:
            width = mark_width + 8 + _ems(name) * _SIZE
            if x and x + width > self._width:
                x, self.height = 0, self.height + _ROW
            label = text(name, (mark_width + 8, 0), _SIZE, INK, "start")
            self.parts.append(group([mark, label], x, self.height + _ROW / 2))
            x += width + 16
        self.height += _ROW

    def _move_list(self, moves: Sequence[Move], looks: Looks) -> None:
        across = int(self._width // _MOVE_WIDTH)
        rows = -(-len(moves) // across)
        indent = symbols.badge_width(len(moves))
        for i, move in enumerate(moves):
            look = looks[move.robot]
            entry = [
                symbols.badge(i + 1, look, (indent / 2 + 1, 0)),
                symbols.robot(look, (indent + 17, 0), _RADIUS),
                _pointer((indent + 39, 0), move.direction),
                text(move.direction, (indent + 51, 0), _SIZE, INK, "start"),
            ]
            x, y = i // rows * self._width / across, self.height + 4 + (i % rows + 0.5) * _ROW
            self.parts.append(group(entry, x, y))
        self.height += rows * _ROW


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


def _wrap(words: str, ems: float) -> list[str]:
    """Lines of at most this width, broken at a space where there is one."""
    lines = []
    while words:
        end = len(words)
        while _ems(words[:end]) > ems:
            space = words.rfind(" ", 1, end)
            end = space if space > 0 else end - 1
        lines.append(words[:end])
        words = words[end:].lstrip()
    return lines
