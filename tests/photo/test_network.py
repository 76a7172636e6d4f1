"""The network, its stored weights, and the drawn scenes that it is trained on."""

import numpy as np
import pytest

from ricochet_solver import Board
from ricochet_solver.photo.network import CELLS, FINE, facts_of, look, mirrored, on_board
from training.scenes import example

FRESH = range(10**6, 10**6 + 6)  # Training uses the seeds from 0.


def test_the_stored_weights_read_scenes_that_are_drawn_today():
    right = wrong = 0
    for picture, facts, classes, _ in map(example, FRESH):
        labels, read = on_board(classes), look(picture, facts).odds.argmax(axis=2)
        is_clear, truth = labels.max(axis=2) == 100, labels.argmax(axis=2)
        right += np.sum(is_clear & (truth > 0) & (read == truth))
        wrong += np.sum(is_clear & (read != truth))
    assert right > 120
    assert wrong < 0.05 * right


def test_a_seed_always_draws_the_same_scene():
    assert all(map(np.array_equal, example(1), example(1)))


@pytest.mark.parametrize("way", range(8))
def test_in_a_mirror_things_lean_away_from_the_mirrored_camera(way):
    def leans(row, column):
        board, beyond = Board(16, 16, tiles=("1A", "2B", "3C", "4A")), np.zeros((CELLS * FINE,) * 2)
        return facts_of(board, np.array([column, row, 19]), beyond, False)

    place = [16 - 3 if way & 1 else 3, 16 - 10 if way & 2 else 10][:: -1 if way & 4 else 1]
    seen = mirrored(leans(3, 10), way, has_lean=True)
    assert np.array_equal(seen[..., :2], leans(*place)[..., :2])
