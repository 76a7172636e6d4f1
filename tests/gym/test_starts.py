"""Where episodes start, and which options are refused."""

from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from learning_support import SMALL, SOURCES, TRAP, make, make_vec
from support import ENDLESS

from ricochet_solver import Puzzle, PuzzleError, parse, solve, survey
from ricochet_solver.gym import distances

GAME = parse("4235+30+D8AD65+63")
each_source = pytest.mark.parametrize("options", SOURCES.values(), ids=SOURCES)


def test_the_board_to_deal_on_may_be_text():
    env = make(on="4235+30+D8AD65+63")
    env.reset(seed=0)
    assert env.unwrapped.puzzle.board == GAME.board


def test_a_list_of_seeds_may_have_gaps_as_in_gymnasium():
    envs = make_vec(3, puzzle=SMALL)
    first = envs.reset(seed=[1, None, 3])[0]
    assert (envs.reset(seed=[None] * 3)[0] != first).any()
    assert (envs.reset(seed=[1, None, 3])[0] == first).all()


@each_source
def test_the_length_can_be_changed_for_a_curriculum(options):
    envs = make_vec(20, max_episode_steps=1, length=(1, 4), **options)
    _, info = envs.reset(seed=0)
    assert (envs.length, {*info["optimum"]} <= {1, 2, 3, 4}) == ((1, 4), True)
    envs.length = "5-7"
    assert (envs.step([0] * 20)[-1]["optimum"] == info["optimum"]).all()
    optima = envs.step([0] * 20)[-1]["optimum"].tolist()
    assert optima == [solve(puzzle).length for puzzle in envs.puzzles]
    assert set(optima) <= {5, 6, 7}
    env = make(**options)
    assert env.unwrapped.length is None
    env.set_wrapper_attr("length", (5, 7))
    assert env.reset(seed=0)[1]["optimum"] >= 5
    assert env.reset(options={"length": (1, 4)})[1]["optimum"] <= 4


def test_every_position_of_the_length_is_as_likely_as_another():
    puzzle = Puzzle(3, 2, {"a": (0, 0), "b": (0, 1)}, (1, 1), "b")
    placed = (
        dict(zip("ab", two, strict=True)) for two in permutations(product((0, 1), (0, 1, 2)), 2)
    )
    fitting = {
        one for robots in placed if solve(one := puzzle.replace(robots=robots)).length in (1, 2)
    }
    envs = make_vec(200 * len(fitting), puzzle=puzzle, length=(1, 2))
    envs.reset(seed=0)
    counts = Counter(envs.puzzles)
    assert counts.keys() == fitting
    assert 140 < min(counts.values()) <= max(counts.values()) < 260


def test_the_rarest_length_is_dealt_with_the_helpers_in_any_order():
    found = survey(GAME)
    envs = make_vec(200, puzzle=GAME, length=(found.longest, 99))
    envs.reset(seed=0)
    assert {solve(puzzle).length for puzzle in envs.puzzles} == {found.longest}
    helpers = [[at for name, at in p.robots.items() if name != p.lead] for p in envs.puzzles]
    assert {first < second for first, second in helpers} == {True, False}
    with pytest.raises(PuzzleError, match="takes 13-20 moves: the most is 12"):
        envs.reset(options={"length": (13, 20)})


def test_a_survey_changes_no_episode():
    def trace(**options):
        envs = make_vec(5, puzzle=SMALL, length=(2, 5), optimal_moves=True, **options)
        _, info = envs.reset(seed=3)
        return [repr(info := envs.step(info["optimal_moves"].argmax(1))[-1]) for _ in range(15)]

    assert trace(survey=True) == trace(survey=False) == trace(engine="packed")


def test_a_large_survey_is_made_only_for_many_environments_and_within_the_budget(monkeypatch):
    made, small = [], survey(SMALL, max_memory=1)
    monkeypatch.setattr(distances, "Survey", lambda puzzle, _: made.append(puzzle) or small)
    game = "4235+40+D8AD6500+63"
    for count, options in (1, {}), (64, {"max_memory": "200M"}), (64, {"survey": False}):
        make_vec(count, puzzle=game, **options).reset(seed=0)
    assert made == []
    _, info = make_vec(64, puzzle=game, reward="distance", max_memory="1G").reset(seed=0)
    assert (made, info["distance"].min() > 0) == ([parse(game)], True)  # it gave up, so they search


def test_one_environment_turns_to_a_survey_once_its_searches_are_slow(monkeypatch):
    made, small = [], survey(SMALL, max_memory=1)
    monkeypatch.setattr(distances, "Survey", lambda *_: made.append(1) or small)
    monkeypatch.setattr(distances, "process_time", iter(range(1000)).__next__)  # a second each
    env = make(puzzle="4235+40+D8AD6500+63", max_memory="1G")
    for seed in range(5):
        env.reset(seed=seed)
    assert made == [1]


def test_environments_on_one_board_share_a_survey(monkeypatch):
    made, real, puzzle = [], distances.Survey, SMALL.replace(target=(4, 4))
    monkeypatch.setattr(distances, "Survey", lambda *given: made.append(1) or real(*given))
    make_vec(3, vectorization_mode="sync", puzzle=puzzle).reset()
    assert made == [1]


def test_a_tiny_board_fills_more_environments_than_it_has_puzzles():
    envs = make_vec(40, board="contest", size="2x1", robots=1)
    assert envs.reset(seed=0)[1]["optimum"].tolist() == [1] * 40


def test_listed_puzzles_are_played_as_given_and_their_labels_are_not_trusted():
    hopeless, solved = TRAP.replace(robots={"a": (0, 0)}), TRAP.replace(target=(0, 1))
    envs = make_vec(30, puzzles=[hopeless, TRAP.replace(meta={"length": 7}), solved])
    assert (envs.reset()[1]["optimum"].tolist(), envs.puzzles) == ([1] * 30, [TRAP] * 30)


@each_source
def test_reset_takes_puzzles_to_play_whatever_the_length(options):
    given = [SMALL.replace(walls=[], target=(0, 5)), SMALL.replace(lead=None, target=(4, 0))]
    envs = make_vec(2, reward="distance", length=(5, 7), **options)
    _, info = envs.reset(options={"puzzles": given})
    assert (envs.puzzles, info["distance"].tolist()) == (given, [1, 1])
    _, info = envs.reset(options={"reset_mask": np.array([True, False])})
    assert (info["distance"][0] >= 5, info["distance"][1], envs.puzzles[1]) == (True, 1, given[1])
    env = make(**options)
    env.reset(options={"puzzle": given[0]})
    assert env.step(4)[1:3] == (1, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"reward": "dense"}, "reward must be sparse or distance"),
        ({"dead_end_reward": "low"}, "dead_end_reward must be a number"),
        ({"length": "long"}, "length must be a number or a range"),
        ({"length": 0}, "at least 1 move"),
        ({"seed": 1}, r"no option 'seed': give it to reset\(\)"),
        ({"lenght": 3}, "has no option 'lenght'"),
        ({"count": 3}, "has no option 'count'"),
        ({"optimal_moves": "no"}, "optimal_moves must be true or false"),
        ({"sides": 3}, "sides must be"),
        ({"survey": True}, "give puzzle"),
        ({"render_mode": "human"}, "render_mode must be ansi"),
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of"),
        ({"max_episode_steps": 0}, "max_episode_steps is 0"),
        ({"puzzle": 3}, "expected a Puzzle"),
        ({"puzzle": SMALL, "puzzles": [SMALL]}, "not both"),
        ({"puzzle": SMALL, "rule": "turn"}, "rule is not an option here"),
        ({"puzzle": SMALL, "survey": "yes"}, "survey must be True, False or None"),
        ({"puzzle": SMALL.replace(rule="turn"), "survey": True}, "does not take the turn rule"),
        ({"puzzle": GAME, "survey": True, "max_memory": "1M"}, "ran out of memory"),
        ({"puzzle": SMALL.replace(limit=2), "length": 3}, "is 3 moves, but the limit is 2"),
        ({"puzzle": TRAP, "length": 2, "survey": False}, "random positions .* in 2 moves"),
        ({"puzzles": []}, "puzzles is empty"),
        ({"puzzles": [SMALL, TRAP]}, "puzzle 1: .* 3 robots on 6 x 5, not 1 robot on 3 x 2"),
        ({"puzzles": [TRAP], "length": 2}, "none of the puzzles takes 2 moves"),
        ({"puzzles": [ENDLESS], "timeout": 0.01}, "puzzle 0: the search ran out of time"),
        ({"board": "contest", "size": "2x1", "robots": 1, "length": 5}, "no puzzle of 5 moves"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(PuzzleError, match=words):
        make_vec(2, **options).reset()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lenght": 3}, "reset has no option 'lenght'"),
        ({"reset_mask": [0, 1]}, "reset_mask must be an array of 2 booleans"),
        ({"puzzles": [TRAP]}, "expected 2 puzzles, not 1"),
        ({"puzzles": [TRAP, TRAP.replace(target=(0, 1))]}, "puzzle 1: .* starts solved"),
        ({"puzzles": [TRAP, TRAP.replace(rule="turn")]}, "puzzle 1: .* no planes for the turn"),
    ],
)
def test_bad_options_of_reset_are_named(options, words):
    with pytest.raises(PuzzleError, match=words):
        make_vec(2, puzzle=TRAP).reset(options=options)
