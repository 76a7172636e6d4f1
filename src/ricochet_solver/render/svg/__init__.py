"""A puzzle and its solution as SVG.

A drawing has no ids, style sheet, script or link, so any number can share a page. It lies on its
own white card, so it reads the same on a dark page.
"""

from __future__ import annotations

from ...model.puzzle import Puzzle
from ...model.result import Result
from ...model.round import Round
from .. import captions
from ..scene import Scene
from .arrows import draw_arrows, route
from .board import cell_size, draw_board
from .caption import Caption
from .markup import PAPER, escape, group, picture, tag
from .numbers import draw_numbers
from .pieces import draw_pieces, draw_print
from .symbols import dash_patterns

_MARGIN = 36
_NARROWEST_CAPTION, _WIDEST_CAPTION = 400, 720


def draw_svg(puzzle: Puzzle, result: Result | None = None, played: Round | None = None) -> str:
    """The board with its caption and numbered moves: those played, and then the result's."""
    scene = Scene(puzzle, result, played)
    dashes = dash_patterns(puzzle, scene.moves)
    cell = cell_size(scene)
    arrows = route(scene, cell)
    board_width, board_height = cell * puzzle.width, cell * puzzle.height

    # A large drawing is shrunk to fit a page, so its words are enlarged to match.
    width = max(board_width, _NARROWEST_CAPTION)
    zoom = max(width / _WIDEST_CAPTION, 1)
    margin = _MARGIN * zoom
    caption = Caption(scene, dashes, width / zoom)
    board = [
        *draw_board(puzzle, cell, zoom),
        *draw_print(scene, cell),
        *draw_arrows(scene, arrows, dashes),
        *draw_pieces(scene, cell),
        *draw_numbers(scene, arrows, cell),
    ]
    page_width = round(width + 2 * margin)
    page_height = round(board_height + caption.height * zoom + 1.6 * margin)
    summary = [captions.title(puzzle), captions.goal(puzzle, scene.looks)]
    summary.append(". ".join(part.heading for part in scene.parts))
    parts = [
        tag("title", escape(" ".join(filter(None, summary)))),
        tag("rect", width=page_width, height=page_height, rx=10 * zoom, fill=PAPER),
        group(board, (page_width - board_width) / 2, margin),
        group(caption.parts, margin, margin + board_height, zoom),
    ]
    return picture(parts, page_width, page_height)
