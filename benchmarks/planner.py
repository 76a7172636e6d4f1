"""Time the search by groups beside an optimal planner, on tasks of IPC 2023.

    python -m benchmarks.planner p15,p20 COMMAND...

The command has {domain} and {problem} in place of the files. It has to limit its own time, and
print "Plan cost: N" as Fast Downward does. Both times are processor time for the whole command.
"""

import resource
import subprocess
import sys

from .processes import SCRATCH
from .race import COMMAND
from .sets import IPC, known


def _timed(command: list[str]) -> tuple[str, float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(command, cwd=SCRATCH, capture_output=True, text=True).stdout
    return output, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(tasks: str, *command: str) -> None:
    for task in tasks.split(","):
        files = {"domain": IPC / "domain.pddl", "problem": IPC / f"{task}.pddl"}
        (length,) = known(task, files["problem"]).answers
        options = ["solve", "--jobs", "1", "--engine", "groups", str(files["problem"])]
        answer, ours = _timed([*COMMAND, *options])
        log, theirs = _timed([word.format_map(files) for word in command])
        has_plan = "Plan cost: " in log
        if answer != f"{length}\n" or (has_plan and f"Plan cost: {length}\n" not in log):
            sys.exit(f"a wrong length for {task}")
        outcome = "solved it in" if has_plan else "had no plan after"
        print(f"{task}, {length} moves: {ours:.2f} s; the planner {outcome} {theirs:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
