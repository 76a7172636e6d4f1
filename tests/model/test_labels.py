"""The user's keys in `meta` are never dropped, and the generator's labels never go stale."""

import copy
import json
import pickle

import pytest
from support import SAMPLE, ricochet

from ricochet_solver import dumps, generate, parse, play, solve, survey
from ricochet_solver.model.labels import MARK

LEVEL = next(generate(length=8, seed=1))
CHANGES = [{"target": (0, 0)}, {"limit": 3}, {"rule": "turn"}, {"rebound": False}, {"walls": ()}]
OLD = {"length": 6, "solution": "1 up", "robots_moved": 2, "distinct": 1}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_drops_the_labels_and_keeps_the_users_keys(change):
    assert LEVEL.replace(**change).meta == {}
    edited = LEVEL.replace(meta=LEVEL.meta | {"author": "me", "solution": "see page 4"})
    assert edited.meta["length"] == 8
    for puzzle in edited, parse(dumps(edited)), pickle.loads(pickle.dumps(edited)):
        assert puzzle.replace(**change).meta == {"author": "me", "solution": "see page 4"}


def test_labels_stay_while_the_puzzle_does():
    assert LEVEL.replace(name="one", target=LEVEL.target).meta == LEVEL.meta
    assert play(LEVEL, []).meta == LEVEL.meta
    assert play(LEVEL, solve(LEVEL).moves[:1]).meta == {}


def test_a_surveys_labels_are_the_generators():
    (puzzle,) = survey(parse(SAMPLE)).sample(6, 1, seed=1)
    assert (puzzle.meta["length"], puzzle.replace(target=(0, 0)).meta) == (6, {})


@pytest.mark.parametrize("meta", [OLD, {"length": 6}, {MARK: 3}, {MARK: {"a": 1}}, [OLD], "text"])
def test_what_a_program_puts_in_meta_is_never_taken_for_labels(meta):
    puzzle = parse(SAMPLE).replace(meta=meta)
    for same in puzzle, copy.deepcopy(puzzle), parse(dumps(puzzle)):
        assert same.replace(limit=3).meta == meta


@pytest.mark.parametrize(
    ("meta", "kept"),
    [
        ({"solution": "see page 4"}, {"solution": "see page 4"}),
        ({"length": "long"}, {"length": "long"}),
        ({"length": 6, "solution": "see page 4"}, {"length": 6, "solution": "see page 4"}),
        (OLD | {"distinct": True}, OLD | {"distinct": True}),
        (OLD | {"author": "me"}, {"author": "me"}),
        ({"length": 6, "author": "me"}, {"length": 6, "author": "me"}),
        ({"length": None}, {}),
        ({"lower_bound": 4}, {}),
    ],
)
def test_a_file_without_the_mark_has_labels_only_if_they_are_exactly_an_old_set(meta, kept):
    text = json.dumps(json.loads(dumps(parse(SAMPLE))) | {"meta": meta})
    output = ricochet("convert", "--to", "json", "--limit", 9, stdin=text)[1]
    assert json.loads(output).get("meta", {}) == kept
