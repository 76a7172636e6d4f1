"""From a picture's bytes to a reading, step by step."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..model.board import Board
from ..model.errors import PuzzleError, quote
from ..model.names import COLOURS
from ..model.tiles import SIDE
from . import chip
from .colours import floor_colours, haze_of
from .decoding import upright
from .files import Header
from .grid import Grid, find_grid, is_plausible
from .plane import CORNERS, HALF, Array, camera_of, clockwise, shrunk, straighten
from .reading import Reading
from .robots import PIXELS, find_robots
from .silver import find_silver

_CORNERS = ("top left", "top right", "bottom right", "bottom left")


def look_at(data: bytes, header: Header, corners: Sequence[Sequence[float]] | None) -> Reading:
    """The reading of a file that has been checked."""
    image = upright(data, header)
    size = (header.height, header.width) if header.orientation > 4 else header[:2]
    scale = np.divide(size, image.shape[1::-1])
    given = None if corners is None else _checked(corners, size) / scale
    grid = find_grid(image, given)
    if grid is None or (grid.doubted and not grid.is_board):
        margins = (0.1 + 0.8 * CORNERS / SIDE) * image.shape[1::-1]
        refusal = "found no Ricochet Robots board in the picture: show all of it, from above"
        return Reading(size, _pairs((margins if given is None else given) * scale), refusal)
    found = _pairs(grid.corners * scale)
    if grid.doubted:
        places = ", the ".join(_CORNERS[corner] for corner in grid.doubted)
        refusal = (
            f"none of the game's tiles matches well at the {places}:"
            " show the whole board, from above and without glare"
        )
        return Reading(size, found, refusal)
    return _read_board(image, grid, size, found)


def _read_board(
    image: Array, grid: Grid, size: tuple[int, int], corners: tuple[tuple[float, float], ...]
) -> Reading:
    tiles = tuple(match.tile for match in grid.matches)
    board, camera = Board(SIDE, SIDE, tiles=tiles), camera_of(grid.view, image.shape)
    straightened = grid.straighten(image, 2 * PIXELS)
    flat = shrunk(straightened, SIDE * PIXELS)
    haze = haze_of(flat)
    flat = (flat.astype(np.float32) - haze).clip(0)
    floors = floor_colours(flat, PIXELS)
    light = flat / cv2.resize(floors, flat.shape[:2])
    robots, hidden = find_robots(light, board, camera)
    frame = np.pad(np.zeros(np.subtract(image.shape[:2], 2), np.uint8), 1, constant_values=1)
    hidden |= grid.straighten(frame, PIXELS) > 0  # beyond the picture's edge
    silver = find_silver(light, board, camera, hidden) if robots else None
    if silver and all(silver.cell != robot.cell for robot in robots.values()):
        robots["silver"] = silver
    centre = straighten(image, grid.view, HALF - chip.CELLS / 2, chip.CELLS, chip.PIXELS)
    floor = floors[HALF - 2 : HALF + 2, HALF - 2 : HALF + 2].mean(axis=(0, 1))
    return Reading(
        size,
        corners,
        tiles=tiles,
        robots={name: robots[name] for name in COLOURS if name in robots},
        chip=chip.find_chip((centre.astype(np.float32) - haze).clip(0) / floor),
        straightened=cv2.imencode(".jpg", straightened, [cv2.IMWRITE_JPEG_QUALITY, 85])[
            1
        ].tobytes(),
    )


def _checked(corners: object, size: tuple[int, int]) -> Array:
    try:
        points = np.array(corners, float)
    except (TypeError, ValueError, OverflowError):
        points = np.empty(0)
    if points.shape != (4, 2) or not np.all(np.abs(points) < 2 * max(size)):
        raise PuzzleError(f"corners must be 4 points (x, y) of the picture, not {quote(corners)}")
    if not is_plausible(clockwise(points), size):
        raise PuzzleError("the corners must be those of a board: well apart, and none inside")
    return clockwise(points)


def _pairs(points: Array) -> tuple[tuple[float, float], ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points.tolist())
