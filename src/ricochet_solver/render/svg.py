"""Paint a scene as SVG. A drawing has no ids, style sheet, script or link, so many share a page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, sqrt

from ..formats.moves import replay
from ..model.cells import STEPS
from ..model.puzzle import Puzzle, check_puzzle
from ..model.result import Result
from ..model.round import Round
from ..photo.reading import Doubt
from . import arrows, shapes
from .arrows import MARK_COST, NEVER, WALL_COST, Box, box_round, centre
from .scene import BLOCK_FILL, FLOOR, GREY, INK, PAPER, Mark, Path, Scene, text_width, words_of
from .shapes import Point, group, path_data, stroke, tag, text

_MARGIN = 36
_BOARD_SIDE, _LARGEST_CROWDED_BOARD = 672, 1600
_SMALLEST_CELL, _LARGEST_CELL = 24, 56
_LANE_WIDTH, _AREA_FOR_A_NUMBER = 11, 3000
_NARROWEST_CAPTION, _WIDEST_CAPTION = 400, 720
# The sizes in the caption: of a row, its font, a robot, and a column of the list of moves.
_ROW, _FONT, _RADIUS, _MOVE_WIDTH = 26, 13, 9, 128


def draw(puzzle: Puzzle, moves: str | Iterable[object] | None = None) -> str:
    """Return the puzzle as SVG text, with a numbered arrow for each move, in any notation.

    The caption says whether the moves solve the puzzle. Nothing is searched, so it never calls
    them shortest. A move that cannot be made raises ``PuzzleError``.
    """
    played = None if moves is None else replay(puzzle, moves)
    return draw_svg(check_puzzle(puzzle), played=played)


def draw_svg(
    puzzle: Puzzle,
    result: Result | None = None,
    played: Round | None = None,
    doubts: Sequence[Doubt] = (),
) -> str:
    """Draw the board and its caption, with the played moves and then the result's."""
    scene = Scene(puzzle, result, played, doubts)
    board, dashes = _BoardPainter(scene), arrows.dash_patterns(scene)
    # A large drawing is shrunk to fit a page, so its words are enlarged to match.
    width = max(board.width, _NARROWEST_CAPTION)
    zoom = max(width / _WIDEST_CAPTION, 1)
    margin = _MARGIN * zoom
    caption = _CaptionPainter(scene, dashes, width / zoom)
    page_width = round(width + 2 * margin)
    page_height = round(board.height + caption.height * zoom + 1.6 * margin)
    summary = scene.title, scene.goal, ". ".join(heading for heading, _ in scene.sections)
    parts = [
        group(board.paint(dashes, zoom), (page_width - board.width) / 2, margin),
        group(caption.parts, margin, margin + board.height, zoom),
    ]
    return shapes.document(" ".join(filter(None, summary)), parts, page_width, page_height)


def _cell_size(scene: Scene) -> int:
    """Choose a cell's side. Lines and numbers keep their size, so a crowded board gets more."""
    width, height = scene.puzzle.width, scene.puzzle.height
    lanes = arrows.assign_lanes([stretch for path in scene.paths for stretch in path.stretches])
    for_lanes = _LANE_WIDTH * max((lane.of for lane in lanes), default=0)
    return max(
        min(max(_BOARD_SIDE // max(width, height), _SMALLEST_CELL), _LARGEST_CELL),
        min(for_lanes, _LARGEST_CROWDED_BOARD // max(width, height)),
        ceil(sqrt(len(scene.paths) * _AREA_FOR_A_NUMBER / (width * height))),
    )


class _BoardPainter:
    """Paints the board from the floor up, and notes what the moves' numbers should not hide."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._size = scene, _cell_size(scene)
        self.width, self.height = self._size * scene.puzzle.width, self._size * scene.puzzle.height
        self._radius = min(max(0.34 * self._size, 9), 22)  # Of a robot.
        self._side = min(2.35 * self._radius, self._size - 4)  # Of a target.
        self._taken: list[tuple[Box, int]] = []

    def paint(self, dashes: Mapping[str, str | None], zoom: float) -> Iterator[str]:
        scene = self._scene
        clearances = {robot.cell: self._radius + 1 for robot in scene.robots}
        clearances |= {goal.cell: self._side / 2 - 1 for goal in scene.goals}
        routes = arrows.route(scene.paths, self._size, clearances)
        covered = {mark.cell for mark in (*scene.robots, *scene.goals, *scene.diagonals)}
        printed = _top_printed(scene)

        yield from self._floor_and_walls()
        yield from self._coordinates(zoom)
        for cell, name in scene.tile_names.items():
            ink = PAPER if scene.puzzle.board.is_block(cell) else GREY
            yield text(name, centre(cell, self._size), 0.36 * self._size, ink, bold=True)
        for mark in scene.diagonals:
            yield shapes.diagonal(mark, self._take(mark, self._size / 2 - 2, MARK_COST), self._size)
        for mark in printed:
            at = self._take(mark, self._radius, MARK_COST)
            if mark.cell not in covered:
                yield _with_tooltip(mark, shapes.printed(mark, at, self._side))
        yield from arrows.draw_arrows(routes, dashes)
        yield from self._pieces([mark for mark in printed if mark.cell in covered])
        for cell in scene.doubted:
            x, y = centre(cell, self._size)
            at = x - 0.3 * self._size, y - 0.3 * self._size
            yield shapes.circle(at, 0.24 * self._size, fill="#ffd68a", stroke=INK)
            yield text("?", at, 0.38 * self._size, bold=True)
        if routes:
            bounds = box_round((0, 0), (self.width, self.height), 8)
            yield from arrows.draw_numbers(routes, bounds, self._taken)

    def _take(self, mark: Mark, radius: float, cost: int, shift: float = 0) -> Point:
        """Reserve room round the middle of a mark, shifted up and right, and return that point."""
        x, y = centre(mark.cell, self._size)
        at = x + shift, y - shift
        self._taken.append((box_round(at, at, radius), cost))
        return at

    def _floor_and_walls(self) -> Iterator[str]:
        puzzle, size, width, height = self._scene.puzzle, self._size, self.width, self.height
        grid = [((x, 0), (x, height)) for x in range(size, width, size)]
        grid += [((0, y), (width, y)) for y in range(size, height, size)]
        walls = []
        for row, column, side in puzzle.walls:
            x, y = (column + 1) * size, (row + 1) * size
            walls.append(((x - size, y) if side == "down" else (x, y - size), (x, y)))
        walls += pairwise([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
        blocks = [(column * size, row * size) for row, column in puzzle.blocks]
        self._taken += [(box_round(*ends), WALL_COST) for ends in walls]
        self._taken += [((x, y, x + size, y + size), WALL_COST) for x, y in blocks]

        thickness = min(max(size / 9, 3.5), 6)
        yield tag("rect", width=width, height=height, fill=FLOOR)
        if grid:
            yield stroke(path_data(*grid), "#dcd8cd")
        if squares := "".join(f"M{x},{y}h{size}v{size}h-{size}z" for x, y in blocks):
            yield stroke(squares, INK, thickness, stroke_linejoin="round")
            yield tag("path", d=squares, fill=BLOCK_FILL)  # This hides the lines between blocks.
        yield stroke(path_data(*walls), INK, thickness, stroke_linecap="round")

    def _coordinates(self, zoom: float) -> Iterator[str]:
        puzzle, size = self._scene.puzzle, self._size
        step = next(step for step in (1, 2, 5, 10) if step * size >= 21 * zoom)
        for column in range(0, puzzle.width, step):
            yield text(str(column), ((column + 0.5) * size, -14 * zoom), 11 * zoom, GREY)
        for row in range(0, puzzle.height, step):
            yield text(str(row), (-9 * zoom, (row + 0.5) * size), 11 * zoom, GREY, "end")

    def _pieces(self, covered_printed: list[Mark]) -> Iterator[str]:
        """Paint the targets in play and the robots. A covered target shows in its cell's corner."""
        scene, side = self._scene, self._side
        small, corners = 0.27 * side, []
        # A further target may lie on the vortex, which then is the one that is drawn.
        for goal in {goal.cell: goal for goal in reversed(scene.goals)}.values():
            at = self._take(goal, side / 2, NEVER)
            yield shapes.frame(goal, at, side)
            if goal.cell in scene.puzzle.robots.values():
                at = self._take(goal, small, NEVER, 0.4 * side)
                plate = shapes.circle(at, small, fill=FLOOR, stroke=INK)
                corners.append(_with_tooltip(goal, plate + shapes.target(goal, at, 2 * small)))
            else:
                yield _with_tooltip(goal, shapes.target(goal, at, side))
        for mark, style in zip(scene.robots, scene.styles.values(), strict=True):
            yield shapes.robot(style, self._take(mark, self._radius, NEVER), self._radius)
        yield from corners
        for mark in covered_printed:
            at = self._take(mark, small, NEVER, -0.34 * side)
            yield _with_tooltip(mark, shapes.printed(mark, at, 0.72 * side))


def _top_printed(scene: Scene) -> list[Mark]:
    """List the printed targets that are drawn: one for each cell."""
    return list({mark.cell: mark for mark in scene.printed}.values())


def _with_tooltip(mark: Mark, markup: str) -> str:
    title = shapes.escape(mark.printed_name)
    return tag("g", tag("title", title) + markup) if title else markup


class _CaptionPainter:
    """Lays the caption's ``parts`` out downwards within a width, and counts their ``height``."""

    def __init__(self, scene: Scene, dashes: Mapping[str, str | None], width: float) -> None:
        self.parts: list[str] = []
        self.height: float = 16
        self._width = width
        self._paragraph(scene.title, 16, bold=True)
        self._paragraph(scene.goal, 14)
        self._paragraph(scene.tiles, _FONT, fill=GREY)
        self.height += 4
        self._key(_piece_entries(scene, dashes))
        self._key(_board_entries(scene))
        for heading, paths in scene.sections:
            rule = path_data([(0, self.height + 8), (width, self.height + 8)])
            self.parts.append(stroke(rule, GREY, stroke_opacity=0.35))
            self.height += 16
            self._paragraph(heading, 14, bold=True)
            self._move_list(paths, shapes.badge_width(len(scene.paths)))

    def _paragraph(self, words: str, size: float, bold: bool = False, fill: str = INK) -> None:
        for line in _wrap(words, self._width / size / (1.1 if bold else 1)):
            self.parts.append(text(line, (0, self.height + 0.8 * size), size, fill, "start", bold))
            self.height += 1.6 * size

    def _key(self, entries: Iterable[tuple[str, float, str]]) -> None:
        """Lay out entries, each a symbol with its width and its words, side by side."""
        x = 0.0
        for symbol, symbol_width, words in entries:
            width = symbol_width + 8 + _ems(words) * _FONT
            if x and x + width > self._width:
                x, self.height = 0, self.height + _ROW
            size = _FONT * min(self._width / width, 1)
            label = text(words, (symbol_width + 8, 0), size, INK, "start")
            self.parts.append(group([symbol, label], x, self.height + _ROW / 2))
            x += width + 16
        self.height += _ROW if x else 0

    def _move_list(self, paths: list[Path], indent: float) -> None:
        across = int(self._width // _MOVE_WIDTH)
        rows = -(-len(paths) // across)
        for i, path in enumerate(paths):
            direction, x = path.move.direction, indent + 39
            down, right = STEPS[direction]
            entry = [
                shapes.badge(path, (indent / 2 + 1, 0)),
                shapes.robot(path.style, (indent + 17, 0), _RADIUS),
                stroke(path_data([(x - 6 * right, -6 * down), (x, 0)]), INK, 1.8),
                shapes.arrowhead((x + 7 * right, 7 * down), direction, 7.5, INK),
                text(direction, (indent + 51, 0), _FONT, INK, "start"),
            ]
            top = self.height + 4 + (i % rows + 0.5) * _ROW
            self.parts.append(group(entry, i // rows * self._width / across, top))
        self.height += rows * _ROW


def _piece_entries(
    scene: Scene, dashes: Mapping[str, str | None]
) -> Iterator[tuple[str, float, str]]:
    """Yield the key's targets, and its robots with a sample of each one's line."""
    at, side = (_RADIUS + 1, 0), 2.2 * _RADIUS
    for goal in scene.goals:
        yield shapes.frame(goal, at, side) + shapes.target(goal, at, side), 2 * _RADIUS, goal.label
    for name, style in scene.styles.items():
        width, sample = 2 * _RADIUS, ""
        if name in dashes:
            width += 36
            line, colour = path_data([at, (width, 0)]), style.colour.line
            sample = stroke(line, colour, arrows.LINE_WIDTH, stroke_dasharray=dashes[name])
        yield sample + shapes.robot(style, at, _RADIUS), width, style.name


def _board_entries(scene: Scene) -> Iterator[tuple[str, float, str]]:
    for mark, words in scene.board_key({*scene.diagonals, *_top_printed(scene)}):
        if mark is None:
            yield "", 0, words
        else:
            symbol = shapes.diagonal if mark.kind == "diagonal" else shapes.printed
            yield symbol(mark, (_RADIUS + 1, 0), 2.64 * _RADIUS), 2 * _RADIUS + 2, words


def _ems(words: str) -> float:
    """Guess the width of words generously, as the reader's font is unknown."""
    return sum(map(_em, words))


def _em(char: str) -> float:
    if not char.isascii():
        return 1.1 if text_width(char) else 0
    if char in "MWmw@%&#+<=>^~":
        return 1
    return 0.4 if char in " (),.fijlrt" else 0.78 if char.isupper() else 0.64


def _wrap(sentence: str, ems: float) -> list[str]:
    """Break a sentence into lines of at most this width, between words where that is enough."""
    lines: list[str] = []
    for word in words_of(sentence):
        if lines and _ems(f"{lines[-1]} {word}") <= ems:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for char in word:
            if _ems(lines[-1] + char) > ems:
                lines.append("")
            lines[-1] += char
    return lines
