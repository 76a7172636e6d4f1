"""A grid's walls and blocks as NumPy planes, and back."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cells import BLOCK, SIDES
from .errors import PuzzleError

_BITS = np.array([SIDES["down"], SIDES["right"], BLOCK], dtype=np.uint8)[:, None, None]


def planes_of(width: int, cells: bytes) -> NDArray[np.bool_]:
    """Mark whether each cell is closed below, closed on its right, and a block."""
    return (np.frombuffer(cells, dtype=np.uint8).reshape(-1, width) & _BITS).astype(np.bool_)


def fields_of(below: ArrayLike, right: ArrayLike, blocks: ArrayLike | None) -> dict[str, Any]:
    """Return a board's arguments. The planes may have both borders, the far one or neither."""
    under, beside = _plane(below, "below"), _plane(right, "right")
    height, width = len(beside), under.shape[1]
    extra_rows, extra_columns = len(under) - height, beside.shape[1] - width
    if extra_rows != extra_columns or abs(extra_rows) > 1:
        raise PuzzleError(
            f"below has the shape {under.shape} and right {beside.shape}, but they must be"
            " (H, W) and (H, W), (H + 1, W) and (H, W + 1), or (H - 1, W) and (H, W - 1)"
        )
    if extra_rows == 1:
        under, beside = under[1:], beside[:, 1:]
    blocked = np.zeros((height, width)) if blocks is None else _plane(blocks, "blocks")
    if blocked.shape != (height, width):
        raise PuzzleError(f"blocks must have the shape {(height, width)}, not {blocked.shape}")
    walls = [(*cell, "down") for cell in np.argwhere(under).tolist()]
    walls += [(*cell, "right") for cell in np.argwhere(beside).tolist()]
    return {"width": width, "height": height, "blocks": np.argwhere(blocked), "walls": walls}


def _plane(value: ArrayLike, what: str) -> NDArray[Any]:
    try:
        plane = np.asarray(value)
    except ValueError:
        raise PuzzleError(f"{what} must have rows and columns, but is ragged") from None
    if plane.ndim != 2:
        raise PuzzleError(f"{what} must have rows and columns, but has the shape {plane.shape}")
    if plane.dtype.kind not in "biuf" or not ((plane == 0) | (plane == 1)).all():
        raise PuzzleError(f"{what} must hold only booleans, or 0 and 1")
    return plane
