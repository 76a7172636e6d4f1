"""Many positions on one board, as NumPy arrays: checking them, searching them and moving in them.

``solve_array`` is in surveys/shortcut.py, as it chooses between these searches and a survey.
"""

from .steps import step_array

__all__ = ["step_array"]
