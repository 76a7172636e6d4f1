"""DriftingDroids' game IDs, such as ``0765+42+2E21BD0F+93``: tiles, count and lead, cells."""

from collections.abc import Iterator

from ..model.board import tiled_board
from ..model.errors import PuzzleError, counted, quote
from ..model.names import COLOURS
from ..model.puzzle import Puzzle, make_puzzle
from ..model.tiles import CENTRE, SIDE, all_tiles, tiled_diagonals
from .names import colours_of
from .text import Lines, Opening, cannot_hold, is_marks, split, without_comment

_HEX_DIGITS = "0123456789ABCDEFabcdef"
_EXAMPLE = "0765+42+2E21BD0F+93"
_ANY_LEAD = 0xF


def recognises(opening: Opening) -> bool:
    """Claim a file whose first words are like an ID, and cannot be a row of cells."""
    words = [] if opening.is_title else next(filter(None, map(split, opening.ahead())), [])
    joined = " ".join(words)
    return "." not in joined and not is_marks("".join(words)) and resembles(joined)


def resembles(text: str) -> bool:
    """Whether a line is a game ID, perhaps mistyped."""
    head, plus, _ = text.partition("+")
    if plus and len(head.split()) <= 1:
        text = without_comment(text)[:24]
    elif len(text) > 40:
        return False
    chars = [char for char in text if char.isalnum()]
    hexes = [char in _HEX_DIGITS for char in chars]
    if not any(map(str.isdigit, chars)):
        return False
    if plus and len(head.split()) <= 1 and sum(map(str.isalnum, head)) <= 8:
        return len(chars) >= 5 and 3 * sum(hexes) >= 2 * len(chars)
    return (
        len(chars) >= 14
        and sum(hexes) >= len(chars) - 1
        and not (text[0].isupper() and text[1].islower())
    )


def is_game_id(text: str) -> bool:
    """Whether the text has the shape of one ID. It may still not be a valid puzzle."""
    words = _words(text)
    parts = words[0].split("+") if len(words) == 1 else []
    return (
        len(parts) == 4
        and [len(parts[0]), len(parts[1]), len(parts[3])] == [4, 2, 2]
        and all(part and not part.strip(_HEX_DIGITS) for part in parts)
    )


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Yield the puzzle of each ID, with the ID as its name and the board game's rule."""
    last = 0
    while line := lines.next_piece():
        number, piece = line
        if number != last and lines.is_title(piece):
            lines.pass_over(line)
            continue
        text, last = without_comment(piece), number
        for word in _words(text):
            try:
                puzzle = _read_id(word)
            except PuzzleError as error:
                raise error.at(number) from None
            yield number, puzzle
        if text != piece:
            lines.rest_of(number)


def write(puzzle: Puzzle) -> str:
    """Write the ID of a puzzle whose walls are those of four tiles."""
    tiles = puzzle.board.tiles
    if tiles is None:
        raise cannot_hold("id", "a board that is not made of the game's tiles")
    if not set(CENTRE).isdisjoint([puzzle.target, *puzzle.robots.values()]):
        raise cannot_hold("id", "a robot or the target in the centre")
    renamed = colours_of(puzzle.robots, "id")
    names = list(renamed)
    diagonals = [(*rest, renamed.get(robot or "")) for *rest, robot in puzzle.diagonals]
    own = tiled_diagonals(tiles)
    if diagonals != [(*rest, robot if robot in renamed.values() else None) for *rest, robot in own]:
        what = (
            "other diagonals than its tiles have" if diagonals else "tiles 1D-4D without diagonals"
        )
        raise cannot_hold("id", what)
    digits = [list(all_tiles()).index(tile) for tile in tiles]
    lead = _ANY_LEAD if puzzle.lead is None else names.index(puzzle.lead)
    cells = [number for name in names for number in puzzle.robots[name]]
    parts = digits, (len(names), lead), cells, puzzle.target
    return "+".join("".join(f"{digit:X}" for digit in part) for part in parts)


def _words(text: str) -> list[str]:
    return " ".join(split(text)).replace(" +", "+").replace("+ ", "+").split()


def _read_id(word: str) -> Puzzle:
    parts = word.split("+")
    if len(parts) != 4:
        raise PuzzleError(
            f"expected a game ID of 4 parts joined by +, such as {_EXAMPLE}, not {quote(word)}"
        )
    what = f"the game ID {quote(word)}"
    if stranger := "".join(parts).lstrip(_HEX_DIGITS)[:1]:
        raise PuzzleError(f"{what} has {quote(stranger)}, which is not a hex digit (0-9, A-F)")
    _check_length(parts[0], 4, f"{what} needs 4 digits for its tiles")
    _check_length(parts[1], 2, f"{what} needs 2 digits for its robot count and lead")
    _check_length(parts[3], 2, f"{what} needs 2 digits for its target")
    count, lead = divmod(int(parts[1], 16), 16)
    robots = counted(count, "robot")
    if not 1 <= count <= len(COLOURS):
        raise PuzzleError(f"{what} has {robots}, but must have from 1 to {len(COLOURS)}")
    if count <= lead != _ANY_LEAD:
        raise PuzzleError(
            f"{what} has the lead {lead:X}, but with {robots} that must be 0-{count - 1} or F"
        )
    _check_length(parts[2], 2 * count, f"{what} needs {2 * count} digits for its {robots}")
    names = list(all_tiles())
    board = tiled_board(tuple(names[int(digit, 16)] for digit in parts[0]))
    *cells, target = (divmod(byte, SIDE) for byte in bytes.fromhex(parts[2] + parts[3]))
    placed = dict(zip(COLOURS, cells, strict=False))
    colour = None if lead == _ANY_LEAD else COLOURS[lead]
    return make_puzzle(board, placed, target, colour, rule="turn", name=word.upper())


def _check_length(part: str, length: int, needs: str) -> None:
    if len(part) != length:
        raise PuzzleError(f"{needs}, but has {len(part)}")
