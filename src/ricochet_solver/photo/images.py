"""Image operations that the photo reader shares: perspective, filters and colours.

A *view* is the homography, a 3 x 3 matrix, that takes (column, row) in cells to pixels.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..model.tiles import SIDE

Array = NDArray[Any]
CORNERS = np.array([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]], float)
HALF = SIDE // 2
PIXELS = 32  # The side of a cell in the top view in which the print is checked.
_STEPS = (np.arange(PIXELS) + 0.5) / PIXELS - 0.5
POINTS = _STEPS + 1j * _STEPS[:, None]  # Each pixel of such a cell, from its middle, in cells.
RADII = np.abs(POINTS)
CLEAR = 3  # Log odds from which on there is little doubt: about 20 to 1.
ORIGINS = ((0, 0), (HALF, 0), (HALF, HALF), (0, HALF))  # Of the four tiles.
# Each colour's hues, in degrees. Yellow plastic is nearly orange.
HUES = {"red": (-50, 17), "yellow": (17, 68), "green": (68, 175), "blue": (175, 270)}


def project(view: Array, points: Array) -> Array:
    """Map points, in cells, to pixels."""
    mapped = points @ view[:, :2].T + view[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def moved(view: Array, x: float, y: float, scale: float = 1) -> Array:
    """Return the view whose origin is this one's (x, y), with ``scale`` cells for a unit."""
    return np.asarray(view @ np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]]))


def clockwise(corners: Array) -> Array:
    """Sort four corners clockwise, from the one nearest the picture's top left."""
    x, y = (corners - corners.mean(axis=0)).T
    ring = corners[np.argsort(np.arctan2(y, x))]
    return np.roll(ring, -int(np.argmin(np.hypot(*ring.T))), axis=0)


def view_of(corners: Array) -> Array:
    """Return the view of a board with these corners, clockwise from that of cell [0, 0]."""
    return cv2.getPerspectiveTransform(CORNERS.astype(np.float32), corners.astype(np.float32))


def straighten(image: Array, view: Array, start: float, cells: float, pixels: int) -> Array:
    """Warp the square of so many cells from (start, start) to a top view, at ``pixels`` a cell."""
    first, size = start + 0.5 / pixels, round(cells * pixels)
    return cv2.warpPerspective(
        image,
        moved(view, first, first, 1 / pixels),
        (size, size),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def resized(image: Array, longest: int) -> Array:
    """Scale an image so that its longest side has this length."""
    scale = longest / max(image.shape[:2])
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def shrunk(image: Array, longest: int) -> Array:
    """Scale an image down if a side is longer than this."""
    return resized(image, longest) if max(image.shape[:2]) > longest else image


def blurred(image: Array, sigma: float) -> Array:
    """Apply a Gaussian blur."""
    return cv2.GaussianBlur(image, (0, 0), sigma)


def disc(diameter: float) -> Array:
    """Make a round kernel that is an odd number of pixels across."""
    size = int(diameter) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def by_cell(image: Array, pixels: int) -> Array:
    """Reshape a straightened image to be indexed by [row, column, y, x]."""
    cells = len(image) // pixels
    return image.reshape(cells, pixels, cells, pixels, *image.shape[2:]).swapaxes(1, 2)


def camera_of(view: Array, shape: tuple[int, ...]) -> Array:
    """Estimate the camera's column, row and height over the board, in cells.

    Its focal length is the one that makes the cells square, or a phone's if any would.
    """
    centred = moved(np.eye(3), -shape[1] / 2, -shape[0] / 2) @ view
    poses = []
    for zoom in np.linspace(-0.7, 1.2, 39):
        focal = 0.85 * max(shape) * np.exp(zoom)
        across, down, origin = (centred / [[focal], [focal], [1]]).T
        unit = np.sqrt(np.linalg.norm(across) * np.linalg.norm(down))
        across, down, origin = across / unit, down / unit, origin / unit
        skew = np.hypot(across @ down, (across @ across - down @ down) / 2)
        place = np.linalg.solve(np.column_stack([across, down, np.cross(across, down)]), -origin)
        poses.append((np.hypot(skew, 0.05 * zoom), place[0], place[1], abs(place[2])))
    return np.array(min(poses)[1:])


def haze_of(flat: Array) -> float:
    """Estimate the white haze over a straightened board, whose walls have black in them."""
    darkest, floor = np.percentile(flat[::2, ::2].min(axis=2), [0.3, 50])
    return float(max(0, (darkest - 0.3 * floor) / 0.7))


def floor_colours(flat: Array, pixels: int) -> Array:
    """Estimate the bare floor's colour round each cell of a straightened board."""
    own = np.median(by_cell(flat, pixels)[:, :, ::3, ::3], axis=(2, 3)).astype(np.float32)
    # Shade and hue each have their own median. At a shadow's edge, those of the three channels
    # could come from different sides, and make up a colour that is nowhere.
    shade = own.mean(axis=2, keepdims=True) + 1
    mirrored = np.pad(np.dstack([shade, (own + 1) / shade]), ((2, 2), (2, 2), (0, 0)), "reflect")
    typical = cv2.medianBlur(mirrored, 5)[2:-2, 2:-2]
    return np.asarray(typical[..., :1] * typical[..., 1:])


def hue_and_strength(light: Array) -> tuple[Array, Array]:
    """Return the hue and the strength of colour in an image that is divided by its floor's colour.

    The strength is the saturation, less in the dark, where that is mostly noise.
    """
    hue, saturation, value = cv2.split(cv2.cvtColor(light, cv2.COLOR_BGR2HSV))
    return hue, saturation * value / (value + 0.08)


def has_hue(hue: Array, colour: str) -> Array:
    """Return the mask of the pixels whose hue is that of a robot's colour."""
    low, high = HUES[colour]
    return np.asarray((hue - low) % 360 < high - low)


def values_at(image: Array, points: Array, outside: float) -> Array:
    """Look up a top view at points that are column + row * 1j, in cells."""
    x, y = (np.floor(part * PIXELS).astype(int) for part in (points.real, points.imag))
    is_inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < len(image))
    return np.where(is_inside, image[y * is_inside, x * is_inside], outside)
