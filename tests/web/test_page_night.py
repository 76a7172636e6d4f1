"""A game night, and what the browser keeps."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect
from site_support import local_only
from web_support import GAME, IN_LINE, SHORT, Person, eventually, released_storage, serving

from ricochet_solver import solve

STORED = (Path(__file__).parent / "stored-v1.json").read_text(encoding="utf-8")


def begin(person, *players):
    person.opens(GAME)
    person.presses("Game night")
    for name in players:
        person.types("New player", name)
    person.presses("Start the game")


def sees_score(person, name, score):
    player = person.page.get_by_role("listitem").filter(has_text=name)
    expect(player).to_contain_text(f"{score} chip")


def test_a_round_has_bids_a_minute_a_checked_showing_and_a_winner(on_phone):
    on_phone.page.clock.install(time=0)
    begin(on_phone, "Ada", "Ben", "Cy")
    on_phone.finds_it_accessible()
    on_phone.page.clock.pause_at(3600)
    on_phone.taps((11, 5))  # the red square
    for name, moves in ("Cy", "5"), ("Ada", "3"), ("Cy", "3"), ("Ben", "2"), ("Ben", "4"):
        on_phone.types(f"{name}'s bid", moves)
    on_phone.sees("lowest 2")
    on_phone.page.clock.fast_forward(45_000)
    on_phone.reloads()
    on_phone.sees("0:15")
    on_phone.page.clock.fast_forward(15_000)
    on_phone.page.clock.resume()
    on_phone.sees("Ben, show your 2 moves.")
    on_phone.finds_it_accessible()
    on_phone.presses("Move down", "Move left")
    on_phone.sees("Ben has used the 2 moves of the bid. Ada, show your 3 moves.")
    on_phone.sees_robot("red", GAME.robots["red"])
    on_phone.presses("Ada gives up", "Take back", "Move down", "Move left")
    on_phone.reloads()
    on_phone.presses("Move up")
    on_phone.sees("Ada wins the red square in 3 moves.")
    sees_score(on_phone, "Ada", 1)
    sees_score(on_phone, "Cy", 0)
    expect(on_phone.button("Red square")).to_have_count(0)
    on_phone.presses("See the best")
    on_phone.sees("Best: 3 moves")
    on_phone.presses("Game night", "Draw a chip")
    on_phone.sees("Round 2")
    assert on_phone.puzzle().robots == {**GAME.robots, "red": (11, 5)}
    on_phone.finds_it_accessible()


def test_every_chip_is_drawn_once_and_the_most_chips_win(person):
    begin(person, "Ada", "Ben")
    person.presses("Draw a chip")
    moves = solve(person.puzzle()).moves
    person.types("Ben's bid", "30")
    person.presses("End the bidding")
    person.moves(moves)
    drawn = [person.puzzle().target]
    for _ in range(16):
        person.button("Draw a chip").press("Enter")
        drawn.append(person.puzzle().target)
        person.button("Skip the chip").press("Enter")
    assert sorted(drawn) == sorted(GAME.board.targets.values())
    person.sees("Ben wins the game, with 1 chip")
    person.presses("A chip more for Ada")
    person.sees("Ada and Ben share the game")
    person.presses("Play the unclaimed chips again")
    person.sees("of 16 left")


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
    later = json.dumps({"version": 2})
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
    other = Person(person.page.context.new_page(), person.url, is_phone=False)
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
