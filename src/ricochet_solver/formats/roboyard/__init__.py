"""Roboyard's levels, saved games and share links: ``board:12,14;h3,4;rr1,5;tr8,7;``."""

from __future__ import annotations

from itertools import islice

from ..colours import colours_of
from ..lazy import imported_on_call
from ..source.comments import is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.puzzle import Puzzle
    from ..source.opening import Opening

COMMENT = "#"  # a saved game has its name in one
_LINKS = ("open?data=", "share_map?data=", "share_map%3Fdata%3D")

read = imported_on_call(f"{__name__}.levels", "read")


def recognises(opening: Opening) -> bool:
    """A share link, or two tokens. One alone, such as ``Board: 5, 4``, may be a title."""
    text = opening.text
    if is_comment(text) or resembles(text):
        return not is_comment(text)
    if not ("," in text or ";" in text or "\t" in text):
        return False
    from .tokens import count_tokens

    rows = islice(filter(str.strip, opening.ahead()), 2)
    return count_tokens(text) > 0 and count_tokens(";".join(rows)) > 1


def resembles(text: str) -> bool:
    """A share link, or a line that starts with the size."""
    head, end, _ = text[:40].partition(";")
    is_size = head.startswith("board:") and head[6:].replace(",", "", 1).isdigit()
    return (is_size and bool(end)) or any(map(text.__contains__, _LINKS))


def write(puzzle: Puzzle) -> str:
    """A level, with its border, as the app's editor writes one. The lead's target is first."""
    board, width, height = puzzle.board, puzzle.width, puzzle.height
    letters = {name: c[0] for name, c in colours_of(puzzle.robots, "roboyard", gaps=True).items()}
    tokens = [f"board:{width},{height}"]
    tokens += [
        f"h{x},{y}"
        for x in range(width)
        for y in range(height + 1)
        if y == height or board.is_closed((y, x), "up")
    ]
    tokens += [
        f"v{x},{y}"
        for x in range(width + 1)
        for y in range(height)
        if x == width or board.is_closed((y, x), "left")
    ]
    goals = [("m" if puzzle.lead is None else letters[puzzle.lead], puzzle.target)]
    goals += [(letters[name], cell) for name, cell in puzzle.also.items()]
    tokens += [f"t{letter}{x},{y}" for letter, (y, x) in goals]
    tokens += [f"r{letters[name]}{x},{y}" for name, (y, x) in puzzle.robots.items()]
    return ";\n".join(tokens) + ";"
