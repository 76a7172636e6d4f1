"""The sets of puzzles, each with its answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ricochet_solver import Puzzle, dumps, generate, load

from .processes import HERE, SCRATCH, built, run

CASES = HERE.parent / "tests" / "cases"
IPC = HERE.parent.parent / "shared" / "cases" / "outside" / "ipc-2023"


@dataclass
class Set:
    """An answer is a length, or -1 for none."""

    name: str
    files: list[Path]
    answers: list[int]
    contest: bool = False  # contest programs can read it
    whole_command: bool = False  # time the processes, not the solves within them
    for_peers: bool = True  # the big fresh sets would take some of them minutes

    def puzzles(self) -> list[Puzzle]:
        return [puzzle for file in self.files for puzzle in load(file)]

    def fits_protocol(self) -> bool:
        """Whether the line protocol can say all of it. No limit may hide a solution."""
        return -1 not in self.answers and all(
            puzzle.lead is not None and puzzle.rule == "plain" for puzzle in self.puzzles()
        )


def read_answers(lines: list[str]) -> list[int]:
    """Lengths from a program's output. Anything else becomes -2, which equals no answer."""
    words = [
        "-1" if line.strip() == "NO SOLUTION" else "".join(line.split()[:1]).rstrip(":")
        for line in lines
    ]
    return [int(word) if word.lstrip("-").isdigit() else -2 for word in words]


def protocol_file(name: str, puzzles: list[Puzzle]) -> Path:
    """The puzzles in the line protocol that baselines/layered.cpp describes."""
    path = SCRATCH / f"{name}.lines"
    with path.open("w") as file:
        for puzzle in puzzles:
            robots = sorted(puzzle.robots, key=lambda robot: robot != puzzle.lead)
            cells = [puzzle.target, *(puzzle.robots[robot] for robot in robots)]
            numbers = [row * puzzle.width + column for row, column in cells]
            walls = "".join(f"{cell & 15:x}" for cell in puzzle.board.cells)
            print(puzzle.width, puzzle.height, len(robots), *numbers, walls, file=file)
    return path


def known(name: str, *files: Path, contest: bool = False, whole_command: bool = False) -> Set:
    """Files with an .answers file beside each."""
    lines = [
        line for file in files for line in file.with_suffix(".answers").read_text().splitlines()
    ]
    return Set(name, list(files), read_answers(lines), contest, whole_command or contest)


def written(name: str, puzzles: list[Puzzle], answers: list[int], for_peers: bool = True) -> Set:
    path = SCRATCH / f"{name}.jsonl"
    path.write_text("".join(dumps(puzzle) + "\n" for puzzle in puzzles))
    return Set(name, [path], answers, for_peers=for_peers)


def fresh(name: str, seed: str, count: int, robots: int = 4, length: str = "1-30") -> Set:
    """New deals with no vortex. The baseline gives the answers."""
    deals = generate(count=2 * count + 8, seed=seed, robots=robots, length=length)
    puzzles = [
        puzzle for _, puzzle in zip(range(count), (d for d in deals if d.lead), strict=False)
    ]
    return written(name, puzzles, baseline_answers(puzzles), for_peers=count < 100)


def baseline_answers(puzzles: list[Puzzle]) -> list[int]:
    lines = protocol_file("baseline", puzzles)
    return read_answers(run([built("baselines/layered.cpp")], lines).lines)


def stored(name: str) -> Set:
    return known(name, CASES / "boards" / f"{name}.jsonl")


def _longest() -> Set:
    hard = stored("hard")
    index = hard.answers.index(max(hard.answers))
    return written("longest", [hard.puzzles()[index]], [hard.answers[index]])


SETS: dict[str, Callable[[str], Set]] = {
    "contest": lambda _: known("contest", CASES / "contest" / "full.txt", contest=True),
    "traps": lambda _: known("traps", CASES / "contest" / "traps.txt", contest=True),
    "hard": lambda _: stored("hard"),
    "longest": lambda _: _longest(),
    "long": lambda _: stored("long"),
    "game4": lambda _: stored("game4"),
    "game5": lambda _: stored("game5"),
    "fresh4": lambda seed: fresh("fresh4", seed, 2000),
    "fresh5": lambda seed: fresh("fresh5", seed, 1000, robots=5),
    "fresh-long": lambda seed: fresh("fresh-long", seed, 10, length="17-30"),
    "vortex": lambda _: stored("vortex"),
    "rules": lambda _: stored("rules"),
    "large": lambda _: stored("large"),
}
if IPC.is_dir():
    SETS["ipc"] = lambda _: known("ipc", *sorted(IPC.glob("p*.pddl")), whole_command=True)
