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
    person.page.evaluate("document.getAnimations().forEach((it) => it.finish())")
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


def test_hints_come_a_level_at_a_time_from_where_the_player_is(anyone):
    told = hint(GAME, level=4, after="yellow up")
    anyone.opens(GAME)
    anyone.presses("Yellow", "Move up", "How many moves?")
    anyone.sees(f"It takes {told.length} more moves.")
    anyone.presses("Which robots?")
    anyone.sees(f"by {' and '.join(told.robots)}.")
    anyone.does_not_see("next.")
    anyone.presses("The next move?")
    anyone.sees(f"{told.moves[0].robot.title()} goes {told.moves[0].direction} next.")
    anyone.presses("All the moves?")
    expect(anyone.page.locator(".path .line")).to_have_count(told.length)
    anyone.moves(told.moves[:1])
    anyone.sees(f"It takes {told.length - 1} more moves")


def test_it_opens_on_a_puzzle_and_deals_by_difficulty_under_the_rules_in_force(person):
    person.opens()
    assert 4 <= solve(person.puzzle()).length <= 6
    strict = GAME.replace(rule="turn", rebound=False)
    person.opens(strict)
    person.sees("Must turn · No rebounds")
    person.presses(re.compile("Hard"))
    eventually(lambda: person.puzzle() != strict)
    dealt = person.puzzle()
    assert (dealt.rule, dealt.rebound, dealt.meta) == ("turn", False, None)
    assert 9 <= solve(dealt).length <= 12


def test_a_solution_is_hidden_until_asked_for_and_then_stepped_through(anyone):
    kinds = [result.moves for result in solutions(GAME, distinct=True)]
    anyone.opens(GAME)
    anyone.presses("Solve")
    anyone.sees("hidden until you ask")
    anyone.does_not_see("10 moves")
    anyone.presses("Show the solution")
    anyone.sees("Best: 10 moves")
    anyone.sees("4 distinct solutions, simplest first")
    expect(anyone.button(re.compile("^1 2 robots.* by red and blue"))).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(anyone.page.locator(".path .line")).to_have_count(10)
    anyone.finds_it_accessible()
    anyone.presses(
        re.compile("^3 3 robots"), "Next move", "Next move", "Next move", "Previous move"
    )
    anyone.reloads()
    for name, cell in play(GAME, kinds[2][:2]).robots.items():
        anyone.sees_robot(name, cell)
    anyone.presses(re.compile("^8 [a-z]"), "Animate")
    anyone.sees_robot("red", GAME.target)
    anyone.presses("Next round, from where this ends")
    assert anyone.puzzle().robots == play(GAME, kinds[2]).robots
    anyone.sees("hidden until you ask")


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
    eventually(lambda: not server.work.watches)
    person.presses("Show the solution")
    person.sees("positions")
    assert server.work.watches
    person.page.close()
    eventually(lambda: not server.work.watches)


def test_giving_up_is_not_shown_as_no_solution(person, monkeypatch):
    person.opens(parse("1 3 1 10 1X."))
    person.presses("Solve", "Show the solution")
    person.sees("This puzzle has no solution within the limit of 10 moves.")
    monkeypatch.setattr("ricochet_solver.web.work.MOST_SECONDS", 0.05)  # the site: its memory
    person.opens(ENDLESS)
    person.presses("How many moves?")
    person.sees("The search ran out of time or memory. There may still be a solution")
    person.does_not_see("no solution")
