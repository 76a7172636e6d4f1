"""Encodings, line ends, pipes, long lines and the limit on a puzzle's text."""

import io
import itertools
import json
import subprocess
import sys
import tracemalloc

import pytest
from support import SAMPLE

from ricochet_solver import Puzzle, PuzzleError, play
from ricochet_solver.formats import decode, dumps, load, parse, read_drafts, write_all

PUZZLE = parse(SAMPLE)
CASE = dumps(PUZZLE, "contest") + "\n"
ID = "0765+42+2E21BD0F+93"
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
LINE_ENDS = ["\n", "\r\n", "\r", "\x85", "\u2028"]


class Pipe:
    """Gives these chunks, one a read."""

    def __init__(self, chunks):
        self.chunks = iter(chunks)

    def read(self, size):
        assert size == 0
        return b""

    def read1(self, size):
        return next(self.chunks, b"")


def byte_by_byte(data):
    return Pipe(bytes([byte]) for byte in data)


def then_silence(*chunks):
    yield from chunks
    pytest.fail("the reader waited for more than it needs")


@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["bare", "bom"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_ends(encoding, bom):
    for end, opened in itertools.product(LINE_ENDS, [io.BytesIO, byte_by_byte]):
        data = f"{bom}No Пример 上 😀\n{CASE}{bom}{CASE}".replace("\n", end).encode(encoding)
        assert list(read_drafts(opened(data), None)) == [(2, PUZZLE), (7, PUZZLE)]


def test_a_file_without_a_last_line_end_may_be_followed_by_another():
    assert list(load(io.BytesIO(CASE.strip().encode("utf-8-sig") * 2))) == [PUZZLE] * 2


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *[
            ("Übung", "cp850"),
            ("Меняю 1", "cp1251"),
            ("Часть 1", "cp1251"),
            ("Пример", "cp866"),
            ("Пример", "koi8-r"),
        ],
        *[("入力例 1", "shift_jis"), ("样例输入", "gbk"), ("예제 입력", "cp949"), ("範例", "big5")],
    ],
)
def test_titles_in_legacy_code_pages(title, encoding):
    assert parse(f"{title}\r\n{CASE}".encode(encoding)) == PUZZLE


def test_a_file_that_is_not_text_is_named():
    with pytest.raises(PuzzleError, match="zip archive or an office document"):
        parse(b"PK\3\4" + bytes(100))


def test_decode():
    assert decode("red up\r\nblue →\r".encode("utf-16")) == "red up\nblue →\n"


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf8"), ("\r", "utf8"), ("\r\n", "utf16")])
@pytest.mark.parametrize(
    "text",
    [
        *[
            CASE.strip(),
            SAMPLE,
            "2 5 4 10\n" + SAMPLE[9:],
            "2\n1\n3\n4\nX\n1\n2",
            ID,
            "1 2 1 5\n1X",
        ],
        *["2 4 1 3\n1 2 X .", dumps(PUZZLE), dumps(PUZZLE).replace(" ", "\n")],
        *[dumps(PUZZLE.replace(limit=None), "pddl"), dumps(parse(ID), "driftingdroids")],
    ],
)
def test_a_puzzle_is_given_as_soon_as_its_last_line_ends(text, end, encoding):
    data = (f"{text}\n" * 2).replace("\n", end).encode(encoding)
    half = len(f"{text}\n".replace("\n", end).encode(encoding))
    assert next(load(Pipe(then_silence(data[:half])))) == parse(text)
    found = load(Pipe(then_silence(data[:half], data[half:])))
    assert next(found) == next(found) == parse(text)


def test_a_pipe_in_text_mode_is_read_a_line_at_a_time():
    class TextPipe(io.StringIO):
        def seekable(self):
            return False

    pipe = TextPipe(CASE * 2)
    assert (next(load(pipe)), pipe.tell()) == (PUZZLE, len(CASE))


@pytest.mark.parametrize(
    ("opening", "item"),
    [("", f"{SAMPLE} "), ("[", dumps(PUZZLE) + ","), ("", f"{ID} ")],
    ids=["contest", "json", "id"],
)
def test_an_endless_line_of_puzzles_takes_constant_memory(opening, item):
    chunk = item.replace(" ", " " * 50).encode() * 20
    found = load(Pipe(itertools.chain([opening.encode() + chunk], itertools.repeat(chunk))))
    first = next(found)
    tracemalloc.start()
    try:
        assert all(
            puzzle == first for puzzle in itertools.islice(found, 1_000_000 * 20 // len(chunk) // 2)
        )
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 900_000


@pytest.mark.parametrize(
    ("opening", "filler"),
    [
        *[(b"Title ", b"x"), (b"1 3 1 9 ", b" "), (b"1.X", b"."), (b"+-", b"+-"), (b"1X", b"\n.")],
        *[(b'{"name": "', b"a "), (b'{"walls": [', b"0,"), (b"\n", b" " * 60 + b"\n")],
        *[(b"", b"Case #1: a, b\n"), (b"1 2 1 5\n", b"#c\n"), (b"[", b"]["), (b"dim(1).", b" .")],
        *[(b"(define", b"()"), (b"board:4,4;\n", b"h1,1;" * 9 + b"\n"), (b"!Drifting", b"A\n")],
    ],
)
def test_an_endless_puzzle_is_refused(opening, filler):
    with pytest.raises(PuzzleError, match="limit"):
        next(load(Pipe(itertools.chain([opening], itertools.repeat(filler * 30_000)))))


def test_the_limit_on_text_is_for_each_puzzle():
    text = dumps(PUZZLE.replace(name="x" * (9 << 20))) + "\n"
    assert list(load(io.StringIO(text * 2))) == [PUZZLE] * 2


def test_writing_is_lazy():
    assert next(write_all(then_silence(PUZZLE), "contest")) == CASE


@pytest.mark.parametrize("text", [CASE, f"Title\n{CASE}", dumps(PUZZLE) + "\n", f"{ID}\n"])
@pytest.mark.parametrize("encodings", [("utf-8", "utf-16"), ("utf-16", "utf-8")], ids="+".join)
def test_a_file_appended_in_another_encoding_is_an_error_and_no_title(encodings, text):
    with pytest.raises(PuzzleError, match="save the file as UTF-8"):
        list(load(io.BytesIO(b"".join(map(text.encode, encodings)))))


@pytest.mark.parametrize("text", ["2 5 4 10 .2… …W. WWW.. .X.1.", "…\n1.X", "···\n1.X", "1.×"])
def test_a_windows_mark_among_the_cells_is_an_error_that_says_to_save_as_utf8(text):
    with pytest.raises(PuzzleError, match=r"^line 1: .*save the file as UTF-8"):
        parse(text.encode("cp1252"))


def test_windows_spaces_and_quotes_around_the_cells_are_harmless():
    assert parse("2\xa05 4 10 “.2...” ...W. WWW.. .X.1. # für".encode("cp1252")) == PUZZLE


def test_two_names_that_do_not_decode_stay_two():
    puzzle = PUZZLE.replace(robots={"ä": (0, 0), "ö": (0, 1)}, lead="ö")
    text = json.dumps(json.loads(dumps(puzzle)), ensure_ascii=False)
    found = parse(text.encode("cp1252"))
    assert (len(found.robots), found.robots[found.lead]) == (2, (0, 1))
    assert parse(dumps(found)) == found


@pytest.mark.parametrize("format", ["json", "picture", "asp", "pddl", "roboyard"])
def test_the_cap_lets_the_largest_board_through(format):
    walls = [(*divmod(at, 128), side) for at in range(128 * 128) for side in ("up", "left")]
    puzzle = Puzzle(128, 128, {"red": (0, 0)}, (127, 127), "red", walls=walls)
    text = dumps(puzzle, format)
    assert parse(text.replace(", ", ",\n") if format == "json" else text) == puzzle


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(PuzzleError, match="could not be read back"):
        dumps(PUZZLE.replace(meta="x" * (16 << 20)))


def test_many_titles_and_comments_keep_the_lines_numbered():
    titles = "hello\n\n# a remark.\nCase 12:\n// more\n% more\n-----\n" * 2000
    found = read_drafts(io.StringIO(f"{titles}{CASE}{titles}{CASE}"), None)
    assert list(found) == [(14_001, PUZZLE), (28_006, PUZZLE)]


def test_a_file_imports_only_its_own_format():
    texts = [CASE, dumps(PUZZLE), ";; 1\n;;\n" + dumps(PUZZLE.replace(limit=None), "pddl")]
    code = (
        f"import sys; from ricochet_solver import parse\nfor text in {texts!r}:\n"
        " before = set(sys.modules); parse(text)\n"
        " print([name.split('.')[-1] for name in sys.modules.keys() - before"
        " if name.startswith('ricochet_solver.formats') and 'names' not in name])"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == ["['contest']", "['json_format']", "['pddl']"]


@pytest.mark.parametrize("moves", ["2 right", "go(2,east,1).", "(go 2 east)"])
def test_bytes_that_do_not_decode_are_harmless_in_a_title_above_moves(moves):
    text = decode(f"Решение\n{moves}".encode("cp1251"))
    assert play(PUZZLE, text) == play(PUZZLE, "2 right")
    with pytest.raises(PuzzleError, match="save the file as UTF-8"):
        play(PUZZLE, decode("2 right… 2 down".encode("cp1252")))
