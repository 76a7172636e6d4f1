"""A puzzle's JSON object, key by key."""

from __future__ import annotations

import json

from ...model.board import GRID_FIELDS, Board
from ...model.errors import PuzzleError, quote
from ...model.names import lead_of, printed_target, robot_meant
from ...model.puzzle import FIELDS, Draft, Puzzle, make_puzzle
from ...model.tiles import SIDE
from ..source.characters import fold, number
from .stream import objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ..source.lines import Lines

_BOARD_KEYS = (*GRID_FIELDS, "tiles", "diagonals", "targets")
_KEYS = (*_BOARD_KEYS, "robots", "target", "also", "limit", "rule", "rebound", "name", "meta")
_KNOWN = frozenset(_KEYS)
_TARGET_KEYS = ("cell", "robot")
_KEPT_KEYS = ("name", "meta", "tiles", "diagonals")
_ENCODER = json.JSONEncoder(allow_nan=False)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Each puzzle, as soon as its object is closed."""
    for line, data in objects(lines):
        try:
            puzzle = from_object(data)
        except PuzzleError as error:
            raise error.at(line) from None
        yield line, puzzle


def write(puzzle: Puzzle) -> str:
    """One line of ASCII."""
    return _encode(as_object(puzzle))


def as_object(puzzle: Puzzle) -> dict[str, Any]:
    """The keys that do not have their default."""
    data: dict[str, Any] = {} if puzzle.name is None else {"name": puzzle.name}
    board = puzzle.board
    if not board.spelled_as_tiles:
        data |= {"width": puzzle.width, "height": puzzle.height}
    data |= board.spelling()
    data["robots"] = dict(puzzle.robots)
    data["target"] = _target_name(puzzle) or {"cell": puzzle.target, "robot": puzzle.lead}
    if puzzle.also:
        data["also"] = dict(puzzle.also)
    if puzzle.limit is not None:
        data["limit"] = puzzle.limit
    if puzzle.rule != "plain":
        data["rule"] = puzzle.rule
    if not puzzle.rebound:
        data["rebound"] = False
    if puzzle.meta is not None:
        data["meta"] = puzzle.meta
    return data


def from_object(data: dict[str, Any]) -> Puzzle | Draft:
    """The puzzle of a decoded object, or a draft if it lacks its robots or its target."""
    try:
        return _build(data)
    except PuzzleError:
        return _build(_respelled(data))


def _build(data: dict[str, Any]) -> Puzzle | Draft:
    if not data.keys() <= _KNOWN:
        _refuse_unknown(data, _KEYS, "")
    robots, get = data.get("robots"), data.get
    names = robots if isinstance(robots, dict) else {}
    board = _board(data)
    if "meta" in data:
        _encode(data["meta"])
    also = get("also")
    if isinstance(also, dict):
        named = {robot_meant(name, names): cell for name, cell in also.items()}
        also = named if len(named) == len(also) else also
    cell, lead = _target(data["target"], board) if "target" in data else (None, None)
    lead = robot_meant(lead, names) if isinstance(lead, str) else lead
    rule, rebound = _optional(data, "rule", "plain"), _optional(data, "rebound", True)
    fields = (
        get("robots", {}),
        cell,
        lead,
        get("limit"),
        rule,
        get("name"),
        get("meta"),
        rebound,
        also,
    )
    if "robots" in data and "target" in data:
        return make_puzzle(board, *fields)
    key, option = ("target", "--target") if "robots" in data else ("robots", "--robot")
    missing = PuzzleError(f"the key {key!r} is missing: add it, or give {option}")
    return Draft(board, missing, **dict(zip(FIELDS, fields, strict=True)))


def _target(target: object, board: Board) -> tuple[object, object]:
    """Its cell and its lead."""
    if isinstance(target, str):
        return printed_target(board, target)
    if not isinstance(target, dict):
        expected = '{"cell": [row, column], "robot": name}'
        raise PuzzleError(f"target must be {expected}, not {quote(target)}")
    if len(target) != 2 or "cell" not in target or "robot" not in target:
        _refuse_unknown(target, _TARGET_KEYS, "target: ")
        missing = "'robot' (null for any robot)" if "cell" in target else "'cell'"
        raise PuzzleError(f"target: the key {missing} is missing")
    return target["cell"], target["robot"]


def _board(data: dict[str, Any]) -> Board:
    diagonals = _optional(data, "diagonals", ())
    if isinstance(diagonals, list):
        diagonals = list(map(_diagonal, diagonals))
    more = {"diagonals": diagonals, "targets": data.get("targets")}
    if data.get("tiles") is None:
        size = _needed(data, "width"), _needed(data, "height")
        return Board(*size, _optional(data, "blocks", ()), _optional(data, "walls", ()), **more)
    for key in GRID_FIELDS:
        if data.get(key) is not None:
            raise PuzzleError(f"'tiles' stands in place of {key!r}: give only one of them")
    return Board(SIDE, SIDE, tiles=data["tiles"], **more)


def _diagonal(item: Any) -> Any:
    """Its numbers may be spelled loosely, and its robot may be a number."""
    if not (isinstance(item, list) and len(item) == 4):
        return item
    *place, robot = item
    return [*map(_plain, place), str(robot) if type(robot) is int else robot]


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
    if isinstance(plain.get("rebound"), str):
        plain["rebound"] = {"true": True, "false": False}.get(plain["rebound"], data["rebound"])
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
    targets = puzzle.board.targets if puzzle.board.spelled_as_tiles else {}
    for name, cell in targets.items():
        if (cell, lead_of(name)) == (puzzle.target, puzzle.lead) and not name[-1].isdigit():
            return name
    return None
