import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from planning_support import ODD_NAMES, fuzz, read, renamed, walled, wander
from support import outside, plan_text, puzzles

from ricochet_solver import Puzzle, PuzzleError, solve
from ricochet_solver.formats import dumps, load, parse, pddl
from ricochet_solver.formats.moves import replay

PUZZLE = Puzzle(3, 1, {"a": (0, 0), "b": (0, 2)}, (0, 1), "a", walls=[(0, 1, "right")], name="Hall")
PROBLEM = """(define (problem Hall)
(:domain ricochet-robots)
(:objects
    cell-1-1 cell-2-1 cell-3-1 - cell
    a b - robot
    north east south west - direction)
(:init
    (NEXT cell-1-1 cell-2-1 east)
    (NEXT cell-2-1 cell-3-1 east)
    (NEXT cell-2-1 cell-1-1 west)
    (NEXT cell-3-1 cell-2-1 west)
    (BLOCKED cell-1-1 north)
    (BLOCKED cell-1-1 south)
    (BLOCKED cell-1-1 west)
    (BLOCKED cell-2-1 north)
    (BLOCKED cell-2-1 east)
    (BLOCKED cell-2-1 south)
    (BLOCKED cell-3-1 north)
    (BLOCKED cell-3-1 east)
    (BLOCKED cell-3-1 south)
    (BLOCKED cell-3-1 west)
    (free cell-2-1)
    (at a cell-1-1)
    (at b cell-3-1)
    (nothing-is-moving)
    (= (total-cost) 0)
    (= (go-cost) 1)
    (= (step-cost) 0)
    (= (stop-cost) 0))
(:goal (and (at a cell-2-1) (nothing-is-moving)))
(:metric minimize (total-cost)))"""
GOAL = "(:goal (and (at a cell-2-1) (nothing-is-moving)))\n"
DOMAIN = "(define (domain ricochet-robots)\n(:action go :parameters ()))"
WRITABLE = puzzles(rules=("plain",), vortex=False, limits=False)


def test_what_is_written():
    assert pddl.write(PUZZLE) == PROBLEM


@pytest.mark.parametrize("piece", [None, 16])
@pytest.mark.parametrize(
    "text",
    [
        PROBLEM,
        PROBLEM.upper(),
        PROBLEM.replace(" - ", " – "),
        PROBLEM.replace("\n", " "),
        PROBLEM.replace(" ", "\n"),
        PROBLEM.replace("(", "(\t").replace(")", " )"),
        PROBLEM.replace("\n", " ; (at b cell-2-1)) (:goal\n"),
        PROBLEM.replace("(:objects", "(:requirements :typing :adl) (:objects"),
        PROBLEM.replace(GOAL, "").replace("(:init", GOAL + "(:init"),
        PROBLEM.replace("(:metric minimize (total-cost))", ""),
        PROBLEM.replace("(go-cost) 1", "(go-cost) 1.0").replace("(stop-cost) 0", "(stop-cost) 2"),
        PROBLEM.replace("(free cell-2-1)", "(free cell-2-1) (free  cell-2-1) (at a cell-1-1)"),
        PROBLEM + "\n```\nThat is all (I think).",
    ],
    ids=itertools.count(),
)
def test_layout_makes_no_difference(text, piece):
    assert read("pddl", text, piece) == [(1, PUZZLE)]


def test_further_goals_are_further_targets_and_the_first_is_the_leads():
    puzzle = PUZZLE.replace(lead="b", target=(0, 2), also={"a": (0, 1)})
    text = PROBLEM.replace("(and (at", "(and (at b cell-3-1) (at")
    assert (dumps(puzzle, "pddl"), parse(text)) == (text, puzzle)


def test_problems_may_follow_a_domain_and_each_other():
    found = read("pddl", f"{DOMAIN}\n{PROBLEM}\n\nProblem 2:\n{PROBLEM} {PROBLEM}")
    assert found == [(3, PUZZLE), (36, PUZZLE), (66, PUZZLE)]
    assert found[0][1].name == "Hall"


def test_a_gap_in_the_border_is_harmless_where_no_robot_can_come():
    text = pddl.write(PUZZLE.replace(robots={"a": (0, 0)}))
    assert parse(text.replace("(BLOCKED cell-3-1 east)", "")) == parse(text)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (PROBLEM, DOMAIN, 1, "this is a PDDL domain, not a problem"),
        (PROBLEM, "(define (go a east))", 1, "expected (define (problem NAME) ...)"),
        ("ricochet-robots", "blocks", 2, "the problem's domain is 'blocks'"),
        ("(total-cost)))", "(total-cost))", 1, "is never closed"),
        ("(total-cost)))", "(total-cost))))", 31, "this ')' closes nothing"),
        (GOAL, "", 1, "has no :goal section"),
        (GOAL, GOAL * 2, 31, "the section ':goal' comes twice"),
        ("(:metric", "(:constraints", 31, "':constraints' is not part of this game"),
        ("3-1 - cell", "3-1 cell-2-2 - cell", 4, "'cell-2-2' is outside it"),
        ("3-1 - cell", "3-1 cell-1-2 - cell", 3, "cell-2-2 is missing"),
        ("- cell", " ".join(f"cell-{x}-1" for x in range(4, 130)) + " - cell", 3, "limit of 128"),
        ("a b - robot", "a b - droid", 5, "'a' needs the type cell, robot or direction"),
        ("a b - robot", " ".join(f"r{i}" for i in range(33)) + " - robot", 3, "the limit is 32"),
        ("(NEXT cell-1-1 cell-2-1 east)", "", 7, "there is no (NEXT cell-1-1 cell-2-1 east)"),
        ("cell-2-1 cell-3-1 east", "cell-1-1 cell-3-1 east", 9, "does not join two neighbours"),
        ("(BLOCKED cell-2-1 east)", "", 21, "one-way walls are another game"),
        ("(BLOCKED cell-2-1 north)", "", 7, "the border must stop robots"),
        ("cell-2-1 north", "cell-2-1 up", 15, "'(blocked cell-2-1 up)' is not a fact about"),
        ("(free cell-2-1)", "", 7, "there is no (free cell-2-1)"),
        ("(free cell-2-1)", "(free cell-1-1)", 22, "(free cell-1-1), but 'a' is at that cell"),
        ("(at b cell-3-1)", "", 7, "'b' has no (at ROBOT CELL) fact"),
        ("at b cell-3-1", "at b cell-1-1", 24, "'a' and 'b' are both at cell-1-1"),
        ("at b cell-3-1", "at a cell-3-1", 24, "'a' is at both cell-1-1 and cell-3-1"),
        ("    (nothing-is-moving)", "", 7, ":init lacks (nothing-is-moving)"),
        ("(step-cost) 0", "(step-cost) 1", 28, "steps that cost are another game"),
        ("(go-cost) 1", "(go-cost) 0", 27, "moves that are free are another game"),
        ("(go-cost) 1", "(go-cost) -1", 27, "expected each cost once"),
        ("(and (at", "(and (at a cell-3-1) (at", 30, "'a' has several goals"),
        ("(and (at", "(and (at b cell-2-1) (at", 30, "cannot both end on [0, 1]"),
        ("(and (at", "(or (at", 30, "a goal is (and (at ROBOT CELL) (nothing-is-moving))"),
        ("2-1) (nothing-is-moving)", "2-1)", 30, "passing over the target would count"),
        ("at a cell-2-1", "at a cell-4-1", 30, "the goal names 'cell-4-1'"),
        ("minimize", "maximize", 31, "another metric is another game"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_refused(old, new, line, cause):
    with pytest.raises(PuzzleError) as caught:
        read("pddl", PROBLEM.replace(old, new))
    assert cause in caught.value.cause
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"limit": 4}, "move limit"), ({"lead": None}, "any robot"), ({"rule": "turn"}, "turn rule")],
)
def test_what_cannot_be_written(change, cause):
    with pytest.raises(PuzzleError, match=cause):
        dumps(PUZZLE.replace(**change), "pddl")


@given(WRITABLE)
def test_a_round_trip_renames_numbered_robots_and_turns_blocks_into_walls(puzzle):
    names = [f"robot-{name}" for name in puzzle.robots]
    assert parse(pddl.write(puzzle)) == walled(renamed(puzzle, names))


@given(WRITABLE, st.permutations(ODD_NAMES))
def test_a_plan_fits_the_puzzle_and_its_copy_whatever_the_names(puzzle, names):
    puzzle = renamed(puzzle, names).replace(name=names[-1])
    played = wander(puzzle, 5)
    plan, problem = plan_text(puzzle, played.moves, "pddl"), pddl.write(puzzle)
    assert (plan + problem).replace("\n", "").isprintable()
    assert replay(puzzle, plan).moves == played.moves
    assert list(replay(parse(problem), plan).robots.values()) == list(played.robots.values())


def test_damaged_problems_raise_only_our_error():
    pieces = ["(:init", "(define", " - ", "(= ", "(and", "cell-1-2 ", "(free cell-1-1)", "))"]
    fuzz("pddl", PROBLEM, pieces, 800)


def test_every_outside_problem_reads():
    folder = outside("ipc-2023")
    sides = [parse(path.read_text()).width for path in sorted(folder.glob("p*.pddl"))]
    assert sides == [16] * 10 + [10, 12, 14, 16, 16, 16, 18, 18, 20, 20]
    with pytest.raises(PuzzleError, match="a PDDL domain, not a problem"):
        list(load(folder / "domain.pddl"))


def test_the_competitions_own_plan_replays():
    folder = outside("ipc-2023")
    played = replay(parse((folder / "p15.pddl").read_text()), (folder / "p15.plan").read_text())
    assert (played.fault(), len(played.moves)) == (None, 6)


def validated_cost(problem_text, plan_text):
    """The plan's cost, if unified-planning finds it valid."""
    from unified_planning.engines.plan_validator import SequentialPlanValidator
    from unified_planning.io import PDDLReader

    reader = PDDLReader()
    domain = (outside("ipc-2023") / "domain.pddl").read_text()
    problem = reader.parse_problem_string(domain, problem_text)
    result = SequentialPlanValidator().validate(
        problem, reader.parse_plan_string(problem, plan_text)
    )
    assert result.status.name == "VALID"
    return next(iter(result.metric_evaluations.values()))


def test_unified_planning_accepts_our_plan_for_our_problem():
    robots = {"1": (3, 3), "Cell": (0, 1), "a) b": (0, 4)}
    puzzle = Puzzle(5, 4, robots, (0, 0), "1", blocks=[(1, 3), (2, 1)], walls=[(1, 0, "down")])
    played = wander(puzzle, 12)
    puzzle = puzzle.replace(target=played.robots["1"])
    plan = plan_text(puzzle, played.moves, "pddl", "a\n(b)")
    assert "stop-at-robot" in plan
    assert validated_cost(pddl.write(puzzle), plan) == 12


def test_unified_planning_accepts_our_plan_for_a_competition_problem():
    path = outside("ipc-2023") / "p11.pddl"
    puzzle = parse(path.read_text())
    plan = plan_text(puzzle, solve(puzzle).moves, "pddl")
    assert validated_cost(path.read_text(), plan) == int(path.with_suffix(".answers").read_text())
