"""The picture format: thin walls drawn in text, then settings such as ``lead: red``."""

from __future__ import annotations

from ....model.errors import PuzzleError, quote
from ....model.game import robot_named
from ....model.goal import VORTEX, check_rule
from ....model.limits import check_limit
from ....model.puzzle import Puzzle, on_board
from ...source.characters import number, split
from ...source.comments import is_comment
from ..rows.marks import ROBOTS
from .frame import NAMES, Frame, unpadded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator

    from ...source.lines import Line, Lines
    from ...source.opening import Opening

_SETTINGS = ("lead", "limit", "rule", "name")


def recognises(opening: Opening) -> bool:
    """The top line. A setting above it would be lost, so that is an error."""
    if opening.is_title:
        return False
    if _is_setting(opening.text):
        cause = f"{quote(opening.text)} must come after the picture that it belongs to"
        raise PuzzleError(cause, opening.line)
    return opening.text.lstrip("\"' ").startswith("+-")


def resembles(text: str) -> bool:
    """A line of walls, or a setting."""
    is_quoted_wall = text.lstrip("\"' ").startswith("+-") and not any(map(str.isalnum, text))
    return text.startswith("+-") or is_quoted_wall or _is_setting(text)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Each picture, with the settings under it."""
    while top := lines.next_content():
        first, text = top
        try:
            frame = Frame(unpadded(text + lines.rest_of(first)))
            frame.read_rows(lines, first)
            puzzle = _puzzle(frame, _setting_lines(lines))
        except PuzzleError as error:
            raise error.at(first) from None
        yield first, puzzle


def write(puzzle: Puzzle) -> str:
    """The picture and its settings. A name that one line cannot hold is left out."""
    letters = {robot_named(name, puzzle.robots): letter for letter, name in NAMES.items()}
    if not puzzle.robots.keys() <= letters.keys():
        letters = dict(zip(puzzle.robots, ROBOTS, strict=False))
    contents = dict.fromkeys(puzzle.blocks, "###")
    contents |= {cell: f" {letters[name]} " for name, cell in puzzle.robots.items()}
    contents[puzzle.target] = contents.get(puzzle.target, "").rstrip().ljust(1) + "X"
    walls = set(puzzle.walls)
    columns, last_row = range(puzzle.width), puzzle.height - 1
    text = ["+---" * puzzle.width + "+"]
    for row in range(puzzle.height):
        cells = (
            contents.get((row, column), "").ljust(3) + " |"[(row, column, "right") in walls]
            for column in columns
        )
        floors = (row == last_row or (row, column, "down") in walls for column in columns)
        text.append(f"|{''.join(cells)[:-1]}|")
        text.append("".join("+---" if floor else "+   " for floor in floors) + "+")
    text.append(f"lead: {'any' if puzzle.lead is None else NAMES[letters[puzzle.lead]]}")
    if puzzle.limit is not None:
        text.append(f"limit: {puzzle.limit}")
    if puzzle.rule != "plain":
        text.append(f"rule: {puzzle.rule}")
    if puzzle.name and puzzle.name.isprintable() and puzzle.name == puzzle.name.strip():
        text.append(f"name: {puzzle.name}")
    return "\n".join(text)


def _is_setting(text: str) -> bool:
    """Whether a line is such as ``limit: 5``, which would change the answer if it were skipped."""
    key, colon, value = text.replace("=", ":").partition(":")
    return (
        bool(colon) and key.strip().lower() in ("lead", "limit", "rule") and len(value.split()) == 1
    )


def _setting_lines(lines: Lines) -> list[Line]:
    """The settings under a picture. After a blank line, they must not head the next picture."""
    settings: list[Line] = []
    run: list[Line] = []  # since the last blank line
    is_parted = False
    for line, piece in lines:
        whole = piece + lines.rest_of(line)
        text = unpadded(whole)
        key, sign, value = text.replace("=", ":").partition(":")
        if not text:
            settings += run
            run, is_parted = [], True
        elif _key(text) in _SETTINGS and (sign or not is_parted):
            run.append((line, whole))
            if len(settings) + len(run) > len(_SETTINGS) + 1:  # one of them is there twice
                break
        elif is_comment(text):
            continue
        elif not is_parted and (value or text[:3].lower() in ("lea", "lim", "rul")):
            expected = "lead, limit, rule or name, or a blank line before a title"
            raise PuzzleError(f"unknown setting {quote(key.strip())}: expected {expected}", line)
        else:
            lines.unread([(line, whole)])
            if is_parted and text.startswith("+"):
                lines.unread(run)
                return settings
            break
    return settings + run


def _key(text: str) -> str:
    head, sign, _ = text.replace("=", ":").partition(":")
    words = split(head)
    return words[0].lower() if words and (len(words) == 1 or not sign) else ""


def _puzzle(frame: Frame, settings: list[Line]) -> Puzzle:
    found = frame.found
    robots = {name: found[letter] for letter, name in NAMES.items() if letter in found}
    if "x" not in found:
        raise PuzzleError("the picture has no target: mark one cell with X")
    if not robots:
        raise PuzzleError("the picture has no robot: mark cells with 1-8, or r, g, b, y, s")
    values: dict[str, object] = {}
    for line, text in settings:
        key = _key(unpadded(text))
        try:
            if key in values:
                raise PuzzleError(f"the picture's {key} is given twice")
            values[key] = _value(key, text, robots)
        except PuzzleError as error:
            raise error.at(line) from None
    first = next(iter(robots))
    if "lead" not in values and first != "1" and len(robots) > 1:
        raise PuzzleError(f"the picture names no lead: add a line such as 'lead: {first}' under it")
    return on_board(frame.board(), robots, found["x"], **{"lead": first, **values})


def _value(key: str, line: str, robots: Collection[str]) -> object:
    text = unpadded(line)[len(key) :].lstrip(" \t:=,;\"'")
    if key == "name":
        head, colon, name = line.partition(":")
        return (name.strip() if colon and head.strip().lower() == key else text) or None
    word = text.partition("#")[0].strip().lower()
    if key == "rule":
        return check_rule(word)
    if key == "limit":
        limit = number(word)
        return None if word == "none" else check_limit(word if limit is None else limit)
    if word in ("any", VORTEX):
        return None
    name = robot_named(NAMES.get(word, word), robots)
    if name not in robots:
        raise PuzzleError(f"the lead must be any or one of {', '.join(robots)}, not {quote(word)}")
    return name
