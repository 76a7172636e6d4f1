"""No reader skips text that could change the puzzle or the moves, and real titles still work."""

import io

import pytest
from support import CASES, SAMPLE, ricochet

from ricochet_solver import Puzzle, PuzzleError, dumps, load, parse, play, solve
from ricochet_solver.formats import written_formats

GAME = parse("0765+42+2E21BD0F+93")
SMALL = Puzzle(3, 3, {"red": (0, 0), "blue": (2, 2)}, (1, 1), "red")
TEXTS = {
    **{format: dumps(SMALL, format) for format in ("grid", "picture", "json", "asp", "pddl")},
    **{format: dumps(SMALL, format) for format in ("roboyard", "roboyard-link", "driftingdroids")},
    "contest": SAMPLE,
    "id": dumps(GAME, "id"),
    "ist": "3\nR 1 1\nG 1 3\nB 3 1\nY 3 3\nR 2 2\n0",
}
SETTINGS = [
    *["No rebounds", "Rebounds are not allowed", "Without any rebound!", "rebound: no"],
    *["Limit 3", "limit: 3", "The move limit is 3", "At most 3 moves", "In 3 moves or fewer"],
    *["Lead is yellow", "Yellow leads", "Target: yellow circle"],
    *["Also green@0,1", "Wall below 1,2", "Robot silver at (0, 1)"],
    *["Rebounds aren't allowed", "Don’t rebound", "norebound", "Only three moves are allowed"],
    *["Robot 2 leads", "Blocked at 1,1", "wall v2,0", "No more than 3 moves"],
]
TITLES = [
    *["Needs more than 5 moves", "Solvable within 6 moves", "Can you do it in 6 moves or less?"],
    *["No bouncing needed", "Helper must turn twice", "Red robot puzzles 1, 2 and 3"],
    *["Rebound trap", "Time limit: 2 seconds", "Level 3, 4 robots", "Solved in 7 moves"],
    *[
        "No. 1 rebound puzzle",
        "Red herring",
        "Your turn",
        "Ricochet Robots, no. 12",
        "# no rebounds",
    ],
]
ASP = "dim(1..3).\npos(red,1,1).\npos(blue,3,3).\ntarget(red,2,2).\n"
PDDL = TEXTS["pddl"]


def read(text):
    return list(load(io.StringIO(text)))


def test_every_written_format_is_tried():
    assert TEXTS.keys() == {*written_formats(), "ist"}


@pytest.mark.parametrize("format", TEXTS)
def test_a_setting_in_words_is_an_error_above_and_below_every_format(format):
    rule = "Plain rule" if format in ("id", "driftingdroids") else "With the turn rule"
    for words in [*SETTINGS, rule]:
        for layout in ("{0}\n{1}", "{1}\n{0}", "{1}\n\n{0}\n", "{1}\nA note\n{0}"):
            text = layout.format(words, TEXTS[format])
            if format == "picture" and words[:5].lower() in ("limit", "rebou", "also ", "lead "):
                continue  # Most of these are a picture's own settings.
            with pytest.raises(PuzzleError):
                read(text)


@pytest.mark.parametrize("format", TEXTS)
def test_real_titles_are_skipped_above_and_below_every_format(format):
    for title in TITLES:
        assert read(f"{title}\n{TEXTS[format]}\n\n{title}\n") == read(TEXTS[format])


def test_a_title_may_state_what_the_puzzle_has_anyway():
    puzzle = SMALL.replace(rule="turn", rebound=False, limit=9)
    title = "The turn rule, no rebounds, red leads, at most 9 moves\n"
    pictures = f"{TEXTS['picture']}\n\n{title}{dumps(puzzle, 'picture')}"
    assert (read(title + dumps(puzzle)), read(pictures)) == ([puzzle], [SMALL, puzzle])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("setting-in-words.txt", ":6: 'no rebounds' would change .* 'rebound: no' under a picture"),
        ("walls-by-a-rule.lp", r":2: the rule 'barrier\(2,Y,east\) :- dim\(Y\)' .* clingo --text"),
    ],
)
def test_the_error_comes_before_any_answer_and_says_what_to_do(name, message):
    with pytest.raises(PuzzleError, match=message):
        next(load(CASES / "misread" / name))


def test_a_roboyard_note_ends_at_the_next_token():
    text = (CASES / "misread" / "roboyard-wall-after-a-note.txt").read_text()
    assert solve(parse(text)).length == 3
    for note in ("solution:rE rS;", "solution: size=9 ***** bS gN 09/3/rgb# "):
        assert parse(text.replace("num_moves:1;", note)) == parse(text)


def test_two_links_on_a_line_are_two_puzzles():
    assert read(" and ".join([TEXTS["roboyard-link"]] * 2)) == [SMALL] * 2


@pytest.mark.parametrize(
    "text",
    [
        ASP + "{ barrier(1,1,east) }.",
        ASP + "1 { a; barrier(1,1,(east;south)) } 1 :- dim(1).",
        ASP + "barrier(X+1,Y,east) :- barrier(X,Y,east).",
        ASP + "barrier(Y,X,D) :- barrier(X,Y,D).",
        ASP + "barrier(X,Y,east) :- dim(X), dim(Y), not barrier(X,Y,east).",
        ASP + "barrier(2,1,1,0) :- #true.",
        ASP + "dim(N+1) :- dim(N), N < 5.",
        ASP + "length(2) :- dim(2).",
        ASP + "pos(green,1,2) :- dim(2).",
        ASP + "target(blue,X,X) :- X = 1.",
        ASP + ":- go(blue,_,_).",
        ASP + ":- go(_,east,_).",
        ASP + "barrier(X,Y,D) :- barrier(X,Y,south), dir(D).",
        ASP + "barrier(X,Y,DY,DX) :- barrier(X,Y,DX,DY).",
        ASP + "#count { Y : barrier(2,Y,east) : dim(Y) } = 3.",
        ASP + "barrer(2,1,east).",
        ASP + "pso(green,2,1).",
        ASP + "wall(1,1,east).",
        ASP + "barrier: 1,1,east.",
        ASP + "#show go/3\nbarrier(1,1,east).",
        ASP + "#script (python) #end. #program more. barrier(1,1,east).",
        PDDL.replace("(:domain", "(BLOCKED cell-1-1 east) (:domain"),
        PDDL.replace("robots)", "robots) (BLOCKED cell-1-1 east)"),
        PDDL.replace("(:objects", "(:requirements :adl) (BLOCKED cell-1-1 east) (:objects"),
        "(BLOCKED cell-1-1 east)\n" + PDDL,
        PDDL + "\nAnd (BLOCKED cell-1-1 east)",
        "(define (domain ricochet-robots) (:action go) (:action jump))\n" + PDDL,
        TEXTS["roboyard"] + "\nnum_moves:1; v2;",
        TEXTS["roboyard-link"] + " v1,1;",
        "WIDTH:2;\nHEIGHT:1;\n2:1,2:0\ntr1,0;rr0,0;",
        TEXTS["driftingdroids"] + " with no rebounds",
        TEXTS["driftingdroids"] + " " + TEXTS["driftingdroids"][5:],
        TEXTS["id"] + " no rebounds",
        f"{SAMPLE}\n{ASP}",
        f"{TEXTS['id']}\n{PDDL}",
    ],
    ids=lambda text: text[-40:],
)
def test_what_a_reader_cannot_take_in_is_an_error(text):
    with pytest.raises(PuzzleError):
        read(text)


@pytest.mark.parametrize(
    "text", ["Barrier(1,1,east).\n" + ASP, ASP + "#external barrier(1,1,east). [true]"]
)
def test_a_fact_in_an_unusual_place_counts(text):
    assert parse(text).walls == ((0, 0, "right"),)


def test_an_encoding_may_restate_the_instance():
    encoding = """
        #const horizon = 10. #const n = 3.
        robot(R) :- pos(R,_,_).  pos(R,X,Y,0) :- pos(R,X,Y).  time(1..horizon).
        barrier(X+1,Y,west) :- barrier(X,Y,east), dim(X), dim(X+1).
        barrier(X,Y-1,south) :- barrier(X,Y,north), dim(Y-1).
        barrier(X,Y,0,-1) :- barrier(X,Y-1,south), dim(Y).
        barrier(X,Y,1,0) :- barrier(X,Y,east).
        barrier(X+DX,Y+DY,-DX,-DY) :- barrier(X,Y,DX,DY).
        barrier(X,Y,DX,DY) :- barrier(X,Y,D), dir(D,DX,DY).
        barrier(XX,Y,west) :- barrier(X,Y,east), XX = X+1.
        barrier(X+DX,Y+DY,E) :- barrier(X,Y,D), dir(D,DX,DY), opposite(D,E).
        barrier(X,Y,D) :- dim(X), dim(Y), dir(D,DX,DY), not dim(X+DX).
        :- target(red,X,Y), not pos(red,X,Y,horizon).
        barrier(1,Y,west) :- dim(Y).  barrier(n,Y,east) :- dim(Y).
        barrier(X,N,south) :- dim(X), dim(N), not dim(N+1).
        barrier(X,Y,north) :- dim(X), mindim(Y).
        { go(R,D,T) : pos(R,_,_), dir(D) } 1 :- time(T).
        :- target(R,X,Y), not pos(R,X,Y,horizon).
        #external target(R,X,Y) : available_target(R,_,X,Y).
        #show go/3.
    """
    assert parse(ASP + encoding) == parse(encoding + ASP) == SMALL
    assert parse(ASP.replace("pos", "initial_pos") + "pos(R,X,Y) :- initial_pos(R,X,Y).") == SMALL


@pytest.mark.parametrize(
    "text",
    [
        "go(red,east,1).\nblue up",
        "First blue up\ngo(red,east,1).",
        "(go red east)\nThen blue moves up",
        "blue ↑\n(go red east)",
    ],
)
def test_a_typed_move_beside_a_plan_is_an_error(text):
    with pytest.raises(PuzzleError, match="another notation"):
        play(SMALL, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("^" * (17 << 20), "limit of 16 MiB"),
        ("^" * (2 << 20), "limit of 1 MiB"),
        ("red up," * 1_000_001, "more moves than the limit of 1,000,000"),
    ],
    ids=["text", "typed", "moves"],
)
def test_moves_past_a_limit_are_refused_and_not_cut_short(text, message):
    with pytest.raises(PuzzleError, match=message):
        play(SMALL, text)


@pytest.mark.parametrize("format", ["contest", "json", "picture", "id"])
def test_a_file_gives_no_answer_before_the_setting_below_it_is_refused(format):
    status, output, errors = ricochet("solve", stdin=f"{TEXTS[format]}\n\nNo rebounds\n")
    assert (status, output, "would change the puzzle" in errors) == (2, "", True)
