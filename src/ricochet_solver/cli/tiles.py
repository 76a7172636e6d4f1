"""``ricochet tiles``."""

from __future__ import annotations

import shutil

from ..render.terminal.tiles import draw_tiles
from .output import wants_colour
from .settings import EXIT_ANSWERED, Settings


def run(settings: Settings) -> int:
    """Draw as many side by side as the terminal holds."""
    print(draw_tiles(colour=wants_colour(), columns=shutil.get_terminal_size().columns))
    return EXIT_ANSWERED
