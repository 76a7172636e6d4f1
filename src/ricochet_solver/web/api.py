"""The page's requests and their replies. Both are plain JSON; nothing here knows of HTTP.

The static site runs this module on Pyodide, which has no threads, NumPy or Starlette.
"""

import base64
import io
import json
import signal
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice

from .. import __version__
from ..engines.options import Options
from ..engines.task import Watch
from ..formats import FORMATS, dumps, image_kind, read_drafts, written_formats
from ..generator import Stream
from ..generator.recipe import ROBOT_NAMES, Recipe
from ..model.errors import MAX_LIMIT, MAX_SIDE, PuzzleError, printable, quote
from ..model.puzzle import Draft, Puzzle
from ..model.result import GAVE_UP
from ..model.round import Round
from ..photo import read_photo
from ..photo.reading import CHIP, PhotoDraft, Reading
from ..render.svg import draw
from ..solve import Problem
from ..verdicts import Attempt
from .links import has_link, is_link, read_link
from .positions import (
    Json,
    completed,
    describe,
    describe_moves,
    describe_result,
    describe_tiles,
    edited,
)

MOST_PUZZLES = 100
MOST_SOLUTIONS = 200
MOST_MOVES = 2000
MOST_SECONDS = 600
SEARCHES = ("solve", "solutions", "judge", "deal", "photo")  # The requests that may take long.
_SECONDS_TO_DEAL = 30
_FEW_STATES = 100_000  # After so short a search, the simplest solution takes no noticeable time.


def answer(request: Json, options: Options) -> Json:
    """Return the reply to ``{"ask": NAME, ...}``, which may be ``{"error": MESSAGE}``."""
    try:
        return _ASKS[request["ask"]](request, options)
    except PuzzleError as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "the solver ran out of memory"}
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        return {"error": f"the request was not understood: {quote(error)}"}


def answer_in_worker(request: str, max_memory: int, report: Callable[[int, int], object]) -> str:
    """Answer JSON text with JSON text for site/worker.js, and ``report`` the bound and the states.

    There is one thread. A search checks for signals, so the worker raises one to get a report.
    """
    watch = Watch()
    signal.signal(signal.SIGINT, lambda *_: report(watch.bound, watch.states))
    return json.dumps(answer(json.loads(request), Options(MOST_SECONDS, max_memory, watch=watch)))


def entry(puzzle: Puzzle, note: str | None = None) -> Json:
    """Describe a puzzle for a list to choose from (`Entry` in page/types.d.ts)."""
    name = puzzle.name and printable(puzzle.name)
    return {"name": name, "link": describe(puzzle)["link"], "note": note}


def describe_reading(reading: Reading, changes: Json) -> Json:
    """Describe a photo (`Reading` in page/types.d.ts), with the command's options applied."""
    outline = {"size": reading.size, "corners": reading.corners, "refusal": reading.refusal}
    if reading.refusal:
        return outline
    draft = PhotoDraft(reading)
    draft.allows = lambda doubt: True  # The player settles them.
    puzzle, chosen = completed(draft, changes)
    return outline | {
        "straightened": base64.b64encode(reading.straightened).decode(),
        "position": describe(puzzle),
        "robots": [name for name in puzzle.robots if name not in chosen.robots],
        "doubts": [
            {"robot": doubt.subject, "cells": doubt.cells, "mayBeAbsent": doubt.changes_count}
            for doubt in draft.doubts
            if doubt.subject != CHIP
        ],
        "hasTarget": not chosen.target,
        "chips": [
            name for it in draft.doubts if it.subject == CHIP for name in it.readings if name
        ],
    }


def _catalogue(request: Json, options: Options) -> Json:
    """List the tiles, the formats and the abilities of this installation."""
    formats = {"read": list(FORMATS), "written": written_formats()}
    reads_photos = find_spec("cv2") is not None
    return {
        "version": __version__,
        "tiles": describe_tiles(),
        "readsPhotos": reads_photos,
        "robots": ROBOT_NAMES,
        "most": {"side": MAX_SIDE, "limit": MAX_LIMIT},
        **formats,
    }


def _position(request: Json, options: Options) -> Json:
    return describe(read_link(request["link"]))


def _edit(request: Json, options: Options) -> Json:
    return describe(edited(request["position"], request.get("tiles")))


def _open(request: Json, options: Options) -> Json:
    """List the puzzles of pasted ``text``, or of a ``file``'s bytes in base64.

    A picture is only reported as one, since reading it has to wait its turn among the searches.
    """
    text = request.get("text")
    if text is not None and is_link(text):
        return {"puzzles": [entry(read_link(text))], "note": None}
    data = base64.b64decode(request["file"]) if text is None else b""
    if image_kind(data) or (data and request.get("format") == "photo"):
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
        if not puzzles and text and has_link(text):  # Only now: a puzzle may quote a link.
            return {"puzzles": [entry(read_link(text))], "note": None}
        if not puzzles:
            return {"error": note}
    return {"puzzles": puzzles, "note": note}


def _photo(request: Json, options: Options) -> Json:
    """Read a picture's ``file`` in base64, perhaps within ``corners`` that the player has set."""
    reading = read_photo(base64.b64decode(request["file"]), request.get("corners"))
    return describe_reading(reading, request.get("changes", {}))


def _export(request: Json, options: Options) -> Json:
    played, name = _played(request), request["format"]
    if name == "svg":
        return {"text": draw(played.puzzle, played.moves or None)}
    try:
        return {"text": dumps(played.puzzle, name)}
    except PuzzleError as error:  # The page has none of the options that a remedy names.
        return {"error": error.cause if error.fault == error.cause else f"{error.fault}; json can"}


def _deal(request: Json, options: Options) -> Json:
    """Deal a game board whose best solution has ``least`` to ``most`` moves under the rules."""
    least, most = request["least"], request["most"]
    wishes = {key: request[key] for key in ("robots", "rule", "rebound", "sides")}
    recipe = Recipe(length=(least, most), labels=False, **wishes)
    for puzzle in Stream(recipe, 1, options, _SECONDS_TO_DEAL):
        return describe(puzzle.replace(name=None, meta=None))
    raise PuzzleError(f"no puzzle of {least} to {most} moves turned up in time: try again")


def _first(request: Json, options: Options) -> Json:
    """Deal a newcomer's puzzle. That is quick, so it does not wait for its turn as a search."""
    wishes = {"least": 4, "most": 6, "robots": 4, "rebound": True, "sides": "AB"}
    return _deal(wishes | {"rule": request["rule"]}, options)


def _solve(request: Json, options: Options) -> Json:
    """Find a shortest solution that goes on from the ``moves`` so far."""
    played = _played(request)
    problem = Problem(played.puzzle, options.engine, played)
    result = problem.solve(options)
    if request.get("simplest") or result.states < _FEW_STATES:
        result = problem.simplified(result, options)
    return describe_result(result)


def _solutions(request: Json, options: Options) -> Json:
    """List one shortest solution of each kind, simplest first."""
    problem = Problem(read_link(request["link"]), options.engine)
    results = list(islice(problem.solutions(options, distinct=True), MOST_SOLUTIONS + 1))
    found = [describe_moves(it.moves) for it in results[:MOST_SOLUTIONS] if it.moves is not None]
    is_whole = len(results) <= MOST_SOLUTIONS and results[-1].status != GAVE_UP
    return {"solutions": found, "whole": is_whole}


def _judge(request: Json, options: Options) -> Json:
    """Check that the ``moves`` solve the puzzle, and find how short a solution can be."""
    played = _played(request)
    verdict = Attempt(played.puzzle, played).judge(options)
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


_ASKS: dict[str, Callable[[Json, Options], Json]] = {
    "catalogue": _catalogue,
    "position": _position,
    "edit": _edit,
    "open": _open,
    "photo": _photo,
    "export": _export,
    "deal": _deal,
    "first": _first,
    "solve": _solve,
    "solutions": _solutions,
    "judge": _judge,
}
