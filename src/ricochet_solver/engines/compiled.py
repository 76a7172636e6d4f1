"""Loads the compiled core: the AVX2 build if this processor runs it, else the portable one."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from ._core import Searcher


def _load(name: str) -> ModuleType | None:
    """The extension, or None if it was not built. One that is there but broken is an error."""
    name = f"{__package__}.{name}"
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None
    return sys.modules[name]


core = _load("_core")
if core and core.has_avx2() and os.environ.get("RICOCHET_AVX2") != "0":
    core = _load("_core_avx2") or core

# Idle searchers keep their tables, so puzzles on one board build them once. They keep no answers.
_idle: list[Searcher] = []
_MOST_IDLE = 4


def borrow() -> Searcher:
    """A searcher for the caller alone, until `give_back`."""
    try:
        return _idle.pop()
    except IndexError:
        assert core is not None
        searcher: Searcher = core.Searcher()
        return searcher


def give_back(searcher: Searcher) -> None:
    """Keep a searcher for the next caller."""
    if len(_idle) < _MOST_IDLE:
        _idle.append(searcher)


def describe() -> str:
    """The engines that this install has."""
    if core is None:
        return "python; the compiled engines were not built"
    return f"packed, layered, python; {'AVX2' if 'avx2' in core.__name__ else 'portable'} build"
