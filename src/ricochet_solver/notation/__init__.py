"""Moves to and from text: our own spelling, what people type, and ASP and PDDL plans."""

from .playback import IllegalMove, replay

__all__ = ["IllegalMove", "replay"]
