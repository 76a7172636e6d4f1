"""Encodings, line ends, pipes, long lines and the limit on a puzzle's text."""

import io
import itertools
import subprocess
import sys
import tracemalloc

import pytest
from support import SAMPLE

from ricochet_solver import PuzzleError
from ricochet_solver.formats import dumps, load, parse, read, write_all
from ricochet_solver.formats.source.lines import PIECE, Lines, decode

PUZZLE = parse(SAMPLE)
CASE = dumps(PUZZLE, "contest") + "\n"
ID = "0765+42+2E21BD0F+93"
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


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


@pytest.mark.parametrize("opened", [io.BytesIO, byte_by_byte])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\x85", "\u2028"], ids=ascii)
@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["bare", "bom"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_ends(encoding, bom, end, opened):
    data = f"{bom}Пример 上 😀\n{CASE}{bom}{CASE}".replace("\n", end).encode(encoding)
    assert list(read(opened(data), None)) == [(2, PUZZLE), (7, PUZZLE)]


@pytest.mark.parametrize("opened", [io.BytesIO, byte_by_byte])
@pytest.mark.parametrize("encodings", list(itertools.permutations(ENCODINGS, 2)), ids="+".join)
def test_files_in_different_encodings_may_be_concatenated(encodings, opened):
    data = b"".join(f"\ufeff{CASE}".encode(encoding) for encoding in encodings)
    assert list(load(opened(data))) == [PUZZLE] * 2


def test_an_ascii_file_may_follow_utf16():
    assert list(load(io.BytesIO(CASE.encode("utf-16") + CASE.encode()))) == [PUZZLE] * 2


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


def test_windows_punctuation():
    assert parse("2\xa05 4 10 “.2…” …W. WWW.. .X.1.".encode("cp1252")) == PUZZLE


def test_a_file_that_is_not_text_is_named():
    with pytest.raises(PuzzleError, match="zip archive or an office document"):
        parse(b"PK\3\4" + bytes(100))


def test_decode():
    assert decode("red up\r\nblue →\r".encode("utf-16")) == "red up\nblue →\n"


def test_the_pieces_of_a_long_line_restore_it():
    text = "word " * PIECE + "x" * 3 * PIECE
    *pieces, last = Lines(io.BytesIO(f"{text}\nend".encode()), bool)
    assert ("".join(piece for _, piece in pieces), last) == (text, (2, "end"))
    assert {number for number, _ in pieces} == {1}
    assert max(len(piece) for _, piece in pieces) <= 2 * PIECE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=ascii)
@pytest.mark.parametrize(
    "text",
    [
        *[CASE.strip(), SAMPLE, "2 5 4 10\n" + SAMPLE[9:], "2\n1\n3\n4\nX\n1\n2", ID],
        *["2 4 1 3\n1 2 X .", dumps(PUZZLE), dumps(PUZZLE).replace(" ", "\n")],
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
            puzzle == first for puzzle in itertools.islice(found, 2_000_000 * 20 // len(chunk) // 2)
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


def test_reading_a_contest_case_imports_nothing_slow():
    slow = {"re", "json", "typing", "dataclasses", "enum", "argparse", "pathlib", "unicodedata"}
    code = (
        f"import sys; sys.path[:] = {sys.path!r}; from ricochet_solver import parse;"
        f"parse({('Title' + chr(10) + CASE).encode()!r}); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-S", "-c", code], capture_output=True, check=True)
    assert slow.isdisjoint(done.stdout.decode().split())
