"""A solution's moves on a text canvas: a line and a numbered arrowhead for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...model.result import Move
from ..scene import Scene
from .canvas import BOLD, LIGHT, Canvas, Spot, ink, junctions, spots_between

_HEADS = {"up": "▲", "right": "►", "down": "▼", "left": "◄"}
_STOP = "○"
_CORNERS = "╭╮╯╰"
# What a label's place costs, in steps back from the end of its move.
_HIDING_A_JUNCTION, _BESIDE_THE_TRAIL = 12, 1000


def draw_trails(canvas: Canvas, scene: Scene) -> list[int]:
    """Draw the moves around the robots. Returns the numbers for which there was no room.

    A move's label is as near its end as there is room. A stop that is not a corner has a ring::

        (R)──────1►╮
                  2▼
        ○◄3────────╯
    """
    ways = [
        [spots_between(canvas.centre(it.start), canvas.centre(it.end)) for it in stretches]
        for stretches in scene.stretches
    ]
    styles = [ink(scene.looks[move.robot].colour) for move in scene.moves]
    trails = [[spot for stretch in way for spot in stretch] for way in ways]
    glyphs = {spot: LIGHT[sides] for spot, sides in junctions(trails).items()}
    for trail, style in zip(trails, styles, strict=True):
        for spot in trail:
            canvas.underlay(spot, glyphs.setdefault(spot, _STOP), style)
    for (*_, stop), style in zip(trails, styles, strict=True):
        if glyphs[stop] not in _CORNERS:
            glyphs[stop] = _STOP
        canvas.underlay(stop, glyphs[stop], style)

    unnumbered = []
    # Short moves have the fewest places to choose from, so they choose first.
    for i in sorted(range(len(ways)), key=lambda i: len(trails[i])):
        labels = [
            (cost + _hiding_cost(glyphs, spot, text), spot, text)
            for cost, spot, text in _labels(
                i + 1, scene.stretches[i], ways[i], canvas.rows_apart > 1
            )
            if _fits(canvas, spot, text)
        ]
        if labels:
            _, spot, text = min(labels)
            canvas.write(spot, text, f"{BOLD};{styles[i]}")
        else:
            unnumbered.append(i + 1)
    return sorted(unnumbered)


def _labels(
    number: int, stretches: list[Move], way: list[list[Spot]], has_gaps: bool
) -> Iterator[tuple[int, Spot, str]]:
    """Each way to label a move: its cost, where the text begins, and the text."""
    steps = [
        (it.direction, spot) for it, spots in zip(stretches, way, strict=True) for spot in spots
    ]
    for back, (direction, (line, column)) in enumerate(reversed(steps)):
        digits, head = str(number), _HEADS[direction]
        head_last = (column - len(digits), digits + head)
        head_first = (column, head + digits)
        if direction in ("up", "down"):
            yield from ((back, (line, first), text) for first, text in (head_last, head_first))
        else:
            first, text = head_last if direction == "right" else head_first
            yield back, (line, first), text
            for gap in (line - 1, line + 1) if has_gaps else ():
                yield back + _BESIDE_THE_TRAIL, (gap, first), text


def _fits(canvas: Canvas, spot: Spot, text: str) -> bool:
    """Whether there is room for a label, with nothing next to it that would read as part of it."""
    if not canvas.is_free(spot, len(text)):
        return False
    around = canvas.lines[spot[0]][max(spot[1] - 1, 0) : spot[1] + len(text) + 1]
    return not any(char.isalnum() or char in _HEADS.values() for char, _ in around)


def _hiding_cost(glyphs: Mapping[Spot, str], spot: Spot, text: str) -> int:
    harmless = " │" if "▲" in text or "▼" in text else " ─"
    hidden = (glyphs.get((spot[0], spot[1] + i), " ") for i in range(len(text)))
    return _HIDING_A_JUNCTION * sum(glyph not in harmless for glyph in hidden)
