"""Many positions on one board, as NumPy arrays: checking them, searching them and moving in them.

``solve_array`` is in surveys/shortcut.py, as it chooses between these searches and a survey.
"""

from .steps import step_array

__all__ = ["step_array"]


def __getattr__(name: str) -> object:
    """Serve the package's table of features, until that names surveys/shortcut.py."""
    if name != "solve_array":
        raise AttributeError(name)
    from ..surveys.shortcut import solve_array

    return solve_array
