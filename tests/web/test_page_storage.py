"""What the browser keeps: nothing that a person entered is lost."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from site_support import local_only
from web_support import (
    GAME,
    IN_LINE,
    SHORT,
    begin,
    eventually,
    released_storage,
    sees_score,
    serving,
    win_the_red_square,
)

from ricochet_solver import Puzzle
from ricochet_solver.web.links import write_link

STORED = (Path(__file__).parent / "stored-v1.json").read_text(encoding="utf-8")


def store(person, text):
    person.has_stored({"ricochet": text})
    person.opens()


def test_what_version_1_stored_is_taken_up(person):
    store(person, STORED)
    person.sees("Ada, show your 3 moves")
    person.sees("1 of 3")
    sees_score(person, "Ben", 2)
    assert person.puzzle() == SHORT.replace(rule="plain")
    person.presses("Play")
    person.sees("It takes 2 more moves, by red.")
    person.presses("Redo")
    person.sees("2 moves")
    person.presses("Solve")
    person.sees_robot("red", (11, 5))
    person.presses("Game night", "Take back")
    person.sees("The first bid starts the minute")
    assert person.puzzle() == GAME.replace(rule="plain")


def test_a_game_of_release_1_1_keeps_its_rule_and_the_next_deal_has_the_rulebooks(person):
    person.has_stored(released_storage("game"))
    person.opens()
    assert (person.puzzle(), person.puzzle().meta) == (IN_LINE, {"note": "from the kitchen table"})
    person.sees("It takes 1 more move.")
    person.presses("Redo")
    person.reloads()
    person.keys("g", "ArrowRight")
    person.sees("Solved in 4 moves. That is 3 more than the best, which has 1.")
    person.presses(re.compile("Easy"))
    person.sees("Must turn")


def test_a_game_night_of_release_1_1_goes_on_under_its_rule_until_a_new_game(person):
    person.has_stored(released_storage("night"))
    person.opens()
    person.sees("Ada, show your 2 moves.")
    person.sees("bid 4")
    sees_score(person, "Ben", 1)
    person.keys("g", "ArrowRight")
    person.sees("Ada wins the green circle in 2 moves.")
    expect(person.page.get_by_label("Play all the chips")).to_be_checked()
    person.presses("Draw a chip")
    assert person.puzzle().rule == "plain"
    person.presses("New game")
    person.sees("Must turn")
    person.presses("Take back")
    person.sees("Round 2")
    assert person.puzzle().rule == "plain"


@local_only("the local server")
def test_the_commands_rule_is_that_of_new_games_until_the_next_command(person):
    with serving(rule="plain") as first:
        person.opens(url=first.url)
        dealt = person.puzzle()
        person.presses(re.compile("Easy"))
        eventually(lambda: person.puzzle() != dealt)
        assert (dealt.rule, person.puzzle().rule) == ("plain", "plain")
    with serving(port=first.port):
        person.reloads()
        person.presses(re.compile("Easy"))
        person.sees("Must turn")


def test_storage_that_is_damaged_or_of_a_later_release_does_not_stop_the_page(person):
    store(person, "{")
    store(person, json.dumps({**json.loads(STORED), "night": 5, "trail": {"moves": [["x", "up"]]}}))
    person.sees("Who is playing?")
    later = json.dumps({"version": 3})
    store(person, later)
    person.sees("A later release stored a game here")
    assert person.page.evaluate("localStorage.ricochet") == later


@local_only("the local server")
def test_a_reload_keeps_the_game_a_new_command_replaces_it_and_a_lost_server_is_named(person):
    with serving(GAME) as first:
        person.opens(url=first.url)
        assert person.puzzle() == GAME
        person.presses("Turn the board left")
        turned = person.puzzle()
        person.reloads()
        assert person.puzzle() == turned
    person.presses("Move up", "How many moves?")
    person.sees(re.compile("The solver does not answer. Start it again"))
    assert all("ERR_CONNECTION" in error for error in person.errors)
    person.errors.clear()
    with serving(SHORT, port=first.port):
        person.reloads()
        assert person.puzzle() == SHORT


def test_a_second_tab_does_not_take_the_first_ones_game(person):
    person.opens(SHORT)
    person.presses("Move down")
    other = person.in_a_new_tab()
    other.opens(GAME)
    assert other.puzzle() == GAME
    person.reloads()
    person.sees("Get red to the square")
    person.sees("1 move")


@local_only("the local server")
def test_the_secret_link_lets_a_browser_in_and_leaves_the_address_bar(person):
    with serving(SHORT, token="sesame") as server:
        person.opens(url=f"{server.url}?token=sesame")
        assert person.page.url == server.url
        person.reloads()
        person.presses("How many moves?")
        person.sees("It takes 3 moves")


def test_every_step_of_a_game_night_of_release_1_1_can_still_be_taken_back(person):
    items = released_storage("night")
    person.has_stored(items)
    person.opens()
    old = json.loads(items["ricochet"])
    assert person.stored()["recent"] == old["recent"]
    for step in reversed(old["earlierNights"]):
        person.button("Take back").press("Enter")
        person.puzzle()
        night = person.stored()["night"]
        night["deadline"] = night["deadline"] and step["night"]["deadline"]  # It starts again.
        assert {key: night[key] for key in step["night"]} == step["night"]


@local_only("the local server's requests")
@pytest.mark.parametrize("failing", ["given", "catalogue", "position", "open"])
def test_a_request_that_fails_while_the_page_loads_costs_nothing(person, failing):
    begin(person, "Ada", "Ben")
    win_the_red_square(person, "Ada")
    stored, linked = person.stored(), f"#{write_link(IN_LINE)}"
    person.opens_blank()
    with person.losing(failing):
        person.page.goto(person.url + linked)
        person.sees("The solver does not answer")
        assert (person.stored(), person.page.url) == (stored, person.url + linked)
    person.reloads() if failing != "given" else person.sees("Get green")  # It tries again itself.
    assert person.puzzle() == IN_LINE
    person.does_not_see("does not answer")
    person.presses("Game night", "Back to the game's board")
    person.sees("Ada wins the red square")


def test_a_stored_position_that_does_not_open_goes_only_by_choice(person):
    damaged = json.dumps({**json.loads(STORED), "link": "v1-eJw"})
    person.has_stored({"ricochet": damaged})
    person.page.goto(person.url)
    person.sees("This link is damaged")
    assert person.page.evaluate("localStorage.ricochet") == damaged
    person.presses("Start on a new puzzle")
    sees_score(person, "Ben", 2)


def test_a_link_that_does_not_open_stays_in_the_address_until_the_next_puzzle(person):
    person.opens(SHORT)
    person.page.goto(f"{person.url}#v1-eJw")
    person.sees("This link is damaged")
    assert person.page.url.endswith("#v1-eJw")
    person.keys("]")
    expect(person.page).to_have_url(person.url)


def test_an_older_tab_leaves_a_newer_ones_game_whole(person):
    person.opens(IN_LINE)
    newer = person.in_a_new_tab()
    begin(newer, "Ada", "Ben")
    win_the_red_square(newer, "Ada")
    newer.presses("Play", "Move down")
    newer.page.close()
    person.presses("Settings", "Dark", "Close")
    assert person.puzzle() == SHORT
    person.presses("Move up")
    assert person.puzzle() == IN_LINE
    person.presses("Open", re.compile("red square 1 move"))
    person.sees_robot("red", (15, 8))
    person.presses("Game night")
    person.sees("Ada wins the red square")


def test_a_new_tab_opens_on_each_puzzle_that_is_dealt_beside_a_game_night(person):
    begin(person, "Ada")
    for _ in range(2):
        person.presses("Play", re.compile("Easy"))
        eventually(lambda: person.puzzle() != GAME)
        person.presses("Game night", "Back to the game's board", "Play", "Back to the last puzzle")
        assert person.puzzle() != GAME
        person.presses("Game night", "Back to the game's board")
        assert person.puzzle() == GAME


def test_a_new_puzzle_leaves_the_moves_with_the_last_one(person):
    person.opens(SHORT)
    person.keys("ArrowDown", "ArrowLeft", "N")
    person.sees("The last puzzle is kept, with your 2 moves.")
    person.presses("Go back")
    person.sees_robot("red", (15, 5))
    person.presses(re.compile("Easy"))
    person.sees("The last puzzle is kept")
    person.reloads()
    person.presses("Back to the last puzzle")
    person.sees_robot("red", (15, 5))
    person.presses("Move up")
    person.sees("Solved in 3 moves")


def test_tiles_replace_a_built_board_only_by_a_step_that_can_be_undone(person):
    built = Puzzle(5, 5, {"red": (0, 0)}, (2, 2), "red", walls=[(2, 2, "down")])
    person.opens(built)
    person.presses("Board")
    expect(person.button(re.compile("^1A has"))).to_have_count(0)
    person.presses("Replace it with tiles", re.compile("^2B has"))
    laid = person.puzzle()
    person.reloads()
    person.keys("Control+z", "Control+Z")
    assert person.puzzle() == built
    person.keys("Control+Shift+Z", "Control+y")
    assert person.puzzle() == laid


def test_where_storage_runs_short_old_steps_go_and_the_game_stays(person):
    begin(person, "Ada", "Ben")
    person.keys(*"]" * 16)
    person.puzzle()
    person.page.evaluate(
        """for (let size = 1 << 23, i = 0; size; ) {
          try { localStorage[i] = "x".repeat(size); i += 1 } catch { size >>= 1 }
        }"""
    )
    win_the_red_square(person, "Ada")
    person.does_not_see("will not store")
    person.reloads()
    sees_score(person, "Ada", 1)
