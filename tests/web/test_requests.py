"""The function from request to reply, and links."""

import base64
import json
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from support import CASES, ENDLESS, SAMPLE, variants
from web_support import GAME, IN_LINE, RELEASED, SHORT

from ricochet_solver import Puzzle, PuzzleError, dumps, generate, load, parse
from ricochet_solver.engines.options import Options
from ricochet_solver.formats import written_formats
from ricochet_solver.generator.attempts import Attempt
from ricochet_solver.web import api
from ricochet_solver.web.links import read_link, write_link

ANSWERS = sorted(set((CASES / "released" / "1.0.0").glob("*.answers")))


def ask(name, timeout=None, **request):
    return json.loads(json.dumps(api.answer({"ask": name, **request}, Options(timeout))))


def link_of(text):
    return "v1-" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def opened(**source):
    reply = ask("open", **source)
    return [read_link(entry["link"]) for entry in reply["puzzles"]], (
        reply["note"] or reply["puzzles"][0]["note"]
    )


def test_a_deal_spends_nothing_on_labels_that_the_page_drops(monkeypatch):
    monkeypatch.delattr(Attempt, "_label_solutions")
    reply = ask("deal", least=3, most=4, robots=4, rule="plain", rebound=True, sides="AB")
    assert len(ask("solve", link=reply["link"])["moves"]) in (3, 4)


def test_links_of_version_1_open():
    tiles = (
        "http://127.0.0.1:7426/#v1-eJwdjs0KhDAMhF8l5NoerP1B9mbxLcSDP0GEaqHbZVnEd9-mlwkz85Hkxms-CV-A"
        "ptVWmEYMXT84671wGiVgPgK9Sz-i8ux1z2qqth6nMlJcYmbmxkQbs0pL6LjaE9FVk0aC0hwt4cP3RifBsv9RCPFbGV"
        "UYNT18dU47ZX6rbIT1SGsgfP5YeSyY"
    )
    rules = read_link(
        "v1-eJw9UNsOgyAM_RXSZ5J528P2KXM8gHZKhpIhZA_Gf1-LuqQhnJ5LCyvMekK4C3j4ZyoKNCAFfG0fR2pe6T6iHcZ"
        "IoCFgnO_eC4G2raSolGKxdm5vlVJQQciGzPVWD37WB19LQQUXHlHugqjDgJHpFSqxfJIOvE1bSNGojcO88Sd_EIXKf"
        "gI1g-0fk1UdOvdPOAP4gRWwknbxWXcG7GOcnSyrbuxILv9ITGHmVQMan-aeWi9yI3UmjDqH8Flu2w8xTFmW"
    )
    assert opened(text=tiles) == ([GAME.replace(rule="plain")], None)
    assert (rules.name, rules.meta, rules.board.targets) == ("Zoë", {"a": 1}, {"2 square": (0, 4)})
    assert rules == Puzzle(
        *(5, 4, {"2": (0, 0), "1": (3, 0)}, (0, 4), "2"),
        blocks=[(2, 2)],
        walls=[(1, 1, "right")],
        diagonals=[(3, 3, "/", "1")],
        limit=9,
        rule="turn",
        rebound=False,
        also={"1": (3, 4)},
    )


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (write_link(GAME)[:-9], "cut short"),
        ("v1-A", "damaged"),
        (link_of("[" * 100_000), "damaged"),
        (link_of("[]"), "damaged"),
        (
            link_of(dumps(GAME)[:-1] + ', "meta": [' + "[]," * 5_000_000 + "0]}"),
            "inflates to over 2",
        ),
        ("v2-abc", "later release"),
    ],
    ids=["cut", "tiny", "deep", "list", "inflating", "later"],
)
def test_a_bad_link_is_refused_by_its_cause(link, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_link(link.rstrip("="))


@pytest.mark.parametrize(
    "message",
    [
        "{url}.",
        "({url})",
        "<{url}>,",
        "[try it]({url})",
        "Beat 10 moves: {url} is hard, I think",
        "see https://example.org/v2-example/#{link} and reply",
        "the puzzle is {link}!",
        "{wrapped}",
        "On Friday Ada wrote:\n> {quoted}\n> Good luck",
        "{escaped}",
    ],
)
def test_a_link_opens_as_messages_bring_it(message):
    for name in ("a", "ab", "abc", "abcd"):  # The links end at each place in a group of base64.
        link = write_link(GAME.replace(name=name))
        url = f"http://127.0.0.1:7426/#{link}"
        lines = [url[at : at + 25] for at in range(0, len(url), 25)]
        wraps = {"wrapped": "\r\n", "quoted": "\n> ", "escaped": "%20"}
        text = message.format(url=url, link=link, **{k: v.join(lines) for k, v in wraps.items()})
        assert opened(text=text) == ([GAME.replace(name=name)], None)


def test_a_puzzle_that_quotes_a_link_opens_as_itself():
    quoting = SHORT.replace(meta={"from": f"https://example.org/#{write_link(GAME)}"})
    assert opened(text=dumps(quoting)) == ([quoting], None)


def test_every_link_of_release_1_1_opens_with_its_length():
    rows = [*map(json.loads, (RELEASED / "links.jsonl").read_text().splitlines())]
    assert rows
    for row in rows:
        (found,) = ask("open", text=row["link"])["puzzles"]
        assert len(ask("solve", link=found["link"])["moves"]) == row["length"]


@pytest.mark.parametrize("rule", ["plain", "turn"])
def test_a_link_on_tiles_keeps_its_rule(rule):
    position = ask("position", link=write_link(IN_LINE.replace(rule=rule)))
    assert read_link(position["link"]).rule == rule


def test_the_largest_board_and_a_long_note_have_links_that_open():
    cells = [divmod(i, 128) for i in range(128 * 128)]
    walls = [(*cell, side) for cell in cells for side in ("down", "right")]
    largest = ENDLESS.replace(walls=walls, diagonals=[(*cell, "\\", "yellow") for cell in cells])
    assert read_link(link_of(dumps(largest)).rstrip("=")) == largest
    assert len(read_link(write_link(GAME.replace(meta="x" * 3_000_000))).meta) == 3_000_000


@settings(max_examples=settings().max_examples // 3)
@given(variants())
def test_a_puzzle_comes_back_from_the_page_as_it_went(puzzle):
    position = ask("position", link=write_link(puzzle))
    assert ask("edit", position=position) == position
    assert read_link(position["link"]) == puzzle


def test_the_users_meta_outlasts_an_edit_and_the_generators_labels_do_not():
    level = next(generate(length=2, seed=1, jobs=1))
    own = {"solution": "see page 4", "n": 2**70}
    position = ask("position", link=write_link(level.replace(meta=level.meta | own)))
    assert read_link(position["link"]).meta == own
    assert read_link(ask("edit", position=position | {"limit": 9})["link"]).meta == own


@pytest.mark.parametrize("answers", ANSWERS, ids=lambda path: path.stem)
def test_a_file_opens_as_the_library_reads_it(answers):
    (path,) = set(answers.parent.glob(f"{answers.stem}.*")) - {answers}
    assert opened(file=base64.b64encode(path.read_bytes()).decode()) == (list(load(path)), None)


@pytest.mark.parametrize("format", written_formats())
def test_an_export_is_the_librarys_text_or_its_refusal(format):
    position = ask("edit", position=ask("position", link=write_link(GAME)))
    reply = ask("export", link=position["link"], format=format)
    if "error" in reply:
        assert "--" not in reply["error"]
        with pytest.raises(PuzzleError, match=reply["error"].partition(";")[0]):
            dumps(GAME, format)
    else:
        assert opened(text=reply["text"]) == ([parse(dumps(GAME, format))], None)


def test_a_plain_puzzle_has_no_game_id_where_that_would_change_its_answer():
    link = write_link(IN_LINE)
    assert ask("position", link=link)["id"] is None
    assert ask("export", link=link, format="id") == {
        "error": "the id format cannot hold the plain rule; json can"
    }
    assert ask("position", link=write_link(GAME.replace(rule="plain")))["id"] == GAME.name


def test_opening_keeps_what_it_has_read_and_says_what_it_left():
    puzzles, note = opened(text=f"{dumps(GAME)}\n{{")
    assert (puzzles, note.startswith("line 2")) == ([GAME], True)
    puzzles, note = opened(text=f"{SAMPLE}\n" * 101)
    assert (len(puzzles), "first 100" in note) == (100, True)


def test_a_bare_board_gets_pieces_but_a_misplaced_robot_is_not_mended():
    (puzzle,), note = opened(text='{"tiles": ["1A", "2A", "3A", "4A"]}')
    assert (len(puzzle.robots), puzzle.target, "placed 'red'" in note) == (4, (1, 4), True)
    text = '{"width": 2, "height": 2, "robots": {"red": [5, 5]}}'
    assert "off the board" in ask("open", text=text)["error"]


@pytest.mark.parametrize(
    ("text", "robots", "target"),
    [
        ("X...\n..W.\n....", 4, (0, 0)),
        ("..X", 2, (0, 2)),
        ("+-+-+-+\n|X    |\n+ +-+ +\n|     |\n+-+-+-+", 4, (0, 0)),
    ],
)
def test_a_marked_target_without_robots_is_kept_and_given_to_one(text, robots, target):
    (puzzle,), note = opened(text=text, format="picture" if "+" in text else "grid")
    assert (len(puzzle.robots), puzzle.target, puzzle.lead) == (robots, target, "red")
    assert target not in puzzle.robots.values()
    assert "gave the target to 'red'" in note


def test_text_that_names_a_file_does_not_open_it():
    assert "error" in ask("open", text=str(CASES / "contest" / "traps.txt"))


def test_a_search_goes_on_from_the_moves_with_what_the_rules_remember():
    room = Puzzle(3, 3, {"red": (0, 0)}, (0, 0), "red", rebound=False)
    for limit, length in (None, 3), (3, None), (0, None):
        reply = ask("solve", link=write_link(room.replace(limit=limit)), moves=[["red", "right"]])
        assert (reply["moves"] and len(reply["moves"])) == length


def test_a_budget_that_runs_out_is_never_a_verdict():
    link = write_link(ENDLESS)
    assert ask("solve", timeout=0, link=link)["status"] == "gave_up"
    assert ask("solutions", timeout=0, link=link) == {"solutions": [], "whole": False}


def test_a_long_list_of_solutions_says_that_it_is_cut(monkeypatch):
    monkeypatch.setattr(api, "MOST_SOLUTIONS", 3)
    reply = ask("solutions", link=write_link(GAME))
    assert (len(reply["solutions"]), reply["whole"]) == (3, False)
    assert ask("solutions", link=write_link(parse("1 3 1 10 1X.")))["whole"]


@pytest.mark.parametrize(
    "request_",
    [
        {"name": "nothing"},
        {"name": "position", "link": 5},
        {"name": "edit", "position": []},
        {"name": "open", "file": "a"},
        {"name": "photo", "file": ""},
        {"name": "export", "link": write_link(SHORT), "format": "photo"},
        {"name": "judge", "link": write_link(SHORT), "moves": [["red", "up"]]},
        {"name": "solve", "link": write_link(SHORT), "moves": [["nobody", "up"]]},
        {
            "name": "solve",
            "link": write_link(SHORT),
            "moves": [["red", "up"], ["red", "down"]] * 1001,
        },
    ],
    ids=lambda request: request["name"],
)
def test_a_bad_request_gets_one_line(request_):
    (message,) = ask(**request_).values()
    assert message.isprintable()


def test_answering_needs_nothing_that_the_static_site_lacks():
    code = """
import json, sys, threading
sys.modules.update(dict.fromkeys(["numpy", "starlette", "uvicorn", "tqdm"]))
threading.Thread.start = None
from ricochet_solver.web.api import answer_in_worker
def ask(name, **request):
    reply = json.loads(answer_in_worker(json.dumps({"ask": name, **request}), 1 << 28, print))
    assert "error" not in reply, reply
    return reply
link = ask("deal", least=3, most=4, robots=4, rule="turn", rebound=True, sides="AB")["link"]
for name in "position", "solve", "solutions", "export":
    ask(name, link=link, format="svg", simplest=True)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
