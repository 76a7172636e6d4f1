"""How robots and cells are spelled in ASP and PDDL, for problems and plans alike.

Each spelling maps to itself, so a plan fits both a puzzle and the copy that is read back from
the problem written for it.
"""

from __future__ import annotations

from .plain import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from ...model.cells import Cell

# Some PDDL tools keep keywords, types, predicates, actions and objects in one namespace.
_PDDL_WORDS = frozenset(
    {"and", "or", "not", "imply", "exists", "forall", "when", "either", "object", "number"}
    | {"define", "domain", "problem", "increase", "minimize", "always", "sometime"}
    | {"robot", "cell", "direction", "north", "east", "south", "west"}
    | {"next", "blocked", "at", "free", "nothing-is-moving", "is-moving"}
    | {"total-cost", "total-time", "go-cost", "step-cost", "stop-cost"}
    | {"go", "step", "stop-at-barrier", "stop-at-robot"}
)


def asp_names(robots: Collection[str]) -> dict[str, str]:
    """Each robot's name in ASP, whose strings have no escapes for control codes."""
    return _rename(robots, str.isprintable, "robot_")


def asp_term(name: str) -> str:
    """One of ``asp_names`` as a constant, a number or a string."""
    if name.isascii():
        if name.isidentifier() and name[0].islower() and name != "not":
            return name
        if name.isdigit() and len(name) <= 9 and str(int(name)) == name:
            return name
    return quoted(name)


def pddl_names(robots: Collection[str]) -> dict[str, str]:
    """Each robot's name in PDDL, which has neither quotes nor letter case."""
    return _rename(robots, _fits_pddl, "robot-")


def is_pddl_name(name: str) -> bool:
    """Whether the text is a letter followed by letters, digits, hyphens and underscores."""
    return name.isascii() and name[:1].isalpha() and name.replace("-", "_").isidentifier()


def pddl_cell(cell: Cell) -> str:
    """``cell-X-Y``: the column and then the row, from 1."""
    return f"cell-{cell[1] + 1}-{cell[0] + 1}"


def _fits_pddl(name: str) -> bool:
    taken = name in _PDDL_WORDS or name.startswith("cell-")
    return is_pddl_name(name) and name.islower() and not taken


def _rename(robots: Collection[str], fits: Callable[[str], bool], prefix: str) -> dict[str, str]:
    """Keep the names that fit. The others go to lower case if that helps, or get a number."""
    taken = set(robots)
    names = {}
    for place, name in enumerate(robots, 1):
        spelled = name
        if not fits(name):
            numbers = range(place, place + len(taken) + 1)
            choices = [prefix + name if name.isdigit() else name.lower()]
            choices += [f"{prefix}{number}" for number in numbers]
            spelled = next(choice for choice in choices if fits(choice) and choice not in taken)
            taken.add(spelled)
        names[name] = spelled
    return names
