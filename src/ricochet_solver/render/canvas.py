"""A grid of styled characters that holds a board: its walls, its marks and the moves' lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product

from ..model.board import Board
from ..model.cells import DIRECTIONS, SIDES, STEPS, Cell, cell_ahead
from .scene import Colour, Path

Spot = tuple[int, int]  # A character's line and column.
Span = tuple[str, str]  # Text, and its style as the parameters of an SGR escape.
Line = list[Span]

BOLD, FAINT = "1", "38;5;244"
# Box-drawing characters, indexed by the sum of the SIDES by which lines leave the spot.
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_LIGHT = " │─╰││╭├─╯─┴╮┤┬┼"
_SIDE_OF_STEP = {STEPS[direction]: SIDES[direction] for direction in DIRECTIONS}
_HEADS = {"up": "▲", "right": "►", "down": "▼", "left": "◄"}
# The cost of a place for a move's number, in steps back from the end of the move.
_COST_OF_HIDING_A_JUNCTION, _COST_BESIDE_THE_LINE = 12, 1000


def foreground(colour: Colour) -> str:
    """Return the style of text in a colour."""
    return f"38;5;{colour.xterm_line}"


class Canvas:
    """A board in text, or its first ``corner`` rows and columns, with gaps for walls.

    ``pitch`` is the number of columns from one cell to the next, 4 or 2. A flat canvas has one
    line a row, so a wall between rows is drawn in whichever of its cells has room::

        ┏━━━━━━━┳━━━┓       ┏━━━┳━┓        ▁▁▁▁▁▁▁▁▁▁▁
        ┃ ·   · ┃ · ┃       ┃· ·┃·┃       ┃▁▁▁  · ┃(R)┃
        ┗━━━━━━━┻━━━┛       ┗━━━┻━┛       ┃ ·   ·  ▔▔▔┃
                                           ▔▔▔▔▔▔▔▔▔▔▔
    """

    def __init__(
        self,
        board: Board,
        marks: Mapping[Cell, Span],
        pitch: int = 4,
        *,
        is_flat: bool = False,
        corner: int | None = None,
    ) -> None:
        self._pitch, self._is_flat = pitch, is_flat
        rows, columns = corner or board.height, corner or board.width
        self._height, self._width = rows + 2 if is_flat else 2 * rows + 1, pitch * columns + 1
        self.lines: list[Line] = [[(" ", "")] * self._width for _ in range(self._height)]
        self._taken: set[Spot] = set()
        self._draw_board(board, list(product(range(rows), range(columns))))
        self._draw_marks(marks)
        if is_flat:
            self._draw_flat_walls(board, marks)

    def centre(self, cell: Cell) -> Spot:
        """Return the spot in the middle of a cell."""
        return (1 if self._is_flat else 2) * cell[0] + 1, self._pitch * cell[1] + self._pitch // 2

    def write(self, spot: Spot, text: str, style: str = "") -> None:
        """Put text that lines and numbers will not cover."""
        for i, char in enumerate(text):
            self.lines[spot[0]][spot[1] + i] = char, style
            self._taken.add((spot[0], spot[1] + i))

    def _underlay(self, spot: Spot, char: str, style: str = "") -> None:
        """Put a character that gives way to anything that is written."""
        if spot not in self._taken:
            self.lines[spot[0]][spot[1]] = char, style

    def _is_free(self, spot: Spot, length: int = 1) -> bool:
        line, first = spot
        is_inside = 0 <= line < self._height and 0 <= first <= self._width - length
        return is_inside and all((line, first + i) not in self._taken for i in range(length))

    def _draw_board(self, board: Board, cells: list[Cell]) -> None:
        half, reach = self._pitch // 2, 0 if self._is_flat else 1
        walls = []
        for cell in cells:
            line, column = self.centre(cell)
            self._underlay((line, column), "·", FAINT)
            if board.is_block(cell):  # Its gaps are filled too, so that blocks merge.
                for down in range(-reach, reach + 1):
                    self.write((line + down, column - half), "▒" * (self._pitch + 1), FAINT)
            for side, (down, right) in STEPS.items():
                if not _has_outline(board, cell, side):
                    continue
                if right:
                    across = column + right * half
                    walls.append(_spots_between((line - 1, across), (line + 1, across)))
                elif not self._is_flat:
                    ends = (line + down, column - half), (line + down, column + half)
                    walls.append(_spots_between(*ends))
        glyphs = (
            {middle: "┃" for _, middle, _ in walls} if self._is_flat else _joined(walls, _HEAVY)
        )
        for spot, glyph in glyphs.items():
            self.write(spot, glyph)

    def _draw_marks(self, marks: Mapping[Cell, Span]) -> None:
        """Each mark has three characters. In a narrow cell, walls and middles cover the sides."""
        for cell, (text, style) in marks.items():
            self.write(self.centre(cell), text[1], style)
        for cell, (text, style) in marks.items():
            line, column = self.centre(cell)
            for spot, char in ((line, column - 1), text[0]), ((line, column + 1), text[2]):
                if self._is_free(spot):
                    (self._underlay if char == " " else self.write)(spot, char, style)

    def _draw_flat_walls(self, board: Board, marks: Mapping[Cell, Span]) -> None:
        """Draw the walls between rows. They cover a mark's sides only if they would not show."""
        self.write((0, 1), "▁" * (self._width - 2))
        self.write((self._height - 1, 1), "▔" * (self._width - 2))
        above = {(row, column) for row, column, side in board.walls if side == "down"}
        for cell in above:
            below = cell_ahead(cell, "down")
            goes_below = cell in marks and below not in marks and below not in above
            line, column = self.centre(below if goes_below else cell)
            char, sides = "▔" if goes_below else "▁", [(line, column - 1), (line, column + 1)]
            self._underlay((line, column), char)
            for spot in list(filter(self._is_free, sides)) or sides:
                self.write(spot, char)

    def draw_paths(self, paths: list[Path]) -> list[int]:
        """Draw the moves round the marks, and return the numbers for which there was no room.

        A move's number is as near its end as there is room. A stop that is no corner has a ring::

            (R)──────1►╮
                      2▼
            ○◄3────────╯
        """
        trails = [self._steps_of(path) for path in paths]
        styles = [foreground(path.style.colour) for path in paths]
        glyphs = _joined(([spot for spot, _ in trail] for trail in trails), _LIGHT)
        for trail, style in zip(trails, styles, strict=True):
            for spot, _ in trail:
                self._underlay(spot, glyphs.setdefault(spot, "○"), style)
        for (*_, (stop, _)), style in zip(trails, styles, strict=True):
            if glyphs[stop] not in "╭╮╯╰":
                glyphs[stop] = "○"
            self._underlay(stop, glyphs[stop], style)

        unnumbered = []
        # Short moves have the fewest places to choose from, so they choose first.
        for i in sorted(range(len(paths)), key=lambda i: len(trails[i])):
            labels = [
                (cost + _COST_OF_HIDING_A_JUNCTION * _junctions_under(glyphs, at, text), at, text)
                for cost, at, text in self._labels(str(paths[i].number), trails[i])
                if self._has_room(at, text)
            ]
            if labels:
                self.write(*min(labels)[1:], f"{BOLD};{styles[i]}")
            else:
                unnumbered.append(paths[i].number)
        return sorted(unnumbered)

    def _steps_of(self, path: Path) -> list[tuple[Spot, str]]:
        """List the spots that a move passes, each with its direction there."""
        return [
            (spot, direction)
            for _, direction, start, end in path.stretches
            for spot in _spots_between(self.centre(start), self.centre(end))
        ]

    def _labels(
        self, number: str, trail: list[tuple[Spot, str]]
    ) -> Iterator[tuple[int, Spot, str]]:
        """Yield each way to number a move: its cost, the spot where it begins, and its text."""
        for back, ((line, column), direction) in enumerate(reversed(trail)):
            head_last = column - len(number), number + _HEADS[direction]
            head_first = column, _HEADS[direction] + number
            choices = {"right": [head_last], "left": [head_first]}
            for first, text in choices.get(direction, [head_last, head_first]):
                yield back, (line, first), text
                if direction in choices and not self._is_flat:
                    yield back + _COST_BESIDE_THE_LINE, (line - 1, first), text
                    yield back + _COST_BESIDE_THE_LINE, (line + 1, first), text

    def _has_room(self, spot: Spot, text: str) -> bool:
        """Whether a label fits, with nothing next to it that would read as part of it."""
        if not self._is_free(spot, len(text)):
            return False
        around = self.lines[spot[0]][max(spot[1] - 1, 0) : spot[1] + len(text) + 1]
        return not any(char.isalnum() or char in _HEADS.values() for char, _ in around)


def _has_outline(board: Board, cell: Cell, side: str) -> bool:
    """Whether a side of a cell is closed, other than between two blocks."""
    if not board.is_block(cell):
        return board.is_closed(cell, side)
    row, column = cell_ahead(cell, side)
    is_inside = 0 <= row < board.height and 0 <= column < board.width
    return not (is_inside and board.is_block((row, column)))


def _spots_between(start: Spot, end: Spot) -> list[Spot]:
    """List the spots of a straight line in order, with both of its ends."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    return [(start[0] + down * i // steps, start[1] + right * i // steps) for i in range(steps + 1)]


def _joined(lines: Iterable[list[Spot]], characters: str) -> dict[Spot, str]:
    """Choose the box-drawing character for each spot of these lines, which may meet."""
    sides: dict[Spot, int] = defaultdict(int)
    for line in lines:
        for a, b in pairwise(line):
            sides[a] |= _SIDE_OF_STEP.get((b[0] - a[0], b[1] - a[1]), 0)
            sides[b] |= _SIDE_OF_STEP.get((a[0] - b[0], a[1] - b[1]), 0)
    return {spot: characters[index] for spot, index in sides.items()}


def _junctions_under(glyphs: Mapping[Spot, str], spot: Spot, text: str) -> int:
    """Count the corners, stops and crossing lines that a label would hide."""
    harmless = " │" if "▲" in text or "▼" in text else " ─"
    return sum(glyphs.get((spot[0], spot[1] + i), " ") not in harmless for i in range(len(text)))
