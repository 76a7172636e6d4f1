"""What was read from a photo, the doubts about it, and how options settle them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import PuzzleError
from ..model.names import COLOURS, printed_target, robot_meant
from ..model.puzzle import Draft, Puzzle
from ..model.tiles import SIDE

CHIP = "chip"
_MOST_NAMED = 4  # A message lists so many of a doubt's readings.


@dataclass(frozen=True)
class Doubt:
    """A robot or the `CHIP`, and each way to read it, the likeliest first.

    A reading is a robot's cell or a target's name, or ``None`` if there is no such piece. A robot
    that was not found has no readings, as it may be anywhere.
    """

    subject: str
    readings: tuple[Any, ...]

    @property
    def cells(self) -> list[Cell]:
        """The cells that the robot may be on."""
        return [] if self.subject == CHIP else [cell for cell in self.readings if cell]

    @property
    def changes_count(self) -> bool:
        """Whether it leaves open how many robots there are."""
        return self.subject != CHIP and (not self.readings or None in self.readings)

    def __str__(self) -> str:
        if not self.readings:
            return f"found no {self.subject} robot"
        named = [_spelled(it) for it in self.readings if it]
        more = f" or {len(named) - _MOST_NAMED} more" * (len(named) > _MOST_NAMED)
        choices = " or ".join(named[:_MOST_NAMED]) + more
        if self.subject == CHIP:
            return f"unsure whether the chip on the centre block is {choices}"
        return f"unsure whether {self.subject} is on {choices}"

    def remedy(self) -> str:
        """Spell the options that settle it."""
        if self.subject == CHIP:
            return f'--target "{self.readings[0]}", or the right target'
        places = [*map(_spelled, self.cells[:2])] or ["ROW,COL"]
        places += ["none"] * self.changes_count
        return " or ".join(f"--robot {self.subject}@{place}" for place in places)


@dataclass(frozen=True)
class Reading:
    """A photo's board. With a ``refusal`` it has only the size, and the best corners to offer.

    ``robots`` and ``chip`` are the likeliest reading, and ``doubts`` has the others.
    """

    size: tuple[int, int]  # The upright picture's width and height.
    corners: tuple[tuple[float, float], ...]  # As (x, y), clockwise from that of cell [0, 0].
    refusal: str | None = None
    tiles: tuple[str, ...] = ()  # Clockwise from the north-west.
    robots: Mapping[str, Cell] = field(default_factory=dict)
    chip: str | None = None  # The name of the target on the centre block.
    doubts: tuple[Doubt, ...] = ()
    straightened: bytes = field(default=b"", repr=False)  # A JPEG of just the 16 x 16 cells.

    def summary(self) -> str:
        """Say what was read, with the robots and the chip spelled as the options take them."""
        robots = " ".join(f"{name}@{_spelled(cell)}" for name, cell in self.robots.items())
        chip = f"chip {self.chip}" if self.chip else "no chip"
        return (
            f"tiles {' '.join(self.tiles)}; {f'robots {robots}' if robots else 'no robots'}; {chip}"
        )


class PhotoDraft(Draft):
    """A reading on its way to being a puzzle, which `finish` refuses while a doubt is open.

    A doubted robot or target has its `Doubt` in ``fields``, where an option replaces it like any
    other value. A caller that deals with doubts itself says which to let through in ``allows``,
    and then finds them in ``doubts``.
    """

    def __init__(self, reading: Reading) -> None:
        if reading.refusal:
            raise PuzzleError(reading.refusal)
        read = {**reading.robots, **{doubt.subject: doubt for doubt in reading.doubts}}
        robots = {name: read[name] for name in COLOURS if name in read}
        super().__init__(Board(SIDE, SIDE, tiles=reading.tiles), None, robots=robots, rule="turn")
        self.reading = reading
        self.allows: Callable[[Doubt], bool] = lambda doubt: False
        self.doubts: list[Doubt] = []
        if reading.chip and reading.chip in self.board.targets:
            target, lead = printed_target(self.board, reading.chip)
            self.fields |= {"target": read.get(CHIP, target), "lead": lead}

    def take_likeliest(self) -> None:
        """Move each open doubt to ``doubts``, and put its likeliest reading in ``fields``."""
        robots, target = self.fields["robots"], self.fields["target"]
        unsure = [value for value in robots.values() if isinstance(value, Doubt)]
        given = [value for value in robots.values() if not isinstance(value, Doubt)]
        for doubt in unsure:
            # An option may have put another robot on one of its cells.
            left = Doubt(doubt.subject, tuple(it for it in doubt.readings if it not in given))
            taken = [*robots.values()]
            robots[doubt.subject] = next((it for it in left.readings if it not in taken), None)
            if robots[doubt.subject] is None:
                del robots[doubt.subject]
            if len(left.readings) != 1:
                self.doubts.append(left)
        if isinstance(target, Doubt):
            self.fields["target"] = self.board.targets[target.readings[0]]
            self.doubts.append(target)

    def finish(self) -> Puzzle:
        """Return the puzzle, or raise an error that says what the photo lacks or leaves open."""
        self.take_likeliest()
        if cause := self._lack():
            self.missing = PuzzleError(cause)
        elif stopping := [doubt for doubt in self.doubts if not self.allows(doubt)]:
            self.missing = doubt_error(stopping)
        else:
            return super().finish()
        raise self.missing

    def _lack(self) -> str | None:
        robots, lead, chip = self.fields["robots"], self.fields["lead"], self.reading.chip
        if not robots:
            return "found no robots in the photo: place each, as with --robot red@ROW,COL"
        if self.fields["target"] is None and chip:
            return f"the chip's {chip} is not printed just once on these tiles: give --target"
        if self.fields["target"] is None:
            return "found no chip on the centre block: give the target, as with --target vortex"
        if lead in COLOURS and lead not in robots:
            return (
                f"the target is {lead}, but that robot was not found: give --robot {lead}@ROW,COL"
            )
        return None


def doubt_error(doubts: Iterable[Doubt]) -> PuzzleError:
    """Make the error that names these doubts, and the options that settle them."""
    return PuzzleError("; ".join(f"{doubt}: give {doubt.remedy()}" for doubt in doubts))


def readings_of(puzzle: Puzzle, doubts: list[Doubt]) -> Iterator[Puzzle]:
    """Yield the puzzle of each way to read the doubts. One that is no puzzle is an error."""
    for choices in product(*(doubt.readings for doubt in doubts)):
        chosen = {doubt.subject: it for doubt, it in zip(doubts, choices, strict=True)}
        changes: dict[str, Any] = {}
        if CHIP in chosen:
            changes["target"], lead = printed_target(puzzle.board, chosen.pop(CHIP) or "")
            changes["lead"] = lead and robot_meant(lead, puzzle.robots)
        robots = {name: cell for name, cell in {**puzzle.robots, **chosen}.items() if cell}
        if len(set(robots.values())) == len(robots):
            yield puzzle.replace(robots=robots, **changes)


def _spelled(reading: Cell | str) -> str:
    return reading if isinstance(reading, str) else f"{reading[0]},{reading[1]}"
