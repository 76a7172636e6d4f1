"""Playing and solving, in the browser."""

import re

from playwright.sync_api import expect
from site_support import MODE, local_only
from support import ENDLESS, boards
from web_support import GAME, SHORT, eventually, serving

from ricochet_solver import Puzzle, hint, parse, play, solutions, solve
from ricochet_solver.model.result import GAVE_UP, Result
from ricochet_solver.solve import Problem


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


@local_only("a search that is made to give up")
def test_the_best_of_a_search_that_gave_up_is_offered_as_not_proven(person, monkeypatch):
    found = Result(SHORT, GAVE_UP, 2, solve(SHORT).moves, "python", 10**6, 0)

    def solve_until_stopped(problem, options):
        eventually(lambda: options.watch.is_cancelled)
        return found

    monkeypatch.setattr(Problem, "solve", solve_until_stopped)
    person.opens(SHORT)
    person.presses("How many moves?", "Stop")
    person.sees("It can be done in 3 moves. Not proven shortest: the best has at least 2 moves.")
    person.keys("h")
    person.sees("by red. Not proven")
    person.keys("h", "h", "ArrowDown")
    person.sees("It can be done in 2 more moves, by red. Not proven shortest.")
    person.presses("Solve", "Show the solution", "Stop", "To the end")
    person.reloads()
    person.sees("Found: 3 moves")
    person.sees("Not proven shortest")
    person.does_not_see("distinct")
    person.sees_robot("red", SHORT.target)


@local_only("the local server's replies")
def test_the_solution_on_show_stays_when_the_list_of_kinds_comes(person, monkeypatch):
    monkeypatch.setattr("ricochet_solver.web.api._FEW_STATES", 0)
    person.opens(GAME)
    person.presses("Solve")
    person.keys("Space")
    person.sees("4 distinct solutions")
    first = [list(move[:2]) for move in solve(GAME).moves]
    assert first != [list(move[:2]) for move in solve(GAME, simplest=True).moves]
    assert person.stored()["attempts"][0]["solution"]["moves"] == first
    expect(person.page.locator(".choices [aria-pressed=true]")).to_have_count(1)
    person.presses("Next move")
    person.keys("Space")
    expect(person.button("Pause")).to_be_visible()


@local_only("the local server")
def test_a_server_that_ends_is_named_until_it_is_back(person):
    with serving(ENDLESS) as first:
        person.opens(url=first.url)
        person.presses("How many moves?")
        person.sees("positions")
    person.sees("The solver does not answer")
    person.does_not_see(re.compile("memory|positions"))
    with serving(port=first.port):
        person.presses("Share")
        person.does_not_see("does not answer")
