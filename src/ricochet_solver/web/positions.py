"""A puzzle as the page holds it (`Position` in page/types.d.ts), and back.

Robots and targets are lists, as a JavaScript object would reorder names such as ``1``. The page
always holds a whole puzzle, so whatever a draft lacks is chosen here.
"""

import json
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

from ..formats import dumps
from ..formats.changes import change, without_stale_name
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import PuzzleError, quote
from ..model.features import Supports
from ..model.names import COLOURS, robot_for
from ..model.puzzle import Draft, Puzzle, make_puzzle, without_stale_labels
from ..model.result import Move, Result
from ..model.tiles import CENTRE, SIDE, Tile, all_tiles
from ..render.scene import (
    GAME_STYLES,
    RobotStyle,
    Styles,
    passer_styles,
    printed_mark,
    robot_styles,
)
from .links import write_link

Json = dict[str, Any]

# The features that page/game/round.js can play, on the page and in a level pack.
_SUPPORTS = Supports("walls oblong covered vortex limit turn diagonals no-rebound also")


def check_playable(puzzle: Puzzle, player: str) -> None:
    """Refuse a puzzle with a rule that the page lacks. ``player`` begins the message."""
    _SUPPORTS.check(puzzle, player)


def describe(puzzle: Puzzle) -> Json:
    """Describe a puzzle for the page, without the generator's labels, which tell its length."""
    puzzle = without_stale_labels(puzzle, None)
    return {
        **describe_for_play(puzzle),
        "meta": json.dumps(puzzle.meta or None),  # As text, which keeps long numbers whole.
        "link": write_link(puzzle.replace(board=_as_tiles(puzzle.board), meta=puzzle.meta or None)),
    }


def describe_for_play(puzzle: Puzzle) -> Json:
    """Describe what is needed to draw and play a puzzle, and refuse a rule that the page lacks."""
    check_playable(puzzle, "the page")
    board = puzzle.board
    return {
        **_floor(board, robot_styles(puzzle.robots)),
        "width": board.width,
        "height": board.height,
        "blocks": board.blocks,
        "tiles": board.tiles,
        "robots": _listed(puzzle.robots),
        "also": _listed(puzzle.also),
        **{key: getattr(puzzle, key) for key in ("target", "lead", "limit", "rule", "rebound")},
        "name": puzzle.name,
        "id": _game_id(puzzle),
    }


def describe_result(result: Result) -> Json:
    """Describe the end of a search (`Answer` in page/types.d.ts)."""
    found = {"moves": describe_moves(result.moves), "best": describe_moves(result.best)}
    return {"status": result.status, "bound": result.lower_bound, **found}


def describe_moves(moves: Iterable[Move] | None) -> list[tuple[str, str]] | None:
    """Describe each move by its robot and its direction."""
    return None if moves is None else [move[:2] for move in moves]


def describe_tiles() -> list[list[Json]]:
    """Describe every tile as it lies in each of the four corners."""
    size = {"width": SIDE, "height": SIDE, "blocks": CENTRE}
    return [
        [
            {"name": name, **size, **_floor(tile, GAME_STYLES)}
            for name, tile in all_tiles(at).items()
        ]
        for at in range(4)
    ]


def edited(position: Json, tiles: list[str] | None) -> Puzzle:
    """Return the puzzle of a position that the page has changed, perhaps on new tiles."""
    fields = {key: position[key] for key in ("target", "lead", "limit", "rule", "rebound", "name")}
    fields |= {key: _mapped(position[key]) for key in ("robots", "also")}
    if tiles:
        board, fields["target"] = Board(SIDE, SIDE, tiles=tiles), None
    else:
        grid = (position[key] for key in ("width", "height", "blocks", "walls"))
        board = Board(*grid, diagonals=position["diagonals"], targets=_mapped(position["targets"]))
    draft = Draft(board, None, **fields, meta=json.loads(position["meta"]))
    return without_stale_name(_fitted(draft))


def _floor(board: Board | Tile, styles: Styles) -> Json:
    """Describe what never moves (`Floor` in page/types.d.ts), for robots of these styles."""
    marks = {name: printed_mark(name, cell, styles) for name, cell in board.targets.items()}
    return {
        "walls": board.walls,
        "diagonals": board.diagonals,
        "targets": [
            {"name": name, "cell": mark.cell, "robot": robot_for(name, styles), "shape": mark.shape}
            | {"style": mark.style and _style(mark.style)}
            for name, mark in marks.items()
        ],
        "styles": [{"robot": name, **_style(it)} for name, it in passer_styles(styles).items()],
    }


def _style(style: RobotStyle) -> Json:
    colour = style.colour
    colours = {"fill": colour.fill, "line": colour.line, "light": colour.is_light}
    return {"name": style.name, "symbol": style.symbol, **colours}


def _listed(cells: Mapping[str, Cell]) -> list[Json]:
    return [{"name": name, "cell": cell} for name, cell in cells.items()]


def _mapped(items: Iterable[Json]) -> Json:
    return {item["name"]: item["cell"] for item in items}


def _as_tiles(board: Board) -> Board:
    """Spell a board by its tiles if it has just theirs, which makes a shorter link."""
    laid = board.tiles and Board(SIDE, SIDE, tiles=board.tiles, targets=board.targets)
    return laid if isinstance(laid, Board) and laid == board else board


def _game_id(puzzle: Puzzle) -> str | None:
    """Write the game ID, if there is one. The page names the house rules that it leaves out."""
    try:
        return dumps(puzzle.replace(rebound=True, limit=None, also=None), "id")
    except PuzzleError:
        return None


class Chosen(NamedTuple):
    """The parts of a puzzle that the page chose, as neither the file nor the options gave them."""

    robots: tuple[str, ...] = ()
    target: bool = False
    lead: str | None = None

    def note(self, *doubts: str) -> str | None:
        """Tell the player what was chosen, after any other ``doubts``."""
        notes = [*doubts]
        if self.robots:
            notes.append(f"the page placed {', '.join(map(quote, self.robots))} itself")
        if self.target:
            notes.append("the page chose the target itself")
        if self.lead:
            notes.append(f"the page gave the target to {quote(self.lead)}")
        return f"{'; '.join(notes)}: check it under Board" if notes else None


def completed(draft: Draft, changes: Mapping[str, Any]) -> tuple[Puzzle, Chosen]:
    """Apply the command's options to a draft, and choose whatever it still lacks."""
    try:
        return change(draft, **changes), Chosen()
    except PuzzleError as error:
        if error is not draft.missing:
            raise
    board, fields, cells = draft.board, draft.fields, _open_cells(draft.board)
    robots = {}
    if fields["robots"]:  # What the file does say is checked, and not mended.
        robots = dict(make_puzzle(board, fields["robots"], next(iter(cells), (0, 0)), None).robots)
    defaults = () if robots else COLOURS[: min(4, max(len(cells) - 1, 1))]
    needed = [*defaults, *filter(None, [fields["lead"]])]
    absent = dict.fromkeys((name for name in needed if name not in robots), (-1, -1))
    fields["robots"], lead = robots | absent, None
    if fields["target"] is not None:
        fields["target"] = board.check_open(fields["target"], "the target")
        if fields["lead"] == "":  # The target is marked, but not whose it is.
            fields["lead"] = lead = next(iter(_without_targets(fields) or fields["robots"]))
    chosen = Chosen(tuple(absent), fields["target"] is None, lead)
    return _fitted(draft), chosen


def _fitted(draft: Draft) -> Puzzle:
    """Finish a draft, and find a cell for each robot or target that has none on its board."""
    board, fields = draft.board, draft.fields
    robots, open_cells = fields["robots"], _open_cells(board)
    if len(open_cells) < max(len(robots), 1):
        raise PuzzleError("the board has too few open cells for its robots")
    target_last = sorted(open_cells, key=lambda cell: cell == fields["target"])
    spare = (cell for cell in target_last if cell not in map(tuple, robots.values()))
    robots = {name: at if board.is_open(at) else next(spare) for name, at in robots.items()}
    if fields["target"] is None or not board.is_open(fields["target"]):
        free = _without_targets(fields)
        printed = [(at, robot_for(name, robots)) for name, at in board.targets.items()]
        choices = [choice for choice in printed if choice[1] in free]
        choices.append((open_cells[-1], fields["lead"] or next(iter(free), None)))
        fields["target"], fields["lead"] = choices[0]
    fields["robots"] = robots
    return draft.finish()


def _without_targets(fields: Mapping[str, Any]) -> list[str]:
    """List the robots that have no further target, and so may lead."""
    return [name for name in fields["robots"] if name not in (fields.get("also") or ())]


def _open_cells(board: Board) -> list[Cell]:
    return list(filter(board.is_open, product(range(board.height), range(board.width))))
