"""The npm package's size and speed: `python -m benchmarks.embed`, after `python dev.py embed`.

Each time is that of the first solve in a new process. The status is 1 for a wrong answer or a
missed target.
"""

import argparse
import json
import subprocess
import sys
from statistics import median

from .sets import CASES

PACKAGE = CASES.parent.parent / "dist" / "embed" / "js"
MOST_KILOBYTES, MOST_MILLISECONDS, MOST_TIMES_NATIVE = 400, 100, 3
# Each prints the length, and the wall and CPU seconds of the solve. Node.js adds those since
# before the import. Its CPU time includes the threads that compile the module.
IN_NODE = f"""
const clocks = () => [performance.now() / 1e3, Object.values(process.cpuUsage()).reduce(
  (sum, part) => sum + part / 1e6, 0)];
const puzzle = JSON.parse(process.argv[1]), first = clocks();
const solver = await (await import("{(PACKAGE / "node.js").as_uri()}")).load(), loaded = clocks();
const {{ length }} = solver.solve(puzzle), last = clocks();
const times = [loaded, first].flatMap((start) => last.map((now, i) => now - start[i]));
console.log(JSON.stringify([length, ...times]));"""
IN_PYTHON = """
import sys, time
from ricochet_solver import parse, solve
puzzle, wall, cpu = parse(sys.argv[1]), time.perf_counter(), time.process_time()
print([solve(puzzle).length, time.perf_counter() - wall, time.process_time() - cpu])"""
NODE, PYTHON = ["node", "--input-type=module", "-e", IN_NODE], [sys.executable, "-c", IN_PYTHON]


def cases(name: str) -> list[tuple[str, int]]:
    path = CASES / "boards" / f"{name}.jsonl"
    lengths = map(int, path.with_suffix(".answers").read_text().split())
    return list(zip(path.read_text().splitlines(), lengths, strict=True))


def timed(command: list[str], puzzle: str, length: int) -> list[float]:
    found, *times = json.loads(subprocess.check_output([*command, puzzle]))
    if found != length:
        sys.exit(f"{command[0]} gave {found} for a puzzle of {length} moves")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.embed", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="take the median of this many")
    rounds = range(parser.parse_args().rounds)
    kilobytes = (PACKAGE / "ricochet.wasm").stat().st_size / 1000
    print(f"ricochet.wasm: {kilobytes:.0f} KB (under {MOST_KILOBYTES})")
    *_, walls, cpus = zip(*(timed(NODE, *case) for case in cases("game4")[:20]), strict=True)
    print(
        f"Import, load and a deal, of 20: median {1000 * median(walls):.0f} ms, longest"
        f" {1000 * max(walls):.0f} (under {MOST_MILLISECONDS}); CPU {1000 * median(cpus):.0f} ms"
    )
    is_met = kilobytes < MOST_KILOBYTES and 1000 * max(walls) < MOST_MILLISECONDS
    for case in (case for case in cases("hard") if case[1] == 25):
        runs = [timed(NODE, *case)[:2] + timed(PYTHON, *case) for _ in rounds]
        wall, cpu, native_wall, native_cpu = map(median, zip(*runs, strict=True))
        print(
            f"25 moves: {wall:.3f} s, natively {native_wall:.3f} s: {wall / native_wall:.1f} times"
            f" (at most {MOST_TIMES_NATIVE}); CPU {cpu:.3f} s, {cpu / native_cpu:.1f} times"
        )
        is_met &= wall <= MOST_TIMES_NATIVE * native_wall
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
