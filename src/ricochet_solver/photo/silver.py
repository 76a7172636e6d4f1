"""The fifth robot, which has no colour: it hides the floor's pattern, as no shadow does."""

from __future__ import annotations

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from ..model.names import VORTEX
from .colours import has_hue, hue_and_strength
from .plane import HALF, ORIGINS, Array, blurred, by_cell, disc
from .reading import Robot
from .robots import PIXELS, shading

_MIDDLE = np.pad(disc(21), ((5, 6), (5, 6))) > 0  # of a cell, clear of its walls


def find_silver(light: Array, board: Board, camera: Array, hidden: Array) -> Robot | None:
    """The silver or black robot, if there is one, anywhere but on the ``hidden`` pixels."""
    smooth = blurred(light, 1)
    shade = np.log(smooth.mean(axis=2) + 0.05)
    usual = _usual(shade)
    seen = by_cell(cv2.dilate(hidden.astype(np.uint8), disc(PIXELS / 5)) == 0, PIXELS) & _MIDDLE

    def mean(image: Array) -> Array:
        return np.asarray((by_cell(image, PIXELS) * seen).sum((2, 3)) / (seen.sum((2, 3)) + 1))

    own, bare = (image - blurred(image, 1.5) for image in (shade, usual))
    own, bare = (np.tanh(image / (np.median(np.abs(bare)) + 0.002)) for image in (own, bare))
    pattern = mean(own * bare) / np.sqrt(mean(own * own) * mean(bare * bare) + 1e-9)
    has_pattern = np.median(pattern) > 0.5
    pattern = pattern.clip(0) / np.median(pattern) if has_pattern else np.zeros_like(pattern)
    change = mean(np.abs(shade - usual))
    tint = mean(np.ptp(smooth, axis=2) / (smooth.mean(axis=2) + 0.2))
    is_strange = (change > 0.1) & (seen.sum((2, 3)) > 0.6 * _MIDDLE.sum())
    for row, column, *_ in board.diagonals:
        is_strange[row, column] = False
    targets = board.targets.values()
    strange = [(row, column) for row, column in np.argwhere(is_strange).tolist()]
    # The edges of hard shadows blur the pattern too, but in many cells.
    others = sorted(pattern[cell] for cell in strange if cell not in targets)[3:]
    most = min(0.45, 0.3 * others[0] if others and others[0] < 0.7 else 1)
    found = [
        cell
        for cell in strange
        if pattern[cell] <= most
        and tint[cell] < 0.2
        and not (cell in targets and _is_printed(by_cell(smooth, PIXELS), board, cell))
        and not _is_flat(by_cell(light, PIXELS)[cell])
    ]
    if not found:
        return None
    best = max(found, key=lambda cell: (cell not in targets, change[cell] * (1 - pattern[cell])))
    # Of the cells that one robot hides, it stands on the nearest to the camera.
    own_cells = [cell for cell in found if np.abs(np.subtract(cell, best)).max() <= 1]
    base = min(own_cells, key=lambda cell: np.hypot(*(np.add(cell[::-1], 0.5) - camera[:2])))
    is_clear = has_pattern and not others and len(found) == 1 and base not in targets
    return Robot(base, float(min(0.8 - pattern[best], 1 if is_clear else 0.4)))


def _is_printed(cells: Array, board: Board, cell: Cell) -> bool:
    """Whether a target shows there: it has its colour, or it looks like another of its shape."""
    names = {at: name.split()[:2] for name, at in board.targets.items()}
    hue, strength = (part[_MIDDLE] for part in hue_and_strength(cells[cell]))
    if names[cell][0] == VORTEX:
        return bool(np.percentile(strength, 80) > 0.15)
    if np.percentile(strength * has_hue(hue, names[cell][0]), 85) > 0.15:
        return True

    def detail(at: Cell, margin: int) -> Array:
        ink = np.log(cells[at].min(axis=2) + 0.05)
        return np.asarray((ink - blurred(ink, 3))[margin:-margin, margin:-margin])

    own = detail(cell, 4)
    others = [at for at, name in names.items() if name[-1] == names[cell][-1] and at != cell]
    return any(
        cv2.matchTemplate(own, np.rot90(symbol, turns).copy(), cv2.TM_CCOEFF_NORMED).max() > 0.6
        for symbol in (detail(at, 7) for at in others)
        for turns in range(4)
    )


def _is_flat(light: Array) -> bool:
    """The silver robot's start marker is as grey as it is, but is evenly lit and drawn on."""
    variation, lines = shading(light, np.pad(disc(17), ((7, 8), (7, 8))) > 0)
    return variation < 0.08 or lines > max(0.1, 0.4 * variation)


def _usual(shade: Array) -> Array:
    """The board as it would be with bare cells only. Each tile's pattern lies another way."""
    usual = shade.copy()
    for left, top in ORIGINS:
        cells = by_cell(usual, PIXELS)[top : top + HALF, left : left + HALF]
        cells[:] = np.median(cells, axis=(0, 1))
    return usual
