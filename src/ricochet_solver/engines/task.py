"""What engines take and give: plain tuples of numbers, with no names in them.

A cell is ``row * width + column``, and a direction counts from 0: up, right, down, left.
ext/structs.pxd has the same constants.
"""

from __future__ import annotations

Task = tuple[
    bytes,  # the board, as `Board.cells`
    int,  # its width
    tuple[int, ...],  # the robots' cells
    tuple[int, ...],  # the axes that each has yet to use; empty under the plain rule
    int,  # the lead's index, or -1 for any robot
    int,  # the target
    int | None,  # the most moves allowed; may be negative
    int | None,  # give up after the layer that takes the search past this many states
    bool,  # whether the compiled core is to use the packed engine
]
Step = tuple[int, int, int]  # start, direction, end
Outcome = tuple[
    int,  # one of the statuses below
    int | None,  # the length, or a lower bound; None if there is no solution at any length
    list[Step] | None,
    int,  # states
    float,  # seconds
]

SOLVED, NO_SOLUTION, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_STATES, CANCELLED = range(1, 7)

WATCH_STOP, WATCH_BOUND, WATCH_STATES = range(3)


def new_watch() -> memoryview:
    """Three numbers shared with running searches: set the first to stop them, read the others."""
    return memoryview(bytearray(24)).cast("q")
