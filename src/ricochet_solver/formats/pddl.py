"""Problems of the ``ricochet-robots`` domain of the International Planning Competition 2023.

The domain can express other games, so every fact is checked. A cell is ``cell-X-Y``, from 1.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from ..model.board import Board, marked_board, unmarked_sides
from ..model.cells import DIRECTIONS, OPPOSITE, SIDES, Cell, cell_ahead
from ..model.errors import MAX_SIDE, PuzzleError, check_robot_count, located, quote
from ..model.puzzle import Puzzle, make_puzzle
from .names import COMPASS, FROM_COMPASS, renamed
from .text import Line, Lines, Opening

# The domain's actions, with the number of arguments of each.
ACTIONS = {"go": 2, "step": 4, "stop-at-barrier": 3, "stop-at-robot": 4}
_REQUIRED = ("objects", "init", "goal")
_OPTIONAL = ("domain", "requirements", "metric")
_SIDES = {point: SIDES[direction] for point, direction in FROM_COMPASS.items()}
_COSTS = {"total-cost": 0.0, "go-cost": 1.0, "step-cost": 0.0, "stop-cost": 0.0}
# Some PDDL tools keep keywords, types, predicates, actions and objects in one namespace.
_RESERVED = frozenset(
    {"and", "or", "not", "imply", "exists", "forall", "when", "either", "object", "number"}
    | {"define", "domain", "problem", "increase", "minimize", "always", "sometime"}
    | {"robot", "cell", "direction", "north", "east", "south", "west"}
    | {"next", "blocked", "at", "free", "nothing-is-moving", "is-moving"}
    | {"total-cost", "total-time", "go-cost", "step-cost", "stop-cost"}
    | ACTIONS.keys()
)
_HEAD = r"(?i)\(\s*+define\s*+\(\s*+(problem|domain)\s++([^\s()]++)\s*+\)"
_COST = r"\(\s*+=\s*+\(\s*+([^\s()]*+)\s*+\)\s*+([^\s()]*+)\s*+\)"
# The next bracket that changes the depth. Facts, which have at most one pair inside them, do not.
_NEXT_BRACKET = r"(?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+([()])"
_DEEPEST = 100


def recognises(opening: Opening) -> bool:
    """Claim a line that starts a definition."""
    text = opening.text
    return text[0] == "(" and text[1:].lstrip()[:6].lower() in ("define", "")


def resembles(text: str) -> bool:
    """Whether a line starts a definition, or has a section or a fact about a cell."""
    return "(" in text and bool(re.search(r"(?i)\((?:define ?\(|:[a-z]|[a-z][^()]* cell-\d)", text))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Yield each problem as soon as it closes. Domains are skipped, if there is any problem."""
    domain_line = problem_line = 0
    for line, form in _forms(lines):
        if not (head := re.match(_HEAD, form)):
            start = " ".join(form[:200].split())
            raise PuzzleError(f"expected (define (problem NAME) ...), not {quote(start)}", line)
        if head[1].lower() == "problem":
            problem_line = line
            yield line, _read_problem(_read_sections(head, line), head[2])
            continue
        domain_line = domain_line or line
        lines.keep_title((line, head[0]))
        actions = set(re.findall(r":action\s++([^\s()]++)", form.lower()))
        if "ricochet" in head[2].lower() and (others := actions - ACTIONS.keys()):
            raise PuzzleError(
                f"a domain with the action {quote(min(others))} is another game", line
            )
    if domain_line and not problem_line:
        cause = "this is a PDDL domain, not a problem: give a file that has (define (problem ...))"
        raise PuzzleError(cause, domain_line)


def write(puzzle: Puzzle) -> str:
    """Write a problem, in which a block is a cell with four walls."""
    assert puzzle.lead is not None
    grid, robots = _Grid(puzzle.width, puzzle.height), pddl_names(puzzle.robots)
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
    name = puzzle.name if puzzle.name and _is_pddl_name(puzzle.name) else "puzzle"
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


def pddl_names(robots: Collection[str]) -> dict[str, str]:
    """Give each robot its name in PDDL, which has neither quotes nor letter case."""
    return renamed(robots, _fits_pddl, "robot-")


def pddl_cell(cell: Cell) -> str:
    """Spell a cell as ``cell-X-Y``: the column and then the row, from 1."""
    return f"cell-{cell[1] + 1}-{cell[0] + 1}"


def _is_pddl_name(name: str) -> bool:
    """Whether the text is a letter followed by letters, digits, hyphens and underscores."""
    return name.isascii() and name[:1].isalpha() and name.replace("-", "_").isidentifier()


def _fits_pddl(name: str) -> bool:
    taken = name in _RESERVED or name.startswith("cell-")
    return _is_pddl_name(name) and name.islower() and not taken


def _forms(lines: Lines) -> Iterator[Line]:
    """Yield the first line and the text of each outermost pair of brackets, without comments."""
    parts: list[str] = []
    depth = first = 0
    next_bracket = re.compile(_NEXT_BRACKET)
    for line, text in _uncommented(lines):
        at = 0
        while at < len(text):
            start = at
            if not depth and text[at] == "(":
                first, depth, at = line, 1, at + 1
            if not depth:
                at = _skip_prose(text, at, line, lines)
            else:
                while depth and (found := next_bracket.match(text, at)):
                    depth += -1 if found[1] == ")" else 1
                    at = found.end()
                    if depth > _DEEPEST:
                        raise PuzzleError(
                            f"brackets nest deeper than the limit of {_DEEPEST}", first
                        )
                at = len(text) if depth else at
                parts.append(text[start:at])
                if not depth:
                    yield first, "".join(parts)
                    parts = []
            line += text.count("\n", start, at)
    if depth:
        raise PuzzleError("the '(' that starts here is never closed", first)


def _uncommented(lines: Lines) -> Iterator[Line]:
    for line, text in lines.blocks():
        if ";" in text:
            whole = text if text.endswith("\n") else f"{text}{lines.rest_of(line)}\n"
            yield line, re.sub(";.*", "", whole)
        else:
            yield line, text


def _skip_prose(text: str, at: int, line: int, lines: Lines) -> int:
    """Skip white space, or else a title to the end of its line. Return the place after it."""
    found = re.compile(r"\s++|(.++)").match(text, at)
    assert found
    if prose := found[1]:
        if prose[0] == ")":
            raise PuzzleError("this ')' closes nothing", line)
        if not lines.is_title(prose):
            raise PuzzleError(f"expected (define (problem ...) ...), not {quote(prose)}", line)
        if found.end() == len(text):  # The line is so long that it comes in pieces.
            lines.rest_of(line)
        if prose[0] != "#":
            lines.keep_title((line, prose))
    return found.end()


class _Section:
    """What follows a keyword such as ``:init``, in lower case and without the closing bracket."""

    def __init__(self, text: str, line: int) -> None:
        self.text = text
        self.line = line

    def words(self) -> list[str]:
        """Return the section's names and brackets."""
        return _words_of(self.text)

    def error(self, cause: str, near: str = "") -> PuzzleError:
        """Make an error on the first line that has the words ``near``, or else the first."""
        wanted = f" {' '.join(_words_of(near))} "
        lines = enumerate(self.text.split("\n") if near else (), self.line)
        found = (line for line, text in lines if wanted in f" {' '.join(_words_of(text))} ")
        return PuzzleError(cause, next(found, self.line))


def _words_of(text: str) -> list[str]:
    """Return the names and brackets of a text."""
    return text.replace("(", " ( ").replace(")", " ) ").split()


def _read_sections(head: re.Match[str], first: int) -> dict[str, _Section]:
    """Cut a problem, whose brackets are known to balance, into its sections."""
    body = head.string[head.end() : -1].lower()
    before, *parts = re.split(r"\((?=\s*+:)", body, maxsplit=len(_REQUIRED + _OPTIONAL) + 1)
    line = first + head[0].count("\n")
    if stray := before.strip():
        raise _Section(before, line).error(f"{quote(stray)} is outside every section", stray)
    line += before.count("\n")
    sections: dict[str, _Section] = {}
    for part in parts:
        start, _, rest = part.partition(":")
        keyword = "".join(_words_of(rest[:40])[:1])
        if keyword in sections or keyword not in _REQUIRED + _OPTIONAL:
            cause = "comes twice" if keyword in sections else "is not part of this game"
            raise PuzzleError(f"the section {quote(':' + keyword)} {cause}", line)
        text = rest.lstrip()[len(keyword) :].rstrip()
        if not text.endswith(")"):
            raise PuzzleError(f"the section :{keyword} is not closed before the next", line)
        section = sections[keyword] = _Section(text[:-1], line + start.count("\n"))
        if keyword in ("domain", "requirements") and (stray := text[:-1].partition(")")[2]):
            raise section.error(f"{quote(stray.strip() + ')')} is outside every section", stray)
        line += part.count("\n")
    if "domain" in sections and "ricochet" not in sections["domain"].text:
        domain = quote(sections["domain"].text.strip())
        raise sections["domain"].error(f"the problem's domain is {domain}, not ricochet-robots")
    for keyword in _REQUIRED:
        if keyword not in sections:
            cause = f"the problem that starts here has no :{keyword} section"
            raise PuzzleError(f"{cause} before its brackets close on line {line}", first)
    return sections


def _read_problem(sections: dict[str, _Section], name: str) -> Puzzle:
    grid, board, robots = _read_position(sections["objects"], sections["init"])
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
    with located(goal.line):
        return make_puzzle(board, robots, target, lead, name=name, also=dict(also))


def _read_goal(goal: _Section) -> dict[str, str]:
    """Return the name of each robot's target cell, the lead's first."""
    places: dict[str, str] = {}
    stands_still = False
    for piece in goal.text.split(")"):
        words, start = _words_of(piece), 0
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


class _Grid:
    """The cells of every problem of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        columns = [f"cell-{x}-" for x in range(1, width + 1)]
        names = [column + y for y in map(str, range(1, height + 1)) for column in columns]
        self.names = names  # In reading order.
        self.index = dict(zip(names, range(len(names)), strict=True))

    def cell(self, name: str) -> Cell:
        """Return the row and column of one of ``names``."""
        return divmod(self.index[name], self.width)

    def next_facts(self, predicate: str = "next") -> list[str]:
        """List the facts that join each cell to its neighbours, without closing brackets."""
        names, width = self.names, self.width
        across = list(pairwise(names))
        del across[width - 1 :: width]
        down = list(zip(names, names[width:], strict=False))
        start = f"({predicate} "
        return [
            *[f"{start}{a} {b} south" for a, b in down],
            *[f"{start}{b} {a} north" for a, b in down],
            *[f"{start}{a} {b} east" for a, b in across],
            *[f"{start}{b} {a} west" for a, b in across],
        ]


@lru_cache(maxsize=2)
def _expected_facts(width: int, height: int) -> tuple[_Grid, frozenset[str]]:
    """Return a grid with its ``NEXT`` facts and a ``free`` fact for every cell."""
    grid = _Grid(width, height)
    return grid, frozenset(grid.next_facts() + ["(free " + name for name in grid.names])


def _measure(cells: list[str], objects: _Section) -> tuple[int, int]:
    """Return the width and height, and refuse cells that are no rectangle from ``cell-1-1``."""
    names = set(cells)
    width = height = 1
    while width <= MAX_SIDE and f"cell-{width + 1}-1" in names:
        width += 1
    while height <= MAX_SIDE and f"cell-1-{height + 1}" in names:
        height += 1
    if max(width, height) > MAX_SIDE:
        raise objects.error(f"a side of the board is longer than the limit of {MAX_SIDE}")
    grid = _expected_facts(width, height)[0]
    if names != grid.index.keys():
        shape = "the cells must be cell-X-Y for a whole rectangle from cell-1-1"
        for name in grid.names:
            if name not in names:
                raise objects.error(f"{shape}, but {name} is missing")
        stray = next(name for name in cells if name not in grid.index)
        raise objects.error(f"{shape}, but {quote(stray)} is outside it", stray)
    return width, height


def _read_position(objects: _Section, init: _Section) -> tuple[_Grid, Board, dict[str, Cell]]:
    """Return the grid, the board, and the robots in the order of their declaration."""
    names = _read_objects(objects)
    grid, expected = _expected_facts(*_measure(names["cell"], objects))
    with located(objects.line):
        check_robot_count(len(set(names["robot"])))
    state = _State(grid, names["robot"], init)

    # Nine facts in ten are the same in every problem of a size, and a set difference removes them.
    # Only the others, and those with odd spacing, are read one by one.
    text = _take_costs(init)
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
    cells = {robot: grid.cell(name) for robot, name in robots.items()}
    return grid, _build_board(grid, state.marks, cells.values(), init), cells


class _State:
    """The facts that differ between problems of one size."""

    def __init__(self, grid: _Grid, robots: list[str], init: _Section) -> None:
        self.marks = bytearray(len(grid.names))
        self._index = grid.index
        self._init = init
        self._cells = dict.fromkeys(robots, "")
        self._is_still = False

    def add(self, words: list[str]) -> bool:
        """Record a wall, a robot or ``nothing-is-moving``. Return false for any other fact."""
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
        """Return the name of each robot's cell."""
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


def _read_objects(objects: _Section) -> dict[str, list[str]]:
    words = objects.text.replace("–", "-").replace("—", "-").replace("\udc96", "-").split()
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


def _take_costs(init: _Section) -> str:
    """Check the ``(= (NAME) VALUE)`` facts, and return the section's text without them."""
    costs: dict[str, float] = {}
    start = max(0, init.text.rfind("(", 0, init.text.find("=")))
    for fact in re.finditer(_COST, init.text[start:]):
        name, value = fact.groups()
        is_cost = name in _COSTS and value.isascii() and value.replace(".", "", 1).isdigit()
        if not is_cost or costs.setdefault(name, float(value)) != float(value):
            cause = f"expected each cost once, as in (= (go-cost) 1), not {quote(fact[0])}"
            raise init.error(cause, fact[0])
    # Each move has one go and one stop, so any price on those two counts moves.
    costs = _COSTS | costs
    if costs["step-cost"]:
        raise init.error("steps that cost are another game: expected a step-cost of 0", "step-cost")
    if not costs["go-cost"] + costs["stop-cost"]:
        raise init.error("moves that are free are another game: expected a go-cost of 1", "go-cost")
    return init.text[:start] + re.sub(_COST, "", init.text[start:])


def _check_missing(missing: set[str], robots: dict[str, str], init: _Section) -> None:
    """Check that the only expected facts that are absent are ``free`` for the robots' cells."""
    taken = {f"(free {cell}": robot for robot, cell in robots.items()}
    for fact, robot in taken.items():
        if fact not in missing:
            raise init.error(f"there is {fact}), but {quote(robot)} is at that cell", fact)
    if fact := min(missing - taken.keys(), default=""):
        if fact.startswith("(free"):
            raise init.error(f"there is no {fact}), but no robot is at that cell")
        raise init.error(f"NEXT must be the whole grid, but there is no (NEXT{fact[5:]})")


def _stray_fact(piece: str, words: list[str], init: _Section) -> PuzzleError:
    fact = quote(" ".join(piece[:200].split()) + ")")
    if words[:1] == ["next"]:
        return init.error(f"{fact} does not join two neighbours on the grid", piece)
    return init.error(f"{fact} is not a fact about this board's cells, robots and sides", piece)


def _build_board(grid: _Grid, marks: bytearray, robots: Iterable[Cell], init: _Section) -> Board:
    """Make the board of the ``BLOCKED`` sides. Refuse one-way walls and gaps in the border."""
    board = marked_board(grid.width, grid.height, marks)
    if board.cells == marks:
        return board
    reachable = _reachable(board, robots)
    for cell, direction, ahead in unmarked_sides(board, marks):
        lacking = f"(BLOCKED {pddl_cell(cell)} {COMPASS[direction]})"
        if board.is_open(ahead):
            wall = f"(BLOCKED {pddl_cell(ahead)} {COMPASS[OPPOSITE[direction]]})"
            cause = f"one-way walls are another game: there is {wall} but no {lacking}"
            raise init.error(cause, wall.lower())
        if cell in reachable:
            raise init.error(f"the border must stop robots, but there is no {lacking}")
    return board


def _reachable(board: Board, starts: Iterable[Cell]) -> set[Cell]:
    """Return the cells that some robot is not walled off from."""
    queue = list(starts)
    seen = set(queue)
    for cell in queue:
        for direction in DIRECTIONS:
            if not board.is_closed(cell, direction):
                ahead = cell_ahead(cell, direction)
                if ahead not in seen:
                    seen.add(ahead)
                    queue.append(ahead)
    return seen
