"""Rate what stands on each cell, with a small convolutional network.

It sees a top view with a margin, since a piece leans away from the camera and may lean off the
board. Beside the picture it is told what the tiles have printed on each cell, and which way things
lean there. `training/` makes its weights, from drawn scenes alone.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..model.board import Board
from ..model.names import COLOURS, VORTEX
from ..model.tiles import SIDE
from .images import HALF, HUES, ORIGINS, PIXELS, Array, blurred, by_cell, floor_colours, haze_of

MARGIN = 2  # The cells of table that are seen on each side of the board.
CELLS = SIDE + 2 * MARGIN
FINE, COARSE = 24, 4  # The side of a cell in the picture, and in the facts.
# What may be on a cell. It is "unknown" under what is no part of the game, such as a hand.
CLASSES = ("no robot", *COLOURS, "unknown")
# Each layer's kernel, stride and channels. The facts join after the second.
LAYERS = (
    *((5, 3, 32), (3, 2, 48), (3, 1, 48), (3, 1, 48)),
    *((3, 2, 64), (3, 1, 64), (3, 1, 64), (3, 1, 64)),
    *((3, 2, 96), (3, 1, 96), (3, 1, 96)),
)
UNIT = 32  # The inputs are bytes, in which this stands for 1.
# From the logarithms of blue, green and red to a shade and two colour differences.
_OPPONENTS = np.array([[1, 1, 1], [0, -3, 3], [-3, 1.5, 1.5]], np.float32) / 2
_MAY_COVER = 2  # Print counts as hidden unless the log odds are this much against it.
_PRINTS = (*HUES, VORTEX)
# The facts' channels are the lean down and across, these three, then walls, blocks and diagonals,
# and one for the targets of each colour.
_BEYOND, _PALETTE, _OFF_BOARD = 2, 3, 4
_FACTS = _OFF_BOARD + 4 + len(_PRINTS)


class Sight(NamedTuple):
    """What the network makes of a board."""

    odds: Array  # For each row and column, the logarithm of each class's probability.
    beyond: Array  # The mask of the cells that are mostly outside the photo.
    hidden: Array  # The mask, in a top view, of the print that is covered or outside the photo.


def look(picture: Array, facts: Array) -> Sight:
    """Average the network's ratings of a board and of three of its mirror images."""
    ratings = on_board(np.mean([_rate(picture, facts, way) for way in (0, 3, 5, 6)], axis=0))
    classes, covered = ratings[::COARSE, ::COARSE, :-1], ratings[..., -1]
    beyond = on_board(facts)[..., _BEYOND] / UNIT - 0.5
    hidden = cv2.resize(np.dstack([covered + _MAY_COVER, beyond]), (SIDE * PIXELS,) * 2) > 0
    return Sight(
        classes - np.logaddexp.reduce(classes, axis=2, keepdims=True),
        by_cell(beyond, COARSE).mean(axis=(2, 3)) > 0,
        hidden[..., 0] | hidden[..., 1],
    )


def _rate(picture: Array, facts: Array, way: int) -> Array:
    """Run the network on a mirror image, and mirror its ratings back.

    Each coarse pixel gets those of its cell's classes, and last the log odds that it is covered.
    """
    weights, inputs = _weights(), (mirrored(picture, way), mirrored(facts, way, has_lean=True))
    last = layers(_convolve, _relu, weights, *(it.astype(np.float32) / UNIT for it in inputs))[-1]
    head = _convolve(last, weights["head"], weights["head bias"], 1)
    ratings = np.empty((*facts.shape[:2], len(CLASSES) + 1), np.float32)
    cells = by_cell(ratings, COARSE)
    cells[..., :-1] = head[:, :, None, None, : len(CLASSES)]
    cells[..., -1] = head[..., len(CLASSES) :].reshape(cells.shape[:4])
    return mirrored(mirrored(ratings, way & 4), way & 3)


def layers(
    convolve: Callable[[Any, Any, Any, int], Any],
    relu: Callable[[Any], Any],
    weights: dict[str, Any],
    picture: Any,
    facts: Any,
) -> list[Any]:
    """Return the output of each layer. Training passes PyTorch's functions and tensors."""
    outputs = [picture]
    for number, (_, stride, _) in enumerate(LAYERS):
        new = convolve(outputs[-1], weights[f"{number}"], weights[f"{number} bias"], stride)
        if number == 1:
            new = new + convolve(facts, weights["facts"], weights["facts bias"], 1)
        outputs.append(relu(new) if stride > 1 else outputs[-1] + relu(new))
    return outputs[1:]


def picture_of(flat: Array, beyond: Array) -> Array:
    """Turn a top view into the network's picture, in the light of a white floor.

    Its channels are the shade, two colour differences, the fine detail, and how well that agrees
    with the bare floor's, as it does in a shadow. ``beyond`` is the mask of what is outside the
    photo.
    """
    flat = (flat.astype(np.float32) - haze_of(on_board(flat))).clip(0)
    floors = np.pad(floor_colours(on_board(flat), FINE), [(MARGIN,)] * 2 + [(0,)], "edge")
    # The floor gets 0, and black, which is mostly noise, stays near the logarithm of a tenth.
    logs = cv2.log(flat / cv2.resize(floors, flat.shape[:2]) / 1.1 + 0.1 / 1.1)
    colours = cv2.transform(logs, _OPPONENTS)
    # The floor's pattern is faint, so a strong edge is made to count for no more.
    detail = blurred(colours[..., 0], 0.6) - blurred(colours[..., 0], 2)
    detail = np.tanh(detail / (1.5 * np.median(np.abs(on_board(detail)[::5, ::5])) + 0.002))
    agreement = np.zeros_like(detail)
    for left, top in ORIGINS:  # The median cell is the bare floor. Each tile lies another way.
        tile = np.s_[top : top + HALF, left : left + HALF]
        cells = by_cell(on_board(detail), FINE)[tile]
        by_cell(on_board(agreement), FINE)[tile] = cells * np.median(cells, axis=(0, 1))
    picture = UNIT * cv2.merge([colours, detail / 2, 2 * agreement])
    picture[beyond] = 0
    return picture.round().clip(-127, 127).astype(np.int8)


def facts_of(board: Board, camera: Array, beyond: Array, has_palette: bool) -> Array:
    """Map what is known without looking: where things lean, and what the tiles have printed."""
    shape = (CELLS * COARSE,) * 2
    facts = np.zeros((*shape, _FACTS), np.float32)
    places = (np.indices(shape).transpose(1, 2, 0) + 0.5) / COARSE - MARGIN
    facts[..., :_BEYOND] = 3 * (places - camera[1::-1]) / camera[2]
    facts[..., _BEYOND] = cv2.resize(beyond.astype(np.float32), shape, interpolation=cv2.INTER_AREA)
    facts[..., _PALETTE], facts[..., _OFF_BOARD] = has_palette, 1
    off_board, walls, blocks, diagonals, *prints = np.moveaxis(on_board(facts), 2, 0)[_OFF_BOARD:]
    off_board[:] = 0
    for row, column, side in board.walls:
        y, x = (row + 1) * COARSE, (column + 1) * COARSE
        if side == "down":
            walls[y - 1 : y + 1, x - COARSE : x] = 1
        else:
            walls[y - COARSE : y, x - 1 : x + 1] = 1
    for cell in board.blocks:
        by_cell(blocks, COARSE)[cell] = 1
    for name, cell in board.targets.items():
        by_cell(prints[_PRINTS.index(name.split()[0])], COARSE)[cell] = 1
    for row, column, slant, _ in board.diagonals:
        by_cell(diagonals, COARSE)[row, column] = np.eye(COARSE)[:: -1 if slant == "/" else 1]
    return (UNIT * facts).round().clip(-127, 127).astype(np.int8)


def on_board(image: Array) -> Array:
    """Cut the margin off a top view."""
    margin = len(image) // CELLS * MARGIN
    return image[margin:-margin, margin:-margin]


def mirrored(image: Array, way: int, has_lean: bool = False) -> Array:
    """Flip a map down, across and about its diagonal, as the three bits of ``way`` say."""
    signs = [-1 if way & bit else 1 for bit in (1, 2)]
    pixels = image.view(f"V{image[0, 0].nbytes}")[:: signs[0], :: signs[1]]  # They move whole.
    image = (pixels.swapaxes(0, 1) if way & 4 else pixels).copy().view(image.dtype)
    if has_lean:
        image[..., :2] = (image[..., :2] * signs)[..., :: -1 if way & 4 else 1]
    return image


@cache
def _weights() -> dict[str, Array]:
    """Load the weights. A kernel is stored as bytes, with a scale for each of its channels."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name] * stored.get(f"{name} scale", np.float32(1)) for name in stored}


def _convolve(image: Array, kernel: Array, bias: Array, stride: int) -> Array:
    """Apply a kernel whose axes are down, across, channels in and channels out."""
    size = len(kernel)
    padded = np.pad(image, [((size - stride + 1) // 2,)] * 2 + [(0,)])
    windows = sliding_window_view(padded, kernel.shape[:3])[::stride, ::stride, 0]
    return np.asarray(np.tensordot(windows, kernel, 3) + bias)


def _relu(image: Array) -> Array:
    return np.asarray(np.maximum(image, 0))
