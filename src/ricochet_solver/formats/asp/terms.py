"""Grounds the arguments of ASP facts: constants, arithmetic, ranges and pools."""

from __future__ import annotations

import re
from itertools import product
from math import prod

from ...model.errors import MAX_SIDE, PuzzleError, quote
from .syntax import STRING, unquote

Value = int | str

MAX_EXPANSION = 16 * MAX_SIDE * MAX_SIDE  # four times every side of every cell
MAX_DEPTH = 30
MAX_DIGITS = 9

_TOKEN = re.compile(rf"{STRING}|\w[\w']*+|\.\.|\S")
_PLAIN = re.compile(r"\s*+(?:(-?[0-9]{1,9})|([a-z]\w*+))\s*+")
_OPERATORS = (("..",), ("+", "-"), ("*", "/", "\\"))  # from the loosest to the tightest


class Grounder:
    """Holds a program's ``#const`` definitions, and bounds all that its terms expand to."""

    def __init__(self, constants: dict[str, str]) -> None:
        self._definitions = constants
        self._constants: dict[str, list[Value]] = {}
        self._budget = MAX_EXPANSION

    def rows(self, arguments: str) -> list[tuple[Value, ...]]:
        """The ground rows of the text between a fact's brackets."""
        row: list[Value] = []
        for argument in arguments.split(",", 8):
            plain = _PLAIN.fullmatch(argument)
            if not plain or plain[2] in self._definitions:
                return _Parser(self, arguments).rows()
            row.append(plain[2] or int(plain[1]))
        return [tuple(row)]

    def constant(self, name: str, depth: int) -> list[Value]:
        """What a name stands for: its definition, or itself."""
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
                f"ranges, pools and sums expand past the limit of {MAX_EXPANSION:,} values"
            )


class _Parser:
    """Recursive descent, in which a term gives the list of its values."""

    def __init__(self, grounder: Grounder, text: str) -> None:
        self._grounder = grounder
        self._tokens = (token[0] for token in _TOKEN.finditer(text))
        self._ahead = next(self._tokens, "")

    def rows(self) -> list[tuple[Value, ...]]:
        rows: list[tuple[Value, ...]] = []
        while True:
            columns = [self._term(0)]
            while self._accept(",") and len(columns) < MAX_DEPTH:
                columns.append(self._term(0))
            sizes = [len(column) for column in columns]  # an empty one does not make the rest free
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
        if depth > MAX_DEPTH:
            raise PuzzleError(f"brackets or #const names nest deeper than the limit of {MAX_DEPTH}")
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
            return [_within_limit(int(token.lstrip("0")[: MAX_DIGITS + 1] or 0))]
        if len(token) > 1 and token[0] == '"':
            return [unquote(token)]
        if token.lstrip("_")[:1].isalpha():
            return self._grounder.constant(token, depth)
        raise PuzzleError(f"expected a number or a name, not {_shown(token)}")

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
            raise PuzzleError(f"expected ',' or ')', not {_shown(found)}")


def _calculate(a: int, operator: str, b: int) -> int:
    if operator in "+-*":
        return a + b if operator == "+" else a - b if operator == "-" else a * b
    if b == 0:
        raise PuzzleError(f"{a}{operator}0 divides by zero")
    quotient = int(a / b)  # towards zero, as in clingo
    return quotient if operator == "/" else a - quotient * b


def _within_limit(number: int) -> int:
    if abs(number) >= 10**MAX_DIGITS:
        raise PuzzleError(f"a number is longer than the limit of {MAX_DIGITS} digits")
    return number


def _shown(token: str) -> str:
    return quote(token or ")")
