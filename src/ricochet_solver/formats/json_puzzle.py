"""The json format, which holds everything that a puzzle has."""

from __future__ import annotations

import json

from ..model.board import Board
from ..model.errors import PuzzleError, quote
from ..model.puzzle import Puzzle, on_board
from ..model.tiles import (
    check_tiles,
    find_tiles,
    lead_of,
    named_target,
    printed_targets,
    robot_named,
    tiled_board,
)
from .characters import fold, number
from .json_stream import objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from .lines import Lines

_BOARD_KEYS = ("width", "height", "blocks", "walls")
_KEYS = (*_BOARD_KEYS, "tiles", "robots", "target", "limit", "rule", "name", "meta")
_KNOWN = frozenset(_KEYS)
_TARGET_KEYS = ("cell", "robot")
_KEPT_KEYS = ("name", "meta", "tiles")
_ENCODER = json.JSONEncoder(allow_nan=False)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Each puzzle, as soon as its object is closed."""
    for line, data in objects(lines):
        try:
            try:
                puzzle = _build(data)
            except PuzzleError:
                puzzle = _build(_respelled(data))
        except PuzzleError as error:
            raise error.at(line) from None
        yield line, puzzle


def write(puzzle: Puzzle) -> str:
    """One line of ASCII, without the keys that have their default."""
    data: dict[str, Any] = {} if puzzle.name is None else {"name": puzzle.name}
    if tiles := puzzle._board.tiles:
        data["tiles"] = tiles
    else:
        data |= {key: value for key in _BOARD_KEYS if (value := getattr(puzzle, key))}
    data["robots"] = dict(puzzle.robots)
    data["target"] = _target_name(puzzle) or {"cell": puzzle.target, "robot": puzzle.lead}
    if puzzle.limit is not None:
        data["limit"] = puzzle.limit
    if puzzle.rule != "plain":
        data["rule"] = puzzle.rule
    if puzzle.meta is not None:
        data["meta"] = puzzle.meta
    return _encode(data)


def _build(data: dict[str, Any]) -> Puzzle:
    if not data.keys() <= _KNOWN:
        _refuse_unknown(data, _KEYS, "")
    board = _board(data)
    robots, target = _needed(data, "robots"), _needed(data, "target")
    if isinstance(target, str):
        tiles = board.tiles or find_tiles(board)
        if not tiles:
            raise PuzzleError(f"target: {quote(target)} needs a board of the game's tiles")
        cell, lead = named_target(tiles, target)
    elif isinstance(target, dict):
        if len(target) != 2 or "cell" not in target or "robot" not in target:
            _refuse_unknown(target, _TARGET_KEYS, "target: ")
            missing = "'robot' (null for any robot)" if "cell" in target else "'cell'"
            raise PuzzleError(f"target: the key {missing} is missing")
        cell, lead = target["cell"], target["robot"]
    else:
        expected = '{"cell": [row, column], "robot": name}'
        raise PuzzleError(f"target must be {expected}, not {quote(target)}")
    if isinstance(lead, str) and isinstance(robots, dict):
        lead = robot_named(lead, robots)
    get = data.get
    if "meta" in data:
        _encode(data["meta"])
    rule = _optional(data, "rule", "plain")
    return on_board(board, robots, cell, lead, get("limit"), rule, get("name"), get("meta"))


def _board(data: dict[str, Any]) -> Board:
    if data.get("tiles") is None:
        size = _needed(data, "width"), _needed(data, "height")
        return Board.build(*size, _optional(data, "blocks", ()), _optional(data, "walls", ()))
    for key in _BOARD_KEYS:
        if data.get(key) is not None:
            raise PuzzleError(f"'tiles' stands in place of {key!r}: give only one of them")
    return tiled_board(check_tiles(data["tiles"]), remember=True)


def _needed(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise PuzzleError(f"the key {key!r} is missing")
    return data[key]


def _optional(data: dict[str, Any], key: str, default: object) -> Any:
    value = data.get(key)
    return default if value is None else value


def _refuse_unknown(data: dict[str, Any], keys: Sequence[str], where: str) -> None:
    for key in data:
        if key not in keys:
            raise PuzzleError(f"{where}unknown key {quote(key)}: expected {', '.join(keys)}")


def _respelled(data: dict[str, Any]) -> dict[str, Any]:
    """The data with ``3`` for ``3.0`` and ``"3"``, and ``"turn"`` for ``" Turn "``."""
    plain = {key: value if key in _KEPT_KEYS else _plain(value) for key, value in data.items()}
    robots, target = data.get("robots"), data.get("target")
    if isinstance(robots, dict) and isinstance(target, dict) and target.get("robot") is not None:
        lead = target["robot"]
        if not (isinstance(lead, str) and lead in robots):
            wanted = _plain(lead)
            alike = [name for name in robots if _plain(name) == wanted]
            lead = alike[0] if len(alike) == 1 and not isinstance(lead, bool) else lead
        plain["target"]["robot"] = lead
    return plain


def _plain(value: Any, depth: int = 2) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        word = fold(value).strip().lower()
        whole = number(word)
        return word if whole is None else whole
    if depth and isinstance(value, list):
        return [_plain(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {name: _plain(item, depth - 1) for name, item in value.items()}
    return value


def _encode(value: object) -> str:
    """Only ``meta`` can fail here, as the model has checked all else."""
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise PuzzleError(f"meta is not plain JSON: {error}") from None


def _target_name(puzzle: Puzzle) -> str | None:
    """The name of the printed target, if that says the same as its cell and lead."""
    targets = printed_targets(puzzle._board.tiles)
    names = [name for name, _ in targets]
    for name, cell in targets:
        if (cell, lead_of(name)) == (puzzle.target, puzzle.lead) and names.count(name) == 1:
            return name
    return None
