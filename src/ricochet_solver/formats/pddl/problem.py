"""Problems of the ``ricochet-robots`` domain of the International Planning Competition 2023."""

from __future__ import annotations

from ...model.cells import SIDES
from ...model.errors import PuzzleError, quote
from ...model.puzzle import Puzzle, make_puzzle
from ..moves.names import is_pddl_name, pddl_cell, pddl_names
from ..moves.words import COMPASS
from .grid import Grid
from .sections import Section, read_head, read_sections, words_of
from .state import read_position
from .stream import read_forms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_MOST_DOMAINS = 100


def read(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Puzzle]]:
    """Each problem of a stream. Domains are passed over, if there is any problem."""
    domain_line = problem_line = domains = 0
    for line, form in read_forms(lines):
        kind, name = read_head(form, line)
        if kind == "domain":
            domain_line, domains = domain_line or line, domains + 1
            if domains > _MOST_DOMAINS:
                raise PuzzleError(f"more domains than the limit of {_MOST_DOMAINS} in a row", line)
        else:
            problem_line, domains = line, 0
            yield line, _read_problem(read_sections(form, line), name)
    if domain_line and not problem_line:
        cause = "this is a PDDL domain, not a problem: give a file that has (define (problem ...))"
        raise PuzzleError(cause, domain_line)


def write(puzzle: Puzzle) -> str:
    """The problem, in which a block is a cell with four walls."""
    assert puzzle.lead is not None
    grid, robots = Grid(puzzle.width, puzzle.height), pddl_names(puzzle.robots)
    taken = {pddl_cell(cell): robots[robot] for robot, cell in puzzle.robots.items()}
    rows = [grid.names[at : at + grid.width] for at in range(0, len(grid.names), grid.width)]
    objects = [" ".join(row) + " - cell" for row in rows]
    objects += [" ".join(robots.values()) + " - robot", "north east south west - direction"]
    facts = [fact + ")" for fact in grid.next_facts("NEXT")]
    facts += [
        f"(BLOCKED {name} {point})"
        for name, mark in zip(grid.names, puzzle.board.cells, strict=True)
        for direction, point in COMPASS.items()
        if mark & SIDES[direction]
    ]
    facts += [f"(free {name})" for name in grid.names if name not in taken]
    facts += [f"(at {robot} {name})" for name, robot in taken.items()]
    facts += ["(nothing-is-moving)", "(= (total-cost) 0)"]
    facts += ["(= (go-cost) 1)", "(= (step-cost) 0)", "(= (stop-cost) 0)"]
    name = puzzle.name if puzzle.name and is_pddl_name(puzzle.name) else "puzzle"
    goals = {puzzle.lead: puzzle.target, **puzzle.also}
    goal = " ".join(f"(at {robots[robot]} {pddl_cell(cell)})" for robot, cell in goals.items())
    return "\n".join(
        [
            f"(define (problem {name})",
            "(:domain ricochet-robots)",
            "\n    ".join(["(:objects", *objects]) + ")",
            "\n    ".join(["(:init", *facts]) + ")",
            f"(:goal (and {goal} (nothing-is-moving)))",
            "(:metric minimize (total-cost)))",
        ]
    )


def _read_problem(sections: dict[str, Section], name: str) -> Puzzle:
    grid, board, robots = read_position(sections["objects"], sections["init"])
    goal = sections["goal"]
    places = _read_goal(goal)
    for robot, cell in places.items():
        if robot not in robots or cell not in grid.index:
            unknown = quote(cell if robot in robots else robot)
            raise goal.error(f"the goal names {unknown}, which is not in :objects", robot)
    metric = sections.get("metric")
    if metric and metric.words() != ["minimize", "(", "total-cost", ")"]:
        raise metric.error("another metric is another game: expected minimize (total-cost)")
    (lead, target), *also = ((robot, grid.cell(cell)) for robot, cell in places.items())
    try:
        return make_puzzle(board, robots, target, lead, name=name, also=dict(also))
    except PuzzleError as error:
        raise error.at(goal.line) from None


def _read_goal(goal: Section) -> dict[str, str]:
    """The name of each robot's target, the lead's first."""
    places: dict[str, str] = {}
    stands_still = False
    for piece in goal.text.split(")"):
        words, start = words_of(piece), 0
        while words[start : start + 2] == ["(", "and"]:
            start += 2
        match words[start:]:
            case ["(", "at", robot, cell]:
                if places.setdefault(robot, cell) != cell:
                    raise goal.error(f"{quote(robot)} has several goals, but ends on one", piece)
            case ["(", "nothing-is-moving"]:
                stands_still = True
            case [_, *_]:
                found = quote(" ".join(piece[:200].split()) + ")")
                cause = f"a goal is (and (at ROBOT CELL) (nothing-is-moving)), but it has {found}"
                raise goal.error(cause, piece)
    if not places:
        raise goal.error("the goal has no (at ROBOT CELL)")
    if not stands_still:
        raise goal.error(
            "the goal lacks (nothing-is-moving), so passing over the target would count:"
            " that is another game"
        )
    return places
