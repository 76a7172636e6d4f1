"""Levels for a game: of each length, with one solution, for few robots, and on one board."""

import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise, product
from random import Random

import pytest
from generator_support import sift
from support import CASES, SAMPLE, brute_force, ricochet

from ricochet_solver import Board, Puzzle, PuzzleError, dumps, generate, load, parse, play, solve
from ricochet_solver.generator import attempts, sampling
from ricochet_solver.generator.deals import deal
from ricochet_solver.generator.recipe import Recipe
from ricochet_solver.model.labels import labels_in

ROOM = Board(5, 4, [(1, 3)], [(2, 1, "down")], targets={"red star": (2, 2), "blue moon": (0, 1)})
TILES = "4235+30+D8AD65+63"


def true_labels(puzzle):
    """From every shortest sequence. In place of the solution, all the simplest ones."""

    def cost(way):
        changes = sum(one.robot != other.robot for one, other in pairwise(way))
        return len({move.robot for move in way}), changes

    if not (ways := brute_force(puzzle)):
        return None
    best = min(map(cost, ways))
    spelled = [", ".join(f"{m.robot} {m.direction}" for m in w) for w in ways if cost(w) == best]
    kinds = {
        tuple((m.robot, m.direction, m.end) for m in sorted(way, key=lambda move: move.robot))
        for way in ways
    }
    return {
        "length": len(ways[0]),
        "solution": spelled,
        "robots_moved": best[0],
        "distinct": len(kinds),
    }


def has_labels(puzzle, true):
    labels = labels_in(puzzle.meta)
    return (
        labels["solution"] in true["solution"] and labels | {"solution": true["solution"]} == true
    )


def position(puzzle):
    return puzzle.target, puzzle.robots.get(puzzle.lead), frozenset(puzzle.robots.values())


def test_a_pack_has_every_length_and_one_solution_of_few_robots():
    options = "--each --count 4 --length 3-12 --unique --max-robots 3 --seed 1"
    status, output, errors = ricochet("generate", *options.split())
    pack = list(load(io.StringIO(output)))
    assert (status, errors, len(set(pack))) == (0, "", 40)
    assert [solve(level).length for level in pack] == sorted([*range(3, 13)] * 4)
    for level in pack:
        assert (level.meta["distinct"], level.meta["robots_moved"] <= 3) == (1, True)
        assert level.meta["solution"].count(",") + 1 == level.meta["length"]
        end = play(level, level.meta["solution"])
        assert (solve(end).length, end.meta) == (0, {})
    assert all(has_labels(level, true_labels(level)) for level in pack[:5])


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"rule": "turn", "rebound": False},
        {"also": {"green": (0, 0)}},
        {"on": ROOM.replace(diagonals=[(1, 1, "/", "red")], targets={"vortex": (2, 2)})},
    ],
)
def test_the_filters_keep_just_what_brute_force_would(rules):
    rules, rng = {"on": ROOM, "robots": 3, "length": "1-5", "limit": 5} | rules, Random(1)
    deals = [deal(Recipe(**rules), rng) for _ in range(40)]
    labels = {puzzle: true for puzzle in deals if (true := true_labels(puzzle))}
    sizes = set()
    for unique, (least, most) in product([False, True], [(0, 3), (0, 1), (2, 2)]):
        recipe = Recipe(**rules, unique=unique, min_robots=least, max_robots=most)
        kept = sift(labels, recipe)
        assert kept == [
            puzzle
            for puzzle, true in labels.items()
            if least <= true["robots_moved"] <= most and (true["distinct"] == 1 or not unique)
        ]
        assert all(has_labels(puzzle, labels[puzzle]) for puzzle in kept)
        sizes.add(len(kept))
    assert len(sizes) > 3


def test_a_layout_of_tiles_is_built_once_for_all_its_deals():
    boards = [level.board for level in generate(count=300, robots=1, seed=1, jobs=1)]
    assert len({*map(id, boards)}) == len({*boards}) < 300


def test_a_deal_with_more_robots_to_bring_home_than_may_move_is_not_searched(monkeypatch):
    monkeypatch.delattr(attempts, "run")
    recipe, rng = Recipe(also={"green": (0, 0), "blue": (15, 15)}, max_robots=1), Random(1)
    deals = [deal(recipe, rng) for _ in range(20)]
    assert sift(deals, recipe) == []


def test_solutions_too_many_to_count_lose_the_labels_and_are_not_unique(monkeypatch):
    recipe = {"count": 3, "length": 6, "seed": 1, "jobs": 1}
    expected = list(generate(**recipe))
    monkeypatch.setattr(attempts, "_MOST_ITEMS", 0)
    assert [(p, labels_in(p.meta)) for p in generate(**recipe)] == [
        (p, {"length": 6}) for p in expected
    ]
    assert list(generate(on=parse("1 3 1 1 1.X"), length=1, unique=True)) == []


@pytest.mark.parametrize(
    "where", [{}, {"on": ROOM, "robots": 3}, {"on": ROOM, "robots": 3, "rule": "turn"}]
)
def test_one_seed_gives_one_pack_wherever_it_runs(where):
    recipe = {"each": True, "count": 3, "length": "4-7", "unique": True, "max_robots": 3} | where

    def pack(seed=1, **how):
        return [dumps(level) for level in generate(**recipe, seed=seed, **how)]

    assert len(expected := pack(jobs=1)) == 12
    with ThreadPoolExecutor(2) as executor:
        assert pack(jobs=3) == pack(executor=executor, total_time=1e6) == expected != pack(2)


def every_position(board, target, lead, helpers):
    cells = [
        cell for cell in product(range(board.height), range(board.width)) if board.is_open(cell)
    ]
    bare = Puzzle(board.width, board.height, {lead: target}, target, lead).replace(board=board)
    for start in cells:
        for rest in combinations(set(cells) - {start}, len(helpers)):
            yield bare.replace(robots={lead: start, **dict(zip(helpers, rest, strict=True))})


@pytest.fixture(scope="module")
def room():
    """The length of every position of red, green and blue in the room."""
    puzzles = [
        *every_position(ROOM, (2, 2), "red", ["green", "blue"]),
        *every_position(ROOM, (0, 1), "blue", ["red", "green"]),
    ]
    return {position(puzzle): solve(puzzle).length for puzzle in puzzles}


def test_one_board_gives_all_that_it_has_up_to_its_longest(room):
    longest = max(filter(None, room.values()))
    found = list(generate(on=ROOM, robots=3, each=True, count=999, length=(longest - 2, 10**6)))
    assert {level.board for level in found} == {ROOM}
    assert Counter((position(level), level.meta["length"]) for level in found) == Counter(
        item for item in room.items() if (item[1] or 0) >= longest - 2
    )


def test_a_survey_draws_uniformly_over_targets_and_lengths(room, monkeypatch):
    monkeypatch.setattr("ricochet_solver.generator.survey_work", lambda *given: -1)
    monkeypatch.setattr(attempts, "_DEALS", 0)
    fit = [(at, n) for at, n in room.items() if n in (5, 6) and at[0] not in at[2]]
    expected = Counter((at[0], n) for at, n in fit)
    drawn = Counter(
        (level.target, level.meta["length"])
        for seed in range(10)
        for level in generate(on=ROOM, robots=3, length="5-6", count=100, seed=seed, jobs=1)
    )
    means = {key: number * 1000 / len(fit) for key, number in expected.items()}
    assert max(means.values()) > 2 * min(means.values())
    assert sum((drawn[key] - mean) ** 2 / mean for key, mean in means.items()) < 16  # 1 in 1,000


def test_a_helper_starts_on_the_target_only_if_there_is_nothing_else():
    corner = parse("3 2 2 9 12 3X")
    found = list(generate(on=corner, length="1-9", count=99, seed=1))
    covered = [level.target in level.robots.values() for level in found]
    assert (covered, {*covered}) == (sorted(covered), {False, True})
    status, output, _ = ricochet(
        "generate", "--on", "-", "--to", "grid", "--length", "1-9", "--count", 99, stdin="12\n3X"
    )
    assert (status, len(list(load(io.StringIO(output))))) == (3, covered.count(False))


def test_a_survey_is_made_only_where_it_is_quicker_and_may_give_up(monkeypatch):
    made, real = [], sampling.Survey
    monkeypatch.setattr(sampling, "Survey", lambda *given: made.append(1) or real(*given))
    recipe = {
        "on": parse(TILES).replace(rule="plain"),
        "target": "blue triangle",
        "count": 3,
        "seed": 1,
        "jobs": 1,
    }
    assert (len(list(generate(**recipe, length=12))), made) == (3, [])
    assert (len(list(generate(**recipe, length=22))) > 0, made) == (True, [1])
    monkeypatch.setattr("ricochet_solver.generator.survey_work", lambda *given: -1)
    short_of_memory = generate(**recipe | {"count": 30}, length=12, max_memory="2M")
    assert ([solve(level).length for level in short_of_memory], made) == ([12] * 30, [1, 1])


@pytest.mark.parametrize("lead", ["red", None])
def test_sampling_under_the_turn_rule_gives_all_of_the_longest(lead):
    every = every_position(ROOM, (2, 2), "red", ["green"])
    every = [puzzle.replace(rule="turn", lead=lead) for puzzle in every]
    lengths = {position(puzzle): solve(puzzle).length or 0 for puzzle in every}
    least = max(lengths.values()) - 2
    found = generate(on=every[0].replace(targets={}), length=(least, 99), count=999, seed=1)
    assert Counter((position(level), level.meta["length"]) for level in found) == Counter(
        item for item in lengths.items() if item[1] >= least
    )


def test_two_ways_to_one_cell_are_not_a_unique_solution():
    (board,) = load(CASES / "misread" / "two-ways-to-one-cell.txt")
    every, unique = (
        {
            level.canonical(): level
            for level in generate(on=board, count=99, length="1-9", unique=it)
        }
        for it in (False, True)
    )
    assert all(has_labels(level, true_labels(level)) for level in every.values())
    assert unique.keys() == {key for key, level in every.items() if level.meta["distinct"] == 1}
    assert every[board.canonical()].meta["distinct"] == 2


def test_a_puzzle_brings_its_robots_targets_and_rules_but_not_its_limit():
    given = parse(TILES).replace(rule="turn", rebound=False, also={"green": (0, 0)}, limit=1)
    found = list(generate(on=given, count=30, length="2-9", seed=1))
    rules = {(p.board, *p.robots, p.rule, p.rebound, *p.also.items(), p.limit) for p in found}
    assert rules == {(given.board, *given.robots, "turn", False, ("green", (0, 0)), None)}
    assert len({p.target for p in found} & {*given.board.targets.values()}) > 3
    assert {p.lead for p in found} <= {"red", "blue", None}
    assert [*next(generate(on=parse(SAMPLE), robots=4)).robots] == ["1", "2", "3", "4"]
    assert [*next(generate(on=parse(TILES).replace(lead="blue"), robots=1)).robots] == ["blue"]


def test_a_bare_board_has_a_target_anywhere_but_on_a_diagonal():
    board = Board(3, 2, [(0, 0)], diagonals=[(1, 1, "/", None)])
    found = list(generate(on=board, robots=2, count=999, seed=1, jobs=1))
    floor = {(0, 1), (0, 2), (1, 0), (1, 2)}
    assert ({p.target for p in found}, len(found)) == (floor, 4 * 3 * 2)
    assert {cell for p in found for cell in p.robots.values()} == floor
    assert not next(generate(on=board, diagonals=False)).diagonals


def test_each_ends_where_the_lengths_go_out_of_reach():
    found = generate(board="contest", size="4x1", robots=1, each=True, length=(1, 10**6), seed=1)
    assert [level.meta["length"] for level in found] == [1]


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ({"each": True}, "needs the lengths"),
        ({"each": True, "length": "3-14", "limit": 10}, "14 moves, but the limit is 10"),
        ({"each": True, "length": "1-5", "rule": "turn"}, "to turn, but the length is 1"),
        ({"unique": "yes"}, "true or false"),
        ({"max_robots": 0}, "max_robots"),
        ({"min_robots": 3, "max_robots": 2}, "min_robots is 3, but max_robots is 2"),
        ({"target": "vortex"}, "only on one board"),
        ({"on": TILES}, "a Board or a Puzzle"),
        ({"on": ROOM, "size": "5x4"}, "leave out"),
        ({"on": ROOM, "target": "red moon"}, "red moon"),
        ({"on": ROOM, "target": "blue moon", "robots": 1}, "not one of the robots"),
        ({"on": ROOM, "target": "red star", "also": {"red": (0, 0)}}, "leaves no target"),
        ({"on": Board(2, 2)}, "no room for 4 robots"),
    ],
)
def test_an_impossible_pack_is_refused_at_once(recipe, words):
    with pytest.raises(PuzzleError, match=words):
        generate(**recipe)
