"""A doubt about a photo is settled, or it stops every answer that depends on it."""

import json
import re

import pytest
from support import ricochet

from ricochet_solver import PuzzleError, load, parse, verify
from ricochet_solver.photo.reading import CHIP, Doubt, Reading

TILES = ("1A", "2B", "3C", "4A")
ROBOTS = {"red": (2, 3), "green": (12, 5), "blue": (5, 11), "yellow": (14, 14)}
TARGET = "green circle"
PICTURE = b"\xff\xd8\xff and the rest of a JPEG"


# Green takes 4 moves. A fifth robot does nothing to them on 0,0, turns them into 4 others on 12,8,
# and shortens them on 12,12.
MOVES = "yellow down, green right, green down, green left"
HARMLESS, IN_THE_WAY, HELPFUL = (Doubt("silver", (None, at)) for at in ((0, 0), (12, 8), (12, 12)))
ANSWERS = [
    ["solve"],
    ["solve", "--moves"],
    ["solve", "--all"],
    ["solve", "--simplest", "--moves"],
    ["solve", "--json"],
    ["solve", "--show"],
    ["draw", "--show"],
    ["hint"],
    ["hint", "--level=4"],
    ["hint", "--level=3", "--after=yellow down"],
    ["verify", MOVES],
]


def puzzle_with(**robots):
    return parse(json.dumps({"tiles": TILES, "robots": ROBOTS | robots, "target": TARGET}))


def untimed(output):
    return re.sub(r'"(seconds|states)": [^,]*', "", output)


@pytest.fixture
def photo(monkeypatch, tmp_path):
    """Make board.jpg read as `ROBOTS` with these doubts, and return a way to run commands on it."""

    def prepare(*doubts, robots=ROBOTS):
        likeliest = {it.subject: it.readings[0] if it.readings else None for it in doubts}
        chip = likeliest.pop(CHIP, TARGET)
        placed = {name: cell for name, cell in (robots | likeliest).items() if cell}
        reading = Reading((9, 9), (), None, TILES, placed, chip, doubts)
        monkeypatch.setattr("ricochet_solver.photo.read_photo", lambda data: reading)
        (tmp_path / "board.jpg").write_bytes(PICTURE)
        return lambda command, *more: ricochet(*command.split(), "board.jpg", *more, cwd=tmp_path)

    return prepare


@pytest.mark.parametrize("command", ANSWERS, ids=" ".join)
def test_a_doubt_that_changes_the_answer_stops_it_until_an_option_settles_it(photo, command):
    run = photo(HELPFUL)
    status, output, errors = run(*command)
    assert (status, output) == (2, "")
    assert errors.splitlines()[1:] == [
        "ricochet: board.jpg: unsure whether silver is on 12,12:"
        " give --robot silver@12,12 or --robot silver@none"
    ]
    assert run(*command, "--robot=silver@none")[0] == 0


@pytest.mark.parametrize("command", [it for it in ANSWERS if "--show" not in it], ids=" ".join)
def test_a_doubt_that_changes_nothing_gives_the_answer_of_a_clear_photo(photo, command):
    status, expected, _ = photo()(*command)
    assert (status, untimed(photo(HARMLESS)(*command)[1])) == (0, untimed(expected))


def test_the_length_may_hold_where_the_moves_do_not(photo):
    run = photo(IN_THE_WAY)
    assert run("solve")[:2] == run("hint")[:2] == (0, "4\n")
    for command in (["solve", "--moves"], ["solve", "--all"], ["hint", "--level=4"]):
        assert run(*command)[:2] == (2, "")


def test_moves_that_are_printed_are_shortest_in_every_reading(photo):
    answered = 0
    for cell in [(12, column) for column in range(6, 16)] + [(row, 14) for row in range(7, 14)]:
        status, output, _ = photo(Doubt("silver", (cell, None)))("solve", "--moves")
        if status == 0:
            answered += 1
            for puzzle in puzzle_with(), puzzle_with(silver=cell):
                verdict = verify(puzzle, output.partition(": ")[2])
                assert (verdict.valid, verdict.shortest) == (True, verdict.length)
    assert 0 < answered < 17


def test_the_cells_of_the_moves_must_hold_where_they_are_printed(photo):
    run = photo(Doubt("green", ((12, 5), (12, 6))))
    assert run("solve", "--moves")[0] == 0
    status, _, errors = run("solve", "--json")
    assert (status, "give --robot green@12,5 or --robot green@12,6" in errors) == (2, True)


def test_an_illegal_move_is_a_verdict_only_if_it_is_illegal_in_every_reading(photo):
    assert photo(HARMLESS)("verify", "yellow down, yellow down")[0] == 1
    assert photo(HARMLESS)("verify", f"silver down, {MOVES}")[:2] == (2, "")


def test_a_search_that_gives_up_in_one_reading_gives_up_for_all(photo):
    run = photo(HELPFUL)
    assert run("solve", "--moves", "--timeout=1e-9", "--engine=python")[:2] == (3, "GAVE UP\n")


def test_a_missing_robot_stops_the_answer_until_it_is_placed_or_taken_off(photo):
    run = photo(Doubt("blue", ()))
    status, output, errors = run("solve")
    assert (status, output) == (2, "")
    assert errors.endswith("no blue robot: give --robot blue@ROW,COL or --robot blue@none\n")
    assert run("solve", "--robot=b@none")[:2] == run("solve", "--robot=b@5,11")[:2] == (0, "4\n")


def test_an_unsure_chip_is_tried_as_each_target(photo):
    assert photo(Doubt(CHIP, ("red square", "blue hexagon")))("solve")[:2] == (0, "3\n")
    for other in ("red circle", None):
        run = photo(Doubt(CHIP, ("red square", other)))
        status, _, errors = run("solve")
        assert (status, 'give --target "red square"' in errors) == (2, True)
        assert run("solve", "--target=green circle")[:2] == (0, "4\n")


def test_placing_one_of_two_robots_that_may_be_swapped_settles_both(photo):
    cells = ROBOTS["red"], ROBOTS["blue"]
    run = photo(Doubt("red", cells), Doubt("blue", cells[::-1]))
    robots = json.loads(run("convert", "--to=json", "--robot=red@5,11")[1])["robots"]
    assert (robots["red"], robots["blue"]) == ([5, 11], [2, 3])


def test_the_fifth_robot_is_settled_by_either_of_its_names(photo):
    assert photo(HELPFUL)("solve", "--robot=black@12,12")[:2] == (0, "2\n")


def test_convert_and_a_pack_stop_for_any_doubt(photo, tmp_path):
    run = photo(HARMLESS)
    for status, output, errors in run("convert", "--to=json"), run("draw", "-o", "pack.html"):
        assert (status, output, "unsure whether silver is on 0,0" in errors) == (2, "", True)
    assert not (tmp_path / "pack.html").exists()


def test_a_drawing_marks_each_doubted_cell(photo):
    run = photo(Doubt("red", ((2, 3), (3, 3))), HARMLESS)
    text, svg = run("draw")[1], run("draw", "-o", "-")[1]
    assert ("(R?" in text, text.count("? "), svg.count(">?</text>")) == (True, 3, 3)
    assert "unsure whether silver is on 0,0" in " ".join(text.split())


def test_a_survey_minds_only_the_number_of_robots_and_the_target(photo):
    few = "--robot=blue@none", "--robot=yellow@none"
    expected = photo()("survey", *few)[:2]
    assert photo(Doubt("red", ((2, 3), (3, 3))))("survey", *few)[:2] == expected
    assert photo(HARMLESS)("survey", *few)[:2] == (2, "")
    run = photo(Doubt(CHIP, ("red square", "red circle")))
    assert run("survey", *few)[:2] == (2, "")
    assert run("survey", *few, f"--target={TARGET}")[:2] == expected


def test_generating_on_a_photo_minds_only_the_number_of_robots(photo):
    options = "--seed=1", "--length=2"
    expected = photo()("generate --on", *options)[:2]
    unsure = Doubt("red", ((2, 3), (3, 3))), Doubt(CHIP, (TARGET, "red circle"))
    assert photo(*unsure)("generate --on", *options)[:2] == expected
    run = photo(HARMLESS)
    status, _, errors = run("generate --on", *options)
    assert (status, errors.endswith("0,0: give their number with --robots\n")) == (2, True)
    assert run("generate --on", *options, "--robots=4")[:2] == expected


def test_the_library_refuses_any_doubt_and_takes_corrections(photo, tmp_path, capfd):
    photo(HARMLESS, Doubt(CHIP, ("red square", TARGET)))
    with pytest.raises(PuzzleError, match=r"silver is on 0,0: .* the chip .*robots=\{"):
        parse(PICTURE)
    with pytest.raises(PuzzleError, match=r"board\.jpg: unsure whether the chip"):
        next(load(tmp_path / "board.jpg", robots={"silver": None}))
    assert parse(PICTURE, robots={"silver": None}, target=TARGET) == puzzle_with()
    (puzzle,) = load(tmp_path / "board.jpg", robots={"silver": [0, 0]}, target=TARGET)
    assert (puzzle, capfd.readouterr()) == (puzzle_with(silver=(0, 0)), ("", ""))


@pytest.mark.parametrize("robots", ["red@1,1", {"red": (1,)}, {"red": (1.5, 2)}, {1: (1, 1)}])
def test_corrections_that_are_no_cells_are_an_error(robots):
    with pytest.raises(PuzzleError, match="robots must map each name to a cell or None"):
        parse(PICTURE, robots=robots)
