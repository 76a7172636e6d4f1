"""Drawings in SVG, as markup."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import (
    BENT,
    BENT_MOVES,
    DEMO,
    DEMO_MOVES,
    GAME,
    SVG,
    fewer_examples,
    hostile_result,
    marked,
    played,
    svg_words,
    wandered,
    whole_games,
)

from ricochet_solver import Puzzle, Result, draw, parse
from ricochet_solver.render.arrows import Lane, assign_lanes, is_horizontal, route
from ricochet_solver.render.scene import GAME_COLOURS, Scene
from ricochet_solver.render.svg import draw_svg
from ricochet_solver.render.terminal import draw_text


def assert_numbered_apart(svg, length):
    numbers = [str(number + 1) for number in range(length)]
    badges = marked(svg, "data-number")
    assert [head.get("data-arrow") for head in marked(svg, "data-arrow")] == numbers
    assert [badge.find(f"{SVG}text").text for badge in badges] == numbers
    boxes = [
        [float(badge[0].get(key)) for key in ("x", "y", "width", "height")] for badge in badges
    ]
    for (x, y, width, height), (x2, y2, width2, height2) in combinations(boxes, 2):
        assert x + width < x2 or x2 + width2 < x or y + height < y2 or y2 + height2 < y


def test_names_stay_text_in_svg():
    svg = hostile_result()._repr_svg_()
    tags = {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "g", "rect", "circle", "path", "text"}
    assert {'"]]>&amp;\'"', "]]>&amp;'x at (0, 3)"} <= set(svg_words(svg))
    assert svg.isascii()
    assert len(svg) < 50_000


def test_drawings_can_share_a_page():
    svg = played(DEMO, DEMO_MOVES)._repr_svg_()
    assert not re.search(r"\b(id|class|href)=|<style|url\(", svg)


def test_a_puzzle_alone_is_drawn_without_its_solution():
    svg = DEMO._repr_svg_()
    assert {"demo", "R", "B", "red", "blue", "target"} <= set(svg_words(svg))
    assert not marked(svg, "data-arrow")


@pytest.mark.parametrize(
    ("status", "bound", "moves", "words"),
    [
        ("no_solution", None, None, "NO SOLUTION"),
        ("no_solution", 10, None, "NO SOLUTION (none is shorter than 10 moves)"),
        ("gave_up", 0, None, "GAVE UP"),
        ("gave_up", 2, None, "GAVE UP (no solution is shorter than 2 moves)"),
        ("solved", 0, (), "Solved in 0 moves"),
    ],
)
def test_the_caption_gives_the_outcome(status, bound, moves, words):
    result = Result(DEMO, status, bound, moves, "python", 0, 0.0)
    assert words in svg_words(draw_svg(DEMO, result))
    assert draw_text(DEMO, result, colour=False).endswith(words)


def test_a_helpers_line_differs_from_the_leads_without_colour():
    lines = marked(draw_svg(DEMO, played(DEMO, DEMO_MOVES)), "stroke-dasharray")
    assert {line.get("stroke") for line in lines} == {GAME_COLOURS["blue"].line}


def test_only_moves_that_overlap_leave_the_middle_of_their_row():
    result = played(DEMO, [("red", "right"), ("red", "left"), ("blue", "right")])
    assert assign_lanes(result.moves) == [Lane(0, 2), Lane(1, 2), Lane(0, 1)]


@fewer_examples
@given(whole_games(), st.integers(0, 30))
def test_overlapping_arrows_run_apart_and_stay_in_their_row_or_column(puzzle, length):
    stretches = []
    arrows = route(Scene(puzzle, wandered(puzzle, length)).paths, 40, {puzzle.target: 15})
    for stretch, arrow in (
        it for path, lines in arrows for it in zip(path.stretches, lines, strict=True)
    ):
        start, end, axis = stretch.start, stretch.end, int(is_horizontal(stretch))
        assert arrow.tail[axis] == arrow.tip[axis]
        assert arrow.tip[axis] // 40 == start[1 - axis]
        first, last = sorted((start[axis], end[axis]))
        stretches.append(((axis, arrow.tip[axis]), first, last))
    for (lane, first, last), (lane2, first2, last2) in combinations(stretches, 2):
        assert lane != lane2 or last < first2 or last2 < first


@pytest.mark.parametrize(("width", "height"), [(2, 1), (3, 3), (16, 16), (128, 128)])
def test_the_numbers_of_a_very_long_solution_do_not_collide(width, height):
    puzzle = Puzzle(width, height, {"red": (0, 0)}, (0, 1), "red")
    assert_numbered_apart(draw_svg(puzzle, wandered(puzzle, 120)), 120)


@fewer_examples
@given(whole_games(sides=(1, 8), robots=(1, 8)) | whole_games(sides=(15, 24)), st.integers(0, 20))
def test_any_puzzle_draws_with_every_move_numbered(puzzle, length):
    result = wandered(puzzle, length)
    assert_numbered_apart(draw_svg(puzzle, result), result.length)


def test_a_bent_move_has_an_arrow_for_each_stretch_and_one_head():
    result = played(BENT, BENT_MOVES[:1])
    ((_, segments),) = route(Scene(BENT, result).paths, 40, {})
    assert [segment.start for segment in segments] == [(20, 100), (100, 100), (100, 20)]
    assert len(marked(draw_svg(BENT, result), "data-arrow")) == 1


def test_the_caption_has_every_rule():
    title = ElementTree.fromstring(draw(BENT.replace(rule="turn", limit=5)))[0].text
    assert title == (
        "Get red to the target at (0, 4) and green to (2, 4) in at most 5 moves,"
        " red turning at least once, with no rebounds."
    )
    assert {"target of green", "green passes", "all bounce"} <= set(svg_words(draw(BENT)))


@pytest.mark.parametrize("lead", ["red", "blue", None])
def test_every_printed_target_is_drawn_whatever_stands_on_it(lead):
    puzzle = parse(GAME)
    robots = dict(zip(puzzle.robots, [puzzle.target, *puzzle.board.targets.values()], strict=False))
    svg = draw(puzzle.replace(robots=robots, lead=lead))
    _, *tooltips = (title.text for title in ElementTree.fromstring(svg).iter(f"{SVG}title"))
    assert sorted(tooltips) == sorted(puzzle.board.targets)
    assert set(puzzle.board.tiles) <= set(svg_words(svg))


def test_a_key_names_only_so_many_printed_targets():
    targets = {f"spot {i}": divmod(i, 10) for i in range(1, 100)}
    puzzle = Puzzle(10, 10, {"red": (0, 0)}, (0, 0), "red", targets=targets)
    assert {"spot 24 at (2, 4)", "and 75 more"} <= set(svg_words(draw(puzzle)))
    assert "and 75 more" in draw_text(puzzle, colour=False)
