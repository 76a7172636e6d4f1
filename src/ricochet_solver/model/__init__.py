"""Validated values and the rules of the game. Nothing here reads text or searches."""
