"""Time this solver beside its baselines and any peers, checking every answer."""

import argparse
import json
import os
import sys
from dataclasses import asdict

from .checks import CHECKS
from .race import OURS, Peer, race
from .report import plot, tables
from .sets import SETS
from .targets import judge


def main() -> int:
    parts = [*SETS, *CHECKS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND",
                        help="a program that reads contest input or the line protocol")  # fmt: skip
    parser.add_argument("--rounds", type=int, default=5, help="keep the best of this many")
    parser.add_argument("--seed", default=os.urandom(3).hex(), help="for the fresh puzzles")
    parser.add_argument("--json", action="store_true", help="print JSON, not tables")
    parser.add_argument("--plot", metavar="FILE.svg", help="plot time by solution length")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}")

    peers = [Peer(text) for text in options.peer]
    rows, figures = [], {}
    for part in options.parts or parts:
        print(f"{part}...", file=sys.stderr)
        if part in SETS:
            rows += race(SETS[part](options.seed), peers, options.rounds)
        else:
            figures |= CHECKS[part](options.seed, options.rounds)

    judged = judge(rows, figures)
    if options.json:
        print(json.dumps({"seed": options.seed, "rows": [*map(asdict, rows)], "figures": judged}))
    else:
        print(f"{tables(rows, judged)}\n\nSeed: {options.seed}")
    if options.plot:
        plot(rows, options.plot)
    # A peer may refuse a set. A wrong answer from anyone, or any failure of ours, fails the run.
    return any(
        row.verdict == "WRONG" or (row.verdict != "ok" and row.program.startswith(OURS))
        for row in rows
    )


sys.exit(main())
