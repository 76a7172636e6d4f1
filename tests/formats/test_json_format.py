import io
import json

import pytest

from ricochet_solver import Puzzle, PuzzleError
from ricochet_solver.formats import dumps, load, parse, read_drafts

DATA = {
    "name": "demo",
    "width": 5,
    "height": 4,
    "blocks": [[1, 3]],
    "walls": [[0, 2, "right"]],
    "robots": {"red": [3, 3], "blue": [0, 1]},
    "target": {"cell": [3, 1], "robot": "red"},
    "limit": 10,
}
LINE, PRETTY = json.dumps(DATA), json.dumps(DATA, indent=1)
PUZZLE = Puzzle(5, 4, DATA["robots"], (3, 1), "red", blocks=[(1, 3)], walls=DATA["walls"], limit=10)
TILED = {"tiles": ["1A", "4B", "3B", "2B"], "robots": {"blue": [0, 0]}, "target": "blue triangle"}
TILED |= {"rule": "turn"}


def changed(data=DATA, **changes):
    return json.dumps(data | changes)


def test_a_puzzle_is_written_on_one_line():
    assert dumps(PUZZLE.replace(name="demo")) == LINE


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        PRETTY,
        f"[\n{PRETTY}\n]",
        f"The demo\n```json\n{PRETTY}\n```",
        PRETTY.replace("\n", " // a {comment\n"),
        PRETTY.replace(" ", "\xa0").replace(":", "："),
        LINE.replace('"width"', "“width”").replace("10", "1\u200b0"),
        changed(width=5.0, height="4", walls=[[0.0, 2, "Right"]], rule=" PLAIN ", meta=None),
        changed(target={"cell": [3, 1], "robot": "RED"}),
    ],
)
def test_spellings_of_an_object(text):
    assert parse(text) == PUZZLE


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{LINE}\n\n# one more\nSecond\n[Draft]\n{LINE}\n", [1, 6]),
        (f"[{LINE},\n{LINE}]\n[]\n[{LINE}]", [1, 2, 4]),
        (f"{LINE}{LINE},\n{LINE}", [1, 1, 2]),
        (f"{PRETTY}{PRETTY}", [1, PRETTY.count("\n") + 1]),
    ],
)
def test_several_objects(text, lines):
    assert list(read_drafts(io.StringIO(text), None)) == [(line, PUZZLE) for line in lines]


@pytest.mark.parametrize("name", ['}{"\\ # //', "a\u2028b\x85“c”", 'é \\"' * 60_000], ids=len)
@pytest.mark.parametrize("indent", [None, 1])
def test_names_and_meta_are_kept_as_they_are(name, indent):
    meta = {"length": 3.0, "Key": ["3", {"deep": None}]}
    text = json.dumps(
        DATA | {"name": name, "meta": meta, "width": 5.0}, indent=indent, ensure_ascii=False
    )
    puzzle = parse(text.encode())
    assert (puzzle.name, repr(puzzle.meta)) == (name, repr(meta))


def test_tiles_are_kept_with_the_targets_name_where_it_has_one():
    puzzle = parse(changed(TILED))
    assert (puzzle.width, puzzle.target, puzzle.lead) == (16, (9, 3), "blue")
    assert json.loads(dumps(puzzle)) == TILED
    vortex = puzzle.replace(lead=None)
    assert json.loads(dumps(vortex)) == TILED | {"target": {"cell": [9, 3], "robot": None}}
    assert parse(dumps(vortex)) == vortex


def test_the_silver_robot_may_be_called_black():
    text = changed(TILED, robots={"silver": [0, 0]}, target={"cell": [1, 1], "robot": "black"})
    assert parse(text).lead == "silver"


FAULTS = [
    (changed(colour=1), "line 1: unknown key 'colour'"),
    (changed(target={"cell": [0, 0], "robot": None, "x": 1}), "target: unknown key 'x'"),
    (changed(target={"cell": [0, 0]}), "target: the key 'robot' .* is missing"),
    (changed(target=[0, 0]), "target must be"),
    (changed(target="vortex"), "not made of the game's tiles"),
    ("{}", "the key 'width' is missing"),
    (LINE.replace("blue", "red"), "the key 'red' appears twice"),
    (changed(width=True), "width must be a whole number, not True"),
    (changed(width=5.5), "width must be a whole number, not 5.5"),
    (changed(limit=float("nan")), "limit must be a whole number, not nan"),
    (changed(meta={"x": float("inf")}), "meta is not plain JSON"),
    (changed(blocks=[[True, 0]]), "blocks: .* not True"),
    (changed(TILED, width=16), "'tiles' stands in place of 'width'"),
    (changed(TILED, tiles=["1A", "2A", "3A", "5A"]), "no tile '5A'"),
    (LINE.replace("10", "9" * 5000), "thousands of digits"),
    ('{"meta": ' + "[" * 100_000, "nested too deeply"),
    ('{"meta":\n' * 100_000, "nested too deeply"),
    (f"{LINE}\n{LINE[:-1]}\n{LINE}", "line 2: the object .* has no closing }"),
    (f"{LINE}\n{LINE[:12]}\n{LINE}", "line 2: invalid JSON: a string is not closed"),
    (PRETTY.replace('4,\n "b', '4\n "b'), "line 5: invalid JSON: expecting ',' delimiter"),
    ('{"width": 5,\n}', "line 1: invalid JSON: a comma has nothing after it"),
    ("{'width': 5}", "line 1: invalid JSON: expecting property name"),
    (f"[{LINE},\n", "the array that starts on line 1 has no ]"),
    (f"[{LINE}\n{LINE}]", "line 2: expected a comma or ]"),
    (f"[{LINE}, 5]", "expected a puzzle as a JSON object, not '5]'"),
    (f"{LINE}\n{LINE[1:]}", "line 2: expected a puzzle as a JSON object"),
    (f"{LINE[1:]}\n{LINE}", "line 1: expected a puzzle as a JSON object"),
    (f"{LINE}\nx{LINE}", "line 2: expected a puzzle as a JSON object"),
    ("[]", "holds no puzzle"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults(text, message):
    with pytest.raises(PuzzleError, match=message):
        list(load(io.StringIO(text)))
