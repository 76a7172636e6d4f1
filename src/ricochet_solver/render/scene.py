"""What a drawing shows: its marks, their colours and letters, the moves, and the caption's words.

The terminal, the SVG and the page paint from this description, so that they agree.
"""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from ..formats.names import robot_letters
from ..formats.results import write_name
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import counted, listed, printable
from ..model.features import Supports
from ..model.names import COLOUR_LETTERS, SHAPES, VORTEX, robot_for, robot_meant
from ..model.puzzle import Puzzle
from ..model.result import GAVE_UP, STATUS_WORDS, Move, Result
from ..model.round import Round, slides_of
from ..model.tiles import tiled_diagonals
from ..photo.reading import CHIP, Doubt

PAPER, FLOOR, INK, GREY, BLOCK_FILL = "#fff", "#faf8f3", "#22262c", "#69717c", "#5b626c"
_SUPPORTS = Supports("walls oblong covered vortex limit turn diagonals no-rebound also")
_TILE_NAME_CELLS = ((7, 7), (7, 8), (8, 8), (8, 7))  # Clockwise from the north-west.
_MOST_LISTED = 24  # The number of marks that a key names one by one.
_MOST_ACCENTS = 3  # More on one letter would tower over the lines above.


class Colour(NamedTuple):
    """A colour's shades for areas and for lines, in SVG and among a terminal's 256 colours."""

    fill: str
    line: str  # Dark enough for a thin line on white paper.
    xterm_fill: int
    xterm_line: int  # A mid-tone, which shows on dark and on light terminals.
    is_light: bool = False  # A letter on the fill has to be dark.


GAME_COLOURS = {
    "red": Colour("#d92d2d", "#d02626", 160, 196),
    "green": Colour("#1c8c46", "#188240", 28, 34),
    "blue": Colour("#1f66d6", "#1f66d6", 27, 33),
    "yellow": Colour("#f9c823", "#c08a00", 220, 136, is_light=True),
    "silver": Colour("#c6cbd2", "#737b86", 251, 246, is_light=True),
    "black": Colour("#22262c", "#22262c", 236, 242),
}
_COLOURS = GAME_COLOURS | {
    "purple": Colour("#8a45c8", "#8a45c8", 93, 135),
    "teal": Colour("#45cbd6", "#0c919e", 44, 37, is_light=True),
    "orange": Colour("#ff9640", "#e0680b", 208, 208, is_light=True),
    "pink": Colour("#f79ac8", "#d6479a", 212, 205, is_light=True),
}
# The colours for further robots, each as its fill and its line in a terminal's colour cube.
_CUBE_SHADES = [
    *[(94, 94), (154, 70), (19, 62), (201, 164), (88, 124), (117, 32), (100, 100), (183, 98)],
    *[(23, 30), (216, 173), (54, 91), (121, 35), (125, 161), (229, 142), (60, 60), (46, 64)],
    *[(130, 166), (159, 66), (22, 65), (210, 167), (24, 31), (180, 137), (96, 96), (105, 63)],
]


def _cube_colour(fill: int, line: int) -> Colour:
    """Return the colour with these two of a terminal's colours, in SVG too."""
    cube = list(product((0, 95, 135, 175, 215, 255), repeat=3))  # Its first colour is number 16.
    red, green, blue = cube[fill - 16]
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 140
    svg_fill, svg_line = ("#" + bytes(cube[it - 16]).hex() for it in (fill, line))
    return Colour(svg_fill, svg_line, fill, line, is_light)


_SPARE_COLOURS = [colour for name, colour in _COLOURS.items() if name not in ("silver", "black")]
_SPARE_COLOURS += [_cube_colour(*shades) for shades in _CUBE_SHADES]


class RobotStyle(NamedTuple):
    """How one robot is drawn. No two robots of a puzzle share a letter or a colour."""

    name: str  # Safe to print, and fit for a sentence: "red", "robot 1".
    letter: str  # Typed moves may use it for the robot.
    colour: Colour

    @property
    def symbol(self) -> str:
        """What is written on it where two characters fit: a number such as 12, or its letter."""
        is_number = len(self.name) == 2 and self.name.isascii() and self.name.isdigit()
        return self.name if is_number else self.letter


Styles = Mapping[str, RobotStyle]
GAME_STYLES = {
    name: RobotStyle(name, COLOUR_LETTERS[name], colour) for name, colour in GAME_COLOURS.items()
}


class Mark(NamedTuple):
    """Something drawn on a cell. A "printed" mark is a printed target that is not in play."""

    kind: Literal["robot", "target", "further target", "printed", "diagonal"]
    cell: Cell
    style: RobotStyle | None  # Of the robot that it is, is for, or lets through.
    label: str  # What the key calls it.
    shape: str | None = None  # One of SHAPES, VORTEX, or a diagonal's slant.
    printed_name: str = ""
    is_standard: bool = True  # Its colour and shape say all that its printed name does.


class Path(NamedTuple):
    """A numbered move. Its ``stretches`` are its straight parts, each as if it were a move."""

    number: int
    move: Move
    style: RobotStyle
    stretches: list[Move]
    is_faded: bool  # The player made it, and a search's moves follow.


class Scene:
    """A puzzle, the moves that were ``played`` on it, and the ``result`` of a search from there.

    ``title``, ``goal`` and ``tiles`` are the caption's sentences, and may be empty. Each of the
    ``sections`` is a heading with its moves. Only a result's moves are ever called shortest.
    The cells that a photo's ``doubts`` are about are listed in ``doubted``.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        result: Result | None = None,
        played: Round | None = None,
        doubts: Sequence[Doubt] = (),
    ) -> None:
        _SUPPORTS.check(puzzle, "a drawing")
        self.puzzle = puzzle
        self.styles = styles = robot_styles(puzzle.robots, write_name)
        self.robots = [
            Mark("robot", cell, styles[name], styles[name].name)
            for name, cell in puzzle.robots.items()
        ]
        self.goals, self.printed = _target_marks(puzzle, styles)
        passers = passer_styles(styles)
        self.diagonals = [
            diagonal_mark((row, column), slant, passers.get(robot or ""))
            for row, column, slant, robot in puzzle.diagonals
        ]
        self.tile_names = dict(zip(_TILE_NAME_CELLS, puzzle.board.tiles or (), strict=False))
        self.title = shortened(puzzle.name or "", 48).strip()
        self.goal = _goal_sentence(puzzle, styles)
        if doubts:
            self.goal += f" The photo leaves doubts, marked ?: {'; '.join(map(str, doubts))}."
        self.doubted = [cell for doubt in doubts for cell in doubt.cells]
        self.doubted += [puzzle.target for doubt in doubts if doubt.subject == CHIP]
        self.tiles = _tiles_sentence(puzzle.board)

        own = played.moves if played else []
        moves = [*own, *((result and (result.moves or result.best)) or ())]
        self.paths: list[Path] = []
        for i, (move, slide) in enumerate(zip(moves, slides_of(puzzle, moves), strict=True)):
            stretches = [Move(move.robot, *stretch) for stretch in slide.stretches] or [move]
            is_faded = i < len(own) < len(moves)
            self.paths.append(Path(i + 1, move, styles[move.robot], stretches, is_faded))

        self.sections: list[tuple[str, list[Path]]] = []
        if played:
            self.sections.append((_verdict(played, styles), self.paths[: len(own)]))
        if result and not played:
            self.sections.append((_outcome(result), self.paths))
        elif result and played and played.fault():
            self.sections.append((_continuation(result, len(own)), self.paths[len(own) :]))

    def board_key(self, visible: Container[Mark]) -> list[tuple[Mark | None, str]]:
        """List the key's entries for what is printed on the board, each as a mark and its words.

        They say who passes the diagonals, and place whatever is not ``visible`` or not standard.
        """
        examples = {mark.style: mark for mark in self.diagonals}.values()
        entries: list[tuple[Mark | None, str]] = [(mark, mark.label) for mark in examples]
        unclear = [
            (mark, f"{mark.printed_name} at {place(mark.cell)}".lstrip())
            for mark in (*self.diagonals, *self.printed)
            if not (mark.is_standard and mark in visible)
        ]
        entries += unclear[:_MOST_LISTED]
        if len(unclear) > _MOST_LISTED:
            entries.append((None, f"and {len(unclear) - _MOST_LISTED} more"))
        return entries


def robot_styles(robots: Iterable[str], spell: Callable[[str], str] = str) -> Styles:
    """Give each robot a style, by its name and in the same order. ``spell`` writes a name."""
    names = list(robots)
    colours: dict[str, Colour] = {}
    for name in sorted(names, key=lambda name: name.lower() not in _COLOURS):
        choices = _COLOURS.get(name.lower()), *_SPARE_COLOURS
        colours[name] = next(it for it in choices if it and it not in colours.values())
    letters = robot_letters(names)
    return {
        name: RobotStyle(
            ("robot " if len(name) == 1 else "") + shortened(spell(name), 20),
            letters[name],
            colours[name],
        )
        for name in names
    }


def passer_styles(styles: Styles) -> Styles:
    """Add the styles of the game's absent robots, which a diagonal may name.

    One is left out if a robot that is there has its letter or colour, and so would seem to pass.
    """
    taken = {part for style in styles.values() for part in (style.letter, style.colour)}
    absent = {name: it for name, it in GAME_STYLES.items() if not {it.letter, it.colour} & taken}
    return {**absent, **styles}


def diagonal_mark(cell: Cell, slant: str, passer: RobotStyle | None) -> Mark:
    """Describe a diagonal that lets the robot of this style through."""
    return Mark(
        "diagonal", cell, passer, f"{passer.name} passes" if passer else "all bounce", slant
    )


def printed_mark(name: str, cell: Cell, styles: Styles) -> Mark:
    """Describe a printed target. Its first word may be a robot or a colour, and any a shape."""
    first, *rest = name.lower().split()
    if rest and rest[-1].isdigit():  # A board may have a tile twice: "red circle 2".
        rest.pop()
    label = shortened(name, 24)
    if first == VORTEX:
        return Mark("printed", cell, None, label, VORTEX, label, not rest)
    style = styles.get(robot_meant(name.split()[0], styles)) or GAME_STYLES.get(first)
    shape = next((word for word in (*rest, first) if word in SHAPES), None)
    is_standard = first in GAME_STYLES and rest == [shape]
    return Mark("printed", cell, style, label, shape, label, is_standard)


def _target_marks(puzzle: Puzzle, styles: Styles) -> tuple[list[Mark], list[Mark]]:
    """Return the targets in play, the lead's first, and the printed targets that are not."""
    printed = {name: printed_mark(name, at, styles) for name, at in puzzle.board.targets.items()}
    goals: list[Mark] = []
    for robot, cell in [(puzzle.lead, puzzle.target), *puzzle.also.items()]:
        if robot is None:
            goal = Mark("target", cell, None, "vortex")
        elif robot == puzzle.lead:
            goal = Mark("target", cell, styles[robot], "target")
        else:
            goal = Mark("further target", cell, styles[robot], f"target of {styles[robot].name}")
        for name, mark in printed.items():
            if mark.cell == cell and robot_for(name, styles) == robot:
                label = f"{goal.label}: {mark.label}" if robot else goal.label
                goal = goal._replace(label=label, shape=mark.shape, printed_name=mark.label)
                del printed[name]
                break
        goals.append(goal)
    return goals, list(printed.values())


def _goal_sentence(puzzle: Puzzle, styles: Styles) -> str:
    """Write, say, ``Get red to the target at (3, 1) and blue to (0, 0) in at most 10 moves.``"""
    lead = puzzle.lead and styles[puzzle.lead].name
    first = f"{lead} to the target" if lead else "any robot to the vortex"
    goals = [f"{first} at {place(puzzle.target)}"]
    goals += [f"{styles[robot].name} to {place(cell)}" for robot, cell in puzzle.also.items()]
    text = f"Get {listed(goals)}"
    if puzzle.limit is not None:
        text += f" in at most {counted(puzzle.limit, 'move')}"
    if puzzle.rule == "turn":
        who = lead or "the one on the vortex"
        text += f", {who} turning at least once" if puzzle.also else ", turning at least once"
    return text + ("." if puzzle.rebound else ", with no rebounds.")


def _tiles_sentence(board: Board) -> str:
    if not board.tiles:
        return ""
    missing = {it[:2] for it in tiled_diagonals(board.tiles)} - {it[:2] for it in board.diagonals}
    ending = ", without their diagonals." if missing else "."
    return f"Tiles {listed(board.tiles)}, clockwise from the top left{ending}"


def _verdict(played: Round, styles: Styles) -> str:
    """Say whether a player's moves solve the puzzle."""
    if fault := played.fault(lambda robot: styles[robot].name.removeprefix("robot "), place):
        return f"Not solved: {fault}"
    return f"Solved in {counted(len(played.moves), 'move')}, as played"


def _outcome(result: Result) -> str:
    """Say what a search from the start found."""
    if result.length is not None:
        return f"Solved in {counted(result.length, 'move')}"
    if result.upper_bound is not None:
        bounds = f"the shortest has {result.lower_bound} to {result.upper_bound} moves"
        return f"GAVE UP ({bounds}). The best that was found"
    status, none = (
        STATUS_WORDS[result.status],
        "no solution" if result.status == GAVE_UP else "none",
    )
    if result.lower_bound:
        return f"{status} ({none} is shorter than {counted(result.lower_bound, 'move')})"
    return status


def _continuation(result: Result, played: int) -> str:
    """Say what a search found after so many moves were played."""
    if result.length is None:
        return f"From there: {_outcome(result)}"
    rest = counted(result.length, "move")
    return f"Shortest way from there: {rest}, {played + result.length} in all"


def place(cell: Cell) -> str:
    """Write a cell as ``(row, column)``."""
    return f"({cell[0]}, {cell[1]})"


def words_of(text: str) -> list[str]:
    """Split text wherever a line may break. A cell such as ``(3, 1)`` stays whole."""
    return re.findall(r"\(\d+, \S+|\S+", text)


def text_width(text: str) -> int:
    """Count the terminal columns of printable text: none for an accent, two for a wide letter."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me")
    )


def shortened(name: str, columns: int) -> str:
    """Cut a name to so many columns, and escape what a terminal or XML would not print."""
    most_chars = 2 * columns  # Accents take no columns, so they need a bound of their own.
    text = printable(name[: most_chars + 1])
    pile = "".join(str(text_width(char)) for char in text).find("0" * (_MOST_ACCENTS + 1))
    if pile >= 0:
        most_chars = min(most_chars, pile + _MOST_ACCENTS)
    if len(text) <= most_chars and text_width(text) <= columns:
        return text
    text = text[:most_chars]
    while text_width(text) >= columns:
        text = text[:-1]
    return text + "…"
