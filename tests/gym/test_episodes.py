"""The environment's observations, rewards and optimal moves, against the rules and brute force."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given, settings
from learning_support import (
    SMALL,
    SOURCES,
    TRAP,
    action_of,
    any_of,
    make,
    make_vec,
    marked,
    move_of,
)
from support import brute_force, variants

from ricochet_solver import engines, solve, verify
from ricochet_solver.arrays.labels import GAVE_UP, Labels
from ricochet_solver.gym import episodes
from ricochet_solver.model.round import Round

RULES = {
    "plain": {},
    "vortex": {"lead": None},
    "turn": {"rule": "turn"},
    "rebound": {"rebound": False},
    "also": {"also": {"red": (4, 0)}},
    "limit": {"limit": 3},
    "diagonals": {"diagonals": [(1, 1, "/", "red"), (3, 4, "\\", None)]},
}
RULES["all"] = {key: value for rule in RULES.values() for key, value in rule.items()} | {"limit": 9}
DEALT = [
    {},
    {"robots": 3, "sides": "AD", "rule": "turn", "rebound": False, "length": (1, 6)},
    {"board": "contest", "size": "5x4", "robots": 2, "also": {"2": (0, 0)}, "limit": 6},
    {"on": SMALL.replace(**RULES["diagonals"]), "unique": True, "length": (2, 4)},
]
CASES = [{"puzzle": SMALL.replace(**rule)} for rule in RULES.values()] + DEALT
CASES += [{"puzzles": [SMALL.replace(**rule) for rule in RULES.values()]}]
each_case = pytest.mark.parametrize(
    "options", CASES, ids=[*RULES, "game", "D", "contest", "on", "mixed"]
)


def expected_marks(env, played):
    puzzle, marks = played.puzzle, {}
    numbers = {name: i for i, name in enumerate(puzzle.robots)}
    pairs = [("vortex" if puzzle.lead is None else f"target {numbers[puzzle.lead]}", puzzle.target)]
    pairs += [(f"target {numbers[name]}", cell) for name, cell in puzzle.also.items()]
    for *cell, slant, name in puzzle.diagonals:
        pairs += [(f"diagonal {slant}", cell), (f"passes {numbers.get(name)}", cell)]
    for name, cell in played.robots.items():
        pairs += [(f"robot {numbers[name]}", cell), (f"heading {played.headings.get(name)}", cell)]
        axes = {1: "moved horizontally", 2: "moved vertically"}
        pairs += [(plane, cell) for axis, plane in axes.items() if played.axes[name] & axis]
    for plane, cell in pairs:
        if plane in env.unwrapped.planes:
            marks.setdefault(plane, set()).add(tuple(cell))
    return marks


@settings(max_examples=70)
@given(variants(sides=(2, 5), robots=(1, 3), limits=False))
def test_random_play_follows_the_rules(puzzle):
    assume(before := solve(puzzle).length)
    env, rng = make(puzzles=[puzzle], reward="distance"), np.random.default_rng(0)
    (observation, info), played, is_over = env.reset(), Round(puzzle), False
    assert (observation[:2] == puzzle.board.wall_planes()[:2]).all()
    for action in rng.integers(env.action_space.n, size=20):
        assert marked(env, observation) == expected_marks(env, played)
        legal = [action_of(puzzle, move) for move in played.legal_moves()]
        assert np.flatnonzero(info["action_mask"]).tolist() == legal
        assert (info["moves"], env.unwrapped.puzzle) == (len(played.moves), played.position())
        if is_over:
            break
        if action in legal:
            played.move(*move_of(puzzle, action))
        observation, reward, is_over, _, info = env.step(action)
        after = solve(puzzle, after=played.moves).length
        assert (reward, info["distance"]) == (
            (-10, -1) if after is None else (before - after, after)
        )
        assert (is_over, info["is_success"]) == (not after, not played.fault())
        before = after


@pytest.mark.parametrize("engine", ["auto", "python"])
@settings(max_examples=40)
@given(puzzle=variants(sides=(2, 4), robots=(1, 3)))
def test_the_optimal_moves_are_all_that_brute_force_finds(engine, puzzle):
    assume(solve(puzzle).length)
    ways = [[action_of(puzzle, move) for move in way] for way in brute_force(puzzle)]
    env = make(puzzles=[puzzle], optimal_moves=True, engine=engine)
    _, info = env.reset()
    while ways[0]:
        assert {*np.flatnonzero(info["optimal_moves"]).tolist()} == {way[0] for way in ways}
        *_, info = env.step(action := ways[-1][0])
        ways = [way[1:] for way in ways if way[0] == action]
    assert (info["is_success"], info["optimal_moves"].any()) == (True, False)


@each_case
def test_optimal_moves_end_an_episode_in_the_optimum(options):
    env, rng = make(optimal_moves=True, **options), np.random.default_rng(0)
    for seed in range(6):
        _, info = env.reset(seed=seed)
        puzzle, moves, ends = env.unwrapped.puzzle, [], []
        for _ in range(info["optimum"]):
            moves.append(move_of(puzzle, action := any_of(info["optimal_moves"], rng)))
            _, *end, info = env.step(action)
            ends.append(end)
        assert ends == [[0, False, False]] * (len(moves) - 1) + [[1, True, False]]
        assert (verify(puzzle, moves).valid, solve(puzzle).length) == (True, len(moves))


@each_case
def test_optimal_moves_end_every_vector_episode_in_the_optimum(options):
    envs = make_vec(8, optimal_moves=True, reward="distance", **options)
    (_, info), rng = envs.reset(seed=1), np.random.default_rng(0)
    starts, moves, finished = envs.puzzles, [[] for _ in range(8)], 0
    ended = np.zeros(8, dtype=bool)
    for _ in range(20):
        actions, was_ended = any_of(info["optimal_moves"], rng), ended
        _, rewards, ended, truncated, info = envs.step(actions)
        assert (rewards.tolist(), truncated.any()) == ((~was_ended).tolist(), False)
        for row, action in enumerate(actions):
            moves[row].append(move_of(starts[row], action))
            if ended[row]:
                assert verify(starts[row], moves[row]).valid
                assert len(moves[row]) == info["optimum"][row] == solve(starts[row]).length
                finished += 1
            if was_ended[row]:
                starts[row], moves[row] = envs.puzzles[row], []
    assert finished >= 8


@pytest.mark.parametrize("source", ["one board", "dealt"])
def test_many_rows_on_threads_get_their_own_distances(source):
    envs = make_vec(400, reward="distance", jobs=2, survey=False, **SOURCES[source])
    _, info = envs.reset(seed=0)
    *_, info = envs.step(any_of(info["action_mask"], np.random.default_rng(0)))
    lengths = [solve(puzzle).length for puzzle in envs.puzzles]
    assert info["distance"].tolist() == [-1 if length is None else length for length in lengths]


def test_it_runs_without_the_compiled_core():
    def trace():
        envs = make_vec(3, puzzle=SMALL.replace(robots={"green": (0, 0)}), optimal_moves=True)
        envs.reset(seed=0)
        return [repr(envs.step([step % 4, 1, 2])) for step in range(8)]

    with mock.patch.object(engines, "core", None), mock.patch.object(engines, "_warn_once"):
        slow = trace()
    assert slow == trace()


def test_a_dead_end_ends_an_episode_only_under_the_distance_reward():
    def step(**options):
        env = make(puzzles=[TRAP], optimal_moves=True, **options)
        env.reset()
        _, *end, info = env.step(1)
        return *end, info["distance"], info["is_success"], info["optimal_moves"].any()

    assert step(reward="distance", dead_end_reward=-3) == (-3, True, False, -1, False, False)
    assert step(reward="sparse") == (0, False, False, -1, False, False)


def test_a_search_that_gives_up_is_no_dead_end_and_loses_no_reward(monkeypatch):
    env = make(puzzles=[SMALL], reward="distance")
    env.reset()
    first, second, *_ = [action_of(SMALL, move) for move in solve(SMALL).moves]
    with monkeypatch.context() as patch:
        patch.setattr(episodes, "search_each", lambda *_: Labels(np.array([GAVE_UP]), None))
        _, reward, terminated, _, info = env.step(first)
    assert (reward, terminated, info["distance"]) == (0, False, -2)
    assert env.step(second)[1] == 2


def test_the_limit_truncates_an_episode_and_counts_only_moves():
    env = make(puzzles=[TRAP.replace(limit=2)])
    env.reset()
    assert [env.step(action)[3] for action in (0, 0, 1, 1, 3)] == [False] * 4 + [True]
