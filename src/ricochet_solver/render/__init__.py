"""Puzzles and their moves as terminal text or SVG. Nothing here reads input or searches."""
