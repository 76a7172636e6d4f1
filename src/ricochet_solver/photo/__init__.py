"""The photo format: a picture of the game's board."""

from __future__ import annotations


def recognises(opening: object) -> bool:
    """A picture is told by its first bytes, and never gets as far as lines of text."""
    return False
