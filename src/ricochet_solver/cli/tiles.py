"""``ricochet tiles``."""

import shutil

from ..render.terminal import draw_tiles
from .draw import wants_colour
from .settings import EXIT_ANSWERED, Settings


def run(settings: Settings) -> int:
    """Draw the game's tiles, with as many side by side as the terminal holds."""
    print(draw_tiles(colour=wants_colour(), columns=shutil.get_terminal_size().columns))
    return EXIT_ANSWERED
