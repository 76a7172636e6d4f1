"""``ricochet tiles``."""

import json
import shutil

from ..model.names import COLOURS
from ..model.tiles import SIDE, check_sides, layouts, tiled_targets
from ..render.terminal import draw_tiles
from .draw import wants_colour
from .settings import EXIT_ANSWERED, Settings

_CORNERS = (0, 0), (0, SIDE - 1), (SIDE - 1, SIDE - 1), (SIDE - 1, 0)


def run(settings: Settings) -> int:
    """Draw the game's tiles, as many side by side as the terminal holds, or list their boards."""
    if settings.boards is None:
        print(draw_tiles(colour=wants_colour(), columns=shutil.get_terminal_size().columns))
    else:
        print("\n".join(map(_puzzle_on, layouts(check_sides(settings.boards)))))
    return EXIT_ANSWERED


def _puzzle_on(tiles: tuple[str, ...]) -> str:
    """Write a board as JSON, with a robot in each corner and its first printed target."""
    robots = dict(zip(COLOURS, _CORNERS, strict=False))
    target = next(iter(tiled_targets(tiles)))
    return json.dumps({"tiles": tiles, "robots": robots, "target": target, "rule": "turn"})
