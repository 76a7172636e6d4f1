"""Moves that were kept in a spreadsheet, under a header that names their columns."""

from __future__ import annotations

import csv
import re

from ...model.errors import PuzzleError, quote
from .intent import Intent
from .words import direction_of

_HEADER = re.compile(r"^(?=.*?\brobot\b)(?=.*?\bdirection\b).*", re.IGNORECASE | re.MULTILINE)


def find_header(text: str) -> tuple[re.Match[str], str] | None:
    """A line with the cells ``robot`` and ``direction``, and the sign between its cells."""
    header = _HEADER.search(text)
    for delimiter in ",;\t|":
        columns = _columns(header[0], delimiter) if header else []
        if header and {"robot", "direction"} <= set(columns) and not _is_move(columns[-1]):
            return header, delimiter
    return None


def read_table(text: str, header: re.Match[str], delimiter: str) -> list[Intent]:
    """A move for each row under the header. Other columns are ignored."""
    line = text.count("\n", 0, header.start()) + 1
    columns = _columns(header[0], delimiter)
    places = columns.index("robot"), columns.index("direction")
    rows = csv.reader(text[header.end() + 1 :].splitlines(), delimiter=delimiter)
    intents = []
    try:
        for row in rows:
            if not "".join(row).strip("-: \t"):
                continue
            robot, word = ("".join(row[place : place + 1]).strip() for place in places)
            direction = direction_of(word)
            if not robot or direction is None:
                cause = f"expected a robot and a direction, not {quote(robot)} and {quote(word)}"
                raise PuzzleError(cause, line + rows.line_num)
            intents.append(Intent(robot, direction))
    except csv.Error as error:
        raise PuzzleError(f"the table is broken: {error}", line + rows.line_num) from None
    return intents


def _is_move(cell: str) -> bool:
    return direction_of(cell.rpartition(" ")[2]) is not None and " " in cell


def _columns(header: str, delimiter: str) -> list[str]:
    cells = (cell.strip().lower() for cell in header.split(delimiter))
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
