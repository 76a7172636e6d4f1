"""The game around the puzzles: its robots, and what a puzzle keeps when it is changed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .puzzle import Puzzle

COLOURS = ("red", "green", "blue", "yellow", "silver")
# The generator's keys in `meta`.
LABELS = ("length", "lower_bound", "solution", "robots_moved", "distinct")


def without_stale_labels(changed: Puzzle, original: Puzzle | None) -> Puzzle:
    """The changed puzzle without the generator's labels, unless it is still the original."""
    meta = changed.meta
    if not isinstance(meta, dict) or meta.keys().isdisjoint(LABELS) or changed == original:
        return changed
    return changed.replace(meta={key: value for key, value in meta.items() if key not in LABELS})
