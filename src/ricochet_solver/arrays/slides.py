"""An old import path, until gym/ has moved off it."""

from .steps import can_slide, slide, terrain_of

__all__ = ["can_slide", "slide", "terrain_of"]
