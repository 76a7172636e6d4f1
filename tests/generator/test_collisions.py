"""Cases for keys that collide."""

from collections import deque
from random import Random

import pytest
from wrong_solvers import answer

from ricochet_solver import legal_moves, solve
from ricochet_solver.formats.contest import check
from ricochet_solver.generator.collisions import KEYS, colliding


def search(case, key, rng):
    """The length that breadth-first search finds with this key, trying moves in a random order."""

    def key_of(position):
        return key.pack([key.number(*cell) for cell in position.robots.values()])

    queue, seen = deque([(case, 1)]), {key_of(case)}
    while queue and queue[0][1] <= solve(case).length:
        position, depth = queue.popleft()
        moves = list(legal_moves(position))
        for robot, _, _, end in rng.sample(moves, len(moves)):
            if (robot, end) == ("1", case.target):
                return depth
            after = position.replace(robots={**position.robots, robot: end})
            if key_of(after) not in seen:
                seen.add(key_of(after))
                queue.append((after, depth + 1))
    return None


@pytest.mark.parametrize("name", KEYS)
def test_a_search_with_the_key_loses_the_shortest_way_in_any_order_of_moves(name):
    rng = Random(name)
    case = check(colliding(KEYS[name], rng))
    assert [search(case, KEYS[name], rng) for _ in range(2)] == [None, None]


def test_the_same_search_finds_it_with_a_sound_key():
    rng, key = Random(1), KEYS["6-bits-ored-lead-high"]
    case = colliding(key, rng)
    assert search(case, key._replace(pack=tuple), rng) == solve(case).length


def test_6_bits_can_collide_on_a_board_of_under_64_cells():
    case = "2 6 9 10 .....1 ..X... ..W... W..... ...... .....2 ...... ...... ......"
    six = "packs a cell in 6 bits", "packs a cell in 6 bits, robot 1 highest"
    assert answer(case) == "7"
    assert {answer(case, mistake) for mistake in six} != {"7"}
