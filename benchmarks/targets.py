"""The project's speed and memory targets, held against whatever a run has measured."""

from .race import OURS, Row
from .release import RELEASE

_AT_LEAST = {
    "contest: ratio": 30,
    "hard: ratio": 2.5,
    "long: ratio": 2.5,
    "longest, 2 threads: ratio": 4,
    "game4: ratio": 2.5,
    "game5: ratio": 2.5,
    "fresh4: ratio": 2.5,
    "fresh5: ratio": 2.5,
    "fresh-long: ratio": 2.5,
    "vortex: ratio": 0.95,  # these three: no slower for the stronger bounds, give or take the noise
    "rules: ratio": 0.95,
    "large: ratio": 0.95,
    "8,000 game5 puzzles: two jobs over one": 1.7,
    **{f"deep {number}: two threads over one": 1.5 for number in range(1, 6)},
    "many: groups.cpp over one thread": 5,
    "many: two threads over one": 1.5,
    "100 deals of 8 robots at 64 x 64: solved": 95,
    "100 deals of 8 robots at 128 x 128: solved": 85,
    "deals given up: share with a best": 0.9,
    f"several: speed over {RELEASE}": 2,
    f"diagonals: speed over {RELEASE}": 1.5,
    f"hard: speed over {RELEASE}": 1.2,
    f"contest, whole command: speed over {RELEASE}": 1.3,
    "solve_array over a loop": 5,
    "survey: sweep.cpp over one thread": 1.5,
    "survey: sweep.cpp over two threads": 2.5,
}
_AT_MOST = {
    "contest: MiB": 100,
    "hard: MiB": 300,
    "deep: MiB": 800,
    "many: MiB": 1024,
    "hard, 2 threads: MiB": 300,
    "one case, `ricochet`, over bare Python": 3,
    "one case, `ricochet solve`, over bare Python": 3,
    "ten times the cases: time": 10.5,
    "ten times the cases: memory": 1.1,
    "a million cases: memory over 20,000": 1.1,
    "--timeout 1: seconds": 1.3,
    "--max-memory 200M: MiB": 280,
    "Ctrl-C: seconds": 0.3,
    "generate --count 100 --length 9-10: seconds": 5,
    "generate --count 1 --length 20: seconds": 60,
    "diagonals: time over the plain game": 5,
    "rebound: time over the plain game": 5,
    "several: seconds": 10,
    "24 moves, --all --distinct: seconds": 5,
    "10,000 answers graded: seconds": 10,
    "stress, slowest wrong solver: seconds": 30,
    "survey: MiB": 800,
    "survey: turn rule over plain": 1.3,
    "survey: 10 x 10 over 16 x 16": 0.1,
    "survey of three robots: seconds": 0.2,
}
_NO_SLOWER = 0.95  # than the release, give or take the noise


def judge(rows: list[Row], figures: dict[str, float]) -> list[dict[str, object]]:
    """Every figure, and every row's number that has a target, with whether it is met."""
    measured = {}
    for row in rows:
        if row.program.startswith(OURS) and row.ratio:
            name = row.set + row.program.removeprefix(OURS)
            measured |= {f"{name}: ratio": row.ratio, f"{name}: MiB": row.mebibytes}
    judged: list[dict[str, object]] = []
    for name, value in (measured | figures).items():
        if name in _AT_LEAST:
            target, met = f">= {_AT_LEAST[name]}", value >= _AT_LEAST[name]
        elif name in _AT_MOST:
            target, met = f"<= {_AT_MOST[name]}", value <= _AT_MOST[name]
        elif name.endswith(f"speed over {RELEASE}"):
            target, met = f">= {_NO_SLOWER}", value >= _NO_SLOWER
        elif name in figures:
            target, met = None, None
        else:
            continue
        judged.append({"figure": name, "value": value, "target": target, "met": met})
    return judged
