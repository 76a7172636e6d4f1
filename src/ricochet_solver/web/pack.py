"""A level pack: one HTML file that plays solved puzzles, and prints them. See page/pack/."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath

from ..model.puzzle import Puzzle
from ..model.result import Result
from ..model.round import rule_matters
from .bundle import bundle
from .positions import Json, describe_for_play, describe_result

_STYLES = ("base", "layout", "board", "panels", "lists", "pack", "booklet")


def title_of(path: str) -> str:
    """Make a pack's title from the name of its file, unless that name says nothing."""
    stem = PurePath(path).stem.replace("_", " ").strip()
    return "Ricochet" if stem.lower() in ("", "index", "pack") else stem[0].upper() + stem[1:]


def pack_html(results: Iterable[Result], title: str) -> str:
    """Write a pack. Par, hints and answers come from the results, and ``meta`` is left out."""
    styles = [f"styles/{name}.css" for name in _STYLES]
    return bundle(title, "pack/main.js", styles, [*map(_level, results)])


def level_key(puzzle: Puzzle) -> str:
    """Return the key that a level's progress is stored under: a digest of all that bears on play.

    Every later release has to give the same key, so a new rule adds to it only where it is used.
    """
    board = [puzzle.width, puzzle.height, puzzle.blocks, puzzle.walls, puzzle.diagonals]
    goal = [sorted(puzzle.robots.items()), puzzle.target, puzzle.lead, sorted(puzzle.also.items())]
    rules = [puzzle.limit, puzzle.rule, puzzle.rebound]
    return sha256(json.dumps([board, goal, rules]).encode()).hexdigest()[:24]


def _level(result: Result) -> Json:
    """Describe a solved puzzle as a `Level` of page/pack/types.d.ts."""
    puzzle = result.puzzle
    position, in_play = describe_for_play(puzzle), (puzzle.target, *puzzle.also.values())
    position["targets"] = [it for it in position["targets"] if it["cell"] in in_play]
    # Where the rule changes nothing, progress that was made under the plain rule still counts.
    is_plain_too = puzzle.rule == "turn" and not rule_matters(puzzle)
    return {
        "key": level_key(puzzle),
        "plainKey": level_key(puzzle.replace(rule="plain")) if is_plain_too else None,
        "position": position,
        **describe_result(result),
    }
