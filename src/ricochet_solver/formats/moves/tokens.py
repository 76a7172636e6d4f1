"""Cuts typed moves into tokens, and says what each could mean on a puzzle."""

from __future__ import annotations

import re
from functools import lru_cache, partial

from ...model.errors import PuzzleError, quote
from .words import direction_of, robots_called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator

_FILLERS = frozenset(
    {"then", "and", "robot", "the", "to", "go", "goes", "move", "moves", "step", "solution"}
)
_LETTER_SETS = (frozenset("urdl"), frozenset("nesw"))
_PATTERN = r"""
      (?P<quoted>"(?:[^"\\]|\\.)*+"|'[^']*+'|“[^“”]*+”|‘[^‘’]*+’)
    | (?P<count>[0-9]{1,9}+\s++moves?\b(?=\s*+(?:[:)]|$)))
    | (?P<comment>\s(?:\#(?![0-9])|//|%%).*|^%%.*)
    | (?P<word>(?i:%s)(?!\w)|\w++(?:[-‐‑–—]\w++)*+|->|<-)(?P<mark>[ ]?[:.)])?
    | (?P<pause>[,;|/&，；、()\[\]])
    | [-‐‑–—:.=*•`!\#\s\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]
    | (?P<sign>.)
"""
_JOINT = re.compile(r"([-‐‑–—_])")
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}|0010[0-9a-f]{4})|(.))")
_LONGEST_COMPOUND = 400
_MOST_STEPS = 200_000  # each is a word, a sign or a gap found, or a reading of one tried


class Token:
    """A word or a sign. It could be a robot, a direction, both (``R``) or neither."""

    __slots__ = ("direction", "ends", "is_robot", "line", "mark", "starts", "text")

    def __init__(self, text: str, is_robot: bool, direction: str | None) -> None:
        self.text = text
        self.is_robot = is_robot
        self.direction = direction
        self.line = 0
        self.mark = ""  # the ":", "." or ")" after it
        self.starts = False  # a comma, a line break or the like comes before it
        self.ends = False  # it closes a word such as RU, which no further direction may join

    def is_number(self) -> bool:
        """Whether it could count or number the moves."""
        return len(self.text) <= 9 and self.text.isascii() and self.text.isdigit()


class Tokenizer:
    """Knows the robots, as their names decide where a word such as ``robot-4-west`` divides."""

    def __init__(self, robots: Collection[str]) -> None:
        self._robots = robots
        self._steps = 0
        self._called = lru_cache(maxsize=1024)(partial(robots_called, robots=robots))
        phrases = [re.escape(name) for name in robots if _is_phrase(name)]
        phrases.sort(key=len, reverse=True)
        self._pattern = re.compile(_PATTERN % ("|".join(phrases) or "(?!)"), re.VERBOSE)

    def cut(self, text: str, line: int) -> Iterator[Token]:
        """The tokens of one line."""
        starts, waiting = True, len(self._robots) == 1
        for found in self._pattern.finditer(text):
            self._step()
            tokens = []
            if found["quoted"]:
                tokens = self._quoted(found["quoted"], line)
            elif found["count"]:
                tokens = [Token(found["count"].split()[0], False, None)]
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

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            cause = "the moves have more words and signs than the limit"
            raise PuzzleError(f"{cause}: spell so many as 'red up, blue left'")

    def _token(self, text: str) -> Token:
        self._step()
        return Token(text, bool(self._called(text)), direction_of(text))

    def _quoted(self, text: str, line: int) -> list[Token]:
        inside = _ESCAPE.sub(_unescape, text[1:-1]) if text[0] == '"' else text[1:-1]
        if not self._called(inside) or (inside not in self._robots and direction_of(inside)):
            tokens = [] if '"' in inside else self._words(inside, line)
            if not inside or any(token.direction for token in tokens):
                return tokens
        return [Token(inside, True, None)]

    def _words(self, text: str, line: int) -> list[Token]:
        try:
            return list(self.cut(text, line))
        except PuzzleError:
            return []

    def _word(self, word: str, waiting: bool) -> list[Token]:
        """``waiting`` says that a robot is known and has no direction yet."""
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

    def _joined(self, word: str) -> list[Token]:
        """``R-U``, ``red-up-left``, ``robot-4-west``, ``RU-BL``."""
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

    def _packed(self, word: str, waiting: bool) -> list[Token]:
        """``RU``, ``1U2L``, ``redup``, ``BUL``, and ``ULD`` for a robot that is waiting."""
        letters = [self._token(letter) for letter in word]
        alone = len(self._robots) == 1
        if waiting and _is_run(word) and not (alone and letters[0].is_robot):
            return [Token(letter.text, False, letter.direction) for letter in letters]
        pairs = list(zip(letters[::2], letters[1::2], strict=False))
        if len(word) % 2 == 0 and all(one.is_robot and two.direction for one, two in pairs):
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


def _closed(robot: str, directions: list[Token]) -> list[Token]:
    tokens = [Token(robot, True, None)]
    tokens += [Token(token.text, False, token.direction) for token in directions]
    tokens[-1].ends = True
    return tokens


def _is_run(word: str) -> bool:
    """Whether it is initials of directions. One set only, or ``green`` would be five moves."""
    return any(letters.issuperset(word.lower()) for letters in _LETTER_SETS)


def _is_phrase(name: str) -> bool:
    """Whether it is a name such as ``dark blue``, which needs no quotes to be understood."""
    words = name.split(" ")
    plain = all(word.isalnum() and not direction_of(word) for word in words)
    return plain and len(words) > 1


def _unescape(escape: re.Match[str]) -> str:
    if escape[4] is None:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[4], escape[4])
