"""Playing and solving, in the browser."""

import re

from playwright.sync_api import expect
from site_support import MODE, local_only
from support import ENDLESS, boards
from web_support import GAME, SHORT, eventually

from ricochet_solver import Puzzle, hint, parse, play, solutions, solve


def test_a_puzzle_is_played_by_tap_swipe_and_button(anyone):
    anyone.opens(SHORT)
    anyone.sees("Get red to the square")
    anyone.finds_it_accessible()
    anyone.taps((6, 5), (2, 5))  # blue, and then a cell on its way
    anyone.sees_robot("blue", (0, 5))
    anyone.presses("Undo")
    anyone.sees("0 moves")
    anyone.swipes((13, 8), "down")
    anyone.sees_robot("red", (15, 8))
    anyone.presses("Move down")
    anyone.sees("Red cannot move down: it is already against a wall.")
    anyone.taps((15, 6))
    anyone.sees("2 moves")
    anyone.presses("Reset")
    anyone.sees_robot("red", (13, 8))
    anyone.presses("Redo", "Redo", "Move up")
    anyone.sees("Solved in 3 moves. No solution is shorter!")
    anyone.finds_it_accessible()
    anyone.presses("Next target")
    after = anyone.puzzle()
    assert after.robots == {**SHORT.robots, "red": (11, 5)}
    assert after.target in set(SHORT.board.targets.values()) - {(11, 5)}


def test_the_keyboard_plays_and_a_longer_solution_is_compared_with_the_best(person):
    person.opens(SHORT)
    person.keys("y", "ArrowUp", "2", "ArrowDown", "Control+z", "Backspace", "Control+y")
    person.sees("1 move")
    person.reloads()
    person.moves(solve(SHORT).moves)
    person.sees("Solved in 4 moves. That is 1 more than the best, which has 3.")
    person.keys("Home")
    person.page.emulate_media(reduced_motion="no-preference")
    slides = person.button("Move right").evaluate(
        "async (it) => { await it.click(); return document.getAnimations().length }"
    )
    assert slides == 1


def test_the_page_says_why_a_move_or_a_finish_does_not_count(person):
    room = Puzzle(3, 3, {"red": (0, 0), "blue": (2, 0)}, (0, 2), "red")
    for changes, keys, reason in [
        ({"rule": "turn"}, "Right", "it has not turned on its way"),
        ({"also": {"blue": (2, 2)}}, "Right", "blue has to be on its own at the same time"),
        ({"limit": 2}, "Down Up Right", "on the target, but the limit is 2 moves"),
        ({"rebound": False}, "Down Up", "rebounds are not allowed"),
        ({"diagonals": [(0, 1, "/", None)]}, "Right", "it would end on the diagonal"),
    ]:
        person.opens(room.replace(**changes))
        eventually(lambda changes=changes: person.puzzle() == room.replace(**changes))
        person.keys(*(f"Arrow{way}" for way in keys.split()))
        person.sees(reason)
        person.does_not_see("Solved")


def test_hints_come_a_level_at_a_time_from_where_the_player_is(person):
    told = hint(GAME, level=4, after="yellow up")
    person.opens(GAME)
    person.presses("Yellow", "Move up", "How many moves?")
    person.sees(f"It takes {told.length} more moves.")
    person.presses("Which robots?")
    person.sees(f"by {' and '.join(told.robots)}.")
    person.does_not_see("next.")
    person.presses("The next move?")
    person.sees(f"{told.moves[0].robot.title()} goes {told.moves[0].direction} next.")
    person.presses("All the moves?")
    expect(person.page.locator(".path .line")).to_have_count(told.length)
    person.moves(told.moves[:1])
    person.sees(f"It takes {told.length - 1} more moves")


def test_deals_have_their_difficulty_and_the_turn_rule_until_the_player_drops_it(person):
    def deals(difficulty):
        before = person.puzzle()
        person.presses(re.compile(difficulty))
        eventually(lambda: person.puzzle() != before)
        return person.puzzle()

    person.opens()
    assert (person.puzzle().rule, 4 <= solve(person.puzzle()).length <= 6) == ("turn", True)
    person.opens(GAME.replace(rule="plain", rebound=False))
    dealt = deals("Hard")
    person.sees("Must turn · No rebounds")
    assert (dealt.rule, dealt.rebound, dealt.meta) == ("turn", False, None)
    assert 9 <= solve(dealt).length <= 12
    person.presses("Game night")
    person.page.get_by_label("The robot must turn").click()
    person.presses("Play")
    assert deals("Easy").rule == "plain"


def test_a_solution_is_hidden_until_asked_for_and_then_stepped_through(on_phone):
    kinds = [result.moves for result in solutions(GAME, distinct=True)]
    on_phone.opens(GAME)
    on_phone.presses("Solve")
    on_phone.sees("hidden until you ask")
    on_phone.does_not_see("10 moves")
    on_phone.presses("Show the solution")
    on_phone.sees("Best: 10 moves")
    on_phone.sees("4 distinct solutions, simplest first")
    expect(on_phone.button(re.compile("^1 2 robots.* by red and blue"))).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(on_phone.page.locator(".path .line")).to_have_count(10)
    on_phone.finds_it_accessible()
    on_phone.presses(
        re.compile("^3 3 robots"), "Next move", "Next move", "Next move", "Previous move"
    )
    on_phone.reloads()
    for name, cell in play(GAME, kinds[2][:2]).robots.items():
        on_phone.sees_robot(name, cell)
    on_phone.presses(re.compile("^8 [a-z]"), "Animate")
    on_phone.sees_robot("red", GAME.target)
    on_phone.presses("Next round, from where this ends")
    assert on_phone.puzzle().robots == play(GAME, kinds[2]).robots
    on_phone.sees("hidden until you ask")


def test_a_first_solution_is_shown_before_the_list_of_kinds(person):
    person.opens(boards("hard")[1])
    person.gets_no_reply_to("solutions")
    person.presses("Solve", "Show the solution")
    person.sees("Best: 25 moves")
    person.sees("Looking for the other solutions")


def test_a_long_search_shows_progress_and_can_be_stopped(person):
    person.opens(ENDLESS)
    if MODE:  # there it would soon run out of memory
        person.gets_no_reply_to("solve")
    person.presses("Solve", "Show the solution")
    person.sees(re.compile(r"at least \d+ moves · \S+ positions"))
    person.presses("Stop")
    person.sees(re.compile(r"Stopped. There may still be a solution, of \d+ moves or more"))
    person.presses("Turn the board right")
    assert person.puzzle().target == (64, 63)


@local_only("the local server's searches")
def test_a_search_ends_with_stop_or_with_its_tab(person, server):
    person.opens(ENDLESS)
    person.presses("Solve", "Show the solution")
    person.sees("positions")
    person.presses("Stop")
    eventually(lambda: not server.searches)
    person.presses("Show the solution")
    person.sees("positions")
    assert server.searches
    person.page.close()
    eventually(lambda: not server.searches)


def test_giving_up_is_not_shown_as_no_solution(person, monkeypatch):
    person.opens(parse("1 3 1 10 1X."))
    person.presses("Solve", "Show the solution")
    person.sees("This puzzle has no solution within the limit of 10 moves.")
    monkeypatch.setattr("ricochet_solver.web.server.MOST_SECONDS", 0.05)  # the site: its memory
    person.opens(ENDLESS)
    person.presses("How many moves?")
    person.sees("The search ran out of time or memory. There may still be a solution")
    person.does_not_see("no solution")
