"""No bound exceeds the true distance, on every state of many small boards."""

from collections import defaultdict
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from support import DIRECTIONS, brute_force, enlarged, puzzles
from tuning import PAIRS, SINGLES, builds

from ricochet_solver import generate, parse
from ricochet_solver.model.cells import STEPS
from ricochet_solver.solve import Problem

SLACKS = 11


def walk(board, cell, direction):
    """The cells from this one to the wall."""
    while not board.is_closed(cell, direction):
        cell = cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]
        yield cell


def true_distances(puzzle):
    """Moves to the goal from every (lead, helpers) that can reach it."""
    board, helpers = puzzle.board, len(puzzle.robots) - 1
    cells = [(r, c) for r in range(puzzle.height) for c in range(puzzle.width)]
    cells = [cell for cell in cells if not board.is_block(cell)]
    parents, layer = defaultdict(list), set()
    paths = {cell: [[*walk(board, cell, direction)] for direction in DIRECTIONS] for cell in cells}
    for placement in map(frozenset, combinations(cells, helpers)):
        for lead in set(cells) - placement:
            state, robots = (lead, placement), placement | {lead}
            if lead == puzzle.target:
                layer.add(state)
            for start in robots:
                for path in paths[start]:
                    end = start
                    for cell in path:
                        if cell in robots:
                            break
                        end = cell
                    child = (
                        (end, placement) if start == lead else (lead, placement - {start} | {end})
                    )
                    parents[child].append(state)
    distances, distance = {}, 0
    while layer:
        distances |= dict.fromkeys(layer, distance)
        layer = {parent for state in layer for parent in parents[state]} - distances.keys()
        distance += 1
    return distances


def rook_distances(puzzle):
    distances, queue = {puzzle.target: 0}, [puzzle.target]
    for start in queue:
        for direction in DIRECTIONS:
            for cell in walk(puzzle.board, start, direction):
                if cell not in distances:
                    distances[cell] = distances[start] + 1
                    queue.append(cell)
    return distances


def bounds_of(puzzle, build):
    """A function that says which of the A* search's two bounds let a state through at a slack."""
    searcher = build.Searcher()
    searcher.limit(60, 1 << 30, False, None)
    task = Problem(puzzle, "layered").task
    numbers, sections, endgames, two = searcher.bound_tables(task, SLACKS)
    size = puzzle.width * puzzle.height

    def passes(lead, placement, slack):
        lead, *helpers = (row * puzzle.width + column for row, column in (lead, *placement))
        section, bit = divmod(numbers[lead], 256)
        alone, last = sections[section]

        def holds(table, index):
            return bool(table[32 * index + bit // 8] >> bit % 8 & 1)

        by_last = holds(alone, slack) or any(holds(last, slack * size + h) for h in helpers)
        if size > 256:  # where the filter has no pairs
            return by_last, by_last
        by_one = holds(alone, slack) or any(holds(endgames, slack * size + h) for h in helpers)
        pairs = [(slack * size + a) * size + b for a, b in combinations(helpers, 2)]
        return by_last, by_one or any(holds(two, pair) for pair in pairs)

    return passes


def small_survivors(puzzle, states, moves, tuning, build):
    """Those of the states that the 28-bit search keeps when they have this many moves left."""
    searcher, width = build.Searcher(), puzzle.width
    searcher.limit(60, 1 << 30, False, None)
    searcher.tune(**tuning)
    nowhere = [width * puzzle.height] * 3
    placements = [
        tuple([*(row * width + column for row, column in placement), *nowhere][:3])
        for _, placement in states
    ]
    leads = searcher.passing_leads(Problem(puzzle, "packed").task, moves, placements)
    return [
        state
        for state, bits in zip(states, leads, strict=True)
        if int.from_bytes(bits, "little") >> state[0][0] * width + state[0][1] & 1
    ]


PLAIN = {"rules": ("plain",), "vortex": False, "limits": False}


@settings(max_examples=settings().max_examples // 6)
@given(
    st.one_of(
        puzzles(sides=(3, 8), robots=(2, 2), **PLAIN),
        puzzles(sides=(3, 5), robots=(3, 3), **PLAIN),
        puzzles(sides=(3, 4), robots=(4, 4), **PLAIN),
    )
)
def test_no_bound_drops_a_state_that_can_finish(puzzle):
    distances, rook = true_distances(puzzle), rook_distances(puzzle)
    for board, build in zip((puzzle, enlarged(puzzle)), builds() * 2, strict=False):
        check_every_state(bounds_of(board, build), distances, rook)
    for moves, build in zip(range(7), builds() * 7, strict=False):
        states = [state for state, distance in distances.items() if distance <= moves]
        for tuning in (SINGLES, PAIRS):
            assert small_survivors(puzzle, states, moves, tuning, build) == states


def check_every_state(passes, distances, rook):
    for (lead, placement), distance in distances.items():
        least = distance - rook[lead]
        assert least >= 0
        for slack in range(least, min(least + 2, SLACKS)):
            assert passes(lead, placement, slack) == (True, True)


def test_no_sections_bound_drops_a_state_that_can_finish():
    (puzzle,) = generate(board="walls", size="17x17", robots=2, length="8-12", seed="sections")
    puzzle = puzzle.replace(lead=next(iter(puzzle.robots)))
    distances = true_distances(puzzle)
    assert len({lead for lead, _ in distances}) > 256
    check_every_state(bounds_of(puzzle, builds()[-1]), distances, rook_distances(puzzle))


@given(puzzles(sides=(3, 7), robots=(2, 2), **PLAIN))
def test_a_large_boards_bound_is_as_strong_as_a_small_ones(puzzle):
    small, large = (bounds_of(each, builds()[-1]) for each in (puzzle, enlarged(puzzle)))
    helper = next(cell for name, cell in puzzle.robots.items() if name != puzzle.lead)
    for lead in rook_distances(puzzle).keys() - {helper}:
        for slack in range(SLACKS):
            assert small(lead, [helper], slack)[0] == large(lead, [helper], slack)[0]


def test_each_bound_drops_more_than_the_one_before():
    puzzle, build = parse("3 5 5 30 3.... ....W ..X.. ..... .21.."), builds()[-1]
    passes, distances = bounds_of(puzzle, build), true_distances(puzzle)
    lead, *helpers = puzzle.robots.values()
    last, two = ([passes(lead, helpers, slack)[i] for slack in range(SLACKS)] for i in (0, 1))
    slack = distances[lead, frozenset(helpers)] - rook_distances(puzzle)[lead]
    assert 0 < last.index(True) < two.index(True) <= slack
    last, two = (small_survivors(puzzle, [*distances], 3, each, build) for each in (SINGLES, PAIRS))
    assert len(two) < len(last) < len(distances)


@given(puzzles(sides=(3, 5), robots=(2, 3), limits=False, vortex=False), st.booleans())
def test_no_bound_drops_a_state_of_a_solution_under_the_rules_that_use_it(puzzle, rebound):
    puzzle = puzzle.replace(rebound=rebound)
    passes, rook = bounds_of(puzzle, builds()[-1]), rook_distances(puzzle)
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
