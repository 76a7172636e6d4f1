"""`ricochet draw -o FILE.html`: what the file holds. tests/web/test_pack_*.py play and print it."""

import json
import os
import re
import subprocess
import sys

import pytest
from support import ENDLESS, SAMPLE, boards, brute_force, ricochet

from ricochet_solver import PuzzleError, dumps, parse
from ricochet_solver.model.features import FEATURES, Feature, Supports
from ricochet_solver.web import pack, positions
from ricochet_solver.web.positions import describe

LEVEL = parse(SAMPLE)


def packed(folder, puzzles, *options):
    """The command's status and errors, and the file's levels."""
    text = puzzles if isinstance(puzzles, str) else "\n".join(map(dumps, puzzles))
    status, output, errors = ricochet("draw", "-o", "p.HTML", *options, stdin=text, cwd=folder)
    assert output == ""
    html = (folder / "p.HTML").read_text(encoding="ascii")
    return status, errors, json.loads(re.search('id="given">(.*?)</script>', html)[1])


def test_par_and_answers_are_searched_for_whatever_meta_says(tmp_path):
    lies = {"length": 1, "solution": [["red", "up"]], "note": "private"}
    small = [it for it in boards("variants") if it.width * it.height < 20 and len(it.robots) < 3]
    puzzles = [it.replace(meta=lies) for it in small[:40]]
    status, _, levels = packed(tmp_path, puzzles)
    assert status == 0
    assert "private" not in json.dumps(levels)
    assert {level["status"] for level in levels} == {"solved", "no_solution"}
    for puzzle, level in zip(puzzles, levels, strict=True):
        shortest = [[[*move[:2]] for move in moves] for moves in brute_force(puzzle)]
        assert level["moves"] in (shortest or [None])
        assert not shortest or level["bound"] == len(shortest[0])


def test_any_format_will_do_and_the_reading_options_apply(tmp_path):
    status, errors, levels = packed(tmp_path, f"{SAMPLE}\n1 3 1 10 1.X", "--limit", 5)
    assert [level["moves"] for level in levels] == [None, [["1", "right"]]]
    assert errors == "ricochet: <stdin>:1: level 1 has no solution, and the pack says so\n"
    assert status == 0


def test_giving_up_on_a_level_loses_no_other_and_is_not_called_unsolvable(tmp_path):
    status, errors, levels = packed(tmp_path, [LEVEL, ENDLESS], "--max-memory", "8M")
    assert (status, [level["status"] for level in levels]) == (3, ["solved", "gave_up"])
    assert "<stdin>:2: level 2 has no par" in errors


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (f"{SAMPLE}\n1 3 1 10 1..", [], "<stdin>:2: "),
        ("", [], "<stdin>"),
        (f"{SAMPLE}\n{SAMPLE}", ["--show"], "pick it with --case"),
        (SAMPLE, ["-o", "absent/old.html"], "absent/old.html: there is no such folder"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_the_older_pack(tmp_path, text, options, cause):
    (tmp_path / "old.html").write_text("older")
    status, _, errors = ricochet("draw", "-o", "old.html", *options, stdin=text, cwd=tmp_path)
    assert (status, errors.count("\n"), cause in errors) == (2, 1, True), errors
    assert (tmp_path / "old.html").read_text() == "older"


@pytest.mark.parametrize("options", [["--show"], ["--after", "1 right"]])
def test_arrows_make_a_drawing_whatever_the_file_is_called(tmp_path, options):
    status, _, _ = ricochet("draw", "-o", "p.html", *options, stdin=SAMPLE, cwd=tmp_path)
    svg = ricochet("draw", "-o", "-", *options, stdin=SAMPLE)[1]
    assert (status, (tmp_path / "p.html").read_text(encoding="utf-8")) == (0, svg)


def test_a_rule_that_the_page_has_not_learnt_is_refused_by_name(monkeypatch, tmp_path):
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    monkeypatch.setattr(positions, "_SUPPORTS", Supports(" ".join(positions._SUPPORTS.names)))
    status, _, errors = ricochet("draw", "-o", "p.html", stdin=SAMPLE, cwd=tmp_path)
    assert (status, errors) == (2, "ricochet: <stdin>:1: a pack does not take ice\n")
    with pytest.raises(PuzzleError, match="the page does not take ice"):
        describe(LEVEL)


OUTPUTS = pytest.mark.parametrize("options", [[], ["--show"]], ids=["pack", "show"])


@OUTPUTS
def test_a_drawing_is_not_written_over_its_input(tmp_path, options):
    (tmp_path / "p.html").write_text(SAMPLE)
    status, _, errors = ricochet("draw", "p.html", "-o", "./p.html", *options, cwd=tmp_path)
    assert (status, "is an input" in errors, (tmp_path / "p.html").read_text()) == (2, True, SAMPLE)


@OUTPUTS
def test_a_write_that_fails_names_the_file_and_leaves_the_older_one(tmp_path, options):
    resource = pytest.importorskip("resource")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    (tmp_path / "old.html").write_text("older")
    limited = {"preexec_fn": limit, "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}}
    status, _, errors = ricochet(
        "draw", "-o", "old.html", *options, stdin=SAMPLE, cwd=tmp_path, **limited
    )
    assert (status, errors) == (2, "ricochet: old.html: cannot be written: File too large\n")
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [("old.html", "older")]


def test_a_levels_key_changes_with_all_that_bears_on_play_and_nothing_else():
    changes = {"width": 6, "height": 5, "blocks": [], "walls": [(0, 0, "down")], "lead": None}
    changes |= {"diagonals": [(0, 3, "/", None)], "robots": {"1": (3, 3)}, "target": (0, 0)}
    changes |= {"also": {"2": (0, 0)}, "limit": None, "rule": "turn", "rebound": False}
    others = {pack.level_key(LEVEL.replace(**{key: value})) for key, value in changes.items()}
    assert len(others - {pack.level_key(LEVEL)}) == len(changes)
    turned = dict(reversed(LEVEL.robots.items()))
    same = LEVEL.replace(name="new", meta={"a": 1}, robots=turned, targets={"spot": (0, 0)})
    released = "81784507e99cf8c070645732"
    assert pack.level_key(same) == pack.level_key(LEVEL) == released


def test_a_pack_needs_no_server_library():
    script = "import sys, ricochet_solver.web.pack; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"starlette", "uvicorn", "numpy"}.isdisjoint(modules)
