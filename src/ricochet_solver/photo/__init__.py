"""The photo format: a picture of the game's board. OpenCV is imported only to read one."""

from collections.abc import Sequence

from ..model.errors import PuzzleError
from .files import check_file
from .reading import PhotoDraft, Reading

MAX_PHOTO_BYTES = 64 << 20


def read_draft(data: bytes) -> PhotoDraft:
    """Read a picture as a puzzle that may lack robots or a target. A refusal is an error."""
    return PhotoDraft(read_photo(data))


def read_photo(data: bytes, corners: Sequence[Sequence[float]] | None = None) -> Reading:
    """Read a JPEG, PNG or WebP. If it shows no board of the game, the reading has a refusal.

    ``corners`` say roughly where the board's are, in any order, as (x, y) in pixels of the upright
    picture. A file that cannot be decoded, bad corners and a missing extra are a `PuzzleError`.
    """
    if len(data) > MAX_PHOTO_BYTES:
        raise PuzzleError(f"the picture is larger than the limit of {MAX_PHOTO_BYTES >> 20} MiB")
    picture = check_file(data)
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        cause = "reading a photo needs OpenCV: pip install 'ricochet-solver[photo]'"
        is_absent = isinstance(error, ModuleNotFoundError) and error.name == "cv2"
        raise PuzzleError(cause if is_absent else f"{cause} ({error})") from None
    from .reader import read_picture

    return read_picture(picture, corners)
