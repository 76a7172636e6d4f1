"""List the shortest solutions of a task: all of them, or the simplest of each kind.

They share most of their states, so the work is done on their graph and not on a list of them.
"""

from __future__ import annotations

import heapq
from collections.abc import Generator, Hashable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any

from . import close_searcher, open_searcher, search
from .options import Options
from .task import (
    CANCELLED,
    FOUND,
    NO_ROBOT,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    OUT_OF_TIME,
    Outcome,
    Step,
    Task,
    out_of_memory,
)

if TYPE_CHECKING:
    from ._core import Searcher
    from .python import PythonSearcher

Node = tuple[Hashable, tuple[int, ...]]  # A search's state, and the cell of each robot.
Edge = tuple[int, Step, Node]  # A robot, its step, and where that leads.
# The ways to finish from a node. A key is the robots that move, as one bit each, and
# the robot that moves first. Its value is the fewest changes from one robot to another.
Finishes = dict[tuple[int, int], int]

_BYTES_AN_ITEM = 300  # An item is an edge or a row of `Finishes`. Those measured took 100 bytes.


def list_solutions(
    task: Task, options: Options, distinct: bool, most_items: int | None = None
) -> Generator[Outcome, None, None]:
    """Yield an outcome for each shortest solution, or with ``distinct`` for each kind.

    If there is none, or a budget runs out, the last outcome says so. Its steps are then the best
    solution that is known, if any. ``most_items`` caps the size of the graph of solutions.
    """
    began, budget = perf_counter(), Budget(options, most_items)
    try:
        searcher = open_searcher(task.engine)
        outcome = search(searcher, task, options, exhaustive=True)
    except MemoryError:
        yield out_of_memory(task)
        return
    if outcome.status != FOUND:
        close_searcher(searcher)
        yield outcome
        return
    try:
        listed = _each_kind(searcher, task, budget) if distinct else _every_one(searcher, budget)
        for steps in listed:
            yield outcome._replace(steps=steps, seconds=perf_counter() - began)
    except (CutShort, MemoryError) as error:
        status = getattr(error, "status", OUT_OF_MEMORY)
        yield outcome._replace(status=status, seconds=perf_counter() - began)
    finally:
        searcher.forget()
        close_searcher(searcher)


class CutShort(Exception):
    """A budget ran out. ``status`` says which."""

    def __init__(self, status: int) -> None:
        self.status = status


class Budget:
    """What is left of the options' time and memory, for the edges and table rows kept here."""

    def __init__(self, options: Options, most_items: int | None = None) -> None:
        self._options = options
        self._deadline = perf_counter() + options.timeout
        self._most_items = most_items
        self._items = 0

    def spend(self, items: int) -> None:
        """Count more items, and raise `CutShort` if the memory or the time has run out."""
        self._items += items
        if self._most_items is not None and self._items > self._most_items:
            raise CutShort(OUT_OF_STATES)
        if self._items * _BYTES_AN_ITEM > self._options.max_memory:
            raise CutShort(OUT_OF_MEMORY)
        if perf_counter() >= self._deadline:
            raise CutShort(OUT_OF_TIME)
        if self._options.watch and self._options.watch.is_cancelled:
            raise CutShort(CANCELLED)


def _every_one(searcher: Searcher | PythonSearcher, budget: Budget) -> Iterator[list[Step]]:
    """Walk back from each goal. Every parent leads to a start, so there are no dead ends."""
    backwards: list[Step] = []
    stack: list[tuple[Hashable, Step | None, int]] = [(goal, None, 0) for goal in searcher.goals()]
    stack.reverse()
    while stack:
        state, step, depth = stack.pop()
        if step is not None:
            backwards[depth - 1 :] = [step]
        parents = searcher.parents(state)
        if not parents:
            yield backwards[::-1]
            if stack:
                budget.spend(0)
        stack += [(parent, step, depth + 1) for parent, step in reversed(parents)]


def _each_kind(
    searcher: Searcher | PythonSearcher, task: Task, budget: Budget
) -> Iterator[list[Step]]:
    """Yield the simplest solution of each kind, simplest first.

    This is a best-first search of the graph. A partial solution is queued under the exact cost of
    its best finish, so solutions come out in order of cost. Ties go by robot and direction, which
    no engine or thread count can change. A kind is each robot's own sequence of steps.
    """
    starts, edges = _graph(searcher, task, budget)
    finishes = _finishes(edges, budget)
    no_moves: tuple[tuple[Step, ...], ...] = ((),) * len(task.robots)
    queue: list[Any] = [
        (_cost(finishes[start], 0, NO_ROBOT, 0), (), 0, 0, no_moves, start) for start in starts
    ]
    heapq.heapify(queue)
    seen = set()
    while queue:
        _, path, movers, changes, kind, node = heapq.heappop(queue)
        last = path[-1][0] if path else NO_ROBOT
        # Two partial solutions of one kind that end with the same robot have the same finishes at
        # the same costs, and the cheaper one came first.
        key = (kind, last, node) if edges[node] else kind
        if key in seen:
            continue
        seen.add(key)
        if not edges[node]:
            yield [step for _, step in path]
        for robot, step, child in edges[node]:
            budget.spend(2 + len(path) // 16)
            joined, changed = movers | 1 << robot, changes + (last not in (robot, NO_ROBOT))
            longer = (*kind[:robot], (*kind[robot], step), *kind[robot + 1 :])
            cost = _cost(finishes[child], joined, robot, changed)
            heapq.heappush(queue, (cost, (*path, (robot, step)), joined, changed, longer, child))


def _graph(
    searcher: Searcher | PythonSearcher, task: Task, budget: Budget
) -> tuple[list[Node], dict[Node, list[Edge]]]:
    """Return the starts, and the edges of every node in order of depth.

    A search does not tell helpers apart, so its states are collected from the goals backwards and
    then named from the starts forwards.
    """
    states = searcher.goals()
    children: dict[Hashable, list[tuple[Step, Hashable]]] = {goal: [] for goal in states}
    first = []
    for state in states:
        parents = searcher.parents(state)
        budget.spend(len(parents))
        if not parents:
            first.append(state)
        for parent, step in parents:
            if parent not in children:
                states.append(parent)
            children.setdefault(parent, []).append((step, state))
    starts: list[Node] = [(state, task.robots) for state in first]
    nodes, edges = list(starts), {start: list[Edge]() for start in starts}
    for node in nodes:
        state, cells = node
        budget.spend(len(children[state]))
        for step, after in children[state]:
            robot = cells.index(step[0])
            child = after, (*cells[:robot], step[2], *cells[robot + 1 :])
            edges[node].append((robot, step, child))
            if child not in edges:
                edges[child] = []
                nodes.append(child)
    return starts, edges


def _finishes(edges: dict[Node, list[Edge]], budget: Budget) -> dict[Node, Finishes]:
    """Work out the ways to finish from every node, from the goals backwards."""
    finishes: dict[Node, Finishes] = {}
    for node in reversed(edges):
        best = finishes[node] = {} if edges[node] else {(0, NO_ROBOT): 0}
        for robot, _, child in edges[node]:
            for (movers, first), changes in finishes[child].items():
                key, changes = (
                    (movers | 1 << robot, robot),
                    changes + (first not in (robot, NO_ROBOT)),
                )
                best[key] = min(best.get(key, changes), changes)
        budget.spend(1 + len(best) // 3)
    return finishes


def _cost(finishes: Finishes, movers: int, last: int, changes: int) -> tuple[int, int]:
    """Count the robots and the changes of robot in the best finish of a partial solution."""
    return min(
        (
            (movers | more).bit_count(),
            changes + rest + (last != first and NO_ROBOT not in (last, first)),
        )
        for (more, first), rest in finishes.items()
    )
