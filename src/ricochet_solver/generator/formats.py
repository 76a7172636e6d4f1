"""Recipes whose puzzles can be written in a given format."""

from __future__ import annotations

from copy import copy
from random import Random
from typing import Any

from ..formats import contest as statement
from ..formats import dumps, format_named
from ..model.errors import PuzzleError
from .deals import deal, deal_for
from .recipe import Recipe
from .values import read_size


def recipe_for(
    format: str, count: int, *, board: str | None, limit: int | str | None, **asked: Any
) -> Recipe:
    """What is left as ``None`` is chosen to suit the format. The limit ``"none"`` asks for none."""
    row = format_named(format)
    holds = row.holds.names if row.holds else ()
    is_given = asked.get("on") is not None
    if format == "contest":
        limit = statement.LIMIT if limit is None else limit
        # Whoever names the board as well may have cases that a solution cannot read.
        if board is None and not is_given:
            _check_the_statement(limit, asked["size"], asked["robots"])
    recipe = Recipe(
        board=board or ("classic" if "walls" in holds or is_given else "contest"),
        limit=None if limit == "none" else limit,
        vortex="vortex" in holds,
        covered="covered" in holds,
        has_meta=format == "json",
        # Without a horizon, the ASP Competition's encoding takes the empty plan for a solution.
        needs_limit=format == "asp" and limit is None,
        **asked,
    )
    if row.between is None and recipe.total(count) > 1:
        option = "--count" if count > 1 else "--each"
        raise PuzzleError(f"the {format} format holds only one puzzle: leave out {option}")
    _try_out(recipe, format)
    return recipe


def _check_the_statement(limit: int | str, size: object, robots: int) -> None:
    side = max(read_size(size)) if size else statement.SIDE
    within = isinstance(limit, int) and 1 <= limit <= statement.LIMIT and side <= statement.SIDE
    if not (within and robots <= statement.ROBOTS):
        raise PuzzleError(
            "--to contest keeps to the statement: 1-4 robots, sides up to 10 and a limit of 1-10;"
            " add --board contest to go beyond it"
        )


def _try_out(recipe: Recipe, format: str) -> None:
    """Let the format refuse now, and not after a long search or half-way through the output."""
    hardest = copy(recipe)
    hardest.sides = recipe.sides[-1]  # D, with its diagonals, if it can come up at all
    dumps(deal(hardest, Random(0)), format)
    if given := recipe.given:  # the last target may be the only one that is not printed
        dumps(deal_for(recipe, given.board, *given.targets[-1], Random(0)), format)
