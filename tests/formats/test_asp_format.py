import io

import clingo
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planning_support import ODD_NAMES, fuzz, read, renamed, walled, wander
from support import outside, plan_text, puzzles

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.formats import asp, dumps, load, parse
from ricochet_solver.formats.moves import replay

WALLS = [(0, 1, "right"), (1, 0, "down"), (1, 1, "down")]
PUZZLE = Puzzle(3, 3, {"red": (0, 0), "blue": (2, 1)}, (1, 2), "red", walls=WALLS, limit=7)
TURN = {"rule": "turn", "target": (0, 2)}
FACTS = """dim(1..3).
barrier(2,1,east).
barrier(1,2,south).
barrier(2,2,south).
pos(red,1,1).
pos(blue,2,3).
target(red,3,2).
length(7)."""
PROGRAM = """% a comment with barrier(1,1,east).
#const last = n - 1.
#const n = 2*(5\\3). [default]
%* barrier(1,1,east). %* nested *%
   barrier(1,1,south). *%
dim(1..last). robot(red;blue).
barrier(3,1,-1,0). barrier((1;2), 9/4,
    0, 1).
initial_pos(red,1,1; "blue",2,last).
dir(west,-1,0). note("a. barrier(1,1,east). %"). ready.
barrier(X+1,Y,west) :- barrier(X,Y,east), dim(X+1).
{ go(R,D,T) : dir(D,_,_) } 1 :- robot(R), T = 1..7.
1 { pick(R) : robot(R) } 1.
:~ go(R,D,T). [1@1,T]
#script (python)
print("barrier(1,1,east).", 5 % 2)
#end.
#show go/3.
target(red,3,2). target(red,3,2). length(7).
```
That is all (I think)."""
SQUARE = puzzles(rules=("plain",), vortex=False).map(
    lambda puzzle: puzzle.replace(
        width=max(puzzle.width, puzzle.height), height=max(puzzle.width, puzzle.height)
    )
)


def clingo_atoms(text):
    messages = []
    control = clingo.Control(logger=lambda _, message: messages.append(message))
    control.add("base", [], text)
    control.ground([("base", [])])
    assert messages == []
    return [atom.symbol for atom in control.symbolic_atoms]


def test_what_is_written():
    assert asp.write(PUZZLE) == FACTS


@pytest.mark.parametrize("piece", [None, 16])
def test_facts_are_read_from_among_rules_and_comments(piece):
    assert read("asp", FACTS, piece) == [(1, PUZZLE)]
    assert read("asp", PROGRAM, piece) == [(6, PUZZLE)]


def test_each_available_target_is_a_puzzle():
    text = FACTS.replace("target(red,3,2).", "available_target(red,moon,3,2;blue,sun,1,3).")
    assert [(line, p.name, p.lead, p.target) for line, p in read("asp", text)] == [
        (7, "red moon", "red", (1, 2)),
        (7, "blue sun", "blue", (2, 0)),
    ]


def test_further_target_facts_are_further_targets_and_the_first_is_the_leads():
    puzzle = PUZZLE.replace(lead="blue", target=(0, 2), also={"red": (1, 2)})
    text = FACTS.replace("target(", "target(blue,3,1).\ntarget(")
    assert (dumps(puzzle, "asp"), parse(text)) == (text, puzzle)
    assert len(clingo_atoms(text)) == 11
    both = load(io.StringIO(text + "available_target(red,1,2)."))
    assert [dict(found.also) for found in both] == [{"red": (1, 2)}, {}]


def test_every_outside_file_reads():
    paths = [path for path in outside("asp").iterdir() if path.suffix != ".answers"]
    assert len(paths) == 13
    for path in paths:
        found = list(load(path))
        assert len(found) == len(path.with_suffix(".answers").read_text().splitlines())
        assert {(p.width, len(p.walls), len(p.robots)) for p in found} == {(16, 50, 4)}


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("dim(1..3).", "", 2, "there is no dim fact"),
        ("1..3", "3", 1, "there is dim(3) but no dim(1)"),
        ("1..3", "0..2", 1, "dim is 0, but must be from 1 to 128"),
        ("1..3", "1..999999999", 1, "the range 1..999999999 is longer than the limit of 128"),
        ("1..3", "1..1000000000", 1, "longer than the limit of 9 digits"),
        ("1..3", "1..n", 1, "'n' beside .. is not a number"),
        ("1..3", "(" * 9999 + "1" + ")" * 9999, 1, "nest deeper than the limit of 30"),
        ("dim(1..3).", "#const a=b. #const b=a. dim(a).", 1, "nest deeper than the limit of 30"),
        ("dim(1..3).", "#const a=1. #const a=2.", 1, "#const 'a' is defined twice"),
        ("dim(1..3).", '#include "a.lp".', 1, "#include is not followed"),
        ("2,1,east", "1..128,1..128,1..128,1..128", 2, "expand past the limit of 262,144"),
        ("2,1,east", "1/0,1,east", 2, "divides by zero"),
        ("2,1,east", "4,1,east", 2, "(4,1) is off the board"),
        ("2,1,east", "2,1,1,1", 2, "a barrier's side is north"),
        ("2,1,east", "2,1", 2, "expected barrier(X,Y,DIRECTION) or barrier(X,Y,DX,DY)"),
        ("east).", "east)", 2, "expected one fact and then a full stop"),
        ("east).", "east)\na :- b.", 2, "expected a full stop after 'barrier(2,1,east)'"),
        ("east).", "east)\n{ a }.", 2, "expected a full stop after 'barrier(2,1,east)'"),
        ("barrier(2,1", "Barrier (4,1", 2, "(4,1) is off the board"),
        ("barrier(2,1", "barier(2,1", 2, "is it barrier?"),
        ("barrier(2,1", "%* barrier(2,1", 2, "this %* is never closed"),
        ("pos(blue", "pos(a-b", 6, "put a robot's name in quotes"),
        ("pos(blue", "pos(red", 6, "robot 'red' is at both (1,1) and (2,3)"),
        ("blue,2,3", "blue,1,1", 6, "robots 'red' and 'blue' are both at (1,1)"),
        ("pos(blue,2,3)", "robot(blue)", 6, "robot 'blue' has no pos"),
        ("pos(blue,2,3)", "robot(1..33)", 6, "more robots than the limit of 32"),
        ("target(red", "target(pink", 7, "the target's robot 'pink' is not one of the robots"),
        ("target(red", "target((red;blue)", 7, "'red' and 'blue' cannot both end on [1, 2]"),
        ("length(7)", "target(red,1,1)", 8, "robot 'red' has several target facts"),
        ("length(7)", "target(blue,1,4)", 8, "(1,4) is off the board"),
        ("target(red,3,2).", "", 1, "there is no target"),
        ("length(7)", "length(7;8)", 8, "length is both 7 and 8"),
        ("length(7)", "length(-1)", 8, "limit is -1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_refused(old, new, line, cause):
    with pytest.raises(PuzzleError) as caught:
        parse(FACTS.replace(old, new), format="asp")
    assert cause in caught.value.cause
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"width": 4}, "not square"), ({"lead": None}, "any robot"), (TURN, "turn rule")],
)
def test_what_cannot_be_written(change, cause):
    with pytest.raises(PuzzleError, match=cause):
        dumps(PUZZLE.replace(**change), "asp")


@given(SQUARE)
def test_a_round_trip_turns_only_blocks_into_walls(puzzle):
    assert parse(asp.write(puzzle)) == walled(puzzle)


@given(SQUARE, st.permutations(ODD_NAMES))
def test_clingo_takes_our_facts_and_plans_whatever_the_names(puzzle, names):
    puzzle = renamed(puzzle, names)
    played = wander(puzzle, 5)
    facts = asp.write(puzzle)
    plan = plan_text(puzzle, played.moves, "asp", "*\nb.")
    assert (facts + plan).replace("\n", "").isprintable()
    atoms, moves = clingo_atoms(facts), clingo_atoms(plan)
    assert len(atoms) == facts.count("\n") + puzzle.width
    assert len(moves) == len(played.moves)

    copy = parse(facts)
    assert [p for _, p in read("asp", " ".join(f"{atom}." for atom in atoms))] == [copy]
    assert [name for name in names if name in puzzle.robots and name.isprintable()] == [
        name for name in copy.robots if name in puzzle.robots
    ]
    for text in (plan, " ".join(map(str, reversed(moves)))):
        assert replay(puzzle, text).moves == played.moves
        assert list(replay(copy, text).robots.values()) == list(played.robots.values())


def test_damaged_programs_raise_only_our_error():
    pieces = ["..", "%*", "*%", ":-", "#const n=n.", "*99999", "/0", "(1..9;a)", "\\", "#script"]
    fuzz("asp", PROGRAM, pieces, 300)
    fuzz("asp", FACTS, pieces, 500)
