"""Time the search by groups beside an optimal planner, on the largest IPC 2023 tasks.

    python -m benchmarks.planner SECONDS COMMAND...

The command has {domain} and {problem} in place of the files, and prints "Plan cost: N", as Fast
Downward does. It is stopped after that many seconds on each task.
"""

import re
import subprocess
import sys
from time import perf_counter

from ricochet_solver import load

from .processes import SCRATCH, run
from .race import COMMAND
from .sets import IPC, known, read_answers

_TASKS = 4


def main(seconds: str, *command: str) -> None:
    widths = {path: next(iter(load(path))).width for path in sorted(IPC.glob("p*.pddl"))}
    for path in sorted(widths, key=widths.__getitem__)[-_TASKS:]:
        (length,) = known(path.stem, path).answers
        ours = run([*COMMAND, "solve", "--jobs", "1", "--engine", "groups", str(path)])
        words = [word.format(domain=IPC / "domain.pddl", problem=path) for word in command]
        began = perf_counter()
        theirs = subprocess.run(
            ["timeout", seconds, *words], cwd=SCRATCH, capture_output=True, text=True
        )
        costs = [int(cost) for cost in re.findall(r"Plan cost: (\d+)", theirs.stdout)]
        if read_answers(ours.lines) != [length] or costs not in ([], [length]):
            sys.exit(f"a wrong length for {path.name}")
        print(
            f"{path.stem}, {widths[path]} x {widths[path]}, {length} moves: {ours.seconds:.2f} s;"
            f" the planner {'solved it in' if costs else 'had no plan after'}"
            f" {perf_counter() - began:.1f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
