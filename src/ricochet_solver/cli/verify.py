"""``ricochet verify``."""

import io
import json
import re
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import chain, islice

from ..batch import Batch
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..model.result import GAVE_UP
from ..photo.answers import same_answer
from ..verdicts import FIELDS, QUICK_SECONDS, Attempt, Unpaired, Verdict, attempts, judge_all
from .inputs import Case, any_doubt, open_input, prepare, read_cases, read_moves, read_one
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, EXIT_NOT_VERIFIED, STDIN, Settings

_RATES = ("valid", "shortest", "illegal", "unsolved", "unreadable", "undecided")
_NO_ANSWER = r"|(?:#|//).*|```\w*"  # A blank line, a comment or a code fence.


def run(settings: Settings) -> int:
    """Print one line about the moves, or about each of the answers."""
    if settings.timeout is None:
        settings.timeout = QUICK_SECONDS
    if settings.solution is not None and settings.answers is None:
        grades = {_verify_one(settings.solution, settings)}
    elif settings.answers is not None and settings.solution is None:
        grades = _verify_each(settings.answers, settings)
    else:
        raise PuzzleError("give either MOVES or --answers FILE (see `ricochet verify --help`)")
    if grades & {"illegal", "unsolved", "unreadable"}:
        return EXIT_NOT_VERIFIED
    return EXIT_GAVE_UP if "undecided" in grades else EXIT_ANSWERED


def _verify_one(argument: str, settings: Settings) -> str:
    """Print the verdict, and return its grade. It must hold for every reading of a photo."""
    case = read_one(settings, any_doubt)
    moves, source = read_moves(argument)
    if error := (attempt := Attempt(case.puzzle, moves)).unreadable:
        if settings.json and attempt.verdict:
            print(_line(attempt.verdict, case, settings))
        raise error.at(source=source or "<moves>")

    def told(puzzle: Puzzle) -> tuple[str, str]:
        verdict = (attempt if puzzle is case.puzzle else Attempt(puzzle, moves)).judge(options)
        return _line(verdict, case, settings), verdict.grade

    with Progress() as progress:
        options = settings.options(progress.watch)
        prepare(case, settings, progress)
        try:
            line, grade = same_answer(case.puzzle, case.doubts, told)
        except PuzzleError as error:
            raise case.locate(error) from None
        progress.print(line)
    return grade


def _verify_each(path: str, settings: Settings) -> set[str]:
    """Print a verdict for each answer in a file, and then the summary. Return their grades."""
    cases, source = deque[Case](), STDIN if path == "-" else path
    tallies = defaultdict[object, Counter[str]](Counter)

    def puzzles() -> Iterator[Puzzle]:
        for case in read_cases(settings):
            prepare(case, settings, progress)
            cases.append(case)
            yield case.puzzle

    with Progress(settings.inputs) as progress, open_input(path) as file:
        options = settings.options(progress.watch)
        answers = _read_answers(file, source)
        if settings.case:
            answers = islice(answers, settings.case - 1, settings.case)
        replayed = attempts(puzzles(), answers)
        try:
            for verdict, result in judge_all(replayed, options, Batch(options), solve_all=True):
                case = cases.popleft()
                optimum = verdict.shortest if verdict.valid else result.length
                progress.print(_line(verdict, case, settings, optimum=optimum))
                progress.done, progress.place = progress.done + 1, (case.source, case.line)
                no_optimum = "unknown" if result.status == GAVE_UP else "none"
                tally = tallies[no_optimum if optimum is None else optimum]
                tally.update({"answers", verdict.grade, *["valid"] * verdict.valid})
                if verdict.valid and optimum is not None:
                    tally.update(measured=1, extra=verdict.length - optimum)
        except Unpaired as error:
            raise error.at(source=source) from None
    total = sum(tallies.values(), Counter[str]())
    order = [*sorted(row for row in tallies if isinstance(row, int)), "none", "unknown"]
    rows = {str(row): tallies[row] for row in order if row in tallies}
    print(_summary(rows | {"all": total}), file=sys.stderr)
    return set(total)


def _read_answers(file: io.BufferedReader, source: str) -> Iterator[object]:
    """Yield the values of JSON Lines, or of a file that is one array."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
    lines = (line for line in map(str.strip, text) if not re.fullmatch(_NO_ANSWER, line))
    start = [*islice(lines, 1)]
    if start and start[0].startswith("["):
        start += lines
        if isinstance(array := _value("\n".join(start)), list):
            return iter(array)
    if start[:1] in (["["], ["{"]):  # Line by line, every answer would go to the wrong puzzle.
        cause = "expected an answer on each line, or one whole JSON array"
        raise PuzzleError(cause, source=source)
    return map(_value, chain(start, lines))


def _value(line: str) -> object:
    """Return the value of a line of JSON, or the error that says why it has none."""
    try:
        return json.loads(line.removesuffix(","), strict=False)
    except (ValueError, RecursionError):
        return PuzzleError("the line is not JSON: an answer's text goes in double quotes")


def _summary(rows: dict[str, Counter[str]]) -> str:
    """Make a table of the rates by optimal length, with the mean of the valid answers' excess."""
    table = [["optimum", "answers", *_RATES, "extra moves"]]
    for name, tally in rows.items():
        rates = [f"{tally[grade] / tally['answers']:.1%}" for grade in _RATES]
        extra = f"{tally['extra'] / tally['measured']:.2f}" if tally["measured"] else "-"
        table.append([name, f"{tally['answers']:,}", *rates, extra])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)


def _line(verdict: Verdict, case: Case, settings: Settings, **more: object) -> str:
    if not settings.json:
        return verdict.message
    return case.as_json({name: getattr(verdict, name) for name in (*FIELDS, "grade")} | more)
