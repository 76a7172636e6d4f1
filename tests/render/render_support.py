"""Puzzles and tools for the tests of drawings."""

import random
import re
from xml.etree import ElementTree

from hypothesis import settings
from hypothesis import strategies as st
from support import puzzles

from ricochet_solver import Puzzle, Result
from ricochet_solver.model.round import Round

# A drawing takes much longer than a small search, so its properties get fewer examples.
fewer_examples = settings(max_examples=settings().max_examples // 3)

GAME = "4235+40+D8AD65BB+63"
DIAGONAL_GAME = "DCFE+4F+149D963A+8A"
SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = [
    '</text><script>alert("&")</script>',
    "]]>&amp;'",
    "\x1b[2J\x9b\x07\r\n",
    "\x00\ud800\uffff\u202e",
    "W" * 5000,
    "漢字" * 40,
    "e" + "\u0301" * 5000,
    " ",
]
DEMO = Puzzle(
    5,
    3,
    robots={"red": (2, 0), "blue": (0, 1)},
    target=(1, 4),
    lead="red",
    blocks=[(1, 1), (1, 2)],
    walls=[(0, 3, "right"), (0, 4, "down")],
    limit=9,
    name="demo",
)
DEMO_MOVES = [("blue", "right"), ("red", "right"), ("red", "up")]


BENT = Puzzle(
    5,
    3,
    robots={"red": (2, 0), "green": (0, 0)},
    target=(0, 4),
    lead="red",
    diagonals=[(2, 2, "/", "green"), (0, 2, "/", None)],
    also={"green": (2, 4)},
    rebound=False,
)
BENT_MOVES = [("red", "right"), ("green", "down"), ("green", "right")]


@st.composite
def whole_games(draw, **options):
    """Random puzzles with any mix of diagonals, printed targets, further targets and rebounds."""
    puzzle, rng = draw(puzzles(**options)), draw(st.randoms(use_true_random=True))
    cells = [divmod(i, puzzle.width) for i in range(puzzle.width * puzzle.height)]
    cells = [cell for cell in cells if puzzle.board.is_open(cell)]
    helpers = [robot for robot in puzzle.robots if robot != puzzle.lead][: rng.randrange(3)]
    elsewhere = [cell for cell in rng.sample(cells, len(cells)) if cell != puzzle.target]
    names = rng.sample(["red circle", "1 square", "vortex", "home", "blue star"], rng.randrange(6))
    return puzzle.replace(
        diagonals=[
            (*cell, rng.choice("/\\"), rng.choice([None, "red", *puzzle.robots]))
            for cell in rng.sample(cells, len(cells) // rng.choice([4, 10, 1000]))
        ],
        targets={name: rng.choice(cells) for name in names},
        also=dict(zip(helpers, elsewhere, strict=False)),
        rebound=rng.random() < 0.5,
    )


def played(puzzle, moves):
    game = Round(puzzle)
    for move in moves:
        game.move(*move)
    return solved(game)


def wandered(puzzle, length, seed=0):
    """A result whose moves are legal but aimless, which crowds a drawing more than solutions do."""
    game, rng = Round(puzzle), random.Random(seed)
    while len(game.moves) < length and (moves := game.legal_moves()):
        game.move(*rng.choice(moves)[:2])
    return solved(game)


def solved(game):
    return Result(game.puzzle, "solved", len(game.moves), tuple(game.moves), "python", 0, 0.0)


def without_escapes(text):
    return re.sub(r"\x1b\[[0-9;]+m", "", text)


def svg_words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def marked(svg, attribute):
    return [node for node in ElementTree.fromstring(svg).iter() if attribute in node.attrib]


def hostile_result():
    robots = {name: divmod(2 * i, 4) for i, name in enumerate(HOSTILE)}
    targets = {f"{name}x": (i // 2, 1 + i % 2 * 2) for i, name in enumerate(HOSTILE)}
    diagonals = [(0, 1, "/", HOSTILE[0]), (3, 3, "/", HOSTILE[2] + "x")]
    puzzle = Puzzle(4, 4, robots, (0, 0), HOSTILE[5], name="".join(HOSTILE))
    also = {HOSTILE[3]: (1, 1)}
    return wandered(puzzle.replace(targets=targets, diagonals=diagonals, also=also), 20)
