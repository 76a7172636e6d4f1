"""The options that change or complete a puzzle, through the command."""

import json

import pytest
from support import SAMPLE, ricochet

from ricochet_solver import Puzzle, PuzzleError, dumps, parse, play
from ricochet_solver.formats.changes import change
from ricochet_solver.model.labels import marked

GAME, BENT = "0765+42+2E21BD0F+93", "DCFE+4F+149D963A+8A"
TILES = '{"tiles": ["1A", "4B", "3B", "2B"]}'
PICTURE = "+-+-+\n|   |\n+ + +\n|   |\n+-+-+\n"
META = marked({"length": 9, "distinct": 1}) | {"mine": 1}


def converted(text, *options):
    status, output, errors = ricochet("convert", "--to", "json", *options, stdin=text)
    assert (status, errors) == (0, "")
    return parse(output)


@pytest.mark.parametrize(
    "text",
    ['{"width": 2, "height": 2}', "..\n..", PICTURE, "dim(1..2). robot(red).", "board:2,2;"],
    ids=["json", "grid", "picture", "asp", "roboyard"],
)
def test_a_file_may_be_just_a_board(text):
    options = "--robot", "red@0,0", "--robot", "Blue@1,0", "--target", "RED@1,1"
    assert converted(text, *options) == Puzzle(2, 2, {"red": (0, 0), "blue": (1, 0)}, (1, 1), "red")
    for given in (options[:2], options[4:]):
        status, output, errors = ricochet("solve", *given, stdin=text)
        assert (status, output, errors.count("\n")) == (2, "", 1)
        assert "--target" in errors or "--robot" in errors


@pytest.mark.parametrize(
    ("text", "options", "lead"),
    [
        ("..\n.X", "--robot red@0,0", "red"),
        ("..\n.G", "--robot 2@1,0 --robot 1@0,0", "1"),
        ("2.\n.X", "--robot 1@1,0", "1"),
        (
            "+-+-+\n|   |\n+ + +\n|  X|\n+-+-+\nlead: s",
            "--robot black@0,0 --robot red@1,0",
            "black",
        ),
        ("+-+-+\n|r b|\n+ + +\n|  X|\n+-+-+", "--target blue@1,1", "blue"),
        ("dim(1..2). target(red,2,2).", "--robot red@0,0", "red"),
    ],
)
def test_a_marked_target_gets_its_lead_from_the_options(text, options, lead):
    puzzle = converted(text, *options.split())
    assert (puzzle.target, puzzle.lead) == ((1, 1), lead)


def test_robots_are_moved_or_added_and_targets_named_or_placed():
    options = "--robot red@(0,0) --robot silver@5,5 --also green@3,4 --no-rebound --also"
    puzzle, game = converted(GAME, *options.split(), "Yellow Hexagon"), parse(GAME)
    robots = {**game.robots, "red": (0, 0), "silver": (5, 5)}
    also = {"green": (3, 4), "yellow": game.board.targets["yellow hexagon"]}
    assert (puzzle, puzzle.name) == (game.replace(robots=robots, also=also, rebound=False), None)


def test_two_robots_may_swap_cells():
    puzzle = converted(SAMPLE, "--robot", "1@0,1", "--robot", "2@3,3")
    assert puzzle.robots == {"1": (0, 1), "2": (3, 3)}


def test_the_options_change_the_answer():
    assert ricochet("solve", BENT)[:2] == (0, "3\n")
    assert ricochet("solve", BENT, "--no-diagonals")[:2] == (0, "4\n")
    assert ricochet("solve", "--rule", "turn", stdin="1X\n..")[:2] == (0, "3\n")
    assert ricochet("solve", "--rule", "turn", "--no-rebound", stdin="1X\n..")[:2] == (0, "3\n")
    assert ricochet("solve", "--rule", "turn", stdin="1X\n.W")[:2] == (0, "3\n")
    assert ricochet("solve", "--rule", "turn", "--no-rebound", stdin="1X\n.W")[1] == "NO SOLUTION\n"
    assert ricochet("solve", "--also", "2@1,1", stdin="1X\n2.")[:2] == (0, "2\n")


def test_tiles_with_diagonals_are_written_as_asp_only_without_them():
    options = "convert", BENT, "--target", "red@0,0", "--to", "asp"
    assert "take them off with --no-diagonals" in ricochet(*options)[2]
    assert parse(ricochet(*options, "--no-diagonals")[1]).diagonals == ()


def test_a_random_target_is_any_printed_one_that_its_robot_is_free_to_go_for():
    puzzle = converted(TILES, "--robot", "red@0,0", "--robot", "blue@0,1", "--target", "random")
    printed = puzzle.board.targets
    assert puzzle.target in printed.values()
    puzzle = puzzle.replace(robots={"red": printed["red circle"], "blue": (0, 1)})
    drawn = [change(puzzle, also=["blue@0,5"], target="random") for _ in range(200)]
    names = ["red triangle", "red square", "red hexagon"]
    expected = {(printed[name], "red") for name in names} | {(printed["vortex"], None)}
    assert {(one.target, one.lead) for one in drawn} == expected


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (GAME, "--robot red", "--robot: expected ROBOT@ROW,COL, such as red@3,4, not 'red'"),
        (GAME, "--robot red@1", "--robot: expected ROW,COL after the @, not '1'"),
        (GAME, "--robot red@16,0", "--robot: robots: 'red': the robot at [16, 0] is off the board"),
        (GAME, "--robot red@7,7", "is on a block"),
        (GAME, "--robot red@2,1", "--robot: robots: 'red' and 'green' are both on [2, 1]"),
        (GAME, "--also pink@0,0", "--also: 'pink' is not one of the robots"),
        (GAME, "--also blue@0,0", "--also: 'blue' is the lead"),
        (GAME, "--also red@9,3", "cannot both end on [9, 3]"),
        (GAME, "--also red@0,0 --also red@0,1", "--also: 'red' is given two cells"),
        (GAME, "--robot red@0,0 --robot RED@0,1", "--robot: 'red' is given two cells"),
        (GAME, "--also vortex", "--also: 'vortex' is for any robot"),
        (GAME, "--target red-moon", "--target: there is no target 'red-moon' on this board"),
        (SAMPLE, "--target random", "--target: random needs a board with a printed target"),
        (TILES, "--robot red@0,0 --target blue-square", "robot 'blue' is not one of the robots"),
        ("..\n.X", "--robot red@0,0 --robot blue@0,1", "the board has no robot 1"),
    ],
)
def test_a_fault_is_one_line_with_its_place_and_option(text, options, cause):
    status, output, errors = ricochet("solve", *options.split(), stdin=text)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("ricochet: <stdin>:1: ")
    assert cause in errors


@pytest.mark.parametrize(
    "options",
    [
        "--robot red@0,0",
        "--target red@0,0",
        "--also red@0,0",
        "--limit 2",
        "--rule plain",
        "--no-rebound",
        "--no-diagonals",
        "--after red-up",
    ],
)
def test_a_change_drops_the_generators_labels_and_no_others(options):
    assert converted(dumps(parse(BENT).replace(meta=META)), *options.split()).meta == {"mine": 1}


def test_labels_stay_while_they_are_true():
    puzzle = parse(GAME).replace(meta=META)
    assert converted(dumps(puzzle), "--rule", "turn", "--no-diagonals").meta == META
    assert (play(puzzle, "").meta, play(puzzle, "red up").meta) == (META, {"mine": 1})
    bare = json.dumps(json.loads(TILES) | {"meta": META})
    assert converted(bare, "--robot", "red@0,0", "--target", "vortex").meta == {"mine": 1}


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("29 29 3 4\n1 1 north", "contest"),
        ("16 4\n0 3 1\n2 5 0", "contest"),
        ("..R..O\n..?..G", "grid"),
        ('{"size": 16}', "json"),
        ("wall(1,2).", "asp"),
    ],
)
def test_an_unknown_file_is_told_what_it_was_taken_for(text, format):
    with pytest.raises(PuzzleError, match=f"taken for the {format} format; .* with --format"):
        parse(text)
    with pytest.raises(PuzzleError) as caught:
        parse(text, format=format)
    assert "taken for" not in str(caught.value)


@pytest.mark.parametrize("name", ["b", "B", "Blue", "🔵"])
def test_a_robot_is_named_as_in_moves_whether_or_not_it_is_there(name):
    game = parse(GAME)
    moved = change(game, robot=[f"{name}@1,1"])
    assert moved.robots == {**game.robots, "blue": (1, 1)}
    alone = game.replace(robots={"black": (0, 0)}, lead="black")
    added = change(alone, robot=[f"{name}@1,1"], target=f"{name}@2,2", also=["k@3,3"])
    assert (added.robots["blue"], added.lead, added.also) == ((1, 1), "blue", {"black": (3, 3)})


def test_a_number_names_the_robot_of_a_pddl_problem():
    puzzle = parse(dumps(parse(SAMPLE).replace(limit=None), "pddl"))
    assert change(puzzle, robot=["2@0,0"]).robots == {"robot-1": (3, 3), "robot-2": (0, 0)}


@pytest.mark.parametrize(
    "text", [GAME, SAMPLE, TILES, "dim(1..2). target(red,2,2).", "+-+-+\n|/ X|\n+-+-+\nlead: r"]
)
def test_a_slip_in_a_name_adds_no_robot(text):
    status, output, errors = ricochet("solve", "--robot", "gren@0,0", stdin=text)
    assert (status, output) == (2, "")
    assert "--robot: there is no robot 'gren'" in errors


def test_a_bare_board_takes_any_names_and_so_does_a_target_that_names_its_robot():
    options = "--robot", "ann@0,0", "--robot", "cy@1,0", "--target", "a@1,1"
    assert converted("..\n..", *options).lead == "ann"
    assert converted("dim(1..2). target(ann,2,2).", *options[:2]).robots == {"ann": (0, 0)}


def test_none_takes_off_a_robot_or_a_further_target():
    game = parse(GAME).replace(also={"green": (3, 4)})
    fewer = change(game, robot=["g@none", "Red@NONE"], also=["green@none"])
    assert (list(fewer.robots), fewer.also) == (["blue", "yellow"], {})
    for text, cause in [("g", "'green' is not one"), ("b", "robot 'blue'"), ("s", "to take off")]:
        with pytest.raises(PuzzleError, match=f"^--robot: .*{cause}"):
            change(game, robot=[f"{text}@none"])


@pytest.mark.parametrize("meta", [{"solution": "see page 4"}, {"length": 8}, ["length"], "text"])
def test_a_change_keeps_the_users_meta(meta):
    text = dumps(parse(GAME).replace(meta=meta))
    assert converted(text, "--limit", "9", "--robot", "r@0,0").meta == meta
