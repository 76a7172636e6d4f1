"""The photo format: a picture of the game's board.

This module is imported to look at text files too, so OpenCV and NumPy come only with a picture.
"""

from __future__ import annotations

from ..model.errors import PuzzleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .reading import Reading

MAX_PHOTO_BYTES = 64 << 20


def recognises(opening: object) -> bool:
    """A picture is told by its first bytes, and never gets as far as lines of text."""
    return False


def read_photo(data: bytes, corners: Sequence[Sequence[float]] | None = None) -> Reading:
    """What a JPEG, PNG or WebP shows. If it is no board that we know, the reading has a refusal.

    ``corners`` say roughly where the board's are, in any order, as (x, y) in pixels of the upright
    picture. A file that cannot be looked at, bad corners and a missing extra are a `PuzzleError`.
    """
    from .files import check_file

    if len(data) > MAX_PHOTO_BYTES:
        raise PuzzleError(f"the picture is larger than the limit of {MAX_PHOTO_BYTES >> 20} MiB")
    header = check_file(data)
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        cause = "reading a photo needs OpenCV: pip install 'ricochet-solver[photo]'"
        is_absent = isinstance(error, ModuleNotFoundError) and error.name == "cv2"
        raise PuzzleError(cause if is_absent else f"{cause} ({error})") from None
    from .reader import look_at

    return look_at(data, header, corners)
