"""A judge's test set, and the statement's bounds."""

import sys
from itertools import product

import pytest
from support import SAMPLE, ricochet
from wrong_solvers import COLLISIONS, MISTAKES, answer

from ricochet_solver import dumps, parse, solve
from ricochet_solver.generator.suite import TRAPS, full_count, stress_cases, suite, turnings

CLIMBING_STEPS = "ricochet_solver.generator.suite._CLIMBING_STEPS"
ABOUT_THE_LIMIT = [mistake for mistake in MISTAKES if "limit" in mistake or "start as" in mistake]


def truth(case):
    return str(solve(case).length or "NO SOLUTION")


def fails(mistake, case):
    return answer(dumps(case, "contest"), mistake) != truth(case)


@pytest.fixture(scope="module", params=["one", None])
def cases(request):
    """The full suite, but that its costly cases have not been worked on."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CLIMBING_STEPS, 0)
        return list(suite(full_count(), request.param))


def test_it_has_every_size_robot_count_and_limit_and_no_other(cases):
    ten = range(1, 11)
    assert len({case.canonical() for case in cases}) == len(cases) == 250
    assert {(case.width, case.height) for case in cases} == set(product(ten, ten)) - {(1, 1)}
    assert {(len(case.robots), case.limit) for case in cases} == set(product(range(1, 5), ten))
    assert {truth(case) for case in cases} == {*map(str, ten), "NO SOLUTION"}


def test_every_limit_has_an_optimum_on_it_and_one_just_over(cases):
    pairs = {(case.limit, solve(case.replace(limit=11)).length) for case in cases}
    assert pairs >= {(limit, limit + over) for limit in range(1, 11) for over in (0, 1)}


def test_it_fails_every_wrong_solver(cases):
    # Those that are quick to search come first.
    cases = sorted(cases, key=lambda case: min(case.width * case.height, 30) ** len(case.robots))
    near = sorted((case for case in cases if "limit" in case.name), key=lambda case: case.limit)
    near = [case for case in near if case.name.startswith(("at", "one"))]
    for mistake in MISTAKES:
        tried = near if mistake in ABOUT_THE_LIMIT else cases
        assert any(fails(mistake, case) for case in tried), mistake


@pytest.mark.parametrize("mistake", COLLISIONS)
def test_it_fails_every_key_that_collides(cases, mistake):
    made = [case for case in cases if case.name.startswith("collision")]
    made.sort(key=lambda case: len(case.robots))
    assert any(fails(mistake, case) for case in made)


def test_stress_takes_the_suite_of_its_seed_with_the_costly_cases_last(monkeypatch):
    monkeypatch.setattr(CLIMBING_STEPS, 5)
    ours, judges = list(stress_cases(30, 4)), list(suite(30, 4))
    assert sorted(map(repr, ours)) == sorted(map(repr, judges))
    assert ours[0].name.startswith("trap")
    assert [case.name.startswith("costly") for case in ours] == [False] * 27 + [True] * 3


def test_the_same_solver_passes_without_its_mistakes(cases):
    quick = [case for case in cases if len(case.robots) < 3 or case.width * case.height < 20]
    assert len(quick) > 80
    assert not any(fails(None, case) for case in quick)


@pytest.mark.parametrize("mistake", [name for name in MISTAKES if name not in ABOUT_THE_LIMIT])
def test_whatever_the_seed_some_trap_catches_it(mistake):
    assert any(all(fails(mistake, case) for case in turnings(text)) for text in TRAPS.values())


def test_a_costly_case_overflows_a_queue_that_would_do_for_its_start(monkeypatch):
    def fourth():
        case = list(suite(4, 1))[-1]
        assert (case.name, truth(case)) == ("costly-past-the-limit", "NO SOLUTION")
        return dumps(case.replace(limit=6), "contest")  # the whole search would take a minute here

    with pytest.raises(MemoryError):
        answer(fourth(), most_states=15_000)
    monkeypatch.setattr(CLIMBING_STEPS, 0)
    assert answer(fourth(), most_states=15_000) == "NO SOLUTION"


def test_the_files_are_the_printed_cases_with_their_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(CLIMBING_STEPS, 10)
    command = ["generate", "--to", "contest", "--suite", "--count", 10, "--seed", 5]
    folder = tmp_path / "data" / "secret"
    status, printed, _ = ricochet(*command)
    assert ricochet(*command, "-o", "-", cwd=tmp_path) == (0, printed, "")
    _, listed, _ = ricochet(*command, "-o", folder)
    files = sorted(folder.glob("*.in"))
    assert (status, listed.splitlines()) == (0, [*map(str, files)])
    assert (len(files), files[0].name) == (10, "01-at-limit-10.in")
    assert "".join(file.read_text() for file in files) == printed
    answers = [file.with_suffix(".ans").read_text() for file in files]
    assert answers == [truth(parse(file.read_text())) + "\n" for file in files]
    assert ricochet("convert", "--to", "contest", "--strict", stdin=printed) == (0, printed, "")
    status, _, errors = ricochet(*command, "-o", folder)
    assert (status, "has tests already" in errors) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_suite_that_cannot_be_written_leaves_no_folder_behind(tmp_path, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would leave its caches cut short.

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30))

    command = ["generate", "--suite", "--count", 3, "--seed", 5, "-o", "data/judge"]
    done = ricochet(*command, cwd=tmp_path, preexec_fn=limit_files)
    assert done == (2, "", "ricochet: data/judge: cannot be written: File too large\n")
    assert list(tmp_path.iterdir()) == []
    assert ricochet(*command, cwd=tmp_path)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("generate --suite --max-robots 2", "leave out --max-robots"),
        ("generate --suite --on -", "leave out --on"),
        ("generate --suite --to json", "is for --to contest"),
        ("generate -o here", "-o is for the files of --suite"),
        ("convert --to json --strict", "use it with --to contest"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, words):
    status, output, errors = ricochet(*arguments.split(), stdin=SAMPLE)
    assert (status, output, words in errors, errors.count("\n")) == (2, "", True, 1)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("5 6 1 10 12345X", "the number of robots is 5, but the statement allows 1 to 4"),
        ("1 11 1 10 1.........X", "the width is 11, but the statement allows 1 to 10"),
        ("1 1 11 10 1 . . . . . . . . . X", "the height is 11, but the statement allows 1 to 10"),
        ("1 2 1 11 1X", "the limit is 11, but the statement allows 1 to 10"),
        ("1 2 1 0 1X", "the limit is 0, but the statement allows 1 to 10"),
    ],
)
def test_strict_names_the_place_and_the_bound(case, cause):
    good = "1 2 1 1\n1X\n"
    done = ricochet("convert", "--to", "contest", "--strict", stdin=f"{good}{case}\n")
    assert done == (2, good, f"ricochet: <stdin>:3: {cause}\n")
