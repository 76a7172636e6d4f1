"""Lets a format be recognised without importing the work of reading and writing it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def imported_on_call(module: str, name: str) -> Callable[[Any], Any]:
    """The function of that name in that module."""
    return lambda argument: getattr(__import__(module, fromlist=[name]), name)(argument)
