"""Long random runs of a game night, with reloads, failed requests and second tabs.

After each step the page has to show what a plain model of the rules says. `RICOCHET_EXAMPLES`
adds a run for each 150.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from hypothesis import settings
from site_support import local_only
from web_support import GAME, begin, eventually

from ricochet_solver import solve
from ricochet_solver.model.round import Round

CHIPS = GAME.board.targets
CHIPS_TO_WIN = {2: 8, 3: 6, 4: 5}
SETTLE = """async () => {
  await (await import("./app/position.js")).enqueue(async () => {});
  await new Promise(setTimeout);
}"""
PRESS = """(name) => {
  const named = (it) => (it.getAttribute("aria-label") ?? it.textContent) === name;
  const button = [...document.querySelectorAll("button")].find(named);
  button?.click();
  return Boolean(button);
}"""
READ = """() => [
  document.querySelector("#board").getAttribute("aria-label"),
  [...document.querySelectorAll(".players li")].map((it) =>
    [...it.querySelectorAll("b, small, .bid")].map((part) => part.textContent)),
  [...document.querySelectorAll("#panel button")].map((it) => it.title || it.textContent),
]"""


@dataclass
class Table:
    """The course of a game, which is what Take back restores."""

    robots: dict
    chip: str = "red circle"
    phase: str = "between"
    has_minute: bool = False
    won: set = field(default_factory=set)
    bids: list = field(default_factory=list)  # Those that stand, lowest first.
    failed: list = field(default_factory=list)
    moves: list = field(default_factory=list)

    def played(self):
        lead = None if self.chip == "vortex" else self.chip.split()[0]
        played = Round(GAME.replace(robots=self.robots, target=CHIPS[self.chip], lead=lead))
        for move in self.moves:
            played.move(*move)
        return played

    def standing(self):
        return self.robots | {move.robot: move.end for move in self.played().moves}


class Run:
    """Takes each step on the page and in the model. A step that is not possible returns False."""

    def __init__(self, person, seed):
        self.person, self.tabs, self.rng = person, [person], random.Random(seed)
        self.table, self.scores = Table(dict(GAME.robots)), {"Ada": 0, "Ben": 0}
        self.earlier = []  # Each has a table, the chips that its step gave, and robots put right.
        self.undone = None
        begin(person, *self.scores)

    def press(self, *names):
        for name in names:
            assert self.person.page.evaluate(PRESS, name), name
            self.person.page.evaluate(SETTLE)

    def note(self, gains=None):
        self.earlier.append((deepcopy(self.table), gains or {}, set()))
        self.undone = None

    def left(self):
        return sorted(CHIPS.keys() - self.table.won)

    def is_over(self):
        return not self.left() or max(self.scores.values()) >= CHIPS_TO_WIN.get(
            len(self.scores), 99
        )

    def begin_round(self, chip, robots):
        self.note()
        self.table = Table(robots, chip, "bidding", won=self.table.won)

    def next_bid(self):
        self.table.phase = "showing" if self.table.bids else "between"

    def draw(self):
        if self.table.phase != "between" or self.is_over():
            return False
        self.press("Draw a chip")
        target = self.person.puzzle().target
        (chip,) = (name for name in self.left() if CHIPS[name] == target)
        return self.begin_round(chip, self.table.standing())

    def bid(self):
        table, name = self.table, self.rng.choice([*self.scores])
        most = min((moves - 1 for who, moves in table.bids if who == name), default=16)
        if table.phase != "bidding" or not most:
            return False
        moves = self.rng.randint(min(most, 3), most)
        self.person.types(f"{name}'s bid", str(moves))
        self.note()
        others = [bid for bid in table.bids if bid[0] != name]
        table.bids, table.has_minute = sorted([*others, (name, moves)], key=lambda it: it[1]), True
        return True

    def close(self):
        if self.table.phase != "bidding":
            return False
        self.note()
        if not self.table.has_minute:
            self.table.has_minute = True
            return self.press("Start the minute")
        self.press("End the bidding" if self.table.bids else "End the round")
        return self.next_bid()

    def show(self):
        """Make the rest of a shortest solution, or else one move at random."""
        table = self.table
        if table.phase != "showing":
            return False
        played = table.played()
        best = self.rng.random() < 0.7 and solve(played.puzzle, after=played.moves, jobs=1).moves
        for robot, way, *_ in best or [self.rng.choice(played.legal_moves())]:
            self.person.moves([(robot, way)])
            played.move(robot, way)
            name, bid = table.bids[0]
            if not played.fault():
                self.note({name: 1})
                self.scores[name] += 1
                table.phase, table.won = "between", table.won | {table.chip}
            elif len(played.moves) == bid:
                return self.fail()
            table.moves.append((robot, way))
            if table.phase == "between":
                break
        return True

    def fail(self):
        self.note()
        self.table.failed.append(self.table.bids.pop(0))
        self.table.moves = []
        self.next_bid()

    def give_up(self):
        if self.table.phase != "showing":
            return False
        self.press(f"{self.table.bids[0][0]} gives up")
        return self.fail()

    def join(self):
        if self.table.phase != "between" or len(self.scores) == 5:
            return False
        name = f"Player {len(self.scores)}"
        self.scores[name] = 0
        return self.person.types("New player", name)

    def correct_a_score(self):
        if self.table.phase != "between":
            return False
        name = self.rng.choice([*self.scores])
        more = self.rng.choice([1, -1]) if self.scores[name] else 1
        self.scores[name] += more
        self.undone = None
        return self.press(f"A chip {'more' if more > 0 else 'less'} for {name}")

    def correct_a_robot(self):
        table = self.table
        robots = table.standing() if table.phase == "between" else dict(table.robots)
        name, cell = self.rng.choice([*robots]), (self.rng.randrange(7), self.rng.randrange(16))
        if cell in robots.values() or cell in CHIPS.values():
            return False
        self.press("Board")
        self.person.drags(robots[name], cell)
        self.person.page.evaluate(SETTLE)
        self.undone = None
        if self.rng.random() < 0.3:
            return self.press("Undo the last change", "Game night")
        table.robots, table.moves = robots | {name: cell}, []
        for _, _, placed in self.earlier:
            placed.add(name)
        return self.press("Game night")

    def change_the_target(self):
        chip = self.rng.choice(self.left() or [self.table.chip])
        if self.table.phase == "between" or chip == self.table.chip:
            return False
        self.press("Board", "Target", chip.capitalize(), "Game night")
        return self.begin_round(chip, self.table.robots)

    def new_game(self):
        self.press("New game", "Start the game")
        self.table = Table(
            self.table.standing() if self.table.phase == "between" else self.table.robots,
            self.table.chip,
        )
        self.scores, self.earlier, self.undone = dict.fromkeys(self.scores, 0), [], None

    def take_back(self):
        if not self.earlier:
            return False
        table, gains, placed = deepcopy(self.earlier[-1])
        if placed:  # Those robots stay, and any moves that were being shown start again.
            robots = table.standing() if table.phase == "between" else table.robots
            table.robots, table.moves = robots | {it: self.table.robots[it] for it in placed}, []
            if len({*table.robots.values()}) < len(robots):
                return False
            table.chip = self.table.chip if table.phase == "between" else table.chip
        self.undone = deepcopy((self.table, self.scores, self.earlier))
        self.earlier.pop()
        self.table = table
        self.scores = {it: max(score - gains.get(it, 0), 0) for it, score in self.scores.items()}
        return self.press("Take back")

    def redo(self):
        if not self.undone:
            return False
        (self.table, scores, self.earlier), self.undone = self.undone, None
        self.scores |= scores
        return self.press("Redo what was taken back")

    def play_on_the_side(self):
        """Deal a puzzle, move on it, and go back to the game. The move is kept too."""
        before = self.person.puzzle()
        self.press("Play", "Easy3–5 moves")
        eventually(lambda: self.person.puzzle() != before)
        move = self.rng.choice(Round(self.person.puzzle()).legal_moves())
        self.person.moves([move])
        self.press("Game night", "Back to the game's board")
        self.reload()
        self.press("Play", "Back to the last puzzle")
        self.person.sees_robot(move.robot, move.end)
        self.press("Game night", "Back to the game's board")

    def fail_a_step(self):
        with self.person.losing():
            if self.table.phase == "between" and not self.is_over() and len(self.left()) > 1:
                self.press(
                    self.rng.choice(
                        [it for it in self.left() if it != self.table.chip]
                    ).capitalize()
                )
            self.press("Turn the board left")
            self.person.sees("The solver does not answer")

    def reload(self):
        failing = self.rng.choice([None, None, "given", "catalogue", "position"])
        if failing:
            with self.person.losing(failing):
                self.person.page.reload()
                self.person.sees("The solver does not answer")
        self.person.reloads()

    def change_tabs(self):
        """Go to the other tab, or to a new one, and perhaps close the one that is left."""
        if len(self.tabs) == 1:
            self.tabs.append(self.person.in_a_new_tab())
            self.tabs[1].opens()
        self.tabs.reverse()
        self.person = self.tabs[0]
        if self.rng.random() < 0.3:
            self.tabs.pop().page.close()
        self.person.page.bring_to_front()
        self.press("Game night")

    def expected(self):
        table = self.table
        places = [f"{name} at row {r}, column {c}" for name, (r, c) in table.standing().items()]
        target = "the target at row {}, column {}".format(*CHIPS[table.chip])
        bids = {name: f"failed {moves}" for name, moves in table.failed}
        bids |= {it[0]: f"{'bid' if i else 'lowest'} {it[1]}" for i, it in enumerate(table.bids)}
        players = [
            [
                name,
                f"{score} chip{'s' * (score != 1)}",
                *([bids[name]] if name in bids and table.phase != "between" else []),
            ]
            for name, score in self.scores.items()
        ]
        chips = self.left() if table.phase == "between" and not self.is_over() else []
        return [f"The board: {'; '.join([*places, target])}", players, chips]

    def seen(self):
        board, players, buttons = self.person.page.evaluate(READ)
        return [board, players, sorted(it.lower() for it in buttons if it.lower() in CHIPS)]


WEIGHTS = {
    Run.draw: 12, Run.bid: 12, Run.close: 8, Run.show: 16, Run.give_up: 2, Run.join: 1,
    Run.correct_a_score: 4, Run.correct_a_robot: 2, Run.change_the_target: 1, Run.new_game: 0.2,
    Run.take_back: 4, Run.redo: 8, Run.play_on_the_side: 0.4, Run.fail_a_step: 1, Run.reload: 1.5,
    Run.change_tabs: 2,
}  # fmt: skip


@local_only("the local server's requests")
@pytest.mark.parametrize("seed", range(max(settings().max_examples // 150, 1)))
def test_the_page_agrees_with_a_plain_model_through_a_long_random_run(person, seed):
    # The page's own chance is seeded too, and no minute runs out by itself.
    person.page.context.add_init_script(
        f"let n = {seed + 1}; Math.random = () => (n = (n * 16807) % 2147483647) / 2147483647;"
        "Date.now = () => 1"
    )
    run, taken = Run(person, seed), []
    while len(taken) < 150:
        (step,) = run.rng.choices([*WEIGHTS], [*WEIGHTS.values()])
        if step(run) is not False:
            taken.append(step.__name__)
            assert run.seen() == run.expected(), taken[-12:]
    run.reload()
    assert run.seen() == run.expected()
