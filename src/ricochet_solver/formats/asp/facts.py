"""Picks the facts that describe a puzzle out of an ASP program."""

from __future__ import annotations

import re

from ...model.errors import PuzzleError, quote
from ..source.lines import check_length, size_of
from .syntax import MOST_STATEMENTS, STRING, strip_comments
from .terms import Grounder, Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

SHAPES = {
    "dim": {1: "dim(N)"},
    "barrier": {3: "barrier(X,Y,DIRECTION)", 4: "barrier(X,Y,DX,DY)"},
    "robot": {1: "robot(ROBOT)"},
    "pos": {3: "pos(ROBOT,X,Y)"},
    "initial_pos": {3: "initial_pos(ROBOT,X,Y)"},
    "target": {3: "target(ROBOT,X,Y)"},
    "available_target": {3: "available_target(ROBOT,X,Y)", 4: "available_target(ROBOT,SIGN,X,Y)"},
    "length": {1: "length(N)"},
}

# Between statements come the weights of weak constraints, and titles: lines that start with a
# capital or "# " and have neither an atom nor a rule.
_GAP = r"(?:\s++|\[[^\[\]\n]*+\]|(?:[A-Z]|\#+[ \t])(?![^\n]*?(?:\w\(|:-|,\s?\w++\)))[^\n]*+)*+"
_STATEMENT = re.compile(rf'{_GAP}((?:[^."]++|\.\.|{STRING}?)*+)\.?')
_LONGEST_FACT = 1 << 20
_STRINGS = re.compile(STRING + "?")
_FACT = re.compile(r"(\w++)\s*+\((.*)\)\s*+", re.DOTALL)
_OTHER = re.compile(r"&|-?[\w']++\s*+(?:$|[(;|:])")
_OURS = re.compile(rf"\b(?:{'|'.join(SHAPES)})\s*+\(", re.IGNORECASE)
_CONSTANT = re.compile(r"#const\s++([\w']++)\s*+=(.*)", re.DOTALL)
_PROGRAM = re.compile(r"#program\s++([\w']++)\s*+(?:\(([\w\s,']*+)\))?\s*+")
_INCLUDE = re.compile(r'#include\s*+"')


def read_facts(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, tuple[Value, ...]]]:
    """The line, the predicate and the arguments of each ground fact that is one of ``SHAPES``."""
    first, text = _gather(lines)
    constants: dict[str, str] = {}
    facts = []
    is_base = True  # clingo grounds the other parts only when a script asks for them
    for line, statement in _statements(strip_comments(text, first), first):
        try:
            if statement.startswith("#program"):
                is_base = _part_name(statement) == "base"
            elif (is_base or statement[0] == "#") and (fact := _classify(statement, constants)):
                facts.append((line, *fact))
        except PuzzleError as error:
            raise error.at(line) from None
    grounder = Grounder(constants)
    for line, name, arguments in facts:
        try:
            rows = grounder.rows(arguments)
            if any(len(row) not in SHAPES[name] for row in rows):
                raise PuzzleError(f"expected {' or '.join(SHAPES[name].values())}")
        except PuzzleError as error:
            raise PuzzleError(f"{quote(f'{name}({arguments})')}: {error.cause}", line) from None
        for row in rows:
            yield line, name, row


def _gather(lines: Iterable[tuple[int, str]]) -> tuple[int, str]:
    parts = []
    first = last = size = 0
    for number, text in lines:
        first = first or number
        parts.append("\n" * (number - (last or number)) + text)
        last, size = number, size + size_of(parts[-1])
        check_length(size, number - first, number)
        if text.lstrip().startswith(("```", "~~~")):
            parts[-1] = parts[-1].removesuffix(text)
    return first, "".join(parts)


def _statements(text: str, line: int) -> Iterator[tuple[int, str]]:
    counted = 0
    for count, found in enumerate(_STATEMENT.finditer(text)):
        if count > MOST_STATEMENTS:
            cause = f"the program has more statements than the limit of {MOST_STATEMENTS:,}"
            raise PuzzleError(cause, line)
        if found[1]:
            line += text.count("\n", counted, found.start(1))
            counted = found.start(1)
            yield line, found[1]


def _part_name(statement: str) -> str:
    if not (part := _PROGRAM.fullmatch(statement)):
        raise PuzzleError(f"expected #program NAME and a full stop, not {quote(statement)}")
    return part[1] + (part[2] or "").strip()


def _classify(statement: str, constants: dict[str, str]) -> tuple[str, str] | None:
    """One of our facts as its name and arguments. Rules and other predicates give ``None``."""
    if len(statement) > _LONGEST_FACT and _OURS.match(statement):
        raise PuzzleError(f"{quote(statement[:100])} is longer than the limit of 1 MiB for a fact")
    bare = _STRINGS.sub('""', statement) if '"' in statement else statement
    if constant := _CONSTANT.match(statement):
        name, value = constant[1], constant[2].strip()
        if constants.setdefault(name, value) != value:
            raise PuzzleError(f"#const {quote(name)} is defined twice")
        return None
    if _INCLUDE.match(statement):
        raise PuzzleError("#include is not followed: join the files, as with cat")
    if ":-" in bare or "{" in bare or bare.startswith((":~", "#")):
        _check_head(bare)
        return None
    fact = _FACT.fullmatch(statement)
    if fact and fact[1].lower() in SHAPES and not _OURS.search(bare, 1):
        return fact[1].lower(), fact[2]
    if fact and not _OURS.match(bare) and _is_one_atom(bare):
        _check_spelling(fact[1])
    elif _OURS.search(bare) or not _OTHER.match(bare):
        raise PuzzleError(f"expected one fact and then a full stop, not {quote(statement.strip())}")
    return None


def _check_head(rule: str) -> None:
    """A fact that lacks its full stop must not vanish into the rule below it."""
    head = rule.partition(":-")[0]
    if _OURS.match(head) and re.search(r"\)\s++[\w{]", head):
        raise PuzzleError(f"expected a full stop after {quote(head[: head.index(')') + 1])}")


def _is_one_atom(text: str) -> bool:
    return not re.search(r"\)\s*+\w", text)


def _check_spelling(name: str) -> None:
    """Without a misspelled wall or limit, the rest would read as another puzzle."""
    word = name.lower()
    for known in ("barrier", "length"):
        if abs(len(word) - len(known)) <= 1 and set(word) - {"s"} == set(known):
            raise PuzzleError(f"there is no predicate {quote(name)}: is it {known}?")
