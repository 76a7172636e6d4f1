import io

import pytest
from support import CASES

from ricochet_solver import PuzzleError
from ricochet_solver.formats import dumps, load, parse
from ricochet_solver.formats.game_id import is_game_id

ID = "0765+42+2E21BD0F+93"


@pytest.mark.parametrize("name", ["game4", "game5", "vortex", "long"])
def test_a_deals_name_is_its_id(name):
    for puzzle in load(CASES / "boards" / f"{name}.jsonl"):
        assert parse(puzzle.name) == puzzle.replace(rule="turn")
        assert dumps(puzzle.replace(rule="turn"), "id") == puzzle.name


@pytest.mark.parametrize(
    "text",
    [ID, ID.lower(), ID.replace("+", " + "), f'["{ID}"]', f"Hard\n{ID} # 25", ID.replace("E", "Е")],
)
def test_spellings_of_an_id(text):
    puzzle = parse(text)
    assert (puzzle.name, puzzle.lead, puzzle.target) == (ID, "blue", (9, 3))
    assert puzzle.robots == {"red": (2, 14), "green": (2, 1), "blue": (11, 13), "yellow": (0, 15)}


@pytest.mark.parametrize("digit", "0123456789ABCDEF")
def test_every_tile_is_found_from_its_walls(digit):
    text = f"{digit * 4}+1F+00+11"
    assert dumps(parse(dumps(parse(text))), "id") == text


def test_an_id_is_written_to_json_as_walls():
    assert dumps(parse(ID)).startswith(f'{{"name": "{ID}", "width": 16,')


def test_robots_are_written_by_colour_and_the_fifth_may_be_black():
    robots = {"black": (0, 4), "yellow": (0, 3), "blue": (0, 2), "green": (0, 1), "red": (0, 0)}
    assert dumps(parse(ID).replace(robots=robots, lead="black"), "id") == "0765+54+0001020304+93"


def test_the_shape_of_an_id():
    assert all(map(is_game_id, [ID, ID.lower(), "0765+92+2E2+77"]))
    assert not any(map(is_game_id, ["", "-", "cases.txt", f"{ID}.txt", f"{ID} {ID}", ID[:-3]]))


@pytest.mark.parametrize("before", ["", f"{ID}\n"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O765+42+2E21BD0F+93", "'O', which is not a hex digit"),
        ("A765+42+2E21BDOF+93", "'O', which is not a hex digit"),
        ("A765+42+2E21BD0F", "4 parts"),
        ("A765+42", "4 parts"),
        ("A765-42-2E21BD0F-93", "4 parts"),
        ("A765 42 2E21BD0F 93", "4 parts"),
        ("A765422E21BD0F93", "4 parts"),
        ("A76+42+2E21BD0F+93", "4 digits for its tiles, but has 3"),
        ("A765+42+2E21BD+93", "8 digits for its 4 robots, but has 6"),
        ("A765+62+2E21BD0F0102+93", "6 robots, but must have from 1 to 5"),
        ("A765+44+2E21BD0F+93", "the lead 4"),
        ("A765+42+2E21BD2E+93", "both on"),
        ("A765+42+2E21BD0F+77", "on a block"),
    ],
)
def test_a_mistyped_id_is_not_a_title(before, text, message):
    with pytest.raises(PuzzleError, match=message) as caught:
        list(load(io.StringIO(f"{before}{text}\n{ID}")))
    assert caught.value.line == 1 + bool(before)
