"""A level pack, played and printed from a `file:` address."""

import json
import re

from playwright.sync_api import expect
from support import SAMPLE, boards, ricochet
from web_support import RELEASED, SHORT, released_storage

from ricochet_solver import Puzzle, load, parse, solve
from ricochet_solver.model.features import FEATURES
from ricochet_solver.model.result import GAVE_UP, Result
from ricochet_solver.model.round import Round
from ricochet_solver.web.pack import pack_html

CONTEST = parse(SAMPLE)
RECORD = "ricochet-level:81784507e99cf8c070645732"  # CONTEST's, as released
NAME = '</script><img src=x onerror="alert(1)"><!-- &amp; \u200dé'


def opens(person, path, *levels, at=""):
    """Each level is a puzzle, or its result."""
    results = [it if isinstance(it, Result) else solve(it, simplest=True) for it in levels]
    path.write_text(pack_html(results, NAME), encoding="utf-8")
    person.page.goto("about:blank")
    person.page.goto(path.as_uri() + at)


def plays(person, puzzle, moves=None):
    """By swipes on a phone, and else by keys."""
    for move in solve(puzzle).moves if moves is None else moves:
        if person.is_phone:
            person.swipes(move.start, move.direction)
        else:
            robot = person.page.locator(".robots button").nth([*puzzle.robots].index(move.robot))
            person.keys(robot.text_content().lower(), f"Arrow{move.direction.title()}")


def test_a_generated_pack_is_played_to_the_end_and_loads_nothing(on_phone, tmp_path):
    recipe = "--each --count 1 --length 3-6 --unique --max-robots 3 --seed 1"
    levels, path = tmp_path / "levels.jsonl", tmp_path / "pack.html"
    levels.write_text(ricochet("generate", *recipe.split())[1])
    assert ricochet("draw", levels, "-o", path) == (0, "", "")
    asked = []
    on_phone.page.on("request", lambda request: asked.append(request.url))
    on_phone.page.goto(path.as_uri())
    on_phone.sees("0 of 4 solved")
    on_phone.presses("Start with level 1")
    for number, puzzle in enumerate(load(levels), 1):
        on_phone.sees(f"Level {number}")
        on_phone.sees(f"Par {puzzle.meta['length']}")
        plays(on_phone, puzzle)
        on_phone.sees(f"Solved in {puzzle.meta['length']} moves: that is par!")
        on_phone.presses("Next level" if number < 4 else "Finish")
    on_phone.sees("Pack complete!")
    on_phone.page.reload()
    on_phone.sees("4 levels, of 3 to 6 moves · 4 at par")
    on_phone.finds_it_accessible()
    assert {url.partition("#")[0] for url in asked if url[:5] != "data:"} == {path.as_uri()}


def test_every_rule_binds_the_player(person, tmp_path):
    lax = [{"rule": "plain"}, {"also": None}, {"rebound": True}, {"diagonals": []}]
    stored = (it for it in boards("variants") if solve(it).length)  # each is used once
    pairs = [
        next(
            (it, it.replace(**change))
            for it in stored
            if 0 < (solve(it.replace(**change)).length or 0) < solve(it).length
        )
        for change in lax
    ]
    others = [boards("vortex")[0], next(it for it in boards("large") if solve(it).length)]
    others.append(next(it for it in boards("rules") if len(it.robots) == 8 and solve(it).length))
    others.append(CONTEST.replace(target=(3, 3), rule="turn"))
    puzzles = [*(it for it, _ in pairs), *others]
    assert all(any(map(feature.is_in, puzzles)) for feature in FEATURES.values())
    opens(person, tmp_path / "p.html", *puzzles, CONTEST.replace(limit=5), at="#1")
    for number, puzzle in enumerate(puzzles):
        if number < len(pairs):
            plays(person, pairs[number][1])
            person.does_not_see("Solved in")
            person.keys("Home")
        plays(person, puzzle)
        person.sees("that is par!")
        person.keys("]" if number else "Enter")
    plays(person, CONTEST)
    person.sees("but the limit is 5 moves")
    person.sees("This level has no solution within 5 moves.")
    person.keys("Escape")
    person.sees("Pack complete!")


def test_hints_tell_of_the_start_position_a_move_at_a_time(on_phone, tmp_path):
    opens(on_phone, tmp_path / "p.html", SHORT, at="#1")
    on_phone.presses("Which robots?")
    on_phone.sees("Par can be made with red.")
    expect(on_phone.page.locator("#board .line")).to_have_count(0)
    on_phone.presses("Move down", "The next move?")  # that move was right, so it needs no hint
    on_phone.sees("Move 2: red goes left.")
    expect(on_phone.page.locator("#board .line")).to_have_count(1)
    on_phone.presses("Move up")
    on_phone.reloads()
    on_phone.sees("Hints count from the start: take back 1 move")
    expect(on_phone.page.locator("#board .line")).to_have_count(0)
    on_phone.finds_it_accessible()
    on_phone.presses("Move down", "Move left", "Move up")
    on_phone.sees("Solved in 5 moves, 2 over par.")


def test_progress_follows_a_level_and_not_its_place_or_name(person, tmp_path):
    path = tmp_path / "p.html"
    opens(person, path, SHORT, CONTEST, at="#1")
    plays(person, SHORT)
    person.presses("Play again")
    person.keys("ArrowDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowUp")
    person.sees("2 over par")
    opens(person, path, SHORT.replace(limit=9), CONTEST, SHORT.replace(name="Third"))
    person.sees("1 of 3 solved")
    person.button(re.compile("Level 1")).focus()
    person.keys("ArrowRight", "ArrowRight")
    expect(person.button("Level 3 Third Par 3 solved in 3 moves")).to_be_focused()
    opens(person, path, CONTEST)
    person.page.on("dialog", lambda dialog: dialog.accept())
    person.presses("Forget my progress")
    opens(person, path, SHORT)
    person.sees("Pack complete!")
    person.presses("Forget my progress")
    person.page.reload()
    person.sees("0 of 1 solved")


def test_forgetting_leaves_another_packs_progress_and_can_be_undone(person, tmp_path):
    person.page.on("dialog", lambda dialog: dialog.accept())
    opens(person, tmp_path / "a.html", SHORT, at="#1")
    plays(person, SHORT)
    opens(person, tmp_path / "b.html", SHORT, CONTEST)
    person.sees("1 of 2 solved")
    person.presses("Forget my progress")
    opens(person, tmp_path / "a.html", SHORT)
    person.sees("Pack complete!")
    opens(person, tmp_path / "b.html", SHORT, CONTEST)
    person.sees("0 of 2 solved")
    person.presses("Bring it back")
    person.page.reload()
    person.sees("1 of 2 solved")


def test_a_level_of_32_robots_offers_the_best_of_a_search_that_gave_up(person, tmp_path):
    puzzle = Puzzle(32, 3, {str(n + 1): (0, n) for n in range(32)}, (2, 31), "32")
    played = Round(puzzle)
    for robot in "5", "32":
        played.move(robot, "down")
    found = Result(puzzle, GAVE_UP, 1, tuple(played.moves), "python", 0, 0)
    opens(person, tmp_path / "p.html", found, at="#1")
    person.sees("It can be done in 2 moves. Not proven shortest.")
    person.keys("H", "H")
    person.sees("Move 1: robot 5 goes down.")
    person.presses("Robot 5", "Move down", "Robot 32", "Move down")
    person.sees("Solved in 2 moves.")
    person.page.emulate_media(media="print")
    expect(person.page.locator(".answers article")).to_contain_text("Not proven shortest")
    expect(person.page.locator(".answers .path .line")).to_have_count(2)


def test_stored_records_are_read_as_released_and_never_believed_blindly(person, tmp_path):
    def stores(text):
        person.page.evaluate("(it) => localStorage.setItem(...it)", [RECORD, text])
        person.reloads()

    opens(person, tmp_path / "p.html", CONTEST, at="#1")
    best = [move[:2] for move in solve(CONTEST).moves]
    stores(json.dumps({"version": 1, "moves": [["1", "up"]], "best": best, "hints": 1}))
    person.sees_robot("robot 1", (2, 3))
    person.sees("best 6")
    person.sees("Par can be made with robot 1 and robot 2.")
    wrong = {"version": 1, "moves": [["1", "in"], None], "best": best[:2], "hints": "many"}
    later = json.dumps({"version": 2, "best": best})
    for text in ("{", "null", json.dumps(wrong), later):
        stores(text)
        person.does_not_see("best")
        person.keys("ArrowUp")
        person.sees_robot("robot 1", (2, 3))
    person.sees("A newer pack has stored")
    assert person.page.evaluate("(key) => localStorage[key]", RECORD) == later


def test_a_packs_progress_of_release_1_1_is_kept_when_it_is_made_again(person, tmp_path):
    path = tmp_path / "p.html"
    assert ricochet("draw", RELEASED / "browser" / "levels.jsonl", "-o", path) == (0, "", "")
    person.page.goto(path.as_uri())
    person.page.evaluate("(it) => void Object.assign(localStorage, it)", released_storage("pack"))
    person.page.reload()
    person.sees("3 of 4 solved")
    person.sees("4 levels, of 1 to 4 moves · 3 at par")
    person.presses("Go on with level 3")
    person.sees("Par can be made with")
    expect(person.page.locator(".count")).to_have_text("1 move")


def test_progress_outlasts_a_change_to_the_turn_rule_that_changes_no_solution(person, tmp_path):
    opens(person, tmp_path / "p.html", SHORT.replace(rule="plain"), at="#1")
    plays(person, SHORT)
    opens(person, tmp_path / "p.html", SHORT.replace(rule="turn"))
    person.sees("Pack complete!")
    person.page.on("dialog", lambda dialog: dialog.accept())
    person.presses("Forget my progress")
    person.page.reload()
    person.sees("0 of 1 solved")


def test_play_goes_on_without_storage(person, tmp_path):
    refusal = "{get() { throw new DOMException('', 'SecurityError') }}"
    person.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refusal})")
    opens(person, tmp_path / "p.html", SHORT, CONTEST, at="#1")
    plays(person, SHORT)
    person.presses("Levels")
    person.sees("1 of 2 solved")
    person.sees("This browser will not store your progress")


def test_a_level_without_par_says_why_and_one_given_up_on_can_be_solved(person, tmp_path):
    gave_up = Result(CONTEST, GAVE_UP, 4, None, "python", 0, 0)
    opens(person, tmp_path / "p.html", gave_up, Puzzle(1, 1, {"a": (0, 0)}, (0, 0), "a"), at="#1")
    person.sees("Par unknown")
    person.sees("None is shorter than 4 moves.")
    plays(person, CONTEST)
    person.sees("Solved in 6 moves.")
    person.keys("]")
    person.sees("This level is solved as it stands.")


def test_names_stay_text_on_screen_and_on_paper(on_phone, tmp_path):
    robots = {"<b>x</b>": (0, 0), "__proto__": (1, 1)}
    odd = Puzzle(2, 2, robots, (0, 1), "<b>x</b>", name=NAME + "w" * 80)
    opens(on_phone, tmp_path / "p.html", odd)
    names = on_phone.page.locator("bdi:visible")
    assert names.all_text_contents() == [NAME, odd.name]
    on_phone.finds_it_accessible()
    on_phone.presses("Start with level 1")
    on_phone.sees("Get <b>x</b> to the star")
    assert names.all_text_contents() == [odd.name]
    on_phone.finds_it_accessible()
    on_phone.page.emulate_media(media="print")
    expect(names).to_have_count(3)
    assert names.all_text_contents() == [NAME, odd.name, odd.name]
    expect(on_phone.page.locator("[onerror]")).to_have_count(0)


def test_the_booklet_has_four_levels_a_page_and_then_the_answers(person, tmp_path):
    covered = SHORT.replace(target=SHORT.robots["blue"], limit=0)
    long = next(it for it in boards("game4") if solve(it).length == 13)
    opens(person, tmp_path / "p.html", *[long] * 7, covered)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", person.page.pdf(format=paper))) == 1 + 2 + 1
    questions, answers = (person.page.locator(f".{it} article") for it in ("questions", "answers"))
    expect(questions.locator(".path")).to_have_count(0)
    expect(questions.last).to_contain_text("The target of red is under blue.")
    expect(answers.last).to_contain_text("This level has no solution within 0 moves.")
    printed = answers.first.locator(".moves .unseen").all_text_contents()
    moves = solve(long, simplest=True).moves
    assert [it.partition(",")[0] for it in printed] == [" ".join(move[:2]) for move in moves]
