"""Work on a checkout. Each command sets up what it needs in .venv, node_modules and .tools.

python dev.py run [ARGUMENTS]     the `ricochet` command
python dev.py test [ARGUMENTS]    pytest
python dev.py lint                ruff, cython-lint, mypy, actionlint, tsc and Biome
python dev.py bench [ARGUMENTS]   the benchmark
python dev.py crosscheck [--minutes M]    surveys against the search
python dev.py train [ARGUMENTS]   train the network that finds robots in photos
python dev.py check address|thread|bounds [ARGUMENTS]    pytest on an instrumented build
python dev.py check arm|windows [ARGUMENTS]    build for that system, and run pytest there, emulated
python dev.py check others        compile for macOS, musl and Windows on Arm
python dev.py check newest|free-threaded [ARGUMENTS]    pytest on that build of Python 3.14
python dev.py check wasm          build for WebAssembly, and run the stored answers
python dev.py check browsers [ARGUMENTS]    the page and the static site in Firefox and WebKit
python dev.py check embed [ARGUMENTS]    build the C library and the npm package, and test them
python dev.py wheel               build an sdist and a wheel from it, and try them out
python dev.py site                build the static site into dist/site
python dev.py embed [c|js]        build the C library and the npm package into dist/embed
"""

import os
import sys
from importlib import import_module

# Each is a function in tools/, and the first of its arguments.
COMMANDS = {
    "run": "programs.run",
    "test": "testing.test",
    "lint": "testing.lint",
    "bench": "programs.bench",
    "crosscheck": "programs.crosscheck",
    "train": "programs.train",
    "check address": "testing.check_instrumented address",
    "check thread": "testing.check_instrumented thread",
    "check bounds": "testing.check_instrumented bounds",
    "check arm": "foreign.check_arm",
    "check windows": "foreign.check_windows",
    "check others": "foreign.check_others",
    "check newest": "pythons.check_newest",
    "check free-threaded": "pythons.check_free_threaded",
    "check wasm": "wasm.check_wasm",
    "check browsers": "site.check_browsers",
    "check embed": "embed.check_embed",
    "wheel": "wheel.wheel",
    "site": "site.site",
    "embed": "embed.embed",
}


def main(*words: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ricochet-solver needs Python 3.11 or later")
    length = 2 if words[:1] == ("check",) else 1
    place, *first = (COMMANDS.get(" ".join(words[:length])) or sys.exit(__doc__)).split()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # tests start Python hundreds of times
    module, function = place.split(".")
    getattr(import_module(f"tools.{module}"), function)(*first, *words[length:])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
