"""All that a drawing shows, worked out once for the terminal and for SVG."""

from __future__ import annotations

from typing import NamedTuple

from ..formats.moves import write_name
from ..model.puzzle import Puzzle
from ..model.result import Move, Result
from ..model.round import Round, slides_of
from . import captions
from .looks import robot_looks
from .marks import diagonal_marks, target_marks

_INNER_CORNERS = ((7, 7), (7, 8), (8, 8), (8, 7))  # of the tiles, clockwise from the north-west


class Part(NamedTuple):
    """Moves under one heading, each with its number."""

    heading: str
    moves: list[tuple[int, Move]]


class Scene:
    """A puzzle, the moves that were ``played`` on it, and the ``result`` of a search from there.

    Only a result is ever called shortest. ``stretches`` has each move's straight parts, as if they
    were moves themselves.
    """

    def __init__(
        self, puzzle: Puzzle, result: Result | None = None, played: Round | None = None
    ) -> None:
        self.puzzle = puzzle
        self.looks = robot_looks(puzzle.robots, write_name)
        self.goals, self.idle_targets = target_marks(puzzle, self.looks)
        self.diagonals = diagonal_marks(puzzle, self.looks)
        self.tile_names = dict(zip(_INNER_CORNERS, puzzle.board.tiles or (), strict=False))

        own = played.moves if played else []
        found = (result.moves if result else None) or ()
        self.moves = [*own, *found]
        self.faded = len(own) if found else 0  # the moves that lie behind, when others follow
        self.stretches = [
            [Move(move.robot, *stretch) for stretch in slide.stretches] or [move]
            for move, slide in zip(self.moves, slides_of(puzzle, self.moves), strict=True)
        ]

        numbered = list(enumerate(self.moves, 1))
        self.parts: list[Part] = []
        if played:
            self.parts.append(Part(captions.verdict(played, self.looks), numbered[: len(own)]))
        if result and not played:
            self.parts.append(Part(captions.outcome(result), numbered))
        elif result and played and played.fault():
            self.parts.append(Part(captions.way_on(result, len(own)), numbered[len(own) :]))
