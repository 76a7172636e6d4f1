"""Text to values and back: puzzles, moves, plans and results."""
