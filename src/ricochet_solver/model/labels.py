"""The labels that the generator puts in a puzzle's ``meta``, beside the user's own keys.

The key `MARK` holds a copy of the labels. A key of ``meta`` is the generator's only while it has
the value in that copy, so a key that the user has added or rewritten is never taken for a label.
"""

from typing import Any

MARK = "ricochet_labels"
LABELS = ("length", "lower_bound", "solution", "robots_moved", "distinct")


def marked(labels: dict[str, Any]) -> dict[str, Any]:
    """Return a ``meta`` that holds these labels and their mark."""
    return {**labels, MARK: dict(labels)}


def labels_in(meta: Any) -> dict[str, Any]:
    """Return the generator's labels that a ``meta`` still has."""
    mark = meta.get(MARK) if isinstance(meta, dict) else None
    if not isinstance(mark, dict):
        return {}
    return {
        key: value
        for key, value in mark.items()
        if key in LABELS and key in meta and meta[key] == value
    }


def without_labels(meta: Any) -> Any:
    """Return a copy without the labels and their mark, or ``meta`` itself if it has no labels."""
    if not (labels := labels_in(meta)):
        return meta
    return {key: value for key, value in meta.items() if key != MARK and key not in labels}
