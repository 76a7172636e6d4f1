"""How data that an earlier release stored is opened.

Old pickles come here from `Board` and `puzzle.on_board`, and old JSON from its format. The page's
links and a pack's progress need no migration, as they hold their rule.
"""

from typing import Any

from .cells import complete
from .errors import PuzzleError, quote
from .labels import LABELS, MARK, marked
from .tiles import find_tiles, tiled_diagonals

# The sets of labels that releases 1.0.0 and 1.1.0 wrote, which had no mark.
_OLD_LABELS: list[dict[str, type]] = [
    {"length": int},
    {"length": type(None)},
    {"lower_bound": int},
    {"length": int, "solution": str, "robots_moved": int, "distinct": int},
]


def _old_labels(meta: Any) -> dict[str, Any]:
    """Return the labels of an unmarked ``meta``, if their names and types are an old set.

    One label beside keys of the user's own is no evidence of the generator, so it is the user's.
    """
    if not isinstance(meta, dict) or MARK in meta:
        return {}
    labels = {key: value for key, value in meta.items() if key in LABELS}
    if len(labels) == 1 < len(meta):
        return {}
    return labels if {key: type(value) for key, value in labels.items()} in _OLD_LABELS else {}


def mark_old_labels(meta: Any) -> Any:
    """Add the mark to a stored ``meta`` that has the labels of an earlier release."""
    if isinstance(meta, dict) and meta.get(MARK) == {}:  # `meta_to_store` added this.
        return {key: value for key, value in meta.items() if key != MARK}
    return meta | marked(labels) if (labels := _old_labels(meta)) else meta


def meta_to_store(meta: Any) -> Any:
    """Return a ``meta`` to write, with an empty mark if the user's keys look like old labels."""
    return meta | {MARK: {}} if _old_labels(meta) else meta


def rule_of_tiles(meta: Any) -> str:
    """Return the rule of a JSON object that has ``tiles``, this ``meta`` and no ``rule``.

    Release 1.1.0 left out the plain rule, and the labels of its levels are true only under that.
    """
    return "plain" if _old_labels(meta) else "turn"


def board_of_first_release(width: int, height: int, cells: bytes, tiles: object) -> dict[str, Any]:
    """Return the fields of a board that 1.0.0 pickled as ``Board(width, height, cells, tiles)``.

    That release had no diagonals, so tiles that have some are not how its board is spelled.
    """
    if len(cells) != width * height or cells != complete(width, height, cells):
        raise PuzzleError(f"blocks must be a list, not {quote(cells)}")
    is_tiled = bool(tiles) and not tiled_diagonals(find_tiles(width, cells))
    return {"cells": cells, "spelled_as_tiles": is_tiled}
