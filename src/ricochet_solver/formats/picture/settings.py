"""The lines under a picture, such as ``lead: red`` and ``also: green@3,4``."""

from __future__ import annotations

from ...model.errors import MAX_ROBOTS, PuzzleError, check_limit, quote
from ...model.names import VORTEX, robot_named
from ...model.puzzle import check_rule
from ..source.characters import number, split
from ..source.comments import is_comment
from . import ANSWERS
from .frame import NAMES, unpadded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

    from ...model.cells import Cell
    from ...model.puzzle import Puzzle
    from ..source.lines import Line, Lines

_SETTINGS = ("lead", "also", "limit", "rule", "rebound", "name")


def read_settings(lines: Lines, robots: Collection[str]) -> dict[str, Any]:
    """The fields that the next lines give. Without robots, any of the format's may be named."""
    values: dict[str, Any] = {}
    for line, text in _setting_lines(lines):
        key = _key(unpadded(text))
        try:
            if key == "also":
                _add_targets(_word(key, text), robots, values.setdefault(key, {}))
            elif key in values:
                raise PuzzleError(f"the picture's {key} is given twice")
            else:
                values[key] = _value(key, text, robots)
        except PuzzleError as error:
            raise error.at(line) from None
    return values


def write_settings(puzzle: Puzzle, letters: Mapping[str, str]) -> list[str]:
    """Those that differ from the default. A name that one line cannot hold is left out."""
    text = [f"lead: {'any' if puzzle.lead is None else NAMES[letters[puzzle.lead]]}"]
    if puzzle.also:
        places = (f"{NAMES[letters[name]]}@{at[0]},{at[1]}" for name, at in puzzle.also.items())
        text.append(f"also: {' '.join(places)}")
    if puzzle.limit is not None:
        text.append(f"limit: {puzzle.limit}")
    if puzzle.rule != "plain":
        text.append(f"rule: {puzzle.rule}")
    if not puzzle.rebound:
        text.append("rebound: no")
    if puzzle.name and puzzle.name.isprintable() and puzzle.name == puzzle.name.strip():
        text.append(f"name: {puzzle.name}")
    return text


def _setting_lines(lines: Lines) -> list[Line]:
    """The settings under a picture. After a blank line, they must not head the next picture."""
    settings: list[Line] = []
    run: list[Line] = []  # since the last blank line
    is_parted = False
    for line, piece in lines:
        whole = piece + lines.rest_of(line)
        text = unpadded(whole)
        key, sign, value = text.replace("=", ":").partition(":")
        lines.pass_over(remarks=not text or (is_parted and not run and is_comment(text)))
        if not text:
            settings += run
            run, is_parted = [], True
        elif _starts_setting(text, is_parted) and (sign or not is_parted):
            run.append((line, whole))
            if len(settings) + len(run) > len(_SETTINGS) + MAX_ROBOTS:  # one is there twice
                break
        elif is_comment(text):
            continue
        elif not is_parted and (value or text[:3].lower() in ("lea", "lim", "rul")):
            expected = f"{', '.join(_SETTINGS)}, or a blank line before a title"
            raise PuzzleError(f"unknown setting {quote(key.strip())}: expected {expected}", line)
        else:
            lines.unread([(line, whole)])
            if is_parted and text.startswith("+"):
                lines.unread(run)
                return settings
            break
    return settings + run


def _starts_setting(text: str, is_parted: bool) -> bool:
    """``Also worth a try`` and ``Rebound trap`` are titles, where a title may stand."""
    key = _key(text)
    if key in ("also", "rebound") and (is_parted or not {":", "="} & set(text)):
        word = _word(key, text)
        return word in ANSWERS or any(map(str.isdigit, word) if key == "also" else ())
    return key in _SETTINGS


def _key(text: str) -> str:
    head, sign, _ = text.replace("=", ":").partition(":")
    words = split(head[:100])
    return words[0].lower() if words and (len(words) == 1 or not sign) else ""


def _rest(key: str, line: str) -> str:
    return unpadded(line)[len(key) :].lstrip(" \t:=,;\"'")


def _word(key: str, line: str) -> str:
    return _rest(key, line).partition("#")[0].strip().lower()


def _value(key: str, line: str, robots: Collection[str]) -> object:
    if key == "name":
        head, colon, name = line.partition(":")
        return (name.strip() if colon and head.strip().lower() == key else _rest(key, line)) or None
    word = _word(key, line)
    if key == "rule":
        return check_rule(word)
    if key == "limit":
        limit = number(word)
        return None if word == "none" else check_limit(word if limit is None else limit)
    if key == "rebound":
        if word not in ANSWERS:
            raise PuzzleError(f"rebound must be yes or no, not {quote(word)}")
        return ANSWERS[word]
    return None if word in ("any", VORTEX) else _robot(word, robots, "the lead must be any or")


def _add_targets(text: str, robots: Collection[str], also: dict[str, Cell]) -> None:
    words = split(text[:1000].replace("@", " ")) or [""]
    for at in range(0, len(words), 3):
        row, column = map(number, [*words[at + 1 : at + 3], "", ""][:2])
        if row is None or column is None or len(text) > 1000:
            raise PuzzleError(f"also: expected ROBOT@ROW,COL, such as g@3,4, not {quote(text)}")
        name = _robot(words[at], robots, "also: a robot must be")
        if also.setdefault(name, (row, column)) != (row, column):
            raise PuzzleError(f"also: {quote(name)} has two targets")


def _robot(word: str, robots: Collection[str], must: str) -> str:
    known = robots or NAMES.values()
    name = robot_named(NAMES.get(word, word), known)
    if name not in known:
        raise PuzzleError(f"{must} one of {', '.join(known)}, not {quote(word)}")
    return name
