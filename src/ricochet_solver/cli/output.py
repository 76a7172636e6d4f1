"""The ways to print a result."""

from __future__ import annotations

import os
import sys

from ..model import result as model

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..hints import Hint
    from ..model.result import Result
    from .inputs import Case
    from .settings import Settings

_WORDS = {model.NO_SOLUTION: "NO SOLUTION", model.GAVE_UP: "GAVE UP"}


def choose_style(settings: Settings) -> Callable[[Result, Case], str]:
    """The function that spells a result as the options ask."""
    if settings.json:
        return lambda result, case: as_json(fields_of(result, model.FIELDS), case)
    if settings.show:
        return lambda result, case: drawing(case, result)
    if plan := settings.plan:
        return lambda result, case: _as_plan(result, case, plan)
    if settings.moves or settings.all:
        return lambda result, case: with_moves(result)
    return lambda result, case: length(result)


def length(result: Result | Hint) -> str:
    """``6``, ``NO SOLUTION`` or ``GAVE UP``."""
    return _WORDS.get(result.status) or str(result.length)


def with_moves(result: Result | Hint) -> str:
    """``6: 2 right, 2 down, ...``."""
    from ..notation.plain import write_moves

    if result.moves is None:
        return length(result)
    return f"{result.length}: {write_moves(result.moves)}".rstrip()


def fields_of(result: Result | Hint, names: Iterable[str]) -> dict[str, object]:
    """The JSON object of a result or a hint."""
    fields = {name: getattr(result, name) for name in names}
    if result.moves is not None:
        keys = ("robot", "direction", "from", "to")
        fields["moves"] = [dict(zip(keys, move, strict=True)) for move in result.moves]
    if "seconds" in fields:
        fields["seconds"] = round(fields["seconds"], 7)
    return fields


def as_json(fields: dict[str, object], case: Case) -> str:
    """One line, which also says where the puzzle came from."""
    import json

    return json.dumps({**fields, "source": f"{case.source}:{case.line}", "case": case.number})


def drawing(case: Case, result: Result | None) -> str:
    """The board for the terminal."""
    from ..render.terminal import draw_text

    return draw_text(case.puzzle, result, colour=wants_colour())


def wants_colour() -> bool:
    """Colour is for terminals, unless ``NO_COLOR`` is set."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def _as_plan(result: Result, case: Case, format: str) -> str:
    from ..model.errors import counted
    from ..notation.plans import write_comment, write_plan

    outcome = length(result) if result.length is None else counted(result.length, "move")
    comment = write_comment(f"{case.source}:{case.line}: {outcome}", format)
    return f"{comment}\n{write_plan(case.puzzle, result.moves or (), format)}".rstrip()
