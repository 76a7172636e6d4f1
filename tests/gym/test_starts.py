"""Where episodes start, and which options are refused."""

from collections import Counter
from itertools import count, permutations, product

import numpy as np
import pytest
from learning_support import SMALL, SOURCES, TRAP, any_of, make, make_vec
from support import CASES, ENDLESS

from ricochet_solver import Puzzle, PuzzleError, dumps, parse, solve, survey
from ricochet_solver.generator import attempts
from ricochet_solver.gym import starts
from ricochet_solver.model.features import FEATURES, Feature

ID = "4235+30+D8AD65+63"
GAME = parse(ID).replace(rule="plain")
each_source = pytest.mark.parametrize("options", SOURCES.values(), ids=SOURCES)


@pytest.mark.parametrize(
    ("given", "rule", "expected"),
    [
        (ID, None, "plain"),
        (dumps(parse(ID), "driftingdroids"), None, "plain"),
        (ID, "turn", "turn"),
        (dumps(parse(ID)), None, "turn"),
        (parse(ID), None, "turn"),
        (parse(ID), "plain", "plain"),
    ],
    ids=["id", "dump", "id and rule", "json", "value", "value and rule"],
)
def test_a_game_id_is_plain_and_a_puzzle_keeps_its_rule(given, rule, expected):
    for source in {"puzzle": given}, {"puzzles": [given]}, {"on": given}:
        env = make(rule=rule, **source)
        for options in None, {"puzzle": given}:
            env.reset(seed=0, options=options)
            assert (env.unwrapped.puzzle.rule, env.unwrapped.puzzle.board) == (expected, GAME.board)


def test_a_rule_that_the_environment_does_not_know_is_refused(monkeypatch):
    env = make(puzzle=SMALL)
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    for options in SOURCES.values():
        with pytest.raises(PuzzleError, match="has no planes for ice"):
            make(**options)
    with pytest.raises(PuzzleError, match="has no planes for ice"):
        env.reset(options={"puzzle": SMALL})


def test_a_list_of_seeds_may_have_gaps_as_in_gymnasium():
    envs = make_vec(3, puzzle=SMALL)
    envs.reset(seed=0)
    first, unseeded, again = (
        envs.reset(seed=it)[0] for it in ([1, None, 3], [None] * 3, [1, None, 3])
    )
    assert (first == again).all(axis=(1, 2, 3)).tolist() == [True, False, True]
    assert (first != unseeded).any()
    with pytest.raises(PuzzleError, match="expected 3 seeds, not 2"):
        envs.reset(seed=[1, 2])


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
    with pytest.raises(PuzzleError, match="takes 13-20 moves to this target: the most is 12"):
        envs.reset(options={"length": (13, 20)})


@pytest.mark.parametrize("rules", [{}, {"rule": "turn"}, {"rule": "turn", "lead": None}])
def test_a_survey_changes_no_episode(rules):
    def trace(**options):
        envs = make_vec(
            9, puzzle=SMALL.replace(**rules), length=(2, 5), optimal_moves=True, **options
        )
        (_, info), rng, infos = envs.reset(seed=3), np.random.default_rng(0), []
        for step in range(30):
            *_, info = envs.step(any_of(info["optimal_moves" if step % 4 else "action_mask"], rng))
            infos.append(repr(info))
        return infos

    assert trace(survey=True) == trace(survey=False)


def test_a_large_survey_is_made_only_for_many_environments_and_within_the_budget(monkeypatch):
    made, small = [], survey(SMALL, max_memory=1)
    monkeypatch.setattr(starts, "Survey", lambda puzzle, _: made.append(puzzle) or small)
    game = "4235+40+D8AD6500+63"
    for size, options in (1, {}), (64, {"max_memory": "200M"}), (64, {"survey": False}):
        make_vec(size, puzzle=game, **options).reset(seed=0)
    assert made == []
    _, info = make_vec(64, puzzle=game, reward="distance", max_memory="1G").reset(seed=0)
    assert (made, info["distance"].min() > 0) == (
        [parse(game).replace(rule="plain")],
        True,
    )  # it gave up, so they search


def test_one_environment_turns_to_a_survey_once_its_searches_are_slow(monkeypatch):
    made, small = [], survey(SMALL, max_memory=1)
    monkeypatch.setattr(starts, "Survey", lambda *_: made.append(1) or small)
    monkeypatch.setattr(starts, "process_time", iter(range(1000)).__next__)  # a second each
    env = make(puzzle="4235+40+D8AD6500+63", max_memory="1G")
    for seed in range(5):
        env.reset(seed=seed)
    assert made == [1]


def test_environments_on_one_board_share_a_survey(monkeypatch):
    made, real, puzzle = [], starts.Survey, SMALL.replace(target=(4, 4))
    monkeypatch.setattr(starts, "Survey", lambda *given: made.append(1) or real(*given))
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


UNREACHABLE = parse((CASES / "unreachable.json").read_text())


@pytest.mark.parametrize("source", ["puzzle", "on"])
def test_a_small_board_without_a_start_is_refused_after_few_searches(monkeypatch, source):
    monkeypatch.setattr(attempts, "WORK_A_SECOND", 500_000)
    monkeypatch.setattr(starts, "process_time", count(step=0.002).__next__)
    with pytest.raises(PuzzleError, match=r"none of \d\d?\d? random|no puzzle of 1 move or more"):
        make(**{source: UNREACHABLE}).reset()


def test_a_given_puzzles_search_is_capped_on_a_small_board_unless_it_has_a_budget(monkeypatch):
    monkeypatch.setattr(attempts, "WORK_A_SECOND", 400)
    with pytest.raises(PuzzleError, match=r"gave up after 16 states: set timeout"):
        make(puzzles=[UNREACHABLE])
    with pytest.raises(PuzzleError, match="none of the puzzles takes"):
        make(puzzles=[UNREACHABLE], timeout=60).reset()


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
        ({"render_mode": "human"}, "render_mode must be ansi, rgb_array"),
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of"),
        ({"max_episode_steps": 0}, "max_episode_steps is 0"),
        ({"puzzle": 3}, "expected a Puzzle"),
        ({"puzzle": SMALL, "puzzles": [SMALL]}, "not both"),
        ({"puzzle": SMALL, "robots": 2}, "robots is not an option here"),
        ({"puzzle": SMALL, "rule": "ice"}, "rule must be plain or turn"),
        ({"puzzle": SMALL, "survey": "yes"}, "survey must be True, False or None"),
        (
            {"puzzle": SMALL.replace(rebound=False), "survey": True},
            "does not take the rule against",
        ),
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
