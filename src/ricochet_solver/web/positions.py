"""A puzzle as the page holds it (`Position` in page/types.d.ts), and back.

Robots and targets are lists, as a JavaScript object would reorder names such as ``1``.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ..formats import dumps
from ..formats.changes import without_stale_name
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import PuzzleError
from ..model.puzzle import Draft, Puzzle, without_stale_labels
from ..model.tiles import CENTRE, SIDE, Tile, all_tiles
from ..render.looks import GAME_LOOKS, Look, Looks, robot_looks
from ..render.marks import diagonal_marks, printed_mark
from .drafts import fitted, lead_among
from .links import write_link

Json = dict[str, Any]


def describe(puzzle: Puzzle) -> Json:
    """All that the page needs to draw and play it, and nothing that tells its length."""
    puzzle = without_stale_labels(puzzle, None)
    return {
        **describe_for_play(puzzle),
        "meta": json.dumps(puzzle.meta or None),  # as text, which keeps long numbers whole
        "link": write_link(puzzle.replace(board=_as_tiles(puzzle.board), meta=puzzle.meta or None)),
    }


def describe_for_play(puzzle: Puzzle) -> Json:
    """The same without what only serves to ask Python about it."""
    board, looks = puzzle.board, robot_looks(puzzle.robots)
    marks = zip(board.diagonals, diagonal_marks(puzzle, looks), strict=True)
    passers = {diagonal[3] or "": mark.look for diagonal, mark in marks if mark.look}
    return {
        **_floor(board, looks, passers),
        "width": board.width,
        "height": board.height,
        "blocks": board.blocks,
        "tiles": board.tiles,
        "robots": _listed(puzzle.robots),
        "also": _listed(puzzle.also),
        **{key: getattr(puzzle, key) for key in ("target", "lead", "limit", "rule", "rebound")},
        "name": puzzle.name,
        "id": _game_id(puzzle),
    }


def describe_tiles() -> list[list[Json]]:
    """For each corner, the tiles as they lie there."""
    size = {"width": SIDE, "height": SIDE, "blocks": CENTRE}
    return [
        [
            {"name": name, **size, **_floor(tile, GAME_LOOKS, {})}
            for name, tile in all_tiles(at).items()
        ]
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
    return without_stale_name(fitted(draft))


def _floor(board: Board | Tile, looks: Looks, passers: Looks) -> Json:
    """``looks`` are those of the robots on it, and ``passers`` of those that its diagonals name."""
    marks = {name: printed_mark(name, cell, looks) for name, cell in board.targets.items()}
    return {
        "walls": board.walls,
        "diagonals": board.diagonals,
        "targets": [
            {"name": name, "cell": mark.cell, "robot": lead_among(name, looks), "shape": mark.shape}
            | {"look": mark.look and _look(mark.look)}
            for name, mark in marks.items()
        ],
        "looks": [{"robot": name, **_look(look)} for name, look in {**passers, **looks}.items()],
    }


def _look(look: Look) -> Json:
    colours = {"fill": look.colour.fill, "line": look.colour.line, "light": look.colour.is_light}
    return {"name": look.name, "letter": look.letter, **colours}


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
