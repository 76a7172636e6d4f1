"""Grading answers: one at a time, many at once, and as models and other programs write them."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE, boards, brute_force, puzzles, ricochet

from ricochet_solver import PuzzleError, dumps, parse, play, solve, verify, verify_many

GAME = parse("1647+41+18698AA2+6D")
BEST = [(move.robot, move.direction) for move in solve(GAME).moves]
WORDS = ", ".join(map(" ".join, BEST))
TO, BREAK = r" \to", r" \\"
STUCK = parse("1 3 1 10 1X.")
HARD = max(boards("hard"), key=lambda puzzle: solve(puzzle, timeout=0).lower_bound)
SHORTEST, LONGER = (
    "2 right down, 1 up, 2 left, 1 down left",
    "2 left right down, 1 up, 2 left, 1 DL",
)
ARROW = {"up": "↑", "right": "→", "down": "↓", "left": "←"}
POINT = {"up": "North", "right": "East", "down": "South", "left": "West"}


def lines(*values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def graded(tmp_path, cases, answers, *options, encoding="utf-8"):
    (tmp_path / "answers.jsonl").write_text(answers, encoding=encoding)
    text = "\n".join(map(dumps, cases))
    words = "verify", "-", "--answers", "answers.jsonl", *options
    return ricochet(*words, stdin=text, cwd=tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        f"I will use <answer> tags. Not red up, nor {{this}}.\n<answer>{WORDS}</answer> Done!",
        f"<answer>red up</answer> No, wait. <ANSWER>\n{WORDS}\n</ANSWER>",
        rf"<answer>NO SOLUTION</answer> or rather $\boxed{{{WORDS}}}$",
        rf"\boxed{{red up}} <answer>{WORDS}</answer>",
        rf"<answer>So it is \boxed{{{WORDS}}}.</answer>",
        rf"\boxed{{{WORDS}}} or \boxed{{red",
        rf"<answer> $\textbf{{\text{{{WORDS}}}}}$ </answer>",
        rf"\boxed{{\displaystyle\left[{WORDS.replace(',', TO)}\right]}}",
        rf"\boxed{{\begin{{array}}{{l}}{WORDS.replace(',', BREAK)}\end{{array}}}}",
        f"**Final answer:** {WORDS}",
        rf"\[ \boxed{{\text{{{WORDS}}}}} \]",
        r"\boxed{%s}" % r",\; ".join(rf"\textbf{{{robot}}}\,\{way}arrow" for robot, way in BEST),  # noqa: UP031
        rf"\boxed{{{json.dumps([{'robot': robot, 'direction': way} for robot, way in BEST])}}}",
    ],
)
def test_the_last_tag_or_box_holds_the_answer(text):
    assert verify(GAME, text) == verify(GAME, BEST)
    assert verify(GAME, text).grade == "shortest"


@pytest.mark.parametrize(
    "text",
    [
        "NO SOLUTION",
        "**No solution.**\n",
        "no solution found!",
        "### NO\xa0SOLUTION",
        "The answer is NO  SOLUTION.",
        "```\nNO SOLUTION\n```",
        "After much thought\nAnswer: no_solution",
        r"red up? \boxed{\text{NO SOLUTION}}",
        ricochet("solve", "--json", stdin=dumps(STUCK))[1],
    ],
)
def test_no_solution_is_an_answer(text):
    right, wrong = verify(STUCK, text), verify(GAME, text)
    assert (right.valid, right.grade, right.shortest) == (True, "shortest", None)
    assert (wrong.valid, wrong.grade, wrong.shortest) == (False, "unsolved", 3)


@pytest.mark.parametrize(
    "text",
    [
        "It is false that there is no solution",
        "1 right\nNO SOLUTION",
        "GAVE UP",
        "No solution?",
        "~~NO SOLUTION~~",
    ],
)
def test_other_text_about_solutions_is_not_that_answer(text):
    assert verify(STUCK, text).grade == "unreadable"


def test_no_solution_is_not_valid_until_it_is_proven(tmp_path):
    verdict = verify(HARD.replace(limit=19), "NO SOLUTION", timeout=0)
    assert (verdict.valid, verdict.grade) == (False, "undecided")
    assert pickle.loads(pickle.dumps(verdict)).grade == "undecided"
    cases, answers = [HARD.replace(limit=19)], lines("NO SOLUTION")
    status, _, summary = graded(tmp_path, cases, answers, "--timeout", 0)
    assert (status, summary.splitlines()[1].split()) == (
        3,
        ["unknown", "1", *["0.0%"] * 5, "100.0%", "-"],
    )
    assert ricochet("verify", "-", "NO SOLUTION", stdin=dumps(STUCK))[0] == 0
    assert ricochet("verify", "-", "NO SOLUTION", stdin=SAMPLE)[0] == 1


@given(puzzles(sides=(1, 4), robots=(1, 2)))
def test_no_solution_is_valid_just_where_brute_force_finds_none(puzzle):
    assert verify(puzzle, "NO SOLUTION").valid == (not brute_force(puzzle))


def test_a_comment_below_moves_is_not_that_answer():
    assert verify(GAME, f"{WORDS}\n# no solution").valid


def test_for_a_robot_alone_an_arrow_before_its_name_is_a_move():
    alone = GAME.replace(robots={"red": (5, 5)}, lead="red")
    assert play(alone, "↑ R") == play(alone, "↑ red →") == play(alone, "red up right")
    assert play(alone, "1: ↑ red North\n2: → red East") == play(alone, "red up right")


def pasted(moves, arrows=ARROW):
    return "".join(
        f"{number}:  {arrows[way]}  {robot} {POINT[way]}{' rebound' * (number % 2 == 0)}\n"
        for number, (robot, way) in enumerate(moves, 1)
    )


@pytest.mark.parametrize("puzzle", boards("game5")[:12])
def test_a_list_from_driftingdroids_is_read_as_it_is_pasted(puzzle):
    moves = [move[:2] for move in solve(puzzle).moves]
    heading = "options:\n- [yes] allow rebound moves\n\n  goal - red - circle\n\n"
    heading += "found 2 solutions in 1 second.\n\n"
    short = "".join(f"\n{robot}: {POINT[way][0]}" for robot, way in moves)
    for text in (
        pasted(moves),
        pasted(moves, dict(zip(ARROW, "^>v<", strict=True))),
        pasted(moves).replace("\n", " "),
        heading + pasted(moves) + short,
        ", ".join(f"{ARROW[way]} {robot}" for robot, way in moves),
    ):
        assert verify(puzzle, text) == verify(puzzle, moves), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1: ↑ red South", "'↑' and 'South' are different directions"),
        ("1: ↑ red North\n3: ← blue West", "the number 3 is out of order"),
        ("1: ↑ red North\nblue left", "line 2: 'blue' is not an arrow before a robot"),
        ("1: ↑ red North\n\nred: N W", "line 3: 'red' is not an arrow before a robot"),
    ],
)
def test_a_list_that_contradicts_itself_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        play(GAME, text)


@given(st.lists(st.tuples(puzzles(), st.randoms(use_true_random=True)), max_size=6))
def test_many_verdicts_are_those_of_single_calls(pairs):
    cases, answers = [puzzle for puzzle, _ in pairs], []
    for puzzle, rng in pairs:
        moves = [move[:2] for move in solve(puzzle).moves or ()]
        slip = (rng.choice(list(puzzle.robots)), rng.choice(list(ARROW)))
        answers.append(rng.choice([moves, [slip, *moves], moves[1:], "NO SOLUTION", "?!", None]))
    single = [repr(verify(*pair)) for pair in zip(cases, answers, strict=True)]
    assert list(map(repr, verify_many(cases, answers, jobs=2))) == single


def test_many_verdicts_come_lazily_and_in_order_from_threads_or_an_executor():
    cases = boards("game4")[:150]
    answers = [{"answer": solve(puzzle).moves} for puzzle in cases]
    with ThreadPoolExecutor(2) as executor:
        for options in ({"jobs": 2}, {"executor": executor}):
            found = [verdict.shortest for verdict in verify_many(cases, answers, **options)]
            assert found == [len(answer["answer"]) for answer in answers]
    endless = verify_many(repeat(GAME), (f"red {number}" for number in count()), jobs=2)
    assert [verdict.grade for verdict in islice(endless, 2000)] == ["unreadable"] * 2000


def test_puzzles_and_answers_must_pair_up(tmp_path):
    verdicts = verify_many([GAME, GAME], [WORDS])
    assert next(verdicts).valid
    with pytest.raises(PuzzleError, match="more puzzles than the 1 answer"):
        next(verdicts)
    with pytest.raises(PuzzleError, match="one for each puzzle"):
        verify_many([GAME], WORDS)
    assert graded(tmp_path, [GAME], lines(WORDS, WORDS)) == (
        2,
        "solved in 3 moves: no solution is shorter\n",
        "ricochet: answers.jsonl: there are more answers than the 1 puzzle\n",
    )
    assert graded(tmp_path, [GAME, STUCK], lines(WORDS, "NO SOLUTION"), "--case", 2)[0] == 0
    for text in (f'[\n"{WORDS}",\n"NO SO', json.dumps({"answer": WORDS}, indent=1)):
        status, output, error = graded(tmp_path, [GAME, STUCK], text)
        assert (status, output, "an answer on each line" in error) == (2, "", True)
    for words in ([], ["red up", "--answers", "a+b"]):
        assert "either MOVES or --answers" in ricochet("verify", GAME.name, *words)[2]
    assert "a+b: No such file" in ricochet("verify", GAME.name, "--answers", "a+b")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_bad_answer_never_stops_the_run(tmp_path, encoding):
    answers = lines(SHORTEST, {"id": 1, "answer": LONGER}, "2 up", "2 right", "NO SOLUTION")
    answers += f"\n{lines(None, {'id': 2})}red up\n{'[' * 100_000}\n{lines('NO SOLUTION', WORDS)}"
    cases = [*[parse(SAMPLE)] * 9, STUCK, GAME]
    status, output, summary = graded(tmp_path, cases, answers, "--json", encoding=encoding)
    verdicts = [json.loads(line) for line in output.splitlines()]
    assert (status, [verdict["grade"] for verdict in verdicts]) == (
        1,
        ["shortest", "valid", "illegal", *["unsolved"] * 2, *["unreadable"] * 4, *["shortest"] * 2],
    )
    assert [verdict["optimum"] for verdict in verdicts] == [*[6] * 9, None, 3]
    assert [" ".join(row.split()) for row in summary.splitlines()[1:]] == [
        "3 1 100.0% 100.0% 0.0% 0.0% 0.0% 0.0% 0.00",
        "6 9 22.2% 11.1% 11.1% 22.2% 44.4% 0.0% 0.50",
        "none 1 100.0% 100.0% 0.0% 0.0% 0.0% 0.0% -",
        "all 11 36.4% 27.3% 9.1% 18.2% 36.4% 0.0% 0.33",
    ]


@pytest.mark.parametrize(
    "text",
    [
        lines(LONGER, "NO SOLUTION"),
        lines(LONGER.split(","), "NO SOLUTION"),
        json.dumps([LONGER, {"answer": "NO SOLUTION"}], indent=2),
        f'```json\r\n# the first run\r\n"{LONGER}",\r\n"NO SOLUTION"\r\n```',
    ],
)
def test_answers_are_read_as_people_save_them(tmp_path, text):
    status, output, _ = graded(tmp_path, [parse(SAMPLE), STUCK], text)
    assert (status, output[:17], output.count("\n")) == (0, "solved in 7 moves", 2)
