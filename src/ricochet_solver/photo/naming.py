"""Decide which robot is on which cell, and keep every reading that is nearly as likely as the best.

A reading gives each of the five names one cell, or none. Its score is a sum of log odds, so a
doubtful red thing is the red robot if nothing else can be, and a marker if something else is.
"""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from ..model.names import COLOURS
from ..model.tiles import SIDE
from .images import CLEAR, Array
from .network import Sight

_GREY = COLOURS[-1]  # The name of the fifth robot, which may be silver or black.
_SURE = 6  # No log odds go beyond this, so that two things which look like robots are rivals.
_MISSING = -3.5  # The log odds that a coloured robot is not to be seen while others are.
_HIDDEN = -0.5  # Those that the fifth robot is on a cell which cannot be seen.
_MISNAMED = -7  # Those that a robot has another colour than it surely seems to have.
_RARER = -1  # A game has fewer fifth robots than the scenes that the network learned from.
# A start marker stays on the board when its robot is taken off, and then has no rival. So a robot
# must be this probable in itself, and more so where cells are too small to show a marker's drawing.
_PRESENT, _PRESENT_IF_SMALL, _SMALL = 0.6, 0.97, 20
_MOST_CHOICES = 6  # So many choices of each name are weighed against those of the other names.


class _Choice(NamedTuple):
    score: float
    cell: Cell | None


def name_robots(sight: Sight, board: Board, cell_size: float) -> dict[str, list[Cell | None]]:
    """List for each robot the cells that it may be on, the likeliest first.

    ``None`` stands for a game without the fifth robot. A coloured robot that may have been missed
    could be anywhere, and has an empty list. A bare board has no robots. ``cell_size`` is the side
    of a cell in the photo, in pixels.
    """
    floor = np.ones((SIDE, SIDE), bool)
    for cell in (*board.blocks, *(diagonal[:2] for diagonal in board.diagonals)):
        floor[cell] = False
    nothing, *robots, unknown = np.moveaxis(sight.odds, 2, 0)
    some = np.logaddexp.reduce(robots)
    is_robot = np.where(floor, np.minimum(some - np.logaddexp(nothing, unknown), _SURE), -np.inf)
    scores = is_robot + np.maximum(robots - some, _MISNAMED)
    scores[-1] += _RARER
    if scores[:-1].max() < -1 and scores[-1].max() < CLEAR:  # No game has the fifth robot alone.
        return {}
    hidden = floor & (sight.beyond | (unknown > nothing))
    scores[-1][hidden] = scores[-1][hidden].clip(_HIDDEN)
    choices = [_choices(name, own) for name, own in zip(COLOURS, scores, strict=True)]
    readings = _readings(choices)
    least = _PRESENT_IF_SMALL if cell_size < _SMALL else _PRESENT
    places: dict[str, list[Cell | None]] = {}
    for name, own, *chosen in zip(COLOURS, choices, *readings, strict=True):
        cells = [choice.cell for choice in chosen]
        cells += [it.cell for it in own[_MOST_CHOICES:] if it.score > chosen[0].score - CLEAR]
        is_missed = name != _GREY and (None in cells or _presence(own, cells[0]) < least)
        places[name] = [] if is_missed else list(dict.fromkeys(cells))
    # Of two things that both look like the fifth robot, one is not, and so neither need be.
    if len(places[_GREY]) > 1 and None not in places[_GREY]:
        places[_GREY].append(None)
    return places


def _presence(choices: Sequence[_Choice], cell: Cell | None) -> float:
    """Return the probability that a robot is on a cell or beside it, as it may be on the line."""
    near = (it.score for it in choices if it.cell and cell and math.dist(it.cell, cell) < 2)
    return sum(1 / (1 + math.exp(-score)) for score in near)


def _choices(name: str, scores: Array) -> list[_Choice]:
    """List where a robot may be, the best first, after the choice that it is nowhere."""
    absent = _Choice(0 if name == _GREY else _MISSING, None)
    cells = np.argwhere(scores > absent.score - CLEAR).tolist()
    choices = [_Choice(float(scores[row, column]), (row, column)) for row, column in cells]
    return [absent, *sorted(choices, key=lambda choice: -choice.score)]


def _readings(choices: Sequence[Sequence[_Choice]]) -> list[tuple[_Choice, ...]]:
    """List the readings that come near the best, in order. No cell is taken twice.

    This is a best-first search: a part of a reading is rated as if each name still to come got its
    best choice, so whole readings leave the heap in the order of their scores.
    """
    bests = [max(choice.score for choice in own) for own in choices]
    order = count()
    heap: list[tuple[float, int, tuple[_Choice, ...]]] = [(0, next(order), ())]
    readings, limit = [], math.inf
    while heap and heap[0][0] < limit:
        loss, _, made = heappop(heap)
        if len(made) == len(choices):
            readings.append(made)
            limit = min(limit, loss + CLEAR)
            continue
        for choice in choices[len(made)][:_MOST_CHOICES]:
            if choice.cell is None or all(choice.cell != it.cell for it in made):
                more = bests[len(made)] - choice.score
                heappush(heap, (loss + more, next(order), (*made, choice)))
    return readings
