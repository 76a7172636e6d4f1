"""The json format, which holds everything that a puzzle has: JSON Lines, arrays, or both."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from ..model.board import GRID_FIELDS, Board
from ..model.errors import PuzzleError, quote
from ..model.migrations import mark_old_labels, meta_to_store, rule_of_tiles
from ..model.names import lead_of, printed_target, respelled, robot_meant
from ..model.puzzle import FIELDS, Draft, Puzzle, make_puzzle
from ..model.tiles import SIDE
from .text import Lines, Opening, fold, is_comment, is_like_row, is_marks, number, split

_BOARD_KEYS = (*GRID_FIELDS, "tiles", "diagonals", "targets")
_KEYS = (*_BOARD_KEYS, "robots", "target", "also", "limit", "rule", "rebound", "name", "meta")
_KNOWN = frozenset(_KEYS)
_TARGET_KEYS = ("cell", "robot")
_KEPT_KEYS = ("name", "meta", "tiles", "diagonals")
_ENCODER = json.JSONEncoder(allow_nan=False)
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
# A string, a string in a word processor's quotes, a comment, or other characters than ASCII.
_LOOSE = (
    rf'({_STRING})|[“”„＂\udc93]((?:[^"“”＂\udc94\\]++|\\.)*+)["“”＂\udc94]?'
    r"|(?://|#).*|([^\0-~“”„＂\udc93]++)"
)
_NOT_CLOSED = "the object that starts on this line has no closing }"


def recognises(opening: Opening) -> bool:
    """Claim a key with its value, or brackets that hold no grid."""
    text = opening.text
    return _has_key(text) or (text[0] in "[{" and not opening.is_title and _is_json(opening))


def resembles(text: str) -> bool:
    """Whether a line opens an object or an array, or has a key."""
    is_bracket = text.startswith("[") and not any(map(str.isalnum, text))
    return is_bracket or text.lstrip("[ \t").startswith("{") or _has_key(text)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Yield each puzzle as soon as its object is closed."""
    for line, data in _Cursor(lines).objects():
        try:
            puzzle = from_object(data)
        except PuzzleError as error:
            raise error.at(line) from None
        yield line, puzzle


def write(puzzle: Puzzle) -> str:
    """Write a puzzle as one line of ASCII."""
    return _encode(as_object(puzzle))


def as_object(puzzle: Puzzle) -> dict[str, Any]:
    """Return a puzzle's JSON object. It has no key at its default, but ``rule`` with ``tiles``."""
    data: dict[str, Any] = {} if puzzle.name is None else {"name": puzzle.name}
    board = puzzle.board
    if not board.spelled_as_tiles:
        data |= {"width": puzzle.width, "height": puzzle.height}
    data |= board.spelling()
    data["robots"] = dict(puzzle.robots)
    data["target"] = _target_name(puzzle) or {"cell": puzzle.target, "robot": puzzle.lead}
    if puzzle.also:
        data["also"] = dict(puzzle.also)
    if puzzle.limit is not None:
        data["limit"] = puzzle.limit
    if puzzle.rule != "plain" or board.spelled_as_tiles:
        data["rule"] = puzzle.rule
    if not puzzle.rebound:
        data["rebound"] = False
    if puzzle.meta is not None:
        data["meta"] = meta_to_store(puzzle.meta)
    return data


def from_object(data: dict[str, Any]) -> Puzzle | Draft:
    """Return the puzzle of a decoded object, or a draft if it lacks its robots or its target."""
    try:
        return _build(data)
    except PuzzleError:
        return _build(_respelled(data))


class _Cursor:
    """A place in the input: ``at`` in ``text``, which is a line or a piece of one."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.line, self.text, self.at = 0, "", 0

    def objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yield each object with the line that it starts on. An array is never held whole."""
        while char := self._next_char(titles=True):
            if char == "[":
                yield from self._array()
            else:
                yield self.line, self._object()
                if self._char_on_line() == ",":  # The lines were cut out of an array.
                    self.at += 1

    def _array(self) -> Iterator[tuple[int, dict[str, Any]]]:
        first = self.line
        self.at += 1
        if (char := self._next_char()) == "]":
            self.lines.keep_title((first, "[]"))
        while char != "]":
            if not char:
                raise PuzzleError(f"the array that starts on line {first} has no ]", self.line)
            yield self.line, self._object()
            char = self._next_char()
            if char == ",":
                self.at += 1
                char = self._next_char()
            elif char not in ("]", ""):
                raise self._unexpected("a comma or ] after a puzzle")
        self.at += 1

    def _char_on_line(self) -> str:
        """Move to the next character of ``text`` that is not blank, and return it, if any."""
        char = self.text[self.at : self.at + 1]
        if char not in "{[,]":
            found = re.compile(r"[^\s\u200b-\u200f\u2060]").search(self.text, self.at)
            self.at = found.start() if found else len(self.text)
            char = fold(self.text[self.at : self.at + 1])
        return char

    def _next_char(self, *, titles: bool = False) -> str:
        """Move past blanks, comments and perhaps titles. Return the character there, if any."""
        may_be_title = False
        while True:
            if char := self._char_on_line():
                if char in ("{]" if may_be_title else "{[,]"):
                    return char
                rest = self.text[self.at : self.at + 1000]
                if not (self.lines.is_title(rest) if may_be_title else is_comment(rest)):
                    return char
                self.lines.pass_over((self.line, rest))
            may_be_title = titles and not self.lines.continues(self.line)
            if (piece := self.lines.next_piece()) is None:
                self.at = len(self.text)
                return ""
            self.line, self.text, self.at = *piece, 0

    def _unexpected(self, expected: str) -> PuzzleError:
        found = quote(self.text[self.at : self.at + 100].strip())
        return PuzzleError(f"expected {expected}, not {found}", self.line)

    def _object(self) -> Any:
        if self._char_on_line() != "{":
            raise self._unexpected("a puzzle as a JSON object")
        first = self.line
        try:
            return self._decode()
        except json.JSONDecodeError as error:
            raise _syntax_error(error, first) from None
        except PuzzleError as error:
            raise error.at(first) from None
        except RecursionError:
            raise PuzzleError("the JSON is nested too deeply", first) from None
        except ValueError:
            raise PuzzleError("a number has thousands of digits", first) from None

    def _decode(self) -> Any:
        """Decode the object that starts here. Most are plain JSON that ends on the same line."""
        while True:
            try:
                value, self.at = _DECODER.raw_decode(self.text, self.at)
                return value
            except json.JSONDecodeError:
                if not self._extend():
                    break
        text = self._gather()
        value, end = _DECODER.raw_decode(text)
        self.text, self.at = text[end:], 0
        return value

    def _extend(self) -> bool:
        """Hold eight times as much of a long line, if it has more, so that few tries are wasted."""
        parts = [self.text[self.at :]]
        wanted = 7 * len(parts[0])
        while wanted > 0 and self.lines.continues(self.line) and (piece := self.lines.next_piece()):
            parts.append(piece[1])
            wanted -= len(piece[1])
        self.text, self.at = "".join(parts), 0
        return len(parts) > 1

    def _gather(self) -> str:
        """Take lines as plain JSON, up to the object's closing brace or an evident fault."""
        rows: list[str] = []
        depth, last_char = 0, ":"
        for line, text in chain([(self.line, self.text)], self.lines):
            self.line = line
            bare = re.sub(_STRING, "", text) if '"' in text else text
            if "#" in bare or "//" in bare or not bare.isascii():
                row = re.sub(_LOOSE, _tightened, text)
                bare = re.sub(_STRING, "", row)
            else:
                row = text
            rows.append(row)
            if row.startswith("{") and depth == 1 and last_char not in ":,[":
                raise PuzzleError(_NOT_CLOSED)  # The next object has started.
            last_char = row.rstrip()[-1:] or last_char
            for brace in re.findall("[{}]", bare):
                depth += 1 if brace == "{" else -1
                if not depth:
                    return "\n".join(rows)
            if row.replace("\\\\", "").replace('\\"', "").count('"') % 2:
                break  # A string is not closed.
        return "\n".join(rows)


def _tightened(found: re.Match[str]) -> str:
    """Respell a match of `_LOOSE` as plain JSON."""
    string, curly, other = found.groups()
    return string or (fold(other or "") if curly is None else f'"{curly}"')


def _syntax_error(error: json.JSONDecodeError, first: int) -> PuzzleError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    line = first + error.lineno - 1
    if error.msg.startswith(("Invalid control", "Unterminated")):
        cause = "a string is not closed, or holds a control character"
    elif not after:
        return PuzzleError(_NOT_CLOSED, first)
    elif "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        cause, line = "a comma has nothing after it", first + before.count("\n")
    else:
        found = quote(after[:30].partition("\n")[0])
        cause = f"{error.msg[0].lower()}{error.msg[1:]} at {found}"
    return PuzzleError(f"invalid JSON: {cause}", line)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise PuzzleError(f"the key {quote(key)} appears twice in one object")
    return value


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _has_key(text: str) -> bool:
    """Whether a line has a JSON key with its value."""
    key, _, value = text.partition('":')
    return '"' in key and bool(value.strip()) and (key[0] == '"' or "{" in key or "}" in value)


def _is_json(opening: Opening) -> bool:
    """Whether brackets or braces hold JSON. They also stand around a grid's rows and game IDs."""
    braces = False
    for text in opening.ahead():
        inside = text.lstrip("[{ \t")
        braces |= "{" in text[: len(text) - len(inside)]
        if inside:
            words = split(inside[:200])
            if not words:
                return True
            if braces:
                return ":" in inside or not (is_marks(words[0]) or is_like_row(words[0]))
            return not (is_like_row(words[0]) or "+" in words[0])
    return True


def _build(data: dict[str, Any]) -> Puzzle | Draft:
    if not data.keys() <= _KNOWN:
        _refuse_unknown(data, _KEYS, "")
    board, robots = _board(data), data.get("robots", {})
    names = robots if isinstance(robots, dict) else {}
    meta, rule, also = data.get("meta"), data.get("rule"), data.get("also")
    if rule is None:
        rule = "plain" if data.get("tiles") is None else rule_of_tiles(meta)
    if meta is not None:
        _encode(meta)
        meta = mark_old_labels(meta)
    if isinstance(also, dict):
        also = respelled(also, names)
    cell, lead = _target(data["target"], board) if "target" in data else (None, None)
    lead = robot_meant(lead, names) if isinstance(lead, str) else lead
    limit, name, rebound = data.get("limit"), data.get("name"), _optional(data, "rebound", True)
    fields = robots, cell, lead, limit, rule, name, meta, rebound, also
    if "robots" in data and "target" in data:
        return make_puzzle(board, *fields)
    key, option = ("target", "--target") if "robots" in data else ("robots", "--robot")
    missing = PuzzleError(f"the key {key!r} is missing: add it, or give {option}")
    return Draft(board, missing, **dict(zip(FIELDS, fields, strict=True)))


def _target(target: object, board: Board) -> tuple[object, object]:
    """Return the cell and the lead that the key ``target`` gives."""
    if isinstance(target, str):
        return printed_target(board, target)
    if not isinstance(target, dict):
        expected = '{"cell": [row, column], "robot": name}'
        raise PuzzleError(f"target must be {expected}, not {quote(target)}")
    if len(target) != 2 or "cell" not in target or "robot" not in target:
        _refuse_unknown(target, _TARGET_KEYS, "target: ")
        missing = "'robot' (null for any robot)" if "cell" in target else "'cell'"
        raise PuzzleError(f"target: the key {missing} is missing")
    return target["cell"], target["robot"]


def _board(data: dict[str, Any]) -> Board:
    diagonals = _optional(data, "diagonals", ())
    if isinstance(diagonals, list):
        diagonals = list(map(_diagonal, diagonals))
    more = {"diagonals": diagonals, "targets": data.get("targets")}
    if data.get("tiles") is None:
        size = _needed(data, "width"), _needed(data, "height")
        return Board(*size, _optional(data, "blocks", ()), _optional(data, "walls", ()), **more)
    for key in GRID_FIELDS:
        if data.get(key) is not None:
            raise PuzzleError(f"'tiles' stands in place of {key!r}: give only one of them")
    return Board(SIDE, SIDE, tiles=data["tiles"], **more)


def _diagonal(item: Any) -> Any:
    """Respell a diagonal whose numbers are loose, or whose robot is a number."""
    if not (isinstance(item, list) and len(item) == 4):
        return item
    *place, robot = item
    return [*map(_plain, place), str(robot) if type(robot) is int else robot]


def _needed(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise PuzzleError(f"the key {key!r} is missing")
    return data[key]


def _optional(data: dict[str, Any], key: str, default: object) -> Any:
    value = data.get(key)
    return default if value is None else value


def _refuse_unknown(data: dict[str, Any], keys: Sequence[str], where: str) -> None:
    for key in data:
        if key not in keys:
            raise PuzzleError(f"{where}unknown key {quote(key)}: expected {', '.join(keys)}")


def _respelled(data: dict[str, Any]) -> dict[str, Any]:
    """Return the data with ``3`` for ``3.0`` and ``"3"``, and ``"turn"`` for ``" Turn "``."""
    plain = {key: value if key in _KEPT_KEYS else _plain(value) for key, value in data.items()}
    robots, target = data.get("robots"), data.get("target")
    if isinstance(robots, dict) and isinstance(target, dict) and target.get("robot") is not None:
        lead = target["robot"]
        if not (isinstance(lead, str) and lead in robots):
            wanted = _plain(lead)
            alike = [name for name in robots if _plain(name) == wanted]
            lead = alike[0] if len(alike) == 1 and not isinstance(lead, bool) else lead
        plain["target"]["robot"] = lead
    if isinstance(plain.get("rebound"), str):
        plain["rebound"] = {"true": True, "false": False}.get(plain["rebound"], data["rebound"])
    return plain


def _plain(value: Any, depth: int = 2) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        word = fold(value).strip().lower()
        whole = number(word)
        return word if whole is None else whole
    if depth and isinstance(value, list):
        return [_plain(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {name: _plain(item, depth - 1) for name, item in value.items()}
    return value


def _encode(value: object) -> str:
    """Encode a value. Only a ``meta`` can fail, as the model has checked all else."""
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise PuzzleError(f"meta is not plain JSON: {error}") from None


def _target_name(puzzle: Puzzle) -> str | None:
    """Name the printed target that has the puzzle's cell and lead, if there is one."""
    targets = puzzle.board.targets if puzzle.board.spelled_as_tiles else {}
    for name, cell in targets.items():
        if (cell, lead_of(name)) == (puzzle.target, puzzle.lead) and not name[-1].isdigit():
            return name
    return None
