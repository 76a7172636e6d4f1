"""Reads a PDDL problem's objects and initial state, and checks that they are this game."""

from __future__ import annotations

from ...model.board import Board
from ...model.cells import SIDES, Cell
from ...model.errors import PuzzleError, check_robot_count, quote
from ..moves.words import FROM_COMPASS
from .grid import Grid, build_board, expected_facts, measure
from .sections import Section, words_of

_SIDES = {point: SIDES[direction] for point, direction in FROM_COMPASS.items()}
_COSTS = {"total-cost": 0.0, "go-cost": 1.0, "step-cost": 0.0, "stop-cost": 0.0}


def read_position(objects: Section, init: Section) -> tuple[Grid, Board, dict[str, Cell]]:
    """The grid, its walls, and the robots in the order of their declaration."""
    names = _read_objects(objects)
    grid, expected = expected_facts(*measure(names["cell"], objects))
    try:
        check_robot_count(len(set(names["robot"])))
    except PuzzleError as error:
        raise error.at(objects.line) from None
    state = _State(grid, names["robot"], init)

    # Nine facts in ten are the same in every problem of a size. Cut at each closing bracket, and
    # sets dispose of those; only the others, and those with odd spacing, are read one by one.
    text, costs = _take_costs(init)
    facts = set(map(str.strip, text.split(")")))
    others = facts - expected
    missing = set(expected - facts)
    for piece in sorted(others):
        words = piece[1:].split() if piece[:1] == "(" else [")"]
        if piece and not state.add(words):
            fact = "(" + " ".join(words)
            if fact not in expected:
                raise _stray_fact(piece, words, init)
            missing.discard(fact)

    robots = state.robots()
    _check_missing(missing, robots, init)
    _check_costs(costs, init)
    cells = {robot: grid.cell(name) for robot, name in robots.items()}
    return grid, build_board(grid, state.marks, cells.values(), init), cells


class _State:
    """The facts that differ between problems of one size."""

    def __init__(self, grid: Grid, robots: list[str], init: Section) -> None:
        self.marks = bytearray(len(grid.names))
        self._index = grid.index
        self._init = init
        self._cells = dict.fromkeys(robots, "")
        self._is_still = False

    def add(self, words: list[str]) -> bool:
        """Take a fact, and say whether it was one of these."""
        match words:
            case ["blocked", cell, point] if cell in self._index and point in _SIDES:
                self.marks[self._index[cell]] |= _SIDES[point]
            case ["at", robot, cell] if robot in self._cells and cell in self._index:
                if self._cells[robot] not in ("", cell):
                    cause = f"{quote(robot)} is at both {self._cells[robot]} and {cell}"
                    raise self._init.error(cause, " ".join(words))
                self._cells[robot] = cell
            case ["nothing-is-moving"]:
                self._is_still = True
            case _:
                return False
        return True

    def robots(self) -> dict[str, str]:
        """The name of each robot's cell."""
        if not self._is_still:
            raise self._init.error("no robot can start, as :init lacks (nothing-is-moving)")
        owners: dict[str, str] = {}
        for robot, cell in self._cells.items():
            if not cell:
                raise self._init.error(f"{quote(robot)} has no (at ROBOT CELL) fact")
            if owners.setdefault(cell, robot) != robot:
                cause = f"{quote(owners[cell])} and {quote(robot)} are both at {cell}"
                raise self._init.error(cause, f"at {robot} {cell}")
        return self._cells


def _read_objects(objects: Section) -> dict[str, list[str]]:
    words = objects.text.replace("–", "-").replace("—", "-").split()
    names: dict[str, list[str]] = {"cell": [], "robot": [], "direction": []}
    start = 0
    while start < len(words):
        try:
            dash = words.index("-", start)
            names[words[dash + 1]] += words[start:dash]
        except (ValueError, LookupError):
            cause = f"{quote(words[start])} needs the type cell, robot or direction"
            raise objects.error(cause, words[start]) from None
        start = dash + 2
    return names


def _take_costs(init: Section) -> tuple[str, dict[str, float]]:
    """The text without its ``(= (NAME) VALUE)`` facts, and their values."""
    kept = init.text.split("=", 100)
    costs: dict[str, float] = {}
    for place in range(1, len(kept)):
        *fact, kept[place] = kept[place].split(")", 2)
        before = kept[place - 1].rstrip()
        kept[place - 1] = before[:-1]
        match words_of(before[-1:] + ")".join(fact)):
            case ["(", "(", name, ")", value] if name in _COSTS and _is_decimal(value):
                if costs.setdefault(name, float(value)) == float(value):
                    continue
        fact_text = " ".join(f"(={')'.join(fact)})".split())
        cause = f"expected each cost once, as in (= (go-cost) 1), not {quote(fact_text)}"
        raise init.error(cause, fact_text)
    return "".join(kept), _COSTS | costs


def _is_decimal(text: str) -> bool:
    return text.isascii() and text.replace(".", "", 1).isdigit()


def _check_costs(costs: dict[str, float], init: Section) -> None:
    """Each move has one go and one stop, so any price on those two counts moves."""
    if costs["step-cost"]:
        raise init.error("steps that cost are another game: expected a step-cost of 0", "step-cost")
    if not costs["go-cost"] + costs["stop-cost"]:
        raise init.error("moves that are free are another game: expected a go-cost of 1", "go-cost")


def _check_missing(missing: set[str], robots: dict[str, str], init: Section) -> None:
    """Of the expected facts, exactly the ``free`` of each robot's cell must be absent."""
    taken = {f"(free {cell}": robot for robot, cell in robots.items()}
    for fact, robot in taken.items():
        if fact not in missing:
            raise init.error(f"there is {fact}), but {quote(robot)} is at that cell", fact)
    if fact := min(missing - taken.keys(), default=""):
        if fact.startswith("(free"):
            raise init.error(f"there is no {fact}), but no robot is at that cell")
        raise init.error(f"NEXT must be the whole grid, but there is no (NEXT{fact[5:]})")


def _stray_fact(piece: str, words: list[str], init: Section) -> PuzzleError:
    fact = quote(" ".join(piece[:200].split()) + ")")
    if words[:1] == ["next"]:
        return init.error(f"{fact} does not join two neighbours on the grid", piece)
    return init.error(f"{fact} is not a fact about this board's cells, robots and sides", piece)
