"""A level pack: one HTML file that plays solved puzzles, and prints them. See page/pack/."""

from __future__ import annotations

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath

from ..model.errors import PuzzleError
from ..model.features import Holds
from ..model.puzzle import Puzzle
from ..model.result import Result
from .bundle import bundle
from .positions import Json, describe_for_play

_HOLDS = Holds("walls oblong covered vortex limit turn diagonals no-rebound also")
_STYLES = ("base", "layout", "board", "panels", "lists", "pack", "booklet")


def check_level(puzzle: Puzzle) -> None:
    """Refuse a puzzle with a rule that the page cannot play."""
    if lost := _HOLDS.first_lost(puzzle):
        raise PuzzleError(f"a pack cannot hold {lost.words}")


def title_of(path: str) -> str:
    """A pack is called as its file is, unless that name says nothing."""
    stem = PurePath(path).stem.replace("_", " ").strip()
    return "Ricochet" if stem.lower() in ("", "index", "pack") else stem[0].upper() + stem[1:]


def pack_html(results: Iterable[Result], title: str) -> str:
    """Par, hints and answers are those of the results. No ``meta`` is believed, or passed on."""
    styles = [f"styles/{name}.css" for name in _STYLES]
    return bundle(title, "pack/main.js", styles, [*map(_level, results)])


def level_key(puzzle: Puzzle) -> str:
    """What a level's progress is stored under: a digest of all that bears on play.

    Every later release has to give the same key, so a new rule adds to it only where it is used.
    """
    board = [puzzle.width, puzzle.height, puzzle.blocks, puzzle.walls, puzzle.diagonals]
    goal = [sorted(puzzle.robots.items()), puzzle.target, puzzle.lead, sorted(puzzle.also.items())]
    rules = [puzzle.limit, puzzle.rule, puzzle.rebound]
    return sha256(json.dumps([board, goal, rules]).encode()).hexdigest()[:24]


def _level(result: Result) -> Json:
    """`Level` in page/pack/types.d.ts."""
    puzzle = result.puzzle
    position, in_play = describe_for_play(puzzle), (puzzle.target, *puzzle.also.values())
    position["targets"] = [it for it in position["targets"] if it["cell"] in in_play]
    return {
        "key": level_key(puzzle),
        "position": position,
        "status": result.status,
        "bound": result.lower_bound,
        "moves": None if result.moves is None else [move[:2] for move in result.moves],
    }
