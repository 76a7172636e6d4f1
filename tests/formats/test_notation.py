import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import plan_text

from ricochet_solver import Move, Puzzle, PuzzleError, legal_moves
from ricochet_solver.formats.moves import IllegalMove, replay
from ricochet_solver.formats.names import robot_letters
from ricochet_solver.formats.results import write_moves, write_name
from ricochet_solver.model.round import Round

CELLS = [(2, 2), (3, 3), (1, 1), (4, 1), (1, 4)]


def game(*names):
    return Puzzle(6, 6, dict(zip(names, CELLS, strict=False)), (0, 0), names[0])


COLOURS = game("red", "blue", "green", "silver")
NUMBERS = game("1", "2", "3")
UP_LEFT = [Move("red", "up", (2, 2), (0, 2)), Move("blue", "left", (3, 3), (3, 0))]
AS_JSON = [{"robot": r, "direction": d, "from": a, "to": b} for r, d, a, b in UP_LEFT]
RED_UP = """(go red north)
(step red cell-3-3 cell-3-2 north)
(step red cell-3-2 cell-3-1 north)
(stop-at-barrier red cell-3-1 north)"""

SPELLINGS = [
    "red up, blue left",
    "2: red up, blue left",
    "2 moves: red up, blue left",
    "red up, blue left (2 moves)",
    "RED UP; Blue Left.",
    "red up blue left",
    "red up\r\n\r\nblue left\r\n\x1a",
    "\ufeffred\u00a0north\nblue\twest",
    "R-U B-L",
    "R–U, B–L",
    "RU BL",
    "ru-bl",
    "RUBL",
    "r u b l",
    "RN BW",
    "red-up blue_left",
    "RedUp BlueLeft",
    "red: up\nblue: left",
    "red ↑ blue ←",
    "R↑B←",
    "r^ b<",
    "🔴⬆️ 🔵⬅️",
    "1. red up\n2. blue left",
    "1. red up\n1. blue left",
    "1) R U 2) B L",
    "1: red up\n2: blue left",
    "#1 red up\n#2 blue left",
    "Move 1: red up\nMove 2: blue left",
    "- red up\n- blue left",
    "robot,direction\nred,up\nblue,left",
    "step,robot,direction\n1,red,up\n2,blue,left",
    "sep=;\nMy moves\nDirection;note;Robot\nup;far left;red\n;;\nleft;;blue",
    "| robot | direction |\n|---|---|\n| red | up |\n| blue | left |",
    "\x1b[31mred\x1b[0m up, ｂｌｕｅ ｌｅｆｔ",
    '"red","up"\n"blue","left"',
    "Anna's answer (puzzle 3)\n\nred up  # to the top\nblue left",
    "Solution: move the red robot up, then blue to the left",
    "```text\nred up, blue left\n```",
    "'red up, blue left'",
    "[('red', 'up'), ('blue', 'left')]",
    '[["red", "up"], ["blue", "left"]]',
    '["red up", "blue left"]',
    json.dumps(AS_JSON),
    json.dumps({"name": "go(", "status": "solved", "length": 2, "moves": AS_JSON}),
    "My result\n" + json.dumps({"moves": AS_JSON}, indent=2),
    "% a.lp:1: 2\ngo(red,north,1).\ngo(blue,west,2).",
    "go(blue, west, 10). %* go(red,east,3). *% go(red, north, 9). go(red,north,9).",
    'move(red,0,-1,0) move(red,0) move("blue",-1,0,1) pos(red,3,1,1)\nSATISFIABLE',
    "clingo version 5.7.1\nReading from a.lp ...\nSolving...\nAnswer: 1\ngo(red,east,1)\n"
    "Optimization: 3\nAnswer: 2 (Time: 0.1s)\ngo(blue,west,2) go(red,north,1)\nOptimization: 2\n"
    "OPTIMUM FOUND\n\nModels       : 2\nTime         : 0.1s (Solving: 0.00s)",
    "; a.pddl:1: 2\n(go red north)\n(go blue west)\n; cost = 2 (general cost)",
    "0: (GO RED NORTH) [1]\n1.000: (GO BLUE WEST) [D:1.00; C:1.00]",
    "(go red north) (go blue west)",
]


def moved(puzzle, moves):
    return ", ".join(f"{move.robot} {move.direction}" for move in replay(puzzle, moves).moves)


@pytest.mark.parametrize(
    "moves",
    [
        *SPELLINGS,
        UP_LEFT,
        AS_JSON,
        [("red", "up"), ["Blue", "W"]],
        ["red up", ("blue", "left")],
        [move._asdict() for move in UP_LEFT],
    ],
)
def test_every_spelling_gives_the_same_moves(moves):
    assert replay(COLOURS, moves).moves == UP_LEFT


@pytest.mark.parametrize(
    "moves",
    [
        "2: 1 up, 2 left",
        "1 north 2 west",
        "1U 2L",
        "1u2l",
        "1-U, 2-L",
        "1↑ 2←",
        "1: up\n2: left",
        "1. 1 up\n2. 2 left",
        "1: 1U\n2: 2L",
        "1 1 up\n2 2 left",
        "robot 1 up and robot 2 left",
        "go(1,north,1). go(2,west,2).",
        "(go robot-1 north)\n(go robot-2 west)",
        [(1, "up"), (2, "left")],
    ],
)
def test_numbered_robots_are_told_from_numbered_moves(moves):
    assert moved(NUMBERS, moves) == "1 up, 2 left"


@pytest.mark.parametrize(
    ("puzzle", "text", "expected"),
    [
        (COLOURS, "red up left, down", "red up, red left, red down"),
        (COLOURS, "red ↑→↓", "red up, red right, red down"),
        (COLOURS, "blue RD", "blue right, blue down"),
        (COLOURS, "BUL", "blue up, blue left"),
        (COLOURS, "R U R R", "red up, red right"),
        (COLOURS, "R-R S-S", "red right, silver down"),
        (COLOURS, "blue U, R, D", "blue up, blue right, blue down"),
        (COLOURS, "1. R R\n2. R D", "red right, red down"),
        (COLOURS, "Black down", "silver down"),
        (game("red", "black"), "silver down", "black down"),
        (game("robot-1", "robot-2"), "1U Robot-2-west", "robot-1 up, robot-2 left"),
        (game("dark blue", "blue"), "Dark Blue up, blue left", "dark blue up, blue left"),
        (game("a", "A"), "a up, A left", "a up, A left"),
        (game("D", "U"), "D U, U D", "D up, U down"),
        (game("1"), "up, left", "1 up, 1 left"),
        (game("1"), "1. up\n2. left", "1 up, 1 left"),
        (game("1"), "RDL", "1 right, 1 down, 1 left"),
    ],
)
def test_short_forms(puzzle, text, expected):
    assert moved(puzzle, text) == expected


@pytest.mark.parametrize(
    "moves", ["", " \n", "0:", "[]", "% a:1: 0", "; a:1: 0", "Answer: 1\n\nSATISFIABLE", (), []]
)
def test_no_moves(moves):
    assert replay(COLOURS, moves).moves == []


@pytest.mark.parametrize(
    ("puzzle", "moves", "message"),
    [
        (COLOURS, "3: red up, blue left", "line 1: the stated length is 3, but the text has 2"),
        (COLOURS, "6", "line 1: no move follows the number 6"),
        (COLOURS, "NO SOLUTION", "there are no moves: the text says NO SOLUTION"),
        (COLOURS, "; a.pddl:1: GAVE UP", "there are no moves: the text says GAVE UP"),
        (COLOURS, "Solving...\nUNSATISFIABLE", "there are no moves: the solver says UNSAT"),
        (COLOURS, '{"status": "gave_up", "moves": null}', "line 1: there are no moves"),
        (COLOURS, '{"moves": [], "length": 1}', "line 1: the stated length is 1"),
        (COLOURS, '{"moves": []}\n{"moves": []}', "line 2: more follows the first JSON value"),
        (COLOURS, '{"moves":\n[', "line 2: the moves are not valid JSON"),
        (COLOURS, "1: red up\n1: blue up", "line 2: the number 1 is out of order"),
        (COLOURS, "1. red up\n3. blue up", "line 2: the number 3 is out of order"),
        (COLOURS, "red up\nblue", "line 2: robot 'blue' has no direction"),
        (COLOURS, "red upp\nblue up", "line 1: a direction is up, right, down or left, not 'upp'"),
        (COLOURS, "up", "line 1: 'up' has no robot"),
        (COLOURS, "moves.txt", "line 1: 'txt' is neither a robot of this puzzle nor a direction"),
        (COLOURS, "hello", "line 1: 'hello' is neither a robot"),
        (COLOURS, "blu up", "line 1: 'up' follows a whole move"),
        (COLOURS, "blue U R D", "line 1: 'R' could be a robot or a direction"),
        (COLOURS, "red up → blue left", "line 1: '→' beside 'up' could mean right or then"),
        (COLOURS, "red -> up", "line 1: '->' beside 'up' could mean right or then"),
        (COLOURS, "red \x1b up", "line 1: '\\x1b' is not part of any move"),
        (NUMBERS, "1. up\n2. left", "line 1: '1.' could be a robot or the number of a move"),
        (game("red"), "RDL", "line 1: 'RDL' is neither"),
        (COLOURS, "go(red,east,1).\ngo(red,west,1).", "line 2: there are two moves at time 1"),
        (COLOURS, "go(red,east,1).\ngo(red,west).", "line 2: expected go(ROBOT,DIRECTION,TIME)"),
        (COLOURS, "go(red,east,1).\nog(red,west,2).", "line 2: expected go(ROBOT,DIRECTION,TIME)"),
        (COLOURS, "go(red,east,1).\ngo(red,west,2", "line 2: expected a fact such as"),
        (COLOURS, "go(red,1,1,1).", "line 1: expected go("),
        (COLOURS, "(go red north)\n(jump red)", "line 2: expected a go, step"),
        (COLOURS, "(go red north)\n(go red", "line 2: expected a go, step"),
        (COLOURS, "1: (go red north)\n0: (go red west)", "line 2: time goes back to 0"),
        (COLOURS, "(step red cell-3-3 cell-3-2 north)", "line 1: a plan starts with a go"),
        (COLOURS, "robot,direction\nred,up\n,left", "line 3: expected a robot and a direction"),
        (COLOURS, None, "moves must be text or a list of moves, not None"),
        (COLOURS, [("red", "up"), 5], "move 2: expected a robot and a direction, not 5"),
        (COLOURS, [("red", "over")], "move 1: a direction is up, right, down or left"),
    ],
)
def test_what_is_unreadable_or_ambiguous_is_refused(puzzle, moves, message):
    with pytest.raises(PuzzleError) as caught:
        replay(puzzle, moves)
    assert not isinstance(caught.value, IllegalMove)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("moves", "number", "message"),
    [
        ("RU BL RU", 3, "(red up): it goes nowhere, as the robot at [0, 2] is already against a"),
        ("RU, pink up", 2, "(pink up): there is no robot 'pink', only red, blue, green and silver"),
        ("RU RU PU", 2, "(red up): it goes nowhere"),
        ("1 up", 1, "(1 up): there is no robot '1'"),
        ("YU", 1, "(Y up): there is no robot 'Y'"),
        ([("red", "up", (2, 1), (0, 2))], 1, "(red up): the robot starts from [2, 2], not from"),
        ([{**AS_JSON[0], "to": [1, 2]}], 1, "(red up): the robot stops at [0, 2], not at [1, 2]"),
        (RED_UP + "\n(go blue west)", 2, "(blue left): the plan lacks (step blue cell-4-4"),
        (RED_UP.replace("barrier red", "barrier blue"), 1, "(red up): expected (stop-at-barrier"),
        (RED_UP + "\n(stop-at-barrier red cell-3-1 north)", 1, "(red up): expected the next go"),
    ],
)
def test_the_first_move_that_fails_is_named(moves, number, message):
    with pytest.raises(IllegalMove) as caught:
        replay(COLOURS, moves)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith(f"move {number} {message}")
    assert error.number == number
    assert error.played.moves == UP_LEFT[: number - 1]


def test_an_initial_of_two_robots_is_not_guessed():
    with pytest.raises(IllegalMove, match="'Ö' could be öl or ös"):
        replay(game("öl", "ös"), "Ö up")


@pytest.mark.parametrize("moves", ["KU BL", "k up, b left", "K↑ B←"])
def test_k_is_black_and_b_beside_it_is_blue(moves):
    assert [move.robot for move in replay(game("blue", "Black"), moves).moves] == ["Black", "blue"]


@pytest.mark.parametrize(
    "names",
    [
        ("red", "blue", "black", "silver", "green"),
        ("rex", "red", "kim", "black", "bob"),
        ("robot-1", "r2", "x", "a", "A"),
        ("up", "☃", "dark blue", "Red", "red"),
    ],
)
def test_every_letter_of_a_drawing_can_be_typed(names):
    letters = robot_letters(names)
    for name, letter in letters.items():
        assert replay(game(*names), f"{letter} up").moves[0].robot == name


def test_b_is_still_black_where_there_is_no_blue():
    assert replay(game("red", "black"), "BU").moves[0].robot == "black"


def test_a_title_that_a_solver_also_prints_is_a_title():
    assert replay(COLOURS, "ANSWER\nred up, blue left").moves == UP_LEFT


@pytest.mark.parametrize(
    "plan",
    [
        "go(red,north,1). go(red,north,2).",
        "(go red north)\n(go red north)",
        RED_UP + "\n(go red north)\n(stop-at-barrier red cell-3-1 north)",
    ],
)
def test_a_go_that_moves_nothing_counts_in_a_plan(plan):
    assert replay(COLOURS, plan).moves == [UP_LEFT[0], Move("red", "up", (0, 2), (0, 2))]


def test_planners_may_leave_out_the_brackets():
    rows = RED_UP.replace("(", "").replace(")", "").split("\n")
    numbered = "\n".join(f"{time:4}: {row.upper()}" for time, row in enumerate(rows))
    costed = "\n".join(f"{row} (0)" for row in rows)
    for text in (f"found legal plan as follows\n\nstep {numbered}\nplan cost: 1", costed):
        assert replay(COLOURS, text).moves == UP_LEFT[:1]


def test_a_robot_behind_a_wall_is_a_second_way_to_stop():
    puzzle = Puzzle(2, 1, {"a": (0, 0), "b": (0, 1)}, (0, 0), "a", walls=[(0, 0, "right")])
    for stop in ("stop-at-barrier a cell-1-1", "stop-at-robot a cell-1-1 cell-2-1"):
        assert len(replay(puzzle, f"(go a east)\n({stop} east)").moves) == 1


def test_what_is_written():
    assert write_moves(UP_LEFT) == "red up, blue left"
    assert (
        plan_text(COLOURS, UP_LEFT, "asp") == "% here: 2 moves\ngo(red,north,1).\ngo(blue,west,2)."
    )
    assert plan_text(COLOURS, UP_LEFT[:1], "pddl") == f"; here: 1 move\n{RED_UP}"
    assert plan_text(COLOURS, [], "asp", "*\n\x1b") == "% *\\n\\x1b: 0 moves"


def test_names_are_quoted_only_where_they_must_be():
    names = ["2", "R", "robot-1", "rød", "up", "a, b", 'a"', "\x1b[0m"]
    written = ["2", "R", "robot-1", "rød", '"up"', '"a, b"', '"a\\""', '"\\x1b[0m"']
    assert [write_name(name) for name in names] == written


AWKWARD = [
    *("1", "2", "3", "007", "R", "r", "D", "v", "RU", "up", "North", "then", "moves", "go", "not"),
    *("robot-1", "robot_1", "robot", "red", "Red", "black", "silver", "a b", "a", "a up", "1 2"),
    *("go(", "(go a b)", "{", "%", "#", ";", "→", "NO SOLUTION", "gave_up", "gave", "cell-1-1"),
    *("stop-at-robot", "UNKNOWN", "\n", "\\", '"', "'", "\ud800", "%*", "#script", "2 moves"),
    *("direction", ",robot,direction,", " ", " a"),
]
names = st.lists(
    st.sampled_from(AWKWARD) | st.text(min_size=1), min_size=1, max_size=5, unique=True
)


@given(names, st.randoms(use_true_random=True))
def test_whatever_we_write_reads_back(names, rng):
    puzzle = game(*names)
    played = Round(puzzle)
    for _ in range(rng.randint(0, 6)):
        played.move(*rng.choice(legal_moves(played.position()))[:2])
    moves = played.moves
    texts = [write_moves(moves), f"{len(moves)}: {write_moves(moves)}"]
    for format in ("asp", "pddl"):
        texts.append(plan_text(puzzle, moves, format, "go(a,b,1)"))
    for text in texts:
        assert text.replace("\n", "").isprintable()
        assert replay(puzzle, text).moves == moves


def test_damaged_moves_raise_only_our_error():
    rng = random.Random(1)
    pieces = [*AWKWARD, *"()[]{},.:-_ \n0²٣\x00İ", "9" * 5000, "[" * 5000, "null", "1e999"]
    for _ in range(1500):
        text = rng.choice([*SPELLINGS, RED_UP])
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 1, 4]) :]
        try:
            replay(rng.choice([COLOURS, NUMBERS, game("red")]), text)
        except PuzzleError as error:
            message = str(error)
            assert message.isprintable()
            assert len(message) < 300
