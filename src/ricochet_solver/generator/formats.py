"""Recipes whose puzzles can be written in a given format."""

from __future__ import annotations

from copy import copy
from random import Random
from typing import Any

from ..model.errors import PuzzleError
from ..text.puzzles import dumps
from ..text.puzzles.table import format_named
from .deals import deal
from .recipe import Recipe, read_size

_CONTEST_ROBOTS, _CONTEST_SIDE, _CONTEST_LIMIT = 4, 10, 10


def recipe_for(
    format: str, count: int, *, board: str | None, limit: int | str | None, **asked: Any
) -> Recipe:
    """What is left as ``None`` is chosen to suit the format. The limit ``"none"`` asks for none."""
    row = format_named(format)
    holds = row.holds.names if row.holds else ()
    if format == "contest":
        limit = _CONTEST_LIMIT if limit is None else limit
        if board is None:  # whoever names it as well may have cases that a solution cannot read
            _check_the_statement(limit, asked["size"], asked["robots"])
    if row.between is None and count > 1:
        raise PuzzleError(f"the {format} format holds only one puzzle: leave out --count")
    recipe = Recipe(
        board=board or ("classic" if "walls" in holds else "contest"),
        limit=None if limit == "none" else limit,
        vortex="vortex" in holds,
        # Without a horizon, the ASP Competition's encoding takes the empty plan for a solution.
        needs_limit=format == "asp" and limit is None,
        **asked,
    )
    _try_out(recipe, format)
    return recipe


def _check_the_statement(limit: int | str, size: object, robots: int) -> None:
    side = max(read_size(size)) if size else _CONTEST_SIDE
    within = isinstance(limit, int) and 1 <= limit <= _CONTEST_LIMIT and side <= _CONTEST_SIDE
    if not (within and robots <= _CONTEST_ROBOTS):
        raise PuzzleError(
            "--to contest keeps to the statement: 1-4 robots, sides up to 10 and a limit of 1-10;"
            " add --board contest to go beyond it"
        )


def _try_out(recipe: Recipe, format: str) -> None:
    """Let the format refuse now, and not after a long search or half-way through the output."""
    hardest = copy(recipe)
    hardest.sides = recipe.sides[-1]  # D, with its diagonals, if it can come up at all
    dumps(deal(hardest, Random(0)), format)
