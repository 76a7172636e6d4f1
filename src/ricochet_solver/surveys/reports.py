"""What ``ricochet survey`` prints of a survey, and how it reads that back."""

from hashlib import sha256
from typing import Any, NamedTuple

from ..engines.options import Options
from ..engines.task import FOUND, OUT_OF_MEMORY
from ..formats import dumps
from ..formats.json_format import as_object, from_object
from ..model.errors import PuzzleError, counted, printable
from ..model.names import robot_for
from ..model.puzzle import Puzzle, check_puzzle
from ..render.histogram import histogram_text
from . import FIELDS, Survey, count_positions


class Report(NamedTuple):
    """What is printed of a survey. It has no tables, so it can come back from a cluster."""

    status: int  # The engine's status.
    seconds: float
    fields: dict[str, Any]
    puzzle: Puzzle
    hardest: list[Puzzle]
    needs: int  # What `memory_needed` returns.

    def after(self, first: "Report") -> "Report":
        """Add the time of an earlier try, which ran out of memory."""
        return self._replace(seconds=first.seconds + self.seconds)

    def as_object(self) -> dict[str, Any]:
        """Return the keys of ``--json``."""
        hardest = list(map(as_object, self.hardest))
        more = {"target": self._target(), "hardest": hardest, "digest": digest(self.puzzle)}
        return self.fields | {"seconds": round(self.seconds, 7)} | more

    def as_text(self, columns: int) -> str:
        """Return a heading, the histogram, and each hardest position on a line of its own."""
        puzzle, fields, target = self.puzzle, self.fields, self._target()
        if not isinstance(target, str):
            target = f"{puzzle.lead or 'any'}@{puzzle.target[0]},{puzzle.target[1]}"
        robots = counted(len(puzzle.robots), "robot")
        lines = [printable(f"{target}: {count_positions(puzzle):,} positions of {robots}")]
        if fields["counts"] or fields["unsolvable"]:
            lines.append(histogram_text(fields["counts"], fields["unsolvable"], columns))
        if self.status == OUT_OF_MEMORY:
            lines.append(f"GAVE UP: out of memory; it needs {(self.needs >> 20) + 1}M or more")
        elif self.status != FOUND:
            lines.append("GAVE UP: out of time")
        elif self.hardest:
            which = f"{len(self.hardest):,} of {fields['counts'][-1]:,}"
            lines.append(f"hardest, with {counted(fields['longest'], 'move')} ({which}):")
        return "\n".join([*lines, *map(one_line, self.hardest)])

    def _target(self) -> object:
        """Return the name of the printed target, or else its cell and robot."""
        puzzle = self.puzzle
        named = (name for name, cell in puzzle.board.targets.items() if cell == puzzle.target)
        fitting = [name for name in named if lead_for(name, puzzle) == puzzle.lead]
        fitting.sort(key=lambda name: name != puzzle.name)  # A cell may have several.
        return next(iter(fitting), {"cell": puzzle.target, "robot": puzzle.lead})


def report(hardest: int, threads: int, puzzle: Puzzle, options: Options) -> Report:
    """Survey a puzzle, here or on a worker of the cluster."""
    found = Survey(puzzle, options.replace(jobs=threads))
    fields = {name: getattr(found, name) for name in FIELDS}
    return Report(
        found.ended,
        found.seconds,
        fields,
        found.puzzle.replace(name=puzzle.name),
        found.hardest(hardest),
        found.needs,
    )


def restored(saved: dict[str, Any], puzzle: Puzzle, hardest: int) -> Report | None:
    """Return the report of a finished survey's JSON, unless it has too few hardest positions."""
    if saved["counts"] and len(saved["hardest"]) < min(hardest, saved["counts"][-1]):
        return None
    positions = [check_puzzle(from_object(data)) for data in saved["hardest"][:hardest]]
    fields = {name: saved[name] for name in FIELDS}
    return Report(FOUND, saved["seconds"], fields, puzzle, positions, 0)


def digest(puzzle: Puzzle) -> str:
    """Return a short name for all that a report depends on, wherever the robots stand."""
    what = (puzzle.width, puzzle.board.cells, [*puzzle.robots], puzzle.lead, puzzle.target)
    return sha256(ascii((*what, puzzle.rule)).encode()).hexdigest()[:16]


def lead_for(target: str, puzzle: Puzzle) -> str | None:
    """Return a target's robot, or the first if that is absent: any lead gives the same survey."""
    lead = robot_for(target, puzzle.robots)
    return lead if lead is None or lead in puzzle.robots else next(iter(puzzle.robots))


def one_line(puzzle: Puzzle) -> str:
    """Write a game ID if one stands for the same solutions, and otherwise JSON."""
    try:
        return dumps(puzzle, "id")
    except PuzzleError:
        return dumps(puzzle)
