"""Moves as people type them: ``red up, blue left``, ``RU BL``, ``1. red ↑ 2. blue ←``.

A text is cut into tokens, each of which could be a robot, a direction or both. Then each token is
given its part by its neighbours. Whatever could be read in two ways is an error.
"""

import re
from collections.abc import Callable, Collection, Container, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from ..model.cells import Cell
from ..model.errors import PuzzleError, counted, quote
from ..model.puzzle import Puzzle
from ..model.result import Move
from .names import ARROWS, FROM_COMPASS, direction_of, robots_called
from .text import UNDECODED

_LONGEST_TEXT = 1 << 20  # Reading word by word is slow, so this notation has a lower cap.
_LONGEST_COMPOUND = 400
_EXAMPLE = "a move is a robot and a direction, such as 'red up'"
_FILLERS = frozenset(
    {"then", "and", "robot", "the", "to", "go", "goes", "move", "moves", "step", "solution"}
    | {"final", "answer", "rebound"}  # DriftingDroids marks a move that slides straight back.
)
_LETTER_SETS = (frozenset("urdl"), frozenset("nesw"))
_PATTERN = r"""
      (?P<quoted>"(?:[^"\\]|\\.)*+"|'[^']*+'|“[^“”]*+”|‘[^‘’]*+’)
    | (?P<count>[0-9]{1,9}+\s++moves?\b(?=\s*+(?:[:)]|$)))
    | (?P<comment>\s(?:\#(?![0-9])|//|%%).*|^%%.*)
    | (?P<word>(?i:%s)(?!\w)|[\w\udcc0-\udcff]++(?:[-‐‑–—]\w++)*+|->|<-)(?P<mark>[ ]?[:.)])?
    | (?P<pause>[,;|/&，；、()\[\]])
    | [-‐‑–—:.=*•`!\#\s\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff\udca0\udc95-\udc97]
    | (?P<sign>.)
"""
_JOINT = re.compile(r"([-‐‑–—_])")
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}|0010[0-9a-f]{4})|(.))")


class WrittenMove(NamedTuple):
    """A move as any notation spells it, not yet tried. ``robot`` is the name as it was written.

    ``may_stand`` allows a move that goes nowhere, as plans do. Where the notation says more than
    robot and direction, ``check`` is given the real move and the robots' cells before it, and
    returns what disagrees, if anything does.
    """

    robot: str
    direction: str
    may_stand: bool = False
    check: Callable[[Move, Container[Cell]], str | None] | None = None


def read_typed(text: str, puzzle: Puzzle, *, more_follows: bool = False) -> list[WrittenMove]:
    """Read typed moves. Titles above them are skipped, but titles alone are an error."""
    if len(text) - text.count("\n") > _LONGEST_TEXT:
        cause = f"typed moves are longer than the limit of {_LONGEST_TEXT >> 20} MiB"
        raise PuzzleError(f"{cause}: spell so many as 'red up, blue left'")
    tokenizer = _tokenizer_for(tuple(puzzle.robots))
    rows = (text if more_follows else text.rstrip()).split("\n")
    tokens: list[_Token] = []
    for line, row in enumerate(rows, 1):
        if row and (tokens or line == len(rows) or not _is_title(row, tokenizer)):
            tokens += tokenizer.cut(row, line)
    if not tokens and not more_follows and any(map(str.isalpha, rows[-1].partition("#")[0])):
        raise PuzzleError(f"{quote(rows[-1])} holds no moves: {_EXAMPLE}", len(rows))
    return _Reader(_robots_first(tokens, len(puzzle.robots) == 1), puzzle.robots).read()


def check_only_prose(text: str, robots: Collection[str], first: int) -> None:
    """Refuse a typed move in the words around a plan, which start on line ``first``."""
    for line, row in enumerate(text.split("\n"), first):
        words = (word for word in re.findall(r"\w[\w-]*+|[^\0-~]", row) if word not in _FILLERS)
        for robot, way in pairwise(words):
            is_initial = len(way) == 1 and way.isascii()
            if not is_initial and direction_of(way) and robots_called(robot, robots):
                cause = f"{quote(f'{robot} {way}')} is a move in another notation than the plan's"
                raise PuzzleError(f"{cause}: use one notation, or make the line a comment", line)


def check_stated_count(stated: int, found: int, line: int | None = None) -> None:
    """Refuse moves that are more or fewer than the text says."""
    if stated != found:
        cause = f"the stated length is {quote(stated)}, but the text has {counted(found, 'move')}"
        raise PuzzleError(cause, line)


class _Token:
    """A word or a sign. It could be a robot, a direction, both (``R``) or neither."""

    __slots__ = ("direction", "ends", "is_robot", "line", "mark", "starts", "text")

    def __init__(self, text: str, is_robot: bool, direction: str | None) -> None:
        self.text = text
        self.is_robot = is_robot
        self.direction = direction
        self.line = 0
        self.mark = ""  # The ":", "." or ")" after it.
        self.starts = False  # A comma, a line break or the like comes before it.
        self.ends = False  # It closes a word such as RU, which no further direction may join.

    def is_number(self) -> bool:
        """Whether it could count or number the moves."""
        return len(self.text) <= 9 and self.text.isascii() and self.text.isdigit()


class _Tokenizer:
    """Cuts lines into tokens. The robots' names decide where ``robot-4-west`` divides."""

    def __init__(self, robots: Collection[str]) -> None:
        self._robots = robots
        self._called = lru_cache(maxsize=1024)(partial(robots_called, robots=robots))
        phrases = [re.escape(name) for name in robots if _is_phrase(name)]
        phrases.sort(key=len, reverse=True)
        self._pattern = re.compile(_PATTERN % ("|".join(phrases) or "(?!)"), re.VERBOSE)

    def cut(self, text: str, line: int) -> Iterator[_Token]:
        """Yield the tokens of one line."""
        starts, waiting = True, len(self._robots) == 1
        for found in self._pattern.finditer(text):
            tokens = []
            if found["quoted"]:
                tokens = self._quoted(found["quoted"], line)
            elif found["count"]:
                tokens = [_Token(found["count"].split()[0], False, None)]
                tokens[0].mark = "moves"
            elif found["word"]:
                tokens = self._word(found["word"], waiting)
                if tokens and found["mark"]:
                    tokens[-1].mark = found["mark"][-1]
            elif found["sign"]:
                tokens = [self._token(found["sign"])]
                if not (tokens[0].is_robot or tokens[0].direction):
                    raise PuzzleError(f"{quote(found['sign'])} is not part of any move", line)
            for token in tokens:
                token.line, token.starts, starts = line, token.starts or starts, False
                waiting = token.is_robot and not token.direction and not token.mark
                waiting = waiting or (token.is_robot and not token.is_number() and token.starts)
                yield token
            starts = starts or bool(found["pause"]) or found["mark"] in (".", ")")

    def _token(self, text: str) -> _Token:
        return _Token(text, bool(self._called(text)), direction_of(text))

    def _quoted(self, text: str, line: int) -> list[_Token]:
        inside = _ESCAPE.sub(_unescape, text[1:-1]) if text[0] == '"' else text[1:-1]
        if not self._called(inside) or (inside not in self._robots and direction_of(inside)):
            tokens = [] if '"' in inside else self._words(inside, line)
            if not inside or any(token.direction for token in tokens):
                return tokens
        return [_Token(inside, True, None)]

    def _words(self, text: str, line: int) -> list[_Token]:
        try:
            return list(self.cut(text, line))
        except PuzzleError:
            return []

    def _word(self, word: str, waiting: bool) -> list[_Token]:
        """Cut up a word. ``waiting`` says that a robot is named and has no direction yet."""
        token = self._token(word)
        if token.is_robot or token.direction or token.is_number():
            return [token]
        if word.lower() in _FILLERS:
            return []
        if len(word) > _LONGEST_COMPOUND:
            return [token]
        if _JOINT.search(word):
            return self._joined(word) or [token]
        return self._packed(word, waiting) or [token]

    def _joined(self, word: str) -> list[_Token]:
        """Cut up a word such as ``R-U``, ``red-up-left``, ``robot-4-west`` or ``RU-BL``."""
        parts = _JOINT.split(word)
        heads = (self._token("".join(parts[:end])) for end in range(len(parts) - 2, 1, -2))
        head = next((head for head in heads if head.is_robot), None)
        rest = _JOINT.split(word[len(head.text) + 1 :] if head else word)[::2]
        tokens = [head] if head else []
        tokens += [token for part in rest if part for token in self._word(part, False)]
        if not any(token.direction for token in tokens[1:]):
            return []
        tokens[0].starts = True
        return tokens

    def _packed(self, word: str, waiting: bool) -> list[_Token]:
        """Cut up ``RU``, ``1U12L``, ``redup`` or ``BUL``, or ``ULD`` for a robot that waits."""
        letters = [self._token(letter) for letter in word]
        alone = len(self._robots) == 1
        if waiting and _is_run(word) and not (alone and letters[0].is_robot):
            return [_Token(letter.text, False, letter.direction) for letter in letters]
        parts = [self._token(part) for part in re.findall("[0-9]+|.", word)]
        pairs = list(zip(parts[::2], parts[1::2], strict=False))
        if len(parts) % 2 == 0 and all(one.is_robot and two.direction for one, two in pairs):
            return [token for one, two in pairs for token in _closed(one.text, [two])]
        for size in range(len(word) - 1, 0, -1):
            head, rest = self._token(word[:size]), word[size:]
            if head.is_robot and direction_of(rest):
                return _closed(head.text, [self._token(rest)])
            unclear = alone and head.direction
            if head.is_robot and _is_run(rest) and not unclear:
                inner = letters[size + 1 : -1]
                if not any(letter.is_robot for letter in inner):
                    return _closed(head.text, letters[size:])
        if len(word) == 2 and letters[1].direction and (word.isupper() or word[0].isdigit()):
            return [] if letters[0].direction else _closed(word[0], letters[1:])
        return []


_tokenizer_for = lru_cache(maxsize=16)(_Tokenizer)


def _closed(robot: str, directions: list[_Token]) -> list[_Token]:
    """Return the tokens of a word that holds a robot and all of its directions."""
    tokens = [_Token(robot, True, None)]
    tokens += [_Token(token.text, False, token.direction) for token in directions]
    tokens[-1].ends = True
    return tokens


def _is_run(word: str) -> bool:
    """Whether a word is initials of directions, from one set, or ``green`` would be five moves."""
    return any(letters.issuperset(word.lower()) for letters in _LETTER_SETS)


def _is_phrase(name: str) -> bool:
    """Whether a name is several words, as ``dark blue``, that need no quotes to be understood."""
    words = name.split(" ")
    plain = all(word.isalnum() and not direction_of(word) for word in words)
    return plain and len(words) > 1


def _unescape(escape: re.Match[str]) -> str:
    if escape[4] is None:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[4], escape[4])


def _is_title(row: str, tokenizer: _Tokenizer) -> bool:
    """Whether a line starts with a word, has a long one, and has no robot and no direction."""
    row = re.sub(UNDECODED, "é", row)  # Bytes that did not decode are letters in a title.
    words = "".join(char if char.isalnum() or char in "-'" else " " for char in row).split()
    if not (row.lstrip(' \t"*')[:1].isalpha() and any(len(word) > 3 for word in words)):
        return False
    if not ARROWS.keys().isdisjoint(set(row) - {"v"}):
        return False
    tokens = [token for word in words for token in tokenizer.cut(word.replace("'", ""), 0)]
    return not any(
        token.direction or (token.is_robot and len(token.text) > 1 and not token.is_number())
        for token in tokens
    )


def _robots_first(tokens: list[_Token], alone: bool) -> list[_Token]:
    """Reorder a list that starts with an arrow before a robot, and leave any other as it is.

    DriftingDroids writes each move as ``1: ↑ red North``, and then all again as ``red: N E``.
    For a robot that is ``alone`` an arrow is a whole move, unless a compass point follows.
    """
    ordered: list[_Token] = []
    moves: list[tuple[str, str | None]] = []
    rest = tokens[::-1]
    while rest:
        has_label = rest[-1].is_number() and (rest[-1].mark or not rest[-1].is_robot)
        robot_at = len(rest) - (3 if has_label else 2)
        if robot_at < 0 or not _is_arrow_and_robot(rest[robot_at + 1], rest[robot_at]):
            break
        robot, arrow, *label = rest[robot_at:]
        del rest[robot_at:]
        if alone and not moves and not (rest and rest[-1].text.lower() in FROM_COMPASS):
            break
        if rest and rest[-1].direction and rest[-1].text not in ARROWS and not rest[-1].starts:
            word = rest.pop()
            if word.direction != arrow.direction:
                cause = f"{quote(arrow.text)} and {quote(word.text)} are different directions"
                raise PuzzleError(cause, word.line)
        robot.direction, robot.starts, arrow.starts = None, True, False
        ordered += [*label, robot, arrow]
        moves.append((robot.text, arrow.direction))
    if not moves:
        return tokens
    again, name = [], ""
    for token in reversed(rest):
        if token.mark == ":":
            name = token.text
        else:
            again.append((name, token.direction))
    if rest and again != moves:
        cause = f"{quote(rest[-1].text)} is not an arrow before a robot, as the moves above it are"
        raise PuzzleError(cause, rest[-1].line)
    return ordered


def _is_arrow_and_robot(arrow: _Token, robot: _Token) -> bool:
    is_arrow = arrow.text in ARROWS and not arrow.is_robot
    return is_arrow and robot.is_robot and not (robot.starts or (robot.is_number() and robot.mark))


class _Reader:
    """Gives each token its part: a robot, a direction, or a number that labels the moves."""

    def __init__(self, tokens: list[_Token], robots: Collection[str]) -> None:
        self.tokens = tokens
        self.robot = next(iter(robots)) if len(robots) == 1 else None
        self.alone = len(robots) == 1
        self.is_list = any(token.text == "2" and token.mark == ":" for token in tokens[1:])
        self.waiting: _Token | None = None  # The robot that still needs a direction.
        self.paired = True  # Every move so far has named its robot.
        self.moves: list[WrittenMove] = []
        self.labels: list[tuple[_Token, int]] = []  # Each with the count of moves before it.
        self.has_colons = False  # Some label after the first has a colon.

    def read(self) -> list[WrittenMove]:
        for index, token in enumerate(self.tokens):
            if token.is_number() and self._is_label(index):
                self._check_nothing_waits()
                self.has_colons |= bool(self.labels) and token.mark == ":"
                self.labels.append((token, len(self.moves)))
            elif token.direction and not self._is_robot(index):
                self._check_direction(index)
                self.moves.append(WrittenMove(self.robot or "", token.direction))
                self.paired = self.paired and self.waiting is not None
                self.waiting = None
            else:
                self._check_nothing_waits(token)
                self.robot, self.waiting = token.text, token
        self._check_nothing_waits()
        self._check_labels()
        return self.moves

    def _direction_at(self, index: int) -> _Token | None:
        token = self.tokens[index] if index < len(self.tokens) else None
        return token if token and token.direction else None

    def _is_label(self, index: int) -> bool:
        token, after = self.tokens[index], self._direction_at(index + 1)
        if token.mark == "moves" or after is None:
            return not (token.is_robot and not token.mark and index + 1 == len(self.tokens))
        if after.is_robot and self._direction_at(index + 2) and (token.mark or not token.is_robot):
            return True
        if not token.mark:
            return False
        if not token.is_robot or (self.alone and (token.mark != ":" or self.is_list)):
            return True
        if token.mark == ":" and not self.has_colons:
            return False
        cause = f"{quote(token.text + token.mark)} could be a robot or the number of a move"
        raise PuzzleError(f"{cause}: name the robot of each move", token.line)

    def _is_robot(self, index: int) -> bool:
        """Whether a token such as ``R`` is red, rather than right."""
        token, after = self.tokens[index], self._direction_at(index + 1)
        if not token.is_robot or self.waiting:
            return False
        if self.robot is None:
            return True
        if after is None or after.starts:
            return False
        labelled = self.labels and self.labels[-1][1] == len(self.moves)
        if token.starts or labelled or self._is_in_pairs(index):
            return True
        cause = f"{quote(token.text)} could be a robot or a direction"
        raise PuzzleError(f"{cause}: write it in full, or put a comma before a robot", token.line)

    def _is_in_pairs(self, index: int) -> bool:
        """Whether robots go by their initials here, as in ``R U R D`` but not ``red U R D``."""
        return self.paired and index >= 2 and len(self.tokens[index - 2].text) == 1

    def _check_direction(self, index: int) -> None:
        token = self.tokens[index]
        if self.robot is None:
            raise PuzzleError(f"{quote(token.text)} has no robot: {_EXAMPLE}", token.line)
        before = self.tokens[index - 1]
        if not index or token.starts or not before.direction:
            return
        if before.ends:
            cause = f"{quote(token.text)} follows a whole move, and has no robot"
            raise PuzzleError(f"{cause}: {_EXAMPLE}", token.line)
        for arrow, word in ((token, before), (before, token)):
            if ARROWS.get(arrow.text) == "right" and word.text not in ARROWS and not self.waiting:
                cause = f"{quote(arrow.text)} beside {quote(word.text)} could mean right or then"
                raise PuzzleError(f"{cause}: put commas between moves", token.line)

    def _check_nothing_waits(self, found: _Token | None = None) -> None:
        if self.waiting is None:
            return
        name = quote(self.waiting.text)
        if not self.waiting.is_robot:
            cause = f"{name} is neither a robot of this puzzle nor a direction: {_EXAMPLE}"
        elif found and not found.is_robot:
            cause = f"a direction is up, right, down or left, not {quote(found.text)}"
        else:
            cause = f"robot {name} has no direction: {_EXAMPLE}"
        raise PuzzleError(cause, self.waiting.line)

    def _check_labels(self) -> None:
        """Check that a first ``6:`` or a ``6 moves`` is the length, and other numbers count up."""
        labels = []
        for place, (token, before) in enumerate(self.labels):
            heads = place == before == 0 and token.mark == ":"
            sole = heads and not self.has_colons
            if sole or token.mark == "moves":
                check_stated_count(int(token.text), len(self.moves), token.line)
            else:
                labels.append((token, before))
        numbers = [int(token.text) for token, _ in labels]
        is_markdown = all(token.text + token.mark == "1." for token, _ in labels)
        first = 0 if numbers[:1] == [0] else 1
        ends = [before for _, before in labels[1:]] + [len(self.moves)]
        for place, (token, before) in enumerate(labels):
            if ends[place] == before:
                cause = f"no move follows the number {token.text}: {_EXAMPLE}"
                raise PuzzleError(cause, token.line)
            if not (is_markdown or numbers[place] - first in (place, before)):
                raise PuzzleError(
                    f"the number {token.text} is out of order: expected one solution,"
                    " with its length first or its moves numbered in turn",
                    token.line,
                )
