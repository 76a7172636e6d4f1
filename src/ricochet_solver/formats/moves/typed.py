"""Reads moves as people type them, which includes our own spelling."""

from __future__ import annotations

from ...model.errors import PuzzleError, quote
from .intent import Intent, check_stated_count
from .tokens import Token, Tokenizer
from .words import ARROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ...model.puzzle import Puzzle

_EXAMPLE = "a move is a robot and a direction, such as 'red up'"


def read_typed(text: str, puzzle: Puzzle, *, more_follows: bool = False) -> list[Intent]:
    """The moves of a text. Titles above them are skipped, but titles alone are not moves."""
    tokenizer = Tokenizer(puzzle.robots)
    rows = (text if more_follows else text.rstrip()).split("\n")
    tokens: list[Token] = []
    for line, row in enumerate(rows, 1):
        if tokens or line == len(rows) or not _is_title(row, tokenizer):
            tokens += tokenizer.cut(row, line)
    if not tokens and not more_follows and any(map(str.isalpha, rows[-1].partition("#")[0])):
        raise PuzzleError(f"{quote(rows[-1])} holds no moves: {_EXAMPLE}", len(rows))
    return _Reader(tokens, puzzle.robots).read()


def _is_title(row: str, tokenizer: Tokenizer) -> bool:
    """Whether it starts with a word, has a long one, and has neither a robot nor a direction."""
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


class _Reader:
    """Gives each token its part: a robot, a direction, or a number that labels the moves."""

    def __init__(self, tokens: list[Token], robots: Collection[str]) -> None:
        self.tokens = tokens
        self.robot = next(iter(robots)) if len(robots) == 1 else None
        self.alone = len(robots) == 1
        self.is_list = any(token.text == "2" and token.mark == ":" for token in tokens[1:])
        self.waiting: Token | None = None  # the robot that still needs a direction
        self.paired = True  # every move so far has named its robot
        self.intents: list[Intent] = []
        self.labels: list[tuple[Token, int]] = []  # each with the count of moves before it
        self.has_colons = False  # a label after the first has one

    def read(self) -> list[Intent]:
        for index, token in enumerate(self.tokens):
            if token.is_number() and self._is_label(index):
                self._check_nothing_waits()
                self.has_colons |= bool(self.labels) and token.mark == ":"
                self.labels.append((token, len(self.intents)))
            elif token.direction and not self._is_robot(index):
                self._check_direction(index)
                self.intents.append(Intent(self.robot or "", token.direction))
                self.paired = self.paired and self.waiting is not None
                self.waiting = None
            else:
                self._check_nothing_waits(token)
                self.robot, self.waiting = token.text, token
        self._check_nothing_waits()
        self._check_labels()
        return self.intents

    def _direction_at(self, index: int) -> Token | None:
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
        labelled = self.labels and self.labels[-1][1] == len(self.intents)
        if token.starts or labelled or self._is_in_pairs(index):
            return True
        cause = f"{quote(token.text)} could be a robot or a direction"
        raise PuzzleError(f"{cause}: write it in full, or put a comma before a robot", token.line)

    def _is_in_pairs(self, index: int) -> bool:
        """``R U R D`` is two moves; in ``red U R D`` the initial is not how robots are spelled."""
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

    def _check_nothing_waits(self, found: Token | None = None) -> None:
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
        """A first ``6:`` or a ``6 moves`` states the length; other numbers must count up."""
        labels = []
        for place, (token, before) in enumerate(self.labels):
            heads = place == before == 0 and token.mark == ":"
            sole = heads and not self.has_colons
            if sole or token.mark == "moves":
                check_stated_count(int(token.text), len(self.intents), token.line)
            else:
                labels.append((token, before))
        numbers = [int(token.text) for token, _ in labels]
        is_markdown = all(token.text + token.mark == "1." for token, _ in labels)
        first = 0 if numbers[:1] == [0] else 1
        ends = [before for _, before in labels[1:]] + [len(self.intents)]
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
