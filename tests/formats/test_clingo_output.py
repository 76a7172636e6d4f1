"""What clingo prints is read as its last answer."""

import subprocess
import sys

import pytest
from support import CASES

from ricochet_solver import PuzzleError, parse, verify
from ricochet_solver.formats.moves import replay

FOLDER = CASES / "clingo"
FACTS = (FOLDER / "instance.lp").read_text()
PUZZLE = parse(FACTS)
BEST = [("red", "right"), ("red", "down")]
# The idle moves may be dropped. The helpers have every shape that a term can have.
ENCODING = """
go(red,east,1). go(red,south,2). { go(blue,north,3..4) }.
#heuristic go(blue,north,3..4). [1,true]
go(R,D,1,T) :- go(R,D,T). go(R,T) :- go(R,_,T). go(R,1,T) :- go(R,_,T), R = red.
stop(red,west,1). -seen(f(g(h(1,"go(a,b,1) %")))). was(go(red,west,1)). done.
#show (1,2). #show "go(red,west,1)". #show -5.
"""
MINIMIZE = "#minimize { 1,T : go(blue,north,T) }."
OPTIONS = ["", "-V0", "--outf=1", "--outf=1 -V0", "--outf=2", "--outf=2 -V0", "--stats", "-q1"]


def moves_in(text):
    return [move[:2] for move in replay(PUZZLE, text).moves]


def clingo(program, options):
    command = [sys.executable, "-m", "clingo", "--heuristic=Domain", *options.split()]
    return subprocess.run(command, input=program, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", ["competition", "helper-atoms", "json", "quiet"])
def test_stored_output_gives_its_last_answer(name):
    verdict = verify(PUZZLE, (FOLDER / f"{name}.out").read_text())
    assert (verdict.valid, verdict.length) == (True, 2)


@pytest.mark.parametrize("options", OPTIONS)
def test_the_best_answer_is_taken_from_among_helper_atoms(options):
    output = clingo(FACTS + ENCODING + MINIMIZE, options)
    assert "north" in output or options.startswith(("-q1", "--outf=1"))  # those show only the last
    assert moves_in(output) == BEST


@pytest.mark.parametrize("options", ["", "-V0", "--outf=1", "--outf=2"])
def test_no_answer_is_no_moves_and_an_empty_one_is_none_made(options):
    with pytest.raises(PuzzleError, match=r"the solver says (UNSATISFIABLE|INCONSISTENT)"):
        moves_in(clingo(":- not a.", options))
    program = "{ go(blue,north,3..4) }. #heuristic go(blue,north,3..4). [1,true]"
    assert moves_in(clingo(program + MINIMIZE, options)) == []


def test_of_answers_on_a_line_each_the_last_is_taken():
    last = "go(red,east,1) go(red,south,2)"
    assert moves_in(f"go(red,east,1) go(blue,west,2) go(red,south,3)\n{last}\nSATISFIABLE") == BEST
    assert moves_in(last.replace(" ", "\n") + "\nSATISFIABLE") == BEST


def test_an_answer_may_show_megabytes_of_helpers():
    helpers = " ".join(f"pos(red,{n},1,1)" for n in range(200_000))
    assert moves_in(f"Answer: 1\ngo(red,east,1) {helpers} go(red,south,2)\nSATISFIABLE") == BEST


@pytest.mark.parametrize(
    "text",
    [
        "go(red,east,1). go(red,suoth,2).",
        "go(red,east,1). go(red,south).",
        "Answer: 1\ngo(red,east,1,1)\nSATISFIABLE",
    ],
)
def test_a_broken_move_is_no_helper(text):
    with pytest.raises(PuzzleError, match=r"expected go\(ROBOT,DIRECTION,TIME\)"):
        moves_in(text)


def test_typed_moves_under_a_solvers_heading_are_not_passed_as_helpers():
    with pytest.raises(PuzzleError, match="line 2: expected a fact"):
        moves_in("Answer: 1\nred → ↓")


def test_only_the_base_program_holds_the_puzzle():
    other = "#program other.\nbarrier(1,1,east).\n#const n=3.\n#program step(t). pos(red,t,t).\n"
    assert parse(f"{other}#program base.\n{FACTS.replace('1..3', '1..n')}{other}") == PUZZLE
    with pytest.raises(PuzzleError, match="line 2: expected #program NAME and a full stop"):
        parse(f"dim(1).\n#program other\n{FACTS}")
