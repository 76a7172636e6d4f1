"""What is kept of a survey once its tables are gone, and its two spellings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..engines.options import Options
from ..engines.task import OUT_OF_MEMORY
from ..formats import dumps
from ..formats.json_format import as_object
from ..model.errors import PuzzleError, counted, printable
from ..model.names import lead_of, robot_meant
from ..model.puzzle import Puzzle
from ..render.histogram import histogram_text
from . import FIELDS, Survey, count_positions


class Report(NamedTuple):
    """It is small, so it can come back from a cluster. ``status`` is the engine's."""

    status: int
    seconds: float
    fields: dict[str, Any]
    puzzle: Puzzle
    hardest: list[Puzzle]
    needs: int  # bytes, for lengths up to 30

    def after(self, first: Report) -> Report:
        return self._replace(seconds=first.seconds + self.seconds)

    def as_object(self) -> dict[str, Any]:
        """For JSON."""
        hardest = list(map(as_object, self.hardest))
        seconds = round(self.seconds, 7)
        return self.fields | {"seconds": seconds, "target": self._target(), "hardest": hardest}

    def as_text(self, columns: int) -> str:
        """A heading, the histogram, and each hardest position on a line of its own."""
        puzzle, fields, target = self.puzzle, self.fields, self._target()
        if not isinstance(target, str):
            target = f"{puzzle.lead or 'any'}@{puzzle.target[0]},{puzzle.target[1]}"
        robots = counted(len(puzzle.robots), "robot")
        lines = [printable(f"{target}: {count_positions(puzzle):,} positions of {robots}")]
        if fields["counts"]:
            lines.append(histogram_text(fields["counts"], fields["unsolvable"], columns))
        if self.status == OUT_OF_MEMORY:
            lines.append(f"GAVE UP: out of memory; it needs {(self.needs >> 20) + 1}M or more")
        elif fields["longest"] is None:
            lines.append("GAVE UP: out of time")
        elif self.hardest:
            which = f"{len(self.hardest):,} of {fields['counts'][-1]:,}"
            lines.append(f"hardest, with {counted(fields['longest'], 'move')} ({which}):")
        return "\n".join([*lines, *map(_one_line, self.hardest)])

    def _target(self) -> object:
        puzzle = self.puzzle
        named = (name for name, cell in puzzle.board.targets.items() if cell == puzzle.target)
        fitting = [name for name in named if _lead_for(name, puzzle) == puzzle.lead]
        fitting.sort(key=lambda name: name != puzzle.name)  # a cell may have several
        return next(iter(fitting), {"cell": puzzle.target, "robot": puzzle.lead})


def report(hardest: int, puzzle: Puzzle, options: Options) -> Report:
    """Survey a puzzle. This is a pool's work."""
    found = Survey(puzzle, options)
    fields = {name: getattr(found, name) for name in FIELDS}
    return Report(
        found.ended,
        found.seconds,
        fields,
        found.puzzle.replace(name=puzzle.name),
        found.hardest(hardest),
        found.needs,
    )


def for_each_target(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The puzzle with each of its board's printed targets, and named after that."""
    for name, cell in puzzle.board.targets.items():
        yield puzzle.replace(target=cell, lead=_lead_for(name, puzzle), name=name)


def _lead_for(target: str, puzzle: Puzzle) -> str | None:
    """A survey is the same whichever robot leads, so the first stands in for one that is absent."""
    if (lead := lead_of(target)) is None:
        return None
    lead = robot_meant(lead, puzzle.robots)
    return lead if lead in puzzle.robots else next(iter(puzzle.robots))


def _one_line(puzzle: Puzzle) -> str:
    try:
        return dumps(puzzle, "id")
    except PuzzleError:
        return dumps(puzzle)
