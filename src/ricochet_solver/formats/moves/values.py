"""Reads moves that are Python values or JSON."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set

from ...model.errors import MAX_LIMIT, PuzzleError, quote, whole_number
from ...model.result import SOLVED
from .intent import Intent, check_move_count, check_stated_count
from .words import direction_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Any

    from ...model.cells import Cell
    from ...model.result import Move

_KEYS = ("robot", "direction", "from", "to")
_OTHER_KEYS = {"start": "from", "end": "to"}


def read_moves(moves: object, read_text: Callable[[str], list[Intent]]) -> list[Intent]:
    """Text, or an iterable of moves and texts."""
    if isinstance(moves, str):
        return read_text(moves)
    if isinstance(moves, (bytes, bytearray, Mapping, Set)) or not isinstance(moves, Iterable):
        raise PuzzleError(f"moves must be text or a list of moves, not {quote(moves)}")
    intents: list[Intent] = []
    for move in moves:
        try:
            intents += read_text(move) if isinstance(move, str) else [_read_move(move)]
        except PuzzleError as error:
            raise PuzzleError(f"move {len(intents) + 1}: {error.cause}") from None
        check_move_count(len(intents))
    return intents


def read_json(value: Any, read_text: Callable[[str], list[Intent]]) -> list[Intent]:
    """A decoded result, its array of moves, or one move."""
    if isinstance(value, list) and len(value) == 1 and _is_result(value[0]):
        value = value[0]
    if not _is_result(value):
        return read_moves([value] if isinstance(value, dict) else value, read_text)
    if value.get("moves") is None and value.get("status", SOLVED) != SOLVED:
        raise PuzzleError(f"there are no moves: the result's status is {quote(value['status'])}")
    intents = read_moves(value.get("moves"), read_text)
    if value.get("length") is not None:
        check_stated_count(whole_number(value["length"], "length"), len(intents))
    return intents


def _is_result(value: object) -> bool:
    return isinstance(value, dict) and ("moves" in value or "status" in value)


def _read_move(move: object) -> Intent:
    fields: dict[object, object] = {}
    if isinstance(move, Mapping):
        fields = {_OTHER_KEYS.get(key, key): value for key, value in move.items()}
    elif isinstance(move, (tuple, list)) and len(move) in (2, 4):
        fields = dict(zip(_KEYS, move, strict=False))
    if not {"robot", "direction"} <= fields.keys() <= set(_KEYS):
        raise PuzzleError(f"expected a robot and a direction, not {quote(move)}")
    robot, word = fields["robot"], fields["direction"]
    if type(robot) is int and 0 <= robot <= MAX_LIMIT:
        robot = str(robot)
    if not isinstance(robot, str):
        raise PuzzleError(f"a robot's name is text, not {quote(robot)}")
    direction = direction_of(word) if isinstance(word, str) else None
    if direction is None:
        raise PuzzleError(f"a direction is up, right, down or left, not {quote(word)}")
    start, end = _read_cell(fields.get("from")), _read_cell(fields.get("to"))

    def check(real: Move, taken: Container[Cell]) -> str | None:
        if start not in (None, real.start):
            return f"the robot starts from {list(real.start)}, not from {quote(list(start or ()))}"
        if end not in (None, real.end):
            return f"the robot stops at {list(real.end)}, not at {quote(list(end or ()))}"
        return None

    return Intent(robot, direction, check=check if start or end else None)


def _read_cell(value: Any) -> Cell | None:
    if value is None:
        return None
    try:
        row, column = value
    except (TypeError, ValueError):
        raise PuzzleError(f"a cell must be [row, column], not {quote(value)}") from None
    return whole_number(row, "a row"), whole_number(column, "a column")
