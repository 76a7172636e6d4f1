"""New puzzles of the kinds that are slow, chosen with no regard to what the bounds can do."""

import math
from itertools import count
from random import Random

from ricochet_solver import Puzzle, dumps, engines, generate, survey
from ricochet_solver.engines.task import FOUND
from ricochet_solver.solve import Problem

from .processes import SCRATCH, built, run
from .sets import Set, read_answers, written

# Side, robots, and whether the target is in the open.
_WIDE = [(20, 4, True), (24, 5, True), (32, 4, True), (32, 5, True), (48, 4, False)]
_WIDE += [(64, 4, False), (64, 5, False), (128, 3, False), (128, 4, False)]
_FEWEST_STATES, _MOST_STATES = 2_000_000, 8_000_000


def wide(seed: str) -> Set:
    """Large boards on which a search by rook distance alone, which gives the answers, is long."""
    assert engines.core is not None
    searcher, puzzles, answers = engines.core.Searcher(), [], []
    searcher.tune(endgame2_cost=math.inf)
    searcher.limit(math.inf, 2 << 30, True, None)
    for side, robots, is_open in _WIDE * 2:
        for attempt in count():
            name = f"{seed} {len(puzzles)} {attempt}"
            (puzzle,) = generate(board="walls", size=(side, side), robots=robots, seed=name)
            puzzle = _in_the_open(puzzle, name) if is_open else puzzle
            task = Problem(puzzle, "layered").task._replace(max_states=_MOST_STATES)
            outcome = searcher.solve(task, 1)
            if outcome.status == FOUND and outcome.states >= _FEWEST_STATES and puzzle.lead:
                break
        puzzles.append(puzzle)
        answers.append(outcome.bound)
    return written("fresh-wide", puzzles, answers)


def deep(seed: str) -> Set:
    """The hardest start for a target in the open, on game boards. Surveys give the answers."""
    deals = generate(count=20, seed=seed)  # their times differ a hundredfold
    surveys = (survey(_in_the_open(deal, f"{seed} {i}")) for i, deal in enumerate(deals))
    hardest = [(found.sample(found.longest, 1, seed)[0], found.longest) for found in surveys]
    return written("fresh-deep", *map(list, zip(*hardest, strict=True)))


def contest(seed: str) -> Set:
    """Cases of the largest size. The baseline gives the answers."""
    path = SCRATCH / "fresh-contest.txt"
    deals = generate(count=1000, board="contest", seed=seed)
    path.write_text("".join(dumps(deal.replace(limit=10), "contest") + "\n" for deal in deals))
    answers = read_answers(run([built("baselines/textbook.c")], path).lines)
    return Set("fresh-contest", [path], answers, contest=True, whole_command=True)


def _in_the_open(puzzle: Puzzle, seed: str) -> Puzzle:
    cells = [
        divmod(cell, puzzle.width) for cell, sides in enumerate(puzzle.board.cells) if not sides
    ]
    return puzzle.replace(target=Random(seed).choice(cells), lead=next(iter(puzzle.robots)))
