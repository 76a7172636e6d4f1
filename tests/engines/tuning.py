"""The builds of the core, and tunings that reach on tiny boards what long searches reach."""

from contextlib import contextmanager
from unittest import mock

from ricochet_solver import engines


def builds():
    """The compiled modules that this processor runs. A failed build fails here."""
    from ricochet_solver.engines import _core

    return [_core] if engines.core is _core else [_core, engines.core]


@contextmanager
def tuned(build=None, **tuning):
    """Within this, searches use one searcher of that build with that tuning."""
    searcher = (build or engines.core).Searcher()
    searcher.tune(**tuning)
    with mock.patch.multiple(engines, core=build or engines.core, _idle=[searcher]):
        yield searcher


# Tunings that reach, on tiny boards, what otherwise starts only in long searches.
EAGER = {"small_nodes": 0, "endgame2_cost": 0}
SINGLES = EAGER | {"small_pairs_cost": 1e18, "pairs_cost": 1e18, "endgame3_cost": 1e18}
PAIRS = EAGER | {"small_pairs_cost": 0, "pairs_cost": 0, "endgame3_cost": 0}
NO_TABLES = {"small_nodes": 1 << 30, "endgame2_cost": 1e18}
NUMBERED = {"key_bits": 0}
# For the search by groups: no board counts as crowded, and the heuristic and guesses come at once.
LOOSE = {"cells_a_loose_robot": 0, "guess_after": 1 << 30}
GUESSING = LOOSE | {"horizon_cost": 0.5, "guess_after": 0}
# `auto` gives it turns from the start, on any board.
SHARING = LOOSE | {"many_robots": 0, "group_share": 50, "small_board_work": 0}
THREADS = {"threads_after": 0, "piece": 2, "chunk": 2}
