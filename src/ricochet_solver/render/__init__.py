"""Puzzles and their moves as terminal text or SVG. Nothing here reads text or searches."""
