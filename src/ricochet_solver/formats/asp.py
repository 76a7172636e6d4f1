"""The facts of the ASP Competition's Ricochet Robots, and of clingo's example.

An instance may share its file with an encoding. Only facts are grounded, so a rule is skipped if
it cannot change the instance, and refused if it can. X is the column and Y the row, from 1.
"""

import re
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import product
from math import prod

from ..model.board import Board, marked_board
from ..model.cells import SIDES, Cell
from ..model.errors import (
    MAX_ROBOTS,
    MAX_SIDE,
    PuzzleError,
    check_limit,
    located,
    number_within,
    quote,
)
from ..model.puzzle import Draft, Puzzle
from .names import COMPASS, FROM_OFFSET, direction_of, renamed
from .results import quoted
from .text import Line, Lines, Opening

Value = int | str
Row = tuple[Value, ...]  # The arguments of a ground fact.

# The instance's predicates, by their number of arguments.
_SHAPES = {
    "dim": {1: "dim(N)"},
    "barrier": {3: "barrier(X,Y,DIRECTION)", 4: "barrier(X,Y,DX,DY)"},
    "robot": {1: "robot(ROBOT)"},
    "pos": {3: "pos(ROBOT,X,Y)"},
    "initial_pos": {3: "initial_pos(ROBOT,X,Y)"},
    "target": {3: "target(ROBOT,X,Y)"},
    "available_target": {3: "available_target(ROBOT,X,Y)", 4: "available_target(ROBOT,SIGN,X,Y)"},
    "length": {1: "length(N)"},
}
_OURS = "|".join(_SHAPES)
_DIRECTIVES = ("#const", "#show", "#program", "#include", "#external", "#script", "#minimize")
_OTHER_WORDS = {
    "barrier": ("wall", "walls", "block", "blocked", "obstacle"),
    "pos": ("position",),
    "length": (),
    "target": (),
}
_NO_ROBOTS = "there is no pos(ROBOT,X,Y) or initial_pos fact: add one, or give --robot"
_NO_TARGET = "there is no target(ROBOT,X,Y) or available_target fact: add one, or give --target"

STRING = r'"(?:[^"\\\n]|\\.)*+"'
# What stands between a pair of brackets, with further pairs up to 8 deep.
INSIDE = reduce(lambda inner, _: rf'(?:[^()"]++|{STRING}|\({inner}\))*+', range(8), "(?!)")
# Between statements come the weights of weak constraints, and titles: lines that start with a
# capital or "# " and have neither an atom nor a rule.
_GAP = r"(?:\s++|\[[^\[\]\n]*+\]|(?:[A-Z]|\#+[ \t])(?![^\n]*?(?:\w\(|:-|,\s?\w++\)))[^\n]*+)*+"
_STATEMENT = rf'({_GAP})((?:[^."]++|\.\.|{STRING}?)*+)\.?'
_OTHER_STATEMENT = rf"&|(?!(?:{_OURS})\b)-?[a-z_][\w']*+\s*+(?:$|[(;|:])"
_OUR_ATOM = re.compile(rf"\b(?:{_OURS})\s*+\(", re.IGNORECASE)
_OUR_FACT = re.compile(rf"\b(?:{_OURS})\([^()]*+\)\.", re.IGNORECASE)
_AGGREGATE = r"#(?:count|sum\+?|min|max)\s*+\{"
_FACT = re.compile(r"(\w++)\s*+\((.*)\)\s*+", re.DOTALL)
_PLAIN_TERM = re.compile(r"\s*+(?:(-?[0-9]{1,9})|([a-z]\w*+))\s*+")

# A few characters can stand for very many values, so the cap on the text does not bound these.
_MOST_VALUES = 16 * MAX_SIDE * MAX_SIDE  # Four times every side of every cell.
_DEEPEST = 30
_MOST_DIGITS = 9
_OPERATORS = (("..",), ("+", "-"), ("*", "/", "\\"))  # From the loosest to the tightest.


def recognises(opening: Opening) -> bool:
    """Claim a line that starts a block comment, a directive, a fact or a rule."""
    text = opening.text
    if text.startswith(("%*", ":~")):
        return True
    if text[0] == "#":
        return text.startswith(_DIRECTIVES) and ("." in text or text[1] in "sc")
    if resembles(text) and '"' not in text.partition("(")[0]:
        return True
    if text[0].isupper() or text[0] in "%;/|[\"'" or '"' in text.partition("(")[0]:
        return False
    head, bracket, _ = text.partition("(")
    if bracket and head.rstrip() in _SHAPES:
        return True
    if ":-" in text:
        return not any(other in text for other in (":-)", ":--"))
    if bracket and head[-1:].isalnum() and head.islower() and "#" not in head:
        return "." in text.rpartition(")")[2] or text.count("(") > text.count(")") or "{" in head
    return "}" in text and text.endswith(".")


def resembles(text: str) -> bool:
    """Whether a line has one of the instance's facts."""
    return ")." in text and bool(_OUR_FACT.search(text))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Yield the puzzle of the ``target`` facts, and one for each ``available_target``."""
    program = _Program(lines)
    instance = _Instance()
    for line, name, row in program.ground_facts():
        try:
            instance.add(line, name, row)
        except PuzzleError as error:
            raise error.at(line) from None
    program.check_rules(instance)
    board = instance.board()
    fields = {"robots": instance.robots(board), "limit": instance.limit}
    missing = None if fields["robots"] else PuzzleError(_NO_ROBOTS)
    if not instance.targets:
        yield instance.first, Draft(board, missing or PuzzleError(_NO_TARGET), **fields)
    for (kind, row), line in instance.targets.items():
        label = " ".join(map(str, row[:-2])) if len(row) == 4 else None
        lead, target = str(row[0]), _check_inside(_cell(*row[-2:]), board.width, line)
        further = list(instance.goals.items())[1:] if kind == "target" else []
        also = {robot: _check_inside(cell, board.width, at) for robot, (cell, at) in further}
        draft = Draft(board, missing, target=target, lead=lead, also=also, name=label, **fields)
        with located(line):
            found = draft if missing else draft.finish()
        yield (instance.first if kind == "target" else line), found


def write(puzzle: Puzzle) -> str:
    """Write the facts, with a barrier for each wall and up to four for each block."""
    assert puzzle.lead is not None
    side, board = puzzle.width, puzzle.board
    terms = {robot: asp_term(name) for robot, name in asp_names(puzzle.robots).items()}
    facts = [f"dim(1..{side})."]
    facts += [
        f"barrier({column + 1},{row + 1},{COMPASS[direction]})."
        for row in range(side)
        for column in range(side)
        for direction, place in (("right", column), ("down", row))
        if place + 1 < side and board.is_closed((row, column), direction)
    ]
    facts += [f"pos({terms[robot]},{_spelled(cell)})." for robot, cell in puzzle.robots.items()]
    goals = {puzzle.lead: puzzle.target, **puzzle.also}
    facts += [f"target({terms[robot]},{_spelled(cell)})." for robot, cell in goals.items()]
    if puzzle.limit is not None:
        facts.append(f"length({puzzle.limit}).")
    return "\n".join(facts)


def asp_names(robots: Collection[str]) -> dict[str, str]:
    """Give each robot its name in ASP, whose strings have no escapes for control codes."""
    return renamed(robots, str.isprintable, "robot_")


def asp_term(name: str) -> str:
    """Spell one of `asp_names` as a constant, a number or a string."""
    if name.isascii():
        if name.isidentifier() and name[0].islower() and name != "not":
            return name
        if name.isdigit() and len(name) <= 9 and str(int(name)) == name:
            return name
    return quoted(name)


def unquote(term: str) -> str:
    """Return the text of a string, and any other term as it is."""
    if len(term) < 2 or not term[0] == term[-1] == '"':
        return term
    return re.sub(r'\\(["\\n])', lambda escape: escape[1].replace("n", "\n"), term[1:-1])


def strip_comments(text: str, line: int) -> str:
    """Blank out the comments and scripts of a text that starts on this line, keeping its lines."""
    kept = []
    done = at = 0
    opening = re.compile(rf"{STRING}?|%\*|%.*+|#script\b")
    while found := opening.search(text, at):
        at = found.end()
        if found[0][0] == '"':
            continue
        if found[0] in ("%*", "#script") and not (at := _block_end(text, found)):
            line += text.count("\n", 0, found.start())
            raise PuzzleError(f"this {found[0]} is never closed", line)
        kept += [text[done : found.start()], " ", "\n" * text.count("\n", found.start(), at)]
        done = at
    return "".join([*kept, text[done:]])


def _block_end(text: str, opening: re.Match[str]) -> int:
    """Return where a script or a block comment ends, or 0. Block comments nest."""
    depth = 1
    marks = re.compile(r"%\*|\*%" if opening[0] == "%*" else r"#end\s*+\.")
    for mark in marks.finditer(text, opening.end()):
        depth += 1 if mark[0] == "%*" else -1
        if not depth:
            return mark.end()
    return 0


class _Program:
    """A file's statements, sorted into constants, the instance's facts, and rules."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._constants: dict[str, str] = {}
        self._facts: list[tuple[int, str, str]] = []  # The line, predicate and arguments of each.
        self._rules: list[Line] = []
        self._part = "base"
        blocks = list(lines.blocks())
        line = blocks[0][0]
        text = "".join(text for _, text in blocks)
        lines.count_as_lines(text.count("."))  # A statement costs as much time as a line.
        self._has_script = "#script" in text  # Without one, clingo grounds only the base part.
        text = strip_comments(text, line)
        # An external atom that starts out true is as good as a fact.
        text = re.sub(r"#external((?:[^.#]|\.\.)*+\.\s*+)\[true\]", r"\1", text)
        for found in re.finditer(_STATEMENT, text):
            gap, statement = found.groups()
            if gap.strip():
                for title in enumerate(gap.split("\n"), line):
                    if title[1].lstrip()[:1].isupper():
                        lines.keep_title(title)
            line += gap.count("\n")
            try:
                if statement:
                    self._add(line, statement)
            except PuzzleError as error:
                raise error.at(line) from None
            line += statement.count("\n")

    def ground_facts(self) -> Iterator[tuple[int, str, Row]]:
        """Yield the line, the predicate and the arguments of each of the instance's facts."""
        grounder = _Grounder(self._constants)
        for line, name, arguments in self._facts:
            try:
                rows = grounder.rows(arguments)
                if any(len(row) not in _SHAPES[name] for row in rows):
                    raise PuzzleError(f"expected {' or '.join(_SHAPES[name].values())}")
            except PuzzleError as error:
                raise PuzzleError(f"{quote(f'{name}({arguments})')}: {error.cause}", line) from None
            for row in rows:
                yield line, name, row

    def check_rules(self, instance: "_Instance") -> None:
        """Refuse a rule that could add to the instance, and a constraint on one of its robots."""
        given = {name for _, name, _ in self._facts}
        side = str(max(instance.dims, default=0))
        last = {side} | {name for name, value in self._constants.items() if value == side}
        for line, rule in self._rules:
            head, _, body = "".join(re.sub(r"\bnot\s", "~", rule).split()).partition(":-")
            if not head and (banned := _singled_out(body, instance.cells)):
                cause = f"the constraint {quote(rule)} singles out {banned}"
                raise PuzzleError(f"{cause}, which is another game: remove it", line)
            for name, arguments in _derived(head):
                if not _adds_nothing(name, arguments, body, given, last):
                    raise PuzzleError(
                        f"the rule {quote(rule)} derives {name}, but only facts are read:"
                        " ground the instance first, as with clingo --text instance.lp",
                        line,
                    )

    def _add(self, line: int, statement: str) -> None:
        bare = re.sub(STRING + "?", '""', statement) if '"' in statement else statement
        if statement[0] == "#" and statement[1:2].isalpha() and not re.match(_AGGREGATE, bare):
            self._add_directive(statement)
            return
        if ":-" in bare or bare.startswith(":~") or re.match(r"(?![A-Z]|#\W)[^{]*+\{", bare):
            # A fact that lacks its full stop must not vanish into the rule below it.
            head = bare.partition(":-")[0]
            if _OUR_ATOM.match(head) and re.search(r"\)\s++[\w{]", head):
                raise PuzzleError(
                    f"expected a full stop after {quote(head[: head.index(')') + 1])}"
                )
            if self._part == "base" or self._has_script:
                self._rules.append((line, statement.strip()))
            return
        fact = _FACT.fullmatch(statement)
        if fact and fact[1].lower() in _SHAPES and not _OUR_ATOM.search(bare, 1):
            if self._part == "base":
                self._facts.append((line, fact[1].lower(), fact[2]))
            elif self._has_script and any(_derived("".join(bare.split()))):
                cause = (
                    f"{quote(statement)} is in #program {self._part}, which the script may ground"
                )
                raise PuzzleError(f"{cause}: put #program base. before it")
        elif fact and not _OUR_ATOM.match(bare) and not re.search(r"\)\s*+\w", bare):
            _check_spelling(fact[1])
        elif _OUR_ATOM.search(bare) or not re.match(_OTHER_STATEMENT, bare):
            cause = f"expected one fact and then a full stop, not {quote(statement.strip())}"
            raise PuzzleError(cause)
        elif ":" in bare or "(" not in bare:  # It is valid ASP, but so is the setting "limit: 5".
            self._lines.keep_title((line, statement))

    def _add_directive(self, statement: str) -> None:
        if constant := re.match(r"(?s)#const\s++([\w']++)\s*+=(.*)", statement):
            name, value = constant[1], constant[2].strip()
            if self._constants.setdefault(name, value) != value:
                raise PuzzleError(f"#const {quote(name)} is defined twice")
        elif statement.startswith("#program"):
            part = re.fullmatch(r"#program\s++([\w']++)\s*+(?:\(([\w\s,']*+)\))?\s*+", statement)
            if not part:
                raise PuzzleError(f"expected #program NAME and a full stop, not {quote(statement)}")
            self._part = part[1] + (f"({part[2]})" if (part[2] or "").strip() else "")
        elif re.match(r'#include\s*+"', statement):
            raise PuzzleError("#include is not followed: join the files, as with cat")
        elif re.search(rf"[\w)>][ \t]*+\n\s*+(?:{_OURS})\([^()A-Z_]*+\)\Z", statement):
            raise PuzzleError(f"expected a full stop after {quote(statement.splitlines()[0])}")


def _singled_out(body: str, robots: Collection[str]) -> str | None:
    """Name the robot or the move that a constraint forbids, unless it just states the goal."""
    if re.fullmatch(r"(?:go|move)\([^()]*+\)", body):
        return "some moves"
    named = set() if "target(" in body else set(re.findall(r"\(([a-z]\w*+),", body))
    return min((f"robot {robot}" for robot in named if robot in robots), default=None)


def _derived(head: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each of the instance's atoms that a rule's head, without spaces, can make true."""
    if re.search(_AGGREGATE, head):  # Each element has its weights before its atom.
        head = re.sub(r"([{;])[^:{};]*+:", r"\1", head)
    for atom in re.finditer(rf"(?:^|[{{;|])({_OURS})\(({INSIDE})\)", head):
        flat = re.sub(rf"\({INSIDE}\)|{STRING}", "()", atom[2])
        for arguments in (alternative.split(",") for alternative in flat.split(";")):
            if len(arguments) in _SHAPES[atom[1]]:
                yield atom[1], arguments


def _adds_nothing(
    name: str, arguments: list[str], body: str, given: Collection[str], last: Collection[str]
) -> bool:
    """Whether a derived atom only restates the instance, as the rules of encodings do.

    ``given`` are the predicates that have facts, and ``last`` the spellings of the board's side.
    """
    if name == "barrier":
        return _is_known_wall(arguments, body, last)
    # An encoding may derive one spelling from the other. A robot without a cell changes nothing.
    source = {"pos": "initial_pos", "initial_pos": "pos", "target": "available_target"}.get(name)
    return name == "robot" or (source in given and name not in given and arguments[0].isupper())


def _is_known_wall(arguments: list[str], body: str, last: Collection[str]) -> bool:
    """Whether a derived barrier is on the border, or is the barrier in the rule's body again."""
    values = dict(re.findall(r"(?<![^,])([A-Z]\w*+)=([^,=]++)", body))
    arguments = [values.get(term, term) for term in arguments]
    cell, ahead = arguments[:2], _ahead(arguments)
    if not ahead and any(f"~dim({term}+" in body for term in cell):  # As in not dim(X+DX).
        return True
    for here, there in zip(cell, ahead, strict=False):
        # The border is at 1 or the side, or where the body says, as in maxdim(X) or not dim(X+1).
        ends, bound = (["1"], "min") if there == f"{here}-1" else (last, "max")
        is_said = f"~dim({there})" in body or f"{bound}dim({here})" in body.replace("_", "")
        if here != there and (here in ends or is_said):
            return True
    if not (found := re.search(r"(?<![\w~])barrier\(([^()]*+)\)", body)):
        return False
    known = found[1].split(",")
    if ahead and (beyond := _ahead(known)):
        # The two cells beside the wall are the same, seen from either side.
        is_opposite = _ahead([*"xy", *known[2:]]) == _ahead([*"xy", *arguments[2:]], step=-1)
        is_same = (cell, ahead) == (known[:2], beyond)
        return is_same or (is_opposite and (cell == beyond or ahead == known[:2]))
    side, known_side = arguments[2:], known[2:]
    if ahead or "_" in known or not all(term[:1].isupper() for term in known_side):
        return False
    if cell == known[:2]:  # It is spelled the other way, by a table such as dir(D,DX,DY).
        tables = (set(terms.split(",")) for terms in re.findall(r"\(([^()]*+)\)", body))
        return len(side) != len(known_side) and any({*side, *known_side} <= it for it in tables)
    # It is seen from the next cell, as in barrier(X+DX,Y+DY,-DX,-DY) :- barrier(X,Y,DX,DY).
    starts = [re.sub(r"\+[A-Z]\w*+$", "", term) for term in cell]
    return starts == known[:2] and not set(side) & set(known_side)


def _ahead(arguments: list[str], step: int = 1) -> list[str]:
    """Spell the X and Y across a barrier, such as ``X+1``. There are none if its side varies."""
    for offset, direction in FROM_OFFSET.items():
        if arguments[2:] in ([COMPASS[direction]], [direction], list(map(str, offset))):
            moves = zip(arguments, offset, strict=False)
            return [f"{term}{move * step:+}" if move else term for term, move in moves]
    return []


def _check_spelling(name: str) -> None:
    """Refuse a misspelled fact of the instance. Without it, the rest would be another puzzle."""
    word = name.lower()
    for known, others in _OTHER_WORDS.items():
        has_its_letters = set(word) - {"s"} == set(known) - {"s"}
        is_cut = word[:3] == known[:3] != known and set(word) < set(known)
        is_slip = abs(len(word) - len(known)) <= 1 and (has_its_letters or is_cut)
        if (is_slip and len(word) > 2) or word in others:
            raise PuzzleError(f"there is no predicate {quote(name)}: is it {known}?")


class _Instance:
    """The ground facts, which come in any order. Most are kept with their line."""

    def __init__(self) -> None:
        self.first = 0
        self.limit: int | None = None
        self.targets: dict[tuple[str, Row], int] = {}
        self.goals: dict[str, tuple[Cell, int]] = {}  # Of the `target` facts, the lead's first.
        self.dims: dict[int, int] = {}
        self._walls: dict[tuple[Cell, str], int] = {}
        self._named: dict[str, int] = {}
        self.cells: dict[str, tuple[Cell, int]] = {}

    def add(self, line: int, name: str, row: Row) -> None:
        self.first = self.first or line
        if name == "dim":
            self.dims.setdefault(number_within(row[0], "dim", 1, MAX_SIDE), line)
        elif name == "barrier":
            self._walls.setdefault((_cell(*row[:2]), _direction(row[2:])), line)
        elif name == "length":
            if self.limit not in (None, row[0]):
                raise PuzzleError(f"length is both {self.limit} and {quote(row[0])}")
            self.limit = check_limit(row[0])
        elif name.endswith("target"):
            robot, cell = str(row[0]), _cell(*row[-2:])
            if name != "target" or not self.goals:
                self.targets.setdefault((name, row), line)
            if name == "target" and self.goals.setdefault(robot, (cell, line))[0] != cell:
                raise PuzzleError(f"robot {quote(robot)} has several target facts, but ends on one")
        else:
            self._add_robot(line, str(row[0]), _cell(*row[1:]) if row[1:] else None)

    def _add_robot(self, line: int, robot: str, cell: Cell | None) -> None:
        self._named.setdefault(robot, line)
        if len(self._named) > MAX_ROBOTS:
            raise PuzzleError(f"there are more robots than the limit of {MAX_ROBOTS}")
        if cell and (other := self.cells.setdefault(robot, (cell, line))[0]) != cell:
            raise PuzzleError(
                f"robot {quote(robot)} is at both ({_spelled(other)}) and ({_spelled(cell)}):"
                " a file holds one position"
            )

    def board(self) -> Board:
        if not self.dims:
            raise PuzzleError("there is no dim fact, such as dim(1..16).", self.first or 1)
        side = max(self.dims)
        if len(self.dims) < side:
            missing = min(set(range(1, side)) - self.dims.keys())
            cause = f"there is dim({side}) but no dim({missing}): expected dim(1..{side})."
            raise PuzzleError(cause, self.dims[side])
        marks = bytearray(side * side)
        for (cell, direction), line in self._walls.items():
            row, column = _check_inside(cell, side, line)
            marks[row * side + column] |= SIDES[direction]
        return marked_board(side, side, marks)

    def robots(self, board: Board) -> dict[str, Cell]:
        if not self.cells:
            return {}
        owners: dict[Cell, str] = {}
        for robot, line in self._named.items():
            if robot not in self.cells:
                raise PuzzleError(f"robot {quote(robot)} has no pos or initial_pos fact", line)
            cell, line = self.cells[robot]
            if owners.setdefault(_check_inside(cell, board.width, line), robot) != robot:
                both = f"{quote(owners[cell])} and {quote(robot)}"
                raise PuzzleError(f"robots {both} are both at ({_spelled(cell)})", line)
        return {robot: cell for cell, robot in owners.items()}


def _cell(x: Value, y: Value) -> Cell:
    return number_within(y, "Y", 1, MAX_SIDE) - 1, number_within(x, "X", 1, MAX_SIDE) - 1


def _check_inside(cell: Cell, side: int, line: int | None = None) -> Cell:
    if max(cell) >= side:
        raise PuzzleError(f"({_spelled(cell)}) is off the board, which has dim(1..{side})", line)
    return cell


def _direction(row: Row) -> str:
    match row:
        case (str(word),) if direction := direction_of(word):
            return direction
        case (int(dx), int(dy)) if (dx, dy) in FROM_OFFSET:
            return FROM_OFFSET[dx, dy]
    raise PuzzleError(
        "a barrier's side is north, east, south, west or a DX,DY of one cell,"
        f" not {quote(','.join(map(str, row)))}"
    )


def _spelled(cell: Cell) -> str:
    return f"{cell[1] + 1},{cell[0] + 1}"


class _Grounder:
    """Expands the constants, arithmetic, ranges and pools in facts, up to a bound on them all."""

    def __init__(self, constants: dict[str, str]) -> None:
        self._definitions = constants
        self._constants: dict[str, list[Value]] = {}
        self._budget = _MOST_VALUES

    def rows(self, arguments: str) -> list[Row]:
        """Return the ground rows of the text between a fact's brackets."""
        row: list[Value] = []
        for argument in arguments.split(",", 8):
            plain = _PLAIN_TERM.fullmatch(argument)
            if not plain or plain[2] in self._definitions:
                return _Parser(self, arguments).rows()
            row.append(plain[2] or int(plain[1]))
        return [tuple(row)]

    def constant(self, name: str, depth: int) -> list[Value]:
        """Return the values of a name's ``#const`` definition, or else the name itself."""
        if name not in self._definitions:
            return [name]
        if name not in self._constants:
            self._constants[name] = _Parser(self, self._definitions[name]).whole_term(depth + 1)
        return self._constants[name]

    def spend(self, count: int) -> None:
        """Account for values before they are made."""
        self._budget -= count
        if self._budget < 0:
            raise PuzzleError(
                f"ranges, pools and sums expand past the limit of {_MOST_VALUES:,} values"
            )


class _Parser:
    """Parses terms by recursive descent. Each term gives the list of its values."""

    def __init__(self, grounder: _Grounder, text: str) -> None:
        self._grounder = grounder
        self._tokens = (token[0] for token in re.finditer(rf"{STRING}|\w[\w']*+|\.\.|\S", text))
        self._ahead = next(self._tokens, "")

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        while True:
            columns = [self._term(0)]
            while self._accept(",") and len(columns) < _DEEPEST:
                columns.append(self._term(0))
            # Each column is paid for, even if an empty one leaves no rows.
            sizes = [len(column) for column in columns]
            self._grounder.spend(max(len(sizes) + 1, *sizes, prod(sizes)))
            rows += product(*columns)
            if not self._accept(";"):
                self._expect("")
                return rows

    def whole_term(self, depth: int) -> list[Value]:
        values = self._term(depth)
        self._expect("")
        return values

    def _term(self, depth: int, level: int = 0) -> list[Value]:
        if level == len(_OPERATORS):
            return self._factor(depth)
        values = self._term(depth, level + 1)
        while self._ahead in _OPERATORS[level]:
            values = self._combine(values, self._take(), self._term(depth, level + 1))
        return values

    def _factor(self, depth: int) -> list[Value]:
        if depth > _DEEPEST:
            raise PuzzleError(f"brackets or #const names nest deeper than the limit of {_DEEPEST}")
        token = self._take()
        if token == "-":
            return self._combine([0], "-", self._factor(depth + 1))
        if token == "(":
            values = list(self._term(depth + 1))
            self._grounder.spend(len(values) + 1)
            while self._accept(";"):
                more = self._term(depth + 1)
                self._grounder.spend(len(more) + 1)
                values += more
            self._expect(")")
            return values
        if token.isascii() and token.isdigit():
            return [_within_limit(int(token.lstrip("0")[: _MOST_DIGITS + 1] or 0))]
        if len(token) > 1 and token[0] == '"':
            return [unquote(token)]
        if token.lstrip("_")[:1].isalpha():
            return self._grounder.constant(token, depth)
        raise PuzzleError(f"expected a number or a name, not {quote(token or ')')}")

    def _combine(self, left: list[Value], operator: str, right: list[Value]) -> list[Value]:
        self._grounder.spend(max(1, len(left)) * max(1, len(right)))
        values: list[Value] = []
        for a, b in product(left, right):
            if isinstance(a, str) or isinstance(b, str):
                name = a if isinstance(a, str) else b
                raise PuzzleError(
                    f"{quote(name)} beside {operator} is not a number:"
                    " define it with #const, or put a robot's name in quotes"
                )
            if operator != "..":
                values.append(_within_limit(_calculate(a, operator, b)))
            elif b - a >= MAX_SIDE:
                raise PuzzleError(f"the range {a}..{b} is longer than the limit of {MAX_SIDE}")
            else:
                self._grounder.spend(max(0, b - a))
                values += range(a, b + 1)
        return values

    def _take(self) -> str:
        token, self._ahead = self._ahead, next(self._tokens, "")
        return token

    def _accept(self, token: str) -> bool:
        return self._ahead == token and bool(self._take())

    def _expect(self, token: str) -> None:
        if (found := self._take()) != token:
            raise PuzzleError(f"expected ',' or ')', not {quote(found or ')')}")


def _calculate(a: int, operator: str, b: int) -> int:
    if operator in "+-*":
        return a + b if operator == "+" else a - b if operator == "-" else a * b
    if b == 0:
        raise PuzzleError(f"{a}{operator}0 divides by zero")
    quotient = int(a / b)  # It is rounded towards zero, as in clingo.
    return quotient if operator == "/" else a - quotient * b


def _within_limit(number: int) -> int:
    if abs(number) >= 10**_MOST_DIGITS:
        raise PuzzleError(f"a number is longer than the limit of {_MOST_DIGITS} digits")
    return number
