"""Parallel lanes for moves that share part of a row or column. A bent move counts as several."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from ...model.cells import STEPS
from ...model.result import Move

_Stretch = tuple[int, int, int]  # the first and last cell along the line, and the move's index


class Lane(NamedTuple):
    """One of several lanes side by side, from the top or the left."""

    number: int
    of: int


def is_horizontal(move: Move) -> bool:
    """Whether the move runs along a row."""
    return move.direction in ("left", "right")


def assign_lanes(moves: Sequence[Move]) -> list[Lane]:
    """A lane for each move. Two moves along the same line that share a cell never share a lane."""
    lines: dict[tuple[int, int], list[_Stretch]] = defaultdict(list)
    for index, move in enumerate(moves):
        axis = int(is_horizontal(move))
        first, last = sorted((move.start[axis], move.end[axis]))
        lines[axis, move.start[1 - axis]].append((first, last, index))
    pulls = _pulls(moves)
    lanes: dict[int, Lane] = {}
    for stretches in lines.values():
        for bundle in _bundles(stretches):
            sharers = sorted(_first_fit(bundle), key=lambda lane: sum(pulls[i] for i in lane))
            for number, indices in enumerate(sharers):
                lanes |= dict.fromkeys(indices, Lane(number, len(sharers)))
    return [lanes[index] for index in range(len(moves))]


def _bundles(stretches: list[_Stretch]) -> Iterator[list[_Stretch]]:
    """The stretches in order, split wherever the line is clear."""
    bundle: list[_Stretch] = []
    reach = -1
    for stretch in sorted(stretches):
        if bundle and stretch[0] > reach:
            yield bundle
            bundle = []
        bundle.append(stretch)
        reach = max(reach, stretch[1])
    yield bundle


def _first_fit(bundle: list[_Stretch]) -> list[list[int]]:
    """The moves in each lane. Taking stretches by their first cell uses the fewest lanes."""
    lanes: list[list[_Stretch]] = []
    for stretch in bundle:
        free = next((lane for lane in lanes if lane[-1][1] < stretch[0]), None)
        if free is None:
            lanes.append([stretch])
        else:
            free.append(stretch)
    return [[index for _, _, index in lane] for lane in lanes]


def _pulls(moves: Sequence[Move]) -> list[float]:
    """How much each move would rather lie low or to the right, to spare its neighbours a crossing.

    A move leans to the side that its robot comes from and goes on to, and a short one leans more::

        ╭───────────╮
        │   ╭───╮   │
    """
    pulls = [0.0] * len(moves)
    latest: dict[str, int] = {}
    for index, move in enumerate(moves):
        before = latest.get(move.robot, index)
        if is_horizontal(moves[before]) != is_horizontal(move):
            pulls[index] -= sum(STEPS[moves[before].direction])
            pulls[before] += sum(STEPS[move.direction])
        latest[move.robot] = index
    return [pulls[i] / (1 + dist(move.start, move.end)) for i, move in enumerate(moves)]
