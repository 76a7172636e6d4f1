"""From a checked file to a reading: decode it, find the tiles, and then the robots and the chip."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

import cv2
import numpy as np

from ..model.board import Board
from ..model.errors import PuzzleError, quote
from ..model.tiles import SIDE
from .artwork import Artwork
from .chip import CHIP_CELLS, CHIP_PIXELS, find_chip
from .files import Picture
from .grid import Grid, find_grid, is_plausible
from .images import (
    CORNERS,
    HALF,
    PIXELS,
    Array,
    camera_of,
    clockwise,
    floor_colours,
    haze_of,
    shrunk,
    straighten,
)
from .naming import name_robots
from .network import CELLS, FINE, MARGIN, facts_of, look, picture_of
from .reading import CHIP, Doubt, Reading

_LONGEST = 2048  # A larger picture is scaled down to this side, which loses nothing useful.
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_CODECS = (b"JPEG", b"libpng", b"SOS", b"progression", b"JFIF", b"imdecode", b"grfmt_")
_HARMFUL = (b"premature end", b"bad Huffman", b"bad arithmetic", b"instead of RST")
_STANDARD_ERROR = threading.Lock()
_CORNERS = ("top left", "top right", "bottom right", "bottom left")


def read_picture(picture: Picture, corners: Sequence[Sequence[float]] | None) -> Reading:
    """Read the board in a picture, within the player's rough ``corners`` if there are any."""
    image = _upright(picture)
    size = (picture.height, picture.width) if picture.orientation > 4 else picture[:2]
    scale = np.divide(size, image.shape[1::-1])
    given = None if corners is None else _checked(corners, size) / scale
    grid = find_grid(image, given)
    if grid is None or (grid.doubted and not grid.is_board):
        margins = (0.1 + 0.8 * CORNERS / SIDE) * image.shape[1::-1]
        refusal = "found no Ricochet Robots board in the picture: show all of it, from above"
        return Reading(size, _pairs((margins if given is None else given) * scale), refusal)
    return _read_board(image, grid, size, _pairs(grid.corners * scale))


def _read_board(
    image: Array, grid: Grid, size: tuple[int, int], corners: tuple[tuple[float, float], ...]
) -> Reading:
    tiles = tuple(match.tile for match in grid.matches)
    if unknown := [it for it in grid.doubted if not grid.matches[it].has_its_walls]:
        return Reading(size, corners, _no_tile_matches(unknown))
    try:
        board = Board(SIDE, SIDE, tiles=tiles)
    except PuzzleError:
        return Reading(size, corners, _no_tile_matches(grid.doubted))
    straightened = grid.straighten(image, 2 * PIXELS)
    flat = shrunk(straightened, SIDE * PIXELS)
    haze = haze_of(flat)
    flat = (flat.astype(np.float32) - haze).clip(0)
    floors = floor_colours(flat, PIXELS)
    artwork = Artwork(flat / cv2.resize(floors, flat.shape[:2]), board)
    sight = look(*_network_inputs(image, grid, board))
    # Robots may hide so many of a tile's walls that it takes its targets to tell it from others.
    if unknown := [
        corner
        for corner in grid.doubted
        if grid.matches[corner].has_moved_a_wall(sight.hidden)
        or not artwork.confirms(corner, sight.hidden)
    ]:
        return Reading(size, corners, _no_tile_matches(unknown))
    if fault := artwork.fault(sight.hidden):
        refusal = f"the walls are those of tiles {' '.join(tiles)}, but {fault}"
        return Reading(size, corners, f"{refusal}: type this board in another format")
    centre = straighten(image, grid.view, HALF - CHIP_CELLS / 2, CHIP_CELLS, CHIP_PIXELS)
    floor = floors[HALF - 2 : HALF + 2, HALF - 2 : HALF + 2].mean(axis=(0, 1))
    chips = find_chip((centre.astype(np.float32) - haze).clip(0) / floor)
    cell_size = cv2.contourArea(grid.corners.astype(np.float32)) ** 0.5 / SIDE
    places = name_robots(sight, board, cell_size)
    doubts = [Doubt(name, tuple(cells)) for name, cells in places.items() if len(cells) != 1]
    _, jpeg = cv2.imencode(".jpg", straightened, [cv2.IMWRITE_JPEG_QUALITY, 85])
    return Reading(
        size,
        corners,
        tiles=tiles,
        robots={name: cells[0] for name, cells in places.items() if cells and cells[0]},
        chip=chips[0],
        doubts=(*doubts, *([Doubt(CHIP, tuple(chips))] if chips[1:] else [])),
        straightened=jpeg.tobytes(),
    )


def _network_inputs(image: Array, grid: Grid, board: Board) -> tuple[Array, Array]:
    """Return the network's picture and its facts."""
    # Straightening repeats an image's edge, so a frame round it marks all that lies beyond.
    frame = np.pad(np.zeros(np.subtract(image.shape[:2], 2), np.uint8), 1, constant_values=1)
    flat = shrunk(grid.straighten(image, 2 * FINE, MARGIN), CELLS * FINE)
    beyond = grid.straighten(frame, FINE, MARGIN) > 0
    camera = camera_of(grid.view, image.shape)
    return picture_of(flat, beyond), facts_of(board, camera, beyond, _has_palette(image))


def _has_palette(image: Array) -> bool:
    """Whether a picture has at most 256 colours."""
    return len(np.unique(image[::8, ::8].astype(np.int32) @ [1, 1 << 8, 1 << 16])) <= 256


def _no_tile_matches(corners: Sequence[int]) -> str:
    places = ", the ".join(_CORNERS[corner] for corner in corners)
    return (
        f"none of the game's tiles matches well at the {places}:"
        " show the whole board, from above and without glare"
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


def _upright(picture: Picture) -> Array:
    """Decode a picture, scale it down if it is large, and turn it as its EXIF says."""
    reduction = max(by for by in _REDUCED if by == 1 or max(picture[:2]) / by > 0.9 * _LONGEST)
    flags = _REDUCED[reduction] | cv2.IMREAD_IGNORE_ORIENTATION
    decoded = None
    with _complaints() as complaints, suppress(cv2.error):
        decoded = cv2.imdecode(np.frombuffer(picture.data, np.uint8), flags)
    if decoded is None or any(harm in line for line in complaints for harm in _HARMFUL):
        raise PuzzleError("the picture is damaged, and cannot be decoded")
    image = shrunk(decoded, _LONGEST)
    if picture.orientation > 4:
        image = image.swapaxes(0, 1)
    down, across = ((1, 1), (1, -1), (-1, -1), (-1, 1))[(picture.orientation - 1) % 4]
    return np.ascontiguousarray(image[::down, ::across])


@contextmanager
def _complaints() -> Iterator[list[bytes]]:
    """Collect what the codecs print on standard error, which is their only word of damage.

    Whatever else is written there meanwhile is passed on.
    """
    complaints: list[bytes] = []
    # On Windows OpenCV has its own C library, which would go on writing to the closed handle.
    if sys.platform == "win32":
        yield complaints
        return
    with _STANDARD_ERROR, ExitStack() as stack:
        try:
            real = stack.enter_context(open(os.dup(2), "wb", buffering=0))
            caught = stack.enter_context(tempfile.TemporaryFile(buffering=0))
        except OSError:  # Standard error is closed, or no file can be made.
            caught = None
        if caught is None:
            yield complaints
            return
        os.dup2(caught.fileno(), 2)
        try:
            yield complaints
        finally:
            os.dup2(real.fileno(), 2)
            caught.seek(0)
            for line in filter(bytes.strip, caught.read().splitlines(keepends=True)):
                if any(codec in line for codec in _CODECS):
                    complaints.append(line)
                else:
                    with suppress(OSError):
                        real.write(line)
