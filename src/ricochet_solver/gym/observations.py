"""What an agent sees: the planes of an observation, and the picture of the ``rgb_array`` mode."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..engines.task import NO_HEADING
from ..model.cells import AXES, BLOCK, DIRECTIONS, SIDES
from ..model.errors import PuzzleError, counted
from ..model.features import FEATURES, Supports
from ..model.puzzle import Puzzle
from ..render.scene import BLOCK_FILL, FLOOR, INK, Scene

# The features that the environment knows. The second kind get planes only where they occur.
_ALWAYS = ("walls", "oblong", "covered", "limit", "vortex", "also")
_IF_NEEDED = ("diagonals", "turn", "no-rebound")
_GRID_LINE = "#dcd8cd"
_PICTURE_SIDE, _SMALLEST_CELL, _LARGEST_CELL = 512, 8, 48  # In pixels.


class Planes:
    """The planes that can show all these puzzles, and with ``diagonals`` any that have those."""

    def __init__(self, puzzles: list[Puzzle], diagonals: bool = False) -> None:
        features = {name for name in _IF_NEEDED if any(map(FEATURES[name].is_in, puzzles))}
        features |= {"diagonals"} if diagonals else set()
        self.robots, self._size = len(puzzles[0].robots), _size_of(puzzles[0])
        self._features = " ".join([*_ALWAYS, *features])
        each = range(self.robots)
        names = ["closed below", "closed right", *(f"robot {i}" for i in each)]
        names += [*(f"target {i}" for i in each), "vortex"]
        if "diagonals" in features:
            names += ["diagonal /", "diagonal \\", *(f"passes {i}" for i in each)]
        if "turn" in features:
            names += ["moved horizontally", "moved vertically"]
        if "no-rebound" in features:
            names += [f"heading {direction}" for direction in DIRECTIONS]
        self.names = tuple(names)
        self.shape = len(names), puzzles[0].height, puzzles[0].width
        self._index = {name: index for index, name in enumerate(names)}
        self.check(puzzles)

    def check(self, puzzles: Iterable[Puzzle]) -> None:
        """Refuse a puzzle that these planes cannot show in full, or whose rules are not known."""
        holds = Supports(self._features)
        for number, puzzle in enumerate(puzzles):
            if _size_of(puzzle) != self._size:
                cause = f"the environment takes {self._size}, not {_size_of(puzzle)}"
                raise PuzzleError(f"puzzle {number}: {cause}")
            if lost := holds.first_unsupported(puzzle):
                cause = f"the environment has no planes for {lost.words}"
                raise PuzzleError(f"puzzle {number}: {cause}")

    def background(self, puzzle: Puzzle) -> NDArray[np.uint8]:
        """Return the planes with all that stays the same through an episode."""
        planes, index = np.zeros(self.shape, dtype=np.uint8), self._index
        planes[:2] = puzzle.board.wall_planes()[:2]
        numbers = {name: number for number, name in enumerate(puzzle.robots)}
        for name, cell in [(puzzle.lead, puzzle.target), *puzzle.also.items()]:
            planes[index["vortex" if name is None else f"target {numbers[name]}"], *cell] = 1
        for row, column, slant, name in puzzle.diagonals:
            planes[index[f"diagonal {slant}"], row, column] = 1
            if name in numbers:
                planes[index[f"passes {numbers[name]}"], row, column] = 1
        return planes

    def add_robots(
        self,
        planes: NDArray[np.uint8],
        robots: NDArray[np.int32],
        axes: NDArray[np.uint8],
        headings: NDArray[np.int8],
    ) -> None:
        """Mark the robots on each row's background, with what the rules remember of them."""
        flat, cells, index = planes.reshape(-1), self.shape[1] * self.shape[2], self._index
        places = np.arange(0, flat.size, len(self.names) * cells)[:, None] + robots
        flat[places + (index["robot 0"] + np.arange(self.robots)) * cells] = 1
        if "moved vertically" in index:
            flat[places + index["moved horizontally"] * cells] = axes & AXES["left"] != 0
            flat[places + index["moved vertically"] * cells] = axes & AXES["up"] != 0
        if "heading up" in index:
            places += (index["heading up"] + headings.astype(np.intp)) * cells
            flat[places[headings != NO_HEADING]] = 1


def picture(puzzle: Puzzle) -> NDArray[np.uint8]:
    """Paint a position as RGB pixels. A robot is a disc, and a target a frame of its colour."""
    height, width, scene = puzzle.height, puzzle.width, Scene(puzzle)
    side = min(max(_PICTURE_SIDE // max(width, height), _SMALLEST_CELL), _LARGEST_CELL)
    # Within a cell, x and y run from -1 to 1. A shape is a mask of the cell's pixels.
    x, y = np.meshgrid(*[np.linspace(-1, 1, side)] * 2)
    reach = np.maximum(abs(x), abs(y))
    shapes = {
        "robot": np.hypot(x, y) < 0.58,
        "target": (reach > 0.5) & (reach < 0.8),
        "further target": (reach > 0.66) & (reach < 0.8),
        "/": abs(x + y) < 0.2,
        "\\": abs(x - y) < 0.2,
    }
    edges = {"up": y < -0.87, "right": x > 0.87, "down": y > 0.87, "left": x < -0.87}

    grid = np.frombuffer(puzzle.board.cells, dtype=np.uint8).reshape(height, width, 1, 1)
    cells = np.full((height, width, side, side, 3), _rgb(FLOOR), dtype=np.uint8)
    cells[:, :, reach == 1] = _rgb(_GRID_LINE)
    for direction, edge in edges.items():
        cells[(grid & SIDES[direction] > 0) & edge] = _rgb(INK)
    cells[grid[..., 0, 0] & BLOCK > 0] = _rgb(BLOCK_FILL)
    for mark in (*scene.diagonals, *scene.goals, *scene.robots):
        shape = shapes[mark.shape if mark.kind == "diagonal" and mark.shape else mark.kind]
        cells[mark.cell][shape] = _rgb(mark.style.colour.fill if mark.style else INK)
    return cells.swapaxes(1, 2).reshape(height * side, width * side, 3)


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def _size_of(puzzle: Puzzle) -> str:
    return f"{counted(len(puzzle.robots), 'robot')} on {puzzle.width} x {puzzle.height}"
