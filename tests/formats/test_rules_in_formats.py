"""No format drops a rule in silence."""

import io
import json
from collections import Counter
from functools import lru_cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DIRECTIONS, brute_force

from ricochet_solver import Puzzle, PuzzleError, dumps, load, parse
from ricochet_solver.formats import FORMATS, read_drafts, write_all, written_formats
from ricochet_solver.formats.changes import change
from ricochet_solver.model.features import FEATURES

NAMES = ["red", "green", "blue", "silver", "black", "Red", "1", "2", "3", "a b"]
ROBOYARD = "roboyard", "roboyard-link"
BENT_ID = "DCFE+4F+149D963A+8A"
BOARD = {"width": 3, "height": 2, "robots": {"red": [0, 0], "black": [1, 0]}}
PLAIN = BOARD | {"target": {"cell": [0, 2], "robot": "red"}}


def mixed_puzzle(rng):
    """Each feature is rare enough that every format gets some puzzles that it can hold."""
    width = rng.choice([2, 3, 3, 3, 4])
    height = width if rng.random() < 0.7 else rng.randint(2, 4)
    cells = [(row, column) for row in range(height) for column in range(width)]
    rng.shuffle(cells)
    pool = rng.choice([NAMES, NAMES[:4], NAMES[:2] + NAMES[4:5]])
    robots = dict(
        zip(rng.sample(pool, rng.randint(1, 3 if len(cells) < 10 else 2)), cells, strict=False)
    )
    blocks = [cells.pop()] if width > 2 and rng.random() < 0.3 else []
    lead = None if rng.random() < 0.15 else rng.choice(list(robots))

    def some(items, most):
        return (
            rng.sample(items, rng.randint(0, min(most, len(items)))) if rng.random() < 0.4 else []
        )

    target, *others = rng.sample(cells, 3)
    return Puzzle(
        width,
        height,
        robots,
        target,
        lead,
        blocks=blocks,
        walls=[(*cell, rng.choice(DIRECTIONS)) for cell in some(cells, 3)],
        diagonals=[
            (*cell, rng.choice("/\\"), rng.choice([None, *NAMES])) for cell in some(cells, 4)
        ],
        also=dict(zip(some([name for name in robots if name != lead], 2), others, strict=False)),
        limit=rng.randint(0, 6) if rng.random() < 0.3 else None,
        rule="turn" if rng.random() < 0.15 else "plain",
        rebound=rng.random() > 0.15,
    )


@lru_cache(maxsize=8)
def ways(puzzle):
    """Every shortest solution, without the robots' names."""
    return Counter(tuple(move[1:] for move in way) for way in brute_force(puzzle))


@given(st.randoms(use_true_random=True))
def test_a_format_keeps_every_shortest_solution_or_refuses_by_name(rng):
    for puzzle in (mixed_puzzle(rng) for _ in range(3)):
        for format in written_formats():
            try:
                text = dumps(puzzle, format)
            except PuzzleError as error:
                cause = error.cause
            else:
                back = parse(text)
                assert back == puzzle or ways(back) == ways(puzzle), text
                continue
            assert format not in ("json", "picture")
            assert cause.startswith(
                (f"the {format} format cannot hold ", "the contest format need")
            )
            if lost := FORMATS[format].holds.first_unsupported(puzzle.replace(rule="plain")):
                assert lost.words in cause or "--rule" in cause


@pytest.mark.parametrize(
    ("feature", "change", "holders"),
    [
        ("diagonals", {"diagonals": [(1, 1, "/", None)]}, {"json", "picture", "id"}),
        ("no-rebound", {"rebound": False}, {"json", "picture"}),
        ("also", {"also": {"blue": (1, 1)}}, {"json", "picture", "asp", "pddl", *ROBOYARD}),
    ],
)
def test_the_formats_that_cannot_hold_a_rule_name_it(feature, change, holders):
    puzzle = Puzzle(3, 3, {"red": (0, 0), "blue": (2, 2)}, (0, 2), "red", **change)
    for format in set(written_formats()) - holders:
        with pytest.raises(PuzzleError, match=f"{format} format .*{FEATURES[feature].words}"):
            dumps(puzzle, format)
    for format in holders.intersection(FORMATS) - {"id"}:
        assert parse(dumps(puzzle, format)) == puzzle


def test_the_json_keys_are_written_as_they_are_read():
    more = {"diagonals": [[0, 1, "/", "green"], [1, 1, "\\", None]], "targets": {"red sun": [0, 2]}}
    data = PLAIN | more | {"also": {"black": [1, 2]}, "rebound": False}
    puzzle = parse(json.dumps(data))
    assert puzzle.diagonals == ((0, 1, "/", "green"), (1, 1, "\\", None))
    assert (puzzle.also, puzzle.rebound) == ({"black": (1, 2)}, False)
    assert puzzle.board.targets == {"red sun": (0, 2)}
    assert json.loads(dumps(puzzle)) == data
    assert parse(json.dumps(data | {"target": "Red-Sun"})) == puzzle


def test_json_keys_at_their_default_are_not_written():
    for empty in ({"diagonals": [], "also": {}, "rebound": True, "targets": {}}, {}):
        data = PLAIN | dict.fromkeys(["diagonals", "also", "rebound", "targets"]) | empty
        assert json.loads(dumps(parse(json.dumps(data)))) == PLAIN


@pytest.mark.parametrize(
    ("key", "loose", "value"),
    [
        ("diagonals", [["0", 1.0, " / ", "Silver"]], ((0, 1, "/", "black"),)),
        ("diagonals", [[0, 1, "/", 2]], ((0, 1, "/", "2"),)),
        ("also", {"SILVER": ["1", 2.0]}, {"black": (1, 2)}),
        ("rebound", " False", False),
    ],
)
def test_the_json_keys_may_be_spelled_loosely(key, loose, value):
    assert getattr(parse(json.dumps(PLAIN | {key: loose})), key) == value


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"diagonals": "/"}, "diagonals must be a list"),
        ({"diagonals": [[0, 1, "/"]]}, r"must be \[row, column, slant, robot\]"),
        ({"diagonals": [[0, 1, "|", None]]}, "the slant is / or"),
        ({"diagonals": [[0, 1, ["/"], None]]}, "the slant is / or"),
        ({"diagonals": [[0, 1, "/", True]]}, "the robot is a name or null"),
        ({"diagonals": [[0, 3, "/", None]]}, "diagonals: the cell .* off the board"),
        ({"diagonals": [[0, 1, "/", None], [0, 1, "\\", None]]}, r"two on \[0, 1\]"),
        ({"diagonals": [[0, 1, "/", None]], "blocks": [[0, 1]]}, "is on a block"),
        ({"also": [["black", 1, 1]]}, "also must map"),
        ({"also": {"green": [1, 1]}}, "also: 'green' is not one of the robots"),
        ({"also": {"red": [1, 1]}}, "also: 'red' is the lead"),
        ({"also": {"black": [0, 2]}}, "cannot both end on"),
        ({"also": {"black": [1, 1], "silver": [1, 2]}}, "also: 'silver' is not one of"),
        ({"rebound": 0}, "rebound must be true or false"),
        ({"rebound": "never"}, "rebound must be true or false, not 'never'"),
        ({"targets": [[0, 1]]}, "targets must map"),
        ({"targets": {" ": [0, 1]}}, "targets: a name must be"),
        ({"targets": {"red sun": [9, 1]}}, "targets: 'red sun' .* off the board"),
        ({"targets": {"red sun": [0, 1]}, "target": "red moon"}, r"expected \['red sun'\]"),
    ],
)
def test_faults_in_the_json_keys(change, message):
    with pytest.raises(PuzzleError, match=f"^line 1: .*{message}"):
        parse(json.dumps(PLAIN | change))


def test_tiles_and_ids_bring_their_diagonals_and_walls_do_not():
    puzzle = parse(BENT_ID)
    data = json.loads(dumps(puzzle))
    tiled = {"tiles": puzzle.board.tiles, "robots": data["robots"], "target": data["target"]}
    assert (len(puzzle.diagonals), parse(json.dumps(tiled))) == (8, puzzle)
    assert json.loads(dumps(parse(json.dumps(tiled)))).keys() == {*tiled, "rule"}
    assert dumps(parse(dumps(puzzle, "picture")), "id") == BENT_ID
    del data["diagonals"]
    assert parse(json.dumps(data)) == puzzle.replace(diagonals=())


def test_tiles_without_their_diagonals_are_written_as_walls_and_have_no_id():
    tiled = Puzzle(16, 16, {"red": (0, 0)}, (0, 5), "red", tiles=["1D", "2D", "3A", "4A"])
    bare = tiled.replace(diagonals=())
    assert json.loads(dumps(bare)).keys().isdisjoint(["tiles", "diagonals"])
    assert parse(dumps(bare)) == bare
    with pytest.raises(PuzzleError, match="id format cannot hold tiles 1D-4D without diagonals"):
        dumps(bare, "id")
    with pytest.raises(PuzzleError, match="other diagonals than its tiles have"):
        dumps(tiled.replace(diagonals=[(0, 1, "/", None)]), "id")


IN_LINE = "1647+41+18698AA2+6D"  # Green reaches the target in one straight move.
TILES = {"tiles": ["1A", "4B", "3B", "2B"]}


def test_ids_dumps_and_tiles_have_the_board_games_rule_also_under_the_options():
    game = parse(IN_LINE)
    whole = TILES | {"robots": {"red": [0, 0]}, "target": "vortex"}
    for text in (IN_LINE, dumps(game, "driftingdroids"), json.dumps(TILES), json.dumps(whole)):
        ((_, found),) = read_drafts(io.StringIO(text), None)
        assert change(found, robot=["red@0,0"], target="red@0,1").rule == "turn"


@pytest.mark.parametrize("rule", ["plain", "turn"])
def test_json_with_tiles_is_written_with_its_rule(rule):
    puzzle = Puzzle(16, 16, {"red": (0, 0)}, (0, 1), "red", rule=rule, **TILES)
    assert (json.loads(dumps(puzzle))["rule"], parse(dumps(puzzle))) == (rule, puzzle)


def test_a_level_from_before_the_mark_keeps_the_plain_rule_and_loses_its_labels_when_changed():
    data = TILES | {
        "robots": {"red": [0, 0]},
        "target": "vortex",
        "meta": {"length": 5, "solution": "", "robots_moved": 1, "distinct": 1, "by": "me"},
    }
    level = parse(json.dumps(data))
    assert (level.rule, level.meta["length"]) == ("plain", 5)
    assert change(level, limit=3).meta == {"by": "me"}


@pytest.mark.parametrize("format", [name for name in written_formats() if FORMATS[name].rule])
def test_a_format_takes_the_other_rule_only_where_the_solutions_are_the_same(format):
    own = FORMATS[format].rule
    puzzle = parse(IN_LINE).replace(rule="plain" if own == "turn" else "turn")
    if format in ("contest", "grid"):
        puzzle = puzzle.replace(walls=(), limit=5 if format == "contest" else None)
    with pytest.raises(PuzzleError, match=f"--rule {own}"):
        dumps(puzzle, format)
    assert parse(dumps(puzzle.replace(target=(0, 0)), format)).rule == own


TEXTS = st.text() | st.sampled_from(
    [
        "a" * 1500,
        "`" * 140_000,
        "no rebounds",
        "a&b=c;d.",
        "#",
        "%*",
        "board:3,3;",
        "(define (",
        " ",
    ]
)


@given(st.randoms(use_true_random=True), TEXTS, st.lists(TEXTS, min_size=2, max_size=2))
def test_whatever_we_write_we_read_back_whatever_the_names(rng, name, names):
    robots = dict(zip([f"a{names[0]}", names[1] + "z z"], [(0, 0), (1, 2)], strict=True))
    puzzle = parse(IN_LINE) if rng.random() < 0.1 else Puzzle(3, 3, {"a": (0, 0)}, (2, 1), "a")
    puzzle = puzzle.replace(robots=robots, lead=rng.choice(list(robots)), name=name, meta=names)
    for format in written_formats():
        written = puzzle.replace(limit=4) if format == "contest" else puzzle
        try:
            text = "".join(write_all([written] * (1 if format == "asp" else 2), format))
        except PuzzleError:
            assert format in ("id", "contest", "grid")
            continue
        found = list(load(io.BytesIO(text.encode())))
        assert len(found) == (1 if format == "asp" else 2)
        for back in found:
            assert (back.target, back.robots[back.lead]) == (puzzle.target, robots[puzzle.lead])
            assert set(back.robots.values()) == set(robots.values())
            assert back.name in (name, None, "puzzle") or format == "id"
