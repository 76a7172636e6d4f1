"""From the network's ratings of the cells to the robots, and to doubts about them."""

import numpy as np
import pytest

from ricochet_solver import Board
from ricochet_solver.photo.naming import name_robots
from ricochet_solver.photo.network import CLASSES, Sight

BOARD = Board(16, 16, tiles=("1D", "2B", "3C", "4A"))
ROBOTS = {"red": (2, 3), "green": (12, 5), "blue": (5, 11), "yellow": (14, 14)}
SURE = {name: [cell] for name, cell in ROBOTS.items()} | {"silver": [None]}


def named(*ratings, without=(), beyond=(), cell_size=40):
    """Name `ROBOTS` but those ``without``, with more ratings as (class, cell, probability)."""
    shares, outside = np.full((16, 16, len(CLASSES)), 1e-7), np.zeros((16, 16), bool)
    for name, cell in ROBOTS.items():
        shares[cell][CLASSES.index(name)] += 0.9999 * (name not in without)
    for name, cell, probability in ratings:
        shares[cell][CLASSES.index(name)] = probability
    shares[..., 0] = 1 - shares.sum(axis=2)
    for cell in beyond:
        outside[cell] = True
    return name_robots(Sight(np.log(shares), outside, None), BOARD, cell_size)


def test_four_clear_robots_make_a_game_without_the_fifth():
    assert named() == SURE


@pytest.mark.parametrize(
    ("probability", "cells"),
    [(0.01, [None]), (0.3, [None, (9, 9)]), (0.9, [(9, 9), None]), (0.995, [(9, 9)])],
)
def test_the_fifth_robot_is_in_doubt_unless_it_is_clearly_there_or_not(probability, cells):
    assert named(("silver", (9, 9), probability)) == SURE | {"silver": cells}


def test_of_two_things_that_look_like_the_fifth_robot_neither_need_be_it():
    places = named(("silver", (9, 9), 0.9999), ("silver", (1, 1), 0.999))
    assert set(places["silver"]) == {(9, 9), (1, 1), None}


def test_a_doubtful_red_thing_is_the_robot_only_if_nothing_else_is():
    assert named(("red", (9, 9), 0.5)) == SURE
    assert named(("red", (9, 9), 0.7), without=["red"]) == SURE | {"red": [(9, 9)]}


@pytest.mark.parametrize(("cell_size", "probability"), [(40, 0.5), (17, 0.94)])
def test_what_may_be_a_marker_does_not_stand_in_for_a_missing_robot(cell_size, probability):
    places = named(("red", (9, 9), probability), without=["red"], cell_size=cell_size)
    assert places == SURE | {"red": []}


def test_a_robot_near_the_line_between_two_cells_may_be_on_either():
    places = named(("red", (9, 9), 0.7), ("red", (9, 10), 0.25), without=["red"])
    assert places == SURE | {"red": [(9, 9), (9, 10)]}


def test_a_coloured_robot_is_not_put_on_a_cell_just_because_that_is_covered():
    places = named(("unknown", (9, 9), 0.99), without=["blue"])
    assert places == SURE | {"blue": [], "silver": [None, (9, 9)]}


def test_a_cell_outside_the_photo_may_hold_the_fifth_robot():
    assert named(beyond=[(0, 0)]) == SURE | {"silver": [None, (0, 0)]}


def test_a_grey_robot_may_be_the_coloured_one_that_is_missing():
    places = named(("silver", (9, 9), 0.9999), without=["green"])
    assert (places["green"], set(places["silver"])) == ([], {(9, 9), None})


def test_no_robot_stands_on_the_centre_block_or_a_diagonal():
    diagonal = next(iter(BOARD.diagonals))[:2]
    assert named(("silver", (7, 7), 0.999), ("silver", diagonal, 0.999)) == SURE


def test_a_board_with_nothing_much_like_a_robot_is_bare():
    assert named(("red", (9, 9), 0.05), ("silver", (1, 1), 0.6), without=ROBOTS) == {}
