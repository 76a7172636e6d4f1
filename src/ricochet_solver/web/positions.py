"""A puzzle as the page holds it (`Position` in page/types.d.ts), and back.

Robots and targets are lists, as a JavaScript object would reorder names such as ``1``.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..model.board import Board
from ..model.cells import Cell
from ..model.draft import Draft
from ..model.errors import PuzzleError
from ..model.game import COLOURS, robot_meant, with_diagonals_for, without_stale_labels
from ..model.goal import lead_of
from ..model.puzzle import Puzzle
from ..model.tiles import CENTRE, SIDE, Tile, all_tiles
from ..render.looks import robot_looks
from ..text.changes import without_stale_name
from ..text.puzzles import dumps
from .links import write_link

Json = dict[str, Any]


def describe(puzzle: Puzzle) -> Json:
    """All that the page needs to draw and play it, and nothing that tells its length."""
    puzzle = without_stale_labels(puzzle, None)
    board = puzzle.board
    return {
        **_floor(board, puzzle.robots),
        "width": board.width,
        "height": board.height,
        "blocks": board.blocks,
        "tiles": board.tiles,
        "robots": _listed(puzzle.robots),
        "also": _listed(puzzle.also),
        **{key: getattr(puzzle, key) for key in ("target", "lead", "limit", "rule", "rebound")},
        "name": puzzle.name,
        "meta": json.dumps(puzzle.meta or None),  # as text, which keeps long numbers whole
        "id": _game_id(puzzle),
        "link": write_link(puzzle.replace(board=_as_tiles(board), meta=puzzle.meta or None)),
    }


def describe_tiles() -> list[list[Json]]:
    """For each corner, the tiles as they lie there."""
    size = {"width": SIDE, "height": SIDE, "blocks": CENTRE}
    return [
        [{"name": name, **size, **_floor(tile, COLOURS)} for name, tile in all_tiles(at).items()]
        for at in range(4)
    ]


def edited(position: Json, tiles: list[str] | None) -> Puzzle:
    """The puzzle of a position that the page has changed, perhaps on new tiles."""
    fields = {key: position[key] for key in ("target", "lead", "limit", "rule", "rebound", "name")}
    fields |= {key: _mapped(position[key]) for key in ("robots", "also")}
    if tiles:
        board, fields["target"] = Board(SIDE, SIDE, tiles=tiles), None
    else:
        grid = (position[key] for key in ("width", "height", "blocks", "walls"))
        board = Board(*grid, diagonals=position["diagonals"], targets=_mapped(position["targets"]))
    draft = Draft(board, None, **fields, meta=json.loads(position["meta"]))
    return without_stale_name(completed(draft))


def completed(draft: Draft) -> Puzzle:
    """The page always holds a whole puzzle, so whatever has no place is put somewhere."""
    board, fields = draft.board, draft.fields
    cells = (divmod(index, board.width) for index in range(len(board.cells)))
    open_cells = [cell for cell in cells if board.is_open(cell)]
    robots = fields["robots"] or dict.fromkeys(COLOURS[: min(4, len(open_cells))], (-1, -1))
    if not isinstance(robots, dict):
        return draft.finish()
    if len(open_cells) < max(len(robots), 1):
        raise PuzzleError("the board has too few open cells for its robots")
    spare = (cell for cell in open_cells if cell not in map(tuple, robots.values()))
    robots = {name: at if board.is_open(at) else next(spare) for name, at in robots.items()}
    if fields["target"] is None or not board.is_open(fields["target"]):
        free = [name for name in robots if name not in (fields.get("also") or ())]
        printed = [(at, _lead(name, robots)) for name, at in board.targets.items()]
        choices = [choice for choice in printed if choice[1] in free]
        choices.append((open_cells[-1], fields["lead"] or next(iter(free), None)))
        fields["target"], fields["lead"] = choices[0]
    fields["robots"], draft.board = robots, with_diagonals_for(board, robots)
    return draft.finish()


def _floor(board: Board | Tile, robots: Collection[str]) -> Json:
    targets = [
        {"name": name, "cell": cell, "robot": _lead(name, robots)}
        for name, cell in board.targets.items()
    ]
    named = [target["robot"] for target in targets] + [item[3] for item in board.diagonals]
    looks = dict(robot_looks(robots))
    for name in filter(None, named):
        looks.setdefault(str(name), *robot_looks([str(name)]).values())
    return {
        "walls": board.walls,
        "diagonals": board.diagonals,
        "targets": targets,
        "looks": [
            {"robot": name, "name": look.name, "letter": look.letter}
            | {"fill": look.colour.fill, "line": look.colour.line, "light": look.colour.is_light}
            for name, look in looks.items()
        ],
    }


def _lead(target: str, robots: Collection[str]) -> str | None:
    lead = lead_of(target)
    return lead and robot_meant(lead, robots)


def _listed(cells: Mapping[str, Cell]) -> list[Json]:
    return [{"name": name, "cell": cell} for name, cell in cells.items()]


def _mapped(items: Iterable[Json]) -> Json:
    return {item["name"]: item["cell"] for item in items}


def _as_tiles(board: Board) -> Board:
    """The same board in its shortest spelling."""
    laid = board.tiles and Board(SIDE, SIDE, tiles=board.tiles, targets=board.targets)
    return laid if isinstance(laid, Board) and laid == board else board


def _game_id(puzzle: Puzzle) -> str | None:
    """An ID says where things are. The page shows the rules beside it."""
    try:
        return dumps(puzzle.replace(rule="plain", rebound=True, limit=None, also=None), "id")
    except PuzzleError:
        return None
