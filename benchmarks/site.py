"""The static site's first visit and speed: `python -m benchmarks.site`, after `python dev.py site`.

It needs Chromium and the `test` extra. Its status is 1 for a wrong answer or a missed target.
"""

import argparse
import json
import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from ricochet_solver import load, solve
from ricochet_solver.web.links import write_link

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path += [str(TESTS), str(TESTS / "web")]

MOST_MEGABYTES, MOST_TIMES_NATIVE = 15, 5
# From the page's request to its reply.
TIMED = """async (link) => {
  const { ask } = await import("./app/server.js");
  const began = performance.now();
  const { moves } = await ask("solve", { link }, new AbortController().signal);
  return JSON.stringify([moves?.length, (performance.now() - began) / 1000]);
}"""


def natively(puzzle):
    began = time.perf_counter()
    return solve(puzzle).length, time.perf_counter() - began


def main() -> int:
    from site_support import hosting

    parser = argparse.ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="keep the best of this many")
    rounds = range(parser.parse_args().rounds)
    hard = load(TESTS / "cases" / "boards" / "hard.jsonl")
    puzzles = [puzzle for puzzle in hard if solve(puzzle).length == 25]
    program = shutil.which("chromium") or sys.exit("this needs `chromium` on the PATH")
    with hosting() as host, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()

        def on_the_site(puzzle):
            """The first search since the page was loaded, once its workers have started."""
            page.reload()
            page.wait_for_timeout(4000)
            return json.loads(page.evaluate(TIMED, write_link(puzzle)))

        began = time.perf_counter()
        page.goto(host.url)
        page.wait_for_selector("#board")
        print(f"First visit: the board after {time.perf_counter() - began:.1f} s")
        page.get_by_role("button", name="How many moves?").click()
        page.get_by_text("It takes").wait_for()
        megabytes = sum(size for _, size in host.sent) / 1e6
        print(f"First visit: a hint after {time.perf_counter() - began:.1f} s")
        print(f"First visit: {megabytes:.1f} MB, uncompressed (at most {MOST_MEGABYTES})")
        is_met = megabytes < MOST_MEGABYTES
        for puzzle in puzzles:
            runs = [[run(puzzle) for _ in rounds] for run in (on_the_site, natively)]
            site, native = (min(seconds for _, seconds in each) for each in runs)
            is_right = all(length == 25 for each in runs for length, _ in each)
            print(
                f"25 moves{'' if is_right else ', WRONG'}: {site:.2f} s, natively {native:.2f} s:"
                f" {site / native:.1f} times (at most {MOST_TIMES_NATIVE})"
            )
            is_met &= is_right and site <= MOST_TIMES_NATIVE * native
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
