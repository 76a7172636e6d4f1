"""The page slides robots itself, by the same rules as Python."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from support import DIRECTIONS, boards, slide_table, variants
from web_support import SHORT

from ricochet_solver import Puzzle, solve
from ricochet_solver.model.round import Round
from ricochet_solver.web.pack import pack_html
from ricochet_solver.web.positions import describe_for_play

SLIDES = """async (text) => {
  const { Round } = await import("./game/round.js");
  return JSON.parse(text).map(([position, moves]) => {
    const round = new Round(position, moves);
    const slides = round.robots.flatMap(({ name }) =>
      ["up", "right", "down", "left"].map((way) => round.slide(name, way)));
    const ways = slides.map((it) => it.fault ?? it.stretches.map(Object.values));
    return JSON.stringify([round.isSolved, ways]);
  });
}"""
TABLE_SLIDES = """async (text) => {
  const { Round } = await import("./game/round.js");
  return JSON.parse(text).map((position) => position.robots.flatMap(({ name }) =>
    ["up", "right", "down", "left"].map((way) => {
      const { fault, end, stretches } = new Round(position, []).slide(name, way);
      return fault ? null : [...end, stretches.at(-1).direction, stretches.length > 1];
    })));
}"""
FAULTS = ("a wall", "another robot", "for ever", "straight back", "the diagonal", "where it began")


def games():
    """Solutions of the stored variants, also without their rules, and walks on random boards."""
    found = []
    for puzzle in boards("variants")[:80] + boards("diagonals")[:10]:
        lax = puzzle.replace(rule="plain", limit=None, also=None)
        found += [(puzzle, solve(it).moves or ()) for it in (puzzle, lax)]

    @settings(max_examples=settings().max_examples // 2)
    @given(variants(), st.randoms(use_true_random=True))
    def walk(puzzle, rng):
        played = Round(puzzle)
        while (moves := played.legal_moves()) and len(played.moves) < 8:
            played.move(*rng.choice(moves)[:2])
        found.append((puzzle, played.moves))

    walk()
    corners = [(0, 0, "/"), (0, 2, "\\"), (2, 2, "/"), (2, 0, "\\")]
    ring = Puzzle(3, 3, {"a": (0, 1)}, (1, 1), "a", diagonals=[(*it, None) for it in corners])
    loop = Puzzle(3, 3, {"a": (1, 0)}, (1, 1), "a", walls=[(1, 0, "up")])
    loop = loop.replace(diagonals=[(1, 2, "\\", None), (2, 2, "/", None), (2, 0, "\\", None)])
    return [*found, (ring, ()), (loop, ())]


def kind_of(way):
    return next(it for it in FAULTS if it in way) if isinstance(way, str) else way


def test_the_page_slides_as_the_shared_table_says(person):
    puzzles, slides = zip(*slide_table(), strict=True)
    person.opens_blank()
    positions = json.dumps([*map(describe_for_play, puzzles)])
    assert person.page.evaluate(TABLE_SLIDES, positions) == list(slides)


def test_a_pack_has_the_pages_own_rules():
    modules = re.search('"importmap">(.*?)</script>', pack_html([solve(SHORT)], "A"))[1]
    assert "game/round.js" in json.loads(modules)["imports"]


def test_every_slide_and_every_finish_is_judged_as_python_judges_it(person):
    asked, expected = [], []
    for puzzle, moves in games():
        position, played = describe_for_play(puzzle), Round(puzzle)
        for move in (None, *moves):
            if move:
                played.move(*move[:2])
            slides = [played.slide(name, way) for name in puzzle.robots for way in DIRECTIONS]
            asked.append((position, [made[:2] for made in played.moves]))
            expected.append([not played.fault(), [it.fault or it.stretches for it in slides]])
    person.opens_blank()
    answered = map(json.loads, person.page.evaluate(SLIDES, json.dumps(asked)))
    seen = set()
    for question, ours, theirs in zip(
        asked, json.loads(json.dumps(expected)), answered, strict=True
    ):
        ways = [*map(kind_of, ours[1])]
        assert (ours[0], ways) == (theirs[0], [*map(kind_of, theirs[1])]), question
        seen |= {ours[0], *(way for way in ways if isinstance(way, str))}
    assert seen == {True, False, *FAULTS}
