"""What was read from a photo, and how to tell a person so."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import PuzzleError
from ..model.names import COLOURS, printed_target
from ..model.puzzle import Draft, Puzzle
from ..model.tiles import SIDE

CONFIDENT = 0.5  # Anything with less confidence is named to the user.


@dataclass(frozen=True)
class Robot:
    """Where a robot stands, and how sure that is, from 0 to 1."""

    cell: Cell
    confidence: float


@dataclass(frozen=True)
class Chip:
    """The name of the target on the centre block, and how sure that is, from 0 to 1."""

    name: str
    confidence: float


@dataclass(frozen=True)
class Reading:
    """A photo's board. With a ``refusal`` it has only the size, and the best corners to offer."""

    size: tuple[int, int]  # The upright picture's width and height.
    corners: tuple[tuple[float, float], ...]  # As (x, y), clockwise from that of cell [0, 0].
    refusal: str | None = None
    tiles: tuple[str, ...] = ()  # Clockwise from the north-west.
    robots: Mapping[str, Robot] = field(default_factory=dict)
    chip: Chip | None = None
    straightened: bytes = field(default=b"", repr=False)  # A JPEG of just the 16 x 16 cells.

    def summary(self) -> str:
        """Say what was read, with the robots and the chip spelled as the options take them."""
        robots = " ".join(_spelled(name, robot) for name, robot in self.robots.items())
        chip = f"chip {self.chip.name}" if self.chip else "no chip"
        return (
            f"tiles {' '.join(self.tiles)}; {f'robots {robots}' if robots else 'no robots'}; {chip}"
        )

    def doubts(self, settled: Collection[str] = ()) -> list[str]:
        """List what a person should check, except the ``settled`` robots or ``"target"``."""
        doubts = {}
        for name in COLOURS:
            robot, remedy = self.robots.get(name), f"--robot {name}@ROW,COL"
            if robot and robot.confidence < CONFIDENT:
                doubts[name] = f"unsure of {_spelled(name, robot)}: if it is wrong, give {remedy}"
            elif not robot and self.robots and name != "silver":
                doubts[name] = f"found no {name} robot: if there is one, give {remedy}"
        if self.chip and self.chip.confidence < CONFIDENT:
            doubts["target"] = f"unsure of the chip {self.chip.name}: if it is wrong, give --target"
        return [doubt for name, doubt in doubts.items() if name not in settled]


class PhotoDraft(Draft):
    """A reading on its way to being a puzzle. Whoever finishes it must pass on its doubts."""

    def __init__(self, reading: Reading) -> None:
        if reading.refusal:
            raise PuzzleError(reading.refusal)
        robots = {name: robot.cell for name, robot in reading.robots.items()}
        super().__init__(Board(SIDE, SIDE, tiles=reading.tiles), None, robots=robots, rule="turn")
        self.reading = reading
        if reading.chip and reading.chip.name in self.board.targets:
            target, lead = printed_target(self.board, reading.chip.name)
            self.fields |= {"target": target, "lead": lead}

    def finish(self) -> Puzzle:
        """Return the puzzle, or raise an error that says what the photo lacks."""
        robots, lead, chip = self.fields["robots"], self.fields["lead"], self.reading.chip
        if not robots:
            cause = "found no robots in the photo: place each, as with --robot red@ROW,COL"
        elif self.fields["target"] is None and chip:
            cause = f"the chip's {chip.name} is not printed just once on these tiles: give --target"
        elif self.fields["target"] is None:
            cause = "found no chip on the centre block: give the target, as with --target vortex"
        elif lead in COLOURS and lead not in robots:
            cause = (
                f"the target is {lead}, but that robot was not found: give --robot {lead}@ROW,COL"
            )
        else:
            return super().finish()
        self.missing = PuzzleError(cause)
        raise self.missing


def _spelled(name: str, robot: Robot) -> str:
    return f"{name}@{robot.cell[0]},{robot.cell[1]}"
