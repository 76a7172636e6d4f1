"""Grading a file of answers on game deals, as a model might give them."""

import json
import sys
from random import Random

from ricochet_solver import Puzzle, dumps, generate, solve, verify

from .processes import SCRATCH, best_of, run
from .race import COMMAND

COUNT = 10_000


def grading(seed: str, rounds: int) -> dict[str, float]:
    """The whole command on all cores. Every verdict has to be that of a single call."""
    rng, puzzles = Random(seed), list(generate(count=COUNT, seed=seed, rule="turn"))
    answers = [_answer(puzzle, rng) for puzzle in puzzles]
    deals, file = SCRATCH / "deals.jsonl", SCRATCH / "answers.jsonl"
    deals.write_text("".join(f"{dumps(puzzle)}\n" for puzzle in puzzles))
    file.write_text("".join(f"{json.dumps({'answer': answer})}\n" for answer in answers))
    (best,) = best_of(rounds, lambda: run([*COMMAND, "verify", str(deals), "--answers", str(file)]))
    if best.lines != [verify(*pair).message for pair in zip(puzzles, answers, strict=True)]:
        sys.exit("verify --answers and verify disagree")
    return {f"{COUNT:,} answers graded: seconds": best.seconds}


def _answer(puzzle: Puzzle, rng: Random) -> str:
    """Some reasoning, and then moves that are shortest, changed, cut short or no moves at all."""
    moves = [f"{move.robot} {move.direction}" for move in solve(puzzle).moves or ()]
    slip = f"{rng.choice(list(puzzle.robots))} {rng.choice(['up', 'right', 'down', 'left'])}"
    moves = rng.choice([moves] * 3 + [[slip, *moves], moves[:-1], ["NO SOLUTION"], ["no idea?"]])
    numbered = "\n".join(f"{number}. {move.title()}" for number, move in enumerate(moves, 1))
    text = rng.choice([", ".join(moves), numbered]) if len(moves) > 1 else "".join(moves)
    return f"{'Perhaps red can stop against blue. ' * 60}\n<answer>{text}</answer>"
