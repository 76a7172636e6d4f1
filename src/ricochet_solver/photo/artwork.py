"""Check the picture against what its tiles have printed on them: targets and diagonals.

No drawing of a symbol is stored. Each shape is printed four times, so a symbol shows if it
resembles another of its shape in the same picture, whatever the edition's artwork.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from ..model.names import VORTEX
from .images import (
    CLEAR,
    HALF,
    HUES,
    ORIGINS,
    PIXELS,
    POINTS,
    RADII,
    Array,
    blurred,
    by_cell,
    hue_and_strength,
)

_SYMBOL = RADII < 0.27
_MARGIN = (RADII > 0.26) & (RADII < 0.36)
_TURNS = {"/": np.exp(0.25j * np.pi), "\\": np.exp(-0.25j * np.pi)}  # These lay a diagonal level.
# The way in which each colour differs from grey, as blue, green and red.
_COLOUR_AXES = {
    "red": (-1, -1, 2),
    "green": (-1, 1.3, -0.3),
    "blue": (1, 0, -1),
    "yellow": (-2, 0.8, 1.2),
}


class Artwork:
    """The print of a board, as its top view shows it."""

    def __init__(self, light: Array, board: Board) -> None:
        self._board = board
        smooth = blurred(light, 0.7)
        self._hue, self._strength = (by_cell(part, PIXELS) for part in hue_and_strength(smooth))
        self._cells = by_cell(smooth, PIXELS)
        ink = -np.log(smooth.min(axis=2) + 0.1)
        self._ink, self._detail = by_cell(ink, PIXELS), by_cell(ink - blurred(ink, 2), PIXELS)
        self._names = {cell: name.split()[:2] for name, cell in board.targets.items()}
        # How strong the printed colours are in this picture.
        self._vividness = float(
            np.median([np.percentile(self._strength[cell][_SYMBOL], 80) for cell in self._names])
        )
        contrast = float(np.median([self._detail[cell][_SYMBOL].std() for cell in self._names]))
        # A symbol has fine lines in its middle, where a robot of the same outline is smooth.
        self._lines = {
            cell: float(self._detail[cell][RADII < 0.2].std()) / (contrast + 1e-6)
            for cell in self._names
        }
        amounts = {
            cell: self._amount(cell) for cell, name in self._names.items() if name != [VORTEX]
        }
        self._likenesses = {cell: self._likeness(cell) for cell in amounts}
        # For each target's cell, the log odds that its symbol shows.
        self._shown = {cell: self._shows(cell, amounts) for cell in self._names}

    def confirms(self, corner: int, hidden: Array) -> bool:
        """Whether the tile in a corner shows two of its targets, or all that are not ``hidden``."""
        left, top = ORIGINS[corner]
        own = [it for it in self._shown if 0 <= it[0] - top < HALF and 0 <= it[1] - left < HALF]
        shown = {it for it in own if self._shown[it] >= CLEAR and self._likenesses.get(it, 0) > 0.6}
        is_hidden = _hidden_cells(hidden)
        return len(shown) >= (1 if all(it in shown or is_hidden[it] for it in own) else 2)

    def fault(self, hidden: Array) -> str | None:
        """Say how the print differs from the tiles', if it does where it is not ``hidden``."""
        is_hidden = _hidden_cells(hidden)
        faults = [*self._wrong_diagonals(is_hidden), *self._wrong_targets(is_hidden)]
        return next(iter(faults), None)

    def _likeness(self, cell: Cell, is_own_shape: bool = True) -> float:
        """Rate from -1 to 1 how well a cell matches another target, of its own shape or not."""
        own, shape = self._detail[cell][4:-4, 4:-4].copy(), self._names[cell][-1]
        return max(
            float(cv2.matchTemplate(own, symbol.copy(), cv2.TM_CCOEFF_NORMED).max())
            for other, name in self._names.items()
            if other != cell and (name[-1] == shape) == is_own_shape
            for symbol in (np.rot90(self._detail[other][7:-7, 7:-7], turns) for turns in range(4))
        )

    def _amount(self, cell: Cell) -> Array:
        """Measure how much more of its colour, and of any ink, a target has than the floor."""
        way = np.array(_COLOUR_AXES[self._names[cell][0]])
        amounts = np.stack([self._cells[cell] @ (way / np.linalg.norm(way)), self._ink[cell]])
        around = np.percentile(amounts[:, (RADII > 0.33) & (RADII < 0.42)], 40, axis=1).clip(0)
        return np.asarray(np.percentile(amounts[:, _SYMBOL], 80, axis=1) - around)

    def _shows(self, cell: Cell, amounts: dict[Cell, Array]) -> float:
        """Return the log odds that a target's symbol shows, given each target's `_amount`."""
        if cell not in amounts:  # The vortex is mostly a warm ring.
            warmth = self._strength[cell] * np.cos(np.radians(self._hue[cell] - 30))
            ring = warmth[(RADII > 0.08) & (RADII < 0.22)].mean()
            return float(ring / max(self._vividness, 0.1) - 0.35) / 0.08
        alike = [it for it in amounts if it != cell and self._names[it][0] == self._names[cell][0]]
        alike = alike or [cell]
        typical = np.median([amounts[it] for it in alike], axis=0)
        share = float(np.min(amounts[cell] / typical.clip(0.05)))
        # Any robot is darker than the floor that shows round a symbol.
        own, *margins = (
            np.log(np.median(self._cells[it][_MARGIN].mean(axis=1)) + 0.05) for it in (cell, *alike)
        )
        signs = (
            (self._likenesses[cell] - 0.5) / 0.052,
            (np.clip(share, 0, 0.8) - 0.5) / 0.2,
            (min(self._lines[cell], 0.8) - 0.5) / 0.11,
            np.clip(own - np.median(margins) + 0.04, -0.8, 0.09) / 0.055,
        )
        return float(sum(signs)) - CLEAR * (self._names[cell][0] == "blue")  # Grey may look bluish.

    def _is_other_colour(self, cell: Cell, colour: str, where: Array) -> bool:
        """Whether print has clearly another colour. A poor picture may shift a hue a little."""
        low, high = HUES[colour]
        is_near = (self._hue[cell] - low + 25) % 360 < high - low + 50
        own, other = (self._strength[cell][where & part].sum() for part in (is_near, ~is_near))
        return bool(other > max(4 * own, 0.2 * where.sum()))

    def _wrong_targets(self, is_hidden: Array) -> Iterator[str]:
        contrasts = {cell: self._detail[cell][_SYMBOL].std() for cell in self._names}
        floor = np.median(self._detail[:, :, _SYMBOL].std(axis=2))
        blank = []
        for cell, name in self._names.items():
            words = f"the {' '.join(name)} on {cell[0]},{cell[1]}"
            if is_hidden[cell]:
                continue
            if contrasts[cell] <= 1.3 * floor + 0.002:
                blank.append(words)
            elif name != [VORTEX] and self._is_other_colour(cell, name[0], _SYMBOL):
                yield f"{words} has another colour"
            elif name != [VORTEX] and self._shown[cell] < 0 and self._likeness(cell, False) > 0.85:
                yield f"{words} has another shape"
        if len(blank) > 2:  # Glare may wipe out one or two.
            yield f"{blank[0]} is not there"

    def _wrong_diagonals(self, is_hidden: Array) -> Iterator[str]:
        printed = {(row, column): rest for row, column, *rest in self._board.diagonals}
        ink = self._ink - np.median(self._ink, axis=(0, 1))
        for slant, turn in _TURNS.items():
            along, across = (POINTS * turn).real, (POINTS * turn).imag
            line = (np.abs(across) < 0.07) & (np.abs(along) < 0.4)
            sides = [
                (np.abs(across - side) < 0.06) & (np.abs(along) < 0.2) for side in (-0.28, 0.28)
            ]
            parts = [line & (np.abs(along - at) < 0.13) for at in (-0.27, 0, 0.27)]
            # A diagonal is darker all along its length than the floor on either side.
            depth = np.min([ink[:, :, part].mean(axis=2) for part in parts], axis=0)
            beside = np.max([ink[:, :, side].mean(axis=2) for side in sides], axis=0)
            depth -= beside
            is_coloured = self._strength[:, :, line].mean(axis=2) > 0.2  # Shadows have streaks too.
            for row, column in np.ndindex(is_hidden.shape):
                cell, place = (row, column), f"on {row},{column}"
                if cell not in printed or printed[cell][0] != slant:
                    is_plain = cell not in self._names and self._board.is_open(cell)
                    is_thin = beside[cell] < 0.15
                    if is_plain and is_thin and depth[cell] > (0.35 if is_coloured[cell] else 0.9):
                        yield f"they have no such diagonal as that {place}"
                elif not is_hidden[cell] and depth[cell] < 0.04:
                    yield f"the diagonal {place} is not there"
                elif not is_hidden[cell] and self._is_other_colour(
                    cell, str(printed[cell][1]), line
                ):
                    yield f"the diagonal {place} has another colour"


def _hidden_cells(hidden: Array) -> Array:
    """Turn a mask of the top view into one of the cells whose print it hides in part."""
    return np.asarray(by_cell(hidden, PIXELS)[:, :, RADII < 0.4].mean(axis=2) > 0.15)
