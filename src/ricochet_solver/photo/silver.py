"""The fifth robot, which has no colour: it hides the floor's pattern, as no shadow does."""

from __future__ import annotations

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from ..model.goal import VORTEX
from .plane import HALF, ORIGINS, Array, blurred, by_cell, disc
from .reading import Robot
from .robots import EVEN, PIXELS, shading

_MIDDLE = np.pad(disc(21), ((5, 6), (5, 6))) > 0  # of a cell, clear of its walls


def find_silver(light: Array, board: Board, camera: Array, coloured: Array) -> Robot | None:
    """The silver or black robot, if there is one. ``coloured`` are the other robots' pixels."""
    smooth = blurred(light, 1)
    shade = np.log(smooth.mean(axis=2) + 0.05)
    usual = _usual(shade)
    seen = by_cell(cv2.dilate(coloured.astype(np.uint8), disc(PIXELS / 5)) == 0, PIXELS) & _MIDDLE

    def mean(image: Array) -> Array:
        return np.asarray((by_cell(image, PIXELS) * seen).sum((2, 3)) / (seen.sum((2, 3)) + 1))

    own, bare = (np.tanh((image - blurred(image, 3)) / 0.03) for image in (shade, usual))
    pattern = mean(own * bare) / np.sqrt(mean(own * own) * mean(bare * bare) + 1e-9)
    change = mean(np.abs(shade - usual))
    tint = mean(np.ptp(smooth, axis=2) / (smooth.mean(axis=2) + 0.2))
    is_strange = (pattern < 0.6 * np.median(pattern)) & (change > 0.1) & (tint < 0.2)
    is_strange &= seen.sum((2, 3)) > 0.6 * _MIDDLE.sum()
    cells = by_cell(smooth, PIXELS)
    diagonals = [diagonal[:2] for diagonal in board.diagonals]
    found = [
        (row, column)
        for row, column in np.argwhere(is_strange).tolist()
        if board.is_open((row, column))
        and (row, column) not in diagonals
        and not _is_printed(cells, board, (row, column), tint[row, column] / change[row, column])
        and not _is_flat(by_cell(light, PIXELS)[row, column])
    ]
    if not found:
        return None
    best = max(found, key=lambda cell: change[cell] * (1 - pattern[cell]))
    # Of the cells that one robot hides, it stands on the nearest to the camera.
    own_cells = [cell for cell in found if np.abs(np.subtract(cell, best)).max() <= 1]
    base = min(own_cells, key=lambda cell: np.hypot(*(np.add(cell[::-1], 0.5) - camera[:2])))
    is_alone = len(found) == 1 and base not in board.targets.values()
    return Robot(base, float(np.clip(0.8 - pattern[best], 0, 1 if is_alone else 0.4)))


def _is_printed(cells: Array, board: Board, cell: Cell, tint: float) -> bool:
    """Whether a target shows there: it has its colour, or it looks like another of its shape."""
    shapes = {at: name.split()[:2][-1] for name, at in board.targets.items()}
    if cell not in shapes:
        return False
    if tint > (0.15 if shapes[cell] == VORTEX else 0.35):
        return True
    own = cells[cell].min(axis=2)[3:-3, 3:-3]
    others = [at for at, shape in shapes.items() if shape == shapes[cell] and at != cell]
    return any(
        cv2.matchTemplate(own, np.rot90(symbol, turns).copy(), cv2.TM_CCOEFF_NORMED).max() > 0.7
        for symbol in (cells[at].min(axis=2)[6:-6, 6:-6] for at in others)
        for turns in range(4)
    )


def _is_flat(light: Array) -> bool:
    """The silver robot's start marker is as grey as it is, but has no gleam and no dark side."""
    return shading(light, np.pad(disc(17), ((7, 8), (7, 8))) > 0)[0] < EVEN


def _usual(shade: Array) -> Array:
    """The board as it would be with bare cells only. Each tile's pattern lies another way."""
    usual = shade.copy()
    for left, top in ORIGINS:
        cells = by_cell(usual, PIXELS)[top : top + HALF, left : left + HALF]
        cells[:] = np.median(cells, axis=(0, 1))
    return usual
