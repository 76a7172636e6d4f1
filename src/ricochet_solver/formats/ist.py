"""The instances of a university course: the side, four robots, the target, and the walls."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import MAX_SIDE, PuzzleError, number_within, quote
from ..model.puzzle import Puzzle, make_puzzle
from .contest import Words
from .text import Lines, Opening, number, split

_ROBOTS = {"r": "red", "g": "green", "b": "blue", "y": "yellow"}
_SIDES = {"u": "up", "d": "down", "l": "left", "r": "right"}


def recognises(opening: Opening) -> bool:
    """Claim a file that starts with a number, a robot's letter and two more numbers."""
    words = chain.from_iterable(map(split, () if opening.is_title else opening.ahead()))
    if number(next(words, "")) is None or next(words, "").lower() not in _ROBOTS:
        return False
    return [number(word) is None for word in islice(words, 2)] == [False, False]


def resembles(text: str) -> bool:
    """Whether a line is a robot's letter with its cell."""
    words = split(text[:80])
    return len(words) == 3 and words[0].lower() in _ROBOTS and "".join(words[1:]).isdecimal()


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Yield each instance once the next line has come, which might be a wall too many."""
    words = Words(lines)
    more = _next_instance(words, lines)
    while more:
        first = words.line
        try:
            puzzle, count = _read_instance(words)
            more = _next_instance(words, lines)
            line = words.whole_line()
            if more and len(line) == 3 and line[2].lower() in _SIDES:
                raise PuzzleError(f"there are more walls than the stated {count}")
        except PuzzleError as error:
            raise error.at(words.line) from None
        yield first, puzzle


def _next_instance(words: Words, lines: Lines) -> bool:
    while not words.more_on_line():
        if (line := lines.next_piece()) is None:
            return False
        words.start(line)
    return True


def _read_instance(words: Words) -> tuple[Puzzle, int]:
    side = _number(words, "the side", 1, MAX_SIDE)
    robots: dict[str, Cell] = {}
    for _ in _ROBOTS:
        if (name := _letter(words, "a robot's colour", _ROBOTS)) in robots:
            raise PuzzleError(f"{name} comes twice: expected R, G, B and Y, and then the target")
        robots[name] = _cell(words, name, side)
    lead = _letter(words, "the target's colour", _ROBOTS)
    target = _cell(words, "the target", side)
    count = _number(words, "the number of walls", 0, 4 * side * side)
    walls = [
        (*_cell(words, f"wall {wall}", side), _letter(words, f"the side of wall {wall}", _SIDES))
        for wall in range(1, count + 1)
    ]
    return make_puzzle(Board(side, side, walls=walls), robots, target, lead), count


def _word(words: Words, what: str) -> str:
    if not words.more():
        raise PuzzleError(f"the input ends before {what}")
    return words.take()


def _number(words: Words, what: str, least: int, most: int) -> int:
    value = number(word := _word(words, what))
    return number_within(word if value is None else value, what, least, most)


def _cell(words: Words, what: str, side: int) -> Cell:
    row = _number(words, f"the row of {what}", 1, side)
    return row - 1, _number(words, f"the column of {what}", 1, side) - 1


def _letter(words: Words, what: str, meanings: Mapping[str, str]) -> str:
    if (word := _word(words, what)).lower() not in meanings:
        raise PuzzleError(f"{what} must be one of {', '.join(meanings)}, not {quote(word)}")
    return meanings[word.lower()]
