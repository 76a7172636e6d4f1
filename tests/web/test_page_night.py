"""A game night, and what the browser keeps."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect
from site_support import local_only
from web_support import GAME, SHORT, Person, serving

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


def test_a_round_has_bids_a_minute_a_checked_showing_and_a_winner(anyone):
    anyone.page.clock.install(time=0)
    begin(anyone, "Ada", "Ben", "Cy")
    anyone.finds_it_accessible()
    anyone.page.clock.pause_at(3600)
    anyone.taps((11, 5))  # the red square
    for name, moves in ("Cy", "5"), ("Ada", "3"), ("Cy", "3"), ("Ben", "2"), ("Ben", "4"):
        anyone.types(f"{name}'s bid", moves)
    anyone.sees("lowest 2")
    anyone.page.clock.fast_forward(45_000)
    anyone.reloads()
    anyone.sees("0:15")
    anyone.page.clock.fast_forward(15_000)
    anyone.page.clock.resume()
    anyone.sees("Ben, show your 2 moves.")
    anyone.finds_it_accessible()
    anyone.presses("Move down", "Move left")
    anyone.sees("Ben has used the 2 moves of the bid. Ada, show your 3 moves.")
    anyone.sees_robot("red", GAME.robots["red"])
    anyone.presses("Ada gives up", "Take back", "Move down", "Move left")
    anyone.reloads()
    anyone.presses("Move up")
    anyone.sees("Ada wins the red square in 3 moves.")
    sees_score(anyone, "Ada", 1)
    sees_score(anyone, "Cy", 0)
    expect(anyone.button("Red square")).to_have_count(0)
    anyone.presses("See the best")
    anyone.sees("Best: 3 moves")
    anyone.presses("Game night", "Draw a chip")
    anyone.sees("Round 2")
    assert anyone.puzzle().robots == {**GAME.robots, "red": (11, 5)}
    anyone.finds_it_accessible()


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
    blank = {"content_type": "text/html", "body": '<link rel="icon" href="icon.svg">'}
    person.page.route("**/blank", lambda route: route.fulfill(**blank))
    person.page.goto(f"{person.url}blank")
    person.page.evaluate("(text) => { sessionStorage.clear(); localStorage.ricochet = text }", text)
    person.opens()


def test_what_version_1_stored_is_taken_up(person):
    store(person, STORED)
    person.sees("Ada, show your 3 moves")
    person.sees("1 of 3")
    sees_score(person, "Ben", 2)
    assert person.puzzle() == SHORT
    person.presses("Play")
    person.sees("It takes 2 more moves, by red.")
    person.presses("Redo")
    person.sees("2 moves")
    person.presses("Solve")
    person.sees_robot("red", (11, 5))
    person.presses("Game night", "Take back")
    person.sees("The first bid starts the minute")
    assert person.puzzle() == GAME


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
