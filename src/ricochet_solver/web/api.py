"""From a request of the page to its reply. Both are plain JSON; nothing here knows of HTTP."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice

from .. import __version__
from ..engines.options import Options
from ..formats import FORMATS, dumps, format_named, picture_kind, read_drafts, written_formats
from ..generator.recipe import Recipe
from ..generator.stream import stream
from ..model.errors import PuzzleError, printable, quote
from ..model.puzzle import Draft, Puzzle
from ..model.result import GAVE_UP, Result
from ..model.round import Round
from ..photo import read_photo
from ..render.drawings import draw
from ..solve import Problem
from ..verdicts import judge
from .drafts import completed
from .links import is_link, read_link
from .photos import describe_reading
from .positions import Json, describe, describe_tiles, edited

MOST_PUZZLES = 100
MOST_SOLUTIONS = 200
MOST_MOVES = 2000
MOST_SECONDS = 600
SEARCHES = ("solve", "solutions", "judge", "deal", "photo")  # the requests that may take long
_SECONDS_TO_DEAL = 30


def answer(request: Json, options: Options) -> Json:
    """The reply to ``{"ask": NAME, ...}``, or ``{"error": MESSAGE}``."""
    try:
        return _ASKS[request["ask"]](request, options)
    except PuzzleError as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "the solver ran out of memory"}
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        return {"error": f"the request was not understood: {quote(error)}"}


def entry(puzzle: Puzzle, note: str | None = None) -> Json:
    """A puzzle in a list to choose from."""
    name = puzzle.name and printable(puzzle.name)
    return {"name": name, "link": describe(puzzle)["link"], "note": note}


def _catalogue(request: Json, options: Options) -> Json:
    formats = {"read": list(FORMATS), "written": written_formats()}
    reads_photos = find_spec("cv2") is not None
    return {
        "version": __version__,
        "tiles": describe_tiles(),
        "readsPhotos": reads_photos,
        **formats,
    }


def _position(request: Json, options: Options) -> Json:
    return describe(read_link(request["link"]))


def _edit(request: Json, options: Options) -> Json:
    return describe(edited(request["position"], request.get("tiles")))


def _open(request: Json, options: Options) -> Json:
    """The puzzles of pasted ``text``, or of a ``file``'s bytes in base64.

    Of a picture it says only that it is one: reading it has to wait its turn among the searches.
    """
    text = request.get("text")
    if text is not None and is_link(text):
        return {"puzzles": [entry(read_link(text))], "note": None}
    data = base64.b64decode(request["file"]) if text is None else b""
    if picture_kind(data) or (data and request.get("format") == "photo"):
        return {"isPhoto": True}
    file = io.BytesIO(data) if text is None else io.StringIO(text, "")
    puzzles: list[Json] = []
    note = None
    try:
        for _, found in read_drafts(file, None, request.get("format")):
            if len(puzzles) == MOST_PUZZLES:
                note = f"only the first {MOST_PUZZLES} puzzles are listed"
                break
            if isinstance(found, Draft):
                puzzle, chosen = completed(found, {})
                puzzles.append(entry(puzzle, chosen.note()))
            else:
                puzzles.append(entry(found))
    except PuzzleError as error:
        note = str(error).replace("with --format", "under Format")
        if not puzzles:
            return {"error": note}
    return {"puzzles": puzzles, "note": note}


def _photo(request: Json, options: Options) -> Json:
    """What a ``file`` in base64 shows, perhaps within ``corners`` that the player has set."""
    reading = read_photo(base64.b64decode(request["file"]), request.get("corners"))
    return describe_reading(reading, request.get("changes", {}))


def _export(request: Json, options: Options) -> Json:
    played, name = _played(request), request["format"]
    if name == "svg":
        return {"text": draw(played.puzzle, played.moves or None)}
    holds = format_named(name).holds
    if lost := holds and holds.first_lost(played.puzzle):  # `dumps` would speak of its options
        raise PuzzleError(f"the {name} format cannot hold {lost.words}; json can")
    return {"text": dumps(played.puzzle, name)}


def _deal(request: Json, options: Options) -> Json:
    """A new game board whose best solution has ``least`` to ``most`` moves under the rules."""
    least, most = request["least"], request["most"]
    wishes = {key: request[key] for key in ("robots", "rule", "rebound", "sides")}
    recipe = Recipe(length=(least, most), has_meta=False, **wishes)
    for puzzle in stream(recipe, 1, _SECONDS_TO_DEAL, options, None):
        return describe(puzzle.replace(name=None, meta=None))
    raise PuzzleError(f"no puzzle of {least} to {most} moves turned up in time: try again")


def _solve(request: Json, options: Options) -> Json:
    """A shortest way on from the moves so far."""
    played = _played(request)
    problem = Problem(played.puzzle, options.engine, played)
    result = problem.solve(options)
    if request.get("simplest"):
        result = problem.simplified(result, options)
    return {"status": result.status, "bound": result.lower_bound, "moves": _moves(result)}


def _solutions(request: Json, options: Options) -> Json:
    """One of each kind, simplest first."""
    problem = Problem(read_link(request["link"]), options.engine)
    results = list(islice(problem.solutions(options, distinct=True), MOST_SOLUTIONS + 1))
    found = [_moves(result) for result in results[:MOST_SOLUTIONS] if result.moves is not None]
    is_whole = len(results) <= MOST_SOLUTIONS and results[-1].status != GAVE_UP
    return {"solutions": found, "whole": is_whole}


def _judge(request: Json, options: Options) -> Json:
    verdict = judge(_played(request), options)
    if not verdict.valid:
        raise PuzzleError(verdict.message)
    return {"shortest": verdict.shortest, "bound": verdict.lower_bound}


def _played(request: Json) -> Round:
    played = Round(read_link(request["link"]))
    moves = request.get("moves", ())
    if len(moves) > MOST_MOVES:
        raise PuzzleError(f"the page takes at most {MOST_MOVES} moves")
    for robot, direction in moves:
        played.move(robot, direction)
    return played


def _moves(result: Result) -> list[tuple[str, str]] | None:
    return None if result.moves is None else [move[:2] for move in result.moves]


_ASKS: dict[str, Callable[[Json, Options], Json]] = {
    ask.__name__[1:]: ask
    for ask in (
        *(_catalogue, _position, _edit, _open, _photo, _export),
        *(_deal, _solve, _solutions, _judge),
    )
}
