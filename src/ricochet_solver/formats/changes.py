"""Changes to a puzzle as the options spell them: ``blue triangle``, ``red@3,4`` and the like."""

import random
from collections.abc import Collection, Sequence

from ..model.cells import Cell
from ..model.errors import PuzzleError, quote
from ..model.names import COLOURS, OTHER_COLOURS, lead_of, printed_target, respelled, robot_meant
from ..model.puzzle import Draft, Puzzle, without_stale_labels
from .game_id import is_game_id
from .names import robots_called

ANY_PRINTED = "\0any printed"  # As a target, any printed one will do. Nobody can type this.
_COLOURS = (*COLOURS, "black")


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
    """Return a puzzle with these options applied. The limit ``"none"`` removes its own."""
    draft = Draft.of(found) if isinstance(found, Puzzle) else found
    fields = draft.fields
    if limit is not None:
        fields["limit"] = None if limit == "none" else limit
    if rule is not None:
        fields["rule"] = rule
    if no_rebound:
        fields["rebound"] = False
    given = [("--robot", robot, _place_robots), ("--also", also, _add_targets)]
    given.append(("--target", () if target is None else [target], _set_target))
    for option, texts, apply in given:
        try:
            if texts:
                apply(draft, texts)
        except PuzzleError as error:
            raise PuzzleError(f"{option}: {error.cause}") from None
    if no_diagonals and draft.board.diagonals:
        draft.board = draft.board.replace(diagonals=())
    try:
        puzzle = draft.finish()
    except PuzzleError as error:
        options = " and ".join(option for option, texts, _ in given if texts)
        if error is draft.missing or not options:
            raise
        raise PuzzleError(f"{options}: {error.cause.removeprefix('also: ')}") from None
    return without_stale_labels(puzzle, found if isinstance(found, Puzzle) else None)


def robot_of(option: str, robots: Collection[str]) -> str:
    """Return the robot that an option's text such as ``b@3,4`` names, among these or new.

    A robot is named as in moves. A colour is also named by its letter when it is not there yet.
    """
    word = option.rpartition("@")[0].strip()
    if not word:
        raise PuzzleError(f"expected ROBOT@ROW,COL, such as red@3,4, not {quote(option)}")
    colours = [robot_meant(colour, robots) for colour in robots_called(word, _COLOURS)]
    called = robots_called(word, robots)
    # The letter b is blue's even where the only robot with that initial is black.
    if colours and word not in robots and all(name.lower() in _COLOURS for name in called):
        return colours[0]
    if len(called) > 1:
        raise PuzzleError(f"{quote(word)} could be any of {quote(called)}: write the name in full")
    return called[0] if called else word


def without_stale_name(puzzle: Puzzle) -> Puzzle:
    """Drop a changed puzzle's name if it is a game ID, which would stand for the original."""
    return puzzle.replace(name=None) if is_game_id(puzzle.name or "") else puzzle


def _place_robots(draft: Draft, texts: Sequence[str]) -> None:
    robots = _mapping(draft, "robots")
    marked = _marked_robots(draft)
    is_bare = not (robots or marked or draft.board.targets)
    placed: dict[str, Cell | None] = {}
    for text in texts:
        name, cell = robot_of(text, [*robots, *placed.keys() - robots.keys()]), _cell_of(text)
        if name not in robots and name not in placed:
            name = robot_meant(name, marked) if name not in _COLOURS else name
            is_colour = name.lower() in (*_COLOURS, *OTHER_COLOURS)
            if not (is_bare or name in marked or is_colour or name.isdecimal()):
                others = f" one of {quote(list(robots))}," if robots else ""
                raise PuzzleError(
                    f"there is no robot {quote(name)}: expected{others} a number,"
                    f" or one of the colours {', '.join(COLOURS)}"
                )
        _set_once(placed, name, cell)
    _update(robots, placed, "there is no robot {} to take off")
    # The input may have named its lead and further targets before their robots were there.
    if isinstance(lead := draft.fields["lead"], str):
        draft.fields["lead"] = robot_meant(lead, robots)
    if isinstance(also := draft.fields.get("also"), dict):
        draft.fields["also"] = respelled(also, robots)


def _marked_robots(draft: Draft) -> set[str]:
    """Return the robots that the targets and diagonals are for, whether or not they are there."""
    board = draft.board
    names = [draft.fields["lead"], *_mapping(draft, "also"), *map(lead_of, board.targets)]
    names += [robot for *_, robot in board.diagonals]
    return {name for name in names if name and isinstance(name, str)}


def _add_targets(draft: Draft, texts: Sequence[str]) -> None:
    robots = _mapping(draft, "robots")
    added: dict[str, Cell | None] = {}
    for text in texts:
        if "@" in text:
            _set_once(added, robot_of(text, robots), _cell_of(text))
            continue
        cell, lead = printed_target(draft.board, text)
        if lead is None:
            raise PuzzleError(f"{quote(text)} is for any robot: give ROBOT@ROW,COL")
        _set_once(added, robot_meant(lead, robots), cell)
    _update(_mapping(draft, "also"), added, "{} has no further target to take off")


def _set_target(draft: Draft, texts: Sequence[str]) -> None:
    (text,), robots, printed = texts, _mapping(draft, "robots"), draft.board.targets
    cell: Cell | None
    lead: str | None
    if text == ANY_PRINTED:
        if not printed:
            raise PuzzleError("this board has no printed targets")
        cell, lead = next(iter(printed.values())), None
    elif "@" in text and text not in printed:
        lead, cell = robot_of(text, robots), _cell_of(text)
        lead = None if lead not in robots and lead.lower() == "any" else lead
        if cell is None:
            raise PuzzleError("a puzzle needs its target: expected ROW,COL after the @")
    else:
        is_random = text.strip().lower() == "random" and text not in printed
        cell, lead = printed_target(draft.board, _random_target(draft) if is_random else text)
    draft.fields["target"], draft.fields["lead"] = cell, lead and robot_meant(lead, robots)


def _random_target(draft: Draft) -> str:
    """Choose a printed target whose robot is there, has no other target and is not on it yet."""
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
    return random.choice(names)


def _cell_of(option: str) -> Cell | None:
    """Return the cell after an option's ``@``, or ``None`` for the word ``none``."""
    place = option.rpartition("@")[2]
    if place.strip().lower() == "none":
        return None
    try:
        row, column = map(int, place.strip(" ()[]").split(","))
    except ValueError:
        raise PuzzleError(f"expected ROW,COL after the @, not {quote(place)}") from None
    return row, column


def _set_once(cells: dict[str, Cell | None], name: str, cell: Cell | None) -> None:
    if cells.setdefault(name, cell) != cell:
        raise PuzzleError(f"{quote(name)} is given two cells")


def _update(cells: dict[str, object], changes: dict[str, Cell | None], absent: str) -> None:
    """Set each name's cell, or remove the name for ``None``. ``absent`` is the error for that."""
    for name, cell in changes.items():
        if cell is not None:
            cells[name] = cell
        elif cells.pop(name, None) is None:
            raise PuzzleError(absent.format(quote(name)))


def _mapping(draft: Draft, key: str) -> dict[str, object]:
    """Return a draft's ``robots`` or ``also`` as a dictionary of its own, to be changed."""
    value = draft.fields.get(key) or {}
    if not hasattr(value, "items"):
        raise PuzzleError(f"{key} must map each name to a cell, not {quote(value)}")
    mapping = draft.fields[key] = dict(value)
    return mapping


def _listed(cell: object) -> object:
    return list(cell) if isinstance(cell, tuple) else cell
