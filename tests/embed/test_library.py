"""The C library, from programs that are linked with only the archive and the C library."""

import re

import pytest
from embed_support import (
    AMPLE,
    EMBED,
    HERE,
    SETS,
    check_random,
    check_stored,
    crowd,
    is_built,
    is_long,
    random_searches,
    run,
    stored_searches,
)
from support import CASES, DIRECTIONS, ROOT, SAMPLE

from ricochet_solver import dumps, load, parse, verify
from tools.core import FLAGS

pytestmark = is_built
ARCHIVE = EMBED / "libricochet.a"
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
STRESS = [
    HERE / "stress.c",
    "-pthread",
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    def program(*arguments, compiler="cc"):
        path = tmp_path_factory.mktemp("c") / "program"
        run(compiler, f"-I{EMBED}", *arguments, "-o", path)
        return path

    return program


@pytest.fixture(scope="module")
def answers(build):
    program = build(HERE / "answers.c", ARCHIVE, "-nodefaultlibs", "-lc")

    def results(searches):
        lines = run(program, stdin="\n".join(map(as_numbers, searches))).splitlines()
        return [as_result(it[0], line) for it, line in zip(searches, lines, strict=True)]

    return results


def as_numbers(search):
    puzzle, after, memory = search
    index, way = {name: i for i, name in enumerate(puzzle.robots)}, DIRECTIONS.index
    numbers = [memory, puzzle.width, puzzle.height, *puzzle.target, index.get(puzzle.lead, -1)]
    numbers += [puzzle.limit or 0, puzzle.limit == 0, puzzle.rule == "turn", not puzzle.rebound]
    for items in (
        puzzle.robots.values(),
        puzzle.blocks,
        [(*cell, way(side)) for *cell, side in puzzle.walls],
        [(*cell, ord(slant), index.get(name, -1)) for *cell, slant, name in puzzle.diagonals],
        [(*cell, index[name]) for name, cell in puzzle.also.items()],
        [(index[name], way(direction), *start, *end) for name, direction, start, end in after],
    ):
        numbers += [len(items), *(number for item in items for number in item)]
    return " ".join(str(int(number)) for number in numbers)


def as_result(puzzle, line):
    """The object of `solve --json`, or an error's code and message."""
    message, *parts = line.split("|")
    (status, *bounds, engine, states), *steps = ([*map(int, part.split())] for part in parts)
    if status < 0:
        return status, message
    length, lower, upper = (None if number == -1 else number for number in bounds)
    moves = [
        {"robot": [*puzzle.robots][i], "direction": DIRECTIONS[way], "from": at[:2], "to": at[2:]}
        for i, way, *at in steps
    ]
    return {
        "name": puzzle.name,
        "status": ["solved", "no_solution", "gave_up"][status - 1],
        "length": length,
        "lower_bound": lower,
        "rule": puzzle.rule,
        "moves": None if length is None else moves,
        "engine": ["packed", "layered", "groups"][engine],
        "states": states,
        "seconds": 0,
        "upper_bound": upper,
        "best": None if upper is None else moves,
    }


@pytest.mark.parametrize("name", SETS)
def test_the_stored_answers_hold(answers, name):
    check_stored(name, answers(stored_searches(name)))


def test_random_searches_end_as_in_python(answers):
    check_random(answers(random_searches()))


def test_rules_that_no_engine_takes_with_so_many_robots_are_refused_by_name(answers):
    rules = {"diagonals": [(1, 1, "/", None)], "also": {"r1": (2, 1)}, "rebound": False}
    errors = answers([(crowd(**{key: rules[key]}), [], AMPLE) for key in rules])
    assert [(code, words.split(":")[0]) for code, words in errors] == [(-2, key) for key in rules]


def test_the_archive_has_one_name_and_no_variable_and_neither_prints_nor_aborts():
    symbols = re.findall(r"(\w) (\S+)\n", run("nm", ARCHIVE))
    assert [name for kind, name in symbols if kind.isupper() and kind != "U"] == ["ricochet_solve"]
    assert [name for kind, name in symbols if kind in "bBdD"] == []
    harmless = "mem.*|bcmp|(m|c|re)alloc|free|clock_gettime|ldexp|snprintf|_GLOBAL.*|__.*_chk.*"
    assert [
        name for kind, name in symbols if kind == "U" and not re.fullmatch(harmless, name)
    ] == []


def test_the_header_serves_cplusplus(build, tmp_path):
    (tmp_path / "game.cpp").write_text("""
        #include "ricochet.h"
        int main() {
            ricochet_cell robot{0, 0};
            ricochet_puzzle puzzle{};
            ricochet_result result;
            puzzle.width = puzzle.height = 2, puzzle.target.cell = {1, 1};
            puzzle.robots = &robot, puzzle.robot_count = 1;
            return ricochet_solve(&puzzle, nullptr, &result, nullptr, 0) != RICOCHET_SOLVED
                || result.length != 2;
        }""")
    run(build("-std=c++11", *STRICT, tmp_path / "game.cpp", ARCHIVE, compiler="c++"))


def test_the_example_solves_contest_cases(build):
    source = EMBED / "examples" / "contest.c"
    assert len(source.read_text().splitlines()) < 60
    program = build("-std=c99", *STRICT, source, ARCHIVE)
    length, moves = run(program, stdin=SAMPLE).split("\n", 1)
    assert (length, verify(parse(SAMPLE), moves).valid) == ("6", True)
    traps = CASES / "contest" / "traps.txt"
    lines = [run(program, stdin=dumps(case, "contest")).splitlines()[0] for case in load(traps)]
    assert lines == traps.with_suffix(".answers").read_text().splitlines()


@pytest.fixture(scope="module")
def stress(build):
    return build(*STRESS, ARCHIVE)


@pytest.mark.parametrize(
    ("mode", "count"), [("structs", 1500), ("allocations", 60), ("threads", 60)]
)
def test_bad_structs_failed_allocations_and_threads_do_no_harm(stress, mode, count):
    run(stress, mode, count)


@is_long
@pytest.mark.parametrize(
    ("sanitizer", "runs"),
    [
        ("address,undefined", {"structs": 20_000, "allocations": 300, "threads": 100}),
        ("thread", {"threads": 100}),
    ],
    ids=["address", "thread"],
)
def test_the_sanitizers_find_nothing(build, sanitizer, runs):
    flags = "-O1", "-g1", f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", *FLAGS
    program = build(*flags, *STRESS, ROOT / "build" / "embed" / "ricochet.c")
    for mode, count in runs.items():
        print(mode, run(program, mode, count))


@is_long
def test_100_000_solves_do_not_grow_the_memory(stress):
    early, late = map(int, run(stress, "repeats", 100_000).split())
    print(f"{early} KB after 5,000 solves, and {late} KB after all")
    assert 0 < early <= late < early + 1024
