"""The page always holds a whole puzzle, so it chooses what a draft lacks, and says so."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from ..formats.changes import change
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import PuzzleError, quote
from ..model.names import COLOURS, lead_of, robot_meant
from ..model.puzzle import Draft, Puzzle, make_puzzle


class Chosen(NamedTuple):
    """What neither the file nor the options said."""

    robots: tuple[str, ...] = ()
    target: bool = False
    lead: str | None = None

    def note(self, *doubts: str) -> str | None:
        """In words, after any other ``doubts``."""
        notes = [*doubts]
        if self.robots:
            notes.append(f"the page placed {', '.join(map(quote, self.robots))} itself")
        if self.target:
            notes.append("the page chose the target itself")
        if self.lead:
            notes.append(f"the page gave the target to {quote(self.lead)}")
        return f"{'; '.join(notes)}: check it under Board" if notes else None


def completed(draft: Draft, changes: Mapping[str, Any]) -> tuple[Puzzle, Chosen]:
    """The puzzle with the command's options applied, and what had to be chosen even so."""
    try:
        return change(draft, **changes), Chosen()
    except PuzzleError as error:
        if error is not draft.missing:
            raise
    board, fields, cells = draft.board, draft.fields, _open_cells(draft.board)
    robots = {}
    if fields["robots"]:  # what the file does say is checked, and not mended
        robots = dict(make_puzzle(board, fields["robots"], next(iter(cells), (0, 0)), None).robots)
    usual = () if robots else COLOURS[: min(4, max(len(cells) - 1, 1))]
    needed = [*usual, *filter(None, [fields["lead"]])]
    absent = dict.fromkeys((name for name in needed if name not in robots), (-1, -1))
    fields["robots"], lead = robots | absent, None
    if fields["target"] is not None:
        fields["target"] = board.check_open(fields["target"], "the target")
        if fields["lead"] == "":  # it is marked, but not whose it is
            fields["lead"] = lead = next(iter(_free(fields) or fields["robots"]))
    chosen = Chosen(tuple(absent), fields["target"] is None, lead)
    return fitted(draft), chosen


def fitted(draft: Draft) -> Puzzle:
    """A robot or a target that has no place on the board is put somewhere."""
    board, fields = draft.board, draft.fields
    robots, open_cells = fields["robots"], _open_cells(board)
    if len(open_cells) < max(len(robots), 1):
        raise PuzzleError("the board has too few open cells for its robots")
    target_last = sorted(open_cells, key=lambda cell: cell == fields["target"])
    spare = (cell for cell in target_last if cell not in map(tuple, robots.values()))
    robots = {name: at if board.is_open(at) else next(spare) for name, at in robots.items()}
    if fields["target"] is None or not board.is_open(fields["target"]):
        free = _free(fields)
        printed = [(at, lead_among(name, robots)) for name, at in board.targets.items()]
        choices = [choice for choice in printed if choice[1] in free]
        choices.append((open_cells[-1], fields["lead"] or next(iter(free), None)))
        fields["target"], fields["lead"] = choices[0]
    fields["robots"] = robots
    return draft.finish()


def lead_among(target: str, robots: Mapping[str, object]) -> str | None:
    """The robot that a printed target asks for, named as these are."""
    lead = lead_of(target)
    return lead and robot_meant(lead, robots)


def _free(fields: Mapping[str, Any]) -> list[str]:
    return [name for name in fields["robots"] if name not in (fields.get("also") or ())]


def _open_cells(board: Board) -> list[Cell]:
    return list(filter(board.is_open, product(range(board.height), range(board.width))))
