"""No bound exceeds the true distance, on every state of many small boards."""

from collections import defaultdict
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from support import DIRECTIONS, brute_force, enlarged, puzzles
from tuning import builds

from ricochet_solver import generate, parse
from ricochet_solver.model.cells import STEPS
from ricochet_solver.model.round import Slide
from ricochet_solver.solve import Problem

SLACKS = 11


def true_distances(puzzle):
    """Moves to the goal from every (lead, helpers) that can reach it."""
    board, helpers = puzzle.board, len(puzzle.robots) - 1
    cells = [(r, c) for r in range(puzzle.height) for c in range(puzzle.width)]
    cells = [cell for cell in cells if not board.is_block(cell)]
    parents, layer = defaultdict(list), set()
    for placement in map(frozenset, combinations(cells, helpers)):
        for lead in set(cells) - placement:
            robots = placement | {lead}
            if lead == puzzle.target:
                layer.add((lead, placement))
            for start in robots:
                for direction in DIRECTIONS:
                    end = Slide(board, "", start, direction, robots).end
                    child = (
                        (end, placement) if start == lead else (lead, placement - {start} | {end})
                    )
                    parents[child].append((lead, placement))
    distances, distance = {}, 0
    while layer:
        distances |= dict.fromkeys(layer, distance)
        layer = {parent for state in layer for parent in parents[state]} - distances.keys()
        distance += 1
    return distances


def rook_distances(puzzle):
    distances, queue = {puzzle.target: 0}, [puzzle.target]
    for start in queue:
        for direction, (down, right) in STEPS.items():
            cell = start
            while not puzzle.board.is_closed(cell, direction):
                cell = cell[0] + down, cell[1] + right
                if cell not in distances:
                    distances[cell] = distances[start] + 1
                    queue.append(cell)
    return distances


def bounds_of(puzzle, engine, build):
    """A function that says which of the two bounds let a state through at a slack."""
    searcher = build.Searcher()
    searcher.limit(60, 1 << 30, False, None)
    numbers, sections, duet, two = searcher.bound_tables(Problem(puzzle, engine).task, SLACKS)
    size = puzzle.width * puzzle.height

    def passes(lead, placement, slack):
        lead, *helpers = (row * puzzle.width + column for row, column in (lead, *placement))
        section, bit = divmod(numbers[lead], 256)
        alone, last = sections[section]

        def holds(table, index):
            return bool(table[32 * index + bit // 8] >> bit % 8 & 1)

        by_last = holds(alone, slack) or any(holds(last, slack * size + h) for h in helpers)
        if size > 256 or (engine, slack) == ("packed", 0):  # where the filter has no pairs
            return by_last, by_last
        by_duet = holds(alone, slack) or any(holds(duet, slack * size + h) for h in helpers)
        pairs = [(slack * size + a) * size + b for a, b in combinations(helpers, 2)]
        return by_last, by_duet or any(holds(two, pair) for pair in pairs)

    return passes


PLAIN = {"rules": ("plain",), "vortex": False, "limits": False}


@settings(max_examples=settings().max_examples // 2)
@given(
    st.one_of(
        puzzles(sides=(3, 8), robots=(2, 2), **PLAIN),
        puzzles(sides=(3, 5), robots=(3, 3), **PLAIN),
        puzzles(sides=(3, 4), robots=(4, 4), **PLAIN),
    )
)
def test_no_bound_drops_a_state_that_can_finish(puzzle):
    distances, rook = true_distances(puzzle), rook_distances(puzzle)
    searches = [(puzzle, "packed"), (puzzle, "layered"), (enlarged(puzzle), "layered")]
    for (board, engine), build in zip(searches, builds() * 3, strict=False):
        check_every_state(bounds_of(board, engine, build), distances, engine == "layered" and rook)


def check_every_state(passes, distances, rook):
    for (lead, placement), distance in distances.items():
        least = distance - (rook[lead] if rook else 0)
        assert least >= 0
        for slack in range(least, min(least + 2, SLACKS)):
            assert passes(lead, placement, slack) == (True, True)


def test_no_sections_bound_drops_a_state_that_can_finish():
    (puzzle,) = generate(board="walls", size="17x17", robots=2, length="8-12", seed="sections")
    puzzle = puzzle.replace(lead=next(iter(puzzle.robots)))
    distances = true_distances(puzzle)
    assert len({lead for lead, _ in distances}) > 256
    check_every_state(bounds_of(puzzle, "layered", builds()[-1]), distances, rook_distances(puzzle))


@given(puzzles(sides=(3, 7), robots=(2, 2), **PLAIN))
def test_a_large_boards_bound_is_as_strong_as_a_small_ones(puzzle):
    small, large = (bounds_of(each, "layered", builds()[-1]) for each in (puzzle, enlarged(puzzle)))
    helper = next(cell for name, cell in puzzle.robots.items() if name != puzzle.lead)
    for lead in rook_distances(puzzle).keys() - {helper}:
        for slack in range(SLACKS):
            assert small(lead, [helper], slack)[0] == large(lead, [helper], slack)[0]


def test_each_bound_drops_more_than_the_one_before():
    puzzle = parse("3 5 5 30 3.... ....W ..X.. ..... .21..")
    passes = bounds_of(puzzle, "packed", builds()[-1])
    lead, *helpers = puzzle.robots.values()
    last, two = ([passes(lead, helpers, slack)[i] for slack in range(SLACKS)] for i in (0, 1))
    distance = true_distances(puzzle)[lead, frozenset(helpers)]
    assert rook_distances(puzzle)[lead] < last.index(True) < two.index(True) <= distance


@given(puzzles(sides=(3, 5), robots=(2, 3), limits=False, vortex=False), st.booleans())
def test_no_bound_drops_a_state_of_a_solution_under_the_rules_that_use_it(puzzle, rebound):
    puzzle = puzzle.replace(rebound=rebound)
    passes, rook = bounds_of(puzzle, "layered", builds()[-1]), rook_distances(puzzle)
    for way in brute_force(puzzle)[:20]:
        cells = dict(puzzle.robots)
        for made, move in enumerate(way, 1):
            cells[move.robot] = move.end
            lead, others = (
                cells[puzzle.lead],
                [cells[name] for name in cells if name != puzzle.lead],
            )
            slack = len(way) - made - rook[lead]
            assert slack >= 0
            assert slack >= SLACKS or passes(lead, others, slack) == (True, True)
