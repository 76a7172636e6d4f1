"""A game night."""

import pytest
from playwright.sync_api import expect
from web_support import GAME, SHORT, begin, eventually, sees_score, win_the_red_square

from ricochet_solver import Puzzle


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


@pytest.mark.parametrize(("players", "chips"), [(2, 8), (3, 6), (4, 5), (5, None)])
def test_the_rulebook_says_how_many_chips_win_unless_all_are_played(person, players, chips):
    begin(person, *"ABCDE"[:players])
    more = person.button("A chip more for A")
    more.evaluate("(it, n) => { while (n--) it.click() }", (chips or 16) - 1)
    person.does_not_see("wins the game")
    more.evaluate("(it) => it.click()")
    if chips:
        person.sees(f"A wins the game, with {chips} chips")
        expect(person.button("Draw a chip")).to_have_count(0)
        person.presses("Play all the chips")
    expect(person.button("Draw a chip")).to_be_visible()


def test_a_game_has_the_turn_rule_and_ends_with_its_last_chip(person):
    chips = {"red circle": (0, 2), "red square": (2, 0)}
    begin(person, "Ada", "Ben", on=Puzzle(3, 3, {"red": (2, 0)}, (0, 2), "red", targets=chips))
    person.sees("Must turn")
    for name, chip, keys in ("Ada", "Red circle", "Up Right"), ("Ben", "Red square", "Down Left"):
        person.presses(chip)
        person.types(f"{name}'s bid", "2")
        person.presses("End the bidding")
        person.keys(*(f"Arrow{way}" for way in keys.split()))
    person.sees("Ada and Ben share the game, with 1 chip")


def test_a_minute_without_a_bid_ends_the_round_and_the_chip_goes_back(person):
    person.page.clock.install(time=0)
    person.page.add_init_script(
        """window.locks = 0;
        WakeLock.prototype.request = async () => ({release: () => locks--, count: locks++});
        StorageManager.prototype.persist = async () => { window.isPersistent = true }"""
    )
    begin(person, "Ada", "Ben")
    person.presses("Red square", "Start the minute")
    assert person.page.evaluate("[locks, isPersistent]") == [1, True]
    person.page.clock.fast_forward(60_000)
    person.sees("Nobody wins the chip, so it is shuffled back.")
    person.sees("of 17 left")
    assert person.page.evaluate("locks") == 0
    person.page.evaluate("delete Navigator.prototype.wakeLock")  # as on plain HTTP
    person.presses("Red square")
    eventually(lambda: person.page.locator("video").evaluate("(it) => !it.paused"))


def test_take_back_leaves_players_and_corrections_and_can_be_undone(person):
    begin(person, "Ada", "Ben")
    win_the_red_square(person, "Ada")
    person.types("New player", "Cy")
    person.presses("A chip more for Ben", "Board")
    person.drags(GAME.robots["blue"], (1, 1))
    person.presses("Turn the board right", "Game night", "Take back")
    person.sees("Ada, show your 3 moves")
    for name, score in ("Ada", 0), ("Ben", 1), ("Cy", 0):
        sees_score(person, name, score)
    person.sees_robot("blue", (1, 14))
    person.sees_robot("red", (8, 2))
    person.reloads()
    person.presses("Redo what was taken back")
    sees_score(person, "Ada", 1)
    person.sees_robot("red", (5, 4))


def test_the_winners_moves_outlast_board_and_a_new_game(person):
    begin(person, "Ada", "Ben")
    win_the_red_square(person, "Ada")
    person.presses("Board")
    expect(person.button("Undo the last change")).to_be_disabled()
    person.drags(GAME.robots["blue"], (1, 1))
    person.sees_robot("blue", (1, 1))
    person.presses("Game night", "See the best")
    person.sees("Best: 3 moves")
    assert person.puzzle() == SHORT
    person.presses("Game night")
    person.sees_robot("blue", (1, 1))
    person.presses("Board", "Undo the last change")
    person.sees_robot("blue", GAME.robots["blue"])
    person.sees_robot("red", SHORT.target)
    person.presses("Game night", "New game")
    person.sees("Who is playing?")
    person.sees_robot("red", SHORT.target)
    person.presses("Remove Ada", "Take back")
    sees_score(person, "Ada", 1)


def test_the_chip_in_play_is_always_the_target_on_the_board(person):
    begin(person, "Ada", "Ben")
    person.presses("Red circle")
    person.types("Ben's bid", "9")
    person.presses("Board", "Target", "Red square", "Back to the game")
    person.sees("The target has changed, so the round starts again.")
    person.does_not_see("lowest")
    person.opens(SHORT.replace(target=(0, 0)))
    person.sees("Get red to the star")
    person.presses("Game night", "Back to the game's board")
    win_the_red_square(person, "Ada", is_drawn=True)
    person.presses("Red circle", "Board", "Target", "Red square")  # That is no chip any more.
    person.presses("Back to the game")
    person.sees("the round is called off")
    person.sees("of 16 left")
