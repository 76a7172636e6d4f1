"""What everything above the engines does with the best solution of a search that gave up."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import SAMPLE, ricochet

from ricochet_solver import engines, generate, hint, parse, solutions, solve, solve_many, verify
from ricochet_solver.engines.task import FOUND, OUT_OF_MEMORY, OUT_OF_TIME, Outcome

PUZZLE = parse(SAMPLE)
MOVES = solve(PUZZLE).moves
WORDS = ", ".join(f"{move.robot} {move.direction}" for move in MOVES)


@pytest.fixture
def unproven(monkeypatch):
    """Every search finds its solution, but runs out of time two moves short of the proof."""
    search = engines.search

    def give_up(*arguments, **options):
        outcome = search(*arguments, **options)
        if outcome.status != FOUND:
            return outcome
        return outcome._replace(status=OUT_OF_TIME, bound=max(outcome.bound - 2, 0))

    monkeypatch.setattr(engines, "search", give_up)
    monkeypatch.setattr("ricochet_solver.engines.shortest.search", give_up)


def test_only_a_result_that_gave_up_has_a_best():
    for result in solve(PUZZLE), solve(PUZZLE.replace(limit=2)), hint(PUZZLE, level=4):
        assert (result.best, result.upper_bound) == (None, None)
    empty_handed = solve(PUZZLE, engine="python", timeout=0)
    assert (empty_handed.status, empty_handed.best) == ("gave_up", None)


@pytest.mark.usefixtures("unproven")
class TestABestSolution:
    def test_is_in_the_result_but_is_not_its_answer(self):
        with ThreadPoolExecutor(1) as executor:
            results = [*solve_many([PUZZLE], executor=executor), *solve_many([PUZZLE], jobs=1)]
        for result in *results, solve(PUZZLE), solve(PUZZLE, simplest=True):
            assert (result.status, result.length, result.moves) == ("gave_up", None, None)
            assert (result.lower_bound, result.upper_bound, result.best) == (4, 6, MOVES)
            assert pickle.loads(pickle.dumps(result)) == result

    def test_is_printed_only_with_the_moves(self):
        assert ricochet("solve", stdin=SAMPLE) == (3, "GAVE UP\n", "")
        assert ricochet("solve", "--moves", stdin=SAMPLE) == (3, f"GAVE UP: 4 to 6: {WORDS}\n", "")
        fields = json.loads(ricochet("solve", "--json", stdin=SAMPLE)[1])
        assert (fields["length"], fields["moves"], fields["upper_bound"]) == (None, None, 6)
        assert fields["best"][-1] == {
            "robot": "1",
            "direction": "left",
            "from": [3, 3],
            "to": [3, 1],
        }

    @pytest.mark.parametrize(
        "command",
        [
            "solve --moves",
            "solve --json",
            "solve --plan asp",
            "solve --plan pddl",
            "hint --level 4",
        ],
    )
    def test_reads_back_as_moves(self, command):
        verdict = verify(PUZZLE, ricochet(*command.split(), stdin=SAMPLE)[1])
        assert (verdict.valid, verdict.length) == (True, 6)

    def test_is_hinted_at_level_by_level(self):
        hints = [hint(PUZZLE, level=level) for level in (1, 2, 3, 4)]
        assert [it.best for it in hints] == [None, None, MOVES[:1], MOVES]
        assert {(it.length, it.moves, it.upper_bound) for it in hints} == {(None, None, 6)}
        for level, told in enumerate(["", ": 1, 2", f": {WORDS.split(',')[0]}", f": {WORDS}"], 1):
            line = f"GAVE UP: 4 to 6{told} (not proven shortest)\n"
            assert ricochet("hint", "--level", level, stdin=SAMPLE) == (3, line, "")

    def test_bounds_a_verdict(self):
        verdict = verify(PUZZLE, "2 left right down, 1 up, 2 left, 1 down left")
        assert (verdict.shortest, verdict.lower_bound) == (None, 4)
        assert "the shortest has 4 to 6" in verdict.message

    def test_is_drawn_as_unproven(self):
        drawing = solve(PUZZLE)._repr_svg_()
        assert drawing.count("data-arrow") == 6
        assert "GAVE UP (the shortest has 4 to 6 moves)" in drawing

    def test_is_never_a_generated_label(self):
        (deal,) = generate(seed=1, jobs=1)
        assert "length" not in deal.meta
        assert not list(generate(seed=1, jobs=1, length="1-20", total_time=0.2))


def test_a_listing_that_is_cut_short_keeps_the_solution_that_it_had(monkeypatch):
    monkeypatch.setattr("ricochet_solver.engines.shortest._BYTES_AN_ITEM", 1 << 50)
    for result in solve(PUZZLE, simplest=True), *solutions(PUZZLE, distinct=True):
        assert (result.status, result.lower_bound, result.upper_bound) == ("gave_up", 6, 6)
        assert verify(PUZZLE, result.best).valid


def test_a_second_try_keeps_the_better_of_two_solutions():
    first = Outcome(OUT_OF_MEMORY, 3, [(0, 0, 0)] * 5, 0, 1.0, "layered")
    for steps, length in (None, 5), ([(0, 0, 0)] * 6, 5), ([(0, 0, 0)] * 4, 4):
        both = first._replace(status=OUT_OF_TIME, bound=2, steps=steps).after(first)
        assert (both.bound, len(both.steps)) == (3, length)
