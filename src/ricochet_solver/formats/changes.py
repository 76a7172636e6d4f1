"""Changes to a puzzle as the options spell them: ``blue triangle``, ``red@3,4`` and the like."""

from __future__ import annotations

from ..model.errors import PuzzleError, quote
from ..model.names import COLOURS, lead_of, printed_target, robot_meant
from ..model.puzzle import Draft, Puzzle, without_stale_labels
from .game_id import is_game_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from ..model.cells import Cell


ANY_PRINTED = "\0any printed"  # a target that nobody can type


def change(
    found: Puzzle | Draft,
    *,
    robot: Sequence[str] = (),
    target: str | None = None,
    also: Sequence[str] = (),
    limit: int | str | None = None,
    rule: str | None = None,
    no_rebound: bool = False,
    no_diagonals: bool = False,
) -> Puzzle:
    """The puzzle with these options applied. The limit ``"none"`` removes its own."""
    draft = Draft.of(found) if isinstance(found, Puzzle) else found
    fields = draft.fields
    if limit is not None:
        fields["limit"] = None if limit == "none" else limit
    if rule is not None:
        fields["rule"] = rule
    if no_rebound:
        fields["rebound"] = False
    if no_diagonals and draft.board.diagonals:
        draft.board = draft.board.replace(diagonals=())
    given = [("--robot", robot, _place_robot), ("--also", also, _add_target)]
    given.append(("--target", () if target is None else [target], _set_target))
    for option, texts, apply in given:
        try:
            cells: dict[str | None, Cell] = {}
            for text in texts:
                name, cell = apply(draft, text)
                if cells.setdefault(name, cell) != cell:
                    raise PuzzleError(f"{quote(name)} is given two cells")
        except PuzzleError as error:
            raise PuzzleError(f"{option}: {error.cause}") from None
    try:
        puzzle = draft.finish()
    except PuzzleError as error:
        options = " and ".join(option for option, texts, _ in given if texts)
        if error is draft.missing or not options:
            raise
        raise PuzzleError(f"{options}: {error.cause.removeprefix('also: ')}") from None
    return without_stale_labels(puzzle, found if isinstance(found, Puzzle) else None)


def without_stale_name(puzzle: Puzzle) -> Puzzle:
    """A puzzle whose robots or target have changed, without a game ID for a name."""
    return puzzle.replace(name=None) if is_game_id(puzzle.name or "") else puzzle


def _place_robot(draft: Draft, text: str) -> tuple[str | None, Cell]:
    robots = _mapping(draft, "robots")
    name, cell = _robot_at(text, robots)
    if name not in robots:  # a new one is spelled as the board's targets and diagonals have it
        name = name.lower() if name.lower() in (*COLOURS, "black") else name
    robots[name] = cell
    if isinstance(lead := draft.fields["lead"], str):
        draft.fields["lead"] = robot_meant(lead, robots)
    if isinstance(also := draft.fields.get("also"), dict):
        named = {robot_meant(robot, robots): at for robot, at in also.items()}
        draft.fields["also"] = named if len(named) == len(also) else also
    return name, cell


def _add_target(draft: Draft, text: str) -> tuple[str | None, Cell]:
    if "@" in text:
        name, cell = _robot_at(text, _mapping(draft, "robots"))
    else:
        cell, lead = printed_target(draft.board, text)
        if lead is None:
            raise PuzzleError(f"{quote(text)} is for any robot: give ROBOT@ROW,COL")
        name = robot_meant(lead, _mapping(draft, "robots"))
    _mapping(draft, "also")[name] = cell
    return name, cell


def _set_target(draft: Draft, text: str) -> tuple[str | None, Cell]:
    robots = _mapping(draft, "robots")
    lead: str | None
    if text == ANY_PRINTED:
        if not draft.board.targets:
            raise PuzzleError("this board has no printed targets")
        cell, lead = next(iter(draft.board.targets.values())), None
    elif "@" in text and text not in draft.board.targets:
        lead, cell = _robot_at(text, robots)
        lead = None if lead not in robots and lead.lower() == "any" else lead
    else:
        is_random = text.strip().lower() == "random" and text not in draft.board.targets
        cell, lead = printed_target(draft.board, _random_target(draft) if is_random else text)
    draft.fields["target"], draft.fields["lead"] = cell, lead and robot_meant(lead, robots)
    return lead, cell


def _random_target(draft: Draft) -> str:
    """A printed target whose robot is there, is free to go, and is not on it yet."""
    from random import choice

    robots, also = _mapping(draft, "robots"), _mapping(draft, "also")
    names = []
    for name, cell in draft.board.targets.items():
        lead = lead_of(name)
        takers = list(robots) if lead is None else [robot_meant(lead, robots)]
        is_free = list(cell) not in map(_listed, also.values()) and not set(takers) <= also.keys()
        if is_free and all(
            taker in robots and _listed(robots[taker]) != list(cell) for taker in takers
        ):
            names.append(name)
    if not names:
        raise PuzzleError("random needs a board with a printed target for one of its robots")
    return choice(names)


def _robot_at(text: str, robots: Collection[str]) -> tuple[str, Cell]:
    name, at, place = text.rpartition("@")
    if not (at and name.strip()):
        raise PuzzleError(f"expected ROBOT@ROW,COL, such as red@3,4, not {quote(text)}")
    try:
        row, column = map(int, place.strip(" ()[]").split(","))
    except ValueError:
        raise PuzzleError(f"expected ROW,COL after the @, not {quote(place)}") from None
    return robot_meant(name.strip(), robots), (row, column)


def _mapping(draft: Draft, key: str) -> dict[str, object]:
    """That field, as a dictionary of the draft's own."""
    value = draft.fields.get(key) or {}
    if not hasattr(value, "items"):
        raise PuzzleError(f"{key} must map each name to a cell, not {quote(value)}")
    mapping = draft.fields[key] = dict(value)
    return mapping


def _listed(cell: object) -> object:
    return list(cell) if isinstance(cell, tuple) else cell
