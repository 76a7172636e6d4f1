"""The commands and their options."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from .. import __version__, engines
from ..engines.options import ENGINES, MAX_JOBS, check_memory, check_seconds
from ..formats import FORMATS, written_formats
from ..model.errors import MAX_LIMIT, PuzzleError, number_within, quote
from ..model.puzzle import RULES
from .settings import Settings

_ABOUT = "Find the fewest moves that leave the lead robot on its target."
_EXAMPLES = """\
examples:
  ricochet play                             the web page
  ricochet < cases.txt                      the length of each, or NO SOLUTION
  ricochet solve --moves cases.txt          with the moves
  ricochet solve --show 4235+40+D8AD65BB+63
  ricochet verify board.json "red up, blue left"
  ricochet verify deals.jsonl --answers answers.jsonl
  ricochet stress -- ./a.out                find a case that a program gets wrong
  ricochet hint board.json --level 3 --after "red up"
  ricochet convert board.json --to picture
  ricochet draw board.json --show -o solution.svg
  ricochet generate --count 10 --length 9-12 --seed 1
  ricochet generate --each --count 5 --length 3-10 --unique > pack.jsonl
  ricochet draw pack.jsonl -o pack.html     the levels, to play or print

exit status: 0 answered, 1 not verified, 2 bad input, 3 gave up, 130 interrupted"""
_HELP_WIDTH = 78
_INPUT = "a file, - for standard input, or a game ID"
_MOVES = "moves such as 'red up, blue left', or a file of them"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PuzzleError(f"{message} (see `{self.prog} --help`)")


def parse_arguments(arguments: Sequence[str]) -> Settings:
    """Parse a command line. Without a command, it is one for ``solve``."""
    settings = Settings()
    if arguments[0] in _COMMANDS:
        settings.command, *arguments = arguments
    elif arguments[0] in ("-h", "--help", "help", "--version"):
        _overview().parse_args(["--version" if arguments[0] == "--version" else "--help"])
    about, add_arguments = _COMMANDS[settings.command]
    parser = _Parser(
        prog=f"ricochet {settings.command}",
        description=f"{about[0].upper()}{about[1:]}.",
        formatter_class=partial(argparse.HelpFormatter, width=_HELP_WIDTH),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,  # A later option must not break a script's abbreviation.
    )
    add_arguments(parser)
    # Intermixed parsing is slower, and loses what follows `--`.
    if parser.parse_known_args(arguments, settings)[1]:
        parser.parse_intermixed_args(arguments, settings)
    if isinstance(settings.inputs, str):
        settings.inputs = [settings.inputs]
    moves = settings.solution, settings.answers, settings.after
    if "-" in moves and "-" in (settings.inputs or ["-"]):
        raise PuzzleError("the puzzle and the moves cannot both come from standard input")
    return settings


def _overview() -> _Parser:
    commands = "\n".join(f"  {name:10}{about}" for name, (about, _) in _COMMANDS.items())
    parser = _Parser(
        prog="ricochet",
        usage="ricochet [COMMAND] [INPUT...] [OPTIONS]",
        description=f"{_ABOUT}\nAn INPUT is {_INPUT}.\nFormats are recognised from the content:"
        f" {', '.join(FORMATS)}.\n\ncommands (each has its own --help):\n{commands}",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version = f"ricochet {__version__} (engines: {engines.describe()})"
    parser.add_argument("--version", action="version", version=version)
    return parser


def _solve(parser: _Parser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=_INPUT)
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--moves", action="store_true", help="print the moves after the length")
    style.add_argument("--json", action="store_true", help="print each result as a line of JSON")
    style.add_argument("--show", action="store_true", help="draw each solution")
    style.add_argument("--plan", choices=("asp", "pddl"), help="print plans for other tools")
    parser.add_argument("--all", action="store_true", help="print every shortest solution")
    kinds = "print one of each kind, simplest first, and no mere reorderings"
    parser.add_argument("--distinct", action="store_true", help=kinds)
    simplest = "the shortest solution with the fewest robots, and then changes of robot"
    parser.add_argument("--simplest", action="store_true", help=simplest)
    _reading(parser)
    _searching(parser, cluster=True)


def _verify(parser: _Parser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", help=_INPUT)
    add("solution", nargs="?", metavar="MOVES", help=f"{_MOVES}, or - for standard input")
    add("--answers", metavar="FILE",
        help="instead of MOVES, JSON Lines with an answer for each puzzle")  # fmt: skip
    add("--json", action="store_true", help="print each verdict as a line of JSON")
    _reading(parser)
    _searching(parser)


def _stress(parser: _Parser) -> None:
    parser.usage = "%(prog)s [OPTIONS] -- COMMAND..."
    add = parser.add_argument
    add("program", nargs="+", metavar="COMMAND", help="the program to test, and its arguments")
    add(
        "--count",
        type=_whole("--count", 1),
        metavar="N",
        help="how many cases to try (default: 2000)",
    )
    add("--seed", metavar="S", help="one seed gives the same cases")
    add("--timeout", type=_seconds("--timeout"), metavar="T", help="for each run (default: 5 s)")
    add("--jobs", type=_whole("--jobs", 1, MAX_JOBS), metavar="N",
        help="runs at once (default: cores)")  # fmt: skip


def _convert(parser: _Parser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=_INPUT)
    parser.add_argument(
        "--to", choices=written_formats(), required=True, help="the format to write"
    )
    parser.add_argument("--after", metavar="MOVES", help=f"write the position after {_MOVES}")
    strict = "with --to contest, refuse any case outside the statement's bounds"
    parser.add_argument("--strict", action="store_true", help=strict)
    _reading(parser)


def _draw(parser: _Parser) -> None:
    parser.add_argument("inputs", nargs="?", metavar="INPUT", help=_INPUT)
    parser.add_argument("--show", action="store_true", help="add the solution's numbered arrows")
    parser.add_argument("--after", metavar="MOVES", help=f"add your own {_MOVES}")
    output = "FILE.svg is a drawing, and - prints that; FILE.html plays and prints all the levels"
    output += ", but with --show or --after is the drawing too"
    parser.add_argument("-o", "--output", metavar="FILE", help=output)
    _reading(parser)
    _searching(parser)


def _hint(parser: _Parser) -> None:
    parser.add_argument("inputs", nargs="?", metavar="INPUT", help=_INPUT)
    levels = "1 the length (default), 2 the robots that move, 3 the next move, 4 all moves"
    parser.add_argument("--level", type=_whole("--level", 1, 4), metavar="1-4", help=levels)
    parser.add_argument("--after", metavar="MOVES", help=f"go on from your own {_MOVES}")
    parser.add_argument("--json", action="store_true", help="print the hint as JSON")
    _reading(parser)
    _searching(parser)


def _generate(parser: _Parser) -> None:
    add = parser.add_argument
    add("--count", type=_whole("--count", 0), metavar="N", help="how many (default: 1)")
    add("--length", metavar="A[-B]", help="the shortest solution's moves (default: unfiltered)")
    add("--each", action="store_true", help="--count of every length, shortest first")
    add("--unique", action="store_true", help="only puzzles with one distinct solution")
    add("--seed", metavar="S", help="one seed gives one output")
    add("--board", choices=("classic", "walls", "contest"), help="default: the classic box")
    add("--size", metavar="WxH", help="for the boards walls (16x16) and contest (10x10)")
    add("--robots", type=_whole("--robots", 1), metavar="N", help="default: 4, or as --on has")
    add("--min-robots", type=_whole("--min-robots", 0), metavar="N",
        help="every shortest solution moves at least this many")  # fmt: skip
    add("--max-robots", type=_whole("--max-robots", 1), metavar="N",
        help="some shortest solution moves at most this many")  # fmt: skip
    add("--rule", choices=RULES, help="default: plain; turn for IDs and dumps; as --on has")
    add("--no-rebound", action="store_true", help="no robot may slide straight back")
    add("--also", action="append", metavar="NAME@ROW,COL", help="this robot must end there too")
    add("--sides", metavar="ABCD", help="the sides of the classic tiles (default: AB)")
    add("--no-diagonals", action="store_true", help="take the diagonals off tiles 1D-4D")
    add("--limit", type=_limit, metavar="N|none", help="the puzzles' move limit")
    add("--total-time", type=_seconds("--total-time"), metavar="SECONDS",
        help="then stop, keeping what was found")  # fmt: skip
    add("--to", choices=written_formats(), help="the format to write (default: JSON Lines)")
    add = parser.add_argument_group("on one board").add_argument
    add("--on", dest="inputs", metavar="INPUT", help=f"deal on this board: {_INPUT}")
    add("--target", help="only 'blue triangle', vortex, red@ROW,COL or the like (default: any)")
    _picking(add)
    add = parser.add_argument_group("for a contest's judge").add_argument
    add("--suite", action="store_true",
        help="with --to contest, a test set; it takes --count, --seed and -o")  # fmt: skip
    add("-o", "--output", metavar="FOLDER", help="write each case there, with its answer")
    _searching(parser, cluster=True)


def _survey(parser: _Parser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help=f"{_INPUT}; --target all does each printed one")
    add("--hardest", type=_whole("--hardest", 0), metavar="N",
        help="print up to this many of the longest length (default: 1)")  # fmt: skip
    add("--json", action="store_true", help="print each survey as a line of JSON")
    add("--resume", metavar="FILE",
        help="keep each finished survey in this file, and repeat none that it has")  # fmt: skip
    _reading(parser)
    _searching(parser, cluster=True)


def _tiles(parser: _Parser) -> None:
    boards = "instead, print every board of these sides, such as AB, as JSON Lines for survey"
    parser.add_argument("--boards", metavar="SIDES", help=boards)


def _play(parser: _Parser) -> None:
    add = parser.add_argument
    add("inputs", nargs="?", metavar="INPUT", help=f"{_INPUT} (default: a new deal)")
    add("--port", type=_whole("--port", 0, 65535), metavar="N", help="0 takes any free one")
    add("--no-browser", action="store_true", help="only print the address")
    add("--lan", action="store_true", help="let phones on this network in, by a secret link")
    _reading(parser)


def _reading(parser: _Parser) -> None:
    add = parser.add_argument_group("reading").add_argument
    _picking(add)
    add("--limit", type=_limit, metavar="N|none", help="replace the puzzle's move limit")
    add("--rule", choices=RULES,
        help="turn: the lead must turn on its way (default: turn for a game ID, tiles, a dump"
        " or a photo; otherwise plain)")  # fmt: skip
    add("--target", help="'blue triangle', vortex, random, red@ROW,COL or any@ROW,COL")
    add("--robot", action="append", metavar="NAME@ROW,COL",
        help="move or add a robot; NAME@none takes one off")  # fmt: skip
    add("--also", action="append", metavar="NAME@ROW,COL", help="this robot must end there too")
    add("--no-rebound", action="store_true", help="no robot may slide straight back")
    add("--no-diagonals", action="store_true", help="take the diagonals off the board")


def _picking(add: Callable[..., object]) -> None:
    add("--format", choices=FORMATS, help="default: recognised from the content")
    add("--case", type=_whole("--case", 1), metavar="N", help="take only the Nth puzzle, from 1")


def _searching(parser: _Parser, cluster: bool = False) -> None:
    add = parser.add_argument_group("searching").add_argument
    add("--timeout", type=_seconds("--timeout"), metavar="SECONDS", help="for each puzzle")
    add("--max-memory", type=_checked(check_memory), metavar="SIZE",
        help="for each puzzle, such as 500M (default: half the machine's in all)")  # fmt: skip
    add("--engine", choices=ENGINES, help="default: auto")
    add("--jobs", type=_whole("--jobs", 1, MAX_JOBS), metavar="N", help="threads (default: cores)")
    if cluster:
        add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def _checked(check: Callable[[str], object]) -> Callable[[str], object]:
    """Make a check into an argparse type, which keeps the message of its error."""

    def convert(text: str) -> object:
        try:
            return check(text)
        except PuzzleError as error:
            raise argparse.ArgumentTypeError(error.cause) from None

    return convert


def _whole(option: str, least: int, most: int | None = None) -> Callable[[str], object]:
    def check(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise PuzzleError(f"expected a whole number, not {quote(text)}") from None
        return number_within(number, option.lstrip("-"), least, most)

    return _checked(check)


def _seconds(option: str) -> Callable[[str], object]:
    return _checked(lambda text: check_seconds(text, option.lstrip("-")))


def _limit(text: str) -> object:
    return "none" if text.lower() == "none" else _whole("--limit", 0, MAX_LIMIT)(text)


_COMMANDS: dict[str, tuple[str, Callable[[_Parser], None]]] = {
    "solve": ("print each puzzle's least number of moves (the default)", _solve),
    "play": ("enter, play and solve a board in the browser", _play),
    "verify": ("replay a solution, and say how far it is from the shortest", _verify),
    "stress": ("find a small contest case that another program gets wrong", _stress),
    "hint": ("tell part of a shortest solution", _hint),
    "draw": ("draw a puzzle in the terminal or as SVG, or a pack of levels as HTML", _draw),
    "convert": ("rewrite puzzles in another format, or after some moves", _convert),
    "generate": ("make puzzles of a chosen difficulty", _generate),
    "survey": ("solve every position of a board, and count them by length", _survey),
    "tiles": ("draw the board game's tiles under their names", _tiles),
}
