"""Deals under diagonals, no rebounds and further targets, and for each output format."""

import io
from random import Random

import pytest
from generator_support import sift
from support import brute_force, ricochet

from ricochet_solver import Board, Puzzle, dumps, generate, load, parse, solve
from ricochet_solver.generator.deals import deal, mutate
from ricochet_solver.generator.recipe import Recipe

GAME = "4235+30+D8AD65+63"
SMALL = {"board": "walls", "size": "4x4", "robots": 3}


@pytest.mark.parametrize(
    "recipe",
    [
        SMALL | {"rebound": False},
        SMALL | {"also": {"green": (0, 3)}},
        SMALL | {"also": {"2": (1, 1), "3": (3, 3)}, "board": "contest", "rebound": False},
        {"sides": "D", "robots": 2},
        {"sides": "CD", "robots": 2, "also": {"red": (0, 0)}, "rebound": False, "rule": "turn"},
    ],
)
def test_labels_are_true_under_the_rules(recipe):
    found = list(generate(count=4, length="3-5", seed=1, **recipe))
    assert len(found) == 4
    for puzzle in found:
        assert len(brute_force(puzzle)[0]) == puzzle.meta["length"]
        assert (puzzle.rebound, puzzle.also) == (
            recipe.get("rebound", True),
            recipe.get("also", {}),
        )


@pytest.mark.parametrize("least", [2, 3])
def test_min_robots_keeps_just_the_puzzles_that_need_them(least):
    rng, puzzles = Random(least), []
    for _ in range(80):
        cells = rng.sample([(row, column) for row in range(4) for column in range(4)], 6)
        diagonals = [(*cells.pop(), rng.choice("/\\"), rng.choice("abc")) for _ in range(2)]
        target, robots = cells.pop(), dict(zip("abc", cells, strict=True))
        also = rng.choice([{}, {"b": robots["b"]}, {"b": robots["c"]}, {"c": (0, 0)}])
        lead = rng.choice(["a", None])
        if target not in also.values():
            puzzles.append(Puzzle(4, 4, robots, target, lead, diagonals=diagonals, also=also))
    expected = [
        puzzle
        for puzzle in puzzles
        if (ways := brute_force(puzzle.replace(limit=4)))
        and min(len({move.robot for move in way}) for way in ways) >= least
    ]
    recipe = Recipe(length="1-4", min_robots=least, **SMALL)
    assert sift(puzzles, recipe) == expected
    assert any(puzzle.also for puzzle in expected)


def test_no_robot_or_further_target_is_put_on_a_diagonal():
    mirror = Board(16, 16, tiles=["1D", "2D", "3D", "4D"]).diagonals[0][:2]
    recipe, rng = Recipe(sides="D", robots=5, also={"green": mirror}), Random(1)
    for _ in range(200):
        puzzle = mutate(deal(recipe, rng), recipe, rng)
        mirrors = {diagonal[:2] for diagonal in puzzle.diagonals}
        assert len(mirrors) == 8
        assert mirrors.isdisjoint([mirror, *puzzle.robots.values()])


def test_a_bounce_is_a_turn_so_one_move_can_do():
    (puzzle,) = generate(sides="D", rule="turn", length=1, seed=1)
    assert len(brute_force(puzzle)[0]) == 1


def test_sides_choose_the_tiles_and_their_diagonals_come_off():
    recipe = {"count": 20, "sides": "dc", "robots": 1, "seed": 1}
    kept, bare = list(generate(**recipe)), list(generate(**recipe, diagonals=False))
    assert {name[1] for puzzle in kept + bare for name in puzzle.board.tiles} == {"C", "D"}
    assert any(puzzle.diagonals for puzzle in kept)
    assert not any(puzzle.diagonals for puzzle in bare)
    assert all(solve(puzzle).length == puzzle.meta["length"] for puzzle in kept + bare)


@pytest.mark.parametrize("diagonals", [True, False])
def test_the_command_deals_as_the_library_does(diagonals):
    recipe = {"count": 3, "robots": 2, "length": 3, "seed": 1, "sides": "AD"}
    options = [f"--{key}={value}" for key, value in recipe.items()]
    options += ["--no-rebound", "--also", "Green@0,15", *["--no-diagonals"] * (not diagonals)]
    expected = generate(**recipe, rebound=False, also={"green": (0, 15)}, diagonals=diagonals)
    status, output, errors = ricochet("generate", *options)
    assert (status, list(load(io.StringIO(output))), errors) == (0, list(expected), "")


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        (["--length", 5], 5),
        (["--length", 5, "--limit", 8], 8),
        (["--length", 5, "--limit", "none"], None),
        (["--board", "walls", "--size", "5x5", "--robots", 1, "--seed", 3], 10),
    ],
)
def test_an_asp_instance_has_its_length_as_its_horizon(options, limit):
    status, output, _ = ricochet("generate", "--to", "asp", "--seed", 1, *options)
    assert (status, parse(output).limit, f"length({limit})." in output) == (0, limit, bool(limit))
    assert solve(parse(output)).length == (None if limit == 10 else 5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("pddl --sides ABCD", "--no-diagonals"),
        ("asp --no-rebound", "rebounds"),
        ("asp --count 2", "holds only one puzzle"),
        ("id --also red@0,0", "further targets"),
        ("id --rule plain", "holds only the turn rule: leave out --rule plain"),
        ("id --length 1", "2 moves for the lead to turn"),
        ("contest --rule turn", "holds only the plain rule: leave out --rule turn"),
        ("grid --board classic", "thin walls"),
        ("json --also vortex", "each deal has another board"),
        ("json --also red@1", "ROW,COL"),
        ("contest --size 11x3", "keeps to the statement"),
    ],
)
def test_what_the_format_cannot_hold_is_refused_before_any_search(options, words, monkeypatch):
    monkeypatch.delattr("ricochet_solver.generator.attempts.run")
    status, output, errors = ricochet("generate", "--to", *options.split())
    assert (status, output, words in errors) == (2, "", True), errors


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ("", "plain"),
        ("--to id", "turn"),
        ("--to driftingdroids", "turn"),
        ("--to picture", "plain"),
        (f"--on {GAME}", "turn"),
        (f"--on {GAME} --to id", "turn"),
        (f"--on {GAME} --rule plain", "plain"),
        (f"--on {GAME} --to pddl", "plain"),
        ("--on -", "plain"),
        ("--on - --rule turn", "turn"),
        ("--on - --rule turn --to id", "turn"),
    ],
)
def test_levels_read_back_with_the_rule_and_length_that_they_were_dealt_for(options, rule):
    given = dumps(parse(GAME).replace(rule="plain"))
    command = f"generate --count 25 --length 2 --seed 1 {options}"
    status, output, _ = ricochet(*command.split(), stdin=given)
    levels = list(load(io.StringIO(output)))
    assert (status, len(levels)) == (0, 25)
    assert {(level.rule, solve(level).length) for level in levels} == {(rule, 2)}


@pytest.mark.parametrize("length", [3, 11])
def test_a_plain_input_written_as_ids_has_its_length_under_both_rules(length):
    given = dumps(parse(GAME).replace(rule="plain"))
    command = f"generate --on - --to id --robots 2 --count 60 --length {length} --seed 1"
    levels = list(load(io.StringIO(ricochet(*command.split(), stdin=given)[1])))
    assert len(levels) == 60
    both = [level.replace(rule=rule) for level in levels for rule in ("plain", "turn")]
    assert {solve(level).length for level in both} == {length}


def test_the_library_keeps_the_rule_of_a_puzzle_unless_it_is_given_another():
    game = parse(GAME)
    asked = {"on": game}, {"on": game, "rule": "plain"}, {"on": game.board}
    assert [next(generate(**it, seed=1)).rule for it in asked] == ["turn", "plain", "plain"]
