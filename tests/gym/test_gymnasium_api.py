"""The environment keeps to Gymnasium's interface, in both forms."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector as wrappers
from learning_support import SMALL, SOURCES, any_of, make, make_vec

from ricochet_solver import PuzzleError
from ricochet_solver.render.scene import BLOCK_FILL, FLOOR, GAME_COLOURS, INK

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

EXACT = {"reward": "distance", "optimal_moves": True}
MODES = [None, *getattr(gymnasium.vector, "AutoresetMode", [])]  # Gymnasium 1.0 has one way
each_source = pytest.mark.parametrize("options", SOURCES.values(), ids=SOURCES)


def played(env, steps=25):
    rng, space = np.random.default_rng(0), env.action_space
    return [env.step(rng.integers(12, size=space.shape)) for _ in range(steps)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"render_mode": "ansi", "sides": "D", "rule": "turn", "rebound": False, "length": 3},
        {"render_mode": "rgb_array", "sides": "D", "also": {"green": (0, 0)}, "robots": 2},
        *(source | EXACT for source in SOURCES.values()),
    ],
)
def test_it_passes_check_env_without_a_warning(options):
    env = make(**options)
    check_env(env.unwrapped)
    _, info = env.reset()
    assert info["action_mask"][env.action_space.sample(info["action_mask"])]
    assert (env.get_wrapper_attr("action_masks")() == info["action_mask"]).all()


def test_the_vector_form_is_native_and_needs_no_option():
    envs = make_vec(3)
    observations, info = envs.reset()
    assert type(envs).__name__ == "RicochetVectorEnv"
    assert (observations.shape, observations in envs.observation_space) == ((3, 11, 16, 16), True)
    assert (envs.action_masks() == info["action_mask"]).all()
    assert envs.step(envs.action_space.sample(tuple(info["action_mask"])))[-1]["moves"].all()


@each_source
def test_a_seed_gives_the_same_episodes_whatever_came_before(options):
    envs = make_vec(6, max_episode_steps=4, **options)
    seeds = 5, 6, 5, [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]
    first, other, again, *listed = ((envs.reset(seed=seed), *played(envs)) for seed in seeds)
    assert data_equivalence(first, again)
    assert data_equivalence(*listed)
    assert not data_equivalence(first, other)


@pytest.mark.parametrize(
    "options",
    [
        *SOURCES.values(),
        {"puzzle": SMALL, "length": 7, "survey": False},
        {"puzzle": "4235+30+D8AD65+63", "length": 12},  # These are listed from the survey.
        {"on": SMALL, "length": 9},
    ],
)
def test_each_member_has_the_episodes_of_a_single_environment_with_its_seed(options):
    env, envs, seeds = make(**options), make_vec(3, max_episode_steps=1, **options), [7, 1 << 70, 0]
    expected = [[env.reset(seed=seed)[0], env.reset()[0], env.reset()[0]] for seed in seeds]
    first, *later = envs.reset(seed=seeds), *played(envs, 4)[1::2]
    np.testing.assert_equal(np.stack([first[0], *(step[0] for step in later)], axis=1), expected)
    np.testing.assert_equal(envs.reset(seed=5)[0][2], expected[0][0])
    again = envs.reset(seed=[1, 7, 2], options={"reset_mask": np.array([False, True, False])})
    np.testing.assert_equal(again[0][1:], [expected[0][0]] * 2)


def test_a_generator_that_is_assigned_seeds_the_episodes():
    env = make(puzzle=SMALL).unwrapped
    starts = []
    for seed in 1, 2, 1:
        env.np_random = np.random.default_rng(seed)
        starts.append(env.reset()[0].tobytes())
    assert starts[0] == starts[2] != starts[1]


@each_source
@pytest.mark.parametrize("mode", MODES)
def test_autoreset_is_what_gymnasiums_own_vector_form_does(options, mode):
    options, chosen = options | EXACT, {"autoreset_mode": mode} if mode else {}
    options |= {"max_episode_steps": 5, "length": (1, 4)}
    ours = make_vec(1, **options, **chosen)
    theirs = make_vec(1, vectorization_mode="sync", vector_kwargs=chosen, **options)
    rng, ends = np.random.default_rng(0), set()
    results = [envs.reset(seed=0) for envs in (ours, theirs)]
    for _ in range(60):
        np.testing.assert_equal(*(listed(result) for result in results))
        ends.add(end := tuple(bool(flags[0]) for flags in results[0][2:4]))
        if getattr(mode, "value", None) == "Disabled" and any(end):
            with pytest.raises(ResetNeeded, match="episode 0 has ended"):
                ours.step([0])
            results = [e.reset(options={"reset_mask": np.ones(1, bool)}) for e in (ours, theirs)]
            continue
        actions = any_of(results[0][-1][rng.choice(["optimal_moves", "action_mask"])], rng)
        results = [envs.step(actions) for envs in (ours, theirs)]
    assert {(True, False), (False, True)} <= ends


def listed(result):
    *arrays, info = result
    return *arrays, info | {"final_obs": list(info.get("final_obs", []))}


@pytest.mark.parametrize("mode", MODES[:3])
def test_vector_wrappers_count_the_episodes(mode):
    envs = make_vec(5, puzzle=SMALL, **EXACT, **({"autoreset_mode": mode} if mode else {}))
    envs = wrappers.RecordEpisodeStatistics(envs)
    (_, info), finished = envs.reset(seed=0), 0
    for _ in range(30):
        _, _, ended, _, info = envs.step(info["optimal_moves"].argmax(axis=1))
        if ended.any():
            optima = info.get("final_info", info)["optimum"]
            assert (info["episode"]["r"][ended] == optima[ended]).all()
            finished += ended.sum()
    assert finished >= 10


def test_vector_wrappers_reshape_observations_rewards_and_infos():
    envs = make_vec(4, puzzle=SMALL, reward="distance")
    envs = wrappers.NormalizeReward(wrappers.FlattenObservation(envs))
    assert envs.reset(seed=0)[0].shape == played(envs)[-1][0].shape == (4, 9 * 5 * 6)
    assert [info["moves"] for info in wrappers.DictInfoToList(envs).reset()[1]] == [0] * 4


@each_source
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(options, clone):
    for env in make(**options, **EXACT), make_vec(4, max_episode_steps=3, **options, **EXACT):
        env.reset(seed=0)
        played(env, 2)
        other = clone(env)
        ours, theirs = ((*played(one, 9), one.reset()) for one in (env, other))
        assert data_equivalence(ours, theirs)


def test_nothing_that_was_returned_changes_later_or_reaches_back():
    envs, twin = (make_vec(4, puzzle=SMALL, max_episode_steps=3, **EXACT) for _ in range(2))
    kept = [envs.reset(seed=0), *played(envs)]
    twin.reset(seed=0)
    rng = np.random.default_rng(0)
    for expected in kept[1:]:
        *arrays, info = result = twin.step(rng.integers(12, size=4))
        assert data_equivalence(result, expected)
        for array in *arrays, *info.values():
            array.fill(1)


def test_both_forms_render_the_position_as_text():
    env, envs = (
        make(puzzles=[SMALL], render_mode="ansi"),
        make_vec(2, puzzles=[SMALL], render_mode="ansi"),
    )
    env.reset(), envs.reset()
    before = env.render()
    env.step(1), envs.step([1, 0])
    assert ("red at (0, 0)" in before, "red at (0, 2)" in env.render()) == (True, True)
    assert envs.render() == (env.render(), before)


def test_both_forms_render_the_position_as_pixels():
    options = {"puzzles": [SMALL.replace(diagonals=[(1, 1, "/", "blue")])]}
    env = make(render_mode="rgb_array", **options)
    envs = make_vec(2, render_mode="rgb_array", **options)
    env.reset(), envs.reset(), env.step(1), envs.step([1, 0])
    frame = env.render()
    assert (frame.shape, frame.dtype) == ((5 * 48, 6 * 48, 3), np.uint8)
    assert [(other == frame).all() for other in envs.render()] == [True, False]

    def colour(row, column, down=24, right=24):
        return "#" + frame[48 * row + down, 48 * column + right].tobytes().hex()

    red, green, blue = (GAME_COLOURS[name].fill for name in ("red", "green", "blue"))
    assert [colour(0, 2), colour(4, 5), colour(0, 0), colour(1, 4)] == [
        red,
        green,
        FLOOR,
        BLOCK_FILL,
    ]
    assert [colour(3, 2), colour(3, 2, 8), colour(3, 2, 46)] == [FLOOR, green, INK]
    assert [colour(1, 1, 12, 35), colour(1, 1, 12, 12)] == [blue, FLOOR]


def test_a_bad_action_or_a_missing_reset_is_named():
    env, envs = make(puzzle=SMALL).unwrapped, make_vec(2, puzzle=SMALL)
    for one, action, words in (env, 12, "action is 12"), (envs, [0, -1], "row 1: the action is -1"):
        with pytest.raises(ResetNeeded):
            one.step(action)
        one.reset()
        with pytest.raises(PuzzleError, match=f"{words}, but must be from 0 to 11"):
            one.step(action)
