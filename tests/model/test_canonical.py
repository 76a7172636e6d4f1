"""`canonical()` is one value for a puzzle's whole family, and for nothing else."""

from itertools import permutations, product
from random import Random

from hypothesis import given, settings
from support import DIRECTIONS, boards, variants

from ricochet_solver import Board, Puzzle, dumps, solve


def image(puzzle, cell, sides, size, names=None):
    """Every turn and mirroring used here swaps the slants."""
    slants = {"/": "/", "\\": "\\"} if names else {"/": "\\", "\\": "/"}

    def name(robot):
        return (names or {}).get(robot, robot)

    return Puzzle(
        *size,
        {name(robot): cell(*at) for robot, at in reversed(puzzle.robots.items())},
        cell(*puzzle.target),
        name(puzzle.lead),
        blocks=[cell(*at) for at in puzzle.blocks],
        walls=[(*cell(r, c), sides[DIRECTIONS.index(side)]) for r, c, side in puzzle.walls],
        diagonals=[(*cell(r, c), slants[slant], name(by)) for r, c, slant, by in puzzle.diagonals],
        targets={text: cell(*at) for text, at in puzzle.board.targets.items()},
        also={name(robot): cell(*at) for robot, at in puzzle.also.items()},
        **{key: getattr(puzzle, key) for key in ("limit", "rule", "rebound")},
    )


def renamed(puzzle, order):
    names = dict(zip(puzzle.robots, order, strict=True))
    return image(puzzle, lambda *at: at, DIRECTIONS, (puzzle.width, puzzle.height), names)


def images(puzzle):
    for _ in range(4):
        width, height = puzzle.width, puzzle.height
        yield puzzle
        mirrored = "up", "left", "down", "right"
        yield image(puzzle, lambda r, c, w=width: (r, w - 1 - c), mirrored, (width, height))
        turned = "right", "down", "left", "up"
        puzzle = image(puzzle, lambda r, c, h=height: (c, h - 1 - r), turned, (height, width))


def family(puzzle):
    names = [str(number + 1) for number in range(len(puzzle.robots))]
    return {renamed(one, order) for one in images(puzzle) for order in permutations(names)}


def check_family(puzzle):
    rng, ours, board = Random(0), puzzle.canonical(), puzzle.board.canonical()
    for one in images(puzzle):
        other = renamed(one, rng.sample(["red", "b", "1", "2", "3"], len(puzzle.robots)))
        other = other.replace(name="a name", meta={"length": 1})
        assert (other.canonical(), dumps(other.canonical())) == (ours, dumps(ours))
        assert repr(other.board.canonical()) == repr(board)
    assert (ours.canonical(), board.canonical(), ours.board.canonical()) == (ours, board, board)


@settings(max_examples=100)
@given(variants())
def test_turns_mirrorings_and_renamings_have_one_value(puzzle):
    check_family(puzzle)


def test_the_games_boards_have_one_value_whatever_is_printed_on_them():
    for puzzle in boards("game4")[:3] + boards("diagonals")[:3]:
        check_family(
            puzzle.replace(diagonals=[d for d in puzzle.diagonals if d[3] in puzzle.robots])
        )
        assert dumps(puzzle.replace(targets={"red dot": (0, 0)}).canonical()) == dumps(
            puzzle.canonical()
        )


@settings(max_examples=60)
@given(variants(robots=(1, 3)))
def test_the_value_is_one_of_the_family_and_as_long(puzzle):
    absent = str(len(puzzle.robots) + 1)
    ours = puzzle.canonical()
    diagonals = [(*rest, "absent" if by == absent else by) for *rest, by in ours.diagonals]
    assert ours.replace(diagonals=diagonals) in family(puzzle)
    assert solve(ours).length == solve(puzzle).length


def test_values_are_equal_only_within_a_family_on_a_board_that_is_its_own_image():
    cells, families = list(product(range(2), repeat=2)), {}
    slanted = [[], *([(0, 0, slant, by)] for slant in "/\\" for by in ("1", "2", None))]
    for robots, lead, diagonals, also in product(
        permutations(cells, 2), ["1", None], slanted, [{}, {"2": (1, 0)}, {"2": (1, 1)}]
    ):
        placed = dict(zip("12", robots, strict=True))
        puzzle = Puzzle(2, 2, placed, (0, 1), lead, diagonals=diagonals, also=also)
        families.setdefault(puzzle.canonical(), set()).add(frozenset(family(puzzle)))
    assert len(families) == len(set().union(*families.values())) == sum(map(len, families.values()))


def test_boards_differ_by_which_diagonals_share_a_robot():
    def board(*names):
        return Board(4, 1, diagonals=[(0, i, "/", name) for i, name in enumerate(names)])

    patterns = ["aa", "ab", ("a", None), (None, "a"), (None, None)]
    assert len({board(*names).canonical() for names in patterns}) == len(patterns)
    assert board(*"ab").canonical() == board(*"ba").canonical() == board(*"xy").canonical()


def test_the_classic_box_has_96_boards():
    laid = {
        Board(16, 16, tiles=[number + side for number, side in zip(order, sides, strict=True)])
        for order in permutations("1234")
        for sides in product("AB", repeat=4)
    }
    distinct = {board.canonical() for board in laid}
    assert (len(laid), len(distinct)) == (384, 96)
    assert distinct <= laid
    assert {len(board.targets) for board in distinct} == {17}
