"""What diagonals, the rule against rebounds, further targets and distinct solutions cost."""

import sys
from functools import partial

from .processes import best_of, run
from .race import COMMAND
from .release import timed
from .sets import CASES, baseline_answers, known, written

_PLAIN = {"diagonals": {"diagonals": ()}, "rebound": {"rebound": True}}


def variants(seed: str, rounds: int) -> dict[str, float]:
    sets = {name: known(name, CASES / "boards" / f"{name}.jsonl") for name in (*_PLAIN, "several")}
    figures = {}
    for name, change in _PLAIN.items():
        puzzles = [puzzle.replace(**change) for puzzle in sets[name].puzzles()]
        answers = [
            min(
                baseline_answers(
                    [
                        puzzle.replace(lead=lead)
                        for lead in puzzle.robots
                        if puzzle.lead in (lead, None)
                    ]
                ),
                key=lambda length: (length < 0, length),
            )
            for puzzle in puzzles
        ]
        plain = written(f"{name}-plain", puzzles, answers)
        ruled, without = best_of(3 * rounds, partial(timed, sets[name]), partial(timed, plain))
        figures[f"{name}: seconds"] = ruled.seconds
        figures[f"{name}: time over the plain game"] = ruled.seconds / without.seconds
    figures["several: seconds"] = best_of(rounds, partial(timed, sets["several"]))[0].seconds
    listing = [*COMMAND, "solve", "--all", "--distinct", "--jobs", "1", "0765+42+2E21BD0F+93"]
    (distinct,) = best_of(rounds, partial(run, listing))
    if [line[:3] for line in distinct.lines] != ["24:"] * 12:
        sys.exit("the 24-move position has 12 kinds of solution")
    return figures | {"24 moves, --all --distinct: seconds": distinct.seconds}
