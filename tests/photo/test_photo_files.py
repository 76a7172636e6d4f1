"""Pictures as files: on the command line, in the library, and when they are broken."""

import io
import json
import struct
import subprocess
import sys
import zlib
from functools import cache

import numpy as np
import pytest
from PIL import Image
from scenes import Scene, encoded, standard_image
from support import COMMAND, SAMPLE, measures_memory, ricochet

from ricochet_solver import PuzzleError, dumps, load, parse
from ricochet_solver.photo import MAX_PHOTO_BYTES, read_photo
from ricochet_solver.photo.files import check_file

ROBOTS = Scene().robots
WRITTEN = {
    "tiles": list(Scene.tiles),
    "robots": {name: list(cell) for name, cell in ROBOTS.items()},
    "target": "blue triangle",
    "rule": "turn",
}
READ = (
    "read tiles 1A 2B 3C 4A; robots red@2,3 green@12,5 blue@5,11 yellow@14,14; chip blue triangle"
)
KINDS = (".jpg", ".png", ".webp")


@cache
def picture(kind=".jpg"):
    return encoded(standard_image(), kind)


def saved(folder, scene):
    (folder / "board.jpg").write_bytes(scene.jpeg())
    return {"cwd": folder}


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def with_orientation(image, kind, code):
    exif = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, code, 0, 0)
    data = encoded(image, kind)
    if kind == ".jpg":
        return (
            data[:2]
            + b"\xff\xe1"
            + struct.pack(">H", len(exif) + 8)
            + b"Exif\0\0"
            + exif
            + data[2:]
        )
    if kind == ".png":
        return data[:33] + png_chunk(b"eXIf", exif) + data[33:]
    sides = b"".join((side - 1).to_bytes(3, "little") for side in image.shape[1::-1])
    body = b"WEBPVP8X" + struct.pack("<II", 10, 8) + sides + data[12:]
    body += b"EXIF" + struct.pack("<I", len(exif)) + exif
    return b"RIFF" + struct.pack("<I", len(body)) + body


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_told_by_its_bytes_and_written_with_its_tiles_and_chip(kind):
    assert json.loads(dumps(parse(picture(kind)))) == WRITTEN


def test_load_takes_a_path_whatever_its_name_and_a_stream_that_trickles(tmp_path):
    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(1)

    (tmp_path / "board.txt").write_bytes(picture())
    (puzzle,) = load(tmp_path / "board.txt", format="photo")
    assert list(load(Trickle(picture(".webp")))) == [puzzle]


@pytest.mark.parametrize(
    ("kind", "code", "stored"),
    [
        (".jpg", 6, np.rot90),
        (".jpg", 2, np.fliplr),
        (".jpg", 7, lambda image: np.rot90(image, 2).swapaxes(0, 1)),
        (".png", 3, lambda image: np.rot90(image, 2)),
        (".webp", 8, lambda image: np.rot90(image, -1)),
    ],
)
def test_a_picture_is_stood_upright_by_its_exif(kind, code, stored):
    reading = read_photo(with_orientation(stored(standard_image()), kind, code))
    assert (reading.size, reading.tiles) == (Scene.size, Scene.tiles)


def test_a_large_picture_has_its_corners_in_its_own_pixels():
    reading = read_photo(encoded(standard_image().repeat(4, axis=0).repeat(4, axis=1)))
    assert reading.size == (4000, 3200)
    assert np.abs(reading.corners - 4 * Scene().corners).max() < 20


def test_the_command_says_what_it_read_from_a_pipe():
    done = subprocess.run(
        [*COMMAND, "convert", "--to", "json"], input=picture(), capture_output=True
    )
    assert (done.returncode, json.loads(done.stdout)) == (0, WRITTEN)
    assert done.stderr.decode().splitlines() == [f"ricochet: <stdin>: {READ}"]


def test_without_a_chip_the_target_must_be_given(tmp_path):
    here = saved(tmp_path, Scene(chip=None))
    status, output, errors = ricochet("solve", "board.jpg", **here)
    assert (status, output) == (2, "")
    assert errors.splitlines()[1].startswith("ricochet: board.jpg: found no chip on the centre")
    _, output, _ = ricochet("convert", "board.jpg", "--to=json", "--target=blue triangle", **here)
    assert json.loads(output) == WRITTEN


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (Scene(robots={}), "found no robots"),
        (Scene(robots={"red": (2, 3)}), "the target is blue, but that robot was not found"),
        (Scene(tiles=("1A", "2B", "3C", "1B"), chip="vortex"), "vortex is not printed just once"),
    ],
)
def test_what_a_photo_lacks_is_named(scene, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse(scene.jpeg())


def broken_files():
    tiny = {kind: encoded(np.tri(64, dtype=np.uint8) * 200, kind) for kind in KINDS}
    jpeg, png = tiny[".jpg"], tiny[".png"]
    frame = jpeg.index(b"\xff\xc0") + 5
    huge = png_chunk(b"IHDR", struct.pack(">II", 30000, 30000) + png[24:29])
    return [
        *((data[:end], "damaged or cut short") for data in tiny.values() for end in (14, -9)),
        (jpeg[:-150] + jpeg[-2:], "damaged, and cannot be decoded"),
        (png[:33] + png_chunk(b"IDAT", b"spoilt") + png[-12:], "damaged, and cannot be decoded"),
        (png[:50] + b"spoilt" + png[56:], "damaged or cut short"),
        (jpeg[:frame] + bytes(4) + jpeg[frame + 4 :], "damaged"),
        (jpeg[:frame] + b"\xf0\0\xf0\0" + jpeg[frame + 4 :], "61440 x 61440 pixels"),
        (png[:8] + huge + png[33:], "30000 x 30000 pixels"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC pictures cannot be read: save it as JPEG"),
        (b"GIF89a\1\0\1\0", "GIF pictures cannot be read"),
    ]


@pytest.mark.parametrize(("data", "cause"), broken_files(), ids=range(len(broken_files())))
def test_a_file_that_cannot_be_looked_at_is_one_error_and_no_noise(data, cause, capfd):
    if sys.platform == "win32" and "decoded" in cause:
        pytest.skip("there the codecs' complaints cannot be caught")
    with pytest.raises(PuzzleError, match=cause):
        parse(data)
    assert capfd.readouterr() == ("", "")


def small(kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, (16, 16)).save(file, kind, **options)
    return file.getvalue()


def resized_jpeg(width, height, **options):
    """A tiny JPEG whose header claims another size."""
    data = small("JPEG", **options)
    at = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


def resized_webp(side, flags=0, **options):
    body = b"WEBPVP8X" + struct.pack("<II", 10, flags) + 2 * (side - 1).to_bytes(3, "little")
    body += small("WEBP", **options)[12:]
    return b"RIFF" + struct.pack("<I", len(body)) + body


def costly_files():
    progressive, plain = small("JPEG", progressive=True), resized_jpeg(14400, 14400)
    last_scan, scan = progressive[progressive.rindex(b"\xff\xda") : -2], plain.index(b"\xff\xda")
    one_component = b"\xff\xda\0\x08\1\1\0\0\x3f\0"
    return {
        "progressive": (resized_jpeg(14400, 14400, progressive=True), "JPEG is 61 megapixels"),
        "all colour": (resized_jpeg(8000, 6000, progressive=True, subsampling=0), "is 34 mega"),
        "a scan a colour": (plain[:scan] + one_component + plain[scan + 14 :], "is 61 mega"),
        "many scans": (progressive[:-2] + 5000 * last_scan + b"\xff\xd9", "has 5010 scans"),
        "arithmetic": (plain.replace(b"\xff\xc0", b"\xff\xc9"), "arithmetic JPEG cannot be read"),
        "lossless": (resized_webp(7000, lossless=True), "transparent WebP is 25 megapixels"),
        "transparent": (resized_webp(7000, 0x10), "transparent WebP is 25 megapixels"),
        "animated": (resized_webp(4500, 0x02), "animated WebP is 18 megapixels"),
    }


@pytest.mark.parametrize("name", costly_files())
def test_a_small_file_that_is_costly_to_decode_is_refused_by_its_header(name):
    data, cause = costly_files()[name]
    with pytest.raises(PuzzleError, match=cause):
        parse(data)


def test_a_phones_largest_photos_pass_the_limits():
    assert check_file(resized_jpeg(16320, 12240)).width == 16320
    assert check_file(resized_jpeg(8160, 6144, progressive=True)).width == 8160
    assert check_file(resized_jpeg(6000, 4000, progressive=True, subsampling=0)).width == 6000
    assert check_file(resized_webp(7000)).width == 7000


@measures_memory
def test_a_png_whose_notes_inflate_is_read_without_them():
    note = png_chunk(b"zTXt", b"note\0\0" + zlib.compress(b"x" * 7_000_000))
    data = small("PNG")
    code = (
        "import sys; from ricochet_solver.photo import read_photo\n"
        "print(read_photo(sys.stdin.buffer.read()).size)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", code], input=data[:33] + 60 * note + data[33:]
    )
    size, kibibytes = output.splitlines()
    assert (size, int(kibibytes) < 300 << 10) == (b"(16, 16)", True)


def test_an_endless_picture_is_not_read_to_its_end():
    file = io.BytesIO(b"\xff\xd8\xff" + bytes(MAX_PHOTO_BYTES + (4 << 20)))
    with pytest.raises(PuzzleError, match="larger than the limit of 64 MiB"):
        next(load(file))
    assert file.read(1)


def test_a_named_format_is_held_to():
    with pytest.raises(PuzzleError, match="not a JPEG, PNG or WebP"):
        parse(SAMPLE.encode(), format="photo")
    with pytest.raises(PuzzleError, match="binary mode"):
        parse(SAMPLE, format="photo")
    with pytest.raises(PuzzleError, match="this is an image"):
        parse(picture(), format="json")


@pytest.mark.parametrize("title", ["RIFF raff", "BMW's puzzle"])
def test_a_title_that_starts_like_a_picture_is_text(title):
    assert parse(f"{title}\n{SAMPLE}".encode()) == parse(SAMPLE)


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    data = picture()
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(PuzzleError, match=r"pip install 'ricochet-solver\[photo\]'$"):
        parse(data)


def test_looking_at_text_imports_neither_opencv_nor_numpy():
    code = "import sys, ricochet_solver as r; r.parse(b'1X.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"cv2", "numpy"}.isdisjoint(modules)
