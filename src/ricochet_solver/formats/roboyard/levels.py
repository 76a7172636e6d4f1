"""Builds puzzles from Roboyard's tokens, in which X is the column and Y the row."""

from __future__ import annotations

from itertools import chain

from ...model.board import marked_board
from ...model.cells import SIDES
from ...model.errors import MAX_SIDE, PuzzleError, check_size, quote
from ...model.names import COLOURS
from ...model.puzzle import Draft
from .tokens import read_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.cells import Cell
    from ...model.puzzle import Puzzle
    from ..source.lines import Lines

_MOST_TOKENS = 8 * MAX_SIDE**2  # four times every wall
_WALLS = {"h": "up", "mh": "up", "v": "left", "mv": "left"}
_COLOURS: dict[str, str | None] = {word: name for name in COLOURS for word in (name, name[0])}
_COLOURS |= {"pink": "red", "multi": None, "m": None}  # the app draws red as pink
_EXPECTED = "expected a token such as board:12,14; h3,4; v3,4; rr3,4; or tr3,4;"


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Each level, once the next has started."""
    level, name = _Level(), ""
    for line, kind, value in chain(read_tokens(lines), [(0, "end", "")]):
        if level.first and (kind == "end" or level.has_size(kind)):
            if kind == "end":
                level.name, name = level.name or name or None, ""
            yield level.first, level.finish()
            level = _Level()
        if kind == "name":
            name = str(value).strip() or name
        elif kind in ("board", "width") and name:
            level.name, name = name, ""
        try:
            level.add(line, kind, value)
        except PuzzleError as error:
            raise error.at(line) from None


class _Level:
    """The tokens so far, which come in any order. Each place is kept with its token and line."""

    def __init__(self) -> None:
        self.first = 0
        self.name: str | None = None
        self._count = 0
        self._size: dict[str, int] = {}
        self._is_saved = False
        self._places: dict[tuple[str, int, int], int] = {}

    def has_size(self, kind: str) -> bool:
        return kind in self._size or (kind == "board" and bool(self._size))

    def add(self, line: int, kind: str, value: tuple[int, ...] | str) -> None:
        self._count += 1
        if self._count > _MOST_TOKENS:
            raise PuzzleError(f"a level has more tokens than the limit of {_MOST_TOKENS:,}")
        if isinstance(value, str):
            # The rows of a saved game only repeat its targets.
            if kind == "junk" or (kind == "row" and not self._is_saved):
                raise PuzzleError(f"{_EXPECTED} not {quote(value.strip())}")
            return
        self.first = self.first or line
        if kind == "board":
            self._size = dict(zip(("width", "height"), check_size(*value), strict=True))
        elif len(value) == 1:
            self._size[kind], self._is_saved = value[0], True
        else:
            self._places.setdefault((kind, value[0], value[1]), line)

    def finish(self) -> Puzzle | Draft:
        try:
            return self._build()
        except PuzzleError as error:
            raise error.at(self.first) from None

    def _build(self) -> Puzzle | Draft:
        if len(self._size) < 2:
            raise PuzzleError("the level has no size: expected board:WIDTH,HEIGHT;")
        width, height = check_size(**self._size)
        marks = bytearray(width * height)
        found: dict[str, dict[str | None, Cell]] = {"robot": {}, "target": {}}
        for (kind, x, y), line in self._places.items():
            side, token = _WALLS.get(kind), f"{kind}{x},{y}"
            if not (0 <= x < width + bool(side) and 0 <= y < height + bool(side)):
                cause = f"{token} is off the board, which has X 0-{width - 1} and Y 0-{height - 1}"
                raise PuzzleError(cause, line)
            if side:
                if x < width and y < height:
                    marks[y * width + x] |= SIDES[side]
                continue
            what = "robot" if kind[0] == "r" else "target"
            colour = _COLOURS.get(kind.partition("_")[2] or kind[1], "")
            if colour == "" or (colour is None and what == "robot"):
                cause = f"{token} has no known colour: expected r, g, b, y, s, or m for a target"
                raise PuzzleError(cause, line)
            if found[what].setdefault(colour, (y, x)) != (y, x):
                cause = f"{token} is a second {colour or 'multicoloured'} {what}"
                raise PuzzleError(f"{cause}, but a puzzle has at most one of each colour", line)
        robots, also = found["robot"], found["target"]
        lead = None if None in also else next(iter(also), None)
        target = also.pop(lead, None)
        missing = None
        if not (robots and target):
            what, token = ("target", "tr3,4;") if robots else ("robot", "rr3,4;")
            missing = PuzzleError(
                f"the level has no {what}: add one such as {token} or give --{what}"
            )
        fields = {"robots": robots, "target": target, "lead": lead, "also": also, "name": self.name}
        draft = Draft(marked_board(width, height, marks), missing, **fields)
        return draft if missing else draft.finish()
