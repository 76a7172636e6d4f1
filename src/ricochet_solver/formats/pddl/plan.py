"""Reads PDDL plans as planners write them."""

from __future__ import annotations

import re
from functools import partial
from itertools import zip_longest

from ...model.cells import cell_ahead
from ...model.errors import PuzzleError, quote
from ..moves.intent import Intent
from ..moves.names import pddl_names
from ..moves.words import direction_of
from .actions import pddl_slide, pddl_stop_at_robot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from ...model.board import Board
    from ...model.cells import Cell
    from ...model.puzzle import Puzzle
    from ...model.result import Move

_ARGUMENTS = {"go": 2, "step": 4, "stop-at-barrier": 3, "stop-at-robot": 4}
_COST_OR_COMMENT = re.compile(r"\[[^\[\]]*+\]|\([\d.]++\)|;.*")
_TIME = r"\s*+(?:(?:step\s++)?(\d{1,9}+(?:\.\d++)?)\s*+[:.)])?\s*+"
_ACTION = re.compile(_TIME + r"(?:\(([^()]*+)\)|((?:go|step|stop-at-\w++)\s[^()]*+$))\s*+")
_TITLE = re.compile(r"\s*+[^\W\d]")


def read_pddl_plan(text: str, puzzle: Puzzle) -> list[Intent]:
    """A move for each ``go``. If the plan has any steps or stops, it must have them all."""
    slides: list[tuple[str, str, list[str]]] = []
    for line, words in _actions(text):
        action = f"({' '.join(words)})"
        if not words or _ARGUMENTS.get(words[0]) != len(words) - 1:
            raise _not_an_action(action, line)
        if words[0] == "go":
            direction = direction_of(words[2])
            if direction is None:
                cause = f"a direction is north, east, south or west, not {quote(words[2])}"
                raise PuzzleError(cause, line)
            slides.append((words[1], direction, []))
        elif slides:
            slides[-1][2].append(action)
        else:
            raise PuzzleError(f"a plan starts with a go action, not {quote(action)}", line)
    in_full = any(actions for _, _, actions in slides)
    originals = {spelled: name for name, spelled in pddl_names(puzzle.robots).items()}
    return [
        Intent(
            originals.get(robot, robot),
            direction,
            may_stand=True,
            check=partial(_check_slide, puzzle.board, robot, actions) if in_full else None,
        )
        for robot, direction, actions in slides
    ]


def _actions(text: str) -> Iterator[tuple[int, list[str]]]:
    """The line and the words of each action. Prose may come before and after them all."""
    started, latest = False, 0.0
    prose: PuzzleError | None = None
    for line, written in enumerate(text.lower().split("\n"), 1):
        row, at = _COST_OR_COMMENT.sub(" ", written).strip(), 0
        while found := _ACTION.match(row, at):
            if prose:
                raise prose
            time = float(found[1]) if found[1] else latest
            if time < latest:
                raise PuzzleError(f"time goes back to {time:g}: give one plan, in order", line)
            started, latest, at = True, time, found.end()
            yield line, (found[2] or found[3] or "").split()
        if at < len(row):
            if at or not _TITLE.match(row) or "(go " in row:
                raise _not_an_action(row[at:], line)
            if started and not prose:
                prose = _not_an_action(row, line)


def _not_an_action(text: str, line: int) -> PuzzleError:
    return PuzzleError(
        "expected a go, step, stop-at-barrier or stop-at-robot action with its arguments,"
        f" not {quote(text)}",
        line,
    )


def _check_slide(
    board: Board, robot: str, actions: list[str], move: Move, taken: Container[Cell]
) -> str | None:
    expected = pddl_slide(board, move, robot)
    # The domain also lets a robot stop at another one that stands behind a wall.
    at_robot = pddl_stop_at_robot(move, robot)
    if actions[-1:] == [at_robot] and cell_ahead(move.end, move.direction) in taken:
        expected[-1] = at_robot
    for written, real in zip_longest(actions, expected):
        if written is None:
            return f"the plan lacks {real}"
        if written != real:
            return f"expected {real or 'the next go'}, not {quote(written)}"
    return None
